import pytest
from hypothesis import given
from hypothesis import strategies as st

from cardgen.compose.citations import could_cite, find_citations
from cardgen.diagnostics import Report, Span
from cardgen.model.citation_targets import CitationTarget, CitationTargets
from cardgen.model.tree import Text


def entries(titles, prefix="", file="game.yaml"):
    pairs = titles.items() if isinstance(titles, dict) else ((number, "") for number in titles.split("|"))
    return {
        n: CitationTarget(prefix + n, title, Span(file, line)) for line, (n, title) in enumerate(pairs, 1)
    }


def cite(text, **known):
    report = Report()
    found = find_citations(Text(text, Span("a.md", 10, 5)), CitationTargets(**known), report)
    return [run for _, _, run in found], list(report)


def targets(text, **known):
    runs, diagnostics = cite(text, **known)
    assert diagnostics == []
    return [run.target for run in runs]


def codes(text, **known):
    return [diagnostic.code for diagnostic in cite(text, **known)[1]]


SPELLINGS = {
    "Levels fall (7.5, 7.8).": "7.5|7.8",
    "Rule 6.4 ends the game.": "6.4",
    "Break the tie, see 6.5.": "6.5",
    "Do this as §3.2 says.": "3.2",
    "Skip 6.11-6.51 in this game.": "6.11|6.51",
    "Skip 6.11–6.51.": "6.11|6.51",
    "They may raid (4.2.2-.3).": "4.2.2|4.2.3",
    "Provinces count (1.3.2-3).": "1.3.2|1.3.3",
    "It triggers under rule 603.7d.": "603.7d",
    "Follow rules 601.2b and 601.2f–h.": "601.2b|601.2f|601.2h",
    "Deal as 4.5 B says.": "4.5 B",
    "Pay first (see\n6.2.3) and then move.": "6.2.3",
    "Units stop [6.1].": "6.1",
    "Units stop \\[6.1\\].": "6.1",
    "See **rule 6.1** and *§ 6.2*.": "6.1|6.2",
    "No retreat (EXC: 9.3).": "9.3",
    "Replace it (by Event, 5.1.1).": "5.1.1",
    "Move as described in 3.4, then stop.": "3.4",
    "See Case 6.12 for the cost.": "6.12",
    "Sections 2.1 through 2.4 are optional.": "2.1|2.4",
    "Outrage follows (8.2.6.II).": "8.2.6.II",
    "It breaks (A7.3).": "A7.3",
    "Supply . . . . . . 6.5": "6.5",
    "They starve, see Naval Supply, 7.8.": "7.8",
    "Place it (such as by Commitment 6.4).": "6.4",
    "As described in 3.4 units stop.": "3.4",
    "Its cost is halved (7.5).": "7.5",
    "Pay the total cost (9.9).": "9.9",
    "Retreat (but not 7.4) unless 7.6 is in effect (→7.7).": "7.4|7.6|7.7",
    "Supply, 6.3": "6.3",
    "See rule 603, “Triggers.”": "603",
}


@pytest.mark.parametrize(("text", "numbers"), SPELLINGS.items())
def test_every_spelling_is_linked(text, numbers):
    assert could_cite(text)
    assert targets(text, rules=entries(numbers)) == numbers.split("|")


@pytest.mark.parametrize(("text", "numbers"), SPELLINGS.items())
def test_every_spelling_is_checked(text, numbers):
    others = entries("|".join(f"{chapter}.99" for chapter in ("1", "3", "4", "6", "7", "A7", "8")))
    _, diagnostics = cite(text, rules=others)
    assert [found.message for found in diagnostics] == [f"There is no rule {n}." for n in numbers.split("|")]


