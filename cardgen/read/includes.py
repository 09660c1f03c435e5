"""Follows `include:`, and joins what it finds into one document."""

import os
import re
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from cardgen import codes, files, limits
from cardgen.diagnostics import CardgenError, Hint, Report, failure
from cardgen.model.binding import Binder, Invalid, field_specs
from cardgen.model.game import GameDefinition, Include
from cardgen.model.tree import Map, Node, Seq, Text
from cardgen.read.assign_ids import refuse_bad_ids
from cardgen.read.documents import read_document


class IncludeResolver:
    """Reads every included file and joins them.

    `tree` is the joined document and `files` lists what went into it. `complete` is false if a file could not
    be read, and `unparsed` is true if that file was there but its content was refused.
    """

    def __init__(self, path: Path, tree: Map, report: Report) -> None:
        self.folder, self.report = path.parent, report
        self.files, self.tree = [path], Map(span=tree.span)
        self.complete, self.unparsed = True, False
        self._seen = {(path.resolve(), "")}  # a workbook may come once for each sheet
        self._rulebook_title: Node | None = None
        self._take(tree, path, 0)
        if self._rulebook_title:
            self.tree.setdefault("title", self._rulebook_title)

    def _take(self, tree: Map, path: Path, depth: int) -> None:
        for key, node in tree.items():
            if key != "include" and node != "":
                self._join(key, node, tree)
        entries: tuple[Text | Include, ...] = ()
        with suppress(Invalid):
            entries = Binder(self.report).bind(
                field_specs(GameDefinition)["include"].kind, tree.get("include", Seq()), "include"
            )
        for entry in entries:
            include = Include(file=entry) if isinstance(entry, Text) else entry
            try:
                for found in self._matches(include, path.parent, depth):
                    self._include(found, include, depth)
            except CardgenError as error:
                self.complete = False
                self.report.extend(error.diagnostics)

    def _include(self, path: Path, include: Include, depth: int) -> None:
        self._seen.add((path.resolve(), include.sheet))
        self.files.append(path)
        try:
            tree, bare = read_document(path, include, self.report, self.folder)
        except CardgenError as error:
            self.complete, self.unparsed = False, True
            self.report.extend(error.diagnostics)
            return
        if bare:
            title = tree.pop("title", None)
            self._rulebook_title = self._rulebook_title or title
        else:
            refuse_bad_ids(tree, self.report)
        self._take(tree, path, depth + 1)

    def _matches(self, include: Include, start: Path, depth: int) -> Iterator[Path]:
        pattern = include.file
        if depth >= limits.NESTING:
            raise failure(
                codes.OVER_LIMIT, "Includes are nested too deeply.", pattern.span, "List them in one file."
            )
        files.refuse_network_path(pattern, pattern.span)
        name = os.path.normpath(start.relative_to(self.folder) / pattern.replace("\\", "/"))
        leaves = Path(name).is_absolute() or ".." in Path(name).parts
        if leaves or not re.search(r"[*?[]", name) or os.path.lexists(self.folder / name):
            path = files.resolve_in_folder(self.folder, name, pattern.span)
            if (path.resolve(), include.sheet) in self._seen:
                message = f"`{pattern}` is already part of the game."
                raise failure(codes.DUPLICATE_INCLUDE, message, pattern.span, "Include each file once.")
            yield path
            return
        found: list[Path] = []
        with suppress(ValueError, OSError):
            # Office programs and file managers leave lock files and shadows beside the real ones.
            found = [p for p in files.matching(self.folder, name) if not p.name.startswith((".", "~$"))]
        if not found:
            hint = "Patterns start from this file's folder, as in `cards/*.yaml`."
            raise failure(codes.MISSING_FILE, f"No file matches `{pattern}`.", pattern.span, hint)
        if any(not path.parent.resolve().is_relative_to(self.folder.resolve()) for path in found):
            message = f"`{pattern}` leads outside the game's folder."  # and no name from there is told
            raise failure(codes.OUTSIDE_FOLDER, message, pattern.span, "Copy the files into the folder.")
        for path in sorted(found, key=_natural_order):
            checked = files.resolve_in_folder(self.folder, str(path.relative_to(self.folder)), pattern.span)
            if (checked.resolve(), include.sheet) not in self._seen:
                yield checked

    def _join(self, key: str, node: Node, source: Map) -> None:
        earlier = self.tree.get(key)
        if earlier is None:
            self.tree[key] = node
        elif isinstance(earlier, Seq) and isinstance(node, Seq):
            self.tree[key] = Seq([*earlier, *node], earlier.span)
        elif isinstance(earlier, Map) and isinstance(node, Map):
            for name in [name for name in node if name in earlier]:
                self._report_duplicate(name, earlier, node)
            added = [(name, item) for name, item in node.items() if name not in earlier]
            self.tree[key] = Map([*earlier.items(), *added], earlier.span)
        elif not (key == "format" and earlier == node):
            self._report_duplicate(key, self.tree, source)

    def _report_duplicate(self, key: str, first: Map, second: Map) -> None:
        hint = Hint("It is first defined here. Keep one of them.", first.key_span(key))
        self.report.error(codes.DUPLICATE_KEY, f"`{key}` is defined twice.", second.key_span(key), hint)


def _natural_order(path: Path) -> list[str]:
    return [part.zfill(20) if part.isdigit() else part for part in re.split(r"(\d+)", path.as_posix())]
