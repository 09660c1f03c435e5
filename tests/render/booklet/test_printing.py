"""Figures, call-outs, footnotes, floats, front matter and right-to-left books, measured in the PDF."""

import random
import re
from pathlib import Path

import pdfplumber
import pikepdf
import pypdfium2
import pytest

import cardgen
from cardgen.diagnostics import Report
from cardgen.render.booklet.text_checks import check_rule_text
from cardgen.render.file_checks import note_unprinted
from tests.render.booklet.books import SENTENCE, booklet, edition, opened, png

pytestmark = pytest.mark.slow

MANUAL = (Path(__file__).parents[3] / "docs" / "booklets.md").read_text(encoding="utf-8")
MM = 72 / 25.4
FOG = {"id": "fog", "title": "Fog", "cost": 2, "text": "Draw 2 cards."}


def pages_of(book):
    with pdfplumber.open(book.path) as pdf:
        return [(page.extract_words(), page.images) for page in pdf.pages]


def word(words, text):
    return next(each for each in words if each["text"] == text)


@pytest.fixture(scope="module")
def documented(tmp_path_factory):
    """A book of all the manual's Markdown examples."""
    folder = tmp_path_factory.mktemp("documented")
    text = "\n".join(re.findall("```markdown\n(.*?)```", MANUAL, re.DOTALL))
    files = {"rules.md": f"# Harbour\n\n## 1 Play\n\n{text}", "map.png": png("red"), "ship.png": png("blue")}
    edition(folder, {"id": "h", "include": ["rules.md"], "cards": [FOG]}, files)
    cardgen.build(folder, output=folder / "out", strict=True)
    return opened(folder / "out/h/rules.pdf", None, [])


def test_nothing_in_the_manuals_examples_prints_as_source(documented):
    assert not re.search(r"[][{}~@|*!<>]|\.png|https", documented.text)
    assert all(part in documented.text for part in ("TIP Sail early", "WHY TOLLS?", "The board", "Prices"))


def test_a_footnote_stands_at_the_foot_of_the_page_that_calls_it(documented):
    words, _ = pages_of(documented)[documented.page_of("holds two") - 1]
    assert word(words, "barge")["top"] > 520


def test_a_pointer_leads_to_its_part_of_the_card(documented):
    with pdfplumber.open(documented.path) as pdf:
        page = pdf.pages[documented.page_of("Its name") - 1]
        title, text = (word(page.extract_words(), each) for each in ("Fog", "Draw"))
        ends = [
            line["pts"][-1] for line in page.curves + page.lines if line["linewidth"] == pytest.approx(0.8)
        ]
    for part in (title, text):
        assert any(0 < part["x0"] - x < 8 and part["top"] < y < part["bottom"] for x, y in ends)


@pytest.mark.parametrize(
    ("text", "code"),
    [
        ("![](card:frog)", "unknown-card"),
        ("![](card:fog)\n- @power Its power", "unknown-part"),
        ("![](a.png)\n- @title Its name", "unknown-part"),
        ("Pay.[^9]", "unknown-footnote"),
        ("![][gone]\n\n[gone]: gone.png", "missing-file"),
    ],
)
def test_what_the_text_names_is_checked(tmp_path, text, code):
    report = Report()
    check_rule_text(
        edition(tmp_path, {"cards": [FOG], "rules": [{"text": text}]}, {"a.png": png("red")}), False, report
    )
    assert [each.code for each in report] == [code]


@pytest.mark.parametrize("between", ["\n\n", " "])
def test_a_picture_has_its_width_and_text_runs_beside_it(tmp_path, between):
    text = f'![](a.png "Caption"){{.right width=30mm}}{between}First {SENTENCE * 4}'
    ((words, (image,)),) = pages_of(booklet(tmp_path, {"rules": [{"text": text}]}, {"a.png": png("red")}))
    assert image["width"] == pytest.approx(30 * MM, abs=0.5) and image["x1"] > 380
    assert image["top"] - 5 < word(words, "First")["top"] < image["bottom"] < word(words, "Caption")["top"]


def test_chapters_may_reuse_a_footnotes_label_and_an_uncalled_one_prints(tmp_path):
    listed = [{"text": "Go.[^1]\n\n[^1]: Early."}, {"text": "Stop.[^1]\n\n[^1]: Late.\n\n[^2]: Spare."}]
    text = booklet(tmp_path, {"rules": listed}).text
    assert re.search(r"Go\. ?1.*Stop\. ?2 2 Spare\..*1 Early\. 2 Late\.", text)


@pytest.mark.parametrize("form", ["half", "full"])
def test_figures_float_so_that_no_page_ends_short_and_nothing_is_lost(tmp_path, form):
    chance = random.Random(3)
    place = "{width=100%}" if form == "half" else "{.wide}"
    listed = [
        {
            "title": f"Part{n}x",
            "text": "\n\n".join([*[SENTENCE * chance.randint(2, 4)] * 6, f'![](a.png "Fig{n}x"){place}']),
            "ruling": f"Ruled{n}x",
        }
        for n in range(6)
    ]
    book = booklet(
        tmp_path, {"rules": listed}, {"a.png": png("red")}, booklet=form, cover=False, contents=False
    )
    assert book.findings == []
    assert re.findall(r"Fig(\d)x", book.text) == re.findall(r"Ruled(\d)x", book.text) == list("012345")
    foot = 595 - 50 if form == "half" else 842 - 60
    for words, _ in pages_of(book)[:-1]:
        assert max(each["bottom"] for each in words if each["bottom"] < foot) > 0.84 * foot


