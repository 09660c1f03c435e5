"""Turns the texts of cards and rules into the calls that they spell out, and makes their short texts."""

import re
from collections.abc import Iterable, Sequence
from itertools import cycle

from cardgen import codes
from cardgen.compose.interpolate import Interpolator
from cardgen.compose.phrasebook import Phrasebook
from cardgen.diagnostics import Hint, Span
from cardgen.model.game import Card, Rule
from cardgen.model.ids import make_id
from cardgen.model.prose import BROKEN, Prose, Run, joined
from cardgen.model.tree import Text
from cardgen.model.verbs import Call, Sentence, all_calls
from cardgen.phrases.matcher import MatchedSentence, TooComplex
from cardgen.phrases.phrase import icons_in, plain_text
from cardgen.phrases.similar import skeleton
from cardgen.phrases.wording import Worder

_LIST_SIGN = re.compile(r"(?m)^ *(?:[-+*]|[0-9]+[.)]) +")
_STRUCK = re.compile("~~|</?(?:s|del|strike)>")
_SPACE = Run("markup", " ")


class SentenceComposer:
    """Matches texts, and reports the sentences that cannot be run as they are printed."""

    def __init__(self, interpolator: Interpolator, phrasebook: Phrasebook) -> None:
        self._report, self._phrasebook = interpolator.report, phrasebook
        self._worder = Worder(phrasebook.phrases, phrasebook.vocabulary, short=True)
        self._matched: dict[tuple[str, bool], list[MatchedSentence]] = {}
        self._shorts: dict[tuple[Call, ...], Prose] = {}
        self._offered: dict[str, dict[str, int]] = {}
        self._hints: dict[tuple[str, ...], Hint | None] = {}
        self._followed, self._not_run = phrasebook.followed_rules, phrasebook.rules_not_run
        definition = interpolator.scope.definition
        played = [
            *definition.play_order,
            *(id_ for each in definition.examples.values() for id_ in each.play),
        ]
        played += [table.odds for rule in interpolator.scope.rules.values() for table in rule.tables]
        self._played = {id_.removeprefix("rules.") for id_ in played}

    def of_card(self, card: Card, text: Prose, short: Prose) -> tuple[tuple[Sentence, ...], Prose]:
        """Returns a card's sentences and its short text, which is made here unless it was typed."""
        typed, typed_short = card.text, card.short
        if not text:
            return self._sentences(typed_short, short, short=True), short
        sentences = self._sentences(typed, text)
        self._report_followed(sentences)
        if short:
            self._check_short(sentences, typed_short, short)
        elif any(sentence.calls for sentence in sentences):
            icons = icons_in(text.runs)
            made = joined((self._short(sentence, icons) for sentence in sentences), _SPACE)
            short = Prose(made.runs, span=text.span, facts=text.facts)
        return sentences, short

    def of_rule(self, rule: Rule, text: Prose, steps: Sequence[Prose]) -> tuple[Sentence, ...]:
        """Returns the sentences of a rule's steps, or else of its text.

        Most rules are prose, so one that nothing plays runs only if all its sentences match.
        """
        texts = list(zip(rule.steps, steps, strict=True)) or [(rule.text, text)] * (not rule.clauses)
        if (rule.id not in self._played or rule.clauses) and not self._all_match(prose for _, prose in texts):
            self._not_run[rule.id], texts = [] if rule.clauses else texts, []
        sentences = tuple(sentence for typed, prose in texts for sentence in self._sentences(typed, prose))
        self._report_followed(sentences)
        return sentences

    def _report_followed(self, sentences: Iterable[Sentence]) -> None:
        """Reports the sentences that keep a rule from running, once another sentence follows it."""
        calls = (call for sentence in sentences for call in all_calls(sentence.calls))
        self._followed |= {
            str(rule).removeprefix("rules.") for c in calls if c.verb == "follow" for _, rule in c.arguments
        }
        for id_ in sorted(self._followed & self._not_run.keys()):
            for typed, prose in self._not_run.pop(id_):
                self._sentences(typed, prose)

    def _all_match(self, texts: Iterable[Prose]) -> bool:
        try:
            return all(each.readings for prose in texts for each in self._match(prose, False)[1])
        except TooComplex:
            return False

    def _match(self, prose: Prose, short: bool) -> tuple[str, list[MatchedSentence]]:
        if _STRUCK.search(prose.typed):
            prose = _with_struck_text_in_brackets(prose)
        plain = _LIST_SIGN.sub("• ", plain_text(prose)) if prose.blocks else plain_text(prose)
        if (plain, short) not in self._matched:
            self._matched[plain, short] = self._phrasebook.matcher.sentences(
                plain, icons_in(prose.runs), short=short
            )
        return plain, self._matched[plain, short]

    def _sentences(self, typed: Text, prose: Prose, *, short: bool = False) -> tuple[Sentence, ...]:
        try:
            plain, matched = self._match(prose, short)
        except TooComplex:
            hint = "Use shorter sentences, with fewer effects inside each other."
            self._report.error(codes.OVER_LIMIT, "This text is too involved to match.", prose.span, hint)
            return ()
        sentences, position = [], 0
        for words, readings in matched:
            text = " ".join(plain[words[0].start : words[-1].end].split())
            text += "" if text.endswith("?") else "."
            span, position = _place(typed, plain[words[0].start : words[-1].end], position)
            sentences.append(Sentence(text, readings[0] if len(readings) == 1 else (), span))
            if len(readings) > 1:
                self._report_ambiguous(sentences[-1], readings)
            elif not readings and self._phrasebook.is_whole and BROKEN not in prose.facts:
                self._report_unknown(sentences[-1], MatchedSentence(words, readings), plain)
        return tuple(sentences)

    def _short(self, sentence: Sentence, icons: dict[str, Run]) -> Prose:
        """Words a sentence from the short phrases, unless that could be read as something else."""
        if sentence.calls and sentence.calls not in self._shorts:
            made = self._worder.sentence(sentence.calls)
            try:
                is_clear = [each.readings for each in self._match(made, True)[1]] == [[sentence.calls]]
            except TooComplex:
                is_clear = False
            self._shorts[sentence.calls] = made if is_clear else Prose()
        if made := self._shorts.get(sentence.calls, Prose()):
            return made
        parts = re.split(f"({'|'.join(map(re.escape, icons))})", sentence.text) if icons else [sentence.text]
        return Prose(tuple(icons.get(part) or Run("text", part) for part in parts if part))

    def _check_short(self, sentences: Sequence[Sentence], typed: Text, short: Prose) -> None:
        full = _by_amount(call for sentence in sentences for call in sentence.calls)
        if not self._phrasebook.is_whole or BROKEN in short.facts:
            return
        try:
            readings = [[each.readings for each in self._match(short, mode)[1]] for mode in (True, False)]
        except TooComplex:
            readings = [[[]]]
        all_run = all(sentence.calls for sentence in sentences)
        for each in readings:
            if _by_amount(call for options in each if options for call in options[0]) == full and (
                all(each) or not all_run
            ):
                return
        made = " ".join(plain_text(self._short(sentence, {})) for sentence in sentences)
        hint = Hint(
            f"The full text is here. Leave `short` out, and it is made for you: “{made[:300]}”",
            sentences[0].span if sentences else None,
        )
        if all(readings[0]) and all_run:
            message = "The short text does something other than the full text."
            self._report.error(codes.SHORT_DIFFERS, message, typed.at(0, len(typed)), hint)
        else:
            message = "The short text does not match to the same effects as the full text."
            self._report.warning(codes.SHORT_DIFFERS, message, typed.at(0, len(typed)), hint)

    def _report_unknown(self, sentence: Sentence, matched: MatchedSentence, plain: str) -> None:
        key = skeleton(matched.words)
        if key not in self._hints:
            nearest = self._phrasebook.index.nearest(matched.words)
            self._hints[key] = nearest and Hint(
                f"The nearest phrase is “{nearest[0]}”, of the verb `{nearest[1]}`."
            )
        self._report.warning(
            codes.UNKNOWN_SENTENCE,
            f"No verb has a phrase for “{sentence.text[:200]}”, so it is left to the players.",
            sentence.span,
            self._hints[key],
            f"Or paste this under `verbs:`, and add `does:` to run it: {self._new_verb(matched, plain)}",
        )

    def _new_verb(self, matched: MatchedSentence, plain: str) -> str:
        """Writes a verb whose phrase is this sentence, with a slot for each number in digits."""
        words, phrase, takes = matched.words, "", list[str]()
        position, units = words[0].start, self._phrasebook.vocabulary.units
        for place, word in enumerate(words):
            if plain[word.start : word.end].isdigit() and word.start >= position:
                after = words[place + 1 : place + 2]
                forms = self._phrasebook.vocabulary.forms(after[0].key) if after else ()
                name = next((n for n, unit in units.items() if unit[-1] in forms and n not in takes), "")
                takes.append(name or f"number{len(takes) + 1 if takes else ''}")
                phrase += plain[position : word.start].replace("$", "$$") + f"${{{takes[-1]}}}"
                position = word.end
        phrase = " ".join((phrase + plain[position : words[-1].end].replace("$", "$$")).split())
        phrase = re.sub(r"\$\{(\w+)\}(?= )", r"$\1", phrase).replace("\\", "\\\\").replace('"', '\\"')
        name = make_id(" ".join(word.key for word in words if word.key.isalpha()))
        stem = name = "_".join(name.split("_")[:4]) or "new_verb"
        offered = self._offered.setdefault(stem, {})  # so that two pasted verbs do not clash
        if number := offered.setdefault(phrase, len(offered) + (stem in self._phrasebook.verbs)):
            name = f"{stem}_{number + 1}"
        arguments = f"takes: {{{', '.join(f'{each}: number' for each in takes)}}}, " if takes else ""
        return f'{name}: {{{arguments}full: "{phrase}."}}'

    def _report_ambiguous(self, sentence: Sentence, readings: list[tuple[Call, ...]]) -> None:
        first, second = (list(dict.fromkeys(call.verb for call in all_calls(each))) for each in readings)
        hints = []
        for calls, names, others in ((readings[0], first, second), (readings[1], second, first)):
            verb = self._phrasebook.verbs[next((name for name in names if name not in others), names[0])]
            place = None if verb.is_standard else verb.full.span
            hints.append(Hint(f"It can be {_described(calls)}.", place))
        message = f"“{sentence.text[:200]}” can be read in two ways."
        way_out = "Reword the sentence or a phrase, or rename one of two things that are called alike."
        self._report.error(codes.AMBIGUOUS_SENTENCE, message, sentence.span, *hints, way_out)


