import re
from pathlib import Path

import pytest

from cardgen.compose.edition import compose
from cardgen.diagnostics import Report
from cardgen.read.game import read_game
from cardgen.read.rulebook import read_rulebook
from tests.read.rulebook.books import Checked
from tests.support import run, write_game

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
    assert BLOCKS[2] in run("check", "rules.md").stdout


@pytest.mark.parametrize(("written", "number", "title"), rows("| Written |"))
def test_headings(tmp_path, written, number, title):
    (tmp_path / "rules.txt").write_text(written, encoding="utf-8")
    (rule,) = read_rulebook([tmp_path / "rules.txt"], Report())["rules"]
    assert (rule["number"], rule.get("title", "")) == (number, title)


@pytest.mark.parametrize(("text", "cited"), rows("| Text |"))
def test_references(check, text, cited):
    diagnostics = check(f"## 3.1 Ships\n## 4.1 Ports\nMind {text}.")
    assert ", ".join(found.message.removeprefix("There is no rule ")[:-1] for found in diagnostics) == cited


def test_the_variant_example(tmp_path):
    book = Checked(write_game(tmp_path, BLOCKS[3], {"harbour.md": BLOCKS[0]}))
    assert (list(book.edition.base_rules), book.diagnostics) == (["2.1", "2.2"], [])


def test_the_stated_numberings(tmp_path):
    typed = "Canon 3 Ships\n\n3/1 Sail first.\n\n3/1a Then rest."
    (tmp_path / "a.md").write_text(f"---\n{rows('| Where |')[2][1]}\n---\n{typed}")
    assert Checked(tmp_path / "a.md").numbers == ["3", "3/1", "3/1a"]
