"""Odds for the player aid, found by trying every face of the die in the engine."""

from cardgen.engine.context import RunContext
from cardgen.engine.inputs import Inputs, Question
from cardgen.engine.ruleset import Ruleset
from cardgen.games.gorbachev.blocking import try_to_enter
from cardgen.games.gorbachev.board import DIE, MOSCOW, PATHS
from cardgen.games.gorbachev.rolls import KEEP, LOWER
from cardgen.games.gorbachev.state import State
from cardgen.model.engine_results import Grid

_BOX = MOSCOW + 1


def pravda_odds(ruleset: Ruleset) -> Grid:
    faces = range(1, ruleset.value(DIE) + 1)

    def row(label: str, vremya: int) -> tuple[str, ...]:
        held = (sum(_holds(number, face, vremya, ruleset) for face in faces) for number in faces)
        return (label, *(f"{count}/{len(faces)}" for count in held))

    head = (ruleset.name("pravda"), *map(str, faces))
    return Grid(head, (row("Alone", 0), row(f"With {ruleset.name('vremya')}", 1)))


def _holds(number: int, face: int, vremya: int, ruleset: Ruleset) -> bool:
    path = next(iter(ruleset.value(PATHS)), "")
    state = State(people={path: _BOX + 1}, assets={}, pravda={path: {_BOX: number}}, vremya={path: vremya})
    return not try_to_enter(path, _BOX, state, RunContext(ruleset, Inputs([face], asker=_lower)))[1]


def _lower(question: Question) -> str:
    return LOWER if LOWER in question.options else KEEP
