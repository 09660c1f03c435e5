"""Books of each numbering, from the file to the diagnostics."""

from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

import cardgen
from cardgen.model.options import TableOptions
from cardgen.model.tree import Text
from tests.read.rulebook.books import Checked, check
from tests.support import run, write_game

BOOKS = {
    "hyphens": (
        "## 1. Flying\n### 1-1. Launch\n**1-1-1.** Raise a kite. (See 1-2-1.)\n\n"
        "**1-1-2.** A torn kite stays down. (See 1-9-4.)\n### 1-2. Wind\n"
        "**1-2-1.** On a 1-2, wait 2-3 turns. See rule 7-3.\n\n1-3 Calm\n\n4-6 Gale\n",
        "1|1-1|1-1-1|1-1-2|1-2|1-2-1",
        "1-9-4|7-3",
    ),
    "colons": (
        "## Court\n#### 1:1\nIt is flat. See 1:2.\n#### 1:2\nIt is long (see 1:1, 2:9).\n"
        "## Time\n#### 2:1\nAn hour.\n#### 2:2\nA break comes at odds of 3:1, or by 10:30.\n",
        "1:1|1:2|2:1|2:2",
        "2:9",
    ),
    "odds are no rules": (
        "## 1.1 Combat\nSee 1.2 and rule 1.7.\n\n1:1 Retreat\n\n1:2 Rout\n\n1:3 Ruin\n\n## 1.2 End\nStop.\n",
        "1.1|1.2",
        "1.7",
    ),
    "letters": (
        "## Article 4: Starts\n- 4a) Boats line up.\n- 4b) The horn sounds.\n## Article 5: Protests\n"
        "- 5a) A false start (see [Regulation 4f](#4f)) is void.\n    - 5a1) See Regulation 4b7.\n"
        "## Article A: Time\n- A1) Roll 2d6, as in Regulation A2.\n- A2) See Regulation A5.\n",
        "4|4a|4b|5|5a|5a1|A|A1|A2",
        "4f|4b7|A5",
    ),
    "paragraphs": (
        "## § 1 Name\n(1) Der Verein heißt Hafen.\n\n(2) Es gilt § 2 (1) und § 26 BGB.\n## § 2 Zweck\n"
        "(1) Siehe § 1 Abs. 2.\n\n(2) Es gilt § 1 (19), nicht § 2 Abs. 7.\n",
        "1|1 (1)|1 (2)|2|2 (1)|2 (2)",
        "1 (19)|2 (7)",
    ),
    "hundreds": (
        "## 100. Basics\n### 101. Trees\n102. Each player has three trees.\n102.1. See rule 104. Baskets.\n"
        "103. Apples never move. See rule 109.\n104. Baskets\n105. A basket holds ten apples.\n",
        "100|101|102|102.1|103|104|105",
        "109",
    ),
    "alone on a line": (
        "Club Rules\n\n101\nBring a biscuit.\n\n102\nWho breaks rule 101 washes up.\n\n"
        "103\nRule 102 does not apply to guests. See rule 140.\n",
        "101|102|103",
        "140",
    ),
    "bullets": (
        "### 1.1 Picking\n1.1.1 Pick one.\n### 1.2 Keywords\n- **Ripe** (1.2.1): may be picked.\n"
        "- **Sour** (1.2.2): is worthless.\n- **Windfall**: drops (1.2.3).\n  - 1.2.3a On grass: it keeps.\n"
        "  - 1.2.3b On stone: it spoils.\n"
        "### 1.3 Turn\n- **Pick** (1.1.1): first.\n- **Sell** (4.4.4): last.",
        "1.1|1.1.1|1.2|1.2.1|1.2.2|1.2.3a|1.2.3b|1.3",
        "4.4.4",
    ),
    "articles and sections": (
        "ARTICLE I\n\nSection 1. We race.\n\nSection 2. See Article II, Section 2.\n\nARTICLE II\n\n"
        "Section 1. We pay, as Section 3 of Article I says.\n\nSection 2. See Article V.\n",
        "I|I.1|I.2|II|II.1|II.2",
        "V",
    ),
    "run into the line before": (
        "101.\n\nShips sail.\n\n101.1.\n\nThey tack 101.2.\n\nThey run, see rule 101.3.\n\n"
        "102. Ports\n\n102.1. Pay as follows: 102.1a. One coin, as in 102.1b. Then go.\n",
        "101|101.1|101.2|102|102.1|102.1a",
        "101.3|102.1b",
    ),
    "a list that Markdown counts": (
        "## 1. Spiel\n1. Eins.\n1. Zwei, siehe Ziffer 2.2.\n## 2. Ende\n1. Nach Ziffer 1.3.\n1. Aus.\n",
        "1|1.1|1.2|2|2.1|2.2",
        "1.3",
    ),
}


