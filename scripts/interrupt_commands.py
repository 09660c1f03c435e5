"""Presses Ctrl-C once at a random moment of each of many commands, and reports what is left behind.

Usage: python scripts/interrupt_commands.py [RUNS]. It needs Linux, and exits 1 if anything was left.
"""

import os
import random
import re
import signal
import subprocess
import sys
import tempfile
import time
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

ARGUMENTS = {
    "serve": "--port 0 --jobs 2 --no-cache",
    "build": "-o out --jobs 2 --no-cache",
    "export": "-o out --to png --jobs 2 --no-cache",
    "diff": "kremlin -o out --jobs 2 --no-cache",
    "check": "",
}
_PATIENCE = 30


class Outcome(NamedTuple):
    """How long a command took to end after Ctrl-C, and what it left that it should not have."""

    seconds: float
    leftovers: list[str]


def write_deck(folder: Path) -> Path:
    """Writes a game that takes long to print, with a template of its own, which needs another process."""
    (folder / "deck/templates").mkdir(parents=True)
    (folder / "deck/templates/plain.html").write_text("<p>{{ card.title }}</p>")
    cards = "".join(f"  - {{title: Ship no{number}, template: plain}}\n" for number in range(3000))
    (folder / "deck/game.yaml").write_text(f"cards:\n{cards}")
    return folder / "deck"


def interrupt(command: str, deck: Path, delay: float) -> Outcome:
    """Signals the command's whole group, as a terminal does, `delay` seconds after Python has started."""
    with tempfile.TemporaryDirectory() as folder:
        # The line says that the interpreter is up. Until then, Ctrl-C is Python's own to report.
        script = "from cardgen.__main__ import main; print(flush=True); main()"
        process = subprocess.Popen(
            [sys.executable, "-c", script, command, str(deck), *ARGUMENTS[command].split()],
            cwd=folder,
            env=os.environ | {"TMPDIR": folder},
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            text=True,
            start_new_session=True,
        )
        assert process.stdout
        process.stdout.readline()
        time.sleep(delay + 0.005)
        os.killpg(process.pid, signal.SIGINT)
        pressed, leftovers = time.monotonic(), []
        with suppress(subprocess.TimeoutExpired):
            process.wait(_PATIENCE)
        seconds = time.monotonic() - pressed
        with suppress(ProcessLookupError):
            os.killpg(process.pid, signal.SIGKILL)
            leftovers.append("a running process")
        errors = process.communicate()[1]
        if re.search(r"Traceback|Exception|error\[", errors):
            leftovers.append(errors)
        if process.returncode not in (0, 130, -signal.SIGINT):
            leftovers.append(f"exit status {process.returncode}")
        return Outcome(seconds, leftovers + [str(path) for path in Path(folder).rglob("*")])


def main() -> None:
    runs = int(sys.argv[1]) if sys.argv[1:] else 30
    chance, commands, failed = random.Random(1), list(ARGUMENTS), 0
    with tempfile.TemporaryDirectory() as folder:
        deck = write_deck(Path(folder))
        for run in range(runs):
            command, delay = commands[run % len(commands)], 4 * chance.random() ** 2
            seconds, leftovers = interrupt(command, deck, delay)
            failed += bool(leftovers)
            print(f"{command:7} Ctrl-C at {delay:.2f} s, ended {seconds:.2f} s later", *leftovers, flush=True)
    print(f"{runs - failed} of {runs} runs left nothing.")
    sys.exit(bool(failed))


if __name__ == "__main__":
    main()
