"""Moves and resizes the boxes of a layout file."""

from pathlib import Path
from typing import NamedTuple

from cardgen.diagnostics import Span
from cardgen.edit.fields import writable_path
from cardgen.edit.source_file import CannotEdit, SourceFile
from cardgen.edit.yaml_entries import with_entry
from cardgen.model.contours import Rect
from cardgen.model.game import Game
from cardgen.render.layouts.definition import Box, Length
from cardgen.render.layouts.geometry import anchor_shares, pair

_SMALLEST = 0.05  # millimetres; less is no change


class Placement(NamedTuple):
    """A box's `at` and `size`, as they are typed. None means that the key stays as it is."""

    at: list[str] | None
    size: list[str] | None


def placement(box: Box, old: Rect, new: Rect) -> Placement:
    """Returns what puts a box on a new area. Lengths keep their `rem` and `%`, and gain millimetres."""
    offsets, sides = list(pair(box.at, Length())), list(pair(box.size, None))
    if len(box.size) == 1 and sides[0] and sides[0].share:  # as a pair, a share would be of other sides
        sides = [Length(old.width), Length(old.height)]
    before = Placement([*map(_typed, offsets)], [*map(_typed, sides)])
    for axis, share in enumerate(anchor_shares(box.anchor)):
        length = old[axis + 2] - old[axis]
        moved, grown = new[axis] - old[axis], new[axis + 2] - new[axis] - length
        if max(abs(moved), abs(grown)) < _SMALLEST:
            continue
        if (side := sides[axis]) is None:  # `rest` cannot move, so it becomes the length that it has
            side, offsets[axis] = Length(length), Length() if share == 0.5 else offsets[axis]
        sides[axis] = side._replace(millimetres=side.millimetres + grown)
        shift = (moved + grown * share) * (-1 if share == 1 else 1)
        offsets[axis] = offsets[axis]._replace(millimetres=offsets[axis].millimetres + shift)
    at, size = [*map(_typed, offsets)], [*map(_typed, sides)]
    return Placement(None if at == before.at else at, None if size == before.size else size)


def _typed(length: Length | None) -> str:
    if length is None:
        return "rest"
    terms = ((length.share * 100, "%"), (length.rem, "rem"), (length.millimetres, "mm"))
    written = [f"{round(amount, 2):g}{unit}" for amount, unit in terms if round(amount, 2)]
    return " + ".join(written).replace("+ -", "- ") or "0mm"


def own_layout(game: Game, name: str) -> tuple[SourceFile, bool]:
    """Returns the game's own file for a layout, and whether it exists. A new one extends the layout."""
    folder = Path(game.folder)
    path = writable_path(game, Span(str(folder / "templates" / f"{name}.yaml")))
    if path.exists():
        return SourceFile.read(path), True
    if path.is_symlink():
        raise CannotEdit(f"`{path.name}` is a link that leads nowhere.")
    text = f"extends: {name}\n"
    return SourceFile(path, text.encode(), b"", "utf-8", text), False


def with_placement(file: SourceFile, box: str, placed: Placement) -> SourceFile:
    """Returns the layout file with the box's keys set. Raises CannotEdit."""
    for key, lengths in placed._asdict().items():
        if lengths:
            file = with_entry(file, ["boxes", box, key], lengths)
    return file
