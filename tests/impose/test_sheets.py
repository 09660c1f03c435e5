"""Measures finished PDFs, without the layout code."""

import io
import math
import subprocess
import sys
from collections import Counter
from dataclasses import replace

import pikepdf
import pytest
from fontTools.ttLib import TTFont
from hypothesis import assume, given, reject, settings
from hypothesis import strategies as st
from PIL import Image, ImageChops

from cardgen.diagnostics import Report, Span
from cardgen.impose.sheets import check_sheets, write_sheets
from cardgen.model.options import PrintOptions
from cardgen.model.outlines import Outline
from cardgen.model.printed import Cutout, SheetItem
from cardgen.model.sizes import CARD_SIZES, PAPERS, POINTS_PER_MM, Offset, Size
from tests.impose.faces import (
    BACK,
    BLEED_COLOUR,
    FRONT,
    POKER,
    make_cards,
    picture,
    piece_cards,
    poker_cards,
    read_pages,
)
from tests.impose.strategies import card_sizes, print_options

pytestmark = pytest.mark.slow

WHITE = (255, 255, 255)


def write(folder, cards, title="Harbour", **options):
    report, path = Report(), folder / "cards.pdf"
    sheets = write_sheets(cards, PrintOptions(**options), path, report, title=title)
    assert not report.failed()
    return sheets, path


def rows_of(page):
    rows = {}
    for face in sorted(page.faces, key=lambda face: (round(face.y), face.x)):
        rows.setdefault(round(face.y), []).append(face.label)
    return list(rows.values())


def through_the_paper(face, page, about_upright_axis):
    """Where a face on the far side lies, and points, for someone who looks at the near side."""
    if about_upright_axis:
        return face._replace(x=page.width - face.x, up=(-face.up[0], face.up[1]))
    return face._replace(y=page.height - face.y, up=(face.up[0], -face.up[1]))


