import re
import textwrap

import pytest
from hypothesis import given
from hypothesis import strategies as st

from cardgen import limits
from cardgen.diagnostics import Report
from cardgen.markup.html import to_html
from cardgen.model.prose import Prose, Run
from cardgen.read.rulebook import read_rulebook


class Book:
    def __init__(self, folder, text, suffix):
        path, report = folder / f"rules{suffix}", Report()
        path.write_text(text, encoding="utf-8")
        self.tree = read_rulebook([path], report)
        self.diagnostics = list(report)
        self.rules = list(self.walk(self.tree["rules"], 0))
        self.numbers = [rule["number"] for _, rule in self.rules if rule["number"] != "none"]
        self.outline = [f"{'-' * depth}{r['number']} {r.get('title', '')}".strip() for depth, r in self.rules]

    def walk(self, rules, depth):
        for rule in rules:
            yield depth, rule
            yield from self.walk(rule.get("rules", []), depth + 1)

    def text(self, number):
        return next(rule["text"] for _, rule in self.rules if rule["number"] == number)

    def html(self, number):
        return to_html(Prose((Run("markup", self.text(number)),), blocks=True))


@pytest.fixture(scope="module")
def read(tmp_path_factory):
    folder = tmp_path_factory.mktemp("rulebook")
    return lambda text, suffix=".txt": Book(folder, text, suffix)


STYLES = [
    "## {} {}\n",
    "## {}. {} ##\n",
    "### **{} {}**\n",
    "## [{}] {} {{#anchor}}\n",
    "[{}] {}\n",
    "{}. {}\n",
    "{} {}\n",
    "  {}\t{}\n\n",
    "{} - {}\n",
    "##\xa0{}\xa0{} \n",
    "Rule {}: {}\n",
    "**{} {}**\n",
    "**{}** {}\n",
    "**{} {}.** ",
    "{} **{}:** ",
    "{} {}. ",
    "[{}] {}: ",
    "{} {}\n------\n",
]


@pytest.mark.parametrize("suffix", [".md", ".txt"])
@pytest.mark.parametrize("gap", ["\n", "\n\n"])
@pytest.mark.parametrize("style", STYLES)
def test_heading_styles(read, style, gap, suffix):
    titles = {"6.1": "Sailing", "6.2": "Zones of Control", "6.10": "Tolls"}
    book = read(gap.join(style.format(*pair) + "Ships stay in port." for pair in titles.items()), suffix)
    assert book.outline == [f"{number} {title}" for number, title in titles.items()]
    assert {book.text(number) for number in titles} == {"Ships stay in port."}


BODY = "1.0 Setup\nDeal the cards.\n\n2.0 Play\n\n2.1 Sailing\nMove a ship.\n\n2.2 Tolls\nPay a coin.\n"


@pytest.mark.parametrize("caption", ["", "Contents\n", "## Table of Contents\n"])
@pytest.mark.parametrize(
    "entry",
    ["{} {}\n", "{} {}\n\n", "{} {} ....... 4\n", "{} {} 4\n", "- [{} {}](#x)\n", "[{}] {}\n", "- {} {}\n"],
)
def test_a_contents_list_is_dropped(read, caption, entry):
    listed = "".join(entry.format(*pair) for pair in re.findall(r"(\d\.\d) (\w+)", BODY))
    book = read(f"Harbour\n\n{caption}{listed}{BODY}")
    assert book.outline == ["1.0 Setup", "2.0 Play", "-2.1 Sailing", "-2.2 Tolls"]
    assert (book.tree["title"], [each.code for each in book.diagnostics]) == ("Harbour", ["left-out"])


def test_stale_contents(read):
    book = read(f"Contents\n1.0 Setup\n2.0 Play\n2.1 Tolls\n2.3 Storms\n\n{BODY}")
    assert [(found.code, found.span.line) for found in book.diagnostics[1:]] == [
        ("stale-contents", n) for n in (4, 5)
    ]
    assert book.diagnostics[1].hints[0].message == "Rule 2.2 is here."
    assert book.numbers == ["1.0", "2.0", "2.1", "2.2"]


def test_box_contents_and_an_empty_caption(read):
    assert "- 2 dice" in read(f"# Harbour\n## Contents\n- 1 board\n- 2 dice\n\n{BODY}", ".md").text("none")
    book = read(f"Harbour\nTable of Contents\n{BODY}- 1 Board\n")
    assert (book.text("none"), book.diagnostics) == ("Table of Contents", [])


