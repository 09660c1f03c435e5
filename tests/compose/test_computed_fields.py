import pytest

import cardgen
from tests.support import assert_marked, codes, diagnostics_of, told, write_game

TABLE = "Name,Cost,Hit Points,Qty\nCrab,1,4,2\nShark,3,6,1\n"


def game(computed):
    values = "values: {rate: 2, fees: {low: 5}}"
    return f"{values}\ndecks:\n  sea:\n    computed: {computed}\n    include: d.csv\n"


def cards_of(folder, text, table=TABLE, **options):
    return cardgen.load(write_game(folder, text, {"d.csv": table}), **options).cards


@pytest.mark.parametrize(
    ("expression", "results"),
    [
        ("cost * rate + 1", ["3", "7"]),
        ("this.hit_points - values.fees.low", ["-1", "1"]),
        ("this['Hit Points'] / 3", ["1.3333", "2"]),
        ("Hit_Points + count + len(title)", ["10", "12"]),
        ("'big' if cost > 1 else None", [None, "big"]),
        ("cost > 1", ["false", "true"]),
        ("['o'] * cost", [["o"], ["o", "o", "o"]]),
        ("'$rate'", ["$rate", "$rate"]),
        ("$rate", ["2", "2"]),
        ("later + 1", ["3", "5"]),
    ],
)
def test_what_an_expression_gives(tmp_path, expression, results):
    cards = cards_of(tmp_path, game(f'{{power: "{expression}", later: cost + 1}}'))
    assert [card.fields.get("power") for card in cards] == results


def test_a_cards_own_value_wins_unless_the_expression_uses_it(tmp_path):
    cards = cards_of(
        tmp_path, game("{hit_points: 9, cost: cost + 1, count: count * 2}"), TABLE + "Eel,0,,3\n"
    )
    assert [(card.fields["cost"], card.count) for card in cards] == [("2", 4), ("4", 2), ("1", 6)]
    assert [list(card.fields.values())[1] for card in cards] == ["4", "6", "9"]


@pytest.mark.parametrize(
    ("cost", "expression", "words"),
    [
        ("X", "cost * 2 + 1", "is `X`"),
        ("X", "cost * 2", "is `X`"),
        ("", "cost + 1", "is empty"),
        ("0", "6 // cost", "is `0`"),
    ],
)
def test_an_expression_that_fails_names_the_card_and_the_cell(tmp_path, cost, expression, words):
    found = diagnostics_of(
        tmp_path, game(f"{{power: {expression}, more: power + 1}}"), {"d.csv": f"{TABLE}Eel,{cost},1,1\n"}
    )
    [error] = [each for each in found if each.severity == "error"]
    assert f"the card `Eel`, whose `cost` {words}" in error.message
    assert (error.span.file[-5:], error.span.line, error.span.column) == ("d.csv", 4, 5 if cost else 1)
    assert error.hints[0].span.line == 4


def test_a_mistake_in_an_expression_is_reported_once_for_the_deck(tmp_path):
    found = assert_marked(
        tmp_path,
        """\
        decks:
          sea:
            each: {cost: 1-3}
            computed:
              a: cots + 1  # ! script-error
              b: cost +  # ! script-error
              c: $cost + 1  # ! script-error
              d: e  # ! cycle
              e: d + 1
              title: cost  # ! bad-value
            cards: [{text: $a $b $c $d}]
        """,
    )
    assert "Did you mean `cost`?" in told(found) and "without its `$`" in told(found)


@pytest.mark.parametrize(
    "expression",
    [
        "len",
        "1 << 400",
        "float('inf')",
        "'x' * 10000000000",
        "[0 for a in range(99999) for b in range(99999)]",
    ],
)
def test_what_cannot_be_printed_is_an_error(tmp_path, expression):
    [found] = diagnostics_of(
        tmp_path, f'decks: {{d: {{computed: {{a: "{expression}"}}, cards: [{{title: A}}]}}}}'
    )
    assert found.code in ("script-error", "over-limit") and "`A`" in found.message


@pytest.mark.parametrize(
    ("count", "code"),
    [
        ("1 - 2", "bad-value"),
        ("3 / 2", "bad-value"),
        ("two", "bad-value"),
        ("2 copies", "bad-value"),
        ("$nope", "unknown-slot"),
        ("99999 * 99999", "over-limit"),
    ],
)
def test_a_count_that_cannot_be(tmp_path, count, code):
    assert codes(diagnostics_of(tmp_path, f"cards: [{{count: {count}}}]")) == [code]
    assert codes(diagnostics_of(tmp_path, f"decks: {{d: {{cards: [{{count: {count}}}]}}}}")) == [code]


def test_a_computed_amount_is_a_fact_that_is_checked(tmp_path):
    assert_marked(
        tmp_path,
        """\
        decks:
          sea:
            computed: {power: cost + 2}
            cards:
              - {cost: 1, text: Deal $power., short: Deal 3.}
              - {cost: 1, text: Deal $power., short: Deal 4.}  # ! short-number
              - cost: 1
                clauses:
                  hit:
                    do: manual
                    with: {wounds: $this.power}
                    full: Deal $power.
                    short: Deal $this.cost.  # ! unprinted-argument short-number
        """,
    )


def test_a_variant_changes_what_is_computed_and_rules_print_it(tmp_path):
    text = game("{power: cost * rate, count: rate}") + (
        "rules: [{text: $shark.power of $decks.sea.count}]\n"
        "variants: {v: {title: V, patches: [{set: rate, to: 3}, {set: shark.cost, to: 4}]}}\n"
    )
    write_game(tmp_path, text, {"d.csv": "Name,Cost\nCrab,1\nShark,3\n"})
    assert [cardgen.load(tmp_path, variants=v).rules[0].text for v in ([], ["v"])] == ["6 of 4", "12 of 6"]
    assert [each.message for each in cardgen.check(tmp_path) if "`rate`" in each.message] == []
