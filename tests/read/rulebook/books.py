"""Small rulebooks on disk, in each format."""

import io
import zipfile

import pikepdf
from PIL import Image

from cardgen.checks.suppressions import SuppressingReport
from cardgen.pipeline.load import load_game
from cardgen.pipeline.request import LoadOptions


class Checked:
    """A book or game as `check` loads it."""

    def __init__(self, path, **options):
        report = SuppressingReport()
        self.edition = load_game(path, LoadOptions(**options), report).edition
        self.diagnostics = list(report)
        self.rules = {rule.number: rule for rule in self.edition.all_rules if rule.number}
        self.numbers = [rule.number for rule in self.edition.all_rules if rule.number]

    def of(self, severity):
        return [each for each in self.diagnostics if each.severity == severity]

    def unknown(self, severity="error"):
        found = (each.message for each in self.of(severity) if each.code == "unknown-rule")
        return [
            message.removeprefix("There is no rule ").split(", which")[0].rstrip(".") for message in found
        ]


def check(folder, content, name="rules.md", **options):
    (folder / name).write_bytes(content.encode() if isinstance(content, str) else content)
    return Checked(folder / name, **options)


def png():
    data = io.BytesIO()
    Image.new("RGB", (40, 30), "red").save(data, "PNG")
    return data.getvalue()


def paragraph(text, properties=""):
    runs = text if text.startswith("<") else f"<w:r><w:t>{text}</w:t></w:r>"
    return f"<w:p><w:pPr>{properties}</w:pPr>{runs}</w:p>"


def docx(body, **parts):
    """Each of `parts` is the inside of the part of that name. The picture has the id `image`."""
    related = [(name, name, f"{name}.xml") for name in parts] + [("image", "image", "media/ship.png")]
    data = io.BytesIO()

    def relations(rows):
        inner = "".join(f'<Relationship Id="{i}" Type="x/{kind}" Target="{to}"/>' for i, kind, to in rows)
        return f"<Relationships>{inner}</Relationships>"

    with zipfile.ZipFile(data, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("_rels/.rels", relations([("a", "officeDocument", "word/document.xml")]))
        archive.writestr("word/_rels/document.xml.rels", relations(related))
        archive.writestr("word/document.xml", f"<w:document><w:body>{body}</w:body></w:document>")
        archive.writestr("word/media/ship.png", png())
        for name, inner in parts.items():
            archive.writestr(f"word/{name}.xml", f"<w:{name}>{inner}</w:{name}>")
    return data.getvalue()


def pdf(pages, **saving):
    """Each page is a list of `(x, y from the top, text)`, or None for one that is only a picture."""
    document, data = pikepdf.new(), io.BytesIO()
    name = pikepdf.Name
    font = pikepdf.Dictionary(Type=name.Font, Subtype=name.Type1, BaseFont=name.Helvetica)
    for texts in pages:
        page = document.add_blank_page(page_size=(600, 800))
        image = document.make_stream(
            b"\0", Subtype=name.Image, Width=1, Height=1, ColorSpace=name.DeviceGray, BitsPerComponent=8
        )
        page.Resources = pikepdf.Dictionary(Font={"/F": font}, XObject={"/I": image})
        drawn = "".join(f"BT /F 10 Tf {x} {800 - y} Td ({text}) Tj ET\n" for x, y, text in texts or ())
        page.Contents = document.make_stream((drawn if texts else "600 0 0 800 0 0 cm /I Do").encode())
    document.save(data, **saving)
    return data.getvalue()
