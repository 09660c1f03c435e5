import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

import cardgen
from tests.support import assert_marked, codes, diagnostics_of, told, write_game

GAME = """
units: {coins: [coin, coins]}
values:
  toll: 3
  fee_coins: 1
  coins: {port: 2, sea: $values.coins.port}
  crew: [cook, mate, master]
  range: 4-6
  motto: Pay $toll first
terms:
  cook: {name: Cook, article: the}
  mate: {name: Mate, article: the}
  master: {name: Harbour Master, short: HM, article: the}
base_rules: {"6.4": End of the game}
rules:
  - {id: start, title: Start, number: 6.9}
  - {id: tolls, title: Tolls}
variants:
  dear: {title: Dear ports, patches: [{set: toll, to: 5}]}
cards:
  - {id: fog, title: Fog, number: 12, cost: 2}
"""


def card_with(tmp_path, **keys):
    return cardgen.load(write_game(tmp_path, f"{GAME}  - {json.dumps(keys)}\n")).cards[-1]


@pytest.mark.parametrize(
    ("typed", "printed"),
    [
        ("Pay $toll.", "Pay 3."),
        ("${toll}rd $values.toll", "3rd 3"),
        ("$5 or $X, $$toll, US$ and ${X}", "$5 or $X, $toll, US$ and ${X}"),
        ("$toll枚", "3枚"),
        ("$fee_coins, $coins.sea, $coins.sea.number", "1 coin, 2 coins, 2"),
        ("$coins", "port: 2 coins; sea: 2 coins"),
        (
            "$crew; $crew.or; $crew.2; $crew.count",
            "Cook, Mate and Harbour Master; Cook, Mate or Harbour Master; Mate; 3",
        ),
        (
            "$master.the pays $cook.the, not $mate.plural or $master.short",
            "The Harbour Master pays the Cook, not Mates or HM",
        ),
        ("$range", "4–6"),
        ("$motto", "Pay 3 first"),
        ("$tolls $tolls.title $fog $fog.number $fog.cost", "6.10 Tolls Fog 12 2"),
        ("$base_rules.6.4: $base_rules.6.4.title", "6.4: End of the game"),
        ("$variants.dear: $variants.dear.toll", "Dear ports: 5"),
        ("{{ 7*7 }} <d6> <!-- kept -->", "{{ 7*7 }} <d6> <!-- kept -->"),
    ],
)
def test_slots_print(tmp_path, typed, printed):
    assert card_with(tmp_path, text=typed).text == printed


def test_short_text_uses_short_names(tmp_path):
    assert card_with(tmp_path, short="$crew / $crew.and / $master.name").short == (
        "Cook, Mate, HM / Cook, Mate and HM / Harbour Master"
    )


def test_a_field_that_is_one_slot_keeps_its_shape(tmp_path):
    fields = card_with(tmp_path, aboard="$crew", either="$crew.or").fields
    assert fields == {"aboard": ["Cook", "Mate", "Harbour Master"], "either": "Cook, Mate or Harbour Master"}


def test_a_bare_name_is_an_argument_before_it_is_a_value(tmp_path):
    clauses = {
        "pay": {
            "do": "manual",
            "with": {"toll": 9, "who": "cook"},
            "full": "$who pays $toll, not $values.toll.",
        },
        "owe": {"do": "manual", "with": {"who": "$pay.who"}, "full": "Then $who rests.", "run_on": True},
    }
    assert card_with(tmp_path, clauses=clauses).text == "The Cook pays 9, not 3. Then the Cook rests."


def test_a_bare_table_has_no_slots(tmp_path):
    (tmp_path / "deck.csv").write_text("title,text\nFox,Pay $toll or $$5 (see 2.1)\n")
    assert cardgen.load(tmp_path / "deck.csv").cards[0].text == "Pay $toll or $$5 (see 2.1)"


def test_faulty_slots(tmp_path):
    found = assert_marked(
        tmp_path,
        """\
        values:
          toll: 3
          both: 1
          ping: $pong  # ! cycle
          pong: $ping
          echo: Say $echo  # ! cycle
        terms: {both: {name: Twin}}
        icons: {sword: sword.svg}
        rules: [{id: tolls, title: Tolls}]
        cards:
          - text: $tol  # ! unknown-slot
          - text: $toll.high  # ! unknown-slot
          - text: $both  # ! ambiguous-slot
          - text: $cards.tolls  # ! wrong-kind
          - text: $terms.x $values.y  # ! unknown-term unknown-value
          - text: $rules.x $cards.y  # ! unknown-rule unknown-card
          - text: $base_rules.9.9  # ! unknown-rule
          - text: Use [sword] or [swrod], not [4]  # ! unknown-icon
          - back: nowhere  # ! unknown-card
        """,
        {"sword.svg": '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 1 1"/>'},
    )
    assert "Did you mean `toll`?" in told(found)


