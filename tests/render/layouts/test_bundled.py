"""The bundled layouts: on any card, with any deck, and with their backs."""

from dataclasses import replace

import pytest
from hypothesis import Phase, given, settings
from hypothesis import strategies as st
from PIL import ImageChops, ImageStat

from cardgen.diagnostics import Report
from cardgen.model.sizes import Size
from cardgen.pipeline.layout_copies import described_layouts
from cardgen.render.layouts.game_layouts import GameLayouts
from tests.render.printing import picture, printed, words
from tests.support import diagnostics_of, edition_of, pdf_text, run, write_game

FRONTS = ["classic", "event", "full_art", "playing", "reference", "stats", "text_only", "word"]
FIELDS = {
    "title": "Gull",
    "number": "41",
    "type": "Bird",
    "cost": "0",
    "rank": "7",
    "suit": "Oars",
    "attack": "58",
    "text": "Fly twice.",
    "flavour": "Caw.",
    "art": "a.png",
}
ART = {"a.png": picture((900, 900), "#6a9")}


def game_of(cards, back="{title: Aviary}", names=FRONTS):
    return "title: Game\ndecks:\n" + "".join(
        f"  {name}_deck: {{template: {name}, back: {back}, cards: {cards}}}\n" for name in names
    )


def card_with(names):
    return "{" + ", ".join(f"{name}: {FIELDS[name]}" for name in names) + "}"


@pytest.mark.slow
def test_the_command_lists_them_all():
    assert set(FRONTS) <= set(described_layouts())
    assert all(name in run("layouts").output for name in FRONTS)


@pytest.mark.slow
@pytest.mark.parametrize(
    "options", [{}, {"size": Size(41, 63), "ink": "low"}, {"size": Size(70, 120), "landscape": True}], ids=str
)
def test_each_prints_every_field_readably_inside_the_safe_margin(tmp_path, options):
    result = printed(tmp_path, game_of(f"[{card_with(FIELDS)}]"), ART, **options)
    assert result.findings == []
    width, height = result.cards[0].front.size
    for place, name in enumerate(FRONTS):
        front, back = (result.text(2 * place + side).casefold() for side in (0, 1))
        wanted = [value.casefold().replace(" ", "") for key, value in FIELDS.items() if key != "art"]
        assert [value for value in wanted if value not in front] == [], name
        assert "aviary" in back, name
        for letter in result.letters(2 * place):
            x, y = (
                (letter[a] + letter[b]) / 2 / 72 * 25.4 - 3.2 for a, b in (("x0", "x1"), ("top", "bottom"))
            )
            assert min(x, y, width - x, height - y) > 3, (name, letter["text"])


@pytest.mark.slow
@settings(max_examples=10, phases=[Phase.generate])  # each example is too slow to shrink
@given(
    st.lists(st.sets(st.sampled_from(sorted(FIELDS)), min_size=1), min_size=1, max_size=3),
    st.sampled_from(["{title: A}", "{title: A, text: Shuffle.}", "{title: A, art: a.png}", "{cost: 2}"]),
    st.lists(st.tuples(st.integers(38, 150), st.integers(38, 150)), min_size=3, max_size=3),
)
def test_any_deck_on_any_card_has_room_and_loses_no_field(tmp_path_factory, cards, back, sizes):
    listed = f"[{', '.join(card_with(sorted(names)) for names in cards)}]"
    edition = edition_of(tmp_path_factory.mktemp("game"), game_of(listed, back), ART)
    layouts, report = GameLayouts(edition), Report()
    for width, height in sizes:
        size = Size(min(width, 2 * height), min(height, 2 * width))
        layouts.check(edition.cards, replace(edition.definition.print, size=size), report)
    assert list(report) == []


@pytest.mark.slow
def test_low_ink_takes_far_less_ink(tmp_path):
    game = game_of("[{title: Gull, type: Bird, text: Fly.}]")
    low = printed(tmp_path, game, ink="low")
    assert low.findings == []
    for page in range(2 * len(FRONTS)):
        assert ImageStat.Stat(low.image(page, 40).convert("L")).mean[0] > 0.94 * 255


@pytest.mark.slow
def test_backs_match_their_front_and_differ_by_deck_in_more_than_colour(tmp_path):
    decks = "".join(f"  {name}: {{cards: [{{title: A, type: X}}, {{title: B, type: Y}}]}}\n" for name in "pq")
    result = printed(tmp_path, f"template: classic\nback: {{title: Same}}\ndecks:\n{decks}")
    first, second, other = (result.image(page, 40) for page in (1, 3, 5))
    assert ImageChops.difference(first, second).getbbox() is None
    assert first.getpixel((34, 62)) != other.getpixel((34, 62))
    emblems = [image.convert("L").point(lambda value: 255 * (value > 235)) for image in (first, other)]
    assert ImageStat.Stat(ImageChops.difference(*emblems)).mean[0] > 2


@pytest.mark.slow
def test_a_deck_with_no_back_gets_none_and_a_named_template_is_kept(tmp_path):
    game = "template: classic\ncards: [{title: A}, {title: B, back: {title: Mine, template: word}}]"
    result = printed(tmp_path, game)
    assert result.cards[0].back is None
    assert result.colour_at(31, 60, 2) == (255, 255, 255)


@pytest.mark.slow
def test_an_edit_changes_only_its_own_card(tmp_path):
    def keys(last):
        cards = ", ".join(f"{{title: C{n}, text: {words(12, n)}}}" for n in range(3))
        game = f"template: classic\ncards: [{cards}, {{title: D, text: {last}}}]"
        return [card.front.key for card in printed(tmp_path, game).cards]

    before, after = keys("Draw a card."), keys("Draw two cards and discard one.")
    assert [a == b for a, b in zip(before, after, strict=True)] == [True, True, True, False]


@pytest.mark.slow
def test_a_spreadsheet_takes_a_layout_by_flag_and_its_own_columns_by_a_mapping(tmp_path):
    mapping = "extends: stats\nfields: {type: Clan, stat_1: Hit Points}\nignore: [Notes]\n"
    table = "Name,Clan,Speed,Hit Points,Notes\nWolf,Pack,2,9,redo this\n"
    write_game(tmp_path, "", {"deck.csv": table, "templates/mine.yaml": mapping})
    (tmp_path / "game.yaml").unlink()
    result = run("build", tmp_path / "deck.csv", "--template", "mine", "--strict", "-o", tmp_path / "out")
    text = pdf_text(tmp_path / "out/deck/cards.pdf")
    assert result.exit_code == 0 and "redo" not in text
    assert text.index("PACK") < text.index("HIT POINTS") < text.index("SPEED")


@pytest.mark.slow
def test_a_copy_checks_clean_takes_the_bundled_ones_place_and_is_never_overwritten(tmp_path):
    game = game_of("[{title: Gull}]")
    write_game(tmp_path, game)
    assert [run("layouts", tmp_path, "--copy", name).exit_code for name in FRONTS] == [0] * len(FRONTS)
    assert diagnostics_of(tmp_path, game) == []
    copy = tmp_path / "templates/word_back.yaml"
    copy.write_text(copy.read_text("utf-8").replace("fill: main,", "fill: mian,"), "utf-8")
    assert [(found.code, found.span.file) for found in diagnostics_of(tmp_path, game)] == [
        ("bad-colour", str(copy))
    ]
    again = run("layouts", tmp_path, "--copy", "word")
    assert again.exit_code == 1 and "never overwrites" in again.output and "mian" in copy.read_text("utf-8")
    assert "`classic`" in run("layouts", tmp_path, "--copy", "clasic").output