def _with_struck_text_in_brackets(prose: Prose) -> Prose:
    """Text that is struck through is no more to be run than a reminder is."""
    brackets = cycle("()")
    runs = (
        run._replace(text=_STRUCK.sub(lambda _: next(brackets), run.text)) if run.kind == "markup" else run
        for run in prose.runs
    )
    return Prose(tuple(runs), prose.blocks)


def _by_amount(calls: Iterable[Call]) -> list[Call]:
    """Returns "Gain 2 coins and a sail" as two calls, since it may be shortened to "+2 coins, +1 sail"."""
    split = []
    for call in calls:
        match call:
            case Call("gain" | "lose" | "pay", (("amounts", tuple(amounts)),)):
                split += [Call(call.verb, (("amounts", (amount,)),)) for amount in amounts]
            case _:
                split.append(call)
    return split


def _described(value: object) -> str:
    if isinstance(value, Call):
        return f"`{value.verb}`({', '.join(_described(argument) for _, argument in value.arguments)})"
    if isinstance(value, tuple) and not hasattr(value, "_fields"):
        return " and ".join(map(_described, value))
    return " ".join(map(str, reversed(value))) if isinstance(value, tuple) else str(value)


def _place(typed: Text, sentence: str, position: int) -> tuple[Span, int]:
    """Finds a sentence in the typed text, which may differ from it by slots and markup."""
    for part in (sentence, *sentence.split()[:3]):
        if (start := typed.find(part, position)) >= 0:
            end = (
                start + len(part) if part is sentence else (typed.find(".", start) + 1 or len(typed) + 1) - 1
            )
            return typed.at(start, max(end - start, 1)), end
    return typed.at(min(position, max(len(typed) - 1, 0))), position
