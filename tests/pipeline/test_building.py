import errno
import json
import signal
import subprocess
import sys
import time
from pathlib import Path

import pytest

import cardgen
from cardgen.pipeline import documents
from cardgen.render.faces.pool import Pool
from tests.support import codes, files_in, pdf_text, write_game

pytestmark = pytest.mark.slow

GAME = """\
title: Harbour
values: {toll: 3}
cards:
  - {title: Fog, text: Pay $toll coins., count: 2}
  - {title: Owl, text: Hoot.}
variants: {dear: {title: Dear ports, patches: [{set: toll, to: 5}]}}
"""
RULES = "rules: [{title: Tolls, text: 'Pay $toll. ![map](map.svg)', summary: Pay., figures: owl}]\n"
SVG = (
    '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 9 9" width="90" height="90"><circle r="%d"/></svg>'
)


@pytest.fixture
def game(tmp_path):
    return write_game(tmp_path / "harbour", GAME)


@pytest.fixture
def out(tmp_path):
    return tmp_path / "out"


def refusal(*arguments, **options):
    with pytest.raises(cardgen.CardgenError) as raised:
        cardgen.build(*arguments, **options)
    return raised.value.diagnostics


def test_a_build_writes_what_has_content_and_removes_only_its_own_files(game, out):
    write_game(game, GAME + RULES, {"map.svg": SVG % 4})
    [built] = cardgen.build(game, out)
    assert set(files_in(built.folder)) == {
        "cards.pdf",
        "rules.pdf",
        "rules-booklet.pdf",
        "summary.pdf",
        "manifest.json",
    }
    (built.folder / "mine.pdf").write_text("mine")
    (built.folder / "summary.pdf").write_text("annotated")
    cardgen.build(write_game(game, GAME), out)
    assert set(files_in(built.folder)) == {"cards.pdf", "manifest.json", "mine.pdf", "summary.pdf"}


def test_a_forged_manifest_removes_nothing_elsewhere(game, out, tmp_path):
    [built] = cardgen.build(game, out)
    manifest = json.loads((built.folder / "manifest.json").read_text())
    (tmp_path / "keep.pdf").write_bytes((built.folder / "cards.pdf").read_bytes())
    manifest["files"] |= dict.fromkeys(
        ["../../keep.pdf", str(tmp_path / "keep.pdf")], manifest["files"]["cards.pdf"]
    )
    (built.folder / "manifest.json").write_text(json.dumps(manifest))
    cardgen.build(game, out)
    assert (tmp_path / "keep.pdf").exists()


def test_an_edition_has_its_own_folder_and_is_named_on_its_cards(game, out):
    [built] = cardgen.build(game, out, variants=["dear"])
    text = pdf_text(out / "harbour-dear/cards.pdf")
    assert built.folder.name == "harbour-dear"
    assert (text.count("Pay 5 coins."), text.casefold().count("dear ports")) == (2, 3)


def test_an_edition_without_the_default_variants_says_so(game, out):
    cardgen.build(write_game(game, GAME + "default_variants: [dear]"), out, variants=[])
    assert pdf_text(out / "harbour-none/cards.pdf").count("No variants") == 3


def test_only_prints_the_named_cards_and_keeps_the_booklets_figures(game, out):
    write_game(game, GAME + RULES, {"map.svg": SVG % 4})
    cardgen.build(game, out, only=["fog"])
    assert "Hoot" not in pdf_text(out / "harbour/cards.pdf")
    assert "Hoot" in pdf_text(out / "harbour/rules.pdf")
    assert "Did you mean `owl`?" in refusal(game, out, only=["owll"])[0].hints[0].message


@pytest.mark.parametrize(
    ("text", "code"),
    [
        ("cards: [{title: A, count: 0}]", "nothing-to-print"),
        ("title: Empty", "nothing-to-print"),
        ("cards: [{title: A, count: 999999999}]", "over-limit"),
        (f"cards: [{{title: A, text: {'word ' * 900}}}]", "text-overflow"),
        ("id: ../up\ncards: [{title: A}]", "bad-id"),
    ],
    ids=lambda value: value[:20],
)
def test_a_failed_build_leaves_the_last_good_files_and_nothing_else(game, out, text, code):
    cardgen.build(game, out)
    before = files_in(out)
    assert codes(refusal(write_game(game, text), out)) == [code]
    assert files_in(out) == before
    refusal(game, out / "fresh")
    assert not (out / "fresh").exists()


