"""Tells which files are rulebooks, and finds those that make up one book."""

import re
from pathlib import Path

from cardgen import files
from cardgen.diagnostics import Report, Span
from cardgen.model.options import TableOptions
from cardgen.read.encoding import read_text

TYPED_SUFFIXES = (".md", ".markdown", ".txt", ".html", ".htm", ".xhtml")
RULEBOOK_SUFFIXES = (*TYPED_SUFFIXES, ".docx", ".pdf")
_NO_CHAPTER = re.compile(r"(?i)[.~]|(?:licen[cs]e|copying|changelog|contributing|summary|requirements)\.")
_OPENS_BOOK = re.compile(r"(?i)(?:readme|index)\.")


def is_rulebook(path: Path, options: TableOptions) -> bool:
    """Goes by the file's ending. A `.txt` file may be a table, as Excel's tab-separated files are."""
    if path.suffix.lower() != ".txt":
        return path.suffix.lower() in RULEBOOK_SUFFIXES
    from cardgen.read.tables.delimited import has_headings

    told = options.delimiter or options.header or options.columns
    return not told and not has_headings(read_text(path, Report(), options.encoding))


def chapters_in(folder: Path) -> list[Path]:
    """Returns a folder's chapter files in reading order: those of its commonest rulebook format.

    Others are left alone, since a PDF beside Markdown files is usually the same book again.
    """
    found = [path for path in files.matching(folder, "*") if not _NO_CHAPTER.match(path.name)]
    kinds = ([path for path in found if path.suffix.lower() == suffix] for suffix in RULEBOOK_SUFFIXES)
    chapters = max(kinds, key=len)
    if [path.stem.lower() for path in chapters] == ["readme"]:
        return []
    chapters.sort(key=lambda path: (not _OPENS_BOOK.match(path.name), natural_order(path)))
    return [files.resolve_in_folder(folder, path.name, Span(str(folder))) for path in chapters]


def is_one_of_several(path: Path) -> bool:
    """Whether a file is named like a chapter, as `2-market.md` is beside `1-trees.md`."""

    def numbering(name: str) -> tuple[str, int] | None:
        found = re.match(r"([^\W\d]{0,12}[-_ ]?)([0-9]{1,3})(?![0-9]|\.[0-9])", name)
        return (
            (found[1], int(found[2])) if found and not found[1].lower().startswith(("v", "rules")) else None
        )

    if not (own := numbering(path.stem)):
        return False
    others = (numbering(other.stem) for other in files.matching(path.parent, f"*{path.suffix}"))
    return any(other and other[0] == own[0] and other != own for other in others)


def natural_order(path: Path) -> list[str]:
    """What to sort files by, so that `2.md` comes before `10.md`."""
    return [part.zfill(20) if part.isdigit() else part for part in re.split(r"(\d+)", path.as_posix())]