def test_a_heading_stays_with_its_table_and_a_ruling_with_its_rule(tmp_path):
    grid = "Ship|Toll\n-|-\n" + "Barge|1\n" * 12
    listed = [
        {"title": "Heading", "text": grid} if n % 2 else {"text": SENTENCE * (n // 2 + 1), "ruling": "So."}
        for n in range(18)
    ]
    for page in booklet(tmp_path, {"rules": listed}, cover=False, contents=False).pages:
        assert page.count("Heading") == page.count("Heading Ship Toll Barge")
        assert not page.startswith("RULING")


@pytest.mark.parametrize("lead", ["Do this:", "**Docks**"])
def test_a_lead_in_stays_with_what_follows(tmp_path, lead):
    text = "".join(f"{lead}\n\n{SENTENCE * (n % 3 + 2)}\n\n" for n in range(50))
    pages = booklet(tmp_path, {"rules": [{"text": text}]}, cover=False, contents=False).pages
    assert len(pages) > 3
    for page in pages:
        assert page.count(lead.strip("*")) == page.count(lead.strip("*") + " Each")


def test_french_punctuation_keeps_to_its_word(tmp_path):
    text = " ".join(f"Le mot « {'a' * (n % 7 + 1)} » suit : oui." for n in range(40))
    lines = booklet(tmp_path, {"rules": [{"text": text}]}).lines(1)
    assert len(lines) > 10
    assert not [line for line in lines if line.endswith("«") or line.startswith(("»", ":"))]


def test_front_and_back_matter_follow_the_real_length_or_the_options(tmp_path):
    terms = {"us": {"name": "United States", "short": "US"}, "a": {"name": "Dock"}, "b": {"name": "Pilot"}}
    listed = [{"title": "Map", "text": "A US Pilot at the Dock.\n\n![](a.png){width=100%}"}] * 8
    game, files = {"terms": terms, "rules": listed}, {"a.png": png("red")}
    book = booklet(tmp_path, game, files)
    assert book.pages[0].endswith("Harbour") and "Contents" in book.pages[1]
    assert re.search(r"Index Dock 2.* United States 2", book.pages[-1])
    bare = booklet(tmp_path, game, files, cover=False, contents=False, index=False)
    assert "A US" in bare.pages[0] and not re.search("Contents|Index", bare.text)
    forced = booklet(tmp_path, {**game, "rules": listed[:1]}, files, cover=True, contents=True, index=True)
    assert [len(forced.pages), "Contents" in forced.pages[1], "Index" in forced.pages[2]] == [3, True, True]


def test_a_right_to_left_book_is_set_and_bound_so(tmp_path):
    listed = [{"number": "1.1", "title": "שלום", "text": "משוך קלף Fog ושלם. " * 12}]
    edition(tmp_path, {"id": "h", "language": "he", "rules": listed})
    try:
        cardgen.build(tmp_path, output=tmp_path / "out")
    except cardgen.CardgenError as error:
        assert {each.code for each in error.diagnostics} <= {"missing-character", "system-font"}
        pytest.skip("No font has Hebrew letters")
    with pdfplumber.open(tmp_path / "out/h/rules.pdf") as pdf:
        assert word(pdf.pages[0].extract_words(), "1.1")["x0"] > 360
    with pikepdf.open(tmp_path / "out/h/rules.pdf") as pdf:
        assert pdf.Root.ViewerPreferences.Direction == "/R2L"
    with pypdfium2.PdfDocument(tmp_path / "out/h/rules-booklet.pdf") as pdf:
        assert "Fog" in pdf[0].get_textpage().get_text_bounded(right=421)  # page 1 is the sheet's left half


@pytest.mark.parametrize(
    ("text", "named"),
    [
        ('See [site](http://example.org "Title").', ["http://example.org", "Title"]),
        ("See [the map](map.pdf) and [it][a].\n\n[a]: http://a.example", ["map.pdf", "http://a.example"]),
        ('See <a href="http://example.org">it</a>.', ["http://example.org"]),
        ('See [above](#top "The start").', ["The start"]),
        ("Pay.\n\n[x]: rules.pdf", ["[x]: rules.pdf"]),
        ("See <http://example.org>, [example.org](http://example.org/) and [above](#top).", []),
        ("Type `[a](http://example.org)`.\n\n![][p]\n\n[p]: a.png", []),
    ],
)
def test_what_a_link_does_not_print_is_named_in_one_note(tmp_path, text, named):
    report = Report()
    note_unprinted(edition(tmp_path, {"rules": [{"text": text}]}, {"a.png": png("red")}), report)
    assert [(each.code, each.severity) for each in report] == [("left-out", "note")] * bool(named)
    said = " ".join(part.message for each in report for part in (each, *each.hints))
    assert all(each in said for each in named)
