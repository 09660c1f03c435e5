"""Diagnostic codes for sheets and exports."""

from cardgen.codes.registry import Section

_section = Section("Sheets and exports")

CARD_TOO_LARGE = _section.define("card-too-large", "error", "", "`--size 250x350mm` on A4.")
PAGE_TOO_LARGE = _section.define(
    "page-too-large", "error", "", "Booklet pages that do not fit on half a sheet."
)
BACK_SIZE = _section.define("back-size", "error", "", "A poker card with a tarot back.")
BACK_OFFSET = _section.define("back-offset", "error", "", "`--back-offset 200mm,0`")
NO_BACKS = _section.define("no-backs", "note", "", "`--backs duplex`, and no card has a back.")
TIGHT_SHEET = _section.define("tight-sheet", "note", "", "The cards leave little or no room for edge marks.")
BAD_DPI = _section.define("bad-dpi", "error", "", "`export --dpi 5`")
SHOP_SIZE = _section.define(
    "shop-size", "warning, note", "", "`export --to shop` at a size that the shops do not cut."
)
