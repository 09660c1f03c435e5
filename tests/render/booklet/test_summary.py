import re
from statistics import mode

import pdfplumber
import pytest

from cardgen.diagnostics import Report
from cardgen.model.options import PrintOptions
from cardgen.model.sizes import PAPERS
from cardgen.render.booklet.document import write_document
from cardgen.render.booklet.summary import has_summary
from tests.render.booklet.books import SENTENCE, edition, opened, summary
from tests.support import codes

pytestmark = pytest.mark.slow


def lines(count):
    return {"rules": [{"title": "Move", "summary": f"{SENTENCE * 2}m{n}m"} for n in range(count)]}


def letters(book):
    with pdfplumber.open(book.path) as pdf:
        return pdf.pages[0].chars


@pytest.mark.parametrize(
    ("game", "expected"),
    [
        ({"rules": [{"text": "Go."}]}, False),
        ({"rules": [{"title": "A", "rules": [{"steps": ["Go."]}]}]}, True),
        ({"rules": [{"tables": [{"rows": [["a"]], "summary": False}]}]}, False),
        ({"cards": [{"title": "Fog", "short": "Stay."}]}, False),
        ({"cards": [{"title": "Fog", "short": "Stay."}], "rules": [{"text": "Go."}]}, True),
        ({"cards": [{"title": "Fog", "text": "Stay.", "print": {"summary": True}}]}, True),
    ],
)
def test_has_summary(tmp_path, game, expected):
    assert has_summary(edition(tmp_path, game)) is expected


@pytest.mark.parametrize(("count", "sizes"), [(26, (10.5, 12.25)), (36, (7.5, 9.5))])
def test_the_text_size_fills_one_page(tmp_path, count, sizes):
    book = summary(tmp_path, lines(count), paper=PAPERS["letter"])
    assert (book.result, book.findings) == (1, [])
    assert sizes[0] <= mode(letter["size"] for letter in letters(book)) <= sizes[1]
    assert 0.8 * 792 < max(letter["bottom"] for letter in letters(book)) < 792 - 20


def test_a_long_summary_flows_on_and_says_so(tmp_path):
    book = summary(tmp_path, lines(62))
    assert (book.result, codes(book.findings)) == (2, ["long-summary"])
    assert ["Continues on the next page" in page for page in book.pages] == [True, False]
    assert re.findall(r"m(\d+)m", book.text) == [str(n) for n in range(62)]


def test_it_holds_the_chosen_edition_and_only_what_asks_to_be_there(tmp_path):
    game = {
        "values": {"toll": 3},
        "variants": {"dear": {"title": "Dear tolls", "patches": [{"set": "values.toll", "to": 5}]}},
        "rules": [{"text": "Unlisted.", "summary": "Pay $toll.", "steps": ["Sail."]}],
        "cards": [
            {"title": "Fog", "text": "Unlisted.", "short": "Stay."},
            {"title": "Sun", "short": "Unlisted.", "print": {"summary": False}},
        ],
    }
    text = summary(tmp_path, game, variants=["dear"]).text
    assert all(part in text for part in ("Dear tolls", "Pay 5.", "Sail.", "Fog Stay."))
    assert "Unlisted" not in text


def test_a_wide_table_goes_across_the_sheet_once(tmp_path):
    game = lines(10)
    game["rules"][0]["tables"] = [{"head": [f"Column{n}" for n in range(9)], "rows": [[*"12345678", "§"]]}]
    book = summary(tmp_path, game)
    (last,) = (letter for letter in letters(book) if letter["text"] == "§")
    assert last["x0"] > 480
    assert "Column0 Column1" in book.text


def test_a_document_marks_changes_without_colour(tmp_path):
    report, path = Report(), tmp_path / "errata.pdf"
    body = "<h2>Changed</h2><p>Pay <del>X</del> <ins>Y</ins>.</p>"
    pages = write_document(edition(tmp_path, {}), "Errata", body, PrintOptions(), path, report)
    book = opened(path, pages, report)
    assert (pages, book.findings) == (1, [])
    assert "ERRATA Harbour Changed Pay X Y" in book.text
    with pdfplumber.open(path) as pdf:
        (page,) = pdf.pages
        heights = {
            letter["text"]: (line["top"] - letter["top"]) / letter["height"]
            for letter in page.chars
            for line in page.lines
            if abs(line["x0"] - letter["x0"]) < 0.5 and abs(line["top"] - letter["top"]) < 14
        }
    assert 0.2 < heights["X"] < 0.6 < heights["Y"]