NOT_REFERENCES = [
    "Cards are 2.5 inches (6.3 cm) wide.",
    "It is over in 1.1 s, in 2.5 h or in 0.5 ms, and fits in 1.3 GiB.",
    'Cards are 2.5 x 3.5" (6.3 x 8.8 cm), or (2.5 in).',
    "An 8 1/2 x 11 sheet, from 1985-86, on pages 23-24, hits on a 4-6.",
    "This is v1.2, or Version 1.3 (V1.4), rev. 2.1.3, of the Living Rules 2.3.",
    "Play Robot 2.0 (Robot 2.0) or see Robot 2.0.",
    "Printed on 1.2.2021 (3.4.2021), not 25.12.91 or 01.02.03.",
    "It sells for $4.99 (€3.50), or 2.95 dollars.",
    "Odds of 1.5:1 (1.5-1) or 2.5 to 1 shift left.",
    "Pay 2.5 coins, gain 1.5 VP and move 1.5x as far (1.5x).",
    "You can see 2.5 hexes and rule 3 provinces.",
    "Half of 7 (3.5) is rounded up; a die's average (3.5) too.",
    "The result is 3.2, and 7 / 2 = 3.5.",
    "A game takes 1.5-2.5 hours (1.2 to 2.4 hours).",
    "See Figure 2.3 and Table 4.7 (Fig. 3.3).",
    "Weight: 2.5. Speed 3.1. (+1.5) (-2.5) (0.5) (4.2%)",
    "Start at 10.30 am with 1.000 men, under CC BY-SA 4.0.",
    "Give each card 2 tokens. Draw a card 3 times. Discard cards 2 at a time.",
    "See 5.3 in the Playbook, and rule 9.9 of the Campaign Guide.",
    "Type `see 9.9`, or open [the page](https://example.org/rule/9.9) <!-- see 9.9 -->.",
    "```\nsee 9.9\n```\nPay $toll.9.9 or ${rules.9.9} from notes_1.2.3 and lib.so.3.1.4.",
    "A gun (7.62mm) has a length of 4.3 in hex (2.04). Odds are 13 to 5 (2.6).",
    "New in 2.4: the Second Edition (2.2) needs the module (3.6.7 or later). Call 1.800.555.1234.",
    "Woods cost more (B13.3). That is the rule I mean, as in Chapter IV.",
    "| Wood | 1.5 | 2.5 |",
]


@pytest.mark.parametrize("text", NOT_REFERENCES)
@pytest.mark.parametrize("rules", ["1.1|2.1|3.1|4.1|5.1|6.1|9.1", "1.2|1.5|2.0|2.3|2.5|3|3.2|4.0|4.2|6.3"])
def test_other_numbers_are_left_alone(text, rules):
    known = {"rules": entries(rules), "cards": entries("1|2|3"), "names": frozenset({"Robot 2.0"})}
    assert cite(text, **known) == ([], [])


def test_roman_numerals_are_checked_in_a_book_that_uses_them():
    rules = entries("I|II|II.1|IV|IV.2")
    assert targets("See Rule II.1, Section IV and also IV.2.", rules=rules) == ["II.1", "IV", "IV.2"]
    assert codes("See Section XIV. Fleets sail (IX.6).", rules=rules) == ["unknown-rule"] * 2


def test_a_name_hides_its_number_even_after_a_cue():
    assert codes("Play Golden Rule 2.7.", rules=entries("2.1")) == ["unknown-rule"]
    assert codes("Play Golden Rule 2.7.", rules=entries("2.1"), names=frozenset({"Golden Rule 2.7"})) == []


def test_a_game_without_numbers_is_checked_only_where_the_prose_is_plain():
    assert codes("Gain more (4.2), as in 4.2.1. Play Card 7. Break rule 1.") == []
    assert codes("Follow rule 4.2, and see 4.3.") == ["unknown-rule", "unknown-rule"]


@pytest.mark.parametrize("text", ["Card 68", "Play card #68.", "See Card No. 68", "Card 068 replaces it."])
def test_cards(text):
    assert targets(text, cards=entries("68", "card")) == ["card68"]
    assert codes(text, cards=entries("67")) == ["unknown-card"]


def test_both_ends_of_a_card_range():
    assert targets("Remove Cards 12-15 and 20.", cards=entries("12|15|20")) == ["12", "15", "20"]
    assert codes("Remove Cards 12-16.", cards=entries("12|15")) == ["unknown-card"]


def test_ours_comes_before_the_base_game_unless_the_prose_says_otherwise():
    known = {"rules": entries("6.4", "ours"), "base_rules": entries("6.4|6.5")}
    runs, _ = cite("See 6.4, see 6.5, base rule 6.4 and rule 6.4 of the base game.", **known)
    assert [run.kind for run in runs] == ["rule", "base_rule", "base_rule", "base_rule"]
    assert codes("See base rule 6.6.", **known) == ["unknown-rule"]


def test_a_diagnostic_has_its_place_and_the_nearest_rule():
    _, (found,) = cite("First.\nThen stop (7.8).", rules=entries({"7.1": "Go", "7.6": "Halt", "8.1": "End"}))
    assert found.span == Span("a.md", 11, 12, 3)
    assert found.hints[0].message == "The nearest is 7.6 (Halt)."


def test_a_title_beside_an_unknown_number_gives_the_suggestion():
    _, (found,) = cite("Play Card 86 (Coup).", cards=entries({"68": "Coup", "85": "Purge"}))
    assert found.hints[0].message == "Did you mean 68 (Coup)?"


