import gc
import sqlite3
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path

import fontpkg_pt_serif
import fontpkg_russo_one
import pytest
from PIL import ImageChops

from cardgen import limits
from cardgen.diagnostics import Report
from cardgen.model.options import PrintOptions
from cardgen.model.sizes import CARD_SIZES
from cardgen.render import workers
from cardgen.render.faces import pool
from cardgen.render.faces.cache import cache_file
from cardgen.render.faces.layout import BatchRenderer
from cardgen.render.faces.render import render_cards
from cardgen.render.templates import Templates
from tests.render.printing import SQUARE, InThisProcess, picture, printed, words
from tests.support import edition_of

pytestmark = pytest.mark.slow

GAME = """
title: Harbour
fonts: {title: f.ttf}
icons: {coin: coin.svg}
values: {toll: 3, fee: 1}
cards:
  - {title: Fog, text: "Pay $toll [coin].", art: a.png}
  - {title: Owl, template: own}
  - {title: Elk, text: Stay.}
"""
FILES = {
    "f.ttf": (fontpkg_russo_one.ROOT / "files/RussoOne-Regular.ttf").read_bytes(),
    "coin.svg": SQUARE.format("gold"),
    "a.png": picture(),
    "ground.png": picture(),
    "templates/theme.css": '@import "more.css";',
    "templates/more.css": "",
    "templates/own.html": '<link rel="stylesheet" href="templates/own.css">{% include "part.html" %}'
    "{{ game.values.fee }}",
    "templates/own.css": "p {height: 9mm; background: url(../ground.png) 0 0 / 50mm}",
    "templates/part.html": "<p>{{ card.title }}</p>",
}
EDITS = {
    "text": {"game": GAME.replace("Stay", "Go")},
    "value": {"game": GAME.replace("toll: 3", "toll: 4")},
    "value in a template": {"game": GAME.replace("fee: 1", "fee: 2")},
    "art's shape": {"a.png": picture((600, 900))},
    "art": {"a.png": picture(colour="blue")},
    "icon": {"coin.svg": SQUARE.format("blue")},
    "font": {"f.ttf": (fontpkg_pt_serif.ROOT / "files/PT_Serif-Web-Bold.ttf").read_bytes()},
    "theme": {"templates/theme.css": ".title {color: red}"},
    "import": {"templates/more.css": ".title {color: red}"},
    "link": {"templates/own.css": "p {color: red}"},
    "background": {"ground.png": picture(colour="blue")},
    "include": {"templates/part.html": "<p>{{ card.title }}!</p>"},
    "override": {"templates/default.css": ".title {color: red}"},
    "size": {"options": {"size": CARD_SIZES["tarot"]}},
    "ink": {"options": {"ink": "low"}},
    "min_text": {"options": {"min_text": 11}},
}


def numbered(count):
    return "title: Harbour\ncards:\n" + "".join(
        f"- {{title: C{n}, text: {words(8, n)}}}\n" for n in range(count)
    )


def same_look(one, other):
    def alike(page):
        first, second = one.image(page), other.image(page)
        return first.size == second.size and not ImageChops.difference(first, second).getbbox()

    return all(map(alike, range(len(one.cards))))


@pytest.fixture(autouse=True)
def empty_cache(tmp_path, monkeypatch):
    monkeypatch.setenv("CARDGEN_CACHE", str(tmp_path / "cache"))


@pytest.fixture
def laid_out(monkeypatch):
    subjects, batches = [], pool.batches
    monkeypatch.setattr(
        pool, "batches", lambda made: subjects.extend(d.subject for d in made) or batches(made)
    )
    return subjects


@pytest.mark.parametrize("kind", EDITS)
def test_after_an_edit_a_cached_build_looks_like_a_cold_one(tmp_path, kind):
    files = dict(EDITS[kind])
    game, options = files.pop("game", GAME), files.pop("options", {})
    before = printed(tmp_path, GAME, FILES, cache=True)
    after = printed(tmp_path, game, files, cache=True, **options)
    assert len(after.cards) == 3 and not same_look(before, after)
    assert same_look(after, printed(tmp_path, game, **options))
    assert [card.front.key for card in before.cards] != [card.front.key for card in after.cards]


def test_an_edit_to_a_file_included_from_outside_templates_shows(tmp_path):
    files = {"templates/own.html": '{% include "../word.txt" %}', "word.txt": "Before"}
    assert printed(tmp_path, "cards: [{template: own}]", files, cache=True).says("Before")
    assert printed(tmp_path, "cards: [{template: own}]", {"word.txt": "After"}, cache=True).says("After")


