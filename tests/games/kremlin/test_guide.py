"""docs/games/kremlin.md: its example runs, and its tables name every key."""

import json
import re
import shlex
import subprocess
import sys
from dataclasses import fields
from pathlib import Path

import pytest

import cardgen
from cardgen.games.kremlin.state import Politician, State

GUIDE = (Path(__file__).parents[3] / "docs/games/kremlin.md").read_text("utf-8")


def played(folder, command):
    arguments = [sys.executable, "-m", *shlex.split(command), "--format", "json"]
    result = json.loads(subprocess.run(arguments, cwd=folder, check=True, capture_output=True).stdout)
    return {man["name"]: (man["at"], man["age"]) for man in result["state"]["politicians"]}, result["pending"]


@pytest.mark.slow
def test_the_example_plays_as_described(tmp_path):
    for name, content in re.findall(r"```yaml\n# (\S+)\n(.*?)```", GUIDE, re.DOTALL):
        (tmp_path / name).write_text(content, "utf-8")
    at_once, through = (played(tmp_path, line) for line in re.findall(r"(?m)^cardgen play .*", GUIDE))
    assert (at_once[0]["Orlov"], at_once[0]["Kozlov"]) == (("party_chief", 73), ("siberia", 77))
    assert at_once[1][0]["clause"] == "card_68.trial"
    assert through[0]["Fomin"] == ("people", 63)
    assert [owed["clause"] for owed in through[1]] == ["card_68.promotion"]


def test_every_key_of_the_state_and_of_the_choices_is_described():
    engine = " ".join(
        path.read_text("utf-8") for path in (Path(cardgen.__file__).parent / "games/kremlin").glob("*.py")
    )
    asked = re.findall(r'(?:choose\(|confirm\(|pick_victim\(state, context, )\s*"(\w+)"', engine)
    assert len(asked) > 10
    keys = [*asked, *(field.name for kind in (State, Politician) for field in fields(kind))]
    assert [key for key in keys if f"`{key}`" not in GUIDE] == []


@pytest.mark.slow
def test_the_kit_checks_clean_and_leaves_nothing_to_the_players():
    assert cardgen.check("kremlin") == []
    kit = Path(__file__).parents[3] / "cards/kremlin"
    assert not any("do: manual" in path.read_text("utf-8") for path in kit.glob("*.yaml"))
