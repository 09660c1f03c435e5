"""The font of the text that stands on a sheet beside the cards."""

import hashlib
import io

import fontpkg_pt_sans
import pikepdf
from fontTools.ttLib import TTFont, getTableModule
from pikepdf import Dictionary, Name

from cardgen.model.sizes import POINTS_PER_MM

_FILE = fontpkg_pt_sans.ROOT / "files" / "PT_Sans-Web-Regular.ttf"
_EMBEDDED_TABLES = {"GlyphOrder", "head", "hhea", "maxp", "hmtx", "loca", "glyf"}
_UNICODE_MAP = """/CIDInit /ProcSet findresource begin 12 dict begin begincmap
/CIDSystemInfo << /Registry (Adobe) /Ordering (UCS) /Supplement 0 >> def
/CMapName /Adobe-Identity-UCS def /CMapType 2 def
1 begincodespacerange <0000> <ffff> endcodespacerange
{}
endcmap CMapName currentdict /CMap defineresource pop end end"""


class MarginFont:
    """Measures and encodes text, then embeds just the glyphs that were used."""

    def __init__(self) -> None:
        self._font = TTFont(io.BytesIO(_FILE.read_bytes()), recalcBBoxes=False, recalcTimestamp=False)
        self._glyphs: dict[str, str] = {chr(code): name for code, name in self._font.getBestCmap().items()}
        # In thousandths of the size, which are this font's own units.
        metrics = self._font["hmtx"].metrics
        self._advances: dict[str, int] = {letter: metrics[name][0] for letter, name in self._glyphs.items()}
        self._used: dict[str, int] = {}

    def covers(self, text: str) -> bool:
        return text.isprintable() and all(letter in self._glyphs for letter in text)

    def width(self, text: str, points: float) -> float:
        return sum(self._advances[letter] for letter in text) / 1000 * points / POINTS_PER_MM

    def encode(self, text: str) -> str:
        """The text as a PDF string."""
        for letter in set(text).difference(self._used):
            self._used[letter] = self._font.getGlyphID(self._glyphs[letter])
        return "<" + "".join(f"{self._used[letter]:04x}" for letter in text) + ">"

    def embed(self, pdf: pikepdf.Pdf) -> Dictionary:
        """The font's dictionary. Call it last: it strips the font."""
        used = sorted(self._used.items())
        tag = "".join(chr(ord("A") + byte % 26) for byte in hashlib.sha256(repr(used).encode()).digest()[:6])
        name, head, metrics = Name(f"/{tag}+PTSans-Regular"), self._font["head"], self._font["hhea"]
        widths = [entry for letter, glyph in used for entry in (glyph, [self._advances[letter]])]
        descriptor = Dictionary(
            Type=Name.FontDescriptor,
            FontName=name,
            Flags=4,
            FontBBox=[head.xMin, head.yMin, head.xMax, head.yMax],
            ItalicAngle=0,
            Ascent=metrics.ascent,
            Descent=metrics.descent,
            CapHeight=self._font["OS/2"].sCapHeight,
            StemV=80,
        )
        subset = self._subset()
        descriptor.FontFile2 = pdf.make_stream(subset, Length1=len(subset))
        glyphs = Dictionary(
            Type=Name.Font,
            Subtype=Name.CIDFontType2,
            BaseFont=name,
            CIDSystemInfo=Dictionary(Registry="Adobe", Ordering="Identity", Supplement=0),
            CIDToGIDMap=Name.Identity,
            FontDescriptor=pdf.make_indirect(descriptor),
            W=widths,
        )
        letters = (f"1 beginbfchar <{glyph:04x}> <{ord(letter):04x}> endbfchar" for letter, glyph in used)
        return Dictionary(
            Type=Name.Font,
            Subtype=Name.Type0,
            BaseFont=name,
            Encoding=Name("/Identity-H"),
            DescendantFonts=[pdf.make_indirect(glyphs)],
            ToUnicode=pdf.make_stream(_UNICODE_MAP.format("\n".join(letters)).encode()),
        )

    def _subset(self) -> bytes:
        # Emptying the unused glyphs takes a fraction of the time that importing fontTools.subset does.
        outlines = self._font["glyf"]
        kept = [self._glyphs[letter] for letter in self._used]
        for name in kept:
            kept.extend(outlines[name].getComponentNames(outlines))
            outlines[name].removeHinting()
        empty = getTableModule("glyf").Glyph()
        outlines.glyphs.update(dict.fromkeys(set(self._font.getGlyphOrder()).difference(kept), empty))
        for table in set(self._font.keys()) - _EMBEDDED_TABLES:
            del self._font[table]
        file = io.BytesIO()
        self._font.save(file)
        return file.getvalue()
