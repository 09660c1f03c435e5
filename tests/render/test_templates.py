import os
import re
import subprocess
import sys
from ctypes.macholib.dyld import dyld_find
from pathlib import Path

import pytest
import tinyhtml5
from hypothesis import given
from hypothesis import strategies as st

from cardgen import limits
from cardgen.diagnostics import Report
from cardgen.render import weasy
from cardgen.render.faces.layout import parse_face
from cardgen.render.file_checks import check_files
from tests.render.printing import SQUARE, printed, with_template
from tests.support import codes, edition_of, write_game

pytestmark = pytest.mark.slow

VARIANTS = """
variants: {storm: {title: Stormy Seas}}
cards: [{title: Fog}, {title: Owl, template: own}]
"""


def test_the_manuals_template_prints(tmp_path):
    manual = (Path(__file__).parents[2] / "docs/templates.md").read_text(encoding="utf-8")
    template = re.search("```html\n(.*?)```", manual, re.DOTALL)[1]
    result = with_template(tmp_path, template, "title: Fog, text: Stay., cost: 3")
    assert result.findings == [] and result.text() == "FogStay.3"
    assert result.colour_at(-3, -3) == result.colour_at(66, 91) == (0xF6, 0xEF, 0xDC)


def test_fields_are_plain_data(tmp_path):
    template = """{{ card.items }}|{{ card.copy }}|{{ card.values }}|{{ card.absent.deeper }}|{{ None }}|
        {% if not card.keys %}{{ card.hit_points|int + 1 }}{% endif %}|{{ card.type == "A & B" }}|
        {% for key, value in card.map.items() %}{{ key }}{{ value }}{% endfor %}|
        {{ face.width }}|{{ game.title }}"""
    result = with_template(tmp_path, template, "items: i, copy: c, Hit Points: 4, type: A & B, map: {k: v}")
    assert result.text() == "i|c||||5|True|kv|63.0|Harbour"


def test_a_missing_field_with_a_methods_name_is_reported(tmp_path):
    (warning,) = with_template(tmp_path, "{{ card.text }}{{ card.items }}").findings
    assert warning.code == "unknown-attribute" and "`card.items`" in warning.message


def test_styles_and_open_tags_reach_no_other_card(tmp_path):
    files = {
        "templates/own.html": "<style>* {color: red !important}</style><b><table><td>{{ card.title }}<!--"
    }
    result = printed(
        tmp_path, "cards: [{title: A, template: own}, {id: b, text: B}, {title: C, template: own}]", files
    )
    assert (result.text(0), result.text(2)) == ("A", "C")
    assert (
        result.letters(1)[0]["non_stroking_color"] != (1, 0, 0) == result.letters(0)[0]["non_stroking_color"]
    )


def test_ornaments_are_included_or_linked(tmp_path):
    template = """<style>svg, img {display: block; width: 20mm; height: 20mm}</style>
        {% include "a.svg" %}<img src="templates/b.svg">"""
    files = {"templates/a.svg": SQUARE.format("{{ card.ink }}"), "templates/b.svg": SQUARE.format("blue")}
    result = with_template(tmp_path, template, "ink: red", files)
    assert (result.colour_at(10, 10), result.colour_at(10, 30)) == ((255, 0, 0), (0, 0, 255))


def test_a_larger_bleed_is_drawn(tmp_path):
    result = with_template(tmp_path, '<div class="bleed" style="background: red"></div>', bleed=6)
    assert result.cards[0].front.bleed == 6 and result.image().getpixel((1, 1)) == (255, 0, 0)


def test_an_edition_is_named_once_whatever_the_template(tmp_path):
    files = {"templates/own.html": "{{ card.title }}"}
    chosen = printed(tmp_path, VARIANTS, files, ["storm"])
    assert [chosen.text(page).count("StormySeas") for page in (0, 1)] == [1, 1]
    assert printed(tmp_path, VARIANTS).text(1) == "Owl"