@pytest.mark.parametrize("style", BOOKS)
def test_the_numbering_is_learnt(tmp_path, style):
    text, numbers, unknown = BOOKS[style]
    book = check(tmp_path, text)
    assert book.numbers == numbers.split("|")
    assert book.unknown() == unknown.split("|")


@given(
    st.sampled_from(["{}.{}.{}", "{}-{}-{}", "{}{b}{}", "{A}{1}.{2}", "{}.{B}.{2}", "{}0{}.{}"]),
    st.sampled_from(["{} ", "{}. ", "- {}) ", "**{}** ", "[{}] ", "### {} "]),
    st.lists(st.tuples(*[st.integers(2, 3)] * 2), min_size=2, max_size=3),
)
def test_any_series_is_found_and_checked(tmp_path_factory, shape, mark, sizes):
    def number(*parts):
        first, second, _third = parts
        letters = {"A": "_ABC"[first], "b": "_abcd"[second], "B": "_ABCD"[second]}
        return shape.replace("{}{b}{}", "{0}{b}{2}").replace("{}.{B}", "{0}.{B}").format(*parts, **letters)

    places = [
        (c, s, r) for c, (m, n) in enumerate(sizes, 1) for s in range(1, m + 1) for r in range(1, n + 1)
    ]
    numbers, missing = [number(*place) for place in places], number(1, 2, 9)
    rules = [f"{mark.format(each)}Sail on\n\nPay, as rule {numbers[-1]} says." for each in numbers]
    book = check(tmp_path_factory.mktemp("series"), "\n\n".join([*rules, f"Then see rule {missing}."]))
    assert (book.numbers, book.unknown()) == (numbers, [missing])


SLASHES = "1/1 Sail first.\n\n1/2 Trade next (see 1/1).\n\n1/3 Rest last. See rule 1/7.\n\n2/1 Count up.\n"


def test_an_unknown_numbering_is_warned_of_and_can_be_stated(tmp_path):
    warnings = check(tmp_path, SLASHES).of("warning")
    assert {each.code for each in warnings} == {"unread-numbering"}
    assert "--numbering 1/1" in warnings[0].hints[0].message
    write_game(tmp_path, "include: [{file: rules.md, numbering: 3/4}]")
    for book in (
        check(tmp_path, SLASHES, table=TableOptions(numbering=Text("3/4"))),
        check(tmp_path, f"---\nnumbering: 3/4\n---\n{SLASHES}", "other.md"),
        Checked(tmp_path),
    ):
        assert (book.numbers, book.unknown(), book.of("warning")) == (
            ["1/1", "1/2", "1/3", "2/1"],
            ["1/7"],
            [],
        )


def test_the_numbering_can_be_stated_on_the_command_line(tmp_path):
    (path := tmp_path / "rules.md").write_text(SLASHES)
    said = run("check", path, "--numbering", "3/4").output
    assert "Read 4 numbered rules" in said and "There is no rule 1/7" in said


def test_a_stated_word_and_a_numbering_that_fits_nothing(tmp_path):
    options = TableOptions(numbering=Text("Canon 3"))
    assert check(tmp_path, "Canon 1 We sail.\n\nCanon 2 We pay.", table=options).numbers == ["1", "2"]
    assert [each.code for each in check(tmp_path, "We sail.", table=options).diagnostics] == [
        "unread-numbering"
    ]


def test_check_says_what_it_covered(tmp_path):
    (tmp_path / "rules.md").write_text("## 1.1 Ships\nSee 1.2 and 1.3.\n## 1.2 Ports\nRest (1.1).")
    covered = "Read 2 numbered rules (such as 1.1), and checked 3 references."
    assert covered in run("check", tmp_path / "rules.md").stdout
    assert covered in run("check", tmp_path / "rules.md", "--format", "json").stderr


@pytest.mark.slow
def test_build_says_so_too_even_if_nothing_changed(tmp_path):
    (tmp_path / "rules.md").write_text("## 1.1 Ships\nSee 1.1.")
    for _ in range(2):
        assert "checked 1 reference." in run("build", tmp_path / "rules.md", "-o", tmp_path / "out").stdout


