import shutil

import pytest

import cardgen
from cardgen.files import bundled_games
from tests.support import assert_marked, codes, diagnostics_of, told


def test_clause_rules(tmp_path):
    assert_marked(
        tmp_path,
        r"""
        terms: {cook: {name: Cook}, first_mate: {name: First Mate}}
        rules: [{number: 2.1, title: Tolls}]
        cards:
          - clauses:
              fine: {do: manual, with: {n: 2}, full: "Pay $n (see 2.1), in \\2 parts.", short: Pay $n.}
              waived: {do: manual, with: {n: 2}, full: Pay $n., short_omits: A base rule.}
              a:
                do: manual
                with: {n: 2, who: [cook, first_mate]}
                full: $who.1 pays $n.  # ! unprinted-argument
                short: $who pay.  # ! unprinted-argument
              b: {do: manual, with: {n: 2}, full: $n, short: $n, short_omits: Why.}  # ! needless-waiver
              c: {do: manual, full: Pay 3 now., short: Pay three.}  # ! typed-number typed-number
              d: {do: manual, with: {n: 2}, full: Pay $n.}  # ! missing-wording
              e: {do: manual}  # ! missing-wording
              f: {do: manual, with: {who: frist_mate}, full: $who, short: $who}  # ! unknown-term
              g: {do: sail, full: Sail., short: Sail.}  # ! unknown-verb
              h: {do: manual, with: {n: 2}, full: Pay $m., short: Pay $n.}  # ! unknown-slot
        """,
    )


def test_a_house_phrase_words_a_clause_and_a_table_prints_arguments(tmp_path):
    game = """
    phrases: {manual: {full: Pay $n., short: $n.}}
    cards: [{clauses: {pay: {do: manual, with: {n: 2}}}}]
    rules:
      - title: Weather
        clauses: {roll: {do: manual, with: {results: {1-3: Fog, 4-6: Sun}}, full: Roll., short: Roll.}}
        tables: [{of: $roll.results}]
    """
    assert diagnostics_of(tmp_path, game) == []


def test_a_number_that_only_the_short_text_has(tmp_path):
    assert_marked(
        tmp_path,
        """\
        values: {toll: 3}
        cards:
          - {text: Pay 3 coins., short: Pay 4.}  # ! short-number
          - {text: Pay 13 coins., short: Pay 3.}  # ! short-number
          - {text: Pay $toll coins., short: Pay 3.}
          - {text: Pay 4 coins., short: Pay $toll.}  # ! short-number
          - {text: Pay 4 coins., short: Pay 2., cost: 2, number: 2}  # ! short-number
          - {text: Pay 4 coins., short: "Cost 2: pay 4.", cost: 2}
          - {text: Draw two cards and discard a card., short: "Draw 2, discard 1."}
        """,
    )


TERMS = """
terms:
  purge: {name: Purge Phase, kind: phase}
  replacement: {name: Replacement Phase, kind: phase}
  master: {name: Harbour Master, not: [Port Master, Master, Harbour master]}
  sanatorium: {name: Sanatorium}
cards:
  - text: $purge $replacement $master $sanatorium
  - text: "%s"
"""


@pytest.mark.parametrize(
    ("text", "code", "hint"),
    [
        ("Pay the Port Master.", "wrong-spelling", "Harbour Master"),
        ("Both port masters pay.", "wrong-spelling", "Harbour Master"),
        ("The Harbour master pays.", "wrong-spelling", "Harbour Master"),
        ("In the Promotion Phase, rise.", "near-miss", "Replacement Phase"),
        ("In the Promotion phase, rise.", "near-miss", "Replacement Phase"),
        ("In the Replacment Phase, rise.", "near-miss", "Did you mean `Replacement Phase`"),
        ("Go to the Sanitorium.", "near-miss", "Sanatorium"),
    ],
)
def test_vocabulary_is_held(tmp_path, text, code, hint):
    found = diagnostics_of(tmp_path, TERMS % text)
    assert codes(found) == [code]
    assert hint in told(found)


@pytest.mark.parametrize(
    "text",
    [
        "The Harbour Master pays. Both Harbour Masters do. So does a harbour master.",
        "Each Phase ends. The Phase is over. Resolve Phase 3. Next Purge Phase, stop.",
        "Resolve phase effects in the Purge phase, then in the next phase.",
        "Sanatoriums and the Sanatorium's doors; a masterly Portrait.",
    ],
)
def test_vocabulary_does_not_cry_wolf(tmp_path, text):
    assert diagnostics_of(tmp_path, TERMS % text) == []


