"""Follows the tutorials: writes their files, makes their edits, runs their commands."""

import csv
import re
import shlex
from pathlib import Path

import openpyxl
import pytest

from tests.support import pdf_text, run

pytestmark = pytest.mark.slow
DOCS = Path(__file__).parents[1] / "docs"
STEP = re.compile(
    r"(?P<adding>Add this to )?`(?P<file>[\w.]+)`:\n\n```\w+\n(?P<content>.*?)```"
    r"|sheet `(?P<sheet>\w+)` of `(?P<workbook>[\w.]+)`[^`]*```csv\n(?P<rows>.*?)```"
    r"|In `(?P<edited>[\w.]+)`, replace `(?P<old>.*?)` with `(?P<new>.*?)`"
    r"|```console\n\$ cardgen (?P<command>[^\n]*)\n(?P<shown>.*?)```",
    re.DOTALL,
)


def add_sheet(path, name, rows):
    workbook = openpyxl.load_workbook(path) if path.exists() else openpyxl.Workbook()
    sheet = workbook.create_sheet() if path.exists() else workbook.active
    sheet.title = name
    for row in csv.reader(rows.splitlines()):
        sheet.append([int(cell) if cell.isdigit() else cell for cell in row])
    workbook.save(path)


def follow(step):
    if step["file"]:
        with Path(step["file"]).open("a" if step["adding"] else "x", encoding="utf-8") as file:
            file.write(step["content"])
    elif step["sheet"]:
        add_sheet(Path(step["workbook"]), step["sheet"], step["rows"])
    elif step["edited"]:
        text = (path := Path(step["edited"])).read_text(encoding="utf-8")
        assert text.count(step["old"]) == 1
        path.write_text(text.replace(step["old"], step["new"]), encoding="utf-8")
    else:
        result = run(*shlex.split(step["command"]))
        shown = " ".join(".*" if word == "..." else re.escape(word) for word in step["shown"].split())
        assert re.fullmatch(shown, " ".join(result.output.replace("\\", "/").split())), result.output
        assert result.exit_code == ("error[" in step["shown"])


@pytest.fixture
def follow_page(tmp_path, monkeypatch):
    """Follows a page. Where it says to make an empty folder, the later steps are taken there."""

    def follow_page(name):
        text = (DOCS / name).read_text(encoding="utf-8")
        _, *parts = re.split(r"empty folder called `(\w+)`", text)
        for folder, part in zip(parts[::2], parts[1::2], strict=True):
            (tmp_path / folder).mkdir()
            monkeypatch.chdir(tmp_path / folder)
            for step in STEP.finditer(part):
                follow(step)
        assert sum(not step["edited"] for step in STEP.finditer("".join(parts))) == text.count("```") / 2

    return follow_page


def test_the_spreadsheet_tutorial_gives_what_it_shows(follow_page):
    follow_page("tutorial.md")
    assert pdf_text("output/deck/cards.pdf").count("Fair Wind") == 4
    assert pdf_text("output/harbour/cards.pdf").count("Each pays 3") == 2
    assert "A ship that enters a port pays 3" in pdf_text("output/harbour/rules-booklet.pdf")


def test_the_house_rules_tutorial_gives_what_it_shows(follow_page):
    follow_page("tutorial-house-rules.md")
    assert pdf_text("../club/output/club/cards.pdf").count("Second Wind") == 4
    assert "8.1† End of the game" in pdf_text("../club/output/club/rules.pdf")
    reprint = pdf_text("changes/reprint.pdf")
    assert reprint.count("Dacha") == 4 and "age 8 SP" in reprint
    assert "starts with one Dacha card" in pdf_text("changes/errata.pdf")


def test_the_whole_game_tutorial_gives_what_it_shows(follow_page):
    follow_page("tutorial-whole-game.md")
    assert pdf_text("output/reef/cards.pdf").count("Crab") == 8
    assert pdf_text("output/reef/pieces.pdf").count("Pearl") == 30
    assert "The Reef" in pdf_text("output/reef/boards.pdf")
    assert "16 × Creatures" in pdf_text("output/reef/box.pdf")
    assert "shuffle the 16 creatures" in pdf_text("output/reef/rules.pdf")
    assert run("check", "--strict").exit_code == 0
