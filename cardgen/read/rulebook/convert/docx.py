"""Reads a rulebook in Word's DOCX format, as it stands with all tracked changes accepted."""

import io
import posixpath
import re
import zipfile
import zlib
from collections.abc import Iterator
from pathlib import Path
from xml.etree.ElementTree import Element, TreeBuilder
from xml.parsers import expat

from cardgen import codes, files, limits
from cardgen.diagnostics import CardgenError, Report, Span, counted, failure
from cardgen.read.rulebook.convert.word_numbering import Numbering, Styles, number_of, value_of
from cardgen.read.rulebook.convert.writer import (
    PICTURE_SUFFIXES,
    Block,
    MarkdownWriter,
    Stretch,
    Table,
    picture,
)
from cardgen.read.rulebook.source import BookFile, too_many_lines

_CHARACTERS = {"tab": " ", "ptab": " ", "br": "\n", "cr": "\n", "noBreakHyphen": "-"}
_UNPRINTED = frozenset({"del", "moveFrom", "pPr", "rPr", "sdtPr", "Fallback", "instrText"})
_OFF = (None, "0", "false", "off")
_DEEPEST = 120
_OLD_OFFICE_FILE = b"\xd0\xcf\x11\xe0"


def read_docx(path: Path, report: Report, folder: Path | None) -> BookFile:
    document = _opened(path)
    blocks = document.all_blocks()
    for what, spans in document.left_out.items():
        message = f"{what} left out ({counted(len(spans), 'place')})."
        if what.startswith("Pictures"):
            report.warning(
                codes.LEFT_OUT, message, spans[0], "In Word, replace each with a PNG or JPEG image."
            )
        else:
            report.note(codes.LEFT_OUT, message, spans[0], "Put what should print in the document's body.")
    return MarkdownWriter(str(path), bool(folder)).book_file(blocks)


def paragraph_texts(path: Path) -> list[str]:
    """The text of each paragraph, as the places of diagnostics count them."""
    document = _opened(path)
    document.all_blocks()
    return document.texts


def _opened(path: Path) -> "_Document":
    data, span = files.read_bytes(path), Span(str(path))
    if data.startswith(_OLD_OFFICE_FILE):
        message = f"`{path.name}` is locked with a password, or is in Word's old DOC format."
        raise failure(codes.UNREADABLE_FILE, message, span, "In Word, save it as DOCX with no password.")
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            return _Document(archive, path)
    except (
        zipfile.BadZipFile,
        zlib.error,
        expat.ExpatError,
        ValueError,
        RuntimeError,
        EOFError,
        LookupError,
    ):
        message = f"`{path.name}` is damaged, or is no DOCX file."
        raise failure(codes.UNREADABLE_FILE, message, span, "Open it in Word, and save it again.") from None


