"""Editing and playing, through the server's own routes."""

import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import cardgen
from cardgen.edit.layout_boxes import placement
from cardgen.model.contours import Rect
from cardgen.model.sizes import Size
from cardgen.render.layouts.definition import Box, _side, parse_sum
from cardgen.render.layouts.geometry import place_boxes
from tests.preview.running import HARBOUR, edit
from tests.support import files_in, run, write_game


def opened(preview, id_="fog"):
    return preview.edit("open", {"kind": "card", "id": id_}).json()


@pytest.mark.slow
def test_a_draft_is_shown_and_only_a_save_writes(serve, tmp_path):
    preview, game = serve(write_game(tmp_path, HARBOUR)), tmp_path / "game.yaml"
    typed = {"handle": opened(preview)["handle"], "values": {"text": "Pay $toll, twice."}}
    cards = preview.after(lambda: preview.edit("draft", typed))
    assert "Pay 3, twice." in cards["fog"]["words"] and game.read_text() == HARBOUR
    assert preview.settled()["draft"] == "Fog" and preview.ask("/download/cards.pdf").status == 409

    preview.edit("save", typed).json()
    assert game.read_text() == HARBOUR.replace("text: Pay $toll coins.}", "text: 'Pay $toll, twice.'}")
    assert (preview.settled()["draft"], preview.ask("/download/cards.pdf").status) == (None, 200)
    preview.after(lambda: preview.edit("undo", {}).json())
    assert game.read_text() == HARBOUR

    # Someone else saves meanwhile: the draft gives way, and the save is refused.
    typed["handle"] = opened(preview)["handle"]
    preview.after(lambda: preview.edit("draft", typed))
    cards = preview.after(lambda: edit(game, "Nothing moves.", "All rest."))
    assert "twice" not in cards["fog"]["words"] and "All rest." in cards["calm"]["words"]
    refusal = preview.edit("save", typed)
    assert (refusal.status, json.loads(refusal.body)["stale"]) == (409, True)
    assert game.read_text() == HARBOUR.replace("Nothing moves.", "All rest.")


@pytest.mark.slow
@pytest.mark.parametrize("action", ["open", "draft", "discard", "save", "undo", "box", "layout", "example"])
def test_an_edit_needs_the_token_and_the_own_page(harbour, action):
    for headers in (
        {"X_Cardgen_Token": None},
        {"X_Cardgen_Token": "x"},
        {"Origin": None},
        {"Origin": "http://other.test"},
    ):
        assert harbour.edit(action, {}, **headers).status == 403


@pytest.mark.slow
@pytest.mark.parametrize(
    ("action", "data"),
    [
        ("open", {"kind": "file", "id": "../x"}),
        ("open", {"kind": "card", "place": 99}),
        ("save", {"handle": "none", "values": {"text": "x"}}),
        ("save", {"handle": "none", "values": {"text": []}}),
        ("box", {"card": "fog", "box": "../x", "area": [0, 0, 1, 1], "version": ""}),
        ("layout", {"deck": "x"}),
        ("example", {"title": "x", "ids": ["fog"], "state": {}}),
        ("undo", {}),
    ],
)
def test_a_request_that_makes_no_sense_is_refused(harbour, action, data):
    assert harbour.edit(action, data).status in (400, 409) and harbour.settled()["undo"] is None


@pytest.mark.slow
def test_read_only_writes_nothing(serve, tmp_path):
    preview, before = serve(write_game(tmp_path, HARBOUR), "--read-only"), files_in(tmp_path)
    item = opened(preview)
    assert all("--read-only" in field["locked"] for field in item["fields"])
    for action in ("draft", "save", "undo", "box", "layout", "example"):
        assert preview.edit(action, {"handle": item["handle"], "values": {"text": "x"}}).status == 403
    assert files_in(tmp_path) == before


@pytest.mark.slow
def test_an_error_belongs_to_its_own_card_among_several_on_a_line(serve, tmp_path):
    cards = "cards: [{title: A, text: Go.}, {title: B, text: Pay $tol.}, {title: C, text: Stop.}]"
    [error] = serve(write_game(tmp_path, cards)).settled()["diagnostics"]
    assert error["card"] == "b"


@pytest.mark.slow
def test_card_68_is_settled_and_saved_as_an_example(serve, tmp_path):
    run("new", tmp_path / "mine", "--from", "kremlin")
    preview = serve(tmp_path / "mine", "--only", "card_68")
    setup = preview.ask("/api/play").json()
    state = setup["states"][0]["state"]
    state["politicians"][0]["age"] += 1
    play = {"ids": ["card_68", "spy_investigation"], "state": state, "inputs": []}
    while need := (result := preview.post("/api/play", play).json())["need"]:
        assert result["steps"]
        play["inputs"].append(need["options"][-1][0] if "options" in need else 1)
    assert play["inputs"] and result["state"]["coup"]
    assert preview.edit("example", play | {"title": "At our table"}).json() == {"id": "at_our_table"}
    assert "at_our_table:" in (tmp_path / "mine/game.yaml").read_text()
    assert [each for each in cardgen.check(tmp_path / "mine", variants=[]) if each.severity == "error"] == []
    edit(tmp_path / "mine/game.yaml", "coup: true", "coup: false")
    assert "example-failed" in [each.code for each in cardgen.check(tmp_path / "mine", variants=[])]

    state["politicians"][1]["at"] = "party_chief"
    assert "reason" in preview.post("/api/play", {"ids": [], "state": state}).json()


HALVES = st.integers(-6, 6).map(lambda halves: halves / 2)


@settings(max_examples=150)
@given(
    st.sampled_from(["top_left", "centre", "bottom_right", "right", "top"]),
    st.sampled_from([(), ("2mm",), ("1rem", "5%")]),
    st.sampled_from([(), ("30%",), ("rest", "20mm + 2rem"), ("50%", "rest")]),
    st.tuples(HALVES, HALVES, HALVES, HALVES),
)
def test_a_dragged_box_lands_where_it_was_dropped(anchor, at, size, moves):
    def placed(at, size):
        box = Box(anchor=anchor, at=tuple(map(parse_sum, at)), size=tuple(map(_side, size)))
        return box, place_boxes([("box", box)], Size(63, 88), 1.1, (), {})["box"]

    box, old = placed(at, size)
    dropped = Rect(*(side + move for side, move in zip(old, moves, strict=True)))
    new = placement(box, old, dropped)
    assert placed(new.at or at, new.size or size)[1] == pytest.approx(dropped, abs=0.02)
