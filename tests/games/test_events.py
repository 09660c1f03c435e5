"""The kits' engines hold no words of their own: all are phrases in each kit's events.yaml."""

import ast
import re
from pathlib import Path
from string import Template

import pytest
import yaml

import cardgen.engine
import cardgen.games

KITS = sorted(path.parent for path in Path(cardgen.games.__file__).parent.glob("*/events.yaml"))
each_kit = pytest.mark.parametrize("kit", KITS, ids=lambda kit: kit.name)


def phrases_in(folder):
    return yaml.load((folder / "events.yaml").read_text(encoding="utf-8"), yaml.BaseLoader)


SHARED = phrases_in(Path(cardgen.engine.__file__).parent)


def nodes_of(kit):
    return [node for path in kit.glob("*.py") for node in ast.walk(ast.parse(path.read_text("utf-8")))]


def calls_of(kit, *names):
    calls = (node for node in nodes_of(kit) if isinstance(node, ast.Call))
    return [call for call in calls if getattr(call.func, "attr", getattr(call.func, "id", "")) in names]


def patterns(node):
    """The names that an expression can give, as regular expressions. A variable gives none."""
    if isinstance(node, ast.IfExp):
        return patterns(node.body) + patterns(node.orelse)
    if isinstance(node, ast.JoinedStr):
        return ["".join(re.escape(p.value) if isinstance(p, ast.Constant) else r"\w+" for p in node.values)]
    return [re.escape(node.value)] if isinstance(node, ast.Constant) and isinstance(node.value, str) else []


def test_all_three_kits_have_phrases():
    assert len(KITS) == 3


@each_kit
def test_every_event_has_a_phrase_and_gives_its_slots(kit):
    phrases = SHARED | phrases_in(kit)
    for call in calls_of(kit, "event", "phrase"):
        given = {keyword.arg for keyword in call.keywords}
        for pattern in patterns(call.args[0]):
            named = [name for name in phrases if re.fullmatch(pattern, name)]
            assert named, pattern
            if "\\w" not in pattern:
                assert set(Template(phrases[named[0]]).get_identifiers()) <= given, pattern


@each_kit
def test_every_phrase_is_used_and_hides_no_shared_one(kit):
    used = re.compile(
        "|".join(p for node in nodes_of(kit) for p in patterns(node) if re.search(r"[a-z]{2}", p))
    )
    assert [name for name in phrases_in(kit) if not used.fullmatch(name) or name in SHARED] == []


@each_kit
def test_no_sentence_is_written_in_python(kit):
    assert calls_of(kit, "say") == []
    for call in calls_of(kit, "event", "phrase", "Refused", "Pending", "choose", "confirm", "number", "roll"):
        texts = [node.value for node in ast.walk(call) if isinstance(node, ast.Constant)]
        assert [text for text in texts if re.search(r"[A-Za-z] | [A-Za-z]", str(text))] == []
