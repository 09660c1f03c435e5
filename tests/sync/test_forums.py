"""BBCode and HTML: the export, and regions in such files."""

import re
import subprocess
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from cardgen.markup.convert import markdown_to_bbcode
from cardgen.markup.markdown import to_markdown
from cardgen.model.prose import literal
from tests.support import run, write_game

GAME = """\
title: Port
values: {toll: 3}
cards:
  - {title: Fog, text: "Pay $toll. *Now* [b]x[/b] <i <!-- /cardgen -->", short: Pay $toll.}
  - title: Gale
    clauses: {blow: {do: manual, full: Every ship **drifts**., short: Drift.}}
  - {title: Calm, text: Wait., print: {unless: dear}}
rules:
  - number: 2.1
    title: Tolls
    text: "Ships pay $toll. See [the chart](https://example.org/a_(b)).\\n\\n3. Third\\n4. Fourth"
    summary: Pay up.
    tables:
      - {head: [Ship, Toll], rows: [[Sloop, $toll], ["灯台 [/code]", 12]]}
variants: {dear: {title: Dear ports, patches: [{set: cards.fog.text, to: Pay double.}]}}
"""
INVISIBLE = "\u200b"


@pytest.fixture(autouse=True)
def game(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    write_game(tmp_path / "game", GAME)


def synced(name, what, before="", after="", between="\nold\n"):
    """Returns the region's new content, once the rest is seen to be intact and a second run to be idle."""
    start, end = f"{before}<!-- cardgen: {what} -->", f"<!-- /cardgen -->{after}"
    Path(name).write_text(start + between + end, "utf-8")
    result = run("sync", name, "--game", "game")
    assert result.exit_code == 0, result.output
    assert run("sync", name, "--game", "game", "--check").exit_code == 0
    text = Path(name).read_text("utf-8")
    assert text.startswith(start) and text.endswith(end)
    return text[len(start) : -len(end)]


def test_a_post_has_styles_links_lists_and_aligned_tables():
    assert run("export", "game", "--to", "bbcode").exit_code == 0
    post = Path("output/game/bbcode/post.bbcode").read_text("utf-8")
    assert "[b][u]2.1 Tolls[/u][/b]" in post and "Pay [b]3[/b]. [i]Now[/i]" in post
    assert "[url=https://example.org/a_%28b%29]the chart[/url]" in post and "3. Third\n4. Fourth" in post
    table = re.search(r"\[code\]\n(.*?)\n\[/code\]", post, re.DOTALL)[1].replace(INVISIBLE, "")
    assert table.split("\n") == [
        "Ship          Toll",
        "------------  ----",
        "Sloop         3",
        "灯台 [/code]  12",
    ]
    assert not re.search(r"\*\*|<\S|^#", post, re.MULTILINE)


def test_a_posts_picture_needs_an_address():
    write_game(Path("game"), "rules: [{title: Map, text: '![The bay](bay.svg)'}]", {"bay.svg": "<svg/>"})
    post = Path("output/game/bbcode/post.bbcode")
    assert (
        "unposted-picture" in run("export", "game", "--to", "bbcode").stderr
        and "(The bay)" in post.read_text()
    )
    assert run("export", "game", "--to", "bbcode", "--base-url", "https://example.org/g/").stderr == ""
    assert "[img]https://example.org/g/pictures/1-bay.svg[/img]" in post.read_text()


@given(
    st.lists(st.sampled_from([*"[]/<>*_&;#|`\\ b1=", "[b]", "[/code]", "[url=x]", "<!--", "&lt;"])).map(
        "".join
    )
)
def test_users_text_stays_text(text):
    post = markdown_to_bbcode(to_markdown(literal(f"a{text}z")))
    assert not re.search(r"\[/?[a-z*]|<\S", post)
    assert post.replace(INVISIBLE, "").replace(" ", "") == f"a{text}z".replace(" ", "")


def test_a_wide_table_wraps_and_loses_no_word():
    words = [f"word{number}" for number in range(40)]
    post = markdown_to_bbcode(f"| Roll | Result |\n|---|---|\n| 1-2 | {' '.join(words)} |")
    assert max(map(len, post.split("\n"))) <= 72 and re.findall(r"word\d+", post) == words


@pytest.mark.parametrize(
    ("name", "what", "content"),
    [
        ("a.bbcode", "fog short", "\n[b]Fog[/b]\n\nPay [b]3[/b].\n"),
        ("a.html", "fog short", "\n<p><strong>Fog</strong></p>\n<p>Pay <strong>3</strong>.</p>\n"),
        ("a.md", "gale.blow", "\nEvery ship **drifts**.\n"),
        ("a.bbcode", "gale.blow short", "\nDrift.\n"),
        ("a.md", "dear", "\n**Dear ports**\n\n**Fog**\n\nPay double.\n\nRemoved: **Calm**\n"),
        (
            "a.md",
            "2.1 table",
            "\n| Ship | Toll |\n| --- | --- |\n| Sloop | **3** |\n| 灯台 \\[/code\\] | 12 |\n",
        ),
    ],
)
def test_a_region_is_filled_in_its_files_markup(name, what, content):
    assert synced(name, what) == content


def test_the_summary_has_what_the_player_aid_has():
    content = synced("a.html", "summary")
    assert all(each in content for each in ("Pay up.", "<table>", "Drift.")) and "Ships pay" not in content


@pytest.mark.parametrize("name", ["a.html", "a.bbcode"])
def test_a_cards_own_tags_and_comments_cannot_break_out(name):
    content = synced(name, "fog")
    assert "<!--" not in content and "<i " not in content and ("[b]x" not in content or name == "a.html")


def test_a_value_stays_in_its_line_and_tags_cite_no_rule():
    assert synced("a.html", "toll", '<p style="line-height: 2.7">`Pay ', "`</p>", "9") == "3"
    Path("b.bbcode").write_text("[size=2.7]See rule 2.7.[/size]")
    assert run("sync", "b.bbcode", "--game", "game").stderr.count("b.bbcode:1:") == 1


def test_print_gives_a_post_without_the_comments_and_writes_nothing():
    text = "[quote]\n<!-- cardgen: gale.blow -->\n<!-- /cardgen -->\n[/quote] "
    text += "<!-- cardgen: toll --><!-- /cardgen -->!"
    Path("post.txt").write_text(text)
    printed = run("sync", "post.txt", "--game", "game", "--markup", "bbcode", "--print").stdout
    assert (printed, Path("post.txt").read_text()) == (
        "[quote]\nEvery ship [b]drifts[/b].\n[/quote] 3!\n",
        text,
    )


@pytest.mark.parametrize(("what", "code"), [("2.1 table=2", "unknown-id"), ("2.1 tables", "bad-region")])
def test_a_region_that_asks_for_too_much_leaves_the_file(what, code):
    Path("a.html").write_text(text := f"<!-- cardgen: {what} -->x<!-- /cardgen -->")
    assert code in run("sync", "a.html", "--game", "game").stderr and Path("a.html").read_text() == text


@pytest.mark.slow
def test_the_hook_checks_what_is_staged(tmp_path):
    def git(*arguments):
        subprocess.run(["git", *arguments], check=True, capture_output=True)

    def hook(notes="NOTES.md", game="game"):
        return run("sync", notes, "--game", game, "--check", "--staged").exit_code

    git("init")
    synced("NOTES.md", "toll")
    write_game(tmp_path / "game", GAME.replace("toll: 3", "toll: 4"))
    git("add", "--all")
    assert run("sync", "NOTES.md", "--game", "game").exit_code == 0
    assert (hook(), hook(tmp_path / "NOTES.md", tmp_path / "game")) == (1, 1)
    git("add", "NOTES.md")
    write_game(tmp_path / "game", "broken: [")
    assert hook() == 0
