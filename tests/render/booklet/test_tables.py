import re

import pdfplumber
import pytest

from tests.render.booklet.books import SENTENCE, booklet

pytestmark = pytest.mark.slow


def table(head, row):
    return f"{'|'.join(head)}\n{'|-' * len(head)}|\n{'|'.join(row)}"


def words(book):
    with pdfplumber.open(book.path) as pdf:
        return [word for page in pdf.pages for word in page.extract_words(extra_attrs=["size"])]


def test_a_wide_table_spans_both_columns_with_its_heading(tmp_path):
    prices = [str(1000 * n) for n in range(1, 12)]
    listed = [
        {"title": "Aim", "text": SENTENCE * 4},
        {"title": "Prices", "text": table(["Season", *["Cherries"] * 11], ["Spring", *prices])},
        {"title": "Selling", "text": SENTENCE * 4},
    ]
    book = booklet(tmp_path, {"rules": listed}, booklet="full")
    found = {word["text"]: word for word in words(book)}
    assert book.findings == []
    assert len({found[price]["top"] for price in prices}) == 1
    assert found["1000"]["x0"] < 150 and found["11000"]["x0"] > 480 and found["11000"]["size"] > 7.5
    assert 0 < found["Season"]["top"] - found["Prices"]["top"] < 40
    assert found["Selling"]["top"] > found["Spring"]["top"]


@pytest.mark.parametrize("columns", [9, 40])
def test_no_number_breaks_however_many_columns_there_are(tmp_path, columns):
    numbers = [f"{n + 10},000-{n + 11},000" for n in range(columns)]
    cells = ["Spring", *(f"to {number}" for number in numbers)]
    book = booklet(tmp_path, {"rules": [{"text": table(["Season", *["Pears"] * columns], cells)}]})
    found = words(book)
    assert book.findings == []
    assert sorted(word["text"] for word in found if "000" in word["text"]) == numbers
    assert max(word["x1"] for word in found) < 421 - 30
    assert min(word["size"] for word in found) >= 6
    assert book.text.count("Spring") == book.text.count("Season") > 1


def test_long_words_stay_inside_the_margins(tmp_path):
    book = booklet(
        tmp_path, {"rules": [{"text": f"{table(['Q' * 150, 'a'], ['12345', 'b'])}\n\n{'W' * 150}"}]}
    )
    assert book.findings == []
    assert max(word["x1"] for word in words(book)) < 421 - 30
    assert [len(re.findall(part, book.text)) for part in ("W", "Q", "12345")] == [150, 150, 1]


def test_a_wide_table_hyphenates_before_it_shrinks(tmp_path):
    grid = {"rows": [["Geschwindigkeitsbegrenzung"] * 4]}
    book = booklet(tmp_path, {"language": "de", "rules": [{"text": "Los.", "tables": [grid]}]})
    assert min(word["size"] for word in words(book) if "w" in word["text"]) > 8
    assert book.findings == []
