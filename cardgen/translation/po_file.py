"""Reads a PO file, finds each message's entry in it, and brings it up to date."""

import os
import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Literal, NamedTuple

import polib

from cardgen import codes, files
from cardgen.diagnostics import CardgenError, Span, failure
from cardgen.model.grammar import plural_categories, plural_forms_header
from cardgen.model.tree import Text
from cardgen.translation.messages import Message

Status = Literal["done", "stale", "missing"]
_STRING = r'"(?:[^"\\]|\\[\\"ntrvbf])*"'
_LINE = re.compile(
    rf"\s*(?:#(?!~ *(?:msg|\")).*|(?:#~ *)?(?:msg(?:ctxt|id|id_plural|str|str\[[0-9]\])\s+)?{_STRING})?\s*"
)
_CONFLICT = re.compile(r"<{7}|={7}|>{7}|\|{7}")
_COMMENTS = {
    "term": "Add any further forms after bars: NAME | article: ... | plural: ... | dative: ...",
    "unit": "A unit after an amount. Add any further forms after bars: FORM | accusative: ...",
    "script": "Keep each %s.",
}


class Match(NamedTuple):
    """A message's entry, if it has one, and how far it can be trusted."""

    status: Status
    entry: polib.POEntry | None = None


class PoFile:
    """One PO file, which need not exist yet. Making one raises CardgenError if it is damaged."""

    def __init__(self, folder: Path, name: str) -> None:
        self.path = files.track_dependency(folder / name)
        self.exists = os.path.lexists(self.path)
        self._lines: list[str] = []
        self._po = polib.POFile(wrapwidth=0)
        if self.exists:
            self._read(files.resolve_in_folder(folder, name, Span(str(self.path))))
        self._by_path: dict[str, list[polib.POEntry]] = {}
        self._by_text: dict[str, list[polib.POEntry]] = {}
        for entry in sorted(self._po, key=lambda entry: bool(entry.obsolete)):
            self._by_path.setdefault(entry.msgctxt or "", []).append(entry)
            self._by_text.setdefault(entry.msgid, []).append(entry)

    def match(self, message: Message, paths: frozenset[str] = frozenset()) -> Match:
        """Finds a message's entry: at its path, else one for the same words at a path not in `paths`."""
        own = self._by_path.get(message.path, [])
        moved = (each for each in self._by_text.get(message.text, ()) if each.msgctxt not in paths)
        for entry in (*own, *moved):
            if _is_for(entry, message) and _forms(entry):
                return Match("done" if _is_whole(entry) and not entry.fuzzy else "stale", entry)
        live = [entry for entry in own if not entry.obsolete]
        if older := next(filter(_forms, live), None):
            return Match("stale", older)
        return Match("missing", next(iter(live), None))

    def added_names(self) -> list[Message]:
        """Returns the `names.` entries, which a translator may add for any word of a worked example."""
        entries = (each for each in self._po if each.msgctxt == f"names.{each.msgid}" and not each.obsolete)
        return [
            Message(f"names.{each.msgid}", Text(each.msgid, self.span(each), ""), "name") for each in entries
        ]

    def texts(self, entry: polib.POEntry) -> list[Text]:
        """Returns an entry's translation, or each of its plural forms, with its place in the file."""
        starts = self._msgstr_lines(entry)
        return [self._located(form, next(starts, 0)) for form in _forms(entry) if form]

    def span(self, entry: polib.POEntry) -> Span:
        return Span(str(self.path), next(self._msgstr_lines(entry), 0) + 1, 1, len("msgstr"))

    def updated(self, messages: Sequence[Message], bundled: "PoFile", language: str, title: str) -> str:
        """Returns the file with an entry for each message. Unneeded translations are kept, as obsolete."""
        paths, used, entries = frozenset(each.path for each in messages), set[int](), []
        for message in messages:
            status, old = self.match(message, paths)
            if status == "missing" and message.shared and (ours := bundled.match(message)).status == "done":
                old = ours.entry
            used.add(id(old))
            entries.append(_entry(message, old, language, self.path.parents[1]))
        keys = {(entry.msgctxt, entry.msgid) for entry in entries}
        for entry in self._po:
            if id(entry) not in used and (_forms(entry) or entry.tcomment):
                while (entry.msgctxt, entry.msgid) in keys:  # gettext's tools refuse two with one key
                    entry.msgctxt = f"{entry.msgctxt or ''}~"
                keys.add((entry.msgctxt, entry.msgid))
                entry.obsolete, entry.occurrences = True, []
                entries.append(entry)
        po = polib.POFile(wrapwidth=0)
        po.header = (
            self._po.header or f"{' '.join(title.split())}. `cardgen translate` keeps this file up to date."
        )
        po.metadata = {
            "Project-Id-Version": " ".join(title.split()),
            "MIME-Version": "1.0",
            **self._po.metadata,
        }
        po.metadata |= {
            "Language": language.replace("-", "_"),
            "Content-Type": "text/plain; charset=UTF-8",
            "Content-Transfer-Encoding": "8bit",
            "Plural-Forms": plural_forms_header(language),
        }
        po.extend(entries)
        return str(po)

    def _read(self, path: Path) -> None:
        try:
            self._lines = re.split(r"\r\n|\r|\n", files.read_bytes(path).decode("utf-8-sig"))
        except UnicodeDecodeError as error:
            raise self._damaged("It is not UTF-8.", error.object.count(b"\n", 0, error.start) + 1) from None
        # polib takes a string with no closing quote, and drops its last character.
        for number, line in enumerate(self._lines, 1):
            if _CONFLICT.match(line):
                raise self._damaged("It has a merge conflict.", number, "Keep one side of each conflict.")
            if not _LINE.fullmatch(line):
                raise self._damaged("This line is no comment, and no text in double quotes.", number)
        try:
            self._po = polib.pofile(str(path), encoding="utf-8", wrapwidth=0)
        except OSError as error:
            line = re.search(r"\(line (\d+)\)", str(error))  # type: ignore[assignment]
            raise self._damaged("This line is out of order.", int(line[1]) if line else 1) from None

    def _msgstr_lines(self, entry: polib.POEntry) -> Iterator[int]:
        """Yields the index of each `msgstr` line from the entry's start on."""
        for index in range(max((entry.linenum or 1) - 1, 0), len(self._lines)):
            if self._lines[index].lstrip("#~ \t").startswith("msgstr"):
                yield index

    def _located(self, value: str, index: int) -> Text:
        end = index + 1
        while end < len(self._lines) and self._lines[end].lstrip().startswith('"'):
            end += 1
        column = max(self._lines[index].find('"'), 0)
        raw = "\n".join(self._lines[index:end])[column:].replace("\\n", "  ")
        return Text(value, Span(str(self.path), index + 1, column + 1), raw)

    def _damaged(self, reason: str, line: int, hint: str = "") -> CardgenError:
        hint = hint or 'Each text stands in double quotes. Write a quote within one as \\".'
        return failure(
            codes.BAD_PO_FILE, f"`{self.path.name}` is damaged. {reason}", Span(str(self.path), line), hint
        )


