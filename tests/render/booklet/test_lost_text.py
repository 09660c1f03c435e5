"""Text that a theme or a template loses is reported, with the line that caused it."""

from pathlib import Path

import pytest

import cardgen
from tests.render.booklet.books import SENTENCE, area, booklet, edition, summary

pytestmark = pytest.mark.slow

GAME = {"rules": [{"id": "a", "text": SENTENCE * 4, "summary": SENTENCE * 4, "note": "Why. " * 90}]}


def cause(found):
    (span,) = (hint.span for hint in found.hints if hint.span)
    return Path(span.file).name, span.line


@pytest.mark.parametrize(
    ("css", "severity", "code"),
    [
        (".book main p {max-lines: 1}", "error", "text-lost"),
        (".book main > div > p {display: none}", "warning", "text-lost"),
        (".book main > div > p {height: 8mm; overflow: hidden}", "error", "text-lost"),
        (".book main > div > p {color: #fff}", "error", "text-lost"),
        (".book main > div > p {color: #bbb}", "warning", "low-contrast"),
        (".book main > div > p {position: relative; left: 90mm}", "error", "page-overflow"),
    ],
)
def test_a_theme_that_loses_text_is_named_by_its_line(tmp_path, css, severity, code):
    theme = {"templates/theme.css": f".card i {{display: none}}\n.book p {{margin-top: 0}}\n{css}"}
    found = next(each for each in booklet(tmp_path, GAME, theme).findings if "`1`" not in each.message)
    assert (found.severity, found.code, found.span.line) == (severity, code, 4)
    assert cause(found) == ("theme.css", 3)


def test_a_summary_is_checked_too(tmp_path):
    found = summary(
        tmp_path, GAME, {"templates/booklet/theme.css": "\n.book-line {background: #1d2126}"}
    ).findings
    assert ("text-lost", ("theme.css", 2)) in [(each.code, cause(each)) for each in found]


def test_a_theme_may_hide_notes(tmp_path):
    theme = {"templates/theme.css": "/* {a} */ .book .book-note, p::before {display: none}"}
    assert booklet(tmp_path, GAME, theme).findings == []


@pytest.mark.parametrize(
    ("write", "template"), [(booklet, "rules/a.html"), (summary, "summary_diagram.html")]
)
@pytest.mark.parametrize("opener", ["<!--", "<script>"])
def test_text_that_a_template_swallows_is_an_error(tmp_path, write, template, opener):
    (found,) = write(tmp_path, GAME, {f"templates/booklet/{template}": opener}).findings
    assert (found.severity, found.code) == ("error", "text-lost")


@pytest.mark.parametrize("write", [booklet, summary])
def test_a_theme_for_dark_cards_leaves_the_pages_readable(tmp_path, write):
    book = write(tmp_path, GAME, {"templates/theme.css": ":root {--ink: #fff; --paper: #222; --tint: #333}"})
    picture = book.picture(1)
    assert book.findings == []
    assert sum(picture.convert("L").histogram()[:110]) > 500
    assert area(picture, (0x33, 0x33, 0x33)) < 50


def test_check_finds_a_missing_picture_at_its_line(tmp_path):
    rules = "# Game\n\n## 1 Play\nPay its cost. `![](code.png)`\n\n![Moray](moray.png)\n"
    edition(tmp_path, {"include": ["rules.md"]}, {"rules.md": rules})
    (found,) = [each for each in cardgen.check(tmp_path) if each.severity == "error"]
    assert (found.code, Path(found.span.file).name, found.span.line, found.span.column) == (
        "missing-file",
        "rules.md",
        6,
        10,
    )
