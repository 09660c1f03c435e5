"""Drawing on PDF pages, in millimetres from the top left corner."""

import math
from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from functools import cached_property
from pathlib import Path

import pikepdf
from pikepdf import Dictionary, Name

from cardgen.impose.margin_font import MarginFont
from cardgen.model.contours import Arc, Contour, Rect
from cardgen.model.options import Flip
from cardgen.model.printed import Face
from cardgen.model.sizes import POINTS_PER_MM, Offset, Size
from cardgen.pdf import FaceForms, save

_ROTATIONS = {0: "1 0 0 1", 90: "0 -1 1 0", 180: "-1 0 0 -1", 270: "0 1 -1 0"}
_DUPLEX = {"long": Name.DuplexFlipLongEdge, "short": Name.DuplexFlipShortEdge, None: Name.Simplex}


class PdfWriter:
    """Collects the pages of a PDF, which share their faces and the margin font."""

    def __init__(self, pdf: pikepdf.Pdf, faces: FaceForms) -> None:
        self.pdf, self.faces = pdf, faces
        self.cached_operators: dict[Hashable, list[str]] = {}
        self.cached_paths: dict[Hashable, str] = {}
        self._pages: list[pikepdf.Object] = []
        self._fonts = pdf.make_indirect(Dictionary())

    @cached_property
    def font(self) -> MarginFont:
        return MarginFont()

    def page(self, canvas: "Canvas", **boxes: Rect) -> Dictionary:
        """Makes a page that can be added any number of times. `boxes` are page boxes, such as TrimBox."""
        size, resources = canvas.size, Dictionary(XObject=Dictionary(canvas.forms), Font=self._fonts)
        page = Dictionary(
            Type=Name.Page,
            Parent=self.pdf.Root.Pages,
            Contents=self.pdf.make_stream("\n".join(canvas.operators).encode()),
            Resources=self.pdf.make_indirect(resources),
        )
        for name, box in {"MediaBox": Rect.at(0, 0, size), **boxes}.items():
            corners = box.left, size.height - box.bottom, box.right, size.height - box.top
            page[f"/{name}"] = [round(length * POINTS_PER_MM, 4) for length in corners]
        return page

    def add(self, page: Dictionary) -> None:
        self._pages.append(self.pdf.make_indirect(page.copy()))

    def finish(self) -> None:
        if "font" in vars(self):
            self._fonts.Margin = self.pdf.make_indirect(self.font.embed(self.pdf))
        # Appending to `pdf.pages` takes longer with every page.
        self.pdf.Root.Pages.Kids = pikepdf.Array(self._pages)
        self.pdf.Root.Pages.Count = len(self._pages)

    def save(self, path: Path, title: str, flip: Flip | None, preset: bool = True) -> None:
        """Writes the file. With `preset`, `flip` presets the viewer's print dialog; None is one-sided."""
        self.finish()
        self.pdf.docinfo.Title = title
        self.pdf.docinfo.Creator = "cardgen"
        if preset:
            self.pdf.Root.ViewerPreferences = Dictionary(Duplex=_DUPLEX[flip])
        save(self.pdf, path)


@contextmanager
def new_pdf() -> Iterator[PdfWriter]:
    with pikepdf.new() as pdf, FaceForms(pdf) as faces:
        yield PdfWriter(pdf, faces)


class Canvas:
    """The drawing of one page, all of it moved by `shift`. Turns are degrees clockwise."""

    def __init__(self, writer: PdfWriter, size: Size, shift: Offset = Offset(0, 0)) -> None:
        self.writer, self.size, self._shift = writer, size, shift
        self.operators: list[str] = []
        self.forms: dict[str, pikepdf.Object] = {}

    def face(self, face: Face, trim: Rect, turn: int, shown: Sequence[Contour] = ()) -> None:
        self.place(self.writer.faces.form(face), trim, turn, shown)

    def place(self, form: pikepdf.Object, box: Rect, turn: int, shown: Sequence[Contour] = ()) -> None:
        """Draw a form whose lower left corner is its origin, clipped to the `shown` contours."""
        name = f"/X{form.objgen[0]}"
        self.forms[name] = form
        x = box.left if turn in (0, 90) else box.right
        y = box.bottom if turn in (0, 270) else box.top
        clip = "".join(f"{self._path(part)} " for part in shown) + ("W n " if shown else "")
        self.operators.append(f"q {clip}{_ROTATIONS[turn]} {self._point(x, y)} cm {name} Do Q")

    def stroke(self, lines: Iterable[Contour], points: float, grey: float = 0, dashed: bool = False) -> None:
        if path := " ".join(map(self._path, lines)):
            self.operators.append(f"q {points:g} w {grey:g} G {'[4 3] 0 d ' if dashed else ''}{path} S Q")

    def lines(self, lines: Iterable[Rect], points: float) -> None:
        """Strokes level and upright lines, given as rectangles without height or without width."""
        self.stroke((Contour.line(line[:2], line[2:]) for line in lines), points)

    def fill(self, shapes: Iterable[Contour], grey: float = 0) -> None:
        if path := " ".join(map(self._path, shapes)):
            self.operators.append(f"q {grey:g} g {path} f Q")

    def text(self, text: str, x: float, y: float, points: float, turn: int = 0, anchor: float = 0) -> None:
        """Write along a baseline through (x, y), with the share `anchor` of the text before that point."""
        font = self.writer.font
        before = font.width(text, points) * anchor * POINTS_PER_MM
        self.operators.append(
            f"BT /Margin {points:.2f} Tf {_ROTATIONS[turn]} {self._point(x, y)} Tm "
            f"{-before:.3f} 0 Td {font.encode(text)} Tj ET"
        )

    def draw_cached(self, name: Hashable, draw: Callable[[], None]) -> None:
        """Calls `draw` the first time that `name` is seen, and repeats its lines and text after that."""
        key, start = (name, self.size, self._shift), len(self.operators)
        if key in self.writer.cached_operators:
            self.operators += self.writer.cached_operators[key]
        else:
            draw()
            self.writer.cached_operators[key] = self.operators[start:]

    def _point(self, x: float, y: float) -> str:
        right, up = x + self._shift.x, self.size.height - y - self._shift.y
        return f"{right * POINTS_PER_MM:.3f} {up * POINTS_PER_MM:.3f}"

    def _path(self, contour: Contour) -> str:
        key = contour, self.size, self._shift
        if (known := self.writer.cached_paths.get(key)) is not None:
            return known
        steps = [f"{self._point(*contour.vertices[0][:2])} m"]
        for start, end in contour.edges():
            if start.sweep:
                steps += self._curves(Arc.between(start, end))
            else:
                steps.append(f"{self._point(end.x, end.y)} l")
        path = self.writer.cached_paths[key] = " ".join(steps) + (" h" if contour.closed else "")
        return path

    def _curves(self, arc: Arc) -> Iterator[str]:
        """An arc as Bézier curves of at most a quarter turn each."""
        count = math.ceil(abs(arc.sweep) / (math.pi / 2) - 1e-9)
        handle, (x, y) = 4 / 3 * math.tan(arc.sweep / count / 4), arc.centre
        for step in range(count):
            (x1, y1), (x2, y2) = arc.at(step / count), arc.at((step + 1) / count)
            first = self._point(x1 - handle * (y1 - y), y1 + handle * (x1 - x))
            second = self._point(x2 + handle * (y2 - y), y2 - handle * (x2 - x))
            yield f"{first} {second} {self._point(x2, y2)} c"
