"""Four games of different kinds, written with no Python. Two are held against the kits' own engines."""

import random
from collections import Counter
from fractions import Fraction

import pytest

import cardgen
from cardgen.engine.context import RunContext
from cardgen.engine.inputs import Inputs
from cardgen.engine.odds import odds_of_play
from cardgen.engine.play import play
from cardgen.engine.spec import Refused
from cardgen.engine.states import state_data
from cardgen.files import bundled_games
from cardgen.games.kremlin import state as kremlin
from cardgen.games.twilight_struggle import state as struggle
from tests.support import bundled_rules, codes
from tests.verbs.support import GAMES, played, ruleset_of, state_of

STATES = 2000
MAP = {"map.yaml": (bundled_games()["twilight_struggle"] / "map.yaml").read_text("utf-8")}


def game(tmp_path, name):
    return ruleset_of(tmp_path, (GAMES / f"{name}.yaml").read_text("utf-8"), MAP)


def result(ruleset, card, state, **inputs):
    try:
        return play(RunContext(ruleset, Inputs(**inputs)), [card], state).after
    except Refused:
        return None


@pytest.mark.parametrize("name", ["card_68", "wars", "orchard", "combat"])
def test_every_sentence_runs(tmp_path, name):
    game(tmp_path, name)
    [note] = cardgen.check(tmp_path)
    assert codes([note]) == ["sentence-count"]
    assert "0 are left to the players, and 0 match nothing" in note.message


@pytest.mark.slow
def test_card_68_in_words_does_what_the_kits_engine_does(tmp_path):
    words, kit, chance = game(tmp_path, "card_68"), bundled_rules("kremlin"), random.Random(68)
    refusals = retirements = 0
    for _ in range(STATES):
        posts = [o if chance.random() < 0.9 else "people" for o in kremlin.OFFICES] + ["candidate", "siberia"]
        men = {
            f"m{n}": {
                "at": post,
                "age": chance.randint(50, 95),
                "illness": (illness := chance.randint(0, 2)),
                "sanatorium": bool(illness) and post in kremlin.OFFICES and chance.random() < 0.5,
                "suspicion": chance.randint(0, 1),
                "declared": chance.randint(0, 3) * (post != "siberia"),
            }
            for n, post in enumerate(posts)
        }
        phase = "purge_phase" if chance.random() < 0.95 else "spy_investigation_phase"
        politicians = [
            kremlin.Politician(
                name, **man | {"declared": {"red": man["declared"]} if man["declared"] else {}}
            )
            for name, man in men.items()
        ]
        theirs = result(kit, "card_68", kremlin.State(tuple(politicians), phase))
        ours = result(words, "card_68", {"phase": phase, "men": men})
        assert (ours is None) == (theirs is None)
        if ours is None:
            refusals += 1
            continue
        assert ours["phase"] == theirs.phase
        for name, man in ours["men"].items():
            expected = vars(theirs[name]) | {"declared": theirs[name].declared.get("red", 0)}
            assert man == {key: expected[key] for key in man}
            retirements += man["at"] == "wall"
    assert 100 < refusals < STATES / 4 and retirements > 100


@pytest.mark.slow
def test_the_wars_in_words_do_what_the_kits_engine_does(tmp_path):
    words, kit, chance = game(tmp_path, "wars"), bundled_rules("twilight_struggle", []), random.Random(7)
    countries, empty = kit.value(struggle.MAP), state_of(words)
    targets = {
        "korean_war": ["South Korea"],
        "arab_israeli_war": ["Israel"],
        "indo_pakistani_war": ["India", "Pakistan"],
        "iran_iraq_war": ["Iran", "Iraq"],
        "brush_war": [name for name, country in countries.items() if country.stability <= 2],
    }
    seen = Counter()
    for _ in range(STATES):
        card, side = chance.choice(list(targets)), chance.choice(["us", "ussr"])
        target = chance.choice(targets[card])
        held = {
            name: {"us": chance.choice([0, 0, 1, 3, 5]), "ussr": chance.choice([0, 0, 1, 3, 5])}
            for name in (target, *countries[target].neighbours)
        }
        inputs = {"dice": [chance.randint(1, 6)], "choices": {"target": [target]}}
        influence = {name: struggle.Influence(**there) for name, there in held.items()}
        theirs = result(
            kit, card, struggle.State(turn=4, defcon=3, phasing=side, influence=influence), **inputs
        )
        ours = result(words, card, empty | {"you": side, "countries": empty["countries"] | held}, **inputs)
        assert ours["vp"] == theirs.vp
        assert ours["players"] == {s: {"military_ops": theirs.player(s).military_ops} for s in ("us", "ussr")}
        assert ours["countries"] == empty["countries"] | state_data(theirs.influence)
        seen[card, theirs.war.won, theirs.war.modifier < 0] += 1
    assert len(seen) == 20  # each war, won and lost, with and without a modifier