def _forms(entry: polib.POEntry) -> list[str]:
    """Returns an entry's translation or its plural forms, or nothing if all are blank."""
    forms = [form for _, form in sorted(entry.msgstr_plural.items())] or [entry.msgstr]
    return forms if any(form.strip() for form in forms) else []


def _is_whole(entry: polib.POEntry) -> bool:
    """Tells whether every plural form is given. A unit with only one form, as `SP`, needs one."""
    first, *others = _forms(entry)
    return bool(first) and (all(others) or (entry.msgid == entry.msgid_plural and not any(others)))


def _is_for(entry: polib.POEntry, message: Message) -> bool:
    """Tells whether an entry was made for the message's words. Spaces within a line do not count."""
    return _lines(entry.msgid) == _lines(message.text) and entry.msgid_plural == message.plural


def _lines(text: str) -> list[list[str]]:
    return [line.split() for line in text.strip().split("\n")]


def _entry(message: Message, old: polib.POEntry | None, language: str, folder: Path) -> polib.POEntry:
    entry = polib.POEntry(
        msgctxt=message.path, msgid=str(message.text), comment=_COMMENTS.get(message.kind, "")
    )
    with suppress(ValueError):
        if not message.shared and message.kind not in ("name", "event"):
            entry.occurrences = [(Path(message.text.span.file).relative_to(folder).as_posix(), "")]
    forms = _forms(old) if old else []
    if old:
        entry.tcomment, entry.flags = old.tcomment, list(old.flags)
        entry.previous_msgid = old.previous_msgid if old.fuzzy else None
        if forms and not _is_for(old, message) and not old.fuzzy:
            entry.flags, entry.previous_msgid = ["fuzzy", *entry.flags], old.msgid
    if message.plural:
        entry.msgid_plural = message.plural
        entry.msgstr_plural = dict(enumerate(forms + [""] * (len(plural_categories(language)) - len(forms))))
    else:
        entry.msgstr = " | ".join(forms)
    return entry
