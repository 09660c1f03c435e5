import shutil

import pytest
from playwright.sync_api import sync_playwright

from cardgen.diagnostics import Report
from cardgen.export.html import export_html
from cardgen.model.engine_results import EngineResults
from tests.markup.helpers import Page
from tests.render.booklet.books import edition, png
from tests.support import codes

HOSTILE = '<script>x</script><img src="http://example.invalid/a"> {{ 7*7 }}'
GAME = {
    "title": HOSTILE,
    "icons": {"coin": "a.png"},
    "terms": {"pilot": {"name": "Pilot", "definition": "Guides ships."}},
    "base_rules": {"9.4": "Ending"},
    "cards": [{"id": "fog", "title": "Fog", "cost": 2, "art": "a.png", "text": f"Pay [coin]. {HOSTILE}"}],
    "rules": [
        {
            "title": "Weather",
            "text": "Fog slows the café.[^1]\n\n[^1]: Not at night.\n\n![](card:fog)\n- @title Name",
        },
        {"id": "aim", "title": "Aim", "text": "See $moves, $fog, the $pilot and rule 9.4.\n\n![Map](a.png)"},
        {"id": "moves", "title": "Moves", "text": HOSTILE, "figures": ["fog"], "adds_to": ["9.4"]},
        {"title": "Wide", "tables": [{"head": [f"Column{n}" for n in range(20)], "rows": [["W" * 80] * 20]}]},
        {"title": "End", "text": "W" * 200},
    ],
}


def exported(folder, game, files):
    report = Report()
    return export_html(edition(folder, game, files), EngineResults(), folder / "out", report), report


@pytest.fixture(scope="module")
def path(tmp_path_factory):
    theme = ':root {--accent: #a3171c; --tint: url(x.png); --x: "</style>"} .card {color: teal}'
    theme += ".book .map b {color: red; background: URL(x.png)}"
    files = {
        "a.png": png("red"),
        "templates/theme.css": theme,
        "templates/booklet/rules/aim.html": '<p class="map"></p>',
    }
    (written,), report = exported(tmp_path_factory.mktemp("web"), GAME, files)
    assert codes(report) == []
    return written


def test_users_text_stays_text(path):
    page = Page(path.read_text(encoding="utf-8"))
    assert path.read_text(encoding="utf-8").count("<script") == 1  # ours
    assert page.text.count(HOSTILE) == 6
    assert "cost 2" in page.text


def test_every_link_has_its_target_and_every_picture_is_inside(path):
    attributes = Page(path.read_text(encoding="utf-8")).attributes
    ids, links, sources = (
        [value for name, value in attributes if name == key] for key in ("id", "href", "src")
    )
    assert len(ids) == len(set(ids))
    assert (
        {"#rule-moves", "#card-fog", "#term-pilot", "#base-9.4"} <= set(links) <= {f"#{name}" for name in ids}
    )
    assert [source[:22] for source in sources] == ["data:image/png;base64,"] * 4


def test_only_the_themes_colours_and_diagram_rules_are_taken(path):
    assert ":root {--accent: #a3171c;}\n.book .map b {color: red;}</style>" in path.read_text(
        encoding="utf-8"
    )


@pytest.mark.slow
@pytest.mark.browser
def test_it_fits_a_phone_and_fetches_nothing(path, chromium):
    page, requests = chromium.new_page(viewport={"width": 360, "height": 700}), []
    page.on("request", lambda request: requests.append(request.url))
    page.goto(path.as_uri())
    assert page.evaluate("document.documentElement.scrollWidth") == 360
    assert page.evaluate("[...document.images].every(image => image.naturalWidth === 200)")
    assert requests == [path.as_uri()]


@pytest.mark.slow
@pytest.mark.browser
def test_search_finds_rules_and_cards_and_leads_to_them(path, chromium):
    page = chromium.new_page()
    page.goto(path.as_uri())
    for typed, names in [
        ("CAFE night", ["1 Weather"]),
        ("pay cost", ["Fog", "1 Weather", "3 Moves"]),
        ("zzz", []),
    ]:
        page.fill("input", typed)
        assert sorted(page.locator(".book-search li b").all_inner_texts()) == sorted(names)
    assert page.inner_text(".book-search ol") == "Nothing found"
    page.fill("input", "guides")
    page.press("input", "Enter")
    assert page.url.endswith("#term-pilot")


@pytest.mark.slow
@pytest.mark.browser
def test_a_card_shows_where_it_is_named(path, chromium):
    page = chromium.new_page()
    page.goto(path.as_uri())
    page.hover("main p:has-text('slows') a.to-card")
    assert "Pay" in page.inner_text(".book-preview") and page.is_visible(".book-preview")
    page.hover("h1")
    assert not page.is_visible(".book-preview")


@pytest.mark.parametrize(("file", "code"), [("gone.png", "missing-file"), ("../a.png", "outside-folder")])
def test_a_picture_that_cannot_be_had_writes_nothing(tmp_path, file, code):
    written, report = exported(tmp_path, {"rules": [{"text": f"![]({file})"}]}, {})
    assert (written, codes(report)) == ([], [code])
    assert not (tmp_path / "out").exists()


@pytest.fixture(scope="module")
def chromium():
    program = shutil.which("chromium") or shutil.which("chromium-browser")
    if not program:
        pytest.skip("Chromium is not installed")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program)
