import io
import json
import os
import subprocess
import sys
from pathlib import Path

import jsonschema
import pytest
import yaml

import cardgen
from cardgen.cli.streams import set_up_streams
from cardgen.cli.terminal import shell_quoted
from cardgen.files import bundled_games
from tests.support import files_in, pdf_text, run, write_game

BROKEN = "values: {toll: 3}\ncards:\n  - {title: Fog, text: 'Pay $tol, 100%.'}\n  - {title: Owl, count: 2}\n"


@pytest.fixture(autouse=True)
def in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def test_a_diagnostic_has_its_place_source_line_and_way_out(tmp_path):
    write_game(tmp_path / "g", BROKEN)
    result = run("check", "g")
    assert result.exit_code == 1
    assert result.stdout.splitlines()[:4] == [
        "g/game.yaml:3:29: error[unknown-slot]: Nothing is called `tol`.",
        "    3 |   - {title: Fog, text: 'Pay $tol, 100%.'}",
        "      |                             ^^^^",
        "  hint: Did you mean `toll`?",
    ]


def test_diagnostics_as_json_and_github_annotations(tmp_path):
    write_game(tmp_path / "a,b", BROKEN)
    [found] = json.loads(run("check", "a,b", "--format", "json").stdout)
    assert list(found) == ["severity", "code", "message", "file", "line", "column", "hints"]
    assert (found["file"], found["line"], found["column"]) == ("a,b/game.yaml", 3, 29)
    assert run("check", "a,b", "--format", "github").stdout == (
        "::error file=a%2Cb/game.yaml,line=3,col=29,title=unknown-slot::"
        "Nothing is called `tol`.%0ADid you mean `toll`?\n"
    )


def test_show_prints_what_it_could_read_beside_the_errors(tmp_path):
    write_game(tmp_path, BROKEN)
    result = run("show", "--format", "json")
    assert [(card["id"], card["count"]) for card in json.loads(result.stdout)["cards"]] == [
        ("fog", 1),
        ("owl", 2),
    ]
    assert (result.exit_code, "unknown-slot" in result.stderr) == (1, True)


def test_a_users_text_cannot_steer_the_terminal(tmp_path):
    write_game(tmp_path, 'cards: [{title: "\\e]0;x\\a", text: "\\e[2J ${a\\e}"}]')
    result = run("show")
    assert "\x1b" not in result.output
    assert "\ufffd[2J" in result.stdout


@pytest.mark.slow
def test_with_no_path_it_is_this_folder_then_cards_then_the_bundled_games(tmp_path):
    def shown():
        data = json.loads(run("show", "--format", "json").stdout)
        return {card.get("game", data.get("id")) for card in data["cards"]}

    assert shown() == set(bundled_games())
    for name in ("one", "two"):
        write_game(tmp_path / "cards" / name, "cards: [{title: A}]")
    assert shown() == {"one", "two"}
    write_game(tmp_path, "id: here\ncards: [{title: A}]")
    assert shown() == {"here"}


@pytest.mark.slow
def test_one_game_that_fails_does_not_stop_the_others(tmp_path):
    write_game(tmp_path / "cards/bad", BROKEN)
    write_game(tmp_path / "cards/good", "cards: [{title: A}]")
    result = run("build")
    assert (result.exit_code, [path.name for path in (tmp_path / "output").iterdir()]) == (1, ["good"])
    assert "output/good/cards.pdf: 1 card on 1 sheet" in result.stdout
    assert "100%" in result.stdout


@pytest.mark.parametrize(
    "arguments",
    [
        ["build", "--paper", "a44"],
        ["build", "--size", "63"],
        ["build", "--bleed", "-1mm"],
        ["build", "--backs", "both"],
        ["build", "--jobs", "0"],
        ["build", "--column", "title"],
        ["play", "game", "card", "--dice", "two"],
        ["export"],
    ],
    ids=" ".join,
)
def test_wrong_usage_exits_2(arguments):
    assert run(*arguments).exit_code == 2


def test_a_missing_path_suggests_a_near_one():
    name = next(iter(bundled_games()))
    result = run("build", name[:-1])
    assert (result.exit_code, f"Did you mean `{name}`?" in result.stderr) == (1, True)


@pytest.mark.slow
def test_a_flag_wins_over_the_games_option(tmp_path):
    write_game(tmp_path, "id: g\nprint: {paper: letter, marks: none}\ncards: [{title: A}]")
    run("build", "--paper", "a5")
    options = json.loads((tmp_path / "output/g/manifest.json").read_text())["print"]
    assert (options["paper"], options["marks"]) == ("148.0x210.0mm", "none")