@pytest.mark.parametrize(
    ("line", "code"),
    [
        ("{{ 1 / 0 }}", "template-error"),
        ("{% if %}", "template-error"),
        ("{{ card.title.upper }}", "template-error"),
        ("{{ card.title|shout }}", "template-error"),
        ("{{ card.title.__class__.__mro__ }}{{ cycler.__init__.__globals__.os.getcwd() }}", "template-error"),
        ("{% include 'absent.html' %}", "unknown-template"),
        ("{% include 'own.html' %}", "over-limit"),
        ("{% for a in range(99999) %}{% for b in range(99999) %}{% endfor %}{% endfor %}", "over-limit"),
        ("{{ card.title * 10**11 }}", "over-limit"),
    ],
)
def test_a_templates_error_names_its_line_and_the_card(tmp_path, monkeypatch, line, code):
    monkeypatch.setattr(limits, "TEMPLATE_SECONDS", 1)
    (error,) = with_template(tmp_path, f"<p>\n{line}").findings
    assert (error.code, Path(error.span.file).name, error.span.line) == (code, "own.html", 2)
    assert "`fog`" in error.message


def test_a_template_that_hangs_while_compiling_is_stopped(tmp_path, monkeypatch):
    monkeypatch.setattr(limits, "TEMPLATE_SECONDS", 1)
    assert with_template(tmp_path, "{{ 9**(9**9) }}").codes == ["over-limit"]


def test_an_unknown_property_is_a_warning_at_its_line(tmp_path):
    files = {"templates/theme.css": "\n.card {colour: red}"}
    (warning,) = printed(tmp_path, "cards: [{title: A}, {title: B}]", files).findings
    assert (warning.code, Path(warning.span.file).name, warning.span.line) == (
        "ignored-style",
        "theme.css",
        2,
    )


def test_check_finds_what_a_build_would(tmp_path):
    game = """
    icons: {coin: coin.svg}
    fonts: {body: ../f.ttf}
    cards:
      - {title: A, template: defualt}
      - {title: B, art: art/b.png}
      - {title: C, art: "https://example.invalid/c.png"}
    """
    report = Report()
    check_files(edition_of(tmp_path, game, {"templates/own.html": "\n\n{% end %}"}), report)
    found = [(finding.code, finding.span.line) for finding in report]
    assert found == [
        *[("missing-file", 2), ("outside-folder", 3), ("unknown-template", 5), ("missing-file", 6)],
        *[("no-network", 7), ("template-error", 3)],
    ]
    assert "`default`" in list(report)[2].hints[0].message


def test_check_lets_a_draft_lack_art(tmp_path):
    report = Report()
    check_files(edition_of(tmp_path, "print: {draft: true}\ncards: [{title: B, art: b.png}]"), report)
    assert codes(report) == ["missing-file"] and not report.failed()


def test_without_pango_check_works_and_a_build_says_what_to_install(tmp_path):
    write_game(tmp_path, "cards: [{title: A}]", {"stub/weasyprint.py": "print('banner')\nraise OSError"})
    script = f"""if True:
        from pathlib import Path
        from tests.render.test_templates import *
        folder, report = Path({str(tmp_path)!r}), Report()
        check_files(edition_of(folder, "cards: [{{title: A}}]"), report)
        (error,) = printed(folder, "cards: [{{title: A}}]").findings
        print(codes(report), error.code, "pango" in error.hints[0].message)"""
    root, environment = Path(__file__).parents[2], os.environ | {"PYTHONPATH": str(tmp_path / "stub")}
    run = subprocess.run([sys.executable, "-c", script], cwd=root, env=environment, capture_output=True)
    assert run.stdout.decode().strip() == "[] missing-pango True"


def _outline(element):
    return element.tag, element.attrib, element.text or "", element.tail or "", [_outline(e) for e in element]


_LEAVES = st.sampled_from(
    ["a", " ", "\n", "&amp;", "&nbsp;", "&#39;", "<br>", '<img src="a b">', "<b/>", "<"]
)
_TAGS = st.sampled_from(["div", "p", "h1", "b", "span", "table", "P"])


@given(st.recursive(_LEAVES, lambda inner: st.builds("<{0}>{1}{2}</{0}>".format, _TAGS, inner, inner)))
def test_the_quick_parser_agrees_with_html5(html):
    body = tinyhtml5.parse(f"<!doctype html><body>{html}", namespace_html_elements=False).find("body")
    assert _outline(parse_face(html))[2:] == _outline(body)[2:]


