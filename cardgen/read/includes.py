"""Follows `include:`, and joins what it finds into one document."""

import os
import re
from collections import defaultdict
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from cardgen import codes, files, limits
from cardgen.diagnostics import CardgenError, Hint, Report, failure
from cardgen.model.binding import Binder, Invalid, field_specs
from cardgen.model.game import BaseRule, DeckOptions, GameDefinition, Include
from cardgen.model.tree import Map, Node, Seq, Text
from cardgen.read.assign_ids import refuse_bad_ids
from cardgen.read.chapters import chapters_in, is_rulebook, natural_order
from cardgen.read.documents import read_document

_LOSE_A_ROW = (
    codes.BAD_COUNT,
    codes.RAGGED_ROW,
    codes.UNCLOSED_QUOTE,
    codes.ERROR_CELL,
    codes.UNCALCULATED_CELL,
)
_DECK_KEYS = ("cards", "print", "template", "back")  # of a file that a deck includes


class IncludeResolver:
    """Reads every included file and joins them.

    `tree` is the joined document and `files` lists what went into it. `complete` is false if a file could not
    be read, and `unparsed` is true if that file was there but its content was refused.
    """

    def __init__(self, path: Path, tree: Map, report: Report) -> None:
        self.folder, self.report = path.parent, report
        self.files, self.tree = [path], Map(span=tree.span)
        self.complete, self.unparsed = True, False
        self._seen: set[tuple[Path, tuple[str, ...]]] = {(path.resolve(), ())}  # files, with their sheets
        self._named_sheets: dict[Path, set[str]] = defaultdict(set)
        self._rulebook_title: Node | None = None
        self.has_rulebook = False
        self.base_book: dict[Text, BaseRule] = {}
        self._decks: dict[str, Map] = {}
        self._sheet_titles: dict[str, Node] = {}
        self._take(tree, path, 0, None)
        if self._rulebook_title:
            self.tree.setdefault("title", self._rulebook_title)
        for id_, title in self._sheet_titles.items():
            self._decks[id_].setdefault("title", title)

    def _take(self, tree: Map, path: Path, depth: int, deck: Map | None) -> None:
        """Joins one file's content, and follows its includes. `deck` is the one that includes the file."""
        lists: list[tuple[Map | None, tuple[Include, ...]]] = []
        for key, node in tree.items():
            if key == "include" or node == "":
                continue
            if key == "base_rules" and isinstance(node, Text | Seq):  # a file, and not the rules themselves
                for paths, include in self._files(self._entries(tree, self.report, key), path.parent, depth):
                    self._read_base_book(paths, include)
            elif key == "decks" and isinstance(node, Map):
                lists += self._join_decks(node, tree)
            elif deck is not None and key in _DECK_KEYS:
                self._join_in_deck(deck, key, node, tree)
            else:
                self._join(self.tree, key, node, tree)
        # Decks come first, so that a pattern at the top passes over the files that they name.
        lists.append((deck, self._entries(tree, self.report)))
        for include in (include for _, includes in lists for include in includes):
            name = os.path.normpath(path.parent / include.file.replace("\\", "/"))
            self._named_sheets[Path(name)].update(include.sheet)
        for holder, includes in lists:
            for paths, include in self._files(includes, path.parent, depth):
                if is_rulebook(paths[0], include):
                    self._include_book(paths, include)
                else:
                    self._include(paths[0], include, depth, holder)

    def _files(
        self, includes: tuple[Include, ...], start: Path, depth: int
    ) -> Iterator[tuple[list[Path], Include]]:
        """Yields each file of a list. Rulebook files in a row come together, as one book's chapters."""
        book: list[Path] = []
        options = Include(file=Text())
        for include in includes:
            try:
                for found in self._matches(include, start, depth):
                    is_chapter = is_rulebook(found, include)
                    if book and not (is_chapter and replace(include, file=options.file) == options):
                        yield book, options
                        book = []
                    if is_chapter:
                        self._seen.add((found.resolve(), include.sheet))
                        book, options = [*book, found], include
                    else:
                        yield [found], include
            except CardgenError as error:
                self.complete = False
                self.report.extend(error.diagnostics)
        if book:
            yield book, options

    def _read_book(self, paths: list[Path], include: Include, report: Report) -> Map | None:
        from cardgen.read.rulebook import read_rulebook

        try:
            return read_rulebook(paths, report, include, self.folder)
        except CardgenError as error:
            self.complete, self.unparsed = False, True
            self.report.extend(error.diagnostics)
            return None

    def _include_book(self, paths: list[Path], include: Include) -> None:
        self.files += paths
        self.has_rulebook = True
        if (book := self._read_book(paths, include, self.report)) is None:
            return
        if isinstance(title := book.get("title"), Text):
            self._rulebook_title = self._rulebook_title or title
            printed = self.tree.get("title") or self._rulebook_title
            if isinstance(printed, Text) and title.casefold() not in printed.casefold():
                message = f"The rulebook's title, `{title}`, is left out: the game's own is printed."
                self.report.note(codes.LEFT_OUT, message, title.span, "To print it, make it a `##` heading.")
        self._join(self.tree, "rules", book["rules"], book)

    def _read_base_book(self, paths: list[Path], include: Include) -> None:
        """Reads a base game's rulebook. It is not the user's to mend, so only its numbering is reported."""
        from cardgen.read.rulebook.base_book import base_rules_of

        reading = Report()
        book = self._read_book(paths, include, reading) if is_rulebook(paths[0], include) else Map()
        if book is None:
            return
        self.report.extend(each for each in reading if each.code in (codes.UNREAD_NUMBERING, codes.NO_TEXT))
        if not (rules := dict(reversed(list(base_rules_of(book))))):
            hint = (
                "Name a rulebook, and if need be state its numbering: `[{file: base.pdf, numbering: 1-2-1}]`."
            )
            self.complete = False
            self.report.error(
                codes.BAD_VALUE, f"`{include.file}` has no numbered rules.", include.file.span, hint
            )
        self.base_book |= reversed(rules.items())

    def _entries(self, holder: Map, report: Report, key: str = "include") -> tuple[Include, ...]:
        kind = field_specs(GameDefinition)["include"].kind
        try:
            entries = Binder(report).bind(kind, holder.get(key, Seq()), key)
        except Invalid:
            return ()
        return tuple(Include(file=entry) if isinstance(entry, Text) else entry for entry in entries)

    def _include(self, path: Path, include: Include, depth: int, deck: Map | None) -> None:
        self._seen.add((path.resolve(), include.sheet))
        self.files.append(path)
        elsewhere = self._named_sheets[Path(os.path.normpath(path))] - set(include.sheet)
        reading = Report()
        try:
            tree, bare = read_document(path, include, reading, self.folder, elsewhere)
        except CardgenError as error:
            self.complete, self.unparsed = False, True
            self.report.extend([*reading, *error.diagnostics])
            return
        self.report.extend(reading)
        if bare:
            # A row with an error is left out, and what it would have defined must not be reported as unknown.
            self.complete &= not any(
                each.code in _LOSE_A_ROW and each.severity == "error" for each in reading
            )
            title = tree.pop("title", None)
            self._rulebook_title = self._rulebook_title or title
            self._take_sheets(tree, deck)
        else:
            refuse_bad_ids(tree, self.report)
            if deck is None:
                self._note_options(tree, path)
        self._take(tree, path, depth + 1, deck)

    def _take_sheets(self, tree: Map, deck: Map | None) -> None:
        """Prepares a workbook's decks. In a deck they are all its cards; else the game may retitle them."""
        if not isinstance(sheets := tree.get("decks"), Map):
            return
        for id_, sheet in sheets.items():
            assert isinstance(sheet, Map)
            if deck is None:
                self._sheet_titles.setdefault(id_, sheet.pop("title"))
            else:
                self._join(deck, "cards", sheet["cards"], sheet)
        if deck is not None:
            del tree["decks"]

    def _note_options(self, tree: Map, path: Path) -> None:
        """Notes an option that seems meant for an included file's own cards, but reaches all of them."""
        options = tree.get("print")
        keys = [key for key in ("template", "back") if key in tree]
        keys += ["print"] if isinstance(options, Map) and {"size", "landscape"} & options.keys() else []
        if keys and (tree.get("cards") or tree.get("include")):
            self.report.note(
                codes.INCLUDED_OPTION,
                f"This `{keys[0]}` applies to the whole game, and not only to the cards of `{path.name}`.",
                tree.key_span(keys[0]),
                f"To keep it to them, include it in a deck: `decks: {{NAME: {{include: {path.name}}}}}`.",
            )

    def _join_decks(self, decks: Map, source: Map) -> Iterator[tuple[Map, tuple[Include, ...]]]:
        """Adds decks, or adds to those of the same ids. Yields each with the files that it includes."""
        joined = self.tree.setdefault("decks", Map(span=decks.span))
        if not isinstance(joined, Map):
            self._report_duplicate("decks", self.tree, source)
            return
        for id_, deck in decks.items():
            if not isinstance(deck, Map) and deck != "":
                joined[id_] = deck  # for binding to report
                continue
            own = self._decks.setdefault(id_, Map(span=deck.span))
            joined.setdefault(id_, own)
            if isinstance(deck, Map):
                for key, node in deck.items():
                    if node != "":
                        self._join(own, key, node, deck)
                yield own, self._entries(deck, Report())  # binding the deck reports what is wrong with them

    def _join_in_deck(self, deck: Map, key: str, node: Node, source: Map) -> None:
        """Gives a deck what its included file says about cards. Options such as the paper stay the game's."""
        if key == "print" and isinstance(node, Map):
            specs = field_specs(DeckOptions)
            if shared := Map(((name, value) for name, value in node.items() if name not in specs), node.span):
                self._join(self.tree, key, shared, source)
            node = Map(((name, value) for name, value in node.items() if name in specs), node.span)
        self._join(deck, key, node, source)

    def _matches(self, include: Include, start: Path, depth: int) -> Iterator[Path]:
        pattern = include.file
        if depth >= limits.NESTING:
            raise failure(
                codes.OVER_LIMIT, "Includes are nested too deeply.", pattern.span, "List them in one file."
            )
        files.refuse_network_path(pattern, pattern.span)
        name = os.path.normpath(start.relative_to(self.folder) / pattern.replace("\\", "/"))
        leaves = Path(name).is_absolute() or ".." in Path(name).parts
        is_folder = not leaves and (self.folder / name).resolve().is_relative_to(self.folder.resolve())
        if is_folder and (self.folder / name).is_dir() and (chapters := chapters_in(self.folder / name)):
            yield from chapters
            return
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
        for path in sorted(found, key=natural_order):
            checked = files.resolve_in_folder(self.folder, str(path.relative_to(self.folder)), pattern.span)
            if (checked.resolve(), include.sheet) not in self._seen:
                yield checked

    def _join(self, into: Map, key: str, node: Node, source: Map) -> None:
        earlier = into.get(key)
        if earlier is None:
            into[key] = node
        elif isinstance(earlier, Seq) and isinstance(node, Seq):
            into[key] = Seq([*earlier, *node], earlier.span)
        elif isinstance(earlier, Map) and isinstance(node, Map):
            for name in [name for name in node if name in earlier]:
                self._report_duplicate(name, earlier, node)
            added = [(name, item) for name, item in node.items() if name not in earlier]
            into[key] = Map([*earlier.items(), *added], earlier.span)
        elif not (key == "format" and earlier == node):
            self._report_duplicate(key, into, source)

    def _report_duplicate(self, key: str, first: Map, second: Map) -> None:
        hint = Hint("It is first defined here. Keep one of them.", first.key_span(key))
        self.report.error(codes.DUPLICATE_KEY, f"`{key}` is defined twice.", second.key_span(key), hint)
