"""A book that is laid out in parts. The lengths that call for parts are lowered, to keep the book short."""

import re
from types import SimpleNamespace

import pikepdf
import pytest
from hypothesis import given
from hypothesis import strategies as st

from cardgen.render import workers
from cardgen.render.booklet import long_book
from tests.render.booklet.books import SENTENCE, area, booklet, png


def game(extra=""):
    def rule(chapter, n):
        text = f"Start{chapter}{n}x {SENTENCE * 3} Ask the $pilot at the $dock, or see $r{4 - chapter}{n}."
        return {
            "id": f"r{chapter}{n}",
            "title": f"Rule{chapter}{n}x",
            "text": text + extra * (chapter == n == 2),
        }

    terms = {name: {"name": name.title()} for name in ("pilot", "dock", "barge")}
    chapters = [{"title": f"Part{c}x", "rules": [rule(c, n) for n in range(9)]} for c in (1, 2, 3)]
    return {"terms": terms, "rules": [*chapters, {"text": "One $barge.\n\n![](a.png)"}]}


@pytest.fixture
def build(tmp_path, monkeypatch):
    """Builds the book in parts with the cache, and notes the HTML that goes to the workers."""
    for name, pages in {"SHORTEST_BOOK": 2, "_SHORTEST_PART": 1, "_LONGEST_PART": 2}.items():
        monkeypatch.setattr(long_book, name, pages)
    monkeypatch.setattr(long_book, "_PAGES_TO_AN_OVERLAY", 3)
    monkeypatch.setenv("CARDGEN_CACHE", str(tmp_path / "cache"))
    submit, sent = workers.Remote.submit, []

    def noting(self, method, *arguments, **named):
        sent.extend(each.html for each in arguments if hasattr(each, "html"))
        return submit(self, method, *arguments, **named)

    def run(extra="", colour="red"):
        sent.clear()
        book = booklet(tmp_path, game(extra), {"a.png": png(colour)}, run={"cache": True})
        assert book.findings == []
        return book, [re.findall(r"Start(\d)0x", html) for html in sent]

    monkeypatch.setattr(workers.Remote, "submit", noting)
    return run


def assert_pages_are_right(book):
    listed = re.findall(r"Rule(\d\d)x (\d+)", book.pages[1])
    pages = {name: book.page_of(f"Start{name}x") for name, _ in listed}
    assert len(listed) == 27 and {name: int(page) for name, page in listed} == pages
    for number, text in enumerate(book.pages[1:-1], 2):
        assert re.search(rf"(HARBOUR|PART\dX) {number}$" if number % 2 else f"HARBOUR {number}$", text)
    assert pages["30"] in book.links(pages["10"]) and pages["10"] in book.links(pages["30"])
    assert f"Barge {book.page_of('One Barge')}" in book.pages[-1]
    assert book.page_of("One Barge") in book.links(len(book.pages))
    assert f"Index {len(book.pages)}" in book.pages[1]
    with pikepdf.open(book.path) as pdf, pdf.open_outline() as outline:
        marks = [rule for chapter in outline.root for rule in chapter.children]
        assert {each.title[-3:-1]: pikepdf.Page(each.destination[0]).index + 1 for each in marks} == pages


@pytest.mark.slow
def test_parts_are_cached_and_every_page_number_link_and_bookmark_stays_right(build, tmp_path):
    book, sent = build()
    cold = book.path.read_bytes()
    assert sorted(filter(None, sent)) == [["1"], ["2"], ["3"]]
    assert_pages_are_right(book)

    book, sent = build()
    assert (sent, book.path.read_bytes()) == ([], cold)

    longer, sent = build(extra=f" {SENTENCE * 45}", colour="red")
    assert list(filter(None, sent)) == [["2"]]
    assert len(longer.pages) > len(book.pages)
    assert_pages_are_right(longer)

    for stored in (tmp_path / "cache" / "booklets").iterdir():
        stored.write_bytes(
            stored.read_bytes()[:-9] if b"Part1x" in stored.read_bytes() else stored.read_bytes()
        )
    blue, sent = build(colour="blue")
    assert sorted(filter(None, sent)) == [["1"], ["3"]]
    assert area(blue.picture(blue.page_of("One Barge")), (0, 0, 255)) > 5000


@given(st.lists(st.tuples(st.integers(1, 3), st.floats(0.05, 3)), max_size=80))
def test_cuts_are_in_order_and_leave_no_part_too_short_or_too_long(shapes):
    rules = [
        SimpleNamespace(level=level, pages=pages, title=f"t{n}", number="", text="x")
        for n, (level, pages) in enumerate(shapes)
    ]
    cuts = long_book.cuts(rules)
    lengths = [sum(r.pages for r in rules[a:b]) for a, b in zip([0, *cuts], [*cuts, None], strict=True)]
    assert cuts == sorted(set(cuts))
    assert max(lengths) <= 26.01 and (not cuts or min(lengths) >= 5.99)
