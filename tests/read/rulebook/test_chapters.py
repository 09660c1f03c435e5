"""Books in several files, and a book as a variant's base rules."""

import pytest

from tests.read.rulebook.books import Checked
from tests.support import run, write_game

CHAPTERS = {
    "rules/1-trees.md": "# 1.0 Trees\n## 1.1 Picking\nPick, then [sell](10-market.md#21-selling) (see 2.1).",
    "rules/10-market.md": "# 2.0 Market\n## 2.1 Selling\nSell what you picked (see 1.1), or see 1.7.",
    "rules/LICENSE.md": "# Licence\nSee section 4.4.",
}


@pytest.mark.parametrize(
    "include", [None, "rules", "'rules/[0-9]*.md'", "rules/1-trees.md, rules/10-market.md"]
)
def test_chapters_are_one_book(tmp_path, include):
    write_game(tmp_path, f"include: [{include}]", CHAPTERS)
    book = Checked(tmp_path if include else tmp_path / "rules")
    assert book.numbers == ["1.0", "1.1", "2.0", "2.1"]
    assert [(each.span.file[-12:], each.span.line) for each in book.diagnostics] == [("10-market.md", 3)]
    assert [run.text for run in book.rules["1.1"].text.runs if run.kind == "rule"] == ["sell", "2.1"]


def test_the_command_line_takes_a_folder_or_a_list(tmp_path):
    folder = write_game(tmp_path, "", CHAPTERS) / "rules"
    for paths in ([folder], [folder / "1-trees.md", folder / "10-market.md"]):
        assert "Read 4 numbered rules" in run("check", *paths).stdout


def test_a_lone_chapter_only_doubts_the_others(tmp_path):
    book = Checked(write_game(tmp_path, "", CHAPTERS) / "rules/1-trees.md")
    assert (book.unknown("warning"), book.of("error")) == (["2.1"], [])
    assert "folder" in book.of("warning")[0].hints[-1].message


def test_a_chapters_unnumbered_title_is_printed(tmp_path):
    write_game(
        tmp_path, "title: Orchard\ninclude: ['*.md']", {"a.md": "# Trees\nPick.", "b.md": "# Market\nSell."}
    )
    assert [rule.title.typed for rule in Checked(tmp_path).edition.rules] == ["Trees", "Market"]


def test_a_variant_is_checked_against_the_base_games_book(tmp_path):
    game = """\
    base_rules: base.html
    rules:
      - {title: Storms, replaces: 6.2, text: Use base rule 6.3 and not base rule 6.9.}
      - {title: Calm, text: Keep $base_rules.6.4.}
    """
    base = (
        "<h2>6.1 Wind</h2>See 9.9, at $cost.<h2>6.2 Tolls</h2>Pay.<p>6.3 Ships may rest.<h2>6.4 Fog</h2>Wait."
    )
    book = Checked(write_game(tmp_path, game, {"base.html": base}))
    assert [each.message for each in book.diagnostics] == ["There is no base rule 6.9."]
    listed = {number: rule.title.typed for number, rule in book.edition.base_rules.items()}
    assert listed == {"6.2": "Tolls", "6.3": "Ships may rest.", "6.4": "Fog"}


def test_a_base_book_with_no_numbers_is_refused(tmp_path):
    book = Checked(
        write_game(tmp_path, "base_rules: base.md\nrules: [{text: See 6.1.}]", {"base.md": "Sail."})
    )
    assert [each.message for each in book.diagnostics] == ["`base.md` has no numbered rules."]
