import random
import re
from pathlib import Path

import pdfplumber
import pikepdf
import pytest
import yaml

from cardgen.diagnostics import CardgenError
from cardgen.model.engine_results import EngineResults, Grid, WorkedExample
from cardgen.model.prose import literal
from cardgen.model.sizes import PAPERS, Size
from tests.impose.faces import BLEED_COLOUR, FRONT, POKER, make_cards
from tests.render.booklet.books import LONG, SENTENCE, area, booklet, png, summary

pytestmark = pytest.mark.slow

DOCS = (Path(__file__).parents[3] / "docs" / "booklets.md").read_text(encoding="utf-8")
TERMS = {
    "pilot": {"name": "Pilot", "short": "PL", "definition": "Guides ships."},
    "eclusier": {"name": "Éclusier"},
    "dock": {"name": "Dock"},
    "afloat": {"name": "afloat at sea", "short": "afloat"},
}


def documented(language):
    return re.search(f"```{language}\n(.*?)```", DOCS, re.DOTALL)[1]


def words(book, number):
    with pdfplumber.open(book.path) as pdf:
        found = pdf.pages[number - 1].extract_words(extra_attrs=["size"])
    return sorted(found, key=lambda word: (round(word["top"]), word["x0"]))


@pytest.fixture(scope="module")
def whole(tmp_path_factory):
    game = {
        "subtitle": "Tolls and tides",
        "credits": "Thanks to the crew.",
        "terms": TERMS,
        "base_rules": {"9.4": {"title": "Ending", "text": "Ten rounds are played."}},
        "variants": {"storm": {"title": "Stormy seas"}},
        "rules": [
            {
                "title": "Opening",
                "text": "Ask the $pilot, $afloat or at the $dock, as $last and rule 9.4 say.",
            },
            *LONG,
            {
                "title": "Closing",
                "rules": [{"id": "last", "title": "Last round", "text": "A Pilot pays the $eclusier."}],
            },
        ],
    }
    return booklet(tmp_path_factory.mktemp("whole"), game, variants=["storm"])


def test_cover_and_back_cover(whole):
    assert whole.findings == []
    assert all(part in whole.pages[0] for part in ("Harbour", "Tolls and tides", "Stormy seas"))
    assert whole.result == (len(whole.pages), True)
    assert "Thanks to the crew." in whole.pages[-1]


def test_references_lead_to_their_pages(whole):
    linked = whole.links(whole.page_of("Ask the Pilot"))[-3:]
    assert linked == [whole.page_of(text) for text in ("Pilot (PL): Guides", "A Pilot pays", "Ten rounds")]
    assert "rule 9.4† say" in whole.text


def test_the_index_has_true_pages_in_alphabetical_order(whole):
    first, last = whole.page_of("Ask the Pilot"), whole.page_of("A Pilot pays")
    assert last > first + 1
    assert whole.text.count("afloat") == 1
    assert f"Index Dock {first} Éclusier {last} Pilot {first}, {last}" in whole.pages[-1]


def test_bookmarks_follow_the_headings(whole):
    with pikepdf.open(whole.path) as pdf, pdf.open_outline() as outline:
        marks = {item.title: [child.title for child in item.children] for item in outline.root}
    assert marks["6 Closing"] == ["6.1 Last round"]
    assert list(marks)[:2] == ["Contents", "1 Opening"]


def test_running_heads_and_folios(whole):
    left, right = words(whole, 2), words(whole, 3)
    assert [left[0]["text"], left[-1]["text"], right[1]["text"], right[-1]["text"]] == [
        "HARBOUR",
        "2",
        "PART",
        "3",
    ]
    assert left[-1]["x0"] < 60 < 350 < right[-1]["x0"]


def test_contents_over_several_pages_give_true_pages(tmp_path):
    book = booklet(tmp_path, {"rules": [{"title": f"Topic{n}x", "text": SENTENCE} for n in range(70)]})
    listed = re.findall(r"(Topic\d+x)[ .]+?\.[ .]*(\d+)", book.text)
    start = book.page_of("Each ship")
    assert len(listed) == 70
    assert start > 3
    assert [int(page) for _, page in listed] == [book.page_of(f"{t} Each", start - 1) for t, _ in listed]