@pytest.mark.slow
@pytest.mark.parametrize("shape", ["{0} {0} {0} {0}", "[{0}, {0}, {0}, {0}]"])
def test_slots_cannot_multiply_without_limit(tmp_path, shape):
    values = "".join(f"  v{n + 1}: {shape.format(f'$v{n}')}\n" for n in range(30))
    assert "over-limit" in codes(
        diagnostics_of(tmp_path, f"values:\n  v0: word\n{values}cards: [{{text: $v30}}]")
    )


def test_a_long_chain_of_slots_is_no_traceback(tmp_path):
    values = "".join(f"  v{n}: $v{n + 1}\n" for n in range(2000))
    assert "over-limit" in codes(
        diagnostics_of(tmp_path, f"values:\n{values}  v2000: 1\ncards: [{{text: $v0}}]")
    )


PARTS = [
    "$",
    "{",
    "}",
    ".",
    " ",
    "toll",
    "crew",
    "fog",
    "tolls",
    "values",
    "cards",
    "variants",
    "dear",
    "base_rules",
    "6.4",
    "1",
    "0",
    "title",
    "count",
    "the",
    "text",
    "²",
]


@given(st.lists(st.sampled_from(PARTS), max_size=9).map("".join))
def test_any_slot_is_filled_or_reported_at_its_own_line(tmp_path_factory, text):
    folder = tmp_path_factory.mktemp("slots")
    game = f"{GAME}  - {json.dumps({'text': '$' + text, 'extra': '$' + text})}\n"
    errors = [each for each in diagnostics_of(folder, game) if each.severity == "error"]
    assert {(each.span.line, bool(each.hints)) for each in errors} <= {(game.count("\n"), True)}
    if not errors and "$" not in text and text[:1].isascii() and text[:1].isalpha():
        assert "$" not in cardgen.load(folder).cards[-1].text


KNOWN_SLOTS = {
    "toll": "3",
    "values.coins.sea": "2 coins",
    "crew.1": "Cook",
    "crew.count": "3",
    "fog": "Fog",
    "cards.fog.cost": "2",
    "tolls.title": "Tolls",
    "variants.dear.toll": "5",
    "base_rules.6.4": "6.4",
    "master.the": "the Harbour Master",
}


@given(
    st.lists(
        st.tuples(st.sampled_from(list(KNOWN_SLOTS)), st.booleans(), st.sampled_from(" ,;)")), min_size=1
    )
)
def test_any_run_of_known_slots_prints_their_values(tmp_path_factory, slots):
    typed = "".join((f"${{{path}}}" if braced else f"${path}") + after for path, braced, after in slots)
    folder = write_game(tmp_path_factory.mktemp("slots"), f"{GAME}  - text: 'x {typed}x'\n")
    printed = "".join(KNOWN_SLOTS[path] + after for path, _, after in slots)
    assert cardgen.load(folder).cards[-1].text == f"x {printed}x"


@pytest.mark.parametrize("slot", ["$ray.Bite", "$ray.bite", "${ray.Bite}", "$this.BITE"])
def test_a_field_is_found_however_its_heading_is_spelt(tmp_path, slot):
    folder = write_game(tmp_path, "include: d.csv", {"d.csv": f"Name,Bite,Text\nRay,1,Deal {slot} wounds.\n"})
    assert cardgen.load(folder).cards[0].text == "Deal 1 wounds."


def test_a_capital_after_a_slots_dot_that_names_nothing_prints_with_a_warning(tmp_path):
    [found] = diagnostics_of(
        tmp_path, "cards: [{title: Ray, Bite: 1, text: Deal $ray.Biet., note: $ray.Biet}]"
    )[:1]
    assert (found.severity, found.code) == ("warning", "unknown-slot") and "`Bite`" in told([found])
    [card] = cardgen.load(tmp_path).cards
    assert (card.text, card.fields["note"]) == ("Deal Ray.Biet.", "Ray.Biet")
