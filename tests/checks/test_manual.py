import re
from pathlib import Path

from tests.support import diagnostics_of, run, write_game

PAGE = (Path(__file__).parents[2] / "docs" / "checking.md").read_text(encoding="utf-8")
BLOCKS = re.findall(r"```\w+\n(.*?)```", PAGE, re.DOTALL)


def test_the_opening_example(tmp_path, monkeypatch):
    monkeypatch.chdir(write_game(tmp_path, BLOCKS[0]))
    assert run("check").output.startswith(BLOCKS[1] + "Checked")


def test_the_silenced_example(tmp_path):
    assert diagnostics_of(tmp_path, BLOCKS[2]) == []
    assert len(diagnostics_of(tmp_path, BLOCKS[2].replace("cardgen-ignore", "see"))) == 1