def test_strict_fails_on_a_warning_before_it_writes(game, out):
    write_game(game, "cards: [{title: A, text: Pay 3., short: Pay 4.}]")
    assert codes(refusal(game, out, strict=True)) == ["short-number"]
    assert not out.exists()


def test_a_full_disk_is_a_plain_message(game, out, monkeypatch):
    cardgen.build(game, out)
    before = files_in(out)

    def full(*_, **__):
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr("pikepdf.Pdf.save", full)
    [found] = refusal(game, out, paper="letter")
    assert (found.code, files_in(out)) == ("cannot-write", before)
    assert "no space left" in found.message


def test_a_file_that_a_viewer_holds_undoes_the_whole_swap(game, out, monkeypatch):
    cardgen.build(write_game(game, GAME + RULES, {"map.svg": SVG % 4}), out)
    before, replace = files_in(out), Path.replace

    def held(path, target):
        if Path(target).name == "summary.pdf":
            raise PermissionError
        return replace(path, target)

    monkeypatch.setattr(Path, "replace", held)
    assert "Close it" in refusal(game, out, paper="letter")[0].hints[0].message
    assert files_in(out) == before


def test_a_read_only_output_is_respected(game, out):
    cardgen.build(game, out)
    (out / "harbour/cards.pdf").chmod(0o444)
    assert "read-only" in refusal(game, out, paper="letter")[0].message


@pytest.mark.parametrize("link", ["output", "output/harbour"])
def test_a_link_in_the_game_cannot_lead_the_output_away(game, tmp_path, link):
    (tmp_path / "elsewhere").mkdir()
    (game / link).parent.mkdir(exist_ok=True)
    (game / link).symlink_to(tmp_path / "elsewhere")
    assert codes(refusal(game, game / "output")) == ["cannot-write"]
    assert not any((tmp_path / "elsewhere").iterdir())


def test_nothing_is_rewritten_until_something_changes(game, out):
    write_game(game, GAME + RULES, {"map.svg": SVG % 4, "templates/theme.css": ""})
    cardgen.build(game, out)
    assert cardgen.build(game, out)[0].unchanged
    edits = [
        lambda: (game / "map.svg").write_text(SVG % 7),
        lambda: (game / "templates/theme.css").write_text(":root { --accent: green }"),
        lambda: write_game(game, GAME + RULES.replace("Pay.", "Pay up.")),
        lambda: (out / "harbour/rules.pdf").write_text("damaged"),
    ]
    for number, edit in enumerate(edits):
        edit()
        assert not cardgen.build(game, out)[0].unchanged
        cardgen.build(game, out / str(number), cache=False)
        assert files_in(out / "harbour") == files_in(out / str(number) / "harbour")


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("more_b.csv", "title\nNew\n"),
        ("more_a.csv", "title,sigil\nElk,later.svg\n"),
        ("later.svg", SVG % 3),
        ("map.svg", SVG % 7),
        ("word.txt", "Other"),
        ("templates/theme.css", ".title {color: red}"),
        ("templates/booklet/masthead.html", "Ours"),
    ],
)
def test_any_file_that_a_build_could_use_counts_as_a_change(game, out, name, content):
    files = {"more_a.csv": "title,sigil\nAnt,later.svg\n", "map.svg": SVG % 4, "word.txt": "Word"}
    files["templates/own.html"] = '{% include "../word.txt" %}'
    cards = "cards: [{template: own}, {title: Map, art: map.svg}]\nrules: [{text: Go.}]"
    write_game(game, f"include: [more_*.csv]\n{cards}", files)
    cardgen.build(game, out)
    assert cardgen.build(game, out)[0].unchanged
    before = files_in(out)
    (game / name).parent.mkdir(parents=True, exist_ok=True)
    (game / name).write_text(content)
    assert not cardgen.build(game, out)[0].unchanged
    assert files_in(out) != before


