"""Removes transparency from a PDF's pages, as PDF/X-1a requires.

Such a page becomes an image with its text on top, still as text. If that would change how the page looks,
as when something lies over the text, the text goes into the image too, at a higher resolution.
"""

import io
import math
import zlib
from contextlib import closing
from typing import Any

import pikepdf
import pypdfium2
from pikepdf import Dictionary, Name
from PIL import Image, ImageChops

from cardgen import limits
from cardgen.export.recolour import Instruction, instructions_of, write_instructions

_GROUND_DPI, _WHOLE_DPI, _COMPARED_DPI = 300, 600, 100
_NOTICEABLE = 48  # of 255
_PAINTS = ("f", "f*", "F", "B", "B*", "b", "b*", "S", "s")
_SHOWS_TEXT = ("Tj", "TJ", "'", '"')


def flatten(pdf: pikepdf.Pdf) -> None:
    """Flattens each page that has transparency. Copies of a page are flattened once."""
    done: dict[tuple[int, int], tuple[Any, Any]] = {}
    for page in pdf.pages:
        page.contents_coalesce()
        if (key := page.obj.Contents.objgen) not in done:
            form = _flattened(pdf, page)
            done[key] = pdf.make_stream(form.read_bytes()), form.Resources
        page.obj.Contents, page.obj.Resources = done[key]
        if "/Group" in page.obj:
            del page.obj.Group


def _flattened(pdf: pikepdf.Pdf, page: pikepdf.Page) -> Any:
    """A form that looks like the page, and has no transparency."""
    contents, resources, box = (
        page.obj.Contents,
        page.obj.Resources,
        pikepdf.Rectangle(pikepdf.Array(page.mediabox)),
    )
    if not _is_transparent(contents, resources):
        return _filtered(pdf, contents, resources, text=True, rest=True)
    ground = _filtered(pdf, contents, resources, text=False, rest=True)
    text = _filtered(pdf, contents, resources, text=True, rest=False)
    original = _form(pdf, contents.read_bytes(), resources)
    text_on_top = _form(pdf, b"/Ground Do /Text Do", Dictionary(XObject=Dictionary(Ground=ground, Text=text)))
    difference = ImageChops.difference(
        *(_render(each, box, _COMPARED_DPI) for each in (original, text_on_top))
    )
    if any(difference.convert("L").histogram()[_NOTICEABLE:]):
        return _layers(pdf, _render(original, box, _WHOLE_DPI), None, box)
    return _layers(pdf, _render(ground, box, _GROUND_DPI), text, box)


def _sets_transparency(state: Any) -> bool:
    masked = isinstance(state.get("/SMask"), Dictionary)
    blended = state.get("/BM", Name.Normal) != Name.Normal
    return masked or blended or min(float(state.get(key, 1)) for key in ("/ca", "/CA")) < 1


def _is_transparent(stream: Any, resources: Any) -> bool:
    for operands, operator in instructions_of(stream):
        if operator == "gs" and _sets_transparency(resources.ExtGState[operands[0]]):
            return True
        if operator in ("scn", "SCN") and isinstance(operands[-1], Name):
            return True  # a pattern may hold anything
        if operator == "Do":
            drawing = resources.XObject[operands[0]]
            is_form = drawing.Subtype == Name.Form
            if "/SMask" in drawing or (
                is_form and _is_transparent(drawing, drawing.get("/Resources", resources))
            ):
                return True
    return False


