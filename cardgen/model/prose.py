"""Text with its slots filled: what the user typed, between the facts that were put in."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from typing import Literal, NamedTuple, TypeAlias

from cardgen.diagnostics import Span
from cardgen.model.tree import NOWHERE

Kind = Literal["markup", "text", "amount", "term", "rule", "base_rule", "card", "icon", "seam"]


class Run(NamedTuple):
    """A stretch of prose. Only `markup` may hold formatting; every other kind is printed as it stands.

    `target` is a term's or card's id, a rule's anchor, a base rule's number or an icon's file.
    A `seam` is the space between two clauses of one paragraph.
    """

    kind: Kind
    text: str
    target: str = ""


PARAGRAPH = Run("markup", "\n\n")
SEAM = Run("seam", " ")
KEY_END = Run("text", ": ", "key")  # after a key of a printed map, where no line may end
ICON_NAME = "icon name"  # the target of a text that is just an icon's name, as a card's art can be
BROKEN = Span("", 0)  # among the facts of prose that has a slot with no target


@dataclass(frozen=True)
class Prose:
    """A text with its slots filled, as a sequence of runs.

    With `blocks`, the markup is Markdown. Without, it is card text: bold, italics and line breaks. `facts`
    are the places of the arguments and values that it prints. A translated field has its `source`, which is
    what conditions and scripts test.
    """

    runs: tuple[Run, ...] = ()
    blocks: bool = False
    span: Span = field(default=NOWHERE, compare=False)
    facts: frozenset[Span] = field(default=frozenset(), compare=False)
    source: "Prose | None" = field(default=None, compare=False)

    def __bool__(self) -> bool:
        return bool(self.runs)

    @property
    def typed(self) -> str:
        """The text with its markup untouched, for file names, colours and the like."""
        return "".join(run.text for run in self.runs)

    def passages(self) -> list["Prose"]:
        """Cuts the text after each clause, line and paragraph. Joining the runs again gives the whole."""
        pieces: list[list[Run]] = [[]]
        for run in self._cut_at_line_ends():
            pieces[-1].append(run)
            if run.kind == "seam" or run.text.startswith("\n"):
                pieces.append([])
        return [Prose(tuple(runs), self.blocks, self.span) for runs in pieces if runs]

    def _cut_at_line_ends(self) -> Iterator[Run]:
        for run in self.runs:
            parts = re.split(r"(\n+)", run.text) if run.kind == "markup" else [run.text]
            yield from (run._replace(text=part) for part in parts if part)


Data: TypeAlias = Prose | tuple["Data", ...] | dict[str, "Data"]


def literal(text: str) -> Prose:
    return Prose((Run("text", text),) if text else ())


def joined(parts: Iterable[Prose], between: Run | None = PARAGRAPH, blocks: bool = False) -> Prose:
    present = [part for part in parts if part]
    runs: list[Run] = []
    for part in present:
        runs += [between, *part.runs] if runs and between else part.runs
    facts = frozenset[Span]().union(*(part.facts for part in present))
    return Prose(tuple(runs), blocks, present[0].span if present else NOWHERE, facts)


def untranslated(data: Data) -> Data:
    """Returns a card's field in the source's words, which is how conditions and scripts see it."""
    if isinstance(data, Prose):
        return data.source or data
    if isinstance(data, dict):
        return {key: untranslated(item) for key, item in data.items()}
    return tuple(map(untranslated, data))


def prose_in(data: Data) -> Iterator[Prose]:
    if isinstance(data, Prose):
        yield data
    else:
        for item in data.values() if isinstance(data, dict) else data:
            yield from prose_in(item)