@pytest.mark.slow
def test_random_games_of_the_deck_builder_use_every_card_and_lose_none(tmp_path):
    ruleset, chance, reached = game(tmp_path, "orchard"), random.Random(25), set()

    def all_cards(state):
        piles = [state["supply"], state["compost"]]
        piles += [
            pile for own in state["players"].values() for pile in own.values() if isinstance(pile, tuple)
        ]
        return Counter(card for pile in piles for card in pile)

    def answer(question):
        eager = [option for option in question.options if option != "none"]
        return chance.choice(eager if chance.random() < 0.95 else list(question.options))

    def roll(sides, purpose=""):
        return chance.randint(1, sides)

    for _ in range(4):
        state = start = state_of(ruleset)
        for rule in ["setup", *["turn"] * 45]:
            context = RunContext(ruleset, Inputs(roller=roll, asker=answer, shuffler=roll))
            state = play(context, [rule], state).after
            reached |= {path.partition(".")[0] for path in context.reached}
            assert all_cards(state) == all_cards(start)
    assert len(ruleset.edition.cards) == 25 and reached >= set(ruleset.edition.card_ids)


def test_the_deck_builders_attack_spares_a_player_behind_a_hedge(tmp_path):
    hand = ["apple", "apple", "pear", "plum", "ladder"]
    start = {"players": {"bo": {"hand": hand, "yard": ["hedge"]}, "cy": {"hand": hand}}}
    after = played(game(tmp_path, "orchard"), "wasps", start, discard=["plum", "apple"]).after["players"]
    assert (after["ann"]["pennies"], after["bo"]["hand"]) == (2, tuple(hand))
    assert (after["cy"]["hand"], after["cy"]["discard"]) == (("apple", "pear", "ladder"), ("apple", "plum"))


def test_the_deck_builders_lasting_effects_add_up_over_a_turn(tmp_path):
    ann = {"hand": ["trader", "pear"], "yard": ["stall", "barn"]}
    outcome = played(
        game(tmp_path, "orchard"),
        "turn",
        {"players": {"ann": ann, "bo": {"yard": ["well"]}}},
        play=["trader", "pear", "none"],
        buy="hive",
    )
    steps = [step.text for step in outcome.steps]
    assert "Ann’s pennies: from 6 to 2." in steps  # 2 + 3 + 1, less a Hive at 5 − 1
    assert "hive" in outcome.after["players"]["ann"]["discard"]
    assert (outcome.after["you"], outcome.after["players"]["bo"]["hand"]) == ("bo", ("apple",))


@pytest.mark.parametrize(
    ("changes", "repulsed", "exchange", "routed"),
    [
        ({}, 2, 2, 2),  # 10 to 3 is the 3 column, and the ridge shifts it to 2
        ({"air_support": True}, 1, 2, 3),
        ({"target": "Town"}, 2, 2, 2),  # 5 to 1 stops at the 4 column, and the town shifts it to 2
        ({"target": "Farm"}, 0, 2, 4),
    ],
)
def test_the_combat_table_gives_the_odds_of_its_column(tmp_path, changes, repulsed, exchange, routed):
    ruleset = game(tmp_path, "combat")
    areas = {"Ridge": {"defenders": 3}, "Town": {"defenders": 1}, "Ford": {"attackers": 5}}
    areas["Farm"] = {"attackers": 5, "defenders": 1}
    odds = odds_of_play(ruleset, ["attack"], state_of(ruleset, {"areas": areas} | changes))
    sixths = {"repulsed": repulsed, "exchange": exchange, "routed": routed}
    assert {end.after["result"]: chance for chance, end in odds.results} == {
        name: Fraction(count, 6) for name, count in sixths.items() if count
    }


def test_the_combat_odds_are_a_table_of_the_rule(tmp_path):
    game(tmp_path, "combat")
    assert cardgen.load(tmp_path).rules[1].tables[1]["rows"] == [
        ["Result: Repulsed", "1/3 (33.3%)"],
        ["Result: Exchange; Ridge’s defenders: 2", "1/3 (33.3%)"],
        ["Result: Routed; Ridge’s defenders: 1", "1/3 (33.3%)"],
    ]