def test_a_doubtful_reference_is_a_warning(tmp_path):
    rules = "".join(f"## 1.{n} Part\nText.\n" for n in range(1, 12))
    book = check(tmp_path, f"{rules}Combat 1.40 is over. See Article 9 of the Treaty, ст. 217 НК. See 1.41.")
    assert (book.unknown("warning"), book.unknown()) == (["1.40", "9", "217"], ["1.41"])


@pytest.mark.parametrize(
    ("words", "number"),
    [
        ("как требует статья 217 налогового кодекса", "217"),
        ("under article 82.1 of that treaty", "82.1"),
        ("see rule 1.2.6.5", "1.2.6.5"),
        ("see rule VII.1", "VII.1"),
    ],
)
def test_a_number_that_does_not_fit_the_series_is_doubtful(tmp_path, words, number):
    rules = "".join(f"## 1.{n} Part\nText.\n" for n in range(1, 12))
    book = check(tmp_path, f"{rules}Pay, {words}. See rule 1.12 and rule 3.1.")
    assert (book.unknown("warning"), book.unknown()) == ([number], ["1.12", "3.1"])


@pytest.mark.parametrize("line", ["**1.3. .** Élan wins.", "Deal. 1.3 «Ход» ends.", "0 1.3 ÉLAN wins."])
def test_a_rule_that_was_not_understood_makes_no_errors(tmp_path, line):
    book = check(tmp_path, f"## 1.1 Ships\nSee 1.3, 1.3.1 and 1.1.4.\n## 1.2 Ports\nPay.\n\n{line}")
    assert book.unknown() == ["1.1.4"]


def test_a_book_that_mostly_cites_another_gets_warnings(tmp_path):
    book = check(tmp_path, "## 1.1 Ships\n" + " ".join(f"See 7.{n}." for n in range(1, 7)))
    assert (len(book.unknown("warning")), book.of("error")) == (6, [])


def test_one_volume_of_several(tmp_path):
    book = check(
        tmp_path,
        "B1.1 Start\n\na. Line up:\n\ni. in pairs;\n\nii. in order;\n\niii. at once.\n\n"
        "b. Wait one and a half (1.5) hours.\n\n"
        "B1.2 End\n\nSee Article B1.1b, Article B1.1a.iii, Article C4.2 and Article B1.7, F1 Cars excepted.",
    )
    assert book.numbers == ["B1.1", "B1.1a", "B1.1b", "B1.2"]
    assert (book.unknown("warning"), book.unknown()) == (["C4.2"], ["B1.7"])


def test_links_to_anchors(tmp_path):
    book = check(
        tmp_path,
        "# Harbour\n## Setup\nDeal.\n## 1.1 Tolls {#pay}\nPay.\n## 1.2 Ports\n"
        "[*Deal*](#setup), [pay](#pay), [tolls](#11-tolls), [here](#1.2), [lost](#storms), [gone](#1.9).",
    )
    links = [(run.text, run.target) for run in book.rules["1.2"].text.runs if run.kind == "rule"]
    assert links == [
        ("Deal", "rule-setup"),
        ("pay", "rule-tolls"),
        ("tolls", "rule-tolls"),
        ("here", "rule-ports"),
    ]
    assert (book.unknown(), [each.span.column for each in book.of("warning")]) == (["1.9"], [74])


LOCALE = Path(cardgen.__file__).with_name("locale")
SENTENCES = {
    "en": "This is the end of the turn, and you may rest under Article 9.",
    "de": "Das ist das Ende, und der Zug wird nicht gezählt, siehe Abschnitt 9.1.",
    "fr": "Le tour est fini pour les joueurs et les cartes de la règle 9 sont perdues.",
    "es": "El turno es para los jugadores y las cartas del artículo 9.",
    "it": "Il turno è finito per gli altri che non giocano con la regola 9.",
    "pt": "Os jogadores não podem usar uma carta do artigo 9 em cada turno.",
    "nl": "Het spel is niet voorbij en een speler van regel 9 mag door.",
    "pl": "Gracz nie może się ruszyć, jeśli jest na polu według zasady 9.",
    "ru": "Игрок не может ходить, если это запрещено в правиле 9 и на карте.",
    "ar": "لا يمكن أن يتحرك اللاعب في هذا الدور وفق المادة 9.",
    "he": "שחקן לא יכול לזוז על הלוח לפי סעיף 9.",
}


