"""Starting and stopping."""

import os
import pty
import re
import shlex
import signal
import subprocess
from pathlib import Path

import pytest

from cardgen.preview import server
from tests.preview.running import HARBOUR, PATIENCE, command, eventually
from tests.support import write_game

pytestmark = pytest.mark.slow


def test_a_busy_port_gets_a_plain_message(tmp_path):
    with server.listen(0) as taken:
        port = taken.getsockname()[1]
        arguments = command(write_game(tmp_path, HARBOUR), "--port", port)
        run = subprocess.run(arguments, capture_output=True, text=True, timeout=PATIENCE)
    assert (run.returncode, run.stdout) == (1, "")
    assert f"Port {port} is in use." in run.stderr
    assert "Traceback" not in run.stderr


def test_with_no_port_named_a_busy_one_is_passed_over(monkeypatch):
    with server.listen(0) as taken:
        monkeypatch.setattr(server, "USUAL_PORTS", [taken.getsockname()[1]])
        with server.listen(None) as other:
            assert other.getsockname() != taken.getsockname()


def test_a_missing_game_starts_no_server(tmp_path):
    run = subprocess.run(command(tmp_path / "none"), capture_output=True, text=True, timeout=PATIENCE)
    assert (run.returncode, run.stdout) == (1, "")
    assert "missing-file" in run.stderr


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM])
def test_stopping_in_the_middle_of_a_layout_leaves_nothing(serve, tmp_path, number):
    rows = "".join(f"Ship {row}\n" for row in range(3000))
    write_game(tmp_path, "include: [deck.csv]", {"deck.csv": f"title\n{rows}", "templates/x.html": ""})
    before = sorted(tmp_path.rglob("*"))
    preview = serve(tmp_path, "--jobs", 2, "--no-cache")
    eventually(lambda: list(preview.temporary.rglob("*.pdf")))
    assert preview.ask("/api/state").json()["busy"]
    preview.process.send_signal(number)  # to it alone, so that it must end its own workers
    assert preview.process.wait(PATIENCE) == 0
    with pytest.raises(ProcessLookupError):
        os.killpg(preview.process.pid, 0)
    assert sorted(tmp_path.rglob("*")) == before


@pytest.mark.parametrize(
    ("terminal", "flags", "opens"), [(True, [], True), (True, ["--no-open"], False), (False, [], False)]
)
def test_a_browser_opens_only_at_a_terminal(tmp_path, terminal, flags, opens):
    opened, browser = tmp_path / "opened", tmp_path / "browser"
    browser.write_text(f'#!/bin/sh\necho "$1" > "{opened}"\n')
    browser.chmod(0o755)
    write_game(tmp_path / "game", "title: Empty")
    ours, theirs = pty.openpty() if terminal else os.pipe()
    environment = os.environ | {"BROWSER": str(browser), "TMPDIR": str(tmp_path)}
    arguments = command(tmp_path / "game", "--port", 0, *flags)
    with subprocess.Popen(arguments, stdout=theirs, env=environment) as process, os.fdopen(ours) as output:
        os.close(theirs)
        try:
            address = re.search(r"http://\S+", output.readline())[0]
            eventually(lambda: list(tmp_path.glob("cardgen-*/preview-*")))
            if opens:
                assert eventually(lambda: opened.exists() and opened.read_text().strip()) == address
        finally:
            process.send_signal(signal.SIGINT)
            process.wait(PATIENCE)
    assert opened.exists() == opens


def test_the_manuals_example_runs(serve):
    manual = (Path(__file__).parents[2] / "docs/preview.md").read_text("utf-8")
    [example] = re.findall(r"^cardgen serve (.*)$", manual, re.MULTILINE)
    preview = serve(*shlex.split(example))
    state = preview.settled()
    assert (state["failed"], state["paper"], len(state["documents"])) == (False, "letter", 6)
    assert all(card["front"] for card in preview.cards().values())
