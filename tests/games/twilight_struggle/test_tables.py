from fractions import Fraction

import pytest

from cardgen.games.twilight_struggle.view import expected_attempts, war_chance
from cardgen.games.twilight_struggle.wars import roll_for_war
from tests.games.twilight_struggle.positions import rules

GOOD_FACES = dict(enumerate([3, 4, 3, 4, 3, 4, 3, 2], 1))


def table(name, variants=None):
    return rules(variants).engine.tables[name](rules(variants))


@pytest.mark.parametrize("modifier", range(-6, 1))
def test_war_chances_are_exact(modifier):
    chances = {
        roll.clause.owner: war_chance(rules(), roll, modifier)
        for roll in rules().clauses_with_verb(roll_for_war)
    }
    assert chances.pop("brush_war") == Fraction(max(4 + modifier, 0), 6)
    assert list(chances.values()) == [Fraction(max(3 + modifier, 0), 6)] * 4


def test_the_war_table():
    grid = table("war_odds")
    assert grid.head == ("War", "0", "−1", "−2", "−3", "−4")
    assert grid.rows[0] == ("Korean War", "50%", "33%", "17%", "0%", "0%")
    assert grid.rows[3] == ("Brush War", "67%", "50%", "33%", "17%", "0%")
    assert len(grid.rows) == 5


@pytest.mark.parametrize(("box", "faces"), GOOD_FACES.items())
def test_expected_attempts_are_exact(box, faces):
    miss = 1 - Fraction(faces, 6)
    assert expected_attempts(rules(), box, variant=False) == Fraction(6, faces)
    assert expected_attempts(rules(), box, variant=True) == 1 + miss + (miss**2 if box == 8 else 0)


def test_the_space_table_has_a_variant_column_only_with_the_rule():
    assert table("space_attempts").rows[0] == ("1", "2", "1–3", "2.00", "1.50")
    assert table("space_attempts").rows[7] == ("8", "4", "1–2", "3.00", "2.11")
    assert table("space_attempts", ["wars"]).head == ("Box", "Ops", "Roll", "Base game")
