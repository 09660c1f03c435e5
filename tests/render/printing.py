"""Games printed to real PDFs, a page for each face, and ways to read those back."""

import io
import random
import tempfile
from concurrent.futures import Future
from dataclasses import dataclass, replace
from pathlib import Path

import pdfplumber
import pikepdf
import pypdfium2
from PIL import Image

from cardgen.diagnostics import Report
from cardgen.model.sizes import POINTS_PER_MM
from cardgen.pdf import FaceForms, save
from cardgen.render.faces.render import render_cards
from tests.support import edition_of

_WORDS = ("the", "ship", "harbour", "player", "draws", "a", "card", "and", "pays", "coins", "when", "storms")
SQUARE = '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 1 1"><path d="M0 0H1V1H0Z" fill="{}"/></svg>'


def words(count, seed=0):
    return " ".join(random.Random(seed).choices(_WORDS, k=count))


def picture(size=(800, 600), colour="red", kind="PNG", mode="RGB", **options):
    saved = io.BytesIO()
    Image.new(mode, size, colour).save(saved, kind, **options)
    return saved.getvalue()


@dataclass
class Printed:
    """Each page shows a face with its bleed: a card's front, then its back if it has one."""

    cards: list
    findings: list
    pdf: bytes

    @property
    def codes(self):
        return [found.code for found in self.findings]

    def letters(self, page=0):
        with pdfplumber.open(io.BytesIO(self.pdf)) as pdf:
            return [letter for letter in pdf.pages[page].chars if letter["text"].strip()]

    def text(self, page=0):
        """In the order drawn, with no spaces."""
        return "".join(letter["text"] for letter in self.letters(page))

    def says(self, phrase, page=0):
        return "".join(phrase.split()) in self.text(page)

    def image(self, page=0, dpi=100):
        with pypdfium2.PdfDocument(self.pdf) as pdf:
            return pdf[page].render(scale=dpi / 72).to_pil().convert("RGB")

    def colour_at(self, x, y, page=0):
        """Millimetres from the trimmed card's upper left corner."""
        return self.image(page, 254).getpixel((round((x + 3.2) * 10), round((y + 3.2) * 10)))

    def margin(self, page=0):
        """The least distance from a letter to the cut, in millimetres."""
        width, height = ((side + 6.4) * POINTS_PER_MM for side in self.cards[page].front.size)
        gaps = (
            min(
                sign["x0"],
                width - sign["x1"],
                sign["matrix"][5],
                height - sign["matrix"][5] - 0.7 * sign["size"],
            )
            for sign in self.letters(page)
        )
        return min(gaps) / POINTS_PER_MM - 3.2

    def rasters(self):
        with pikepdf.open(io.BytesIO(self.pdf)) as pdf:
            streams = (item for item in pdf.objects if isinstance(item, pikepdf.Stream))
            return [(int(s.Width), int(s.Height)) for s in streams if s.get("/Subtype") == "/Image"]


def printed(folder, yaml_text, files=None, variants=None, *, cache=False, jobs=1, only=None, **options):
    edition = edition_of(folder, yaml_text, files, variants)
    chosen = [card for card in edition.cards if only is None or card.id in only]
    report = Report()
    with tempfile.TemporaryDirectory() as name, pikepdf.new() as pdf, FaceForms(pdf) as forms:
        workspace, settings = Path(name), replace(edition.definition.print, **options)
        cards = render_cards(edition, chosen, settings, report, workspace=workspace, cache=cache, jobs=jobs)
        for face in (face for card in cards for face in (card.front, card.back) if face):
            bleed = face.bleed * POINTS_PER_MM
            page = pdf.add_blank_page(page_size=[side * POINTS_PER_MM + 2 * bleed for side in face.size])
            page.Resources = pikepdf.Dictionary(XObject=pikepdf.Dictionary(F=forms.form(face)))
            page.Contents = pdf.make_stream(f"1 0 0 1 {bleed} {bleed} cm /F Do".encode())
        save(pdf, workspace / "faces.pdf")
        return Printed(cards, list(report), (workspace / "faces.pdf").read_bytes())


class InThisProcess:
    """Stands in for a worker, so that a test can watch the layout itself."""

    def __init__(self, make, *arguments):
        self._held = make(*arguments)

    def submit(self, method, *arguments, limit):
        call = Future()
        call.set_result(getattr(self._held, method)(*arguments))
        return call

    def prepare(self, limit):
        pass

    def close(self):
        pass


def with_template(folder, template, fields="title: Fog", files=None, **options):
    game = f"title: Harbour\ncards:\n  - {{id: fog, template: own, {fields}}}\n"
    return printed(folder, game, {"templates/own.html": template, **(files or {})}, **options)