class _Document:
    """The parts of a DOCX file, and the state of one walk through them."""

    def __init__(self, archive: zipfile.ZipFile, path: Path) -> None:
        self._archive, self._path = archive, path
        self._names, self._unpacked, self._elements = set(archive.namelist()), 0, 0
        main = next((name for kind, name in self._relations("").values() if kind == "officeDocument"), "")
        self._targets = self._relations(main)
        parts = dict(self._targets.values())
        if (body := self._part(main).find("body")) is None:
            raise ValueError("no body")
        self._body = body
        self._styles = Styles(self._part(parts.get("styles", "")))
        self._numbering = Numbering(self._part(parts.get("numbering", "")), self._styles)
        self._notes = {
            (f"{kind}Reference", note.get("id")): (note, self._relations(parts[f"{kind}s"]))
            for kind in ("footnote", "endnote")
            for note in self._part(parts.get(f"{kind}s", "")).iter(kind)
        }
        self._cited_notes: list[tuple[Element, dict[str, tuple[str, str]]]] = []
        self._pictures = {
            name: files.store_picture(self._read(name), name.rpartition(".")[2].lower())
            for kind, name in set(self._targets.values())
            if kind == "image" and name in self._names and name.lower().endswith(PICTURE_SUFFIXES)
        }
        self.texts: list[str] = []
        self.left_out: dict[str, list[Span]] = {}
        for kind, name in self._targets.values():
            if kind in ("header", "footer") and any(each.text for each in self._part(name).iter("t")):
                self._leave_out("Page headers and footers are", Span(str(path)))

    def _leave_out(self, what: str, span: Span) -> None:
        self.left_out.setdefault(what, []).append(span)

    def _read(self, name: str) -> bytes:
        size = self._archive.getinfo(name).file_size
        self._unpacked += size
        if size > limits.FILE_BYTES or self._unpacked > limits.UNPACKED_WORKBOOK_BYTES:
            most = limits.FILE_BYTES if size > limits.FILE_BYTES else limits.UNPACKED_WORKBOOK_BYTES
            raise self._over(f"unpacks to more than the limit of {most // 2**20} MiB")
        return self._archive.read(name)

    def _part(self, name: str) -> Element:
        """Parses one XML part, with no prefixes on its names. A part that is missing is empty."""
        if name not in self._names:
            return Element("none")
        data = self._read(name)
        self._elements += data.count(b"<") - data.count(b"</")
        if self._elements > limits.BOOK_ELEMENTS:
            raise self._over(f"has more elements than the limit of {limits.BOOK_ELEMENTS:,}")
        if data.count(b"</w:p>") * 2 > limits.BOOK_LINES:
            raise too_many_lines(str(self._path))
        builder, parser, depth = TreeBuilder(), expat.ParserCreate(), 0

        def start(tag: str, attributes: dict[str, str]) -> None:
            nonlocal depth
            if (depth := depth + 1) > _DEEPEST:
                raise self._over(f"is nested deeper than the limit of {_DEEPEST}")
            builder.start(tag.rpartition(":")[2], {k.rpartition(":")[2]: v for k, v in attributes.items()})

        def end(tag: str) -> None:
            nonlocal depth
            depth -= 1
            builder.end(tag.rpartition(":")[2])

        def refuse(*_: object) -> None:
            raise ValueError("Word writes no DTD, and its entities could expand without bound")

        parser.StartElementHandler, parser.EndElementHandler = start, end
        parser.CharacterDataHandler, parser.StartDoctypeDeclHandler = builder.data, refuse
        parser.Parse(data, True)
        return builder.close()

    def _over(self, what: str) -> CardgenError:
        span = Span(str(self._path))
        return failure(codes.OVER_LIMIT, f"`{self._path.name}` {what}.", span, "Split it into several books.")

    def _relations(self, part: str) -> dict[str, tuple[str, str]]:
        """The kind and target of each thing that a part names: another part, or an address outside."""
        folder, name = posixpath.split(part)
        found = {}
        for each in self._part(posixpath.join(folder, "_rels", f"{name}.rels")):
            target = each.get("Target", "")
            if each.get("TargetMode") != "External":
                target = posixpath.normpath(posixpath.join("/", folder, target)).lstrip("/")
            found[each.get("Id", "")] = (each.get("Type", "").rpartition("/")[2], target)
        return found

    def all_blocks(self) -> list[Block | Table]:
        """The body, and then the footnotes in the order in which it cites them."""
        blocks = list(self._blocks(self._body))
        for number, (note, targets) in enumerate(self._cited_notes.copy(), 1):
            self._targets = targets
            paragraphs = [block for each in note.iter("p") for block in self._paragraph(each)]
            inner = [one for block in paragraphs if isinstance(block, Block) for one in block.stretches]
            if inner:
                stretches = [one._replace(text=one.text.replace("\n", " ")) for one in inner]
                blocks.append(Block([Stretch(f"[^{number}]: ", inner[0].span, raw=True), *stretches]))
        return blocks

    def _blocks(self, parent: Element) -> Iterator[Block | Table]:
        for child in parent:
            if child.tag == "p":
                yield from self._paragraph(child)
            elif child.tag == "tbl":
                rows = (row for row in _within(child, "tr") if row.find("trPr/del") is None)
                yield Table(
                    [[cell for each in _within(row, "tc") for cell in self._cells(each)] for row in rows]
                )
            elif child.tag == "altChunk":
                self._leave_out("Embedded documents are", Span(str(self._path), len(self.texts) + 1))
            elif child.tag not in _UNPRINTED:
                yield from self._blocks(child)

    def _cells(self, cell: Element) -> list[list[Block | Table]]:
        spanned = min(number_of(value_of(cell, "tcPr/gridSpan"), 1), 40)
        return [list(self._blocks(cell)), *([] for _ in range(spanned - 1))]

    def _paragraph(self, paragraph: Element) -> Iterator[Block | Table]:
        """Yields a paragraph, and then those of its text boxes."""
        if paragraph.find("pPr/rPr/del") is not None and not any(each.text for each in paragraph.iter("t")):
            return
        style, label = value_of(paragraph, "pPr/pStyle"), self._numbering.next_label(paragraph)
        self.texts.append(f"{label.text} " if label and label.text else "")
        boxes: list[Element] = []
        stretches = list(self._stretches(paragraph, "", "", boxes))
        stretches += [Stretch(" ", stretches[-1].span)] if stretches else []
        names = [(value_of(each, "name") or "").lower() for each in self._styles.chain(style)]
        named = next((found for name in names if (found := re.fullmatch(r"heading (\d)|title", name))), None)
        outline = number_of(self._styles.value(paragraph, style, "pPr/outlineLvl"), 9)
        level = int(named[1] or 0) + 1 if named else outline + 2 if outline < 9 else 0
        if len(self.texts[-1]) > 150:  # a whole rule in a heading's style
            level = 0
        if any(name.startswith("toc ") for name in names):
            stretches = [one._replace(link="", marks="") for one in stretches]
            if page := next((one for one in reversed(stretches) if one.text.strip()), None):
                stretches[stretches.index(page)] = page._replace(text=re.sub(r"^(?=\d+$)", "... ", page.text))
        anchors = tuple(mark.get("name", "") for mark in paragraph.iter("bookmarkStart"))
        yield Block(stretches, level, label.text if label else "", label.level + 1 if label else 0, anchors)
        for box in boxes:
            yield from self._blocks(box)

    def _stretches(self, parent: Element, marks: str, link: str, boxes: list[Element]) -> Iterator[Stretch]:
        for child in parent:
            span = Span(str(self._path), len(self.texts), len(self.texts[-1]) + 1)
            note = self._notes.get((child.tag, child.get("id")))
            if (
                text := re.sub(r"\s", " ", child.text or "")
                if child.tag == "t"
                else _CHARACTERS.get(child.tag)
            ):
                self.texts[-1] += text.replace("\n", " ")
                yield Stretch(text, span, marks, link)
            elif note:
                self._cited_notes.append(note)
                yield Stretch(f"[^{len(self._cited_notes)}]", span, raw=True)
            elif child.tag == "txbxContent":
                boxes.append(child)
            elif child.tag in ("blip", "imagedata", "chart", "relIds"):
                yield from self._picture(child.get("embed") or child.get("id") or "", span)
            elif child.tag in ("sym", "commentReference"):
                self._leave_out(
                    "Symbols from symbol fonts are" if child.tag == "sym" else "Comments are", span
                )
            elif child.tag == "hyperlink":
                address = self._targets.get(child.get("id", ""), ("", f"#{child.get('anchor', '')}"))[1]
                yield from self._stretches(child, marks, "" if address in ("#", "#_top") else address, boxes)
            elif child.tag == "r" and self._is_on(child, "vanish"):
                if any(each.text for each in child.iter("t")):
                    self._leave_out("Hidden text is", span)
            elif child.tag == "r":
                kinds = (("strike", "~~"), ("b", "**"), ("i", "*"))
                own = "".join(mark for name, mark in kinds if self._is_on(child, name))
                yield from self._stretches(child, own, link, boxes)
            elif child.tag not in _UNPRINTED:
                yield from self._stretches(child, marks, link, boxes)

    def _is_on(self, run: Element, name: str) -> bool:
        if (properties := run.find("rPr")) is None:
            return False
        if (own := value_of(properties, name)) is not None:
            return own not in _OFF
        return self._styles.value(run, value_of(properties, "rStyle"), f"rPr/{name}") not in _OFF

    def _picture(self, relation: str, span: Span) -> Iterator[Stretch]:
        if name := self._pictures.get(self._targets.get(relation, ("", ""))[1]):
            yield picture(name, "", span)
        else:
            self._leave_out("Pictures that are charts, Office drawings or links to other files are", span)


def _within(parent: Element, tag: str) -> Iterator[Element]:
    """The nearest descendants with a tag, which content controls may have wrapped."""
    for child in parent:
        yield from [child] if child.tag == tag else _within(child, tag)
