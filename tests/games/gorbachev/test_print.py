"""The kit as it is printed, and its guide."""

import json
import re
import shlex
import shutil
from pathlib import Path

import pdfplumber
import pytest
from typer.testing import CliRunner

from cardgen.cli.app import make_app
from cardgen.files import bundled_games
from cardgen.markup.plain import to_plain

pytestmark = pytest.mark.slow
GUIDE = (Path(__file__).parents[3] / "docs/games/gorbachev.md").read_text(encoding="utf-8")
NUMBERS = (
    "1.0 2.0 2.1 2.2 2.3 2.3.1 2.4 3.0 4.0 5.0 6.0 7.0 8.0 9.0 10.0 10.1 10.1.1 10.1.2 10.1.3 10.2 10.3 10.4"
)


def cardgen(*arguments):
    result = CliRunner().invoke(make_app(), list(map(str, arguments)))
    assert result.exit_code == 0, result.output
    return result.stdout


def pages(path):
    with pdfplumber.open(path) as pdf:
        return [" ".join(page.extract_text(x_tolerance=1).split()) for page in pdf.pages]


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    folder = tmp_path_factory.mktemp("gorbachev")
    cardgen("build", "gorbachev", "--strict", "-o", folder)
    return folder / "gorbachev"


@pytest.fixture(scope="module")
def altered(tmp_path_factory):
    """Longer Paths and Tracks, on Letter paper and small cards."""
    folder = tmp_path_factory.mktemp("altered")
    values = shutil.copytree(bundled_games()["gorbachev"], folder / "game") / "values.yaml"
    text = (
        values.read_text(encoding="utf-8")
        .replace("path_boxes: 5", "path_boxes: 7")
        .replace("top: 6", "top: 8")
    )
    values.write_text(text, encoding="utf-8")
    cardgen("build", folder / "game", "--paper", "letter", "--size", "41x52mm", "-o", folder)
    return folder / "gorbachev"


def test_check_finds_nothing():
    assert json.loads(cardgen("check", "gorbachev", "--strict", "--format", "json")) == []


def test_every_section_keeps_its_number(rules):
    assert [rule.number for rule in rules.edition.all_rules if rule.number] == f"{NUMBERS} 11.0 12.0".split()


def test_the_missing_rules_print_as_pointers(built):
    booklet = " ".join(pages(built / "rules.pdf"))
    pointers = re.findall(r"([\d.]+)† [A-Z][\w ]+\. See the full rulebook", booklet)
    assert pointers == ["7.1", "7.5", "7.7.1", "7.8", "11.3"]


def test_the_misdirected_reference_is_put_right(rules):
    rule = rules.edition.by_id["map"]
    assert "(7.5, 7.8, 10.1)" in to_plain(rule.text).replace("†", "")
    assert "10.2, which is Factionalism" in to_plain(rule.rulings[0])


def test_the_player_aid_is_one_page_with_the_board(built):
    [aid] = pages(built / "summary.pdf")
    with pdfplumber.open(built / "summary.pdf") as pdf:
        assert rows_of_boxes(pdf.pages[0]) == ["12345"] * 5 + ["0123456"] * 3
    assert "Second-hand" in aid


def test_the_boards_directions_stand_on_one_line(built):
    with pdfplumber.open(built / "summary.pdf") as pdf:
        words = pdf.pages[0].extract_words()
    tops = [word["top"] for word in words if word["text"] in ("down", "up")][:4]
    assert tops == pytest.approx([tops[0]] * 4, abs=0.5)


def test_no_bracketed_piece_is_printed(built):
    for name in ("cards.pdf", "rules.pdf", "summary.pdf"):
        assert "[" not in " ".join(pages(built / name))


def test_the_board_follows_the_values(altered):
    with pdfplumber.open(altered / "summary.pdf") as pdf:
        [page] = pdf.pages
        assert rows_of_boxes(page) == ["1234567"] * 5 + ["012345678"] * 3


def rows_of_boxes(page):
    """The diagram's numbers, as it lies between its heads and its key."""
    top, bottom = page.search("TRACKS")[0]["bottom"], page.search("A ring marks")[0]["top"]
    digits = [char for char in page.chars if top < char["top"] < bottom and char["text"].isdigit()]
    rows = []
    for char in digits:
        if not rows or char["text"] <= rows[-1][-1]:
            rows.append("")
        rows[-1] += char["text"]
    return sorted(rows, reverse=True)


def test_small_cards_continue_and_lose_no_word(rules, altered):
    with pdfplumber.open(altered / "cards.pdf") as pdf:
        printed = "".join(char["text"] for page in pdf.pages for char in page.chars)
    assert "continued" in printed or "2/2" in printed
    for word in re.findall("[A-Za-z]+", " ".join(to_plain(card.text) for card in rules.edition.cards)):
        assert word in printed


def test_the_guide_lists_every_rule_that_plays(rules):
    owners = {clause.owner for clause in rules.edition.clauses} - {card.id for card in rules.edition.cards}
    assert set(re.findall(r"(?m)^\| [\d.]+ \| `(\w+)` \|", GUIDE)) == owners


def test_the_guides_plays(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("choices.yaml").write_text(re.search(r"```yaml\n(.*?)```", GUIDE, re.DOTALL)[1], encoding="utf-8")
    election, move = (cardgen(*shlex.split(line)) for line in re.findall("(?m)^cardgen (play .*)", GUIDE))
    assert "Michael Dukakis is elected" in election
    assert "The Pravda holds" in move
