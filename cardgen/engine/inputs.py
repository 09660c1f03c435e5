"""Dice and players' choices, which are a run's inputs: scripted first, then seeded or asked for."""

from collections import deque
from collections.abc import Callable, Iterable, Mapping
from typing import NamedTuple

from cardgen.diagnostics import suggest
from cardgen.engine.ruleset import Refused


class Question(NamedTuple):
    """`key` names it in a file of choices. `options` maps each legal answer to its label.

    `barred` gives the reason against answers that a player might well try.
    """

    key: str
    text: str
    options: Mapping[str, str]
    barred: Mapping[str, str]

    def match(self, answer: str) -> str | None:
        if answer in self.options:
            return answer
        wanted = answer.strip().casefold()
        wanted = {"true": "yes", "false": "no"}.get(wanted, wanted)
        return next(
            (o for o, label in self.options.items() if wanted in (o.casefold(), label.casefold())), None
        )


class MissingInput(Exception):
    """The run needs a roll or an answer that nobody gave."""

    def __init__(self, message: str, hint: str) -> None:
        super().__init__(message)
        self.hint = hint


class Inputs:
    def __init__(
        self,
        dice: Iterable[int] = (),
        choices: Mapping[str, Iterable[str]] | None = None,
        roller: Callable[[int, str], int] | None = None,
        asker: Callable[[Question], str] | None = None,
    ) -> None:
        self._dice = deque(dice)
        self._choices = {key: deque(answers) for key, answers in (choices or {}).items()}
        self._roller, self._asker = roller, asker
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

    def answer(self, question: Question) -> str:
        """A question with one option needs no answer, but takes the next scripted one if there is any."""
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
        dice = [f"the dice {', '.join(map(str, self._dice))}"] if self._dice else []
        return dice + [f"`{key}: {', '.join(left)}`" for key, left in self._choices.items() if left]
