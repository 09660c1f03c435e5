"""Runs the examples of the README and of the general pages. Other pages are tested beside their topic."""

import re
import shlex
import subprocess
import sys
from pathlib import Path

import pytest
import typer

import cardgen
from cardgen.cli.app import make_app
from cardgen.model import game as model
from cardgen.model.binding import field_specs
from tests.support import pdf_text, run, write_game

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]


def page(name):
    return (ROOT / name).read_text("utf-8")


def blocks(name, language):
    return re.findall(rf"^```{language}\n(.*?)^```", page(name), re.DOTALL | re.MULTILINE)


def typed(block):
    """Runs each cardgen line that ends by itself, and gives what was printed."""
    lines = (shlex.split(line, comments=True) for line in block.splitlines())
    results = [run(*words[1:]) for words in lines if words[:1] == ["cardgen"] and words[1] != "serve"]
    assert results and [result.output for result in results if result.exit_code] == []
    return "".join(result.output for result in results)


@pytest.fixture(autouse=True)
def empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.mark.parametrize("path", PAGES, ids=lambda path: path.name)
def test_every_link_leads_somewhere(path):
    def anchors(target):
        headings = re.findall(r"^#+ (.*)", target.read_text("utf-8"), re.MULTILINE)
        return {re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings}

    prose = re.sub(r"```.*?```|`[^`\n]*`", "", path.read_text("utf-8"), flags=re.DOTALL)
    for file, anchor in re.findall(r"\]\((?!https:)([^)#]*)#?([^)]*)\)", prose):
        target = path.parent / file if file else path
        assert target.is_file(), file
        assert not anchor or anchor in anchors(target), f"{file}#{anchor}"


@pytest.mark.slow
def test_the_readme_lists_every_page_and_its_commands_work():
    assert [
        path for path in PAGES[1:] if f"({path.relative_to(ROOT).as_posix()})" not in page("README.md")
    ] == []
    Path("deck.csv").write_text("Name,Text\nFog,Ships stay.\n")
    Path("rules.md").write_text("## 1.1 Tolls\n\nSee 1.1.\n")
    assert "[card_68.punish_plotters.age]" in typed(blocks("README.md", "sh")[1])
    assert {path.name for path in Path("output").iterdir()} == {"deck", "mygame", "kremlin-variation_2"}


def test_every_command_is_described():
    commands = typer.main.get_command(make_app()).commands
    assert re.findall(r"^\| `([a-z]+)\b", page("docs/commands.md").split("##")[0], re.MULTILINE) == list(
        commands
    )


@pytest.mark.parametrize(
    ("name", "heading", "kind"),
    [
        ("docs/format.md", "In a game", model.GameDefinition),
        ("docs/format.md", "In a card", model.Card),
        ("docs/format.md", "In a card's `print`", model.CardOptions),
        ("docs/format.md", "In a rule", model.Rule),
        ("docs/format.md", "In a table", model.Table),
        ("docs/format.md", "In a term", model.Term),
        ("docs/format.md", "In a clause", model.Clause),
        ("docs/format.md", "In a quote", model.Quote),
        ("docs/format.md", "In a variant", model.Variant),
        ("docs/format.md", "In a patch", model.Patch),
        ("docs/decks.md", "In a deck", model.Deck),
        ("docs/engine.md", "In an example", model.Example),
    ],
)
def test_each_table_of_keys_lists_exactly_its_own(name, heading, kind):
    rows = page(name).split(f"\n| {heading} |")[1].split("\n\n")[0].split("\n")[2:]
    keys = [key for row in rows if row for key in re.findall(r"`(\w+)`", row.split("|")[1])]
    assert set(keys) == set(field_specs(kind))


@pytest.mark.parametrize(
    "game", blocks("docs/format.md", "yaml"), ids=["plain", "facts", "clauses", "variants"]
)
def test_the_formats_examples_check_clean(tmp_path, game):
    assert cardgen.check(write_game(tmp_path, game)) == []


def test_each_slot_prints_what_the_table_says(tmp_path):
    rows = re.findall(r"^\| `(\$.*?)` \| (.*?) \|", page("docs/format.md"), re.MULTILINE)
    cards = "".join(f"  - {{text: '{slot}'}}\n" for slot, _ in rows)
    game = blocks("docs/format.md", "yaml")[1].replace("cards:\n", f"cards:\n{cards}")
    printed = [card.text for card in cardgen.load(write_game(tmp_path, game)).cards]
    assert len(rows) > 10 and printed[:-1] == [text for _, text in rows]


def test_the_clauses_and_variants_give_what_the_page_says(tmp_path):
    _, _, clauses, variants = blocks("docs/format.md", "yaml")
    [card] = cardgen.load(write_game(tmp_path, clauses)).cards
    assert re.findall("“(.*?)”", page("docs/format.md")) == [card.text, card.short]
    cards = cardgen.load(write_game(tmp_path, variants), variants=["free", "rough"]).cards
    assert [card.text for card in cards] == ["Take 0.", "Lose a sail."]


@pytest.mark.slow
def test_the_python_example_runs():
    printed = subprocess.check_output(
        [sys.executable, "-c", *blocks("docs/commands.md", "python")], text=True
    )
    assert printed == "People Defy Coup\ncards.pdf\n"
    assert all(f"`{name}" in page("docs/commands.md") for name in cardgen.__all__)


@pytest.mark.slow
def test_the_engines_examples_run():
    assert "goes to the Kremlin Wall" in typed(blocks("docs/engine.md", "sh")[0])
    typed("cardgen new mine --from kremlin")
    [example], path = blocks("docs/engine.md", "yaml"), Path("mine/examples/mine.yaml")
    for age, codes in (("70", []), ("71", ["example-failed"])):
        path.write_text(example.replace("70", age))
        assert [found.code for found in cardgen.check("mine", variants=[])] == codes


@pytest.mark.slow
def test_sync_and_diff_do_what_their_page_says():
    sync, hook, diff = blocks("docs/in-step.md", "sh")
    typed("cardgen new mygame\ncardgen build mygame")
    Path("NOTES.md").write_text(blocks("docs/in-step.md", "markdown")[0])
    typed(sync)
    assert "-->2<!--" in Path("NOTES.md").read_text() and "pays you **2**" in Path("NOTES.md").read_text()
    subprocess.run(["git", "init", "-q"], check=True)
    subprocess.run(["git", "add", "NOTES.md", "mygame"], check=True)
    typed(hook)
    game = Path("mygame/game.yaml")
    game.write_text(game.read_text().replace("toll: 2", "toll: 4"))
    subprocess.run(["git", "add", "mygame"], check=True)
    assert run(*hook.split()[2:]).exit_code == 1
    assert blocks("docs/in-step.md", "text")[0] in typed(diff)
    reprint = pdf_text("changes/reprint.pdf")
    assert "Levy" in reprint and "Gamble" not in reprint