@pytest.mark.slow
def test_new_writes_a_game_that_builds_clean_and_never_overwrites(tmp_path):
    assert run("new", "mine").exit_code == 0
    [built] = cardgen.build("mine", strict=True)
    assert built.diagnostics == ()
    assert "pays you 2 coins" in pdf_text(built.folder / "cards.pdf")
    (tmp_path / "mine/game.yaml").write_text("title: Mine")
    before = files_in(tmp_path / "mine")
    assert "never overwrites" in run("new", "mine").stderr
    assert files_in(tmp_path / "mine") == before


@pytest.mark.parametrize("kit", bundled_games())
@pytest.mark.slow
def test_a_copy_of_a_kit_checks_clean_and_fits_the_schema(tmp_path, kit):
    run("new", "mine", "--from", kit)
    assert run("check", "mine", "--strict").exit_code == 0
    assert cardgen.load("mine").cards == cardgen.load(kit).cards
    validator = jsonschema.Draft7Validator(json.loads((tmp_path / "mine/cardgen.schema.json").read_text()))
    for path in (each for each in (tmp_path / "mine").rglob("*.yaml") if "templates" not in each.parts):
        validator.validate(json.loads(json.dumps(yaml.safe_load(path.read_text()))))


def test_the_schema_rejects_what_cardgen_rejects():
    validator = jsonschema.Draft7Validator(json.loads(run("schema").stdout))
    assert validator.is_valid({"cards": [{"title": "A", "cost": 1}], "rules": [{"number": 2.1}]})
    for wrong in (
        {"card": []},
        {"cards": [{"count": "two"}]},
        {"print": {"backs": "both"}},
        {"terms": {"a": {}}},
    ):
        assert not validator.is_valid(wrong)


@pytest.mark.parametrize(
    ("target", "written"),
    [("png", ".png"), ("shop", ".pdf"), ("tts", ".json"), ("html", ".html"), ("markdown", ".md")],
)
@pytest.mark.slow
def test_each_export_lands_in_its_own_folder(tmp_path, target, written):
    run("new", "mine")
    assert run("export", "mine", "--to", target, "--dpi", "50").exit_code == 0
    names = set(files_in(tmp_path / "output")) - {f"mine/{target}/manifest.json"}
    assert all(name.startswith(f"mine/{target}/") for name in names)
    assert any(name.endswith(written) for name in names)


def test_calibrate_writes_its_sheet(tmp_path):
    assert "read the offset" in run("calibrate", "--paper", "letter").stdout
    assert list(files_in(tmp_path)) == ["output/calibration.pdf"]


def program(*arguments, **environment):
    command = [sys.executable, "-X", "importtime", "-m", "cardgen", *arguments]
    return subprocess.run(command, capture_output=True, text=True, env=os.environ | environment)


@pytest.mark.slow
def test_a_repeated_build_never_imports_weasyprint():
    run("new", "mine")
    assert "pikepdf" in program("build", "mine").stderr
    again = program("build", "mine")
    assert "nothing changed" in again.stdout
    assert "weasyprint" not in again.stderr and "pikepdf" not in again.stderr


@pytest.mark.slow
def test_without_pango_check_works_and_build_says_what_to_install(tmp_path):
    # WeasyPrint's import fails just so where the library is missing.
    (tmp_path / "broken").mkdir()
    (tmp_path / "broken/weasyprint.py").write_text("print('banner')\nraise OSError('cannot load library')")
    kit, path = next(iter(bundled_games())), str(tmp_path / "broken")
    checked = program("check", kit, PYTHONPATH=path)
    assert (checked.returncode, "weasyprint" in checked.stderr) == (0, False)
    built = program("build", kit, "--no-cache", PYTHONPATH=path)
    assert (built.returncode, built.stdout) == (1, "")
    assert "missing-pango" in built.stderr
    assert "Traceback" not in built.stderr


def test_version():
    assert run("--version").stdout == f"cardgen {cardgen.__version__}\n"


@pytest.mark.slow
def test_exporting_one_card_keeps_the_others_images(tmp_path):
    write_game(tmp_path, "id: g\ncards: [{title: Fog}, {title: Owl}]")
    for flags in ([], ["--only", "fog"]):
        run("export", "--to", "png", "--dpi", 20, *flags)
    assert set(files_in(tmp_path / "output/g/png")) == {"fog.png", "owl.png", "manifest.json"}
    run("export", write_game(tmp_path, "id: g\ncards: [{title: Fog}]"), "--to", "png", "--dpi", 20)
    assert set(files_in(tmp_path / "output/g/png")) == {"fog.png", "manifest.json"}


