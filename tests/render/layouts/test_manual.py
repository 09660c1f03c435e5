"""docs/layouts.md: its examples print, and it and the JSON Schema cover every key."""

import json
import re
from pathlib import Path

import jsonschema
import pytest
import yaml

from cardgen.model.binding import field_specs
from cardgen.render.layouts import drawings, fields, paints
from cardgen.render.layouts.definition import Box, Choice, LayoutDefinition
from cardgen.render.layouts.paths import BUNDLED
from tests.render.printing import picture, printed
from tests.support import run

DOCS = Path(__file__).parents[3] / "docs"
PAGE = (DOCS / "layouts.md").read_text("utf-8")
EXAMPLES = dict(re.findall(r"```yaml\n# (\S+)\n(.*?)```", PAGE, re.DOTALL))


def keys_under(head):
    tables = re.findall(rf"(?m)^\| {head} \|.*\n\|[-|]+\n((?:\|.*\n)+)", PAGE)
    return {
        key
        for table in tables
        for row in table.splitlines()
        for key in re.findall(r"`(\w+)`", row.split("|")[1])
    }


@pytest.mark.parametrize(
    ("head", "kind"), [("In a layout", LayoutDefinition), ("In a box", Box), ("In a choice", Choice)]
)
def test_each_table_lists_exactly_its_keys(head, kind):
    assert keys_under(head) == set(field_specs(kind))


def test_every_name_shade_shape_and_pattern_is_listed():
    assert keys_under("Name") == {*fields.CARD_NAMES, *fields.FACE_NAMES, "others", "stat_1", "stat_9"}
    assert keys_under("Shade") == set(paints.SHADES)
    assert all(
        f"`{name}`" in PAGE.partition("### Shapes")[2] for name in (*drawings.SHAPES, *drawings.PATTERNS)
    )


def test_the_gallery_shows_each_of_its_decks():
    decks = yaml.safe_load((DOCS / "gallery/game.yaml").read_text("utf-8"))["decks"]
    assert re.findall(r"\(gallery/(\w+)\.jpg\)", PAGE) == list(decks)


def test_the_schema_takes_every_bundled_layout_and_example_but_no_slip():
    schema = jsonschema.Draft7Validator(json.loads(run("schema", "--layout").output))
    for text in (*EXAMPLES.values(), *(path.read_text("utf-8") for path in BUNDLED.glob("*.yaml"))):
        schema.validate(yaml.safe_load(text))
    for box in ({"anchr": "top"}, {"anchor": "middle"}, {"shape": "blob"}, "gone"):
        assert not schema.is_valid({"boxes": {"a": box}})


@pytest.mark.slow
def test_the_examples_print(tmp_path):
    game = """
    cards:
      - {title: Wolf, template: creature, Clan: Pack, Mana: 2, Might: 3, Hit Points: 4, Notes: redo}
      - {title: Axe, template: relic, attack: 5}
      - {title: Ferry, template: ticket, cost: 2, art: a.png, text: Cross.}
      - {title: Spark, template: element, element: Fire}
    """
    result = printed(tmp_path, game, {**EXAMPLES, "a.png": picture()})
    assert len(EXAMPLES) == 4 and result.findings == []
    assert result.says("3", 0) and result.says("MIGHT", 0) and not result.says("redo", 0)
    assert [result.text(page) for page in (1, 2)] == ["Axe5", "FerryCross."]
    assert result.colour_at(1, 40, 3) == (100, 32, 15)