def test_a_save_during_a_build_is_seen_by_the_next(game, out, monkeypatch):
    write_cards = documents.write_cards
    with monkeypatch.context() as patch:
        edit = lambda: write_game(game, GAME.replace("Hoot", "Toot"))  # noqa: E731
        patch.setattr(documents, "write_cards", lambda *given: edit() and write_cards(*given))
        cardgen.build(game, out)
    assert "Toot" in pdf_text(cardgen.build(game, out)[0].folder / "cards.pdf")


def test_with_nothing_changed_the_diagnostics_repeat_and_no_renderer_starts(game, out):
    write_game(game, "cards: [{title: A, text: Pay 3., short: Pay 4.}]")
    script = """if True:
        import subprocess, sys, cardgen
        if sys.argv[3:]:
            subprocess.Popen = None
        [built] = cardgen.build(*sys.argv[1:3], jobs=2)
        print(built.unchanged, {"weasyprint", "jinja2", "pikepdf"} & sys.modules.keys() == set())
        print(built.documents, built.diagnostics)"""
    command = [sys.executable, "-c", script, game, out]
    first, second = (subprocess.check_output(command + more, text=True).split("\n") for more in ([], ["x"]))
    assert (first[0], second[0]) == ("False False", "True True")
    assert first[1] == second[1] and "short-number" in first[1]
    assert codes(refusal(game, out, strict=True)) == ["short-number"]


def started(game, out, *flags):
    command = [sys.executable, "-m", "cardgen", "build", game, "-o", out, *flags]
    return subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True)


def test_two_builds_at_once_leave_one_whole_result(game, out):
    builds = [started(game, out, "--paper", paper) for paper in ("a4", "letter")]
    assert [(build.communicate()[1], build.returncode) for build in builds] == [("", 0)] * 2
    paper = json.loads((out / "harbour/manifest.json").read_text())["print"]["paper"]
    cardgen.build(game, out / "alone", paper=paper)
    assert files_in(out / "harbour") == files_in(out / "alone/harbour")


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM])
def test_an_interrupted_build_leaves_the_last_good_files(game, out, number):
    cardgen.build(game, out)
    before = files_in(out)
    write_game(
        game, "cards:\n" + "".join(f"  - {{title: Card no{n}, text: Text {n}}}\n" for n in range(3000))
    )
    build = started(game, out, "--no-cache", "--jobs", "2")
    while build.poll() is None and not any((out / "harbour/.cardgen-staging/scratch").glob("*.pdf")):
        time.sleep(0.05)
    build.send_signal(number)
    # The pipes close only once every worker has gone too.
    assert "Traceback" not in build.communicate(timeout=120)[1]
    assert (build.returncode, files_in(out)) == (130, before)
    assert sorted(path.name for path in (out / "harbour").iterdir()) == ["cards.pdf", "manifest.json"]


def test_an_icon_that_is_saved_while_a_worker_draws_it_is_seen_by_the_next_build(game, out, monkeypatch):
    write_game(game, "icons: {c: c.svg}\ncards: [{text: 'Pay [c].'}]", {"c.svg": SVG % 4})
    run = Pool.run

    def elsewhere(*given):
        results = run(*given)
        (game / "c.svg").write_text(SVG % 7)
        return results

    with monkeypatch.context() as patch:
        patch.setattr(Pool, "run", elsewhere)
        cardgen.build(game, out)
    before = files_in(out)
    assert not cardgen.build(game, out)[0].unchanged and files_in(out) != before


def test_a_table_that_is_built_without_its_game_says_so(game, out):
    write_game(game, "include: [deck.csv]", {"deck.csv": "title,text\nFog,Pay.\n"})
    assert "lone-file" in codes(cardgen.build(game / "deck.csv", out)[0].diagnostics)
    assert "lone-file" not in codes(cardgen.build(game, out)[0].diagnostics)
