"""Refreshes the regions of one file, and saves it."""

import codecs
import difflib
from dataclasses import dataclass
from itertools import zip_longest
from pathlib import Path

from cardgen import codes, files
from cardgen.checks.suppressions import SuppressingReport
from cardgen.compose.citations import find_citations
from cardgen.diagnostics import CardgenError, failure
from cardgen.pipeline.atomic_output import replace_file
from cardgen.pipeline.load import LoadedGame
from cardgen.sync.markups import Markup
from cardgen.sync.region_content import region_content
from cardgen.sync.regions import Region, fill_regions, prose_around, regions_in, written

_ANY_BYTES = "latin-1"


@dataclass(frozen=True)
class RefreshedFile:
    """A file's text as it is (`old`), and as it should be (`new`)."""

    path: Path
    codec: str
    old: str
    new: str

    def difference(self) -> str:
        old, new = self.old.splitlines(), self.new.splitlines()
        return "\n".join(
            difflib.unified_diff(old, new, str(self.path), f"{self.path} (refreshed)", lineterm="")
        )

    def first_stale_line(self) -> int:
        pairs = zip_longest(self.old.splitlines(keepends=True), self.new.splitlines(keepends=True))
        return next(number for number, (old, new) in enumerate(pairs, 1) if old != new)

    def save(self) -> None:
        """Replaces the file in one step, keeping its permissions."""
        replace_file(self.path, self.new.encode(self.codec))


def refresh_file(path: Path, markup: Markup, loaded: LoadedGame, report: SuppressingReport) -> RefreshedFile:
    """Works out the file's new text, and writes nothing. Raises CardgenError if the file has errors."""
    text, codec = _decoded(files.read_bytes(path))
    report.load_suppressions([path])
    regions, contents = regions_in(text, str(path), markup, report), []
    for region in regions:
        try:
            content = written(text, region, region_content(region, loaded, report), markup)
            contents.append(_in_any_encoding(content, region, markup) if codec == _ANY_BYTES else content)
        except CardgenError as error:
            report.extend(error.diagnostics)
    scope = loaded.editions.scopes.of(frozenset(loaded.edition.variants))
    find_citations(
        prose_around(text, regions, str(path), markup), scope.citation_targets, report, anchors=False
    )
    report.stop_if_failed()
    return RefreshedFile(path, codec, text, fill_regions(text, regions, contents))


def _in_any_encoding(content: str, region: Region, markup: Markup) -> str:
    """Spells content for a file whose encoding is unknown. Character references are right in all of them."""
    if markup == "bbcode" and not content.isascii():  # it has no such references
        message = "This file is not in UTF-8, and the region needs characters beyond ASCII."
        raise failure(codes.BAD_REGION, message, region.span, "Save the file as UTF-8.")
    return content.encode("ascii", "xmlcharrefreplace").decode()


def _decoded(data: bytes) -> tuple[str, str]:
    """Returns the text, and a codec that gives the very same bytes back."""
    codec = {codecs.BOM_UTF16_LE: "utf-16-le", codecs.BOM_UTF16_BE: "utf-16-be"}.get(data[:2], "utf-8")
    try:
        return data.decode(codec), codec
    except UnicodeError:
        return data.decode(_ANY_BYTES), _ANY_BYTES
