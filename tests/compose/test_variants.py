import pytest

import cardgen
from cardgen.checks.suppressions import SuppressingReport
from cardgen.compose.variants import legal_editions
from cardgen.model.game import Variant
from cardgen.pipeline.load import load_game
from cardgen.pipeline.request import LoadOptions
from tests.support import assert_marked, codes, diagnostics_of, told, write_game

GAME = """
values: {toll: 3}
cards:
  - id: fog
    title: Fog
    clauses:
      pay: {do: manual, with: {sum: $toll}, full: Pay $sum., ruling: Even in debt.}
      wait: {do: manual, full: Wait.}
  - {id: crib, title: Crib, print: {quote: {of: fog, variant: storm}, unless: any}}
rules:
  - {id: start, title: Start, quote: fog, steps: [Deal., Play.]}
  - {id: extra, title: Extra, when: storm}
  - {id: end, title: End, text: After $start.}
variants:
  dear: {title: Dear, patches: [{set: values.toll, to: 5}]}
  dearer: {title: Dearer, requires: dear, patches: [{set: toll, to: 7}]}
  calm: {title: Calm, excludes: storm, patches: [{remove: fog.wait}, {set: fog.count, to: 2}]}
  storm:
    title: Storm
    patches:
      - {insert: fog.sink, after: pay, with: {do: manual, full: Sink.}}
      - {set: fog.sink.full, to: Sink dearly., when: dear}
      - {replace: end, with: {title: Wreck}}
      - {insert: rules.first, before: start, with: {title: First}}
      - {insert: start.steps.2, with: Pray.}
      - {insert: cards.gale, with: {title: Gale}}
"""


@pytest.mark.parametrize(
    ("variants", "text"),
    [
        ([], "Pay 3.\n\nWait."),
        (["dearer", "dear"], "Pay 7.\n\nWait."),
        (["calm"], "Pay 3."),
        (["storm"], "Pay 3.\n\nSink.\n\nWait."),
        (["storm", "dear"], "Pay 5.\n\nSink dearly.\n\nWait."),
    ],
)
def test_card_and_booklet_follow_the_patches(tmp_path, variants, text):
    loaded = cardgen.load(write_game(tmp_path, GAME), variants=variants)
    start = next(rule for rule in loaded.rules if rule.id == "start")
    assert loaded.cards[0].text == start.text == text
    assert start.rulings == ["Even in debt."]


def test_inserted_rules_renumber_the_rest(tmp_path):
    loaded = cardgen.load(write_game(tmp_path, GAME), variants=["storm"])
    assert [(r.number, r.title) for r in loaded.rules] == [
        ("1", "First"),
        ("2", "Start"),
        ("3", "Extra"),
        ("4", "Wreck"),
    ]
    assert loaded.rules[1].steps == ["Deal.", "Pray.", "Play."]
    assert [card.id for card in loaded.cards] == ["fog", "gale"]


def test_a_quote_of_a_variant_holds_just_what_it_changes(tmp_path):
    assert cardgen.load(write_game(tmp_path, GAME)).cards[1].text == "Sink."
    assert [each.code for each in cardgen.check(tmp_path)] == ["unmentioned-variant"] * 3  # all but `storm`


@pytest.mark.parametrize(
    ("variants", "reason"),
    [
        (["calm", "storm"], "cannot be mixed"),
        (["dearer"], "needs `dear`"),
        (["strom"], "Did you mean `storm`"),
    ],
)
def test_an_illegal_mix_is_refused_with_the_reason(tmp_path, variants, reason):
    assert reason in told(diagnostics_of(tmp_path, GAME, variants=variants))


def test_faults_of_every_edition_are_found(tmp_path):
    found = assert_marked(
        tmp_path,
        """\
        values: {toll: 3}
        cards:
          - {id: fog, number: 1, text: Pay $toll.}
          - {id: ship, text: Flee $fog.}  # ! removed-reference
          - {id: boat, text: Flee Card 1.}  # ! removed-reference
        variants:
          a: {title: A, patches: [{set: toll, to: 4}]}
          b: {title: B, patches: [{set: toll, to: 5}]}  # ! patch-collision
          c: {title: C, patches: [{set: values.tol, to: 5}]}  # ! patch-target
          d: {title: D, patches: [{remove: fog}]}
          e: {title: E, patches: [{set: fog.text, to: Stay.}]}  # ! patch-collision
          f: {title: F, excludes: z, patches: [{set: toll}]}  # ! unknown-variant bad-patch
        """,
    )
    assert "`--variant a --variant b`" in told(found)


def test_a_typed_number_that_a_variant_shifts_is_reported(tmp_path):
    assert_marked(
        tmp_path,
        """\
        rules:
          - title: Play
            rules: [{id: a, title: Deal}, {id: b, title: Move}, {id: c, title: Score}]
        cards: [{text: Do as rule 1.2 says.}]  # ! removed-reference
        variants: {quick: {title: Quick, patches: [{remove: a}]}}
        """,
    )


def test_variants_that_cannot_be_ordered_or_chosen(tmp_path):
    game = """
    variants: {a: {title: A, after: b}, b: {title: B, after: a}, c: {title: C, requires: a, excludes: a}}
    """
    assert sorted(codes(diagnostics_of(tmp_path, game))) == ["cycle", "illegal-mix"]


def test_past_the_limit_every_pair_is_checked_and_it_says_so(tmp_path):
    variants = {name: Variant(title=name) for name in "abcdefg"}
    assert len(legal_editions(dict(list(variants.items())[:6]))[0]) == 64
    editions, complete = legal_editions(variants)
    assert (len(editions), complete) == (1 + 7 + 21, False)
    game = "variants:\n" + "".join(f"  {name}: {{title: X}}\n" for name in variants)
    assert codes(diagnostics_of(tmp_path, game)) == ["many-editions"]
    report = SuppressingReport()
    load_game(tmp_path, LoadOptions(), report)  # as a build does
    assert list(report) == []


def test_a_patch_changes_the_games_own_keys_or_says_that_it_cannot(tmp_path):
    game = """\
    title: Reef
    values: {ports: [Hull, Leith]}
    cards: [{text: $ports}]
    variants:
      de:
        title: Deutsch
        patches:
          - {set: title, to: Riff}
          - {set: language, to: de}
    """
    loaded = cardgen.load(write_game(tmp_path, game), variants=["de"])
    assert (loaded.title, loaded.cards[0].text) == ("Riff", "Hull und Leith")
    [found] = diagnostics_of(tmp_path, game.replace("set: language", "set: print.paper"))
    assert (found.code, found.message) == ("patch-target", "A patch cannot change `print`.")
