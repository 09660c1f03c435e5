import pikepdf
import pytest
from hypothesis import given
from hypothesis import strategies as st

from cardgen.diagnostics import CardgenError
from cardgen.impose.saddle_stitch import folded_order, write_folded
from cardgen.model.options import PrintOptions
from cardgen.model.sizes import PAPERS, POINTS_PER_MM, Size
from tests.impose.faces import ORIGIN, make_cards, read_pages

pytestmark = pytest.mark.slow


def booklet(folder, count, size=PAPERS["a5"]):
    """Page n reads `Fn`, in its middle."""
    cards = make_cards(folder, *((str(number), size, 1, None) for number in range(1, count + 1)))
    with pikepdf.open(cards[0].front.file) as pdf:
        for page in pdf.pages:
            x, y = ORIGIN
            page.MediaBox = [x, y, x + size.width * POINTS_PER_MM, y + size.height * POINTS_PER_MM]
        pdf.save(folder / "rules.pdf")
    return folder / "rules.pdf"


def leaf_through(path, flip):
    """Print, stack and fold the sheets, and read the pages from the front."""
    sides = []
    for number, page in enumerate(read_pages(path)):
        # Turned over like a book's leaf, a landscape sheet printed for the long edge shows its back inverted.
        inverted = number % 2 == 1 and flip == "long"
        assert {face.up for face in page.faces} <= {(0, 1) if inverted else (0, -1)}
        on_right = {(face.x > page.width / 2) != inverted: int(face.label[1:]) for face in page.faces}
        sides.append((on_right.get(False), on_right.get(True)))
    first_half = [side[1 - number % 2] for number, side in enumerate(sides)]
    return first_half + [side[number % 2] for number, side in enumerate(sides)][::-1]


@pytest.mark.parametrize("flip", ["long", "short"])
@pytest.mark.parametrize(
    ("count", "back_cover", "read"),
    [
        (1, True, [1, None, None, None]),
        (5, False, [1, 2, 3, 4, 5, None, None, None]),
        (5, True, [1, 2, 3, 4, None, None, None, 5]),
        (12, True, list(range(1, 13))),
    ],
)
def test_the_folded_sheets_read_in_order(tmp_path, flip, count, back_cover, read):
    path = tmp_path / "folded.pdf"
    sheets = write_folded(booklet(tmp_path, count), PrintOptions(flip=flip), path, back_cover=back_cover)
    assert leaf_through(path, flip) == read
    assert (sheets.pages, sheets.sheets) == (len(read) // 2, len(read) // 4)
    assert f"{flip} edge" in sheets.instructions
    with pikepdf.open(path) as pdf:
        assert pdf.Root.ViewerPreferences.Duplex == f"/DuplexFlip{flip.title()}Edge"


@pytest.mark.parametrize(("paper", "half"), [("a4", PAPERS["a5"]), ("letter", Size(139.7, 215.9))])
def test_page_one_is_on_the_right_against_the_fold(tmp_path, paper, half):
    path = tmp_path / "folded.pdf"
    write_folded(booklet(tmp_path, 5, half), PrintOptions(paper=PAPERS[paper]), path, back_cover=False)
    page = read_pages(path)[0]
    assert (page.height, page.width) == pytest.approx(PAPERS[paper], abs=0.01)
    assert page.faces[0][1:3] == pytest.approx(((page.width + half.width) / 2, page.height / 2), abs=0.01)


def test_eight_pages():
    assert folded_order(8, True) == [(7, 0), (1, 6), (5, 2), (3, 4)]


@given(st.integers(1, 200), st.booleans())
def test_each_page_is_printed_once_on_the_fewest_sheets(count, back_cover):
    sides = folded_order(count, back_cover)
    assert sorted(page for side in sides for page in side if page is not None) == list(range(count))
    assert len(sides) == 2 * -(-count // 4)


def test_full_size_pages_are_refused(tmp_path):
    with pytest.raises(CardgenError, match="page-too-large"):
        write_folded(
            booklet(tmp_path, 2, PAPERS["a4"]), PrintOptions(), tmp_path / "out.pdf", back_cover=False
        )
