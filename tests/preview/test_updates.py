"""What a running preview makes of each kind of save."""

import io
import shutil
from concurrent.futures import ThreadPoolExecutor

import pdfplumber
import pytest

from tests.preview.running import HARBOUR, edit, png
from tests.support import write_game

pytestmark = pytest.mark.slow


def errors(state):
    found = (diagnostic for diagnostic in state["diagnostics"] if diagnostic["severity"] == "error")
    return [
        (each["code"], each["place"] and (each["place"]["file"], each["place"]["line"])) for each in found
    ]


def middle(preview, card):
    image = preview.ask(f"/faces/{card['front']['key']}/200.png").image()
    return image.getpixel((image.width // 2, image.height // 2))


def test_every_kind_of_file_updates_the_cards(serve, tmp_path):
    template = '<div class="fill" style="height: 88mm"><b>{{ card.title }}</b></div>'
    files = {"decks/a/one.yaml": "cards: [{title: Fog}]", "more.csv": "title,text\nGale,Blows.\n"}
    files |= {"templates/plain.html": template, "art/sea.png": png("red")}
    write_game(tmp_path, "template: plain\ninclude: ['decks/**/*.yaml', more.csv]", files)
    preview, theme = serve(tmp_path), tmp_path / "templates/theme.css"

    assert list(preview.after(lambda: edit(tmp_path / "more.csv", "Gale", "Storm"))) == ["fog", "storm"]
    cards = preview.after(lambda: theme.write_text(".fill {background: blue}"))
    assert middle(preview, cards["fog"]) == (0, 0, 255)
    art = '<img src="art/sea.png" style="position: absolute; top: 40mm; left: 20mm; width: 20mm"><b>'
    cards = preview.after(lambda: edit(tmp_path / "templates/plain.html", "<b>", art))
    assert middle(preview, cards["storm"]) == (255, 0, 0)
    cards = preview.after(lambda: (tmp_path / "art/sea.png").write_bytes(png("lime")))
    assert middle(preview, cards["storm"]) == (0, 255, 0)

    new = {"b/c/two.yaml": "cards: [{title: Calm}]", "game.yaml": "cards: []"}
    cards = preview.after(lambda: write_game(tmp_path / "decks", "", new))
    assert list(cards) == ["fog", "calm", "storm"]
    assert list(preview.after(lambda: shutil.rmtree(tmp_path / "decks/b"))) == ["fog", "storm"]
    assert len(list(preview.temporary.rglob("*.pdf"))) <= 2  # older faces are gone


def test_faults_of_every_stage_show_and_clear(serve, tmp_path):
    game = write_game(tmp_path, HARBOUR + "oops: [\n") / "game.yaml"
    preview = serve(tmp_path)
    assert preview.settled()["failed"]
    assert preview.cards() == {}
    good = preview.after(lambda: edit(game, "oops: [\n", ""))

    long = "Nothing moves. " * 400
    edit(game, "Nothing moves.", long)
    edit(game, "lose a sail", "lose a mast")
    state = preview.settled(lambda _: preview.cards()["gale"]["front"] != good["gale"]["front"])
    assert errors(state) == [("text-overflow", ("game.yaml", 7))]
    assert (preview.cards()["calm"]["failed"], preview.cards()["calm"]["front"]) == (
        True,
        good["calm"]["front"],
    )
    assert preview.ask(f"/faces/{good['calm']['front']['key']}/100.png").status == 200
    assert preview.ask("/download/cards.pdf").status == 409
    edit(game, long, "Nothing moves.")
    preview.settled(lambda state: not errors(state))

    edit(game, "set: values.toll, to: 0", "set: values.tol, to: 0")  # in an edition that is not on show
    assert [place for _, place in errors(preview.settled(errors))] == [("game.yaml", 12)]
    edit(game, "values.tol,", "values.toll,")
    shown = preview.settled(lambda state: not errors(state))["render"]

    preview.ask("/api/documents/rules.pdf").json()
    broken = write_game(tmp_path, game.read_text("utf-8"), {"templates/booklet/rules.html": "\n{{ 1 // 0 }}"})
    preview.settled(lambda state: state["render"] != shown)
    assert preview.ask("/api/documents/rules.pdf").json()["render"] == shown
    assert [place for _, place in errors(preview.settled())] == [("templates/booklet/rules.html", 2)]
    assert [preview.ask(f"/download/{name}.pdf").status for name in ("rules", "cards")] == [409, 409]
    shutil.rmtree(broken / "templates")
    preview.settled(lambda state: not errors(state))

    game.unlink()
    assert [code for code, _ in errors(preview.settled(errors))] == ["missing-file"]
    game.write_text(HARBOUR, "utf-8")
    preview.settled(lambda state: not errors(state))


def test_flags_set_the_first_choices_and_a_bad_mix_can_be_undone(serve, tmp_path):
    flags = ("--variant", "dear", "--variant", "free", "--paper", "200x250mm", "--only", "fog")
    preview = serve(write_game(tmp_path, HARBOUR), *flags)
    state = preview.settled()
    assert errors(state) == [("illegal-mix", ("game.yaml", 11))]
    assert [variant["chosen"] for variant in state["variants"]] == [True, True]
    assert dict(state["papers"])[state["paper"]] == "200 × 250 mm"

    preview.post("/api/choice", {"variants": ["dear"], "backs": "none"})
    for paper, size in [("letter", [215.9, 279.4]), ("", [200, 250])]:
        preview.post("/api/choice", {"paper": paper})
        [page] = preview.ask("/api/documents/cards.pdf").json()["pages"]
        assert sorted(page) == pytest.approx(size, abs=0.1)
    assert list(preview.cards()) == ["fog"]

    edit(tmp_path / "game.yaml", "  dear: {", "  costly: {")
    assert {"id": "dear", "title": "dear", "chosen": True} in preview.settled(errors)["variants"]


def test_downloads_are_what_a_build_writes(harbour, tmp_path):
    import cardgen

    def pages(source):
        with pdfplumber.open(source) as pdf:
            return [(page.width, page.height, page.extract_text()) for page in pdf.pages]

    [built] = cardgen.build(write_game(tmp_path / "game", HARBOUR), tmp_path / "output")
    assert harbour.settled()["documents"] == [document.path.name for document in built.documents]
    for document in built.documents:
        assert pages(io.BytesIO(harbour.ask(f"/download/{document.path.name}").body)) == pages(document.path)


def test_many_images_can_be_asked_for_at_once(harbour):
    render = harbour.ask("/api/documents/cards.pdf").json()["render"]
    face = harbour.cards()["fog"]["front"]["key"]
    paths = [f"/faces/{face}/120.png", f"/pages/run/{render}/cards.pdf/1/120.png"]
    with ThreadPoolExecutor(8) as threads:
        images = list(threads.map(lambda path: harbour.ask(path).image().tobytes(), paths * 12))
    assert images == images[:2] * 12