def test_removed_and_wrong_kind():
    known = {"rules": entries("6.4"), "cards": entries("68")}
    assert codes("See Card 6.4 and rule 68.", **known) == ["wrong-kind"] * 2
    absent = {"absent_rules": entries("6.5"), "absent_cards": entries("69"), "base_rules": entries("6.5")}
    assert codes("See 6.5 and Card 69.", **known, **absent) == ["removed-reference"] * 2


TITLED = entries({"2.0": "Actions", "2.1": "Recruit", "2.2": "Anoint", "2.3": "Anoint Again", "3.1": "Score"})


@pytest.mark.parametrize(
    "text",
    [
        "Anoint (2.1)",
        "You may **Anoint** (see 2.1).",
        "See rule 2.1, “Anoint.”",
        "See 2.1 (Anoint).",
        "Anoint (3.1)",
    ],
)
def test_a_title_that_belongs_to_another_number(text):
    runs, (found,) = cite(text, rules=TITLED)
    assert (found.severity, found.code, len(runs)) == ("warning", "title-mismatch", 1)
    assert "2.2" in found.message
    assert found.hints[0].span == TITLED["2.2"].span


@pytest.mark.parametrize(
    "text",
    [
        "Anoint (2.2)",
        "Actions (2.1)",
        "Anoint (2.0)",
        "Anoint (2.3)",
        "you score (2.1)",
        "a High Score (2.1)",
    ],
)
def test_titles_that_fit(text):
    assert codes(text, rules=TITLED) == []


def test_ranges_follow_the_order_of_the_game():
    base = entries("6.11|6.4")
    assert codes("See 6.11-6.4.", base_rules=base) == ["backwards-range"]
    assert codes("See 6.11-6.4.", base_rules=base, decimal=True) == []
    assert codes("See 6.4-6.11.", base_rules=base, decimal=True) == ["backwards-range"]
    assert codes("See 6.11-6.4.", rules=base) == []  # as printed
    assert codes("See 6.4-6.1.", rules=entries("6.1|6.4")) == ["backwards-range"]


def test_spellings_of_one_number():
    rules = entries("4.5|4.5 A|4.5 B|6.1|7.0")
    assert targets("See 4.5b, 4.5(b), 4.5.B and section 7.", rules=rules) == ["4.5 B"] * 3 + ["7.0"]
    assert targets("See 4.5 A unit may move.", rules=rules) == ["4.5"]
    assert codes("See 4.5 C and 6.10.", rules=rules) == ["unknown-rule"] * 2


def test_an_item_of_a_list_inside_a_rule():
    rules = {"6.2": CitationTarget("turn", "", Span("a.md"), "1. Draw.\n2. Play: (a) a ship or (b) a port.")}
    assert targets("See 6.2.2, see 6.2b.", rules=rules) == ["turn", "turn"]
    assert codes("See 6.2.3, see 6.2c.", rules=rules) == ["unknown-rule"] * 2


def test_a_rule_may_be_cited_for_what_it_says():
    def with_text(text):
        return TITLED | {"2.1": TITLED["2.1"]._replace(text=text)}

    assert codes("Anoint (2.1)", rules=with_text("You cannot anoint a new recruit.")) == []
    assert codes("Anoint (2.1)", rules=with_text("Next comes Anoint (2.1).")) == ["title-mismatch"]


PIECES = [
    *"0129.-–(), \n*`$[]#§bB",
    "see ",
    "rule ",
    "Card ",
    "Cards ",
    "2.1",
    "2.2",
    "68",
    "<!--",
    "-->",
    "Anoint ",
]


@given(st.lists(st.sampled_from(PIECES), max_size=40).map("".join))
def test_links_are_in_order_and_as_typed(text):
    report = Report()
    found = find_citations(Text(text), CitationTargets(rules=TITLED, cards=entries("68")), report)
    edges = [edge for start, end, _ in found for edge in (start, end)]
    assert edges == sorted(edges)
    assert all(run.text == text[start:end] for start, end, run in found)
    assert could_cite(text) or not (found or list(report))


def test_the_nearest_rule_is_the_base_games_if_only_that_has_the_section():
    known = {
        "rules": entries({"1.1": "Start", "2.1": "Ties"}),
        "base_rules": entries({"2.2": "Moves", "8.1": "End"}),
    }
    _, found = cite("See 8.2, and see 2.3.", **known)
    assert [each.hints[0].message for each in found] == [
        "The nearest is 8.1 (End).",
        "The nearest is 2.1 (Ties).",
    ]
