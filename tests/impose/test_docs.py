"""The figures and examples in the printing and export guides."""

import dataclasses
import re
from pathlib import Path

from PIL import Image

from cardgen.diagnostics import Report
from cardgen.export.shop import export_shop
from cardgen.impose.grids import Footprint
from cardgen.impose.paper_layout import capacity
from cardgen.model.options import PrintOptions
from cardgen.model.sizes import CARD_SIZES, PAPERS, parse_card_size
from tests.impose.faces import make_cards

DOCS = Path(__file__).parents[2] / "docs"
PRINTING, EXPORT = ((DOCS / name).read_text(encoding="utf-8") for name in ("printing.md", "export.md"))


def test_the_table_of_cards_to_a_sheet():
    for name, size in CARD_SIZES.items():
        counts = [
            capacity(Footprint("cards", size), PrintOptions(paper=PAPERS[paper], bleed=bleed), backs)
            for bleed, backs in ((None, "duplex"), (3, "duplex"), (None, "fold"))
            for paper in ("a4", "letter")
        ]
        assert f"| `{name}` | {size} | {' | '.join(map(str, counts))} |" in PRINTING


def test_every_print_option_is_described():
    described = re.findall(r"^\| `(\w+)` \|", PRINTING.partition("## Options")[2], re.MULTILINE)
    assert sorted(described) == sorted(field.name for field in dataclasses.fields(PrintOptions))


def test_the_table_of_shop_sizes(tmp_path):
    rows = re.findall(r"^\| (\w+) \| `(\S+in)` \| (.+) \| (.+) \|$", EXPORT, re.MULTILINE)
    assert len(rows) == 4
    cards = make_cards(tmp_path, *((name, parse_card_size(cut), 1, None) for name, cut, *_ in rows))
    export_shop(cards, tmp_path, Report(), title="")
    for name, _, *pixels in rows:
        for shop, expected in zip(("the-game-crafter", "makeplayingcards"), pixels, strict=True):
            with Image.open(tmp_path / shop / name / f"{name}.png") as image:
                assert f"{image.width} × {image.height}" == expected