def test_a_long_index_goes_on_numbered_pages(tmp_path):
    terms = {f"t{n}": {"name": f"The rather long name of thing {n}"} for n in range(130)}
    book = booklet(tmp_path, {"terms": terms, "rules": [*LONG, {"text": " ".join(f"${t}" for t in terms)}]})
    assert book.pages[0].endswith("Harbour")
    assert not book.result.back_cover
    assert words(book, len(book.pages))[-1]["text"] == str(len(book.pages))
    assert f"{book.page_of('Index The rather')}" == re.search(r"Index[ .]+(\d+)", book.pages[1])[1]


@pytest.mark.parametrize(
    ("options", "size"),
    [({}, (421, 595)), ({"paper": PAPERS["letter"]}, (396, 612)), ({"booklet": "full"}, (595, 842))],
)
def test_a_tiny_book_is_one_page_of_the_right_size(tmp_path, options, size):
    book = booklet(tmp_path, {"credits": "By us.", "rules": [{"title": "Aim", "text": "Win."}]}, **options)
    assert book.result == (1, False)
    assert "Contents" not in book.text
    assert book.picture(1).size == pytest.approx(size, abs=1.1)


def test_numbers_hang_also_without_a_title(tmp_path):
    listed = [
        {"number": "100.1", "title": "Titled", "text": "First"},
        {"number": "100.1a", "text": "Second"},
        {"number": "none", "text": "Third"},
        {"number": "100.2", "text": "- Fourth\n- Fifth"},
    ]
    found = {word["text"]: word for word in words(booklet(tmp_path, {"rules": listed}), 1)}
    assert len({round(found[text]["x0"]) for text in ("Titled", "First", "Second", "Third")}) == 1
    assert len({round(found[text]["x0"]) for text in ("100.1", "100.1a", "100.2")}) == 1
    assert found["100.1a"]["x1"] < found["Second"]["x0"]
    assert found["100.1a"]["bottom"] == pytest.approx(found["Second"]["bottom"], abs=1)
    assert found["100.2"]["bottom"] == pytest.approx(found["Fourth"]["bottom"], abs=2)


@pytest.mark.parametrize("form", ["half", "full"])
@pytest.mark.parametrize("seed", [1])
def test_random_books_lose_no_word_and_strand_no_heading(tmp_path, form, seed):
    chance, marks = random.Random(seed), []

    def text():
        marks.append(f"m{len(marks)}m")
        return SENTENCE * chance.randint(0, 5) + marks[-1]

    extras = [
        lambda: {"note": text()},
        lambda: {"ruling": text()},
        lambda: {"steps": [text() for _ in range(3)]},
        lambda: {
            "tables": [{"head": ["a", "b"], "rows": [["x", text()] for _ in range(chance.randint(1, 9))]}]
        },
        dict,
    ]
    listed = [
        {"number": "none", "title": "Heading", "text": text(), **chance.choice(extras)()} for _ in range(24)
    ]
    book = booklet(tmp_path, {"rules": listed}, booklet=form)
    assert book.findings == []
    assert sorted(re.findall(r"m\d+m", book.text)) == sorted(marks)
    for number in range(2, len(book.pages) + 1):
        found = words(book, number)
        for head in (word for word in found if word["text"] == "Heading" and word["size"] > 12):
            assert any(0 < w["top"] - head["top"] < 40 and abs(w["x0"] - head["x0"]) < 2 for w in found)


def pages_at_the_given_size(folder, game):
    return booklet(folder, game, {"templates/theme.css": "body {font-size: 100% !important}"}).result.pages


def test_a_few_lines_never_stand_alone_on_the_last_page(tmp_path):
    game = {"rules": [{"title": "Aim", "text": "\n\n".join(["Go on."] * 24)}]}
    assert (booklet(tmp_path, game).result.pages, pages_at_the_given_size(tmp_path, game)) == (1, 2)


def test_one_page_does_not_start_another_sheet(tmp_path):
    game = {"rules": [{"text": "\n\n".join([SENTENCE[:64]] * 90)}]}
    assert (booklet(tmp_path, game).result.pages, pages_at_the_given_size(tmp_path, game)) == (4, 5)