@pytest.mark.parametrize("language", ["en", *sorted(path.stem for path in LOCALE.glob("*.po"))])
def test_each_language_is_detected_and_its_references_are_checked(tmp_path, language):
    book = check(tmp_path, f"## 1.1 Abc\n{SENTENCES[language]}")
    assert (book.edition.definition.language, book.unknown()[0][0]) == (language, "9")


def test_a_given_language_wins(tmp_path):
    assert check(tmp_path, SENTENCES["de"], languages=("nl",)).edition.definition.language == "nl"
    assert check(tmp_path, f"---\nlanguage: fi\n---\n{SENTENCES['de']}").edition.definition.language == "fi"


def test_a_summary_line(tmp_path):
    book = check(
        tmp_path, "## 1.1 Tolls\nPay.\n\n> [!SUMMARY] Pay first,\n> then sail (1.9).\n\n> [!NOTE] Rare."
    )
    rule = book.rules["1.1"]
    assert (rule.summary.typed, rule.text.typed.split()) == (
        "Pay first, then sail (1.9).",
        ["Pay.", ">", "[!NOTE]", "Rare."],
    )
    assert book.of("error")[0].span[1:3] == (5, 14)


def test_a_cited_chapters_long_list_is_no_run_of_chapters(tmp_path):
    items = "".join(f"{n}. Teams pay the fee.\n" for n in range(1, 9))
    book = check(tmp_path, f"## 1 Start\nSee Section 3.\n## 2 Fees\n{items}## 3 End\nStop.")
    assert [number for number in book.numbers if "." not in number] == ["1", "2", "3"]


@pytest.mark.parametrize(
    ("text", "numbers", "unknown"),
    [
        ("3.6 Knights jump.\n\n3.7 a. Pawns step.\n\n3.8 See Articles: 3.7, 3.9.", "3.6 3.7 3.8", "3.9"),
        ("## 1.07.332 Wars\n## 1.07.3321 Leaders\nFight (1.07.3322).", "1.07.332 1.07.3321", "1.07.3322"),
        ("## 1.04 Terms\n## 1.04.9 Dice\nRoll (1.04.10).", "1.04 1.04.9", "1.04.10"),
        ("".join(f"Part {n}\t\b\n" for n in range(9)) + "\n1.1 Ships\n\nSee 1.2.", "1.1", "1.2"),
    ],
)
def test_numbers_that_look_like_something_else(tmp_path, text, numbers, unknown):
    book = check(tmp_path, text)
    assert (book.numbers, book.unknown()) == (numbers.split(), [unknown])


@pytest.mark.parametrize("caption", ["Contents\n", ""])
def test_contents_with_numbers_alone_on_their_lines(tmp_path, caption):
    titles = {"1.1": "Ships", "1.2": "Ports", "2.1": "Late Tolls", "2.2": "Storms"}
    contents = "".join(f"{number}\n{title}\n" for number, title in titles.items())
    rules = "".join(f"{number} {title}\nPay a coin.\n" for number, title in titles.items())
    book = check(tmp_path, f"Harbour\n\n{caption}{contents}\n{rules}", "rules.txt")
    assert (book.numbers, [each.code for each in book.diagnostics]) == (list(titles), ["left-out"])
    assert not any("Storms" in rule.text.typed for rule in book.edition.all_rules if rule.text)


def test_bullets_that_cite_later_rules_are_no_rules(tmp_path):
    changes = "".join(f"●{number} – Delete the last word.\n" for number in ("1.1", "1.2", "1.2", "1.3"))
    rules = "".join(f"1.{n} Ships\nPay a coin.\n\n" for n in range(1, 4))
    book = check(tmp_path, f"1.0 Start\nThese have changed.\n{changes}\n{rules}", "rules.txt")
    assert (book.numbers, book.diagnostics) == (["1.0", "1.1", "1.2", "1.3"], [])


def test_a_letter_where_all_rules_have_a_digit_is_doubtful(tmp_path):
    rules = "".join(f"## 1.{n} Ships\nPay.\n" for n in range(1, 11))
    book = check(tmp_path, f"{rules}See rule 1.a. See rule 1.12.")
    assert (book.unknown("warning"), book.unknown()) == (["1.a"], ["1.12"])
