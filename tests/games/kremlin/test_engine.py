"""What the worked examples in cards/kremlin/examples/ cannot show: odds, short states and impossible ones."""

from fractions import Fraction

import pytest

from cardgen.engine.context import RunContext
from cardgen.engine.inputs import Inputs, MissingInput
from cardgen.engine.odds import odds
from cardgen.engine.spec import Refused
from cardgen.engine.timing import Owed
from cardgen.games.kremlin.coup import free_votes
from cardgen.games.kremlin.state import Politician, Purge, State
from tests.games.kremlin.politburos import run, sample
from tests.support import bundled_rules

HISTORICAL = ("historical",)


def few(*men):
    return State(tuple(Politician(*man) for man in men))


def test_a_chief_alone_is_enough_to_play_the_card():
    outcome = run(few(("Orlov", "party_chief", 70)))
    assert outcome.after["Orlov"].age == 73
    assert not outcome.pending


def test_a_lone_chief_can_fall_with_no_purger_in_the_state():
    after = run(few(("Orlov", "party_chief", 70)), variants=["variation_1"], dice=[20]).after
    assert (after["Orlov"].at, after["Orlov"].age) == ("siberia", 70)


def test_yeltsin_is_known_by_his_surname():
    after = run(few(("Orlov", "party_chief", 70), ("Boris N. YELTSIN", "candidate", 55))).after
    assert after["Boris N. YELTSIN"].card == "yeltsin_after"


def test_two_chiefs_imply_the_coup_and_the_closed_office():
    state = few(("A", "party_chief", 70), ("B", "party_chief", 60))
    assert run(state, "parade", variants=HISTORICAL).after.closed == ("ideology_chief",)
    with pytest.raises(Refused, match="already taken place"):
        run(state, variants=HISTORICAL)


def test_nominations_skip_the_closed_office_in_a_state_that_does_not_name_it():
    state = sample("two_presidents", coup=False, closed=())
    assert run(state, "new_cabinet", variants=HISTORICAL).after.at("ideology_chief") == []


def test_with_no_economy_minister_one_chief_nominates_unopposed():
    state = sample(Yeltsin={"at": "siberia"})
    after = run(state, "card_68", "replacement", variants=HISTORICAL, dice=[1]).after
    assert [man.name for man in after.chiefs] == ["Gorbachev"]
    assert (after["Antonov"].at, after["Gorbachev"].age) == ("kgb_head", 63)


def test_the_second_chief_vetoes_whatever_the_order_of_the_list():
    state = sample(politicians=sample().politicians[::-1])
    after = run(
        state, "card_68", "replacement", variants=HISTORICAL, dice=[1], accept="no" + " yes" * 5
    ).after
    assert (after["Gorbachev"].age, after["Yeltsin"].age) == (64, 61)


def test_a_chief_in_the_sanatorium_leaves_the_other_to_act_alone():
    state = sample("two_presidents", Gorbachev={"sanatorium": True})
    after = run(state, "rehabilitation", variants=HISTORICAL, rehabilitate="Titov", sponsor="Yeltsin").after
    assert (after["Gorbachev"].age, after["Yeltsin"].age) == (63, 66)


def test_one_faction_with_both_chiefs_waves_twice():
    state = sample("two_presidents", Yeltsin={"declared": {"red": 1}})
    assert run(state, "parade", variants=HISTORICAL).after.waves == {"red": 2}


def test_the_promotion_follows_the_man_and_not_the_office():
    tried = run(sample(), "card_68", "spy_investigation", alibi="yes").after
    swapped = tried.with_man("Yeltsin", at="sport_minister").with_man("Sokolov", at="economy_minister")
    assert run(swapped, "replacement", promotion="kgb_head", move="nobody").after["Yeltsin"].at == "kgb_head"


def test_a_tie_in_age_goes_by_the_printed_age_or_is_asked():
    tie = {"Kozlov": {"at": "siberia"}, "Markov": {"age": 72}}
    with pytest.raises(MissingInput, match="Ilyin and Markov are the same age"):
        run(sample(**tie), "replacement")
    assert run(sample(**tie), "replacement", elder="Markov").after["Markov"].at == "kgb_head"
    printed = sample(**tie).with_man("Ilyin", printed_age=60).with_man("Markov", printed_age=61)
    assert run(printed, "replacement").after["Markov"].at == "kgb_head"


