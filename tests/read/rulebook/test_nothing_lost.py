"""Every word of a book is in the game, or within the lines that a diagnostic names."""

import re
from collections import Counter

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from cardgen.diagnostics import Report
from cardgen.model.tree import texts_in
from cardgen.read.rulebook import read_rulebook
from tests.read.rulebook.books import check, docx, paragraph

STEPS = (
    "## 1. Draw\nTake them.\n\n## 2. Play\nPay.\n\n## 3. Score\nMove.\n\n## 4. Rule Conflicts\nCards win.\n"
)


@pytest.mark.parametrize(
    "front",
    [
        "## Contents\n\n- 1 Game Board\n- 2 Dice\n- 3 Ships\n- 54 Cards",
        "## Contents\n\n1 board\n2 Play Mats\n3 Score Markers",
        "## Turn order\n\n1. Draw two cards\n2. Play one card, or pass\n3. Score your ships",
        "## Turn order\n\n1. Draw\n2. Play\n3. Score\n4. Rule Conflicts",
        "## Turn order\n\n1. [Draw](#1-draw)\n2. [Play](#2-play)\n3. [Score](#3-score)",
        "Each turn has these steps.\n\n1. Draw\n2. Play\n3. Score\n4. Rule Conflicts",
        "## Prices\n\n| Step | Cost |\n|---|---|\n| 1. Draw | 1 |\n| 2. Play | 2 |",
        "\n\n1. Draw\n2. Play\n3. Score\n4. Rule Conflicts\n\nThese are the steps of a turn.",
        "## Prices\n\nDraw pile ..... 3\nShip ..... 10\nMast ..... 2",
    ],
)
def test_a_list_that_is_no_table_of_contents_is_printed(tmp_path, front):
    book = check(tmp_path, f"# Harbour\n\n{front}\n\n{STEPS}")
    words = re.findall(r"\w+", re.sub(r"\(#.*?\)", "", front.partition("\n\n")[2]))
    assert re.findall(r"\w+", book.edition.rules[0].text.typed)[-len(words) :] == words
    assert (book.numbers, book.diagnostics) == (["1", "2", "3", "4"], [])


PARTS = "".join(f"## {title}\n\nRead on.\n\n" for title in ("Board", "Cards", "Dice"))
MORE = "## Setup\n\nDeal.\n\n## Play\n\nMove.\n"


@pytest.mark.parametrize(
    ("front", "rest"),
    [
        ("## Contents\n\n- Board\n- Cards\n- Dice\n- A cloth bag", ""),
        ("## Contents\n\n- Board\n- Cards\n- Dice", MORE),
        ("## Contents\n\n- 1 Board\n- 52 Cards\n- 2 Dice", MORE),
        ("## Contents\n\n- Board 1\n- Cards 52\n- Dice 2", ""),
        ("## Contents\n\nBoard ..... 1\nCards ..... 52\nDice ..... 2", ""),
        ("## Scoring\n\nCards ..... 1\nDice ..... 3", MORE),
        ("## Scoring\n\n| Item | Points |\n|---|---|\n| Board | 5 |\n| Cards | 1 |\n| Dice | 3 |", ""),
        ("## Prices\n\n| Item | Cost |\n|---|---|\n| Board | 1 |\n| Cards | 2 |\n| Dice | 3 |", ""),
    ],
)
def test_a_list_of_things_that_have_sections_of_their_own_is_printed(tmp_path, front, rest):
    book = check(tmp_path, f"# Harbour\n\n{front}\n\n{PARTS}{rest}")
    assert book.diagnostics == []
    assert re.findall(r"\w+", book.edition.rules[0].text.typed) == re.findall(r"\w+", front)[1:]


@pytest.mark.parametrize(
    "front",
    [
        "## Contents\n\n- Board\n- Cards\n- Dice",
        "## Contents\n\nBoard ..... 2\nCards ..... 2\nDice ..... 5",
        "Board ..... 2\nCards ..... 2\nDice ..... 5",
    ],
)
def test_contents_without_rule_numbers_are_left_out(tmp_path, front):
    book = check(tmp_path, f"# Harbour\n\n{front}\n\n{PARTS}")
    assert [each.code for each in book.diagnostics] == ["left-out"]


def test_a_table_of_contents_goes_whole_and_is_named(tmp_path):
    titles = enumerate(["Draw", "Play", "Score", "Rule Conflicts"], 1)
    listed = "\n".join(f"{number}. [{title}](#x)" for number, title in titles)
    book = check(tmp_path, f"# Harbour\n\n## Table of Contents\n\n{listed}\n\n{STEPS}")
    (note,) = book.diagnostics
    assert [rule.number for rule in book.edition.rules] == ["1", "2", "3", "4"]
    assert (note.code, note.span.line, note.hints[0].span.line) == ("left-out", 3, 8)


