"""The figures and examples in the printing and export guides."""

import re
from pathlib import Path

import pytest
from PIL import Image

from cardgen.diagnostics import Report
from cardgen.export.shop import export_shop
from cardgen.export.shop_sizes import SHOPS
from cardgen.impose.grids import Footprint
from cardgen.impose.paper_layout import capacity
from cardgen.model.binding import field_specs
from cardgen.model.game import TuckBox
from cardgen.model.options import BoardGrid, PrintOptions, Track
from cardgen.model.sizes import CARD_SIZES, PAPERS, parse_card_size
from tests.impose.faces import make_cards
from tests.support import run, write_game

DOCS = Path(__file__).parents[2] / "docs"
PRINTING, EXPORT, PIECES = (
    (DOCS / name).read_text(encoding="utf-8") for name in ("printing.md", "export.md", "pieces.md")
)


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
    assert sorted(described) == sorted(field_specs(PrintOptions))


@pytest.mark.slow
def test_the_table_of_shop_sizes(tmp_path):
    rows = re.findall(r"^\| `(\w+)` \| `(\S+)` \| (.*) \| (.*) \|$", EXPORT, re.MULTILINE)
    cards = {product.name for shop in SHOPS for product in shop.products if not product.name.endswith("chit")}
    assert {name for name, *_ in rows} == cards
    cards = make_cards(tmp_path, *((name, parse_card_size(cut), 1, None) for name, cut, *_ in rows))
    export_shop(cards, tmp_path, Report(), title="")
    for name, _, *pixels in rows:
        for shop, expected in zip(("the-game-crafter", "makeplayingcards"), pixels, strict=True):
            if expected != "–":
                with Image.open(tmp_path / shop / name / f"{name}.png") as image:
                    assert f"{image.width} × {image.height}" == expected


@pytest.mark.parametrize(("heading", "kind"), [("a grid", BoardGrid), ("a track", Track), ("a box", TuckBox)])
def test_the_tables_of_keys_list_exactly_their_own(heading, kind):
    rows = PIECES.split(f"\n| In {heading} |")[1].split("\n\n")[0].split("\n")[2:]
    assert {key for row in rows for key in re.findall(r"`(\w+)`", row.split("|")[1])} == set(
        field_specs(kind)
    )


@pytest.mark.slow
@pytest.mark.parametrize(
    "game", re.findall(r"```yaml\n(.*?)```", PIECES, re.DOTALL), ids=["pieces", "counters", "board"]
)
def test_the_examples_of_pieces_build_clean(tmp_path, game):
    assert (
        run("build", write_game(tmp_path / "game", game), "-o", tmp_path / "out", "--strict").exit_code == 0
    )