def test_an_outline_or_index_stays_as_text(read):
    turn = "0.1 Overview\nA turn has these phases:\n2.1 Sailing\n2.2 Tolls\n\n"
    book = read(f"{turn}{BODY}\nIndex\n\n2.1 Sailing\n2.2 Tolls\n1.0 Setup\n")
    assert book.numbers == ["0.1", "1.0", "2.0", "2.1", "2.2"]
    assert "2.2 Tolls" in book.text("0.1")
    assert "1.0 Setup" in book.text("none")


@pytest.mark.parametrize("style", ["## {} {}\nText.\n", "{} {}\nText.\n", "[{}] {} is a sentence.\n"])
@pytest.mark.parametrize("second", ["Tolls", "Sailing"])
def test_two_rules_with_one_number_are_both_kept(read, style, second):
    rules = [("4.1", "Ports"), ("4.2", "Sailing"), ("4.3", "Storms"), ("4.2", second)]
    assert read("".join(style.format(*rule) for rule in rules)).numbers == ["4.1", "4.2", "4.3", "4.2"]


WRAPPED = """\
6.2.2 Income. Each harbour master collects the tolls of the
ports that are open (those that lie outside a storm, see
6.2.3) and then pays the crews, in the order given by rule
6.2.3. A crew that is not paid deserts, and the ship moves
2.5 inches toward the nearest port, which then costs up to
12. The rest stay where they are until the next turn's end.
6.2.4 Storms are placed before any of this is done, and then
the turn goes on. The steps are:
1. Roll a die.
2. Place a storm on the port that has the number rolled, or
else on the next one.
6.2.3 Open Ports. A port is open unless a storm lies on it or
its master has closed it for the turn.
6.2.4 Storms. A storm closes the port that it lies on for as
long as it stays there.
"""


def test_wrapped_lines_that_begin_with_numbers(read):
    book = read(WRAPPED)
    assert book.outline == ["6.2.2 Income", "6.2.3 Open Ports", "6.2.4 Storms"]
    html = book.html("6.2.2")
    assert "see 6.2.3) and then" in html.replace("\xa0", " ")
    assert (html.count("<li>"), html.count("<ol")) == (2, 1)


@pytest.mark.parametrize("line", ["Rule 6.2 ends it.", "rule 6.2. Then stop.", "6.2 explains how."])
def test_a_sentence_that_begins_with_the_next_number(read, line):
    assert read(f"6.1 Ships\nSail far.\n\n{line}\n\n6.3 Ports\nRest.").numbers == ["6.1", "6.3"]


def test_page_heads_open_no_rule(read):
    page = "\n\n7\n\n\f2.0 Play\n\n"
    book = read(
        f"2.0 Play\n2.1 Sailing\nMove a ship.{page}Then stop.\n2.1 Sailing (continued)\nRest.2.2 Tolls\nPay."
    )
    assert book.numbers == ["2.0", "2.1", "2.2"]
    assert book.rules[-1][1].span[1:3] == (11, 6)


def test_parts_sections_and_numbered_paragraphs(read):
    book = read(
        "Contents\n\n1. Basics\n100. General\n101. Turns\n\n2. Ships\n200. General\n201. Sailing\n\n"
        "Glossary\n\n"
        "1. Basics\n\n100. General\n\n100.1. These rules cover all games.\n\n100.1a A game has two sides.\n\n"
        "101. Turns\n\n101.1. Sides take turns.\n\n2. Ships\n\n200. General\n\n201. Sailing\n\n"
        "201.1. Tack\n\nGlossary\n\nTack\n1. A turn into the wind.\n2. A nail.\n"
    )
    assert book.outline == [
        *("1 Basics", "-100 General", "--100.1", "---100.1a", "-101 Turns", "--101.1"),
        *("2 Ships", "-200 General", "-201 Sailing", "--201.1 Tack", "none Glossary"),
    ]


def test_chapters_and_lists(read):
    book = read(
        "1. Introduction\nShips race.\n\n2. Setup\n\n2.1 Order\nDo this:\n1. Board\n2. Ships\n3. Coins\n\n"
        "3. Play\n\n3.1 Turns\nEach has:\n1. Wind\n2. Sail\n3. Trade\n4. Rest\n\n4. Winning\nBe first.\n"
    )
    assert book.outline == ["1 Introduction", "2 Setup", "-2.1 Order", "3 Play", "-3.1 Turns", "4 Winning"]


def test_cases_nest_as_decimals(read):
    book = read("[6.0] MOVING\n[6.1] HOW\n[6.11] Go on.\n[6.12] Go back.\n[6.2] LIMITS\n[6.21] Stop there.\n")
    assert book.outline == ["6.0 MOVING", "-6.1 HOW", "--6.11", "--6.12", "-6.2 LIMITS", "--6.21"]


