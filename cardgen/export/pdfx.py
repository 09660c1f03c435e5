"""Turns a finished PDF into PDF/X for a print shop: CMYK, with an output intent, boxes and metadata."""

import hashlib
import os
import uuid
from contextlib import closing
from datetime import UTC, datetime
from pathlib import Path
from typing import Any, Literal, NamedTuple
from xml.sax.saxutils import escape

import pikepdf
import pypdfium2
from pikepdf import Dictionary, Name
from PIL import Image

from cardgen.export.flatten import flatten, rgb_image
from cardgen.export.inks import Separation
from cardgen.export.recolour import Recolourer, instructions_of
from cardgen.interrupts import checkpoint
from cardgen.model.sizes import POINTS_PER_MM

Standard = Literal["x-4", "x-1a"]
NAMES: dict[Standard, str] = {"x-4": "PDF/X-4", "x-1a": "PDF/X-1a:2003"}
_PDF_VERSIONS = {"x-4": "1.6", "x-1a": "1.4"}
_BLEED_DPI = 150
_NAMED_BY = {"/XObject": ("Do",), "/Shading": ("sh",), "/Pattern": ("scn", "SCN"), "/ExtGState": ("gs",)}
_XMP = """<?xpacket begin="\ufeff" id="W5M0MpCehiHzreSzNTczkc9d"?>
<x:xmpmeta xmlns:x="adobe:ns:meta/"><rdf:RDF xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#">
<rdf:Description rdf:about="" xmlns:dc="http://purl.org/dc/elements/1.1/"
 xmlns:xmp="http://ns.adobe.com/xap/1.0/"
 xmlns:xmpMM="http://ns.adobe.com/xap/1.0/mm/" xmlns:pdf="http://ns.adobe.com/pdf/1.3/"
 xmlns:pdfxid="http://www.npes.org/pdfx/ns/id/">
<dc:title><rdf:Alt><rdf:li xml:lang="x-default">{title}</rdf:li></rdf:Alt></dc:title>
<xmp:CreateDate>{date}</xmp:CreateDate><xmp:ModifyDate>{date}</xmp:ModifyDate>
<xmp:MetadataDate>{date}</xmp:MetadataDate><xmp:CreatorTool>cardgen</xmp:CreatorTool>
<xmpMM:DocumentID>uuid:{id}</xmpMM:DocumentID><xmpMM:VersionID>1</xmpMM:VersionID>
<xmpMM:RenditionClass>default</xmpMM:RenditionClass>
<pdf:Producer>cardgen</pdf:Producer><pdf:Trapped>False</pdf:Trapped>
<pdfxid:GTS_PDFXVersion>{standard}</pdfxid:GTS_PDFXVersion>
</rdf:Description></rdf:RDF></x:xmpmeta>
<?xpacket end="w"?>"""


class InkCoverage(NamedTuple):
    """The highest total of the four inks on each page of a file, in percent."""

    file: str
    pages: list[float]


def convert(path: Path, separation: Separation, standard: Standard, title: str) -> InkCoverage:
    """Rewrites the file in place. Pages keep their TrimBox and BleedBox, or get the whole page as both."""
    source_id = uuid.UUID(bytes=hashlib.sha256(path.read_bytes()).digest()[:16], version=4)
    with pikepdf.open(path, allow_overwriting_input=True) as pdf:
        if standard == "x-1a":
            flatten(pdf)
        recolourer, inks, trimmed = Recolourer(pdf, separation), [], dict[tuple[int, int], Any]()
        for page in pdf.pages:
            checkpoint()
            inks.append(recolourer.page(page))
            page.obj.Resources = _used_resources(page.obj.Contents, page.obj.Resources, trimmed)
            page.obj.TrimBox, page.obj.BleedBox = page.trimbox, page.obj.get("/BleedBox", page.mediabox)
            for key in ("/Annots", "/ArtBox"):  # links may not lie on the printed area
                if key in page.obj:
                    del page.obj[key]
        _identify(pdf, separation, standard, "".join(filter(str.isprintable, title)) or path.stem, source_id)
        streams = pikepdf.ObjectStreamMode.generate if standard == "x-4" else pikepdf.ObjectStreamMode.disable
        pdf.save(
            path, force_version=_PDF_VERSIONS[standard], object_stream_mode=streams, deterministic_id=True
        )
    return InkCoverage(path.name, inks)


def _used_resources(stream: Any, resources: Any, done: dict[tuple[int, int], Any]) -> Any:
    """A stream's resources without what it does not draw, which has not been converted."""
    if stream.objgen in done:
        return done[stream.objgen]
    own = done[stream.objgen] = Dictionary({key: resources[key] for key in ("/Font",) if key in resources})
    for operands, operator in instructions_of(stream):
        kind = next((kind for kind, operators in _NAMED_BY.items() if operator in operators), None)
        if kind and isinstance(name := operands[-1], Name):
            if kind not in own:
                own[kind] = Dictionary()
            named = own[kind][name] = resources[kind][name]
            inner = (
                named.SMask.G
                if kind == "/ExtGState" and isinstance(named.get("/SMask"), Dictionary)
                else named
            )
            if isinstance(inner, pikepdf.Stream) and inner.get("/Subtype") != Name.Image:
                inner.Resources = _used_resources(inner, inner.get("/Resources", resources), done)
    return own


