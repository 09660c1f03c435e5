import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from markdown_it import MarkdownIt

from cardgen.markup.html import to_html
from cardgen.markup.markdown import Context, table_markdown, to_inline_markdown, to_markdown
from cardgen.model.prose import Run, literal
from tests.markup.helpers import Page, card, rule

# Another reader than ours, with raw HTML allowed, as on most sites.
READER = MarkdownIt("commonmark").enable(["table", "strikethrough"])
SIGNS = [*"*_`[]()<>#|~&!\\-+=.:1a ", "&amp;", "<b>", "1. ", "- ", "---", "```"]


def words(html):
    return Page(html.replace(" />", ">")).text.split()


@pytest.mark.parametrize(
    ("prose", "markdown"),
    [
        (card("<b>Equip</b><br>Draw"), "**Equip**\\\nDraw"),
        (card("- 2 VP\n68. Coup"), "\\- 2 VP\\\n68\\. Coup"),
        (card("Pay ", Run("amount", "3 coins"), "."), "Pay **3 coins**."),
        (card("**Pay ", Run("amount", "3"), "**"), "**Pay 3**"),
        (card("un<b>done</b>"), "un<b>done</b>"),
        (card("Roll <d6> for snake_case"), "Roll &lt;d6> for snake_case"),
        (rule("1) a\n  - b\n2) c"), "1. a\n   - b\n2. c"),
        (rule("a | b\n:-|-:\n1 | x\\|y"), "| a | b |\n| :-- | --: |\n| 1 | x\\|y |"),
        (rule("> a\n>\n> b"), "> a\n>\n> b"),
        (rule("[a][b][^1]\n\n[b]: https://e.org\n[^1]: c"), "[a](https://e.org)[^1]\n\n[^1]: c"),
        (rule("> [!tip] Early\n> Sail."), "> [!TIP]\n> **Early**\n>\n> Sail."),
        (rule("~~~\n```\n~~~"), "````\n```\n````"),
    ],
)
def test_markdown(prose, markdown):
    assert to_markdown(prose) == markdown


def test_references_and_pictures_go_where_the_caller_says():
    prose = rule("See ", Run("rule", "2.1", "tolls"), ". ![Map](art/a.png)")
    written = to_markdown(prose, Context(lambda run: f"#{run.target}", lambda file: f"my copy/{file}"))
    assert written == "See [2.1](#tolls). ![Map](my%20copy/art/a.png)"


def test_a_cell_stays_on_one_line():
    assert to_inline_markdown(card("a|b\n\nc")) == "a\\|b<br>c"


def test_short_rows_are_filled_up():
    assert table_markdown(["a"], [["b", "c"]]) == "| a |  |\n| --- | --- |\n| b | c |"


@settings(max_examples=500)
@given(st.lists(st.sampled_from(SIGNS), max_size=12).map("".join))
def test_text_stays_text_for_another_reader(text):
    page = Page(READER.render(to_markdown(literal(text))))
    assert (page.text.split(), page.tags - {"p"}) == (text.split(), set())


@settings(max_examples=500)
@given(st.lists(st.sampled_from([*SIGNS, "\n", "\n\n", "**", "</b>"]), max_size=14).map("".join))
def test_another_reader_finds_the_characters_that_the_card_prints(text):
    assert "".join(words(READER.render(to_markdown(card(text))))) == "".join(words(to_html(card(text))))
