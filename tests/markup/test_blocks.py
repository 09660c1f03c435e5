import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from cardgen.markup.html import to_html
from cardgen.model.prose import Run
from tests.markup.helpers import Page, rule

PIECES = [
    *[
        "\n",
        "\n",
        "\n\n",
        " ",
        "  ",
        "    ",
        "- ",
        "* ",
        "1. ",
        "2) ",
        "> ",
        "# ",
        "|",
        "|-|-|",
        "---",
        "===",
    ],
    *["**", "*", "`", "[", "]", "<b>", "</b>", "<script>", "\\", "\t", "\x02", "ж", "é", "ж é"],
    *[
        "~~",
        "![](a.png)",
        "\n- @x ",
        "> [!NOTE]",
        "[^1]",
        "[^1]: ",
        "!!! tip",
        "<table>",
        "</table>",
        "<td>",
        "<p>",
        "</p>",
    ],
]


@pytest.mark.parametrize(
    ("text", "html"),
    [
        ("one\ntwo\n\nthree", "<p>one two</p><p>three</p>"),
        ("one  \ntwo", "<p>one<br>two</p>"),
        ("Either:\na) this;\nb) that.", "<p>Either:<br>a) this;<br>b) that.</p>"),
        ("Do:\n- a\n- b", "<p>Do:</p><ul><li><p>a</p></li><li><p>b</p></li></ul>"),
        ("1) a\n2) b", "<ol><li><p>a</p></li><li><p>b</p></li></ol>"),
        ("1. a\n1. b", "<ol><li><p>a</p></li><li><p>b</p></li></ol>"),
        ("4. a\n7. b", '<ol><li value="4"><p>a</p></li><li value="7"><p>b</p></li></ol>'),
        ("- a\n  - b", "<ul><li><p>a</p><ul><li><p>b</p></li></ul></li></ul>"),
        ("## C#", "<h2>C#</h2>"),
        ("Title\n===", "<h1>Title</h1>"),
        ("> said", "<blockquote><p>said</p></blockquote>"),
        ("a\n\n***\n\nb", "<p>a</p><hr><p>b</p>"),
        ("```yaml\n*a* <b>\n```", "<pre>*a* &lt;b&gt;</pre>"),
        ("`*a*`", "<p><code>*a*</code></p>"),
        ("&copy; \\# x", "<p>© # x</p>"),
        ("[a *b*](https://example.org/a_(b))", '<p><a href="https://example.org/a_(b)">a <i>b</i></a></p>'),
        (
            "~~a~~ [b][c] [C] [d]\n\n[c]: https://e.org",
            '<p><s>a</s> <a href="https://e.org">b</a> <a href="https://e.org">C</a> [d]</p>',
        ),
        ("[Action]: Draw", "<p>[Action]: Draw</p>"),
        (
            "a[^1] [^2]\n[^1]: b\n  c",
            '<p>a<sup>1</sup> [^2]</p><div class="book-endnote"><p><sup>1</sup> b c</p></div>',
        ),
        ("> [!TIP] Early\n> Sail.", "<blockquote><p><b>Early</b></p><p>Sail.</p></blockquote>"),
        ("> [!TIP] Sail early.", "<blockquote><p><b>Tip</b></p><p>Sail early.</p></blockquote>"),
        (
            '!!! tip "Early"\n    Sail.\nEnd',
            "<blockquote><p><b>Early</b></p><p>Sail.</p></blockquote><p>End</p>",
        ),
        ("a <!-- b --> <kbd>c</kbd>\n\n<!-- d\n\ne -->\nf", "<p>a  <code>c</code></p><p>f</p>"),
        ('<p align="center"><a name="x"></a><del>a</del></p>', "<p><s>a</s></p>"),
        ("[a](b.md) [c](b.md#d)", '<p>a <a href="#d">c</a></p>'),
        ("## A {#a}", "<h2>A</h2>"),
        (
            '<table><tr><td colspan="2">*a*</td></tr></table>',
            '<table><tbody><tr><td colspan="2"><i>a</i></td></tr></tbody></table>',
        ),
        ('<img src="a.png" alt="A">', '<p><img class="picture" src="a.png" alt="A"></p>'),
        ("![A map](<art/a b#1.png>)", '<p><img class="picture" src="art/a%20b%231.png" alt="A map"></p>'),
    ],
)
def test_markdown(text, html):
    assert to_html(rule(text)) == html