def test_what_is_taller_than_a_page_starts_under_its_heading(tmp_path):
    listed = [
        {"title": "One", "steps": [SENTENCE * 45]},
        {"title": "Two", "tables": [{"rows": [[SENTENCE * 55]]}]},
    ]
    book = booklet(tmp_path, {"rules": listed})
    assert book.findings == []
    assert all(re.search(f"{title} (1 )?Each ship", book.text) for title in ("One", "Two"))


def test_nested_lists_need_no_other_font(tmp_path):
    assert booklet(tmp_path, {"rules": [{"text": "- a\n  - b\n    - c"}]}).findings == []


def test_low_ink_has_no_cover_and_no_tints(tmp_path):
    book = booklet(tmp_path, {"rules": [{"note": "Why."}, *LONG]}, ink="low")
    assert "Contents" in book.pages[0]
    assert area(book.picture(1), (255, 255, 255)) > 0.85 * 421 * 595


@pytest.mark.parametrize("write", [booklet, summary])
def test_paper_that_is_too_small_is_refused(tmp_path, write):
    with pytest.raises(CardgenError, match="paper-too-small"):
        write(tmp_path, {"rules": [{"summary": "Go."}]}, paper=Size(50, 50))


def test_tables_repeat_their_heads(tmp_path):
    grid = Grid(("Modifier", "Chance"), tuple((f"+{n}", f"{n}%") for n in range(60)))
    book = booklet(
        tmp_path,
        {"rules": [{"tables": [{"computed": "odds"}]}]},
        engine_results=EngineResults(tables={"odds": grid}),
    )
    assert len(book.pages) == 2
    assert all("Modifier Chance" in page for page in book.pages)
    assert "+59 59%" in book.pages[1]


def test_a_figure_is_the_cards_own_face_without_its_bleed(tmp_path):
    game = {"cards": [{"id": "a", "title": "Fog"}], "rules": [{"text": "See $cards.a.", "figures": ["a"]}]}
    book = booklet(tmp_path, game, cards=make_cards(tmp_path, ("a", POKER, 1, None)))
    assert "Fa" in book.text
    assert book.links(1) == [1]
    assert area(book.picture(1), FRONT) > 0.4 * 178 * 249
    assert area(book.picture(1), BLEED_COLOUR) == 0


def test_each_page_shows_its_own_card(tmp_path):
    listed = [{"title": name, "text": SENTENCE * 70, "figures": [name]} for name in "ab"]
    cards = make_cards(tmp_path, ("a", POKER, 1, None), ("b", POKER, 1, None))
    book = booklet(tmp_path, {"cards": [{"id": "a"}, {"id": "b"}], "rules": listed}, cards=cards)
    assert book.page_of("Fa") < book.page_of("Fb")


def test_a_worked_example(tmp_path):
    example = WorkedExample(
        id="e",
        title=literal("Toll"),
        text=literal("Ann sails."),
        steps=("<b>Pays.",),
        changes=(("Ann", "3", "0"),),
    )
    game = {"examples": {"e": {"play": ["r"]}}, "rules": [{"id": "r", "text": "Go.", "examples": ["e"]}]}
    text = booklet(tmp_path, game, engine_results=EngineResults(examples={"e": example})).text
    assert all(part in text for part in ("EXAMPLE Toll", "Ann sails.", "<b>Pays.", "Before After Ann 3 0"))


def test_an_example_sets_what_changed_in_bold_and_keeps_each_fact_whole(tmp_path):
    before = "; ".join(f"coins {number}, coins {number + 1}" for number in range(10, 40, 2))
    changes = (("Ann", before, before.replace("coins 25", "ships 99")),)
    example = WorkedExample(id="e", title=literal(""), text=literal(""), changes=changes)
    game = {"examples": {"e": {"play": ["r"]}}, "rules": [{"id": "r", "text": "Go.", "examples": ["e"]}]}
    book = booklet(tmp_path, game, engine_results=EngineResults(examples={"e": example}))
    with pdfplumber.open(book.path) as pdf:
        bold = pdf.pages[0].filter(lambda each: "Bold" in each.get("fontname", "")).extract_text()
    assert "ships 99" in bold and "coins" not in bold
    assert not [line for line in book.lines(1) if line.endswith("coins")]