STARTS = ["", "", "  ", "# ", "## ", "- ", "• ", "> ", "> [!SUMMARY] ", "a) ", "b) ", "(1) ", "§ 1 ", "1-1 "]
STARTS += [
    "1.1 ",
    "1.2. ",
    "## 2.0 ",
    "## 1.1 ",
    "[2.1] ",
    "**2.2 ",
    "1. ",
    "2. ",
    "## 1. ",
    "## 2. ",
    "- 1 ",
]
ENDS = ["", "", "", ".", ":", "**", " (see", "\n", "\n---", "    7", " .... 3", " <!-- c -->", " (1.2): Go."]
WORD = re.compile(r"[wW]ord\d+x|Contents")
ROWS = st.lists(
    st.tuples(
        st.sampled_from(STARTS),
        st.sampled_from(["Word1x", "Word2x", "Word3x", "word4x", "Word1x word5x", "Contents"]),
        st.sampled_from(ENDS),
    ).map("".join),
    max_size=16,
)


@pytest.mark.slow
@settings(max_examples=400)
@given(ROWS, st.sampled_from([".md", ".txt"]))
@example(["Contents", "1.1 Word1x", "1.2. Word2x .... 3", "## 1.1 Word1x", "word4x.", "1.2. Word2x"], ".md")
def test_every_word_is_kept_in_its_place_or_named(tmp_path_factory, rows, suffix):
    path, report = tmp_path_factory.getbasetemp() / f"lost{suffix}", Report()
    path.write_text("\n".join(rows), encoding="utf-8")
    tree = read_rulebook([path], report)
    kept = Counter(
        (word[0], *text.at(word.start())[1:3]) for text in texts_in(tree) for word in WORD.finditer(text)
    )
    named = {
        line
        for each in report
        if each.code == "left-out"
        for line in range(each.span.line, (each.hints[0].span or each.span).line + 1)
    }
    lines = enumerate("\n".join(rows).split("\n"), 1)
    typed = Counter((word[0], at, word.start() + 1) for at, line in lines for word in WORD.finditer(line))
    assert not kept - typed
    assert {line for _, line, _ in typed - kept} <= named


TAGS = [
    "p",
    "h1",
    "h2",
    "li",
    "ol",
    "ul",
    "table",
    "tr",
    "td",
    "b",
    "i",
    "a",
    "div",
    "blockquote",
    "pre",
    "dt",
    "br",
    "span",
]
PIECES = [
    *(f"<{tag}>" for tag in TAGS),
    *(f"</{tag}>" for tag in TAGS),
    "1.1 ",
    "\n",
    "&amp;",
    "*",
    "|",
    "# ",
]


@settings(max_examples=300)
@given(st.lists(st.sampled_from(PIECES) | st.just("W"), max_size=40))
def test_every_word_of_any_html_is_kept_in_its_place(tmp_path_factory, pieces):
    typed = "".join(f" Word{at}x " if piece == "W" else piece for at, piece in enumerate([*pieces, "W"]))
    path = tmp_path_factory.getbasetemp() / "lost.html"
    path.write_text(typed, encoding="utf-8")
    tree = read_rulebook([path], Report())
    kept = [(w[0], *text.at(w.start())[1:3]) for text in texts_in(tree) for w in WORD.finditer(text)]
    lines = enumerate(typed.split("\n"), 1)
    assert sorted(kept) == sorted(
        (w[0], at, w.start() + 1) for at, line in lines for w in WORD.finditer(line)
    )


def test_what_a_word_file_hides_is_named(tmp_path):
    hidden = paragraph(
        "<w:r><w:rPr><w:vanish/></w:rPr><w:t>Secret</w:t></w:r><w:r><w:commentReference/></w:r>"
    )
    book = check(tmp_path, docx(paragraph("We sail.") + hidden, header=paragraph("Draft")), "rules.docx")
    assert [(each.message.split(" left")[0], each.span.line) for each in book.diagnostics] == [
        ("Page headers and footers are", 1),
        ("Hidden text is", 2),
        ("Comments are", 2),
    ]


@pytest.mark.parametrize("marker", ["{}.", "-"])
@pytest.mark.parametrize("place", range(5))
def test_linked_contents_with_an_item_that_says_more_are_printed_whole(tmp_path, marker, place):
    titles = ["Board", "Cards", "Dice", "Setup", "Play"]
    items = [f"{marker.format(n)} [{title}](#{title.lower()})" for n, title in enumerate(titles, 1)]
    items[place] += " - take two"
    book = check(tmp_path, "# Harbour\n\n## Contents\n\n" + "\n".join(items) + f"\n\n{PARTS}{MORE}")
    printed = book.edition.rules[0].text.typed
    assert book.diagnostics == [] and all(words in printed for words in [*titles, "take two"])