def test_unused_facts_are_notes_and_slips_are_warnings(tmp_path):
    found = assert_marked(
        tmp_path,
        """\
        title: T
        values:
          toll: 3  # ! unused-value
          in_template: 1
        terms:
          cook: {name: Cook}  # ! unused-term
          mate: {name: Mate}
        cards:
          - {title: A, text: The Mate sails., qty: 2}  # ! own-field
          - {title: B, clauses: {a: {do: manual, full: Go., ruling: Far.}}}  # ! unprinted-ruling
        """,
        {"templates/own.html": "{{ game.values.in_template }}"},
    )
    assert [each.severity for each in found] == ["note", "note", "warning", "warning"]


def test_one_diagnostic_is_silenced_in_place_with_a_reason(tmp_path):
    assert_marked(
        tmp_path,
        """\
        rules: [{number: 1.1, title: Start}]
        cards:
          - text: See rule 7.1.  # cardgen-ignore: unknown-rule it is in the expansion
          # cardgen-ignore: unknown-rule so is this
          - text: See rule 7.2.
          - text: See rule 7.3.  # ! unknown-rule
          # cardgen-ignore: unknown-rule this reaches all lines of the value
          # cardgen-ignore: unknown-card and so does this
          - text: >
              Sail on.
              See rule 7.5 and Card 9.
            flavour: See rule 7.6.  # ! unknown-rule
            number: 1
          - text: "See rule 7.4. <!-- cardgen-ignore: unknown-rule -->"  # ! unknown-rule bad-ignore
          - text: "See $rules.x. <!-- cardgen-ignore: unknown-rule it would print -->"  # ! unknown-rule
        """,
    )


def test_a_silencer_with_nothing_to_silence_is_a_note(tmp_path):
    assert codes(diagnostics_of(tmp_path, "cards: [{title: A}]  # cardgen-ignore: near-miss why")) == [
        "unused-ignore"
    ]


def test_an_error_hides_no_unused_fact_and_invents_none(tmp_path):
    assert_marked(
        tmp_path,
        """\
        values:
          toll: 3
          fee: 1
          spare: 2  # ! unused-value
        cards:
          - text: Pay $tol.  # ! unknown-slot
          - clauses: {pay: {full: Pay $fee.}}  # ! missing-key
        """,
    )


def test_a_broken_reference_counts_once_over_all_editions(tmp_path):
    assert_marked(
        tmp_path,
        """\
        rules: [{id: tolls, number: 2.1}]
        cards: [{number: 1, text: See Card 2.1.}]  # ! wrong-kind
        variants: {free: {title: Free, patches: [{remove: tolls}]}}
        """,
    )


def test_each_wording_keeps_a_value_that_the_other_prints(tmp_path):
    assert_marked(
        tmp_path,
        """\
        values: {top: 5, die: d6}
        cards:
          - clauses:
              a: {do: manual, full: Rise to $top., short: Rise.}  # ! short-number
              waived: {do: manual, full: Rise to $top., short: Rise., short_omits: It is on the board.}
              b: {do: manual, full: Rise., short: Rise to $top.}  # ! short-number
              c: {do: manual, full: Roll., short: Roll a $die.}  # ! short-number
        """,
    )


def test_a_misspelt_argument_is_one_diagnostic(tmp_path):
    shutil.copytree(bundled_games()["kremlin"], tmp_path, dirs_exist_ok=True)
    game = tmp_path / "game.yaml"
    game.write_text(game.read_text("utf-8").replace("include:", "include:\n  - own.yaml"), "utf-8")
    (tmp_path / "own.yaml").write_text("cards: [{clauses: {a: {do: age, with: {who: kgb_head, spp: 1}}}}]")
    assert codes(cardgen.check(tmp_path, variants=[])) == ["unknown-argument"]


def test_clauses_that_stand_alone_are_not_taken_for_cards(tmp_path):
    (tmp_path / "part.yaml").write_text("clauses:\n  pay: {do: manual, full: Pay.}\n")
    found = cardgen.check(tmp_path / "part.yaml")
    assert (codes(found), "`cards:`" in told(found)) == (["unknown-key"], True)


def test_a_waiver_may_excuse_single_arguments(tmp_path):
    found = assert_marked(
        tmp_path,
        """\
        cards:
          - clauses:
              a: {do: manual, with: {x: 1, y: 2}, full: $x $y, short: $x, short_omits: {y: Usual.}}
              b:
                do: manual
                with: {x: 1, y: 2, z: 3}
                full: $x $y $z
                short: $x  # ! unprinted-argument
                short_omits:
                  y: Usual.
                  x: Printed.  # ! needless-waiver
                  w: Not there.  # ! unknown-argument
        """,
    )
    assert "leaves out `z`" in told(found)
