"""What the user asked for. The command line, the preview and the Python API all make a `Request`.

Only the function that runs a whole job takes the `Request`. It hands each stage the part that it needs.
"""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

from cardgen.diagnostics import Report
from cardgen.model.binding import Binder, field_specs
from cardgen.model.options import PrintOptions, TableOptions
from cardgen.model.tree import Map, to_tree

NO_VARIANTS = "none"
ALL_LANGUAGES = "all"


@dataclass(frozen=True, kw_only=True)
class LoadOptions:
    """How to read a game, and which edition of it to make."""

    variants: tuple[str, ...] | None = None  # None means the game's default variants
    languages: tuple[str, ...] = ()  # only `check` takes more than one, or `all`
    table: TableOptions = field(default_factory=TableOptions)
    chapters: tuple[Path, ...] = ()  # a rulebook's further files
    print: Mapping[str, Any] = field(default_factory=dict)  # as `print_overrides` returns them
    template: str = ""  # for the cards to which the game gives none

    def print_options(self, own: PrintOptions) -> PrintOptions:
        """Returns a game's own print options with the user's laid over them."""
        return replace(own, **self.print)


@dataclass(frozen=True, kw_only=True)
class CardSelection:
    """The cards that the user named. An empty selection, which is false, means every card."""

    only: tuple[str, ...] = ()  # ids or titles of cards
    decks: tuple[str, ...] = ()  # ids or titles of decks

    def __bool__(self) -> bool:
        return bool(self.only or self.decks)


@dataclass(frozen=True, kw_only=True)
class RunOptions:
    """How to run the layout of faces. These never change what is printed."""

    jobs: int | None = None
    cache: bool = True
    progress: Callable[[int, int], None] | None = None  # is told the faces done, and their total


@dataclass(frozen=True, kw_only=True)
class Request:
    """Everything that the user asked of one job."""

    load: LoadOptions = field(default_factory=LoadOptions)
    cards: CardSelection = field(default_factory=CardSelection)
    run: RunOptions = field(default_factory=RunOptions)
    strict: bool = False


def print_overrides(typed: Mapping[str, object]) -> dict[str, Any]:
    """Parses print options that are spelt as under `print:`. Raises CardgenError."""
    report = Report()
    tree = to_tree({name: value for name, value in typed.items() if value is not None})
    assert isinstance(tree, Map)
    overrides = Binder(report, noun="option").keywords(field_specs(PrintOptions), tree, "print")
    report.stop_if_failed()
    return overrides
