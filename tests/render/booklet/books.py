"""Small books, and ways to measure their PDFs."""

import io
from dataclasses import dataclass
from pathlib import Path

import pikepdf
import pypdfium2
import yaml
from PIL import Image

from cardgen.diagnostics import Report
from cardgen.model.engine_results import EngineResults
from cardgen.model.options import PrintOptions
from cardgen.render.booklet.rules import write_rules
from cardgen.render.booklet.summary import write_summary
from tests.support import edition_of

SENTENCE = "Each ship in turn moves one space up the coast and pays the toll that is due. "
# Enough for a cover.
LONG = [{"title": f"Part {letter}", "text": SENTENCE * 20} for letter in "ABCD"]


@dataclass
class Book:
    path: Path
    result: object
    findings: list
    pages: list

    @property
    def text(self):
        return " ".join(self.pages)

    def page_of(self, words, after=0):
        return next(n for n, text in enumerate(self.pages, 1) if n > after and words in text)

    def lines(self, number):
        with pypdfium2.PdfDocument(self.path) as pdf:
            return [line.strip() for line in pdf[number - 1].get_textpage().get_text_range().splitlines()]

    def links(self, number):
        """The pages that a page's links lead to."""
        with pikepdf.open(self.path) as pdf:
            places = pikepdf.NameTree(pdf.Root.Names.Dests)
            notes = pdf.pages[number - 1].get("/Annots", [])
            return [pikepdf.Page(places[str(note.Dest)][0]).index + 1 for note in notes if "/Dest" in note]

    def picture(self, number):
        with pypdfium2.PdfDocument(self.path) as pdf:
            return pdf[number - 1].render().to_pil().convert("RGB")


def opened(path, result, report):
    with pypdfium2.PdfDocument(path) as pdf:
        texts = [page.get_textpage().get_text_range() for page in pdf]
    return Book(path, result, list(report), [" ".join(t.replace("\ufffe", "").split()) for t in texts])


def edition(folder, game, files=None, variants=None):
    text = yaml.safe_dump({"title": "Harbour", **game}, allow_unicode=True, sort_keys=False)
    return edition_of(folder, text, files, variants)


def booklet(folder, game, files=None, variants=None, cards=(), engine_results=None, run=None, **options):
    report, path = Report(), folder / "rules.pdf"
    composed = edition(folder, game, files, variants)
    written = write_rules(
        composed, engine_results or EngineResults(), cards, PrintOptions(**options), path, report, **run or {}
    )
    return opened(path, written, report)


def summary(folder, game, files=None, variants=None, engine_results=None, **options):
    report, path = Report(), folder / "summary.pdf"
    composed = edition(folder, game, files, variants)
    return opened(
        path,
        write_summary(composed, engine_results or EngineResults(), PrintOptions(**options), path, report),
        report,
    )


def png(colour):
    saved = io.BytesIO()
    Image.new("RGB", (200, 100), colour).save(saved, "PNG")
    return saved.getvalue()


def area(picture, colour):
    return sum(count for count, found in picture.getcolors(2**20) if found == colour)
