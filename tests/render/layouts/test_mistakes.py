"""A layout's mistakes are reported at its own lines, and no field is lost without a word."""

import subprocess
import sys
from dataclasses import fields

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from cardgen.diagnostics import Report
from cardgen.render.layouts.definition import Box
from cardgen.render.layouts.game_layouts import GameLayouts
from tests.render.printing import printed
from tests.support import assert_marked, codes, diagnostics_of, edition_of, told, write_game

GAME = "template: own\ncards:\n  - {title: Wolf, attack: 3, text: Bite.}\n"
MISTAKES = {
    "types": """
extends: classic
boxs: {}  # ! unknown-key
boxes:
  title: {anchr: top}  # ! unknown-key
  a: {at: [4 miles, 2]}  # ! bad-value
  b: {shape: hexagone}  # ! bad-value
  c: {rotate: left}  # ! bad-value
  titel: none  # ! bad-layout
""",
    "boxes": """
extends: classic
colours:
  gold: gren  # ! bad-colour
choices:
  loop: {by: attack, otherwise: $loop}  # ! bad-layout
boxes:
  a: {below: titel}  # ! bad-layout
  b: {show: attack, qr: x}  # ! bad-layout
  c: {fill: main.darker}  # ! bad-colour
  d: {size: [1, 2, 3]}  # ! bad-layout
  e: {if: attack >}  # ! script-error
  f: {pattern: tartan}  # ! bad-layout
  g: {art: $art, shape: star}  # ! bad-layout
  h: {if_deck: attack > 1}  # ! bad-layout
  i: {art: $art, focus: up}  # ! bad-layout
""",
    "circle": "extends: classic\nboxes:\n  a: {below: a}  # ! bad-layout\n",
    "no parent": "extends: clasic  # ! unknown-template\n",
    "own parent": "extends: own  # ! bad-layout\n",
    "no boxes": "about: Nothing  # ! bad-layout\n",
    "a list": "- a  # ! bad-layout\n",
    "off the card": "extends: classic\nboxes:\n  a: {at: [70, 4], size: 5}  # ! bad-layout\n",
    "no room": "extends: classic\nboxes:\n  a: {size: 100% - 70mm}  # ! bad-layout\n",
    "files and icons": """
extends: classic
boxes:
  a: {art: frame.png}  # ! missing-file
  b: {icon: "mdi:swrod"}  # ! unknown-icon
  c: {icon: strr}  # ! unknown-icon
""",
    "names": """
extends: classic
fields:
  type: Clan  # ! unknown-field
  might: attack  # ! unknown-field
boxes:
  a: {show: atack}  # ! unknown-field
  b: {qr: "https://example.org/", size: 4mm}  # ! bad-qr-code
""",
    "a condition that fails": "extends: classic\nboxes:\n  a: {if: title > 1}  # ! script-error\n",
}


@pytest.mark.parametrize("layout", MISTAKES.values(), ids=MISTAKES)
def test_a_mistake_is_reported_at_its_line(tmp_path, layout):
    assert_marked(tmp_path, GAME, {"templates/own.yaml": layout})


def test_a_bad_value_is_reported_at_its_card(tmp_path):
    game = "template: own\ncards:\n  - {paint: red}\n  - {paint: gren}  # ! bad-colour\n"
    assert_marked(tmp_path, game, {"templates/own.yaml": "boxes: {a: {fill: $paint}, b: {show: others}}"})


def test_a_missing_back_is_reported_where_it_is_named(tmp_path):
    layout = "extends: classic\nback: clasic_back  # ! unknown-template\n"
    assert_marked(tmp_path, GAME + "back: {title: B}\n", {"templates/own.yaml": layout})


@pytest.mark.parametrize(
    ("boxes", "is_lost"),
    [
        ("", True),
        ("a: {show: attack}", False),
        ("a: {text: Hits for $attack}", False),
        ("a: {text: $attack.name}", True),
        ("a: {pips: $attack}", False),
        ("a: {show: others}", False),
        ("a: {show: attack, if: not title}", True),
        ("a: {show: attack, max_length: 1}", True),
        ("a: {show: attack, if: attack > 99}", False),
    ],
)
def test_a_field_that_no_box_shows_is_a_warning(tmp_path, boxes, is_lost):
    files = {"templates/own.yaml": f"boxes: {{t: {{show: [title, text]}}, {boxes}}}"}
    found = diagnostics_of(tmp_path, GAME.replace("attack: 3", "attack: 33"), files)
    assert codes(found) == ["unprinted-field"] * is_lost
    assert not is_lost or ("`attack` of card `wolf`" in told(found) and found[0].span.line == 3)


@pytest.mark.slow
def test_a_build_says_what_check_does(tmp_path):
    lossy = printed(tmp_path, GAME, {"templates/own.yaml": "boxes: {t: {show: title, at: 4}}"})
    assert sorted(lossy.codes) == ["unprinted-field", "unprinted-text"]
    broken = printed(tmp_path, GAME, {"templates/own.yaml": MISTAKES["files and icons"]})
    assert (broken.cards, [found.span.line for found in broken.findings]) == ([], [4, 5, 6])


def test_html_of_the_same_name_comes_first_and_a_layout_may_extend_its_namesake(tmp_path):
    files = {"templates/classic.html": "{{ card.text }}", "templates/word.yaml": "extends: word\nabout: Mine"}
    edition = edition_of(
        tmp_path, "cards: [{title: A, template: classic}, {title: B, template: word}]", files
    )
    html, own = map(GameLayouts(edition).of, edition.cards)
    assert html is None and own.definition.about == "Mine" and "badge" in own.boxes


@pytest.mark.slow
def test_the_bundled_layouts_load_no_interpreter(tmp_path):
    names = ("classic", "full_art", "stats", "playing", "event", "word")
    write_game(tmp_path, "cards:\n" + "".join(f"  - {{title: {name}, template: {name}}}\n" for name in names))
    code = "import sys, cardgen; print(cardgen.check(sys.argv[1]), 'starlark' in sys.modules)"
    assert subprocess.check_output([sys.executable, "-c", code, tmp_path], text=True).split() == [
        "[]",
        "False",
    ]


_VALUES = """3 -2 0 rest 100% 9999% 1rem [1,2] [0,0] [rest,200%] [] {} '' true a b title attack others stat_1
$attack $title $others $ ${ '${}' $attack.name main main.on star circle rays cover playing_card bottom_right
90 45 'not' 'attack/0' 'é' [red,blue] [$none,red] '#12' none"""
keys = st.sampled_from([f.name.rstrip("_") for f in fields(Box) if f.name not in ("span", "source")])
boxes = st.dictionaries(keys, st.sampled_from(_VALUES.split()), max_size=3)


@pytest.mark.slow
@settings(max_examples=120)
@given(boxes)
def test_any_box_is_drawn_or_reported_in_its_own_file(tmp_path_factory, box):
    pairs = "".join(f"    {key}: {value}\n" for key, value in box.items())
    layout = f"boxes:\n  b: {{show: [title, text, others]}}\n  a:\n{pairs}"
    folder = tmp_path_factory.getbasetemp() / "fuzzed"
    edition, report = edition_of(folder, GAME, {"templates/own.yaml": layout}), Report()
    is_sound = GameLayouts(edition).check(edition.cards, edition.definition.print, report)
    assert is_sound != report.failed()
    assert all(found.span.file.endswith(("own.yaml", "game.yaml")) for found in report)