@pytest.mark.parametrize(
    ("items", "numbers"),
    [
        ("A. Deal Cards: Take eight.\nB. Play: Lay one.", ["4.5 A", "4.5 B"]),
        ("4.5 A Deal\nTake eight.\n4.5 B Play\nLay one.", ["4.5 A", "4.5 B"]),
        ("### A. Deal\nTake eight.\n### B. Play\nLay one.", ["4.5 A", "4.5 B"]),
        ("(a) take eight;\n(b) lay one.", ["4.5a", "4.5b"]),
        ("I. Deal. Take eight.\na. Or nine.\nII. Play. Lay one.", ["4.5.I", "4.5.II"]),
        ("I\tDeal. Take eight.\nII Play. Lay one.", ["4.5.I", "4.5.II"]),
        ("A. Deal\nB. Lay\n\nA. Deal: Take eight.\n\nB. Play: Lay one.", ["4.5 A", "4.5 B"]),
        ("a) Deal.\nb) Play.\n\nOr else:\na) Pass.\nb) Rest.", []),
    ],
)
def test_lettered_subrules(read, items, numbers):
    book = read(f"## 4.5 Turns\nEach turn has these steps.\n\n{items}\n\n## 4.6 End\nCount.", ".md")
    assert book.numbers == ["4.5", *numbers, "4.6"]
    assert [depth for depth, _ in book.rules] == [0, *[1] * len(numbers), 0]


def test_markdown_sections(read):
    book = read(
        "# Harbour\nFor two.\n## 2 Players\nYes.\n## 4.0 Turn\n### 1. Draw\nOne.\n### 2. Play\n"
        "```\n## 9.9 No\n```\n"
        "<!--\n## 9.8 No\n-->\n### 4.1 Ends\n#### Example\nSo.\n## Changes\n### 4.1 Ends\n1.1 Fixed typos.\n",
        ".md",
    )
    assert book.tree["title"] == "Harbour"
    assert book.outline == [
        *("none", "none 2 Players", "4.0 Turn", "-none 1. Draw", "-none 2. Play", "-4.1 Ends"),
        *("--none Example", "none Changes", "-none 4.1 Ends"),
    ]


def test_a_nested_list_of_links_is_a_table_of_contents(read):
    links = "1. [Setup](#a)\n2. [Play](#b)\n    1. [Sailing](#c)\n"
    book = read(f"## Contents\n{links}\n## 1. Setup\nDeal.\n## 2. Play\n### 2.1 Sailing\nGo.", ".md")
    assert book.outline == ["1 Setup", "2 Play", "-2.1 Sailing"]


def test_appendices_and_broken_words(read):
    book = read("9.1 Movement\nAll move-\nment is one-\nway.\nA. Parts\nA.1 Box\nOne.\nINDEX\nBox: A.1")
    assert book.outline == ["9.1 Movement", "A Parts", "-A.1 Box", "none INDEX"]
    assert book.text("9.1") == "All movement is one-way."


def test_only_two_spaces_at_a_line_end_are_kept(read):
    assert read("## 1.1 Ships\nSail \nfar.  \nRest. ", ".md").text("1.1") == "Sail\nfar.  \nRest."


@pytest.mark.parametrize("suffix", [".md", ".txt"])
def test_a_reference_in_a_heading_goes_where_it_is_checked(read, suffix):
    book = read("## 1.1 Ships (see 2.1)\nSail.", suffix)
    assert (book.outline, book.text("1.1")) == (["1.1 Ships"], "(see 2.1)\n\nSail.")
    assert book.text("1.1").at(5)[1:3] == (1, 19)


def test_front_matter(read):
    book = read('---\ntitle: "Harbour"\n---\n## 1.1 Ships\nSail.', ".md")
    assert (book.tree["title"], book.outline) == ("Harbour", ["1.1 Ships"])


def test_plain_text_becomes_paragraphs_lists_and_tables(read):
    book = read(
        "1.1 Parts\nYou need these.\n# of ships is `free`.\n• a board\n    ◦ folded\n• dice\n\n"
        "Roll    Result\n1-3     Miss\n4-6     Hit\n\n1.5 VP for each hit.\n"
    )
    html = book.html("1.1")
    assert "<p>You need these.</p><p># of ships is `free`.</p>" in html
    assert [html.count(tag) for tag in ("<ul>", "<li>", "<tr>")] == [2, 3, 3]


@pytest.mark.parametrize("suffix", [".md", ".txt"])
def test_comments_stay(read, suffix):
    comment = "<!-- cardgen-ignore: unknown-rule in the other book -->"
    book = read(f"## 1.1 Ships {comment}\nSail.\n{comment}\nSee 9.9. {comment}\n", suffix)
    assert book.outline == ["1.1 Ships"]
    assert book.text("1.1").count(comment) == 3


