"""Words calls as sentences, from their verbs' phrases."""

import re
from collections.abc import Callable, Iterable, Mapping, Sequence

from cardgen.model.prose import Prose, Run
from cardgen.model.units import unit_form
from cardgen.model.verbs import OPEN_END, Amount, Argument, Call, Dice, NestedEffect, Signed
from cardgen.phrases.phrase import Phrase, SlotPattern, Subject, said_of, subject_in, without_full_stop
from cardgen.phrases.vocabulary import Vocabulary
from cardgen.phrases.words import with_s

_AFTER_SENTENCE = re.compile(r"[.!][*_]*\s+\Z")
_FIRST_LETTER = re.compile(r"^((?:[*_]|<\w+>)*)(\w)")


class Worder:
    """Words calls in full or in short.

    `phrases` has each verb's full and short phrase. `foreign` words a call of an engine's own verb.
    """

    def __init__(
        self,
        phrases: Mapping[str, Sequence[Phrase]],
        vocabulary: Vocabulary,
        *,
        short: bool,
        foreign: Callable[[Call], Sequence[Run]] = lambda call: (),
    ) -> None:
        self._phrases, self._vocabulary, self._short, self._foreign = phrases, vocabulary, short, foreign

    def sentence(self, calls: Sequence[Call]) -> Prose:
        return Prose((*_recased(self._effect(calls, "you"), str.upper), Run("markup", ".")))

    def _effect(self, calls: Sequence[Call], subject: Subject) -> list[Run]:
        """The calls run in order, which "then" tells the players too. A plain sum needs only a comma."""
        runs: list[Run] = []
        for call in calls:
            worded = _recased(self._call(call, subject), str.lower, only="markup")
            is_sum = bool(worded) and worded[0].text[:1] in ("+", "−")
            runs = _joined([runs, worded], ", " if is_sum else f", {self._vocabulary.joiners['then']} ")
        return runs

    def _call(self, call: Call, subject: Subject) -> list[Run]:
        if call.verb not in self._phrases:
            return without_full_stop(self._foreign(call))
        phrase, arguments = self._phrases[call.verb][self._short], dict(call.arguments)
        if self._vocabulary.english:
            phrase = said_of(subject, phrase)
        runs: list[Run] = []
        for part in phrase.parts:
            if isinstance(part, Run):
                runs.append(part)
            else:
                worded = self._argument(arguments[part.name], part.pattern, subject)
                runs += (
                    _recased(worded, str.upper) if runs and _AFTER_SENTENCE.search(runs[-1].text) else worded
                )
        return runs

    def _argument(self, value: Argument, pattern: SlotPattern, subject: Subject) -> list[Run]:
        if type(value) is not tuple:
            return self._single(value, pattern, subject)
        *items, last = [self._single(item, pattern, subject) for item in value] or [[]]
        word = self._vocabulary.joiners["or" if "or" in pattern.suffixes else "and"]
        between, before_last = ("; ", f"; {word} ") if pattern.type.kind == "effect" else (", ", f" {word} ")
        return _joined([_joined(items, between), last], before_last)

    def _single(self, value: Argument, pattern: SlotPattern, subject: Subject) -> list[Run]:
        if isinstance(value, NestedEffect):
            return self._effect(value, subject_in(pattern, subject))
        if isinstance(value, Amount):
            return self._amount(value.number, self._vocabulary.units[value.name], pattern)
        if isinstance(value, int):
            return self._amount(value, () if pattern.unit_is_optional else pattern.unit, pattern)
        if isinstance(value, Dice):
            before = value.number if value.number > 1 else "a " if pattern.article else ""
            return [Run("text", f"{before}d{value.sides}")]
        if isinstance(value, range):
            return [Run("amount", range_text(value))]
        assert isinstance(value, str)
        return self._name(value, pattern)

    def _amount(self, number: int, unit: Sequence[str], pattern: SlotPattern) -> list[Run]:
        digits = f"{number:{'+' if isinstance(number, Signed) else ''}d}".replace("-", "−")
        form = unit_form(digits, unit, self._vocabulary.language, pattern.suffixes) if unit else ""
        if icon := self._vocabulary.icons.get(form):
            return [Run("amount", digits), Run("markup", " "), icon]
        return [Run("amount", f"{digits} {form}".rstrip())]

    def _name(self, id_: str, pattern: SlotPattern) -> list[Run]:
        name, suffixes = self._vocabulary.names(pattern.type)[id_], pattern.suffixes
        short = "short" in suffixes or (self._short and not suffixes & {"name", "the"})
        text = (short and name.short) or name.run.text
        if forms := [words for form, words in name.forms.items() if form in suffixes]:
            text = (short and name.short) or forms[0]
        elif "plural" in suffixes:
            text = name.plural or with_s(text)
        elif "singular" in suffixes and pattern.type.kind == "counter":
            text = unit_form("1", self._vocabulary.units[id_], self._vocabulary.language, suffixes)
        article = name.article if not self._short and suffixes <= {"and", "or"} else ""
        article = (name.article or name.optional_article) if "the" in suffixes else article
        run = self._vocabulary.icons.get(text) or name.run._replace(text=text)
        return [Run("text", f"{article} "), run] if article else [run]


def range_text(faces: range) -> str:
    if faces.stop == OPEN_END:
        return f"{faces.start}+"
    if faces.start == -OPEN_END:
        return f"{faces[-1]} or less"
    return f"{faces.start}–{faces[-1]}" if len(faces) > 1 else str(faces.start)


def _joined(items: Iterable[list[Run]], between: str) -> list[Run]:
    runs: list[Run] = []
    for item in filter(None, items):
        runs += [Run("markup", between), *item] if runs else item
    return runs


def _recased(runs: list[Run], change: Callable[[str], str], only: str = "") -> list[Run]:
    """Changes the case of the first letter. A word in capitals, such as VP, stays as it is."""
    for place, run in enumerate(runs):
        if run.text.strip("*_"):
            is_article = run.kind == "text" and [each.kind for each in runs[place + 1 : place + 2]] == [
                "term"
            ]
            if (
                run.kind != "icon"
                and (only in ("", run.kind) or is_article)
                and not run.text.lstrip("*_")[1:2].isupper()
            ):
                text = _FIRST_LETTER.sub(lambda match: match[1] + change(match[2]), run.text)
                return [*runs[:place], run._replace(text=text), *runs[place + 1 :]]
            break
    return runs
