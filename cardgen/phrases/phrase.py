"""A verb's phrase, cut into what it prints as typed and the slots of its arguments."""

import re
from collections.abc import Iterator, Mapping, Sequence
from typing import Any, Literal, NamedTuple

from cardgen.markup.plain import to_plain
from cardgen.model.prose import Prose, Run
from cardgen.model.units import unit_of
from cardgen.model.verbs import ArgumentType, ComposedVerb
from cardgen.phrases.vocabulary import Vocabulary
from cardgen.phrases.words import with_s

THIRD_PERSON = "third_person"
SUFFIXES = ("and", "or", "name", "short", "singular", "plural", "the", "number", THIRD_PERSON)
# Who a phrase speaks to or of: "Draw a card", "Each player draws a card", "Each player may draw a card".
Subject = Literal["you", "another", "they"]
_OPENING = re.compile(r"^(\W*)(?:you )?([a-z]+)", re.IGNORECASE)
_ARGUMENT = "argument:"
_FIRST_MARK = 0xF0000  # a private-use character stands for each slot while markup is taken out
_FULL_STOP = re.compile(r"[.!。](?=[*_\s]*\Z)\s*")
_UNCHANGED_OPENERS = (
    "if",
    "for",
    "at",
    "in",
    "on",
    "when",
    "while",
    "each",
    "the",
    "otherwise",
    "may",
    "must",
)


class SlotPattern(NamedTuple):
    """What one slot of a phrase accepts and prints.

    A number is followed by one of its `unit` forms. It may be, if the game gives the unit no `units:` entry.
    A die with `article` has "a" before it. A slot with `fixed` takes only that term, and is no argument.
    """

    type: ArgumentType
    suffixes: frozenset[str] = frozenset()
    unit: tuple[str, ...] = ()
    unit_is_optional: bool = False
    article: bool = False
    fixed: str = ""


class ArgumentSlot(NamedTuple):
    """The place of one argument in a phrase."""

    name: str
    pattern: SlotPattern


class Phrase(NamedTuple):
    """One way to word a verb, without its full stop."""

    verb: ComposedVerb
    parts: tuple[Run | ArgumentSlot, ...]
    is_short: bool
    is_also: bool


def argument_run(path: str) -> Run:
    """Returns the run that keeps an argument's slot in a phrase, printed as `$coins`."""
    return Run("text", f"${path}", _ARGUMENT + path)


def argument_path(run: Run) -> list[str]:
    """Returns the argument's name and suffixes if the run is an argument's slot, and else nothing."""
    return run.target.removeprefix(_ARGUMENT).split(".") if run.target.startswith(_ARGUMENT) else []


def phrase_of(
    verb: ComposedVerb, prose: Prose, vocabulary: Vocabulary, units: Mapping[Any, Sequence[str]]
) -> Phrase:
    """Cuts a verb's wording into a phrase.

    `units` are those that the game declares. The vocabulary's also follow from the state's names.
    """
    runs = without_full_stop(prose.runs)
    parts: list[Run | ArgumentSlot] = []
    for run, following in zip(runs, [*runs[1:], Run("text", "")], strict=False):
        if not (path := argument_path(run)):
            parts.append(run)
            continue
        name, suffixes = path[0], frozenset(path[1:])
        pattern = SlotPattern(verb.takes[name], suffixes)
        if pattern.type.kind == "number" and "number" not in suffixes:
            declared = tuple(unit_of(name, units))
            unit = declared or tuple(unit_of(name, vocabulary.units))
            typed_after = vocabulary.words(following.text.replace("*", ""))
            if not any(vocabulary.spellings_of_unit(unit).at(typed_after, 0)):
                pattern = pattern._replace(unit=unit, unit_is_optional=not (declared or verb.is_standard))
        elif pattern.type.kind == "die" and parts and isinstance(before := parts[-1], Run):
            text, article = re.subn(r"\ban? \Z", "", before.text) if vocabulary.english else (before.text, 0)
            parts[-1], pattern = before._replace(text=text), pattern._replace(article=bool(article))
        parts.append(ArgumentSlot(name, pattern))
    return Phrase(verb, tuple(parts), prose is verb.short, any(prose is each for each in verb.also))


def without_full_stop(runs: Sequence[Run]) -> list[Run]:
    if not runs or runs[-1].kind != "markup":
        return list(runs)
    return [*runs[:-1], runs[-1]._replace(text=_FULL_STOP.sub("", runs[-1].text.rstrip()))]


def subject_in(pattern: SlotPattern, outer: Subject) -> Subject:
    """Returns who acts in the effect that fills a slot. Inside another player's effect, it is never "you"."""
    return "another" if THIRD_PERSON in pattern.suffixes else "you" if outer == "you" else "they"


def said_of(subject: Subject, phrase: Phrase) -> Phrase:
    """Returns an English phrase for another subject: "discards their hand", or "discard their hand"."""

    def opening(match: re.Match[str]) -> str:
        word = match[2].lower()
        is_plain = subject == "they" or word in _UNCHANGED_OPENERS
        return match[1] + (word if is_plain else {"have": "has"}.get(word) or with_s(word))

    parts = list(phrase.parts)
    for place, part in enumerate(parts):
        if subject != "you" and isinstance(part, Run) and part.kind == "markup":
            text = _OPENING.sub(opening, part.text) if place == 0 else part.text
            parts[place] = part._replace(
                text=re.sub(r"\byou(r?)\b", lambda m: "their" if m[1] else "they", text)
            )
    return phrase._replace(parts=tuple(parts))


def pattern_of(phrase: Phrase, vocabulary: Vocabulary) -> Iterator[str | ArgumentSlot]:
    """Yields what a sentence must hold, in order: a word's key, or a slot. Commas are left out."""
    slots: list[ArgumentSlot] = []
    runs: list[Run] = []
    for part in phrase.parts:
        if isinstance(part, Run) and part.kind == "term":
            part = ArgumentSlot("", SlotPattern(ArgumentType("term"), fixed=part.target))
        if isinstance(part, ArgumentSlot):
            runs.append(Run("text", chr(_FIRST_MARK + len(slots))))
            slots.append(part)
        else:
            runs.append(part)
    for word in vocabulary.words(plain_text(Prose(tuple(runs))), icons_in(runs)):
        if len(word.key) == 1 and 0 <= ord(word.key) - _FIRST_MARK < len(slots):
            yield slots[ord(word.key) - _FIRST_MARK]
        elif word.key != ",":
            yield word.key


def plain_text(prose: Prose) -> str:
    """Does what `to_plain` does, and quickly for the many texts that have no markup."""
    typed = prose.typed
    return to_plain(prose) if prose.blocks or re.search(r"[*_<\\&~`]", typed) else typed


def icons_in(runs: Sequence[Run]) -> dict[str, Run]:
    return {run.text: run for run in runs if run.kind == "icon"}
