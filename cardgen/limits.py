"""Ceilings on input, well above real use, so that a hostile file is refused quickly."""

FILE_BYTES = 64 * 2**20
UNPACKED_WORKBOOK_BYTES = 256 * 2**20
NESTING = 40
NODES = 2_000_000  # values in one file, with every alias expanded; and lines of YAML
FIELD_CHARACTERS = 200_000  # one value, before and after its slots are filled
WORD_CHARACTERS = 5_000  # on a card, with no space between them
IMAGE_PIXELS = 100_000_000
DRAWING_ELEMENTS = 500_000  # in one SVG, with every <use> drawn out
GRID_CELLS = 10_000  # on one board
BOARD_SHEETS = 2_000
COLUMNS = 2_000  # filled columns in one table
COPIES = 100_000  # and so cards, and rows of a table
TEMPLATE_SECONDS = 10
TEMPLATE_BYTES = 512 * 2**20  # memory, while a template runs
CACHE_BYTES = 512 * 2**20
LAYOUT_SECONDS = 120  # one booklet, or one batch of cards
LAYOUT_BYTES = 2048 * 2**20  # memory for the same
COMPUTED_TABLE_STEPS = 100  # columns of a bundled engine's table, or attempts behind one of its cells
EDITIONS = 64  # past this many, variants are checked alone and in pairs
