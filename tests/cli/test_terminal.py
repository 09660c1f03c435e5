"""What differs at a real terminal: progress, and questions."""

import os
import pty
import subprocess
import sys
from contextlib import suppress

import pytest

pytestmark = pytest.mark.slow


def command(*arguments):
    return [sys.executable, "-m", "cardgen", *map(str, arguments)]


def at_a_terminal(*arguments, typing=""):
    ours, theirs = pty.openpty()
    with subprocess.Popen(command(*arguments), stdin=theirs, stdout=theirs, stderr=theirs) as process:
        os.close(theirs)
        os.write(ours, typing.encode())
        shown = b""
        with suppress(OSError):  # how Linux says that the other end has closed
            while more := os.read(ours, 4096):
                shown += more
    os.close(ours)
    return process.returncode, shown.decode()


def test_a_long_build_shows_progress_at_a_terminal_and_not_in_a_pipe(tmp_path):
    (deck := tmp_path / "deck.csv").write_text("title\n" + "".join(f"Card {n}x\n" for n in range(45)))
    status, shown = at_a_terminal("build", deck, "-o", tmp_path / "one")
    assert status == 0 and "] 0 of 45 faces" in shown and "] 45 of 45 faces. Writing files" in shown
    piped = subprocess.run(command("build", deck, "-o", tmp_path / "two"), capture_output=True, check=True)
    assert b"faces" not in piped.stdout + piped.stderr and b"\r" not in piped.stderr


def test_play_asks_for_a_missing_choice_until_it_gets_a_legal_one():
    arguments = ("play", "kremlin", "card_68", "spy_investigation")
    status, shown = at_a_terminal(*arguments, typing="perhaps\n" + "1\n" * 20)
    assert (status, shown.count("That is none of the answers.")) == (0, 1) and "After (* changed)" in shown
    piped = subprocess.run(command(*arguments), stdin=subprocess.DEVNULL, capture_output=True, text=True)
    assert piped.returncode == 1 and "missing-input" in piped.stderr


def test_the_shell_completes_games_and_sizes(tmp_path):
    def completions(*words):
        asked = {"_CARDGEN_COMPLETE": "complete_bash", "COMP_WORDS": " ".join(["cardgen", *words])}
        environment = os.environ | asked | {"COMP_CWORD": str(len(words))}
        return subprocess.check_output(command(), cwd=tmp_path, env=environment, text=True).split()

    (tmp_path / "krill.csv").touch()
    assert completions("build", "kr") == ["kremlin", "krill.csv"]
    assert completions("build", "--size", "mini") == ["mini_euro", "mini_american"]


@pytest.mark.parametrize(
    ("command", "line"),
    [
        ("check rules.md", "Checking..."),
        ("build rules.md", "Working..."),
        ("stats rules.md", "Counting..."),
        ("play game.yaml a --odds", "Working out the odds..."),
    ],
)
def test_work_without_faces_shows_a_line_that_is_then_wiped(tmp_path, monkeypatch, command, line):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "rules.md").write_text("## 1 Tolls\nPay.\n\n## 2 Ports\nDock.\n")
    (tmp_path / "game.yaml").write_text("state: {coins: 5}\ncards: [{id: a, text: Gain d6 coins.}]")
    status, shown = at_a_terminal(*command.split())
    _, first, _, wiped, *_ = shown.split("\r")
    assert (status, first.strip(), wiped) == (0, line, " " * len(first))