@pytest.mark.parametrize(
    "text",
    [
        "#1 priority",
        "> 5 votes",
        "- 2 VP",
        "+ 1 Influence",
        "2*3 and 4*5",
        "<script>alert(1)</script>",
        '<img src="x" onerror="y">',
        "[click](javascript:alert(1))",
        "[file](file:///etc/passwd)",
        "[coin](two)",
        "<!-- never closed",
        "Name a <section>",
        '<img src="../a.png">',
        '<a href="javascript:x">y</a>',
    ],
)
def test_text_prints_as_typed(text):
    page = Page(to_html(rule(text)))
    assert (page.text, page.tags) == (text, {"p"})


def test_a_wrapped_line_that_begins_with_a_number_is_not_a_list():
    assert to_html(rule("Play Card\n68. Then stop.")) == "<p>Play Card 68. Then stop.</p>"


def test_a_picture_on_the_web_becomes_a_link():
    assert to_html(rule("![map](https://example.org/a.png)")) == (
        '<p><a href="https://example.org/a.png">map</a></p>'
    )


def test_a_table_keeps_cells_past_its_head():
    html = to_html(rule("| a | b |\n|:-:|--:|\n| x | y | extra |"))
    assert '<td align="center">x</td><td align="right">y</td><td>extra</td>' in html


def test_outer_bars_may_differ_from_row_to_row():
    assert Page(to_html(rule("a | b\n|-|-|\n| c | d\\|"))).text == "abcd|"


def test_a_filled_slot_is_out_of_markdowns_reach():
    page = Page(to_html(rule(Run("text", "# a | [b](https://example.org)"), "\n", Run("text", "- c"))))
    assert (page.text, page.tags) == ("# a | [b](https://example.org) - c", {"p"})


def test_a_reference_inside_a_link_is_not_linked_twice():
    prose = rule("[see ", Run("rule", "2.1", "tolls"), "](https://example.org)")
    assert to_html(prose, lambda run: f"{run.text}{'!' * (run.kind == 'rule')}").count("!") == 0


@pytest.mark.parametrize(
    "piece", ["[a](", "> ", "- ", "*a ", "`", "|", "![", "<b>", "<!--", "<a ", "[^", "<table>\n", "[a]"]
)
def test_long_repeats_end_and_keep_their_last_word(piece):
    assert Page(to_html(rule(piece * 3000 + " end"))).text.endswith("end")


@settings(max_examples=500)
@given(st.lists(st.sampled_from(PIECES), max_size=30).map("".join).filter(lambda text: "```" not in text))
def test_tags_nest_and_no_letter_is_lost(text):
    page = Page(to_html(rule(text)))
    assert "script" not in page.tags
    assert [c for c in page.text if c in "жé"] == [c for c in text if c in "жé"]


@pytest.mark.parametrize(
    ("typed", "printed"),
    [
        (r"Score $2 \times N^2$.", "Score 2 × N<sup>2</sup>."),
        (r"Gain \(+1 \diamond\) or $X$.", "Gain +1 ⋄ or X."),
        (
            r"$$\text{Hits}_{max} = \left\lfloor\frac{a+1}{2}\right\rfloor$$",
            "Hits<sub>max</sub> = ⌊((a+1)/2)⌋",
        ),
        (r"Turn $60^\circ$, at $a*b*c \le 50\%$.", "Turn 60°, at a*b*c ≤ 50%."),
        (r"\textbf{Pay} first.", "<b>Pay</b> first."),
        ("<b id='a'>Pay</b> <span data-x='1'>now</span>.<br clear=all>Go.", "<b>Pay</b> now.<br>Go."),
        ('<img src="https://example.org/a.png" alt="map">', '<a href="https://example.org/a.png">map</a>'),
    ],
)
def test_latex_and_html_print_as_what_they_mean(typed, printed):
    assert to_html(rule(typed)).replace("\xa0", " ") == f"<p>{printed}</p>"


@pytest.mark.parametrize(
    "text",
    [
        "Pay $5 or $10, or 3$ and 4$.",
        "Inns cost $$ or $$$.",
        r"$\unknown{word} + 1$",
        r"$\frac{1}{2$",
        r"$a^{2}} + b$",
        r"$\sqrt[3]{8}$",
    ],
)
def test_prices_and_formulas_that_are_not_understood_print_as_typed(text):
    assert Page(to_html(rule(text))).text == text


@pytest.mark.parametrize("opener", ["::: tip", ":::tip", "::: {.tip}"])
def test_a_fenced_container_is_a_callout(opener):
    assert to_html(rule(f"{opener}\nSail.\n:::\nPay.")) == to_html(rule("> [!TIP]\n> Sail.\n\nPay."))
