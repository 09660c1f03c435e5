"""Matching and wording, held against each other and fuzzed."""

import json
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from cardgen.compose.interpolate import Interpolator
from cardgen.compose.phrasebook import Phrasebook
from cardgen.compose.scope import Scopes
from cardgen.diagnostics import Report
from cardgen.markup.plain import to_plain
from cardgen.model.verbs import OPEN_END, Amount, Call, Dice, NestedEffect, Signed
from cardgen.phrases.matcher import TooComplex
from cardgen.phrases.wording import Worder
from cardgen.read.game import read_game
from tests.support import write_game
from tests.verbs.support import HARBOUR

GAME = f"""{HARBOUR}\
  fetch: {{takes: {{what: card, from_: list of player}}, full: "**Fetch** $what from $from_.and."}}
  swerve: {{takes: {{by: number, levels: list of number}}, full: Swerve by $by at $levels.or.}}
  if_calm: {{takes: {{then: effect}}, full: $then if the sea is calm.}}
  bet: {{takes: {{coins: number, then: effect}}, full: "Bet $coins. If you win $coins, $then."}}
  ebb_only: {{full: Wait for $low.}}
icons: {{coin: mdi:circle}}
cards: [{{title: St. Elmo’s Fire}}, {{title: A Fine Day}}, {{title: Oar}}]
rules: [{{id: upkeep, title: Upkeep}}]
"""


@cache
def phrasebook():
    with TemporaryDirectory() as folder:
        report = Report()
        scope = Scopes(read_game(write_game(Path(folder), GAME), report)).of(frozenset())
        book = Phrasebook(Interpolator(scope, report))
        assert list(report) == []
        return book


def readings(text, short=False):
    return [each.readings for each in phrasebook().matcher.sentences(text, ["[coin]"], short=short)]


def call(verb, **arguments):
    return Call(verb, tuple(arguments.items()))


GAIN = call("gain", amounts=(Amount("coins", 1),))
TWO = call("gain", amounts=(Amount("coins", 2),))


@pytest.mark.parametrize(
    ("text", "calls"),
    [
        *(
            (text, [GAIN])
            for text in ("Gain a coin.", "gain ONE coin", "Gain 1 coins!", "Then you gain [coin].")
        ),
        *(
            (text, [TWO])
            for text in ("Gain 2 [coin].", "Gain [coin][coin].", "Gain 2\u00a0coins (not (ever) 3).")
        ),
        ("At flood gain a coin and gain 2 coins.", [call("at_tide", tide="high", then=(GAIN, TWO))]),
        ("At high tide,\ngain a coin", [call("at_tide", tide="high", then=(GAIN,))]),
        ("Gain 2 coins, and then at ebb, gain a coin.", [TWO, call("at_tide", tide="low", then=(GAIN,))]),
        ("Gain a coin if the sea is calm.", [call("if_calm", then=(GAIN,))]),
        (
            "Fetch St. Elmo's Fire from red and Blue.",
            [call("fetch", what="st_elmos_fire", from_=("red", "blue"))],
        ),
        ("Swerve by −2 at 1, 2 or 3.", [call("swerve", by=-2, levels=(1, 2, 3))]),
        ("Bet 2 coins. If you win 2 coins, gain a coin.", [call("bet", coins=2, then=(GAIN,))]),
        (
            "Each player may discard their hand.",
            [call("each_player", then=(call("may", then=(call("discard_hand"),)),))],
        ),
        ("Wait for ebb.", [call("ebb_only")]),
    ],
)
def test_ways_to_write_one_thing(text, calls):
    assert readings(text) == [[tuple(calls)]]


@pytest.mark.parametrize(
    "text",
    [
        "Gain 2.",
        "Gain 2 cards and a hat.",
        "Gain 2.5 coins.",
        "Gain 1,50 coins.",
        "Do not gain a coin.",
        "Gain a coin or a sail.",
        "Gain a coin and lose a sail or lose a coin.",
        "Gain a coin or gain a sail and lose a coin.",
        "Gain a coin or at ebb, gain a sail.",
        "Gain a coin (unclosed.",
        "Swerve by 1 at 1 and 2.",
        "Wait for high tide.",
        "Each other player may pay 1 coin and you gain a coin.",
        "Choose one: gain a coin.",
        "At ebb, while this card is in your quay, you pay 1 coin less.",
    ],
)
def test_a_sentence_that_says_something_else_matches_nothing(text):
    assert readings(text) == [[]]


def test_an_argument_that_is_printed_twice_must_agree():
    assert readings("Bet 2 coins. If you win 3 coins, gain a coin.") == [[], []]


def test_a_condition_that_could_cover_one_effect_or_two_is_ambiguous():
    [both] = readings("Gain a coin and gain 2 coins if the sea is calm.")
    assert set(both) == {(call("if_calm", then=(GAIN, TWO)),), (GAIN, call("if_calm", then=(TWO,)))}


