import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from cardgen.engine.spec import Refused
from tests.games.twilight_struggle.positions import (
    WARS,
    board,
    countries,
    positions,
    rules,
    run,
    run_at_random,
    said,
    sample,
    seeds,
)

# The lowest winning roll, VP and Military Ops, as on the published cards.
CARDS = dict.fromkeys(WARS, (4, 2, 2)) | {"brush_war": (3, 1, 3)}


def test_the_map_is_whole():
    assert len(countries()) == 84
    assert sum(len(country.neighbours) for country in countries().values()) == 2 * 112
    next_to = {side: {n for n, c in countries().items() if c.superpower == side} for side in ("us", "ussr")}
    assert next_to["us"] == {"Canada", "Cuba", "Japan", "Mexico"}
    assert next_to["ussr"] == {"Afghanistan", "Finland", "North Korea", "Poland", "Romania"}


@pytest.mark.slow
@settings(max_examples=200)
@given(positions(), st.sampled_from(WARS), st.sets(st.sampled_from(["wars", "defender"])), seeds)
def test_any_war_ends_as_the_rules_say(before, card, variants, seed):
    outcome = run_at_random([card], before, variants, seed)
    after, war = outcome.after, outcome.after.war
    me = "ussr" if card in ("korean_war", "arab_israeli_war") else before.phasing
    foe = {"us": "ussr", "ussr": "us"}[me]

    def controls(side, other, name):
        needed = countries()[name].stability
        return (
            before.held(side, name) >= needed and before.held(side, name) - before.held(other, name) >= needed
        )

    target = countries()[war.target]
    penalty = sum(controls(foe, me, name) for name in target.neighbours) + (target.superpower == foe)
    if "defender" in variants or card == "arab_israeli_war":
        penalty += controls(foe, me, war.target)
    needed, vp, military_ops = CARDS[card]
    face = int(said(outcome).split("The roll is ")[1][0])
    won = face - penalty >= needed
    backed = "wars" not in variants or (
        war.attacker is not None and before.held(me, war.attacker) > before.held(foe, war.attacker)
    )
    assert (war.side, war.modifier, war.won) == (me, -penalty, won)
    assert after.player(me).military_ops == military_ops * backed
    assert after.vp - before.vp == vp * (won and backed) * (1 if me == "us" else -1)

    mine, theirs = before.held(me, war.target), before.held(foe, war.target)
    allowed = {mine}
    if won and "wars" not in variants:
        allowed = {mine + theirs}
    elif won and backed:
        allowed |= {1, countries()[war.attacker].stability if controls(me, foe, war.attacker) else 1}
    assert after.held(me, war.target) in allowed
    assert after.held(foe, war.target) == (0 if won else theirs)
    assert after.influence | {war.target: None} == before.influence | {war.target: None}


@pytest.mark.parametrize(("outcome", "left"), [("keep", 2), ("stability", 3), ("foothold", 1)])
def test_the_three_outcomes(outcome, left):
    state = sample(influence=board(North_Korea=(0, 3), South_Korea=(3, 2)))
    after = run("korean_war", state, dice=[4], outcome=outcome).after
    assert (after.held("us", "South Korea"), after.held("ussr", "South Korea")) == (0, left)


def test_level_influence_in_the_attacker_is_no_backing():
    state = sample(vp=0, influence=board(North_Korea=(2, 2), South_Korea=(1, 0)))
    after = run("korean_war", state, dice=[6]).after
    assert (after.vp, after.ussr.military_ops, after.held("us", "South Korea")) == (0, 0, 0)
    with pytest.raises(Refused, match="no lead"):
        run("korean_war", state, dice=[6], outcome="foothold")


def test_only_three_brush_war_targets_lack_an_attacker():
    attackers = dict(rules().engine.tables["unstable_attackers"](rules()).rows)
    assert {target for target, names in attackers.items() if names == "—"} == {
        "Italy",
        "Greece",
        "Spain/Portugal",
    }
    assert attackers["Turkey"] == "Syria"
    assert attackers["Algeria"] == "Saharan States, Tunisia"
    assert "Israel" not in attackers


@pytest.mark.parametrize(
    ("card", "choices", "reason"),
    [
        ("brush_war", {"target": "Cuba"}, "stability 1 or 2"),
        ("brush_war", {"target": "Turkey", "attacker": "Greece"}, "outside Europe"),
        ("brush_war", {"target": "Haiti", "attacker": "Cuba"}, "stability 1 or 2"),
        ("brush_war", {"target": "Italy", "attacker": "Greece"}, "Italy has none"),
        ("arab_israeli_war", {"attacker": "Iraq"}, "neighbour"),
        ("indo_pakistani_war", {"target": "India", "attacker": "India"}, "Pakistan"),
        ("korean_war", {"target": "Japan"}, "South Korea"),
    ],
)
def test_an_illegal_target_or_attacker_gets_a_reason(card, choices, reason):
    with pytest.raises(Refused, match=reason):
        run(card, dice=[6], **choices)
