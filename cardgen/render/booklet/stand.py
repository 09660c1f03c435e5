"""Writes the summary as a stand: one sheet, folded into a tent with a face on each side."""

import io
from pathlib import Path

import pikepdf

from cardgen import pdf
from cardgen.diagnostics import Report
from cardgen.model.edition import Edition
from cardgen.model.engine_results import EngineResults
from cardgen.model.options import PrintOptions
from cardgen.model.sizes import POINTS_PER_MM, Size
from cardgen.render.booklet.summary import lay_out_panels

INSTRUCTIONS = (
    "Print one-sided at 100% (actual size). Fold away from you on the three dashed lines, and tape the two "
    "ends together underneath."
)
_FLAP = 0.1  # of the sheet's length, at each end


def write_stand(
    edition: Edition, engine_results: EngineResults, options: PrintOptions, path: Path, report: Report
) -> int:
    """Writes the stand, and returns its number of sheets. A summary that fits one face is on both."""
    width, length = sorted(options.paper)
    face, side = Size(width, length * (0.5 - _FLAP)), options.margin + 4
    part = lay_out_panels(edition, engine_results, options, "stand", face, (13, side, 6), report)
    across, middle, height = (each * POINTS_PER_MM for each in (width, length / 2, face.height))
    folds = " ".join(
        f"0 {y:.2f} m {across:.2f} {y:.2f} l" for y in (middle - height, middle, middle + height)
    )
    drawing = (
        f"q 1 0 0 1 0 {middle - height:.2f} cm /Near Do Q "
        f"q -1 0 0 -1 {across:.2f} {middle + height:.2f} cm /Far Do Q 0.55 G 0.4 w [4 3] 0 d {folds} S"
    )
    with pikepdf.open(io.BytesIO(part.pdf)) as source, pikepdf.new() as stand:
        faces = [stand.copy_foreign(page.as_form_xobject()) for page in source.pages]
        for at in range(0, len(faces), 2):
            sheet = stand.add_blank_page(page_size=(across, 2 * middle))
            both = pikepdf.Dictionary(Near=faces[at], Far=faces[min(at + 1, len(faces) - 1)])
            sheet.Resources = pikepdf.Dictionary(XObject=both)
            sheet.Contents = stand.make_stream(drawing.encode())
        stand.docinfo["/Title"] = f"{edition.title}: {edition.labels['summary']}"
        pdf.save(stand, path)
        return len(stand.pages)
