from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from cardgen.diagnostics import Report
from cardgen.engine.spec import Refused
from cardgen.engine.states import read_state, state_data
from cardgen.games.twilight_struggle.state import China, Player
from cardgen.model.tree import to_tree
from tests.games.twilight_struggle.positions import (
    WARS,
    editions,
    positions,
    rules,
    run,
    run_at_random,
    said,
    sample,
    seeds,
)


def cards_in(state):
    return state.deck + state.discards + state.us.hand + state.ussr.hand + sum(state.waiting.values())


def claimed(**changes):
    return sample(initiative="us", claimed=True, **changes)


@pytest.mark.slow
@given(positions(), editions, seeds)
def test_a_whole_turn_keeps_every_card_and_ends_in_a_legal_state(state, variants, seed):
    rounds = 6 if state.turn <= 3 else 7
    state = replace(state, us=replace(state.us, space_box=0), ussr=replace(state.ussr, space_box=0))
    ids = ["deal", "initiative", "headlines", *["action_round"] * 2 * rounds]
    after = run_at_random(ids, state, variants, seed).after
    assert (after.us.rounds, after.ussr.rounds, cards_in(after)) == (rounds, rounds, cards_in(state))
    assert read_state(to_tree(state_data(after)), rules(variants), Report()) == after
    with pytest.raises(Refused, match="End the turn"):
        run("action_round", after, variants)
    assert run("end_of_turn", after, variants).after.china.face_up


@pytest.mark.slow
@given(positions(), editions)
def test_hands_are_filled_to_the_editions_size(state, variants):
    size = (8 if state.turn <= 3 else 9) + (variants is None or "larger_hands" in variants)
    after = run("deal", state, variants).after
    assert (after.us.hand, after.ussr.hand, cards_in(after)) == (size, size, cards_in(state))
    assert set(after.waiting) == {era for era, turn in [("mid_war", 4), ("late_war", 8)] if state.turn < turn}


@pytest.mark.slow
@given(st.integers(0, 30), st.integers(0, 9), st.integers(0, 9))
def test_a_new_era_deals_the_old_deck_first(deck, us, ussr):
    after = run("new_era", sample(deck=deck, us=Player(hand=us), ussr=Player(hand=ussr))).after
    order = [side for n in range(10) for side, held in (("ussr", ussr), ("us", us)) if n < 10 - held][:deck]
    assert (after.ussr.from_old_deck, after.us.from_old_deck) == (order.count("ussr"), order.count("us"))
    assert after.discards == 0


def test_the_first_headline_is_over_before_the_second_is_chosen():
    outcome = run(
        "headlines",
        ussr_headline=["scoring_card", "other_card"],
        us_headline=["other_card", "scoring_card"],
        ussr_ops=1,
        us_ops=1,
        favours=["us", "us"],
        points=["2", "5"],
    )
    assert said(outcome).index("scores 2 VP") < said(outcome).index("Headline 2")
    assert (outcome.after.vp, outcome.after.ussr.ops, outcome.after.us.ops) == (10, 2, 0)


@pytest.mark.parametrize(("us_box", "ussr_box", "shown"), [(4, 3, 2), (3, 3, 0), (5, 4, 0)])
def test_box_four_shows_both_headlines(us_box, ussr_box, shown):
    state = sample(us=Player(hand=2, space_box=us_box), ussr=Player(hand=2, space_box=ussr_box))
    outcome = run_at_random(["headlines"], state, None, 1)
    assert said(outcome).count("The USSR shows its headline") == shown


@pytest.mark.parametrize(
    ("card", "use", "extra", "legal"),
    [
        *((war, "event", {}, False) for war in WARS),
        *(("other_card", use, {}, False) for use in ("influence", "coup", "realign")),
        *((card, "event", {}, True) for card in ("five_year_plan", "missile_envy", "grain_sales")),
        ("missile_envy", "coup", {}, False),
        ("other_card", "event", {"changes_influence": "yes"}, False),
        ("other_card", "event", {"changes_influence": "no"}, True),
        ("brush_war", "space", {"dice": [6]}, True),
        ("scoring_card", "event", {"favours": "ussr", "points": 1}, True),
    ],
)
def test_a_claimants_first_card(card, use, extra, legal):
    outcome = run("action_round", claimed(), card=card, use=use, **extra)
    after = outcome.after
    assert ("void" not in said(outcome)) == legal
    assert (after.initiative, after.us.hand, after.us.rounds, after.us.ops) == ("us", 1, 1, 0)
    assert after.influence == outcome.before.influence