def test_an_empty_politburo_ends_the_game_with_no_winner_named_before_the_historical_coup():
    after = run(few(("A", "party_chief", 70)), "card_68", "replacement", "parade").after
    assert (after.game_over, after.winners) == (True, ())


def test_the_view_uses_the_new_titles():
    rows = {name: after for name, _, after in run(sample(), variants=HISTORICAL, dice=[1]).rows()}
    assert rows["Gorbachev"].startswith("President, age 63")
    assert rows["Fomin"].startswith("Cabinet Minister (FM)")
    assert rows["Closed"] == "Ideology Chief"


@pytest.mark.parametrize(
    ("variants", "name", "chances"),
    [
        (["variation_1"], "Gorbachev", {"siberia": Fraction(1, 20), "party_chief": Fraction(19, 20)}),
        (["variation_4"], "Kozlov", {"wall": Fraction(1, 2), "siberia": Fraction(1, 2)}),
        (["historical"], "Fomin", {"wall": Fraction(1, 6), "foreign_minister": Fraction(5, 6)}),
    ],
)
def test_exact_odds(variants, name, chances):
    state = sample()
    assert (
        odds(bundled_rules("kremlin", variants), lambda turn: turn.run("card_68", state)[name].at) == chances
    )


@pytest.mark.parametrize(
    ("changes", "reason"),
    [
        ({"Kozlov": {"name": "FOMIN"}}, "2 politicians are called FOMIN"),
        ({"Kozlov": {"name": "Nobody"}}, "cannot be called Nobody"),
        ({"Kozlov": {"at": "sport_minister"}}, "Kozlov and Sokolov are at `sport_minister`"),
        ({"Kozlov": {"at": "party_chief"}}, "has room for 1 in this edition"),
        ({"Kozlov": {"at": "candidate"}}, "has room for 5"),
        ({"Kozlov": {"illness": 3}}, "Kozlov is dead"),
        ({"Titov": {"sanatorium": True}}, "both in Siberia and in the Sanatorium"),
        ({"Kozlov": {"printed_age": 70}}, "younger than his printed age"),
        ({"Kozlov": {"co_chief": True}}, "is not at `party_chief`"),
        ({"Kozlov": {"card": "card_68"}}, "cannot have the card"),
        ({"Kozlov": {"card": "yeltsin"}, "Fomin": {"card": "yeltsin_after"}}, "have a card of Yeltsin"),
        ({"closed": ("ideology_chief",)}, "never closes"),
        ({"purge": Purge("Stalin")}, "No politician is called Stalin"),
        ({"purge": Purge("Titov")}, "cannot be purged"),
        ({"purge": Purge("Gorbachev", "Antonov")}, "cannot purge"),
        ({"purge": Purge("Gorbachev"), "phase": "parade_phase"}, "cannot be under way"),
        ({"owed": (Owed("card_68.recall", "Fomin"),)}, "Nothing can be owed"),
        ({"winners": ("red",)}, "`game_over` is not set"),
        ({"game_over": True}, "The game is over"),
    ],
)
def test_an_impossible_state_is_refused_with_the_reason(changes, reason):
    with pytest.raises(Refused, match=reason):
        run(sample(**changes))


@pytest.mark.parametrize(
    ("changes", "reason"),
    [
        ({"Fomin": {"at": "party_chief"}}, "has room for 2"),
        ({"Fomin": {"at": "ideology_chief"}}, "nobody can hold it"),
        ({"Gorbachev": {"co_chief": True}}, "Only the Chief who joined"),
    ],
)
def test_an_impossible_state_after_the_historical_coup(changes, reason):
    with pytest.raises(Refused, match=reason):
        run(sample("two_presidents", **changes), "parade", variants=HISTORICAL)


def test_a_free_vote_releases_a_man_whom_an_earlier_clause_bound():
    bound = run(sample()).after
    ruleset = bundled_rules("kremlin", ())
    freed = free_votes(bound, RunContext(ruleset, Inputs()), who=("economy_minister",))
    assert [item.who for item in bound.owed if item.clause == "card_68.votes"] == ["Gorbachev", "Yeltsin"]
    assert [item.who for item in freed.owed if item.clause == "card_68.votes"] == ["Gorbachev"]
