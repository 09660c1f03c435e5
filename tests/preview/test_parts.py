"""Watching, the order of work, giving way and excerpts, without a server."""

import shutil
import threading
import time

import pytest

from cardgen.diagnostics import Report, Span, make_diagnostic
from cardgen.pipeline.request import Request
from cardgen.preview import session, watcher
from cardgen.preview.deck import PreviewDeck
from cardgen.preview.diagnostics_view import diagnostic_views
from cardgen.preview.watcher import Watcher, WatchPlan, watch_set_of
from tests.preview.running import HARBOUR, PATIENCE
from tests.support import edition_of, write_game


def test_a_lone_table_in_a_huge_folder_watches_only_what_it_uses(tmp_path):
    for number in range(300):
        (tmp_path / f"folder{number}/inner").mkdir(parents=True)
    art = [tmp_path / "folder7/inner/a.png", tmp_path / "later/b.png", tmp_path / "../outside/c.png"]
    plan = WatchPlan(watch_set_of(tmp_path / "deck.csv", None, None, art))
    assert plan.folders == {tmp_path, tmp_path / "folder7", tmp_path / "folder7/inner"}
    for name in ("deck.csv", "folder7/inner/a.png", "later", "templates"):
        assert plan.counts(tmp_path / name)
    for name in ("other.csv", "photo.png", "folder8", ".~lock.deck.csv#"):
        assert not plan.counts(tmp_path / name)

    (tmp_path / "templates/parts").mkdir(parents=True)
    plan = WatchPlan(watch_set_of(tmp_path / "deck.csv", None, None, []))
    assert tmp_path / "templates/parts" in plan.folders
    assert len(plan.folders) <= watcher.MOST_FOLDERS
    assert plan.counts(tmp_path / "templates/parts/frame.html")
    assert not any(
        plan.counts(tmp_path / name) for name in ("output", "templates/.frame.html.swp", "~$a.xlsx")
    )


def test_a_link_is_followed_to_its_file(tmp_path):
    write_game(tmp_path / "real", "")
    (tmp_path / "here").mkdir()
    (tmp_path / "here/deck.yaml").symlink_to(tmp_path / "real/game.yaml")
    plan = WatchPlan(watch_set_of(tmp_path / "here/deck.yaml", None, None, []))
    assert tmp_path / "real" in plan.folders
    assert plan.counts(tmp_path / "real/game.yaml")


@pytest.mark.parametrize("polling", [False, True])
@pytest.mark.slow
def test_no_save_is_missed(tmp_path, monkeypatch, polling):
    def without_watches(*folders, force_polling, watch=watcher.watchfiles.watch, **options):
        if not force_polling:
            raise OSError("OS file watch limit reached")
        return watch(*folders, force_polling=True, **options)

    if polling:
        monkeypatch.setattr(watcher.watchfiles, "watch", without_watches)
    changed, folder = threading.Event(), write_game(tmp_path / "game", "")
    watch_set = watch_set_of(folder, None, None, [])
    with Watcher(changed.set) as watching:
        watching.follow(watch_set, time.time() - 60)  # saved after it was read, before the watch began
        assert changed.wait(PATIENCE)
        for change in (shutil.rmtree, lambda _: write_game(folder, "a"), lambda _: write_game(folder, "bb")):
            time.sleep(0.3)
            watching.follow(watch_set, time.time() - 0.02)
            changed.clear()
            change(folder)
            assert changed.wait(PATIENCE)


def test_an_edited_card_comes_first_then_those_in_view(tmp_path):
    lines = [f"  - {{id: c{number}, text: Sail.}}\n" for number in range(200)]
    cards = edition_of(tmp_path, "cards:\n" + "".join(lines)).cards
    deck = PreviewDeck().with_cards(cards, ()).with_faces(cards, [])
    lines[150] = "  - {id: c150, text: Row.}\n"
    cards = edition_of(tmp_path, "# every line moves down\ncards:\n" + "".join(lines)).cards
    parts = [[card.id for card in part] for part in deck.with_cards(cards, ()).parts(lambda: {"c90", "c91"})]
    assert parts[:2] == [["c150"], ["c90", "c91"]]
    assert sorted(id_ for part in parts for id_ in part) == sorted(card.id for card in cards)


@pytest.mark.slow
def test_an_internal_error_is_shown_and_ends_nothing(tmp_path, monkeypatch, capsys):
    shown = session.Session(write_game(tmp_path / "game", HARBOUR), Request(), tmp_path, Report, Report)
    with monkeypatch.context() as patch:
        patch.setattr(session, "render_faces", lambda *_: 1 // 0)
        patch.setattr("cardgen.internal_errors.verbose", True)
        shown.refresh(lambda _: None)
    assert [diagnostic["code"] for diagnostic in shown.diagnostics["faces"]] == ["internal-error"]
    assert "ZeroDivisionError" in capsys.readouterr().err
    shown.refresh(lambda _: None)
    assert not shown.failed
    assert len(shown.good.deck) == 3


def test_excerpts_are_short_and_only_of_the_games_own_files(tmp_path):
    game = write_game(tmp_path / "game", "a" * 500 + "FAULT" + "z" * 500)
    (tmp_path / "private.yaml").write_text("private")
    (game / "link.yaml").symlink_to(tmp_path / "private.yaml")
    spans = [Span(str(game / "game.yaml"), 1, 501, 5), Span(str(game / "link.yaml"))]
    own, linked = diagnostic_views([make_diagnostic("error", "odd", "Odd.", span) for span in spans], game)
    assert own["place"]["source"] == ("…" + "a" * 80, "FAULT", "z" * 80 + "…")
    assert (linked["place"]["file"], linked["place"]["source"]) == ("link.yaml", None)


def test_a_flood_of_diagnostics_is_cut_and_still_counted(tmp_path):
    diagnostics = diagnostic_views(
        [make_diagnostic("error", "odd", f"Row {row}.", None) for row in range(900)], tmp_path
    )
    assert (len(diagnostics), sum(diagnostic["count"] for diagnostic in diagnostics)) == (50, 900)