def test_only_an_edited_card_fills_its_template_again(tmp_path, monkeypatch):
    printed(tmp_path, numbered(3), cache=True)
    filled, render = [], Templates.render
    monkeypatch.setattr(Templates, "render", lambda *given: filled.append(given[-1]) or render(*given))
    assert printed(tmp_path, numbered(3).replace("C1", "New"), cache=True).says("New", 1)
    assert filled == ["card `new`"]


def test_a_face_keeps_its_key_through_an_upgrade_and_beside_a_larger_card(tmp_path, monkeypatch, laid_out):
    before = printed(tmp_path, numbered(1), cache=True).cards[0].front.key
    monkeypatch.setattr("cardgen.render.faces.render.install_fingerprint", lambda: "newer")
    assert printed(tmp_path, numbered(1), cache=True).cards[0].front.key == before
    assert len(laid_out) == 2
    assert printed(tmp_path, numbered(1) + "- {print: {size: tarot}}").cards[0].front.key == before


def test_only_what_changed_is_laid_out_again_even_in_another_folder(tmp_path, laid_out):
    printed(tmp_path / "one", GAME, FILES, cache=True)
    laid_out.clear()
    printed(tmp_path / "two", GAME, FILES | EDITS["art"], cache=True)
    assert laid_out == ["card `fog`"]


def test_a_full_hit_repeats_its_warnings_and_never_imports_weasyprint(tmp_path):
    game = (
        f"cards: [{{title: A, art: a.png}}, {{title: B, text: {words(500)}, print: {{overflow: continue}}}}]"
    )
    cold = printed(tmp_path, game, {"a.png": picture((60, 40))}, cache=True)
    script = f"""if True:
        import sys; from pathlib import Path; from tests.render.printing import printed
        result = printed(Path({str(tmp_path)!r}), {game!r}, cache=True)
        Path({str(tmp_path / "warm.pdf")!r}).write_bytes(result.pdf)
        print(result.codes, "weasyprint" in sys.modules)"""
    run = subprocess.run([sys.executable, "-c", script], cwd=Path(__file__).parents[2], capture_output=True)
    assert run.stdout.decode().strip() == "['low-resolution'] False"
    assert (tmp_path / "warm.pdf").read_bytes() == cold.pdf


def test_art_that_has_gone_is_missed_on_a_hit(tmp_path):
    printed(tmp_path, GAME, FILES, cache=True)
    (tmp_path / "a.png").unlink()
    assert printed(tmp_path, GAME, cache=True).codes == ["missing-file"]


@pytest.mark.parametrize(
    "damage",
    [
        b"junk" * 2000,
        b"",
        "update pdfs set pdf = x'00'",
        "update results set result = x'7b7d'",
        "delete from pdfs",
        "update html_keys set key = x'00'; delete from batches; delete from results",
    ],
    ids=["junk", "empty", "pdf", "result", "gone", "keys"],
)
def test_a_damaged_cache_is_a_miss_and_mends_itself(tmp_path, laid_out, damage):
    cold = printed(tmp_path, numbered(2), cache=True)
    if isinstance(damage, bytes):
        cache_file().write_bytes(damage)
    else:
        with closing(sqlite3.connect(cache_file())) as database, database:
            database.executescript(damage)
    for _ in range(2):
        assert printed(tmp_path, numbered(2), cache=True).pdf == cold.pdf
    assert len(laid_out) == 4


def test_a_cache_that_cannot_be_written_is_no_failure(tmp_path):
    (tmp_path / "cache").write_text("a file where the folder should be")
    assert printed(tmp_path, numbered(1), cache=True).says("C0")


def test_the_cache_drops_what_has_gone_longest_unused(tmp_path, monkeypatch, laid_out):
    monkeypatch.setattr(limits, "CACHE_BYTES", 25_000)
    for title in "ABCDEFF":
        printed(tmp_path, f"cards: [{{title: {title}}}]", cache=True)
    printed(tmp_path, "cards: [{title: A}]", cache=True)
    assert len(laid_out) == 7 and cache_file().stat().st_size < 80_000


def test_two_builds_at_once_share_the_cache(tmp_path):
    script = """if True:
        import sys; from pathlib import Path; from tests.render.test_cache import *
        sys.stdout.buffer.write(printed(Path(sys.argv[1]), numbered(5), cache=True).pdf)"""

    def build(name):
        command = [sys.executable, "-c", script, str(tmp_path / name)]
        return subprocess.run(command, cwd=Path(__file__).parents[2], capture_output=True, check=True).stdout

    with ThreadPoolExecutor() as threads:
        assert set(threads.map(build, "ab")) == {printed(tmp_path, numbered(5), cache=True).pdf}