def _filtered(
    pdf: pikepdf.Pdf, stream: Any, resources: Any, *, text: bool, rest: bool, opaque: bool = True
) -> Any:
    """Copies a drawing as a form, with its opaque text, with all the rest, or with both.

    A copy with `text` has no transparency left, and only the resources that it uses.
    """
    kept: list[Instruction] = []
    used: dict[str, dict[str, Any]] = {}
    is_opaque = [opaque]
    for operands, operator in instructions_of(stream):
        if operator == "q":
            is_opaque.append(is_opaque[-1])
        elif operator == "Q" and is_opaque[1:]:
            is_opaque.pop()
        elif operator == "gs":
            state = resources.ExtGState[operands[0]]
            is_opaque[-1] = opaque and (float(state.ca) == 1 if "/ca" in state else is_opaque[-1])
            is_opaque[-1] &= not isinstance(state.get("/SMask"), Dictionary)
            if text:
                continue
            used.setdefault("/ExtGState", {})[str(operands[0])] = state
        elif operator in _SHOWS_TEXT and not (text if is_opaque[-1] else rest):
            continue
        elif operator == "Do":
            drawing = resources.XObject[operands[0]]
            if drawing.Subtype == Name.Form:
                inner = drawing.get("/Resources", resources)
                copy = _filtered(pdf, drawing, inner, text=text, rest=rest, opaque=is_opaque[-1])
                for key in ("/BBox", "/Matrix", *(() if text else ("/Group",))):
                    if key in drawing:
                        copy[key] = drawing[key]
                drawing = copy
            elif not rest:
                continue
            used.setdefault("/XObject", {})[str(operands[0])] = drawing
        elif operator in _PAINTS and not rest:
            operator = "n"
        elif kind := _resource_kind(operands, operator):
            if not rest and kind != "/Font":
                continue
            name = operands[-1] if kind == "/Pattern" else operands[0]
            if name in resources.get(kind, {}):
                used.setdefault(kind, {})[str(name)] = resources[kind][name]
        kept.append((operands, operator))
    form = _form(pdf, b"", Dictionary({kind: Dictionary(named) for kind, named in used.items()}))
    write_instructions(form, kept)
    return form


def _resource_kind(operands: list[Any], operator: str) -> str | None:
    if operator.lower() == "scn" and isinstance(operands[-1], Name):
        return "/Pattern"
    return {"Tf": "/Font", "sh": "/Shading", "cs": "/ColorSpace", "CS": "/ColorSpace"}.get(operator)


def _form(pdf: pikepdf.Pdf, data: bytes, resources: Any) -> Any:
    everywhere = [-14400, -14400, 14400, 14400]
    return pdf.make_stream(data, Type=Name.XObject, Subtype=Name.Form, BBox=everywhere, Resources=resources)


def _layers(pdf: pikepdf.Pdf, ground: Image.Image, text: Any, box: pikepdf.Rectangle) -> Any:
    drawings = Dictionary(Ground=rgb_image(pdf, ground))
    data = f"q {box.width:f} 0 0 {box.height:f} {box.llx:f} {box.lly:f} cm /Ground Do Q"
    if text is not None:
        drawings.Text, data = text, f"{data} /Text Do"
    return _form(pdf, data.encode(), Dictionary(XObject=drawings))


def rgb_image(pdf: pikepdf.Pdf, image: Image.Image) -> pikepdf.Object:
    return pdf.make_stream(
        zlib.compress(image.tobytes(), 1),
        Type=Name.XObject,
        Subtype=Name.Image,
        Width=image.width,
        Height=image.height,
        ColorSpace=Name.DeviceRGB,
        BitsPerComponent=8,
        Filter=Name.FlateDecode,
    )


def _render(form: Any, box: pikepdf.Rectangle, dpi: int) -> Image.Image:
    data = io.BytesIO()
    with pikepdf.new() as alone:
        page = alone.add_blank_page()
        page.obj.MediaBox = box.as_array()
        page.obj.Resources = Dictionary(XObject=Dictionary(Form=alone.copy_foreign(form)))
        page.obj.Contents = alone.make_stream(b"/Form Do")
        alone.save(data)
    scale = min(dpi / 72, math.sqrt(limits.IMAGE_PIXELS / 2 / (box.width * box.height)))
    with pypdfium2.PdfDocument(data.getvalue()) as pdf, closing(pdf[0]) as first:
        image: Image.Image = first.render(scale).to_pil().convert("RGB")
    return image