@st.composite
def calls_of(draw, depth=0, inside=""):
    """Draws what a sentence can say: only its last call may hold further effects."""
    verbs = [v for v in phrasebook().verbs.values() if v.name not in ("if_calm", "bet", "may_to", inside)]
    verbs = [verb for verb in verbs if not (inside and verb.name == "otherwise")]
    verbs = [verb for verb in verbs if not verb.definition.stands]
    simple = [verb for verb in verbs if all(type_.kind != "effect" for type_ in verb.takes.values())]
    chosen = draw(st.lists(st.sampled_from(simple), max_size=2))
    chosen.append(draw(st.sampled_from(simple if depth > 1 else verbs)))
    return tuple(
        Call(
            verb.name,
            tuple((name, draw(values_of(type_, depth, verb.name))) for name, type_ in verb.takes.items()),
        )
        for verb in chosen
    )


def values_of(type_, depth, verb):
    number, names = st.integers(0, 30), list(phrasebook().vocabulary.names(type_))
    one = {
        "number": number | number.map(Signed) | st.integers(-5, -1),
        "amount": st.builds(Amount, st.sampled_from(["coins", "sails"]), number),
        "die": st.builds(Dice, st.integers(1, 3), st.sampled_from([4, 6, 20])),
        "range": st.sampled_from([range(1, 3), range(6, 7), range(4, OPEN_END), range(-OPEN_END, 3)]),
        "effect": st.deferred(lambda: calls_of(2 if type_.is_list else depth + 1, verb)).map(NestedEffect),
    }.get(type_.kind, st.deferred(lambda: st.sampled_from(names)))
    return (
        st.lists(one, min_size=2 if type_.kind == "effect" else 1, max_size=3).map(tuple)
        if type_.is_list
        else one
    )


def worded(calls, short):
    return to_plain(Worder(phrasebook().phrases, phrasebook().vocabulary, short=short).sentence(calls))


@pytest.mark.slow
@settings(max_examples=300)
@given(calls_of(), st.booleans())
def test_a_worded_effect_matches_back_to_itself(calls, short):
    [found] = readings(worded(calls, short), short)
    assert calls in found and (short or len(found) == 1)


WORDS = sorted(
    {word for verb in phrasebook().verbs.values() for word in verb.full.typed.split() if "$" not in word}
)
WORDS += [
    "2",
    "a",
    "coin",
    "sails",
    "and",
    "or",
    "then",
    ",",
    ";",
    ".",
    "(",
    ")",
    "[coin]",
    "+",
    "d6",
    "ebb",
    "\n",
]


@pytest.mark.slow
@settings(max_examples=300)
@given(calls_of(), st.data())
def test_no_edit_of_the_words_changes_the_play_alone_or_keeps_it_with_another_amount(calls, data):
    """An edited sentence is reported, or else it plays as its new words say."""
    words = worded(calls, False).split(" ")
    place = data.draw(st.integers(0, len(words) - 1))
    edited = [
        *words[:place],
        *data.draw(st.lists(st.sampled_from([*WORDS, "7", "13"]), max_size=1)),
        *words[place + 1 :],
    ]
    found = readings(" ".join(edited))
    if any(len(each) != 1 for each in found):
        return
    now = [each[0] for each in found]
    if now != [calls]:  # the play has changed, so the words that the engine ran must be what is printed
        assert [readings(worded(each, False))[0][0] for each in now] == now
        assert edited != words
    else:  # the play is the same, so the words may differ only by a way to write the same
        assert amounts(edited) == amounts(words)


def amounts(words):
    keys = (word.key for word in phrasebook().vocabulary.words(" ".join(words)))
    return sorted(key for key in keys if key.isdigit() and key != "1")


@settings(max_examples=300)
@given(st.lists(st.sampled_from(WORDS), max_size=25).map(" ".join) | st.text(max_size=40))
def test_any_text_is_cut_into_sentences_that_hold_all_its_words(text):
    text = text.replace("(", "").replace("（", "")
    sentences = phrasebook().matcher.sentences(text)
    expected = [word for word in phrasebook().vocabulary.words(text) if word.key.isalnum()]
    assert [word for each in sentences for word in each.words if word.key.isalnum()] == expected
    json.dumps([each.readings for each in sentences], default=str)


@pytest.mark.parametrize(
    "text",
    ["At ebb, " * 500 + "gain a coin.", "Choose one: " * 10 + "gain a coin; or " * 300 + "gain a coin."],
    ids=["deep", "wide"],
)
def test_a_text_that_would_take_too_long_is_refused(text):
    with pytest.raises(TooComplex):
        readings(text)
