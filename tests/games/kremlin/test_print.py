"""The kit's real PDFs."""

import re
import shutil
from dataclasses import replace

import pdfplumber
import pypdfium2
import pytest

import cardgen
from cardgen.compose.edition import compose
from cardgen.diagnostics import Report
from cardgen.engine.context import RunContext
from cardgen.engine.inputs import Inputs
from cardgen.engine.play import play
from cardgen.engine.ruleset import Ruleset
from cardgen.files import bundled_games
from cardgen.games.kremlin import ENGINE
from cardgen.markup.plain import to_plain
from cardgen.model.sizes import parse_card_size
from cardgen.read.game import read_game
from cardgen.render.faces.render import render_cards
from tests.games.kremlin.politburos import EDITIONS, VARIATIONS, label, sample
from tests.support import bundled_rules

pytestmark = pytest.mark.slow
# The shortest wording, and the longest of each family.
EXTREMES = [(), tuple(VARIATIONS), ("variation_1", "variation_4", "variation_5"), EDITIONS[-1]]


def pages_of(path):
    with pypdfium2.PdfDocument(path) as pdf:
        return [" ".join(page.get_textpage().get_text_bounded().split()) for page in pdf]


def both_cards(folder, variants, **options):
    edition, report = bundled_rules("kremlin", variants).edition, Report()
    cards = [edition.by_id["card_68"], edition.by_id["card_68_reference"]]
    options = replace(edition.definition.print, backs="none", **options)
    printed = render_cards(edition, cards, options, report, workspace=folder, jobs=1)
    assert not list(report)
    return printed


def read_face(face):
    """The size of its smallest level letter, in points, and all such text."""
    with pdfplumber.open(face.file) as pdf:
        level = pdf.pages[face.page].filter(lambda each: "matrix" in each and not each["matrix"][1])
        return round(min(char["size"] for char in level.chars), 2), " ".join(level.extract_text().split())


@pytest.mark.parametrize("variants", EXTREMES, ids=label)
def test_card_68_is_large_enough_and_whole_on_one_poker_card(tmp_path, variants):
    edition = bundled_rules("kremlin", variants).edition
    for card, least in zip(both_cards(tmp_path, variants), (8, 6.5), strict=True):
        smallest, text = read_face(card.front)
        assert smallest >= least
        assert " ".join(to_plain(edition.by_id[card.id].wording).split()) in text
        assert ("Var. 1" in text) == bool(variants)


@pytest.mark.parametrize("variants", EXTREMES[1::2], ids=label)
def test_at_the_real_decks_size_only_the_reference_card_continues(tmp_path, variants):
    cards = both_cards(tmp_path, variants, size=parse_card_size("52x66mm"))
    assert [card.id for card in cards] == ["card_68", "card_68_reference", "card_68_reference"]
    assert "2/2" in read_face(cards[2].front)[1]


@pytest.fixture(scope="module")
def gentler(tmp_path_factory):
    """A copy of the kit in which the plotters age 8 SP."""
    folder = shutil.copytree(bundled_games()["kremlin"], tmp_path_factory.mktemp("kit") / "kremlin")
    places = [
        path
        for path in folder.rglob("*.yaml")
        for _ in re.findall(r"(?i)sp: 10\b|10 SP", path.read_text("utf-8"))
    ]
    assert places == [folder / "card_68.yaml"]
    places[0].write_text(places[0].read_text("utf-8").replace("sp: 10", "sp: 8"), "utf-8")
    return folder


def test_changing_the_plotters_sp_changes_all_that_is_printed(gentler, tmp_path):
    (built,) = cardgen.build(gentler, tmp_path, jobs=1)
    assert {found.code for found in built.diagnostics} == {"example-failed"}
    cards, rules, summary = (pages_of(built.folder / f"{name}.pdf") for name in ("cards", "rules", "summary"))
    assert (len(rules), len(summary)) == (16, 1)
    for pages in (cards, rules, summary):
        assert "10 SP" not in " ".join(pages)
    assert "KGB, DM age 8 SP" in cards[0]
    for text in (cards[0], " ".join(rules)):
        assert "Defense Minister age 8 SP each and go to Siberia" in text
        assert "Sport Minister age 8 SP each" in text
    assert "Siberia, age 75" in " ".join(rules)
    assert "8 SP" in summary[0]


@pytest.mark.parametrize(
    ("variants", "dice"), [((), []), (("variation_2",), []), (("variation_4",), [1]), (("historical",), [6])]
)
def test_changing_the_plotters_sp_changes_the_engines_result(gentler, variants, dice):
    report = Report()
    rules = Ruleset(compose(read_game(gentler, report), variants, report), ENGINE, report)
    assert play(RunContext(rules, Inputs(dice)), ["card_68"], sample()).after["Kozlov"].age == 67 + 8