def test_cold_builds_give_the_same_bytes_from_any_folder_with_any_jobs(tmp_path, monkeypatch):
    monkeypatch.setattr(pool, "_BATCH", 2)
    game = GAME + "".join(f"  - {{title: C{n}, text: {words(40 * n)}, art: a.png}}\n" for n in range(1, 4))
    one, two = printed(tmp_path / "a", game, FILES), printed(tmp_path / "b c", game, FILES, jobs=3)
    assert one.pdf == two.pdf and len(one.cards) == 6
    assert [card.front.key for card in one.cards] == [card.front.key for card in two.cards]


def test_an_interrupt_ends_the_busy_workers(tmp_path, monkeypatch):
    workers.stop_all()
    started, start = [], subprocess.Popen
    edition = edition_of(tmp_path, numbered(8))
    monkeypatch.setattr(pool, "_BATCH", 2)
    monkeypatch.setattr(subprocess, "Popen", lambda *a, **k: started.append(start(*a, **k)) or started[-1])

    def interrupt(done, _total):
        if done:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        render_cards(
            edition, edition.cards, PrintOptions(), Report(), workspace=tmp_path, jobs=2, progress=interrupt
        )
    assert [process.returncode is None for process in started] in ([True, False], [False, True])
    workers.stop_all()
    assert all(process.returncode is not None for process in started)


def test_a_finished_batch_keeps_no_layout_alive(tmp_path, monkeypatch):
    alive, run = [], BatchRenderer.render

    def counted(renderer, faces):
        results = run(renderer, faces)
        alive.append(sum(type(each).__name__ == "LineBox" for each in gc.get_objects()))
        return results

    gc.collect()
    before = sum(type(each).__name__ == "LineBox" for each in gc.get_objects())
    monkeypatch.setattr(BatchRenderer, "render", counted)
    monkeypatch.setattr(pool, "Remote", InThisProcess)
    assert printed(tmp_path, GAME, FILES).says("Fog")
    assert alive == [before]


def test_a_warning_is_only_its_own_cards(tmp_path):
    files = {"templates/own.html": '<p style="color: {{ card.ink }}">{{ card.title }}</p>'}
    game = "template: own\ncards: [{title: Fog, ink: red}, {title: Gale, ink: bleu}]"
    [found] = printed(tmp_path, game, files, cache=True).findings
    assert found.message.startswith("On card `gale`: Ignored `color: bleu`")
    assert printed(tmp_path, game.replace("bleu", "blue"), cache=True).findings == []


@pytest.mark.parametrize("sheet", ["own.css", "theme.css"])
def test_a_stylesheets_image_counts_only_for_the_faces_that_show_it(tmp_path, sheet):
    def keys(colour, **options):
        files = FILES | {"templates/own.css": "", "ground.png": picture(colour=colour)}
        files[f"templates/{sheet}"] = FILES["templates/own.css"].replace("p {", ".card > p {")
        return [card.front.key for card in printed(tmp_path, GAME, files, **options).cards]

    red, blue = keys("red"), keys("blue")
    assert [old == new for old, new in zip(red, blue, strict=True)] == [True, False, True]
    assert keys("blue", only=["elk"]) == blue[2:]


def test_an_optional_include_shows_once_it_exists(tmp_path):
    files = {"templates/own.html": 'A{% include "../word.txt" ignore missing %}'}
    assert printed(tmp_path, "cards: [{template: own}]", files, cache=True).text() == "A"
    assert printed(tmp_path, "cards: [{template: own}]", {"word.txt": "B"}, cache=True).text() == "AB"


def test_a_theme_that_is_saved_during_the_layout_leaves_nothing_in_the_cache(tmp_path, monkeypatch):
    red, theme, batches = ".title {background: red}", tmp_path / "templates/theme.css", pool.batches
    with monkeypatch.context() as patch:
        patch.setattr(pool, "batches", lambda made: theme.write_text("p {}") and batches(made))
        printed(tmp_path, numbered(1), {"templates/theme.css": red}, cache=True)
    assert printed(tmp_path, numbered(1), {"templates/theme.css": red}, cache=True).colour_at(1, 1) == (
        255,
        0,
        0,
    )