def _identify(
    pdf: pikepdf.Pdf, separation: Separation, standard: Standard, title: str, id_: uuid.UUID
) -> None:
    """Adds the output intent and the metadata that PDF/X asks for. SOURCE_DATE_EPOCH fixes the date."""
    fixed = os.environ.get("SOURCE_DATE_EPOCH", "")
    now = datetime.fromtimestamp(int(fixed), UTC) if fixed.isdecimal() else datetime.now(UTC)
    intent = Dictionary(
        Type=Name.OutputIntent,
        S=Name.GTS_PDFX,
        OutputConditionIdentifier="Custom",
        OutputCondition=separation.name,
        Info=separation.name,
        DestOutputProfile=pdf.make_stream(separation.profile, N=4),
    )
    pdf.Root.OutputIntents = [pdf.make_indirect(intent)]
    for key in ("/ViewerPreferences", "/OpenAction"):
        if key in pdf.Root:
            del pdf.Root[key]
    date = now.strftime("D:%Y%m%d%H%M%SZ")
    info = Dictionary(Title=title, Creator="cardgen", Producer="cardgen", CreationDate=date, ModDate=date)
    info.Trapped, info.GTS_PDFXVersion = Name("/False"), NAMES[standard]
    pdf.trailer.Info = pdf.make_indirect(info)
    xmp = _XMP.format(
        title=escape(title), date=now.strftime("%Y-%m-%dT%H:%M:%SZ"), id=id_, standard=NAMES[standard]
    )
    pdf.Root.Metadata = pdf.make_stream(xmp.encode(), Type=Name.Metadata, Subtype=Name.XML)


def add_bleed(path: Path, bleed: float) -> None:
    """Gives each page `bleed` millimetres all round, filled with a mirror image of its edges."""
    reach = bleed * POINTS_PER_MM
    with (
        pypdfium2.PdfDocument(path.read_bytes()) as rendered,
        pikepdf.open(path, allow_overwriting_input=True) as pdf,
    ):
        for number, page in enumerate(pdf.pages):
            trim = pikepdf.Rectangle(pikepdf.Array(page.mediabox))
            with closing(rendered[number]) as source:
                edges = _mirrored_edges(source.render(_BLEED_DPI / 72).to_pil().convert("RGB"), bleed)
            left, bottom, right, top = trim.llx - reach, trim.lly - reach, trim.urx + reach, trim.ury + reach
            places = [
                (right - left, reach, left, trim.ury),
                (right - left, reach, left, bottom),
                (reach, trim.height, left, trim.lly),
                (reach, trim.height, trim.urx, trim.lly),
            ]
            drawn = []
            for side, (edge, (width, height, x, y)) in enumerate(zip(edges, places, strict=True)):
                if edge.convert("L").getextrema() != (255, 255):
                    name = page.add_resource(
                        rgb_image(pdf, edge), Name.XObject, Name(f"/Bleed{number}_{side}")
                    )
                    drawn.append(f"q {width:f} 0 0 {height:f} {x:f} {y:f} cm {name} Do Q")
            # Whatever the page itself draws past its edge lies on top.
            page.contents_add(" ".join(drawn).encode() + b"\n", prepend=True)
            page.obj.TrimBox = trim.as_array()
            page.obj.MediaBox = page.obj.BleedBox = page.obj.CropBox = [left, bottom, right, top]
        pdf.save(path)


def _mirrored_edges(page: Image.Image, bleed: float) -> list[Image.Image]:
    """Strips for the top, bottom, left and right. The first two include the corners."""
    page = page.crop((1, 1, page.width - 1, page.height - 1))  # the outermost pixels are partly paper
    (width, height), depth = page.size, round(bleed * POINTS_PER_MM * _BLEED_DPI / 72)
    left, right = (
        page.crop((x, 0, x + depth, height)).transpose(Image.Transpose.FLIP_LEFT_RIGHT)
        for x in (0, width - depth)
    )
    wide = Image.new("RGB", (width + 2 * depth, height))
    for part, x in ((left, 0), (page, depth), (right, depth + width)):
        wide.paste(part, (x, 0))
    top, bottom = (
        wide.crop((0, y, wide.width, y + depth)).transpose(Image.Transpose.FLIP_TOP_BOTTOM)
        for y in (0, height - depth)
    )
    return [top, bottom, left, right]


def coverage_report(coverages: list[InkCoverage], separation: Separation, standard: Standard) -> str:
    """The text of ink.txt."""
    lines = [f"{NAMES[standard]}, for {separation.name}", "The highest total of the four inks on each page:"]
    for file, pages in coverages:
        lines += ["", f"{file}: at most {max(pages):.0f}%"]
        by_ink: dict[int, list[str]] = {}
        for number, ink in enumerate(pages, 1):
            by_ink.setdefault(round(ink), []).append(str(number))
        for ink, numbers in sorted(by_ink.items(), reverse=True):
            lines.append(f"  {ink}%: page{'s' if numbers[1:] else ''} {', '.join(numbers)}")
    return "\n".join(lines) + "\n"