def test_a_long_section_is_cut_into_fields_that_fit(read):
    book = read("1.1 Words\n\n" + "Each word has its meaning.\n\n" * 9000)
    texts = [rule["text"] for _, rule in book.rules]
    assert max(map(len, texts)) < limits.FIELD_CHARACTERS
    assert sum(text.count("meaning") for text in texts) == 9000


SENTENCES = [
    "Ships stay in port until the storm has passed ({}).",
    "See rule {}. Then the next player moves.",
    "The toll is paid as {} says, and is 2.5 coins.",
    "Rule {} applies to this case as well as to the others.",
    "Skip this step (but see {}) and go on.",
]


@given(st.randoms(use_true_random=False), st.integers(36, 90), st.sampled_from(["\n", "\n\n"]))
def test_wrapping_at_any_width_finds_the_same_rules(read, random, width, gap):
    numbers = [f"{chapter}.{rule}" for chapter in (1, 2, 3) for rule in (1, 2, 3, 4)]
    rules = [
        f"{number} " + " ".join(random.choice(SENTENCES).format(random.choice(numbers)) for _ in range(3))
        for number in numbers
    ]
    assert read(gap.join(textwrap.fill(rule, width) for rule in rules)).numbers == numbers


def test_a_title_on_the_line_below_its_number(read):
    book = read("4.1.1\nCost.\nPay first.\nI\nFoil Ambush.\nCancel it.\nII\nResolve.\nHit.\n4.1.2\nGo on.\n")
    assert book.outline == ["4.1.1 Cost", "-4.1.1.I Foil Ambush", "-4.1.1.II Resolve", "4.1.2"]
    assert (book.text("4.1.1"), book.text("4.1.2")) == ("Pay first.", "Go on.")


def test_a_wrapped_title_is_whole_and_leaves_no_scrap_of_the_contents(read):
    book = read(
        "Contents\n5.1 Ships\n5.2 Limits and\n    Bans\n5.3 Ports\n\n"
        "[5.1] SHIPS\nSail.\n\n[5.2] LIMITS AND\nBANS\n\nStay.\n\n[5.3] PORTS\nRest.\n"
    )
    assert (book.outline, book.text("5.2")) == (["5.1 SHIPS", "5.2 LIMITS AND BANS", "5.3 PORTS"], "Stay.")


def test_a_step_keeps_its_name_in_the_title(read):
    book = read("4.3.1 Step 1: Roll Dice and Add Hits. Roll both.\n4.3.2 Step 2: Now deal the hits out.\n")
    assert book.outline == ["4.3.1 Step 1: Roll Dice and Add Hits", "4.3.2 Step 2"]


def test_numbers_in_round_brackets(read):
    book = read("(C1.2) FACING\n(C1.21) POSITION: A ship is in one hex.\n(C1.22) TURNS: See (C1.21).\n")
    assert book.outline == ["C1.2 FACING", "-C1.21 POSITION", "-C1.22 TURNS"]


def test_questions_and_a_list_of_tables_open_no_rule(read):
    book = read(
        "List of Tables\n3.1 Odds by terrain\n\n3. COMBAT\n3.1 Find the odds as follows:\n"
        "3.11 Add the factors;\n3.12 round down.\n3.2 Q. May I attack twice? No.\n"
        "QUESTIONS AND ANSWERS\n3.1 Must I attack?\nNo.\n3.11 Are halves kept?\nNo.\n"
    )
    assert book.numbers == ["3", "3.1", "3.11", "3.12", "3.2"]
    assert book.outline[-1] == "none QUESTIONS AND ANSWERS"


@pytest.mark.parametrize(("mark", "suffix"), [("", ".txt"), ("## ", ".md")])
def test_chapters_in_roman_numerals(read, mark, suffix):
    text = "{0}I. PLAYERS\nSeven.\n\n{0}II. UNITS\n1. ARMIES. They march.\n2. Fleets sail.\n\n"
    text += "{0}III. ORDERS\nWrite."
    book = read(text.format(mark), suffix)
    assert book.outline == ["I PLAYERS", "II UNITS", "-II.1 ARMIES", "-II.2", "III ORDERS"]


def test_a_list_is_the_rules_only_where_the_prose_cites_it(read):
    text = "1. Two sides play.\n2. Each throws thrice{}.\n3. A tie needs one more throw.\n"
    assert read(text.format(", except as rule 3 says")).numbers == ["1", "2", "3"]
    assert read(text.format("")).numbers == []


def test_one_missed_chapter_hides_no_others(read):
    titles = ["Ships", "Ports", "Whoever is last, loses.", "Storms", "Use of this Book."]
    assert read("".join(f"{n}. {t}\n\nText.\n\n" for n, t in enumerate(titles, 1))).numbers == list("1245")
