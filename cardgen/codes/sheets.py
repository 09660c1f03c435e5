"""Diagnostic codes for sheets and exports."""

from cardgen.codes.registry import Section

_section = Section("Sheets and exports")

CARD_TOO_LARGE = _section.define(
    "card-too-large",
    "error",
    "A card does not fit inside the paper's margins. Cards are never scaled.",
    "`--size 250x350mm` on A4.",
)
BOX_TOO_LARGE = _section.define(
    "box-too-large",
    "error",
    "The tuck box does not fit on the paper, even in two parts.",
    "A box for 500 sleeved cards, on A4.",
)
BOARD_MARKINGS = _section.define(
    "board-markings",
    "error",
    "A board has no room for its grid or for one of its tracks.",
    "A track from 0 to 500 on a mat of 200 × 100 mm.",
)
UNSAFE_TEXT = _section.define(
    "unsafe-text",
    "warning",
    "Text on a piece is outside the safe area, where a stray cut may touch it.",
    "A template that puts a number at the very edge of a round token.",
)
PAGE_TOO_LARGE = _section.define(
    "page-too-large",
    "error",
    "A booklet's pages are larger than half the paper, so they cannot be folded.",
    "A theme that sets A4 pages, printed on A4.",
)
BACK_SIZE = _section.define(
    "back-size", "error", "A card's back is not the size of its front.", "A poker card with a tarot back."
)
BACK_OFFSET = _section.define(
    "back-offset", "error", "The back offset moves backs off the paper.", "`--back-offset 200mm,0`"
)
NO_BACKS = _section.define(
    "no-backs",
    "note",
    "Backs were asked for, but some or all cards have none.",
    "`--backs duplex`, and no card has a back.",
)
TIGHT_SHEET = _section.define(
    "tight-sheet", "note", "The cards leave little or no room for cut marks.", "`--size 50x50mm` on A4."
)
BAD_DPI = _section.define(
    "bad-dpi", "error", "The resolution is not between 10 and 2400.", "`export --dpi 5`"
)
BAD_PROFILE = _section.define(
    "bad-profile",
    "error",
    "The file given to `--cmyk` is not the ICC profile of a CMYK printer, or is too new for PDF/X-1a.",
    "`export --to shop --cmyk sRGB.icc`",
)
INK_COVERAGE = _section.define(
    "ink-coverage",
    "note",
    "The highest total of the four inks in a PDF/X file. Shops set a limit on it.",
    "`export --to shop --cmyk coated.icc`",
)
SHOP_SIZE = _section.define(
    "shop-size",
    "warning, note",
    "The shops do not cut this size (a warning), or cut one that is slightly different (a note).",
    "`export --to shop --size 52x66mm`",
)
