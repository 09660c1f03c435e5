"""Results worked out from the abridged rules, beyond the kit's own examples."""

import pytest

from cardgen.engine.spec import Refused
from cardgen.games.gorbachev.view import pravda_odds

FACES = range(1, 7)


@pytest.mark.parametrize("number", FACES)
def test_pravda_falls_to_its_number_or_more(run, number):
    state = {"pravda": {"russia": {3: number}}}
    after = [run("move_down", state, [face], marker="russia").after for face in FACES]
    assert [each.people["russia"] for each in after] == [4] * (number - 1) + [3] * (7 - number)
    assert [bool(each.pravda) for each in after] == [True] * (number - 1) + [False] * (7 - number)


def test_pravda_odds(rules):
    assert pravda_odds(rules).rows == (
        ("Alone", "never", "17%", "33%", "50%", "67%", "83%"),
        ("With Vremya", "never", "33%", "50%", "67%", "83%", "always"),
    )


def test_each_vremya_changes_a_roll_once(run):
    after = run("move_down", {"vremya": {"cpsu": 2}}, [5], marker="cpsu", vremya="lower lower").after
    assert (after.people["cpsu"], after.vremya) == (4, {})


@pytest.mark.parametrize(("face", "way"), [(1, "lower"), (6, "higher")])
def test_vremya_stays_on_the_die(run, face, way):
    with pytest.raises(Refused, match=f"cannot go {way}"):
        run("change_roll", dice=[face], vremya=way)


def test_nothing_blocks_a_move_up(run, sample):
    state = {"people": sample.people | {"baltics": 1, "cpsu": 2}}
    after = run("move_up move_up", state, marker="baltics cpsu").after
    assert (after.people["baltics"], after.people["cpsu"]) == (2, 3)
    assert (after.mvd, after.pravda) == (sample.mvd, sample.pravda)


def test_the_last_mvd_leaves_the_way_open(run):
    after = run("move_down move_down", marker="baltics baltics", mvd_spent="yes").after
    assert (after.people["baltics"], after.mvd) == (2, {})


def test_coups_use_up_politicians_then_kgb_then_the_game(run):
    five = " ".join(["coup"] * 5)
    after = run(five, {"support": 2}, coup="fizzles " * 5, politicians="1 1").after
    assert (after.support, after.opposition, after.efforts, after.kgb) == (0, 3, 4, 0)
    assert after.result == "overthrown"


def test_a_successful_coup_ends_the_turn_there(run):
    choices = {"gorbachev": "at_work", "arrow": "down", "marker": "caucasus", "coup": "succeeds"}
    outcome = run("turn_sequence", {"season": "summer", "efforts": 0}, **choices)
    assert outcome.steps[-1].text == "The Coup succeeds. You lose."
    assert (outcome.after.president, outcome.pending) == (None, [])


def test_a_treaty_can_set_off_a_coup(run, sample):
    state = {"assets": sample.assets | {"military_might": 1}, "doctrine": "sinatra_doctrine"}
    choices = {"unit": "army", "units": 2, "earned": 1, "penalty": "military_might", "coup": "succeeds"}
    after = run("arms_control", state, **choices).after
    assert (after.armies, after.result) == (0, "overthrown")


def test_only_a_six_elects_dukakis(run):
    assert [run("election", dice=[face]).after.president for face in FACES] == ["bush"] * 5 + ["dukakis"]


def test_the_election_is_held_once(run):
    assert run("election election", dice=[6]).after.president == "dukakis"


def test_the_year_is_asked_only_beside_winter(run):
    state = {"season": "summer", "efforts": 0}
    after = run("time_forward " * 4, state, year="1988 1989").after
    assert (after.season, after.year, after.cards_left) == ("summer", 1989, 8)


def test_the_first_card_starts_the_calendar(run):
    after = run("setup time_forward", season="spring", year=1985, keep_efforts="no").after
    assert (after.season, after.year, after.cards_left, after.efforts) == ("spring", 1985, 26, 0)


def test_a_bonus_with_no_room_is_not_offered(run):
    outcome = run("bonuses", {"rotated": frozenset({"military_might"}), "controlled": {}})
    assert outcome.after == outcome.before


def test_what_the_turn_still_owes(run):
    outcome = run("plan_bonus media_bonus", path="russia")
    assert [owed.text for owed in outcome.pending] == [
        "You may cash in the Military Might marker.",
        "Hold the election.",
    ]


@pytest.mark.parametrize(
    ("id_", "state", "choices", "reason"),
    [
        ("might_bonus", {}, {"path": "russia", "box": 4}, "do not control box 4"),
        ("might_bonus", {}, {"path": "russia", "box": 0}, "cannot stand in the Moscow Coup box"),
        ("might_bonus", {"controlled": {"cpsu": frozenset({1})}}, {}, "control no box where"),
        ("coup", {}, {"coup": "fizzles", "politicians": 4}, "of 3"),
        ("coup", {}, {"marker": "russia"}, "From box 4"),
        ("send_kgb", {"kgb": 0}, {}, "you have 0"),
        ("arms_control", {"armies": 0, "nukes": 0}, {}, "no army or Nuke"),
        ("release_ally", {"allies": 0}, {}, "no Warsaw Pact ally"),
        ("change_roll", {"vremya": {}}, {}, "no Vremya"),
        ("time_forward", {"cards_left": 0}, {}, "no card left"),
        ("efforts", {"efforts": 0}, {"efforts": 0, "spend": "russia"}, "takes 1 Effort, and you have 0"),
        ("efforts", {}, {"efforts": 0, "spend": "central_asia"}, "no box above"),
        ("might_bonus", {}, {"path": "caucasus"}, "control no box without a Pravda"),
        ("bonuses", {}, {"bonus": "five_year_plan five_year_plan"}, "not rotated"),
        ("earn_efforts", {"gorbachev": "on_vacation"}, {"earn": "speech"}, "on vacation"),
        ("arms_control", {"nukes": 0}, {"allowed": "yes", "unit": "nuke"}, "no Nuke unit"),
    ],
)
def test_an_illegal_play_gets_its_reason(run, id_, state, choices, reason):
    with pytest.raises(Refused, match=reason):
        run(id_, state, **choices)


@pytest.mark.parametrize(
    ("state", "reason"),
    [
        ({"people": {"russia": 3}}, "The Baltics marker is missing"),
        ({"people": {"russia": 6}}, "cannot be in box 6: its boxes run from 0 to 5"),
        ({"assets": {"five_year_plan": -1}}, "cannot be in box -1"),
        ({"people": {"russia": 0, "cpsu": 0}}, "Russia and CPSU cannot set off a Coup together"),
        ({"mvd": {"cpsu": {1: 1}}}, "cannot stand on the CPSU Path"),
        ({"mvd": {"russia": {0: 1}}}, "outside the Moscow Coup box"),
        ({"mvd": {"central_asia": {4: 1}}}, "cannot share box 4"),
        ({"pravda": {"russia": {2: 7}}}, "cannot bear the number 7"),
        ({"controlled": {"russia": frozenset({9})}}, "`controlled` names box 9"),
        ({"cards_left": 28}, "28 cards left of 27"),
        ({"year": 1992}, "from 1985 to 1991"),
        ({"year": None}, "both `season` and `year`"),
        ({"season": "summer", "president": "bush"}, "cannot be president before Autumn 1988"),
        ({"result": "overthrown"}, "The game is over"),
    ],
)
def test_an_impossible_state_gets_its_reason(run, state, reason):
    with pytest.raises(Refused, match=reason):
        run("blocking", state)
