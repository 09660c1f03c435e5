"""The built PDFs, and the manual's example."""

import json
import re
import subprocess
import sys
from pathlib import Path

import pdfplumber
import pytest

import cardgen
from cardgen.diagnostics import Report
from cardgen.markup.plain import to_plain
from cardgen.model.engine_results import EngineResults
from cardgen.model.options import PrintOptions
from cardgen.render.booklet.summary import write_summary
from tests.games.twilight_struggle.positions import CHOICES, GAME, rules

pytestmark = pytest.mark.slow
MANUAL = Path(__file__).parents[3] / "docs" / "games" / "twilight_struggle.md"


def pages(folder, name):
    with pdfplumber.open(next(folder.glob(f"*/{name}"))) as pdf:
        return [" ".join(page.extract_text(x_tolerance=1).split()) for page in pdf.pages]


def test_every_edition_checks_clean():
    assert [diagnostic.code for diagnostic in cardgen.check(GAME)] == ["many-editions"]


def wording(card, variants):
    return " ".join(to_plain(rules(variants).edition.by_id[card].short).split())


@pytest.mark.parametrize("variants", [(), ("wars",), ("defender",), ("wars", "defender")])
@pytest.mark.parametrize(
    "war", ["korean_war", "arab_israeli_war", "indo_pakistani_war", "brush_war", "iran_iraq_war"]
)
def test_a_war_card_gives_each_step_once_and_in_order(war, variants):
    steps = ["Invade", "Roll with", "per enemy-controlled neighbour"]
    if "defender" in variants or war == "arab_israeli_war":
        steps += ["if the enemy controls the target"]
    steps += ["You win with", "on a d6", "Gain"]
    steps += ["No lead", "removes all enemy"] if "wars" in variants else ["turns all enemy"]
    text = wording(war, variants)
    assert re.findall("|".join(steps), text) == steps
    assert text.count("−1") == 1 + ("if the enemy controls the target" in steps)


def test_the_turn_card_follows_the_order_of_play():
    steps = "Deal|may claim|Headline|acts first|Settle"
    assert re.findall(steps, wording("turn_card", ())) == ["Deal", "Headline", "acts first", "Settle"]
    claimed = re.findall(steps, wording("turn_card", ("initiative",)))
    assert claimed == ["Deal", "may claim", "Headline", "Settle"]


def test_the_summary_is_one_page_on_a4(tmp_path):
    engine_results = EngineResults(
        tables={name: table(rules()) for name, table in rules().engine.tables.items()}
    )
    assert (
        write_summary(rules().edition, engine_results, PrintOptions(), tmp_path / "summary.pdf", Report())
        == 1
    )


def test_the_default_edition_on_letter(tmp_path):
    cardgen.build(GAME, tmp_path, paper="letter", strict=True, jobs=1)
    (summary,) = pages(tmp_path, "summary.pdf")
    assert "Brush War 67% 50% 33% 17% 0%" in summary
    assert "8 4 1–2 3.00 2.11" in summary
    assert "North Korea 3" in pages(tmp_path, "cards.pdf")[0]
    booklet = pages(tmp_path, "rules.pdf")
    assert "what it really changes is base rule 8.1.5" in " ".join(booklet)
    assert len(booklet) <= 16, "it should fold from four sheets"


def test_most_rules_on_small_cards(tmp_path):
    variants = [name for choice in CHOICES for name in choice if name != "space_race"]
    cardgen.build(GAME, tmp_path, variants=variants, size="mini_euro", strict=True, jobs=1)
    (summary,) = pages(tmp_path, "summary.pdf")
    assert "8 4 1–2 3.00" in summary
    assert "2.11" not in summary
    assert "No roll is needed" not in summary + " ".join(pages(tmp_path, "cards.pdf"))


def test_the_manuals_example(tmp_path):
    manual = MANUAL.read_text("utf-8")
    for name, text in zip(["state", "choices"], re.findall("```yaml\n(.*?)```", manual, re.S), strict=True):
        (tmp_path / f"{name}.yaml").write_text(text, "utf-8")
    words = re.search("^cardgen (play .* --state .*)$", manual, re.M)[1].split()
    command = [sys.executable, "-m", "cardgen", *words, "--format", "json"]
    state = json.loads(subprocess.run(command, cwd=tmp_path, capture_output=True, check=True).stdout)["state"]
    assert (state["vp"], state["us"]["military_ops"]) == (1, 3)
    assert state["influence"]["Nicaragua"] == {"us": 2, "ussr": 0}