def sides_of(pages, options):
    """Each sheet's fronts, and its backs as they lie behind them."""
    backed = [number for number, page in enumerate(pages) if any(face.label[0] == "B" for face in page.faces)]
    pages, one_sided = pages[: backed[-1] + 1], pages[backed[-1] + 1 :]
    yield from ((page.faces, []) for page in one_sided)
    if options.backs == "fold":
        pairs = [(page, page) for page in pages]
    elif options.backs == "separate":
        pairs = zip(pages[: len(pages) // 2], pages[len(pages) // 2 :], strict=True)
    else:
        pairs = zip(pages[::2], pages[1::2], strict=True)
    for front, back in pairs:
        if options.backs == "fold":
            left, top, right, bottom = max(front.black_lines, key=lambda line: math.dist(line[:2], line[2:]))
            upright_axis = left == right
            assert (left + right, top + bottom) == pytest.approx((front.width, front.height), abs=0.01)
        else:
            upright_axis = (front.height >= front.width) == (options.flip == "long")
        yield (
            [face for face in front.faces if face.label[0] == "F"],
            [through_the_paper(face, back, upright_axis) for face in back.faces if face.label[0] == "B"],
        )


def assert_backs_behind_fronts(folder, cards, options):
    report = Report()
    sheets = write_sheets(cards, options, folder / "cards.pdf", report, title="")
    if report.failed():
        reject()
    pages = read_pages(folder / "cards.pdf")
    assert len(pages) == sheets.pages
    by_id, printed = {card.id: card for card in cards}, Counter()
    for fronts, backs in sides_of(pages, options):
        assert len(backs) == sum(bool(by_id[front.label[1:]].back) for front in fronts)
        for front in fronts:
            card = by_id[front.label[1:]]
            printed[card.id] += 1
            if card.back:
                [back] = [back for back in backs if math.dist(back[1:3], front[1:3]) < 0.05]
                assert back.label == f"B{card.id}"
                # A back that lies across its front has its top at the front's right.
                across = (-front.up[1], front.up[0])
                assert back.up == (front.up if card.back.size == card.front.size else across)
    assert printed == {card.id: card.count for card in cards}


@pytest.mark.parametrize("backs", ["duplex", "fold", "separate"])
@pytest.mark.parametrize("flip", ["long", "short"])
@pytest.mark.parametrize("bleed", [None, 3])
def test_backs_lie_behind_their_fronts_the_right_way_up(tmp_path, backs, flip, bleed):
    wide, tarot = POKER.turned(), CARD_SIZES["tarot"]
    cards = make_cards(
        tmp_path,
        ("a", POKER, 7, POKER),
        ("b", wide, 1, wide),
        ("c", wide, 1, POKER),
        ("d", POKER, 1, None),
        ("e", POKER, 1, wide),
        ("t", tarot, 1, tarot),
    )
    assert_backs_behind_fronts(tmp_path, cards, PrintOptions(backs=backs, flip=flip, bleed=bleed))


@settings(max_examples=25)
@given(
    st.lists(st.tuples(card_sizes, st.integers(1, 6), st.sampled_from("=x-")), min_size=1, max_size=4),
    print_options.filter(lambda options: options.backs != "none"),
)
def test_backs_lie_behind_their_fronts_in_any_deck(tmp_path, deck, options):
    assume(any(back != "-" for *_, back in deck))
    specs = [
        (str(number), size, count, {"=": size, "x": size.turned(), "-": None}[back])
        for number, (size, count, back) in enumerate(deck)
    ]
    assert_backs_behind_fronts(tmp_path, make_cards(tmp_path, *specs), options)


@pytest.mark.parametrize("backs", ["duplex", "fold", "separate"])
@pytest.mark.parametrize(("flip", "bleed"), [("long", None), ("short", 1.5)])
def test_two_sided_pieces_register_as_cards_do(tmp_path, backs, flip, bleed):
    shapes = ["square", "circle", "hex", "hex_flat", "triangle", "rounded", "divider"]
    specs = [(str(n), Outline.of(shape, Size(30, 30)), 3, True) for n, shape in enumerate(shapes)]
    cards = piece_cards(tmp_path, *specs, ("9", specs[1][1], 2, False))
    assert_backs_behind_fronts(tmp_path, cards, PrintOptions(backs=backs, flip=flip, bleed=bleed))


@pytest.mark.parametrize("backed", [True, False])
def test_a_standee_folds_into_a_front_and_an_upright_back(tmp_path, backed):
    outline = Outline.of("standee", Size(25, 36))
    sheets, path = write(tmp_path, piece_cards(tmp_path, ("a", outline, 1, backed)))
    [page] = read_pages(path)
    front, back = page.faces
    assert (front.label, back.label, "one-sided" in sheets.instructions) == (
        "Fa",
        "Ba" if backed else "Fa",
        True,
    )
    # Head to head: the back lies one face further up the front, and points the other way.
    assert (back.x - front.x, back.y - front.y) == pytest.approx([48 * part for part in front.up], abs=0.01)
    assert back.up == (-front.up[0], -front.up[1])


@pytest.mark.parametrize("backs", ["duplex", "separate"])
def test_a_deck_without_backs_adds_no_blank_pages(tmp_path, backs):
    aid, card = make_cards(tmp_path, ("a", POKER, 18, None), ("b", POKER, 9, POKER))
    sheets, path = write(tmp_path, [replace(aid, deck="aids"), card], backs=backs)
    assert [{face.label for face in page.faces} for page in read_pages(path)] == [
        {"Fb"},
        {"Bb"},
        {"Fa"},
        {"Fa"},
    ]
    assert "Pages 3–4: Print on A4 at 100% (actual size), one-sided." in sheets.instructions
    with pikepdf.open(path) as pdf:
        assert pdf.Root.ViewerPreferences.get("/Duplex") == (None if backs == "duplex" else "/Simplex")


def test_a_card_without_a_back_prints_flat_under_fold(tmp_path):
    cards = make_cards(tmp_path, ("a", POKER, 1, POKER), ("m", Size(222, 135), 1, None))
    sheets, path = write(tmp_path, cards, backs="fold")
    assert [[face.label for face in page.faces] for page in read_pages(path)] == [["Fa", "Ba"], ["Fm"]]
    assert sheets.instructions.partition("Page 2:")[2].count("Fold") == 0


def test_a_decks_own_options_reach_its_sheets(tmp_path):
    folded, spaced = make_cards(tmp_path, ("a", POKER, 1, POKER), ("b", POKER, 2, POKER))
    cards = [
        replace(folded, own_cutout=folded.cutout._replace(backs="fold")),
        replace(spaced, own_cutout=spaced.cutout._replace(bleed=2)),
    ]
    front, back, fold = read_pages(write(tmp_path, cards)[1])
    assert [[face.label for face in page.faces] for page in (back, fold)] == [["Bb", "Bb"], ["Fa", "Ba"]]
    assert math.dist(*(face[1:3] for face in front.faces)) == pytest.approx(63 + 4, abs=0.01)


def test_a_card_that_is_too_large_is_named_with_its_line_and_a_way_out():
    report, span = Report(), Span("game.yaml", 4)
    check_sheets([SheetItem("board", 1, Cutout(Outline(Size(420, 280))), span=span)], PrintOptions(), report)
    [error] = report
    hints = " ".join(hint.message for hint in error.hints)
    assert (error.span, "`board`" in error.message, "tile: true" in hints, "--size" in hints) == (
        span,
        True,
        True,
        False,
    )


def test_a_part_filled_back_page_is_mirrored(tmp_path):
    front, back = read_pages(write(tmp_path, poker_cards(tmp_path, "abcd"))[1])
    assert rows_of(front) == [["Fa", "Fb", "Fc"], ["Fd"]]
    assert rows_of(back) == [["Bc", "Bb", "Ba"], ["Bd"]]
    assert back.faces[3].x == pytest.approx(105 + 63, abs=0.01)


@pytest.mark.parametrize(
    ("backs", "order", "paper", "duplex"),
    [
        (None, ["F", "B", "F", "B"], 2, "/DuplexFlipLongEdge"),
        ("separate", ["F", "F", "B", "B"], 4, "/Simplex"),
        ("fold", ["BF", "BF", "BF"], 3, "/Simplex"),
        ("none", ["F", "F"], 2, "/Simplex"),
    ],
)
def test_page_order_and_viewer_settings(tmp_path, backs, order, paper, duplex):
    sheets, path = write(tmp_path, poker_cards(tmp_path, range(10)), backs=backs)
    assert ["".join(sorted({face.label[0] for face in page.faces})) for page in read_pages(path)] == order
    assert (sheets.pages, sheets.sheets, sheets.cards) == (len(order), paper, 10)
    assert ("two-sided" in sheets.instructions) == (backs is None)
    with pikepdf.open(path) as pdf:
        assert pdf.check_pdf_syntax() == []
        assert (pdf.Root.ViewerPreferences.PrintScaling, pdf.Root.ViewerPreferences.Duplex) == (
            "/None",
            duplex,
        )


def test_a_short_edge_flip_is_asked_for(tmp_path):
    sheets, path = write(tmp_path, poker_cards(tmp_path, "a"), flip="short")
    assert "short edge" in sheets.instructions
    with pikepdf.open(path) as pdf:
        assert pdf.Root.ViewerPreferences.Duplex == "/DuplexFlipShortEdge"


@pytest.mark.parametrize("flip", ["long", "short"])
@pytest.mark.parametrize(
    ("backs", "moved"), [("duplex", (1.5, -1)), ("separate", (1.5, -1)), ("fold", (0, 0))]
)
def test_the_offset_moves_only_the_backs_as_one_looks_at_them(tmp_path, flip, backs, moved):
    cards = poker_cards(tmp_path, "abcd")
    before, after = (
        [face for page in read_pages(write(tmp_path, cards, **options)[1]) for face in page.faces]
        for options in (
            {"flip": flip, "backs": backs, "back_offset": Offset(*to)} for to in ((0, 0), (1.5, -1))
        )
    )
    for old, new in zip(before, after, strict=True):
        expected = moved if old.label[0] == "B" else (0, 0)
        assert (new.x - old.x, new.y - old.y) == pytest.approx(expected, abs=0.001)


def colour_box(image, colour):
    difference = ImageChops.difference(image, Image.new("RGB", image.size, colour)).convert("L")
    return difference.point(lambda value: 255 * (value == 0)).getbbox()


def test_cards_and_pages_are_their_exact_size(tmp_path):
    cards = make_cards(tmp_path, ("a", CARD_SIZES["us_poker"], 9, None))
    _, path = write(tmp_path, cards, paper=PAPERS["letter"])
    with pikepdf.open(path) as pdf:
        assert [list(page.MediaBox) for page in pdf.pages] == [[0, 0, 612, 792]]
    left, top, right, bottom = colour_box(picture(path, 0, 2 * POINTS_PER_MM), FRONT)
    assert ((right - left) / 2, (bottom - top) / 2) == pytest.approx((3 * 180, 3 * 252), abs=0.5)


@pytest.mark.parametrize("paper", ["a4", "letter", "a5"])
@pytest.mark.parametrize(
    "options", [{}, {"bleed": 3}, {"backs": "fold"}, {"backs": "separate", "marks": "lines"}]
)
def test_no_ink_lies_in_the_margin(tmp_path, paper, options):
    sheets, path = write(tmp_path, poker_cards(tmp_path, range(9)), paper=PAPERS[paper], **options)
    for number in (0, sheets.pages - 1):
        image = picture(path, number)
        left, top, right, bottom = ImageChops.invert(image).getbbox()
        assert min(left, top, image.width - right, image.height - bottom) >= 5 * 4 - 1


def test_bleed_goes_round_the_outside_and_never_onto_a_card(tmp_path):
    specs = [(name, POKER, 1, POKER if name in "ae" else None) for name in "abcde"]
    _, path = write(tmp_path, make_cards(tmp_path, *specs), marks="none")
    front, back = picture(path, 0), picture(path, 1)

    def at(image, x, y):
        return image.getpixel((int(x * 4), int(y * 4)))

    assert [at(front, x, 50) for x in (7, 8, 11, 73, 74, 199, 202, 203)] == (
        [WHITE, BLEED_COLOUR, FRONT, FRONT, FRONT, FRONT, BLEED_COLOUR, WHITE]
    )
    assert [at(front, 170, y) for y in (104, 106, 109)] == [FRONT, BLEED_COLOUR, WHITE]
    # The two backs touch only at (136.5, 104.5).
    assert [at(back, x, y) for x, y in ((138, 103), (135, 106), (135, 50))] == [BACK, BACK, BLEED_COLOUR]


def test_low_ink_has_no_bleed(tmp_path):
    _, path = write(tmp_path, poker_cards(tmp_path, "a"), ink="low", marks="none")
    assert [picture(path).getpixel((x * 4, 200)) for x in (9, 12, 72, 75)] == [WHITE, FRONT, FRONT, WHITE]


@pytest.mark.parametrize("paper", ["a4", "letter"])
def test_every_edge_of_four_cards_has_marks_and_none_lies_on_a_card(tmp_path, paper):
    front, back = read_pages(write(tmp_path, poker_cards(tmp_path, "abcd"), paper=PAPERS[paper])[1])
    for _, x, y, _ in front.faces:
        for edge in (x - 31.5, x + 31.5):
            assert (
                sum(abs(a - edge) + abs(c - edge) < 0.01 and d - b > 2 for a, b, c, d in front.black_lines)
                == 2
            )
        for edge in (y - 44, y + 44):
            assert (
                sum(abs(b - edge) + abs(d - edge) < 0.01 and c - a > 2 for a, b, c, d in front.black_lines)
                == 2
            )
        for a, b, c, d in front.black_lines:
            assert a > x + 31.5 or c < x - 31.5 or b > y + 44 or d < y - 44
    assert front.grey_lines == back.grey_lines == back.black_lines == []


def test_lines_run_along_every_edge(tmp_path):
    [page] = read_pages(write(tmp_path, poker_cards(tmp_path, "abcd", None), marks="lines")[1])
    for _, x, y, _ in page.faces:
        for edge in (x - 31.5, x + 31.5):
            assert any(abs(a - edge) < 0.01 and b < y - 44 and d > y + 44 for a, b, _, d in page.grey_lines)
        for edge in (y - 44, y + 44):
            assert any(
                abs(b - edge) < 0.01 and a < x - 31.5 and c > x + 31.5 for a, b, c, _ in page.grey_lines
            )


@pytest.mark.parametrize(("paper", "size"), [("a4", "poker"), ("letter", "poker"), ("letter", "us_poker")])
def test_the_margin_has_true_rulers_and_instructions(tmp_path, paper, size):
    cards = make_cards(tmp_path, ("a", CARD_SIZES[size], 9, None))
    [page] = read_pages(write(tmp_path, cards, "Кремль (é)\\", paper=PAPERS[paper], marks="none")[1])
    assert page.words.startswith(f"Кремль (é)\\ · Sheet 1 of 1 · Print on {paper.title()} at 100%")
    lengths = sorted(math.dist(line[:2], line[2:]) for line in page.black_lines)
    assert lengths[-2:] == pytest.approx([50.8, 100], abs=0.01)


@pytest.mark.parametrize("title", ["港", "long " * 200, "a\x00b", ""])
def test_a_title_that_cannot_be_shown_leaves_the_instructions(tmp_path, title):
    [page] = read_pages(write(tmp_path, poker_cards(tmp_path, "a", None), title)[1])
    assert page.words.startswith("Sheet 1 of 1 · Print on A4")


def test_the_font_is_embedded_with_the_outlines_that_it_needs(tmp_path):
    _, path = write(tmp_path, poker_cards(tmp_path, "a"), "Éй")
    with pikepdf.open(path) as pdf:
        glyphs = pdf.pages[0].Resources.Font.Margin.DescendantFonts[0]
        data, used = glyphs.FontDescriptor.FontFile2.read_bytes(), [int(n) for n in list(glyphs.W)[::2]]
    font = TTFont(io.BytesIO(data))
    outlines = [font["glyf"][font.getGlyphName(n)].getCoordinates(font["glyf"])[0] for n in used]
    assert sum(not len(points) for points in outlines) == 1  # The space.
    assert len(data) < 20_000


def test_the_same_cards_give_the_same_bytes_from_any_folder(tmp_path):
    files = []
    for folder in (tmp_path / "one", tmp_path / "other"):
        folder.mkdir()
        files.append(write(folder, poker_cards(folder, range(12)))[1].read_bytes())
    assert files[0] == files[1]


def test_many_copies_stay_small(tmp_path):
    sheets, path = write(tmp_path, make_cards(tmp_path, ("a", POKER, 100_000, POKER)))
    assert (sheets.pages, sheets.cards) == (22_224, 100_000)
    assert path.stat().st_size < 400_000
    with pikepdf.open(path) as pdf:
        pages = list(pdf.pages)
        assert sum(page.Contents.read_bytes().count(b" Do ") for page in pages[::2]) == 100_000


def test_no_copies_make_no_file(tmp_path):
    sheets, path = write(tmp_path, make_cards(tmp_path, ("a", POKER, 0, None)))
    assert (sheets.pages, path.exists()) == (0, False)


@pytest.mark.parametrize(
    ("sizes", "options", "found", "words"),
    [
        ([POKER], {}, None, ""),
        ([Size(220, 300)], {}, "error card-too-large", "`--paper a3`"),
        ([Size(900, 900)], {}, "error card-too-large", "smaller `size`"),
        ([Size(150, 200)], {"backs": "fold"}, "error card-too-large", "`--backs separate`"),
        ([Size(200, 287)], {}, "error card-too-large", "`--marks lines`"),
        ([POKER], {"bleed": 80}, "error card-too-large", "no `--bleed`"),
        ([POKER], {"margin": 200}, "error card-too-large", "`--margin 5mm`"),
        ([Size(20, 280), Size(130, 130)], {"backs": "fold"}, "error card-too-large", "`--only`"),
        ([POKER], {"back_offset": Offset(15, 0)}, "error back-offset", "calibrate"),
        ([Size(50, 50)], {}, "note tight-sheet", "For 20, use `--marks lines`"),
        ([Size(52, 66)], {}, "note tight-sheet", "`--margin 7mm`"),
        ([Size(52, 66)], {"margin": 7}, "", ""),
    ],
)
def test_options_are_checked_before_rendering(sizes, options, found, words):
    report = Report()
    check_sheets(
        [SheetItem("a", 1, Cutout(Outline(size)), size) for size in sizes], PrintOptions(**options), report
    )
    assert [f"{each.severity} {each.code}" for each in report] == ([found] if found else [])
    assert all(words in each.hints[0].message for each in report)


@pytest.mark.parametrize(
    ("spec", "code"),
    [((Size(400, 400), 1, None), "card-too-large"), ((POKER, 1, Size(70, 120)), "back-size")],
)
def test_an_error_writes_nothing(tmp_path, spec, code):
    report, path = Report(), tmp_path / "cards.pdf"
    write_sheets(make_cards(tmp_path, ("a", *spec)), PrintOptions(), path, report, title="")
    assert ([found.code for found in report], path.exists()) == ([code], False)


def test_duplex_without_any_back_prints_fronts_and_says_so(tmp_path):
    report, options, cards = Report(), PrintOptions(backs="duplex"), poker_cards(tmp_path, "a", None)
    check_sheets([card.item for card in cards], options, report)
    sheets = write_sheets(cards, options, tmp_path / "cards.pdf", report, title="")
    assert (sheets.pages, [found.code for found in report]) == (1, ["no-backs"])


def test_checking_loads_no_pdf_library():
    code = "import sys, cardgen.impose.sheets; sys.exit('pikepdf' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0
