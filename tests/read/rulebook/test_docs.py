import re
from pathlib import Path

import pytest

from cardgen.compose.edition import compose
from cardgen.diagnostics import Report
from cardgen.read.game import read_game
from cardgen.read.rulebook import read_rulebook

PAGE = (Path(__file__).parents[3] / "docs" / "rulebooks.md").read_text(encoding="utf-8")
BLOCKS = re.findall(r"```\w+\n(.*?)```", PAGE, re.DOTALL)


def rows(head):
    table = PAGE.split(head)[1].split("\n\n")[0]
    return [[cell.strip(" `") for cell in row.split("|")[1:-1]] for row in table.split("\n")[2:]]


@pytest.fixture
def check(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def diagnostics(text, name="rules.md"):
        Path(name).write_text(text, encoding="utf-8")
        report = Report()
        compose(read_game(Path(name), report), None, report)
        return list(report)

    return diagnostics


def test_the_opening_example(check):
    assert [str(found) for found in check(BLOCKS[0])] == BLOCKS[1].splitlines()


@pytest.mark.parametrize(("written", "number", "title"), rows("| Written |"))
def test_headings(tmp_path, written, number, title):
    (tmp_path / "rules.txt").write_text(written, encoding="utf-8")
    (rule,) = read_rulebook([tmp_path / "rules.txt"], Report())["rules"]
    assert (rule["number"], rule.get("title", "")) == (number, title)


@pytest.mark.parametrize(("text", "cited"), rows("| Text |"))
def test_references(check, text, cited):
    diagnostics = check(f"## 3.1 Ships\n## 4.1 Ports\nMind {text}.")
    assert ", ".join(found.message.removeprefix("There is no rule ")[:-1] for found in diagnostics) == cited
