"""The preview's editing: opens a card or rule, tries what is typed, saves it and undoes it.

It reads the game afresh for itself, so that it never waits for a render, and so that the places which it
splices belong to the very bytes that it holds. One thread at a time works here.
"""

import secrets
import threading
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from cardgen import files
from cardgen.compose.edition import chosen_scope
from cardgen.compose.scope import Scopes
from cardgen.diagnostics import Report, Span
from cardgen.edit import layout_boxes
from cardgen.edit.edit import Edit
from cardgen.edit.fields import Kind, owners, writable_path
from cardgen.edit.history import ChangedOnDisk, History, is_unchanged
from cardgen.edit.source_file import CannotEdit, SourceFile
from cardgen.edit.yaml_entries import with_entry
from cardgen.model.game import Game, GameDefinition
from cardgen.preview.diagnostics_view import file_name
from cardgen.preview.render_loop import RenderLoop
from cardgen.preview.session import Draft
from cardgen.read.game import read_game

_MOST_OPEN = 20
_READ_ONLY = "This preview was started with `--read-only`."
_TRANSLATED = "A translation is shown. Edit it in `locale/{}.po`, or choose the original language."


class Editor:
    """Edits the open game's files. `token` must come with every request that may write."""

    def __init__(self, render_loop: RenderLoop, read_only: bool) -> None:
        self._render_loop, self.read_only = render_loop, read_only
        self.token, self.lock = secrets.token_urlsafe(24), threading.Lock()
        self.history = History()
        self._open: dict[str, tuple[Edit, Path, str]] = {}

    def open(self, kind: Kind, id_: str, place: int | None) -> dict[str, Any]:
        """Returns the fields of a card or rule, found by its id or else by its place, and a handle."""
        session = self._render_loop.session
        with files.tracking_dependencies() as read:
            game, definition = self._read()
        ids = [str(owner.id) for owner in owners(definition, kind)]
        if place is None or not (0 <= place < len(ids) and id_ in ("", ids[place])):
            place = ids.index(id_) if id_ and id_ in ids else place
        if place is None or not 0 <= place < len(ids):
            raise CannotEdit(f"The files have no {kind} `{id_}` now.")
        edit = Edit(game, definition, kind, place, session.request.load.table.encoding)
        for path in edit.files:
            if path in read.files and files.signature(path) != read.files[path]:
                raise ChangedOnDisk(path)
        owner, handle = owners(definition, kind)[place], secrets.token_hex(8)
        language = next(iter(session.request.load.languages), game.definition.language)
        locked = (
            _READ_ONLY
            if self.read_only
            else _TRANSLATED.format(language)
            if language != game.definition.language
            else None
        )
        label = str(owner.title or owner.number or owner.id or kind)
        self._open = dict([*self._open.items()][1 - _MOST_OPEN :]) | {handle: (edit, session.path, label)}
        fields = [
            {
                "name": name,
                "value": field.text.strip(),
                "place": f"{file_name(field.span.file, game.folder)}:{field.span.line}",
                "locked": locked or edit.locked.get(name),
            }
            for name, field in edit.fields.items()
        ]
        made = sum(each.span == owner.span for each in owners(definition, kind))  # many, under `each`
        return {"handle": handle, "id": ids[place], "place": place, "fields": fields, "made": made}

    def draft(self, handle: str, values: Mapping[str, str]) -> None:
        """Has the preview show these values, and writes nothing."""
        edit, label = self._edit(handle)
        contents = edit.contents(values)
        before = {path: edit.files[path].data for path in contents}
        self._render_loop.show_draft(Draft(label, before, contents) if contents else None)

    def save(self, handle: str, values: Mapping[str, str]) -> dict[str, Any]:
        """Writes these values, and opens the card or rule again."""
        edit, label = self._edit(handle)
        contents = edit.checked_contents(values, lambda: self._read()[1])
        self.history.save(label, {path: file.data for path, file in edit.files.items()}, contents)
        self._render_loop.show_draft(None, force=True)
        return self.open(edit.kind, "", edit.place)

    def undo(self) -> None:
        self.history.undo()
        self._render_loop.show_draft(None, force=True)

    def place_box(
        self, game: Game, layout: str, box: str, placed: layout_boxes.Placement, version: str
    ) -> str:
        """Writes a box's new place, if the layout file is still at `version`. Returns its new version."""
        file, exists = layout_boxes.own_layout(game, layout)
        if files.signature(file.path) != version:
            raise ChangedOnDisk(file.path)
        after = layout_boxes.with_placement(file, box, placed)
        self._save(f"the box {box}", file.path, file.data if exists else None, after.data)
        return files.signature(file.path)

    def set_entry(self, label: str, keys: list[str], data: Any) -> None:
        """Sets an entry of the game's main file, such as a new example."""
        game, _ = self._read()
        path = writable_path(game, Span(str(game.files[0])))
        if game.bare or path.suffix.lower() not in (".yaml", ".yml"):
            raise CannotEdit(
                "This needs a game.yaml. `cardgen new NAME` writes one, which can include your file."
            )
        file = SourceFile.read(path)
        self._save(label, path, file.data, with_entry(file, keys, data).data)

    def _save(self, label: str, path: Path, before: bytes | None, after: bytes) -> None:
        self.history.save(label, {path: before}, {path: after})
        self._render_loop.show_draft(self._render_loop.session.draft, force=True)

    def _edit(self, handle: str) -> tuple[Edit, str]:
        edit, game, label = self._open.get(handle, (None, None, ""))
        if not edit or game != self._render_loop.session.path:
            raise ChangedOnDisk(self._render_loop.session.path)
        for path, file in edit.files.items():
            if not is_unchanged(path, file.data):
                raise ChangedOnDisk(path)
        return edit, label

    def _read(self) -> tuple[Game, GameDefinition]:
        session = self._render_loop.session
        game = read_game(session.path, Report(), session.request.load.table, session.request.load.chapters)
        return game, chosen_scope(Scopes(game), session.request.load.variants).definition
