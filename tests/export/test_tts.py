import json
from dataclasses import replace
from urllib.parse import unquote

import pytest
from PIL import Image, ImageChops, ImageStat

from cardgen.diagnostics import Report, Span
from cardgen.export.grid import export_grid
from cardgen.export.piles import piles_of
from cardgen.export.png import export_png
from cardgen.export.tts import export_tts
from cardgen.model.outlines import Outline
from cardgen.model.sizes import CARD_SIZES, Size
from tests.impose.faces import CORNER, POKER, make_cards, piece_cards, poker_cards

pytestmark = pytest.mark.slow

BASE = "https://example.org/decks/"


def export(folder, cards, title="Harbour"):
    files = export_tts(piles_of(cards, title, {"sea": "Sea"}), folder / "out", title=title, base_url=BASE)
    assert sorted(files) == sorted((folder / "out").iterdir())
    return json.loads(files[-1].read_text())["ObjectStates"]


def side(folder, deck, card_id, key):
    """Cut a card out as the simulator does."""
    sheet = deck["CustomDeck"][str(card_id // 100)]
    with Image.open(folder / "out" / unquote(sheet[key].removeprefix(BASE))) as image:
        assert max(image.size) <= 4096
        if key == "BackURL" and not sheet["UniqueBack"]:
            return image.copy()
        row, column = divmod(card_id % 100, sheet["NumWidth"])
        width, height = image.width / sheet["NumWidth"], image.height / sheet["NumHeight"]
        return image.crop((column * width, row * height, (column + 1) * width, (row + 1) * height))


def test_a_deck_of_more_than_seventy_cards_keeps_each_front_with_its_own_back(tmp_path):
    small = Size(24, 18)
    cards = make_cards(tmp_path, *((str(number), small, 1 + (number == 3), small) for number in range(73)))
    [deck] = export(tmp_path, cards)
    assert deck["DeckIDs"] == [100, 101, 102, 103, *range(103, 170), 200, 201, 202]
    assert [card["CardID"] for card in deck["ContainedObjects"]] == deck["DeckIDs"]
    sheets = deck["CustomDeck"].values()
    assert [(sheet["NumWidth"], sheet["NumHeight"]) for sheet in sheets] == [(10, 7), (2, 2)]
    assert all(sheet["BackIsHidden"] and sheet["UniqueBack"] for sheet in sheets)
    copies = [deck["ContainedObjects"][index] for index in (0, 4, 11, 70, 71, 73)]
    export_png([cards[int(copy["Nickname"])] for copy in copies], tmp_path, Report(), dpi=300)
    for copy in copies:
        for key, suffix in (("FaceURL", ""), ("BackURL", "-back")):
            with Image.open(tmp_path / f"{copy['Nickname']}{suffix}.png") as expected:
                difference = ImageChops.difference(side(tmp_path, deck, copy["CardID"], key), expected)
            assert sum(ImageStat.Stat(difference).sum) == 0


def test_a_full_sheet_of_poker_cards_keeps_their_shape_and_shares_one_back(tmp_path):
    cards = poker_cards(tmp_path, range(70))
    [deck] = export(tmp_path, [replace(card, back=cards[0].back) for card in cards])
    assert not deck["CustomDeck"]["1"]["UniqueBack"]
    for key in ("FaceURL", "BackURL"):
        image = side(tmp_path, deck, 169, key)
        assert image.width / image.height == pytest.approx(63 / 88, abs=0.002)
        assert image.getpixel((2, 2)) == CORNER


def test_each_size_is_a_deck_and_a_lone_card_is_a_card(tmp_path):
    specs = ("a", POKER, 1, None), ("b", POKER.turned(), 1, POKER), ("t", CARD_SIZES["tarot"], 1, None)
    deck, lone = export(tmp_path, make_cards(tmp_path, *specs))
    assert [card["SidewaysCard"] for card in deck["ContainedObjects"]] == [False, True]
    assert side(tmp_path, deck, 101, "BackURL").getpixel((2, 2)) == CORNER
    assert len(side(tmp_path, deck, 100, "BackURL").getcolors()) == 1
    assert (lone["Name"], lone["CardID"], list(lone["CustomDeck"])) == ("Card", 200, ["2"])
    assert lone["Transform"]["posX"] > deck["Transform"]["posX"]


def test_titles_stay_text_and_out_of_paths(tmp_path):
    [card] = poker_cards(tmp_path, "a")
    [deck] = export(tmp_path, [replace(card, title='[b]"Fog" [1]', count=2)], "../Кремль #1")
    assert deck["ContainedObjects"][0]["Nickname"] == '[\u200bb]"Fog" [1]'
    assert deck["CustomDeck"]["1"]["FaceURL"] == f"{BASE}%D0%BA%D1%80%D0%B5%D0%BC%D0%BB%D1%8C_1-1-fronts.png"


def test_each_deck_is_a_named_pile_and_so_is_each_file_with_a_back_of_its_own(tmp_path):
    a, b, c, d, e, f = poker_cards(tmp_path, "abcdef")
    cards = [
        *(replace(card, back=a.back, span=Span("creatures.csv")) for card in (a, b)),
        *(replace(card, back=c.back, span=Span("tides.csv")) for card in (c, d)),
        *(replace(card, deck="sea") for card in (e, f)),
    ]
    assert [(deck["Name"], deck["Nickname"], len(deck["DeckIDs"])) for deck in export(tmp_path, cards)] == [
        ("DeckCustom", name, 2) for name in ("Creatures", "Tides", "Sea")
    ]


def test_pieces_are_tiles_tokens_figurines_and_boards(tmp_path):
    shapes = ["square", "circle", "hex", "triangle", "standee"]
    cards = piece_cards(tmp_path, *((shape, Outline.of(shape, Size(20, 20)), 2, True) for shape in shapes))
    (tmp_path / "board").mkdir()
    [board] = make_cards(tmp_path / "board", ("board", Size(60, 40), 1, None))
    objects = export(tmp_path, [*cards, replace(board, own_cutout=board.cutout._replace(tile=True))])
    kinds = [(each["Name"], each["CustomImage"].get("CustomTile", {}).get("Type")) for each in objects]
    tiles = [("Custom_Tile", 0), ("Custom_Tile", 2), ("Custom_Tile", 1)]
    assert kinds[::2] == [*tiles, ("Custom_Token", None), ("Figurine_Custom", None), ("Custom_Board", None)]
    assert (
        len(
            {
                (each["Transform"]["posX"], each["Transform"]["posY"], each["Transform"]["posZ"])
                for each in objects
            }
        )
        == 11
    )
    assert objects[0]["CustomImage"]["ImageURL"] != objects[0]["CustomImage"]["ImageSecondaryURL"]
    token = objects[6]
    for state in (token, token["States"]["2"]):
        with Image.open(tmp_path / "out" / state["CustomImage"]["ImageURL"].removeprefix(BASE)) as image:
            assert [image.getpixel(at)[3] for at in ((20, 20), (image.width // 2, image.height // 2))] == [
                0,
                255,
            ]


def test_a_grid_has_no_gaps_and_its_index_finds_each_card(tmp_path):
    cards = make_cards(tmp_path, *((str(number), Size(24, 30), number + 1, None) for number in range(6)))
    export_grid(piles_of(cards, "Harbour", {}), tmp_path / "out")
    export_png(cards, tmp_path, Report(), dpi=300)
    [grid] = json.loads((tmp_path / "out/grid.json").read_text())
    assert ([card["count"] for card in grid["cards"]], grid["backs"]) == ([1, 2, 3, 4, 5, 6], None)
    width, height = grid["cell"]
    with Image.open(tmp_path / "out" / grid["fronts"]) as sheet:
        assert sheet.size == (grid["columns"] * width, grid["rows"] * height)
        for slot, card in enumerate(grid["cards"]):
            row, column = divmod(slot, grid["columns"])
            cell = sheet.crop((column * width, row * height, (column + 1) * width, (row + 1) * height))
            with Image.open(tmp_path / f"{card['id']}.png") as expected:
                assert ImageChops.difference(cell, expected).getbbox() is None