@pytest.mark.parametrize(
    ("template", "codes"),
    [
        ("{{ card.txt }}", ["unprinted-text", "unknown-attribute"]),
        ("{{ card.text|plain|truncate(8, true, '', 0) }}", ["unprinted-text"]),
        ("{{ card.text }}{{ titel }}", ["unknown-attribute"]),
        ("{{ card.text }}{{ face.color|upper }}", ["unknown-attribute"]),
        ("{{ card.text }}{{ game.name|plain }}", ["unknown-attribute"]),
        ("{{ card.text }}{{ card.id.first }}", ["unknown-attribute"]),
        ("{{ card.text }}{{ card.cost|default('') }}{% if card.cost %}{{ card.cost }}{% endif %}", []),
        ("{{ card.text|plain|upper|replace('SHIPS', 'Boats') }}", []),
        ("{{ card.short }}", []),
        ("{{ card.text }}{{ game.values.tol }}", ["unknown-value"]),
        ("{{ card.text }}{{ game.terms['x'].name|plain }}", ["unknown-term"]),
        ("{{ card.text }}{{ game.icons.coim }}", ["unknown-icon"]),
        ("{{ card.text }}{% if game.values.tol %}x{% endif %}{{ game.values.tol|default(1) }}", []),
        ('<div style="font-family: Garamnd, serif">{{ card.text }}</div>', ["system-font"]),
    ],
)
def test_a_slip_in_a_template_is_told_each_time(tmp_path, template, codes):
    for _ in range(2):
        fields = "text: Ships in port stay there., short: Wait."
        assert with_template(tmp_path, template, fields, cache=True).codes == codes


def test_a_field_that_any_card_has_may_be_printed_and_a_misspelt_one_is_told_at_its_line(tmp_path):
    game = """
    template: own
    terms: {glow: {name: Glow, definition: Gain a sun.}}
    variants: {v: {title: V, patches: [{set: cards.a.bonus, to: "1"}]}}
    cards: [{id: a, text: $glow}, {id: b, Hit Points: 3}]
    """
    template = "{{ card.text }} {{ card.hit_points }} {{ card.bonus }} {{ game.terms.glow.definition }}\n"
    result = printed(tmp_path, game, {"templates/own.html": template + "{{ card.hit_pionts }}"})
    [warning] = result.findings
    assert (warning.code, Path(warning.span.file).name, warning.span.line) == (
        "unknown-attribute",
        "own.html",
        2,
    )
    assert "`hit_points`" in warning.hints[0].message and result.says("Gain a sun.")


def test_a_style_in_an_included_file_is_a_warning_at_its_line(tmp_path):
    files = {"templates/part.html": "\n<style>p { text-shadow : 0 0 1mm #000 }</style>"}
    [warning] = with_template(tmp_path, '{% include "part.html" %}', files=files).findings
    assert (Path(warning.span.file).name, warning.span.line) == (
        "part.html",
        2,
    ) and "`fog`" in warning.message


def test_pango_is_looked_for_where_it_is_installed_on_macos(tmp_path):
    write_game(tmp_path, "", {"brew/lib/libpango-1.0.dylib": "", "conda/lib/libgobject-2.0.dylib": ""})
    given = {"HOMEBREW_PREFIX": str(tmp_path / "brew"), "CONDA_PREFIX": str(tmp_path / "conda")}
    search = {"DYLD_FALLBACK_LIBRARY_PATH": weasy.macos_library_path(given)}
    assert dyld_find("libpango-1.0.dylib", env=search) == str(tmp_path / "brew/lib/libpango-1.0.dylib")
    assert "conda" not in search["DYLD_FALLBACK_LIBRARY_PATH"].replace(str(tmp_path), "")


def test_a_list_or_a_map_prints_as_words(tmp_path):
    template = "{{ card.tags }}; {{ card.tags|plain|upper }}; {{ card.pay }}"
    result = with_template(tmp_path, template, "tags: [x & y, '**z**'], pay: {a: 1, b: [2, 3]}")
    assert result.findings == [] and result.says("x & y, z; X & Y, Z; a: 1, b: (2, 3)")


def test_a_part_that_a_value_lacks_is_named_by_its_whole_path(tmp_path):
    [warning] = with_template(tmp_path, "{{ card.text }}{{ card.text.full }}", "text: Wait.").findings
    assert "`card.text.full`" in warning.message
