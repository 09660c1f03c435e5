"""Reads the standard verbs, which are written as a game's own are."""

from collections.abc import Mapping
from functools import cache
from pathlib import Path

from cardgen.diagnostics import Report
from cardgen.model.binding import Binder
from cardgen.model.game import GameDefinition
from cardgen.model.tree import Text, texts_in
from cardgen.model.verbs import VerbDefinition

_FILE = Path(__file__).parents[1] / "verbs" / "standard.yaml"
_FOR_BUNDLED_ENGINES = ("play_in", "wait_for")  # the others need a state that the game declares


def uses_standard_verbs(definition: GameDefinition) -> bool:
    if definition.state is not None or definition.verbs:
        return True
    return bool(definition.engine) and any(
        text in _FOR_BUNDLED_ENGINES for text in texts_in(definition.source)
    )


def standard_verbs(definition: GameDefinition) -> Mapping[Text, VerbDefinition]:
    """Returns the standard verbs that a game of this kind can have."""
    if definition.state is not None:
        return _all()
    return {n: verb for n, verb in _all().items() if n in _FOR_BUNDLED_ENGINES} if definition.engine else {}


@cache
def _all() -> Mapping[Text, VerbDefinition]:
    from cardgen.read.yaml_tree import parse_yaml  # a lone spreadsheet never needs it

    report = Report()
    [tree] = parse_yaml(_FILE.read_text("utf-8"), str(_FILE), report)
    definition: GameDefinition = Binder(report).bind(GameDefinition, tree, _FILE.name)
    report.stop_if_failed()
    return definition.verbs
