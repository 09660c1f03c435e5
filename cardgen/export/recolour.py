"""Rewrites everything that a PDF's pages draw in CMYK, and measures how much ink each page takes."""

import io
import zlib
from collections.abc import Iterator
from typing import Any

import pikepdf
from pikepdf import Name
from PIL import Image

from cardgen.export.inks import Colour, Separation, most_ink

Instruction = tuple[list[Any], str]
_GRADIENT_SAMPLES = 256
_SHOWS_TEXT = ("Tj", "TJ", "'", '"')
_FILLS = ("f", "f*", "F", "B", "B*", "b", "b*")
_STROKES = ("S", "s", "B", "B*", "b", "b*")
_BLACK = (0.0, 0.0, 0.0)


def instructions_of(stream: Any) -> list[Instruction]:
    return [(list(each.operands), str(each.operator)) for each in pikepdf.parse_content_stream(stream)]


def write_instructions(stream: Any, instructions: list[Instruction]) -> None:
    parsed: Any = [(operands, pikepdf.Operator(operator)) for operands, operator in instructions]
    stream.write(pikepdf.unparse_content_stream(parsed))


class Recolourer:
    """Converts each drawing once, however many pages show it."""

    def __init__(self, pdf: pikepdf.Pdf, separation: Separation) -> None:
        self._pdf, self._separation = pdf, separation
        self._ink: dict[tuple[int, int], float] = {}

    def page(self, page: pikepdf.Page) -> float:
        """Converts a page, and returns the highest total of inks that it asks for, in percent."""
        page.contents_coalesce()
        self._group(page.obj)
        return self._contents(page.obj.Contents, page.obj.get("/Resources"))

    def _contents(self, stream: Any, resources: Any) -> float:
        if stream.objgen not in self._ink:
            self._ink[stream.objgen] = 0
            inks = [0.0]
            write_instructions(stream, list(self._converted(instructions_of(stream), resources, inks)))
            self._ink[stream.objgen] = max(inks)
        return self._ink[stream.objgen]

    def _converted(
        self, instructions: list[Instruction], resources: Any, inks: list[float]
    ) -> Iterator[Instruction]:
        """Sets each colour where it is used, since text and shapes of one colour take different inks."""
        # For filling and for stroking: the colour wanted (None for a pattern), and the inks last set.
        wanted: list[Colour | None] = [_BLACK, _BLACK]
        current: list[Colour | None] = [None, None]
        saved: list[tuple[list[Colour | None], list[Colour | None]]] = []
        path: list[Instruction] = []  # a colour cannot be set in the middle of a path

        def set_colour(stroking: bool, is_text: bool) -> Iterator[Instruction]:
            if (colour := wanted[stroking]) is not None:
                cmyk = colour if len(colour) == 4 else self._separation.colour(colour, is_text)
                inks.append(100 * sum(cmyk))
                if cmyk != current[stroking]:
                    current[stroking] = cmyk
                    yield list(cmyk), "K" if stroking else "k"

        for operands, operator in instructions:
            stroking = operator[0].isupper()
            if operator in ("m", "l", "c", "v", "y", "h", "re", "W", "W*"):
                path.append((operands, operator))
                continue
            if operator.lower() in ("rg", "g", "k", "sc", "scn") and not isinstance(operands[-1], Name):
                wanted[stroking] = _colour_of(operands)
                continue
            if operator.lower() == "cs" and operands[0] != Name.Pattern:
                wanted[stroking] = _BLACK
                continue
            if operator.lower() == "scn":
                wanted[stroking] = current[stroking] = None
                inks.append(self._pattern(resources.Pattern[operands[-1]]))
            elif operator == "q":
                saved.append((wanted[:], current[:]))
            elif operator == "Q" and saved:
                wanted[:], current[:] = saved.pop()
            elif operator == "sh":
                inks.append(self._shading(resources.Shading[operands[0]]))
            elif operator == "gs":
                self._soft_mask(resources.ExtGState[operands[0]])
            elif operator == "Do":
                inks.append(self._drawing(resources.XObject[operands[0]], resources))
            elif operator == "Tr" and int(operands[0]) in (1, 2):
                yield from set_colour(True, True)
            if operator in _SHOWS_TEXT or operator in _FILLS:
                yield from set_colour(False, operator in _SHOWS_TEXT)
            if operator in _STROKES:
                yield from set_colour(True, False)
            yield from path
            path.clear()
            yield operands, operator
        yield from path

    def _drawing(self, drawing: Any, outer_resources: Any) -> float:
        if drawing.Subtype == Name.Image:
            if drawing.objgen not in self._ink:
                self._ink[drawing.objgen] = self._image(drawing)
            return self._ink[drawing.objgen]
        self._group(drawing)
        return self._contents(drawing, drawing.get("/Resources", outer_resources))

    def _group(self, holder: Any) -> None:
        if "/Group" in holder and holder.Group.get("/CS") != Name.DeviceGray:
            holder.Group.CS = Name.DeviceCMYK

    def _soft_mask(self, state: Any) -> None:
        """A mask that is drawn in colour needs its colours converted too. Its ink is never printed."""
        mask = state.get("/SMask")
        if isinstance(mask, pikepdf.Dictionary) and mask.G.Group.get("/CS") != Name.DeviceGray:
            self._drawing(mask.G, None)
            mask.BC = [0, 0, 0, 1]

    def _image(self, stream: Any) -> float:
        if stream.get("/ImageMask") or stream.get("/ColorSpace") == Name.DeviceGray:
            return 100
        is_photograph = stream.get("/Filter") == Name.DCTDecode
        mask = stream.get("/SMask")
        if mask is not None:
            del stream.SMask
        image = (
            Image.open(io.BytesIO(stream.read_raw_bytes()))
            if is_photograph
            else pikepdf.PdfImage(stream).as_pil_image()
        )
        cmyk = self._separation.image(image)
        for key in ("/Decode", "/DecodeParms", "/Interpolate"):
            if key in stream:
                del stream[key]
        stream.write(zlib.compress(cmyk.tobytes(), 3), filter=Name.FlateDecode)
        stream.ColorSpace, stream.BitsPerComponent = Name.DeviceCMYK, 8
        if mask is not None:
            stream.SMask = mask
        return most_ink(cmyk)

    def _pattern(self, pattern: Any) -> float:
        if "/Shading" in pattern:
            return self._shading(pattern.Shading)
        return self._contents(pattern, pattern.get("/Resources"))

    def _shading(self, shading: Any) -> float:
        """Replaces a gradient's function with a table of inks."""
        if shading.ColorSpace == Name.DeviceGray:
            return 100
        if shading.ColorSpace != Name.DeviceCMYK:
            low, high = map(float, shading.get("/Domain", (0, 1)))
            places = (
                low + (high - low) * step / (_GRADIENT_SAMPLES - 1) for step in range(_GRADIENT_SAMPLES)
            )
            rgb = bytes(
                round(255 * min(1, max(0, part))) for at in places for part in _value(shading.Function, at)
            )
            table = self._separation.image(Image.frombytes("RGB", (_GRADIENT_SAMPLES, 1), rgb)).tobytes()
            shading.ColorSpace = Name.DeviceCMYK
            shading.Function = self._pdf.make_stream(
                table,
                FunctionType=0,
                Domain=[low, high],
                Range=[0, 1] * 4,
                Size=[_GRADIENT_SAMPLES],
                BitsPerSample=8,
            )
        return most_ink(Image.frombytes("CMYK", (_GRADIENT_SAMPLES, 1), shading.Function.read_bytes()))


def _colour_of(operands: list[Any]) -> Colour:
    parts = tuple(map(float, operands))
    return parts * 3 if len(parts) == 1 else parts


def _value(function: Any, at: float) -> list[float]:
    """Evaluates the two kinds of PDF function that gradients use: one blend, or several joined end to end."""
    low, high = map(float, function.Domain)
    if function.FunctionType == 2:
        share = min(high, max(low, at)) ** float(function.N)
        return [
            float(a) + share * (float(b) - float(a)) for a, b in zip(function.C0, function.C1, strict=True)
        ]
    bounds = [low, *map(float, function.Bounds), high]
    part = sum(at >= bound for bound in bounds[1:-1])
    start, end = (float(function.Encode[2 * part + side]) for side in (0, 1))
    share = (at - bounds[part]) / (bounds[part + 1] - bounds[part] or 1)
    return _value(function.Functions[part], start + share * (end - start))