def test_the_limits_end_with_the_first_round_and_never_bind_the_opponent():
    cards = {"card": ["other_card"] * 3, "use": ["coup"] * 3, "ops": ["2", "3"]}
    outcome = run("action_round action_round action_round", claimed(), **cards)
    assert said(outcome).count("void") == 1
    assert outcome.after.us.ops == 3


def test_an_illegal_china_card_changes_sides():
    after = run("action_round", claimed(china=China(holder="us")), card="china_card", use="coup").after
    assert (after.china, after.us.hand, after.us.ops) == (China(holder="ussr", face_up=False), 2, 0)


def test_a_claim_lasts_into_the_next_turn_without_its_limits():
    ids = "initiative end_of_turn initiative action_round"
    after = run(ids, claim="yes", card="other_card", use="coup", ops=3).after
    assert (after.initiative, after.claimed, after.us.ops) == ("us", False, 3)


def test_without_the_rule_the_ussr_always_acts_first():
    after = run("action_round", sample(initiative="us"), ["wars"], card="other_card", use="coup", ops=2).after
    assert (after.ussr.rounds, after.us.rounds) == (1, 0)


def test_what_is_owed_is_listed():
    outcome = run("initiative scoring", claim="yes", favours="us", points=1)
    assert [(owed.phase, owed.who) for owed in outcome.pending] == [
        ("Now", "ussr"),
        ("Next Space Race attempt", "ussr"),
        ("First Action Round", "us"),
    ]


@pytest.mark.parametrize(
    ("ids", "changes", "reason"),
    [
        ("deal", {"turn": 11}, "no turn 11"),
        ("deal", {"defcon": 1}, "game is over"),
        ("deal", {"defcon": 6}, "no DEFCON 6"),
        ("deal", {"us": Player(space_box=9)}, "no box 9"),
        ("deal", {"us": Player(space_box=8, space_failures=1)}, "no box left"),
        ("deal", {"us": Player(rounds=2)}, "more than one ahead"),
        ("deal", {"in_play": "other_card"}, "in_play"),
        ("deal", {"played": frozenset(["korea_war"])}, "korean_war"),
        ("deal", {"headlines": 2}, "before the turn's first headline"),
        ("deal", {"turn": 3, "deck": 2, "discards": 3}, "too few cards"),
        ("initiative", {"headlines": 1}, "before the headlines"),
        ("initiative", {"claimed": True}, "already"),
        ("headlines", {"headlines": 2}, "over"),
        ("headlines", {"ussr": Player()}, "empty"),
        ("action_round", {"ussr": Player(), "china": China(holder="us")}, "empty"),
        ("space_race", {"ussr": Player(hand=1, space_box=8)}, "finished the Space Race"),
        ("realignment", {"influence": {}}, "No country can be the target"),
        ("end_of_turn", {"turn": 10}, "the last"),
    ],
)
def test_a_bad_state_gets_a_reason(ids, changes, reason):
    with pytest.raises(Refused, match=reason):
        run(ids, sample(**changes))


@pytest.mark.parametrize(
    ("ids", "changes", "choices", "reason"),
    [
        ("action_round", {"china": China(holder="us")}, {"card": "china_card"}, "is with the US"),
        ("action_round", {}, {"card": "china_card", "use": "event"}, "has no event"),
        ("action_round", {}, {"card": "scoring_card", "use": "coup"}, "no Ops"),
        ("action_round", {"played": frozenset(WARS)}, {"card": "brush_war"}, "played already"),
        ("action_round", {"ussr": Player()}, {"card": "other_card"}, "is empty"),
        ("space_race", {"ussr": Player(hand=1, space_box=4)}, {"card": "korean_war"}, "needs 3 Ops"),
        ("headlines", {}, {"ussr_headline": "china_card"}, "comes from the hand"),
        ("initiative", {"vp": -1}, {"claim": "yes"}, "holds the initiative already"),
        ("realignment", {}, {"target": "Chile"}, "no influence of the US"),
    ],
)
def test_an_illegal_choice_gets_its_own_reason(ids, changes, choices, reason):
    with pytest.raises(Refused, match=reason):
        run(ids, sample(**changes), **choices)
