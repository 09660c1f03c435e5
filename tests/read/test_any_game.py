"""Whatever is done to the starter game, `show` gives a result or a diagnostic."""

import json
from pathlib import Path

import pytest
import yaml
from hypothesis import given
from hypothesis import strategies as st

import cardgen
from tests.support import run, write_game

pytestmark = pytest.mark.slow
STARTER = (Path(cardgen.__file__).parent / "starter/game.yaml").read_text(encoding="utf-8")
KEYS = st.sampled_from(["title", "name", "text", "count", "id", "back", "print", "cards", "rules", "include"])
SIGNS = [
    *"\t\n\"'[]{}:#&*!|>-$\\<.(²\x85",
    ": ",
    "${",
    "$toll",
    "$cards.",
    "[coin]",
    "(see 2.",
    "**",
    "9" * 30,
]
TEXTS = st.lists(st.sampled_from(SIGNS) | KEYS, max_size=5).map("".join)
TREES = st.recursive(TEXTS, lambda inner: st.lists(inner) | st.dictionaries(KEYS, inner), max_leaves=6)


def assert_answered(folder, text):
    result = run("show", write_game(folder, "", {"game.yaml": text}), "--format", "json")
    assert isinstance(json.loads(result.stdout)["cards"], list)
    assert result.exit_code == ("error[" in result.stderr)


@given(st.integers(0, len(STARTER)), st.integers(0, 9), TEXTS)
def test_any_slip_in_typing(tmp_path, place, lost, typed):
    assert_answered(tmp_path, STARTER[:place] + typed + STARTER[place + lost :])


@given(st.lists(st.integers(0, 20), min_size=1, max_size=5), TREES)
def test_any_value_in_any_place(tmp_path, path, value):
    node = game = yaml.safe_load(STARTER)
    for step in path:
        if isinstance(node, dict | list):
            parent, key = node, list(node)[step % len(node)] if isinstance(node, dict) else step % len(node)
            node = parent[key]
    parent[key] = value
    assert_answered(tmp_path, json.dumps(game))
