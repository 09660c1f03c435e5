"""What a template or theme leaves open is reported where it opens."""

from pathlib import Path

import pytest

from cardgen import files
from cardgen.diagnostics import CardgenError
from cardgen.render import unclosed
from cardgen.render.sandbox import Sandbox
from cardgen.render.worker_process import Limit
from tests.render.printing import printed, with_template

LATER = '\n<p class="a">\n{% if card.cost %}{{ card.cost|default("0") }}{% endif %}\n</p>\n'


def syntax_error(folder, template):
    (folder / "templates").mkdir()
    (folder / "templates/own.html").write_text(template, encoding="utf-8")
    with pytest.raises(CardgenError) as raised:
        Sandbox(folder, {}, ()).compile(Limit("A template"), "own.html")
    return raised.value.diagnostics[0]


@pytest.mark.parametrize(
    ("line", "named"),
    [
        ('{{ card.title|default("none) }}', "quote"),
        ("{% if card.title %}", "`{% if`"),
        ("{% for a in b %}{% if a %}{% endfor %}", "`{% if`"),
        ("{# a note", "`{#`"),
        ("{{ card.title", "`{{`"),
        ("{% raw %}", "`{% raw`"),
    ],
)
def test_an_open_jinja_tag_is_reported_where_it_opens(tmp_path, line, named):
    error = syntax_error(tmp_path, f"<p>\n{line}{LATER}")
    assert error.span.line == 2 and f"the {named} that opens here" in error.message


def test_an_earlier_mistake_is_reported_first(tmp_path):
    assert syntax_error(tmp_path, "{{ 1 + }}\n{% if a %}").span.line == 1


def test_the_bundled_files_leave_nothing_open():
    for path in files.BUNDLED_TEMPLATES.rglob("*.html"):
        source = path.read_text(encoding="utf-8")
        assert (unclosed.in_jinja(source), unclosed.in_html(source)) == (None, None), path
    for path in files.BUNDLED_TEMPLATES.rglob("*.css"):
        assert unclosed.in_css(path.read_text(encoding="utf-8")) is None, path


@pytest.mark.parametrize(
    "css", ['a { content: "{" } b {}', "/* { */ a {}", "@media print { a {} }", "a {} b { color: red"]
)
def test_harmless_css_is_not_reported(css):
    assert unclosed.in_css(css) is None


@pytest.mark.slow
@pytest.mark.parametrize("line", [".card .title { color: white;", "/* the title"])
def test_a_theme_that_leaves_something_open_warns(tmp_path, line):
    theme = {"templates/theme.css": f"\n{line}\n.card .text {{ color: navy }}"}
    (warning,) = printed(tmp_path, "cards: [{title: Fog}]", theme).findings
    assert (warning.code, Path(warning.span.file).name, warning.span.line) == (
        "ignored-style",
        "theme.css",
        2,
    )


@pytest.mark.slow
@pytest.mark.parametrize(
    "line",
    [
        "<!-- a note",
        '<p class="a>',
        "<style>",
        "<style>a {color: red\nb {color: red}</style>",
        "<div style='display: none'>",
    ],
)
def test_a_cards_diagnostic_names_the_templates_line(tmp_path, line):
    template = f"<p>Title</p>\n{line}\n{{{{ card.text }}}}"
    found = with_template(tmp_path, template, "title: Fog, text: Ships stay in port.").findings[0]
    assert [(Path(hint.span.file).name, hint.span.line) for hint in found.hints if hint.span] == [
        ("own.html", 2)
    ]