def test_notes_in_a_row_share_one_label(tmp_path):
    notes = [{"number": "none", "note": f"Reason {letter}."} for letter in "AB"]
    text = booklet(tmp_path, {"rules": [{"title": "Why", "rules": [*notes, {"note": "Numbered."}]}]}).text
    assert "DESIGN NOTE Reason A. Reason B. 1.1 DESIGN NOTE Numbered." in text


def test_no_line_ends_inside_a_word_in_italics_or_before_a_rules_number(tmp_path):
    texts = [f"*{'a ' * count}$pilot steers.* See $first." for count in range(40, 62)]
    game = {
        "terms": {"pilot": {"name": "Pilot"}},
        "rules": [{"id": "first", "text": "\n\n".join(texts)}],
    }
    book = booklet(tmp_path, game)
    assert book.text.count("Pilot steers.") == len(texts)
    assert not [line for line in book.lines(1) if line.endswith("See")]


def test_pictures_and_icons(tmp_path):
    game = {"icons": {"coin": "c.png"}, "rules": [{"text": "Pay [coin].\n\n![Map](<art/a #1.png>)"}]}
    book = booklet(tmp_path, game, {"art/a #1.png": png((0, 255, 0)), "c.png": png((255, 0, 255))})
    assert book.findings == []
    assert area(book.picture(1), (0, 255, 0)) > 10_000
    assert 50 < area(book.picture(1), (255, 0, 255)) < 250


@pytest.mark.parametrize(
    ("text", "code"),
    [
        ("![](gone.png)", "missing-file"),
        ("![](cut.png)", "bad-image"),
        ("![](../a.png)", "outside-folder"),
        ("Odd \U0010fffd sign", "missing-character"),
    ],
)
def test_what_cannot_be_printed_is_an_error_at_its_rule(tmp_path, text, code):
    game = {"rules": [{"text": "Fine."}, {"text": text}]}
    (found,) = booklet(tmp_path, game, {"cut.png": png("red")[:80]}).findings
    assert (found.severity, found.code, found.span.line) == ("error", code, 4)


def test_a_markdown_link_finds_its_heading_or_is_plain_text(tmp_path):
    book = booklet(tmp_path, {"rules": [{"title": "Set up", "text": "[Here](#1-set-up), [not](#gone)."}]})
    assert (book.findings, book.links(1)) == ([], [1])


def test_labels_and_hyphenation_follow_the_language(tmp_path):
    rule = {"text": "Die Hafenmeisterin bezahlt Liegegebühren. " * 12, "note": "Darum.", "ruling": "So."}
    book = booklet(tmp_path, {"language": "de", "labels": {"note": "Tipp"}, "rules": [rule]})
    assert book.findings == []
    assert "UNSERE AUSLEGUNG So. TIPP Darum." in book.text
    assert any(word["text"].endswith("-") for word in words(book, 1))


def test_the_same_bytes_from_any_folder(tmp_path):
    game, files = {"rules": [{"title": "Map", "text": "![](a.png)"}]}, {"a.png": png("red")}
    first, second = (booklet(tmp_path / name, game, files).path.read_bytes() for name in ("a", "b/c"))
    assert first == second


def test_the_documented_game_and_theme(tmp_path):
    game = yaml.safe_load(documented("yaml"))
    game |= {"values": {"toll": 3}, "rules": game["rules"] + LONG}
    files = {
        "templates/theme.css": documented("css"),
        "templates/booklet/ornament.html": documented("html"),
        "templates/booklet/rules/tolls.html": "Toll {{game.values.toll}} {{game.terms.harbour_master.short}}",
        "templates/booklet/summary_diagram.html": "<p>Diagram of {{ game.title }}</p>",
    }
    book, aid = booklet(tmp_path, game, files), summary(tmp_path, game, files)
    assert book.findings == aid.findings == []
    assert "HARBOUR" in book.pages[0]
    assert area(book.picture(1), (0xA3, 0x17, 0x1C)) > 20_000
    assert "Toll 3 HM" in book.text
    assert "REPLACES BASE RULE 6.4† End of the game The game ends after ten rounds." in book.text
    assert all(part in aid.text for part in ("Diagram of Harbour", "Pay first", "Clipper 3", "Ships stay."))
