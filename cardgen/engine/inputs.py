"""A play's inputs, which are dice and the players' choices: scripted first, then random or asked for."""

from collections import deque
from collections.abc import Callable, Iterable, Mapping
from typing import NamedTuple

from cardgen.diagnostics import suggest
from cardgen.engine.ruleset import Refused

_YES_OR_NO = {"y": "yes", "true": "yes", "n": "no", "false": "no"}


class Question(NamedTuple):
    """A choice that the players must make.

    `key` names it in a file of choices. `options` maps each legal answer to its label. `barred` gives the
    reason against answers that a player might well try.
    """

    key: str
    text: str
    options: Mapping[str, str]
    barred: Mapping[str, str]

    def match(self, answer: str) -> str | None:
        """Returns the option that an answer names, by its id or its label."""
        if answer in self.options:
            return answer
        wanted = answer.strip().casefold()
        for each in (wanted, _YES_OR_NO.get(wanted)):
            for option, label in self.options.items():
                if each in (option.casefold(), label.casefold()):
                    return option
        return None


class MissingInput(Exception):
    """The run needs a roll or an answer that nobody gave."""

    def __init__(self, message: str, hint: str) -> None:
        super().__init__(message)
        self.hint = hint


class Inputs:
    """Where one play's rolls and answers come from. With no `shuffler`, piles keep their order."""

    def __init__(
        self,
        dice: Iterable[int] = (),
        choices: Mapping[str, Iterable[str]] | None = None,
        roller: Callable[[int, str], int] | None = None,
        asker: Callable[[Question], str] | None = None,
        shuffler: Callable[[int], int] | None = None,
    ) -> None:
        self._dice = deque(dice)
        self._choices = {key: deque(answers) for key, answers in (choices or {}).items()}
        self._roller, self._asker, self._shuffler = roller, asker, shuffler
        self.has_shuffled = False
        self.rolled: list[int] = []

    def roll(self, sides: int, purpose: str) -> int:
        if self._dice:
            face = self._dice.popleft()
        elif self._roller:
            face = self._roller(sides, purpose)
        else:
            raise MissingInput(f"A d{sides} is needed for {purpose}.", "Add a roll to the dice.")
        if not 1 <= face <= sides:
            raise Refused(f"The d{sides} for {purpose} cannot show {face}.")
        self.rolled.append(face)
        return face

    def pick(self, count: int) -> int:
        """Returns a random place among `count` things, from 0. It uses none of the scripted dice."""
        if count < 2 or not self._shuffler:
            return 0
        self.has_shuffled = True
        return self._shuffler(count) - 1

    def answer(self, question: Question) -> str:
        """Returns the players' choice. A lone option needs no answer, but takes a scripted one."""
        if scripted := self._choices.get(question.key):
            given = scripted.popleft()
        elif len(question.options) == 1:
            given = next(iter(question.options))
        elif self._asker:
            given = self._asker(question)
        else:
            options = ", ".join(question.options)
            hint = f"Add `{question.key}:` to the choices, with one of: {options}."
            raise MissingInput(f"A choice is needed. {question.text}", hint)
        if (answer := question.match(given)) is None:
            if given in question.barred:
                raise Refused(question.barred[given])
            hint = suggest(given, question.options) or ""
            raise Refused(f"{question.text} `{given}` is not a legal answer. {hint}".rstrip())
        return answer

    def left_over(self) -> list[str]:
        """Describes the scripted rolls and answers that were never used."""
        dice = [f"the dice {', '.join(map(str, self._dice))}"] if self._dice else []
        return dice + [f"`{key}: {', '.join(left)}`" for key, left in self._choices.items() if left]
