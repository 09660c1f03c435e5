"""A booklet's pages, two to a side, in the order for folding and stapling."""

from pathlib import Path

import pikepdf

from cardgen import codes
from cardgen.diagnostics import failure
from cardgen.impose.canvas import Canvas, new_pdf
from cardgen.impose.geometry import flip_mirror, upright
from cardgen.impose.instructions import WrittenSheets, paper_name, print_settings
from cardgen.model.contours import Rect
from cardgen.model.labels import worded
from cardgen.model.options import PrintOptions
from cardgen.model.sizes import POINTS_PER_MM, Size

# A5 is half a millimetre from half of A4.
_SIZE_TOLERANCE = 1.0


def folded_order(count: int, back_cover: bool) -> list[tuple[int | None, int | None]]:
    """The left and right page of each side, counted from 0. None is a blank."""
    pages: list[int | None] = list(range(count))
    blanks_at = count - 1 if back_cover and count > 1 else count
    pages[blanks_at:blanks_at] = [None] * (-count % 4)
    pairs = [(pages[side], pages[-1 - side]) for side in range(len(pages) // 2)]
    return [(early, late) if side % 2 else (late, early) for side, (early, late) in enumerate(pairs)]


def write_folded(source: Path, options: PrintOptions, path: Path, *, back_cover: bool) -> WrittenSheets:
    """Impose `source`, whose pages are half of the paper. Raises if they are larger."""
    sheet = upright(options.paper).turned()
    with pikepdf.open(source) as booklet, new_pdf() as writer:
        sides = folded_order(len(booklet.pages), back_cover)
        bound_on_right = (
            booklet.Root.get("/ViewerPreferences", pikepdf.Dictionary()).get("/Direction") == "/R2L"
        )
        for side, pair in enumerate(sides):
            canvas = Canvas(writer, sheet)
            upside_down = side % 2 == 1 and flip_mirror(sheet, options.flip) == "rows"
            for on_right, number in enumerate(pair[::-1] if bound_on_right else pair):
                if number is not None:
                    _place(canvas, booklet.pages[number], bool(on_right) != upside_down, upside_down)
            writer.add(writer.page(canvas))
        writer.save(path, str(booklet.docinfo.get("/Title", "")), options.flip)
    count = len(sides) // 2
    binding = worded(options.language, "Fold the sheet with page 1 outside.")
    if count > 1:
        binding = worded(
            options.language,
            "Keep the {count} sheets in order, fold them together with page 1 outside, "
            "and staple on the fold.",
            count=count,
        )
    instructions = f"{print_settings(sheet, options.flip, options.language)}. {binding}"
    return WrittenSheets(len(sides), count, 0, instructions)


def _place(canvas: Canvas, page: pikepdf.Page, on_right: bool, upside_down: bool) -> None:
    trim = pikepdf.Rectangle(pikepdf.Array(page.trimbox))
    size, sheet = Size(trim.width / POINTS_PER_MM, trim.height / POINTS_PER_MM), canvas.size
    spine = sheet.width / 2
    if max(size.width - spine, size.height - sheet.height) > _SIZE_TOLERANCE:
        message = f"Pages of {size} do not fit on half of {paper_name(sheet)}, so they cannot be folded."
        raise failure(codes.PAGE_TOO_LARGE, message, None, "Use `booklet: half`.")
    form = canvas.writer.pdf.copy_foreign(page.as_form_xobject())
    form.Matrix = [1, 0, 0, 1, -trim.llx, -trim.lly]
    box = Rect.at(spine if on_right else spine - size.width, (sheet.height - size.height) / 2, size)
    canvas.place(form, box, 180 if upside_down else 0)