@pytest.mark.parametrize("root_is", ["workspace", "repository"])
def test_github_annotations_name_files_from_the_repositorys_root(tmp_path, monkeypatch, root_is):
    monkeypatch.chdir(write_game(tmp_path / "games/a", BROKEN))
    if root_is == "workspace":
        monkeypatch.setenv("GITHUB_WORKSPACE", str(tmp_path))
    else:
        (tmp_path / ".git").mkdir()
    assert run("check", "--format", "github").stdout.startswith("::error file=games/a/game.yaml,line=3,")


def test_notes_on_tables_do_not_bury_an_error(tmp_path):
    tables = {f"{name}.csv": f"Name,Qty,Effect\nShip {name},1,Sail.\n" for name in "abcdefgh"}
    write_game(tmp_path, "include: ['*.csv']", tables)
    assert run("check").stdout.count("[table-read]") == 8
    (tmp_path / "c.csv").write_text("Name,Qty,Effect\nShip c,1,Sail.\nBoat,-4,Row.\n")
    shown = run("check").stdout
    assert [line.partition(":")[0] for line in shown.splitlines() if "[table-read]" in line] == ["c.csv"]
    assert "7 notes on how tables were read left out" in shown and "c.csv:3:" in shown
    assert run("check", "--format", "json").stdout.count("table-read") == 8


@pytest.mark.slow
@pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs a device that is always full")
@pytest.mark.parametrize("arguments", [["show", "kremlin"], ["--version"]])
def test_output_to_a_full_disk_is_one_line(arguments):
    with Path("/dev/full").open("w") as full:
        command = [sys.executable, "-m", "cardgen", *arguments]
        done = subprocess.run(command, stdout=full, stderr=subprocess.PIPE, text=True)
    message = "error[cannot-write]: The output cannot be written: no space left on device.\n"
    assert (done.returncode, done.stderr) == (1, message)


@pytest.mark.parametrize(
    ("platform", "word", "quoted"),
    [
        ("linux", "my game", "'my game'"),
        ("win32", "my game", '"my game"'),
        ("win32", r"C:\games\reef", r"C:\games\reef"),
        ("win32", "cats&dogs", '"cats&dogs"'),
    ],
)
def test_a_suggested_command_is_quoted_for_the_systems_shell(monkeypatch, platform, word, quoted):
    monkeypatch.setattr(sys, "platform", platform)
    assert shell_quoted(word) == quoted


def test_redirected_output_is_utf_8_on_windows(monkeypatch):
    written = io.BytesIO()
    with monkeypatch.context() as patch:
        patch.delenv("PYTHONIOENCODING", raising=False)
        patch.setattr(sys, "platform", "win32")
        patch.setattr(sys, "stdout", io.TextIOWrapper(written, "cp1252"))
        patch.setattr(sys, "__stdout__", sys.stdout)
        patch.setattr(sys, "stderr", io.TextIOWrapper(io.BytesIO(), "cp1252"))
        set_up_streams()
        print("Кремль ×2", end="", flush=True)
        assert written.getvalue() == "Кремль ×2".encode()


def test_play_needs_no_path_in_a_games_folder_and_is_silent_on_its_tables():
    write_game(
        Path(), "state: {coins: 0}\ninclude: [deck.csv]\n", {"deck.csv": "Name,Text\nPrize,Gain 2 coins.\n"}
    )
    assert run("play").output == "prize: Prize\n"
    played = run("play", "prize", "prize")
    assert "from 2 to 4" in played.stdout and played.stderr == ""
    assert played.output == run("play", ".", "prize", "prize").output
    assert "Did you mean `prize`?" in run("play", "prise").stderr
    assert "[missing-file]" in run("play", "../nowhere", "prize").stderr
    assert "under `include:` in a game.yaml" in run("play", "deck.csv").stderr


@pytest.mark.slow
def test_a_spreadsheet_that_was_not_named_is_offered():
    assert "Name a file for your own.\n" in run("show", "--verbs").stderr
    Path("my deck.csv").write_text("Name\nFog\n")
    assert f"as in: cardgen build {shell_quoted('my deck.csv')}\n" in run("show", "--verbs").stderr
