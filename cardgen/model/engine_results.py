"""What the engine worked out for print: examples and tables."""

from dataclasses import dataclass, field

from cardgen.model.prose import Prose

Row = tuple[str, ...]


@dataclass(frozen=True)
class Grid:
    """A table that the engine worked out."""

    head: Row
    rows: tuple[Row, ...]


@dataclass(frozen=True, kw_only=True)
class WorkedExample:
    """An example as the engine played it.

    `changes` has a row for each thing that changed: its name, before and after.
    """

    id: str
    title: Prose
    text: Prose
    variant_names: tuple[str, ...] = ()
    steps: tuple[str, ...] = ()
    changes: tuple[tuple[str, str, str], ...] = ()
    refusal: str = ""


@dataclass(frozen=True)
class EngineResults:
    """An example that a rule lists is absent here if it does not apply to the edition."""

    examples: dict[str, WorkedExample] = field(default_factory=dict)
    tables: dict[str, Grid] = field(default_factory=dict)
