"""Our emphasis beside markdown-it-py's, and the differences that the manual lists."""

import re
from collections import Counter
from html import unescape
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from markdown_it import MarkdownIt

from cardgen.markup import emphasis
from cardgen.markup.html import to_inline_html
from cardgen.markup.plain import to_plain
from tests.markup.helpers import card

COMMONMARK = MarkdownIt("commonmark").enable("strikethrough")
MANUAL = (Path(__file__).parents[2] / "docs" / "markup.md").read_text(encoding="utf-8")
DIFFERENCES = re.findall(
    r"^\| `(.+?)` \| `(.+?)` \|", MANUAL.partition("## Differences")[2].partition("\n## ")[0], re.MULTILINE
)


def styled(html):
    """Each character with its styles, so that `<b><i>` equals `<i><b>`."""
    characters, depth = [], Counter()
    for slash, tag, text in re.findall(r"<(/?)(\w+)>|([^<]+)", html):
        depth[{"strong": "b", "em": "i"}.get(tag, tag)] += -1 if slash else bool(tag)
        characters += [(each, set(+depth)) for each in unescape(text).replace("\xa0", " ")]
    return characters


def ours(text):
    return styled(to_inline_html(card(text)))


@st.composite
def phrases(draw, signs=("*", "**", "_", "__", "~~")):
    parts = []
    for _ in range(draw(st.integers(1, 3))):
        if len(signs) > 2 and draw(st.booleans()):
            sign = draw(st.sampled_from(signs))
            inside = draw(phrases(tuple(other for other in signs if other != sign)))
            parts.append(sign + inside + sign + draw(st.sampled_from(["", "", ".", ","])))
        else:
            parts.append(draw(st.sampled_from(["go", "2", "now.", "(so)", "+1", "Ход"])))
    return " ".join(parts)


@settings(max_examples=150)
@given(phrases())
def test_nested_emphasis_is_read_as_commonmark_reads_it(text):
    theirs = styled(COMMONMARK.renderInline(text))
    if not any(sign in "*_~" for sign, _ in theirs):
        assert ours(text) == theirs


@pytest.mark.parametrize(
    "text",
    ["**Play *now***", "***Play* now**", "*Play **now***", "*Gain 1*", "*a*/*b*", "*...and so*", "*a **b* c"],
)
def test_samples_are_read_as_commonmark_reads_them(text):
    assert ours(text) == styled(COMMONMARK.renderInline(text))


def test_the_manual_lists_differences():
    assert len(DIFFERENCES) > 8


@pytest.mark.parametrize(("typed", "printed"), DIFFERENCES)
def test_each_listed_difference_is_one(typed, printed):
    assert to_inline_html(card(typed)).replace("&nbsp;", " ") == printed
    assert ours(typed) != styled(COMMONMARK.renderInline(typed))


@given(st.lists(st.sampled_from(["*/*", "+*/+*", "(*)", "1*", "2*,", "*:", "[*]", '"*"', "*", "X*", "or"])))
def test_stars_that_stand_for_something_all_print(words):
    assert to_plain(card(" ".join(words))) == " ".join(words)


@given(st.lists(st.tuples(st.sampled_from(["*", "**"]), st.booleans(), st.booleans()), max_size=5))
def test_plain_pairs_are_read_as_python_markdown_reads_them(pairs):
    delimiters = tuple(
        each
        for signs, closes, opens in pairs
        for each in (emphasis.Delimiter(signs, True, closes), emphasis.Delimiter(signs, opens, True))
    )
    assert emphasis.read_delimiters(delimiters) == emphasis._paired(delimiters)
