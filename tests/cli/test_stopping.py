"""One Ctrl-C ends any command, and an unexpected exception is an internal error."""

import os
import signal
import subprocess
import sys
import textwrap

import pytest

from scripts.interrupt_commands import interrupt, write_deck
from tests.support import write_game

pytestmark = pytest.mark.slow


def patched(patch, *arguments, temporary=None):
    """Runs the program after some Python that puts a hazard in its way."""
    script = (
        f"import os, signal, sys, time\n{textwrap.dedent(patch)}\nfrom cardgen.__main__ import main\nmain()"
    )
    environment = os.environ | ({"TMPDIR": str(temporary)} if temporary else {})
    command = [sys.executable, "-c", script, *map(str, arguments)]
    return subprocess.run(command, capture_output=True, text=True, timeout=120, env=environment)


@pytest.mark.parametrize(("command", "delay"), [("build", 0), ("build", 1.5), ("serve", 0.4), ("check", 0.3)])
def test_one_interrupt_leaves_nothing(tmp_path, command, delay):
    assert interrupt(command, write_deck(tmp_path), delay).leftovers == []


@pytest.mark.parametrize("module", ["cardgen.diagnostics", "typer", "cardgen.pipeline.load"])
def test_an_interrupt_while_modules_load_is_quiet(module):
    patch = f"""
        def hook(event, arguments):
            if event == "import" and arguments[0] == "{module}":
                signal.raise_signal(signal.SIGINT)
        sys.addaudithook(hook)
    """
    run = patched(patch, "check", "kremlin")
    assert (run.stdout, run.stderr) == ("", "")
    assert run.returncode in (130, -signal.SIGINT)


@pytest.mark.parametrize(
    "hazard",
    [
        "type('Finalizer', (), {'__del__': lambda _: signal.raise_signal(signal.SIGINT)})()",
        "signal.raise_signal(signal.SIGINT); time.sleep(600)",
        "signal.raise_signal(signal.SIGINT); exec('while True:\\n try: pass\\n except BaseException: pass')",
    ],
    ids=["in a finalizer", "in a long wait", "in a loop that catches everything"],
)
def test_an_interrupt_cannot_be_swallowed(tmp_path, hazard):
    patch = f"""
        import tempfile
        from cardgen.pipeline import documents
        def render_faces(*_):
            tempfile.mkstemp()
            {hazard}
            return []
        documents.render_faces = render_faces
    """
    (temporary := tmp_path / "temporary").mkdir()
    game = write_game(tmp_path / "game", "cards: [{title: Fog}]")
    run = patched(patch, "build", game, "-o", tmp_path / "out", temporary=temporary)
    assert (run.returncode, run.stdout, run.stderr) == (130, "", "")
    assert not (tmp_path / "out").exists() and list(temporary.iterdir()) == []


def test_a_preview_that_was_started_in_the_background_hears_an_early_interrupt(tmp_path):
    # A shell starts background jobs with SIGINT ignored.
    patch = """
        signal.signal(signal.SIGINT, signal.SIG_IGN)
        def hook(event, arguments):
            if event == "import" and arguments[0] == "uvicorn":
                signal.raise_signal(signal.SIGINT)
        sys.addaudithook(hook)
    """
    run = patched(patch, "serve", write_game(tmp_path, "cards: [{title: Fog}]"), "--port", 0)
    assert (run.returncode, run.stderr) == (0, "")


@pytest.mark.parametrize("arguments", [["show"], ["show", "--verbose"], ["--verbose", "show"]])
def test_an_unexpected_exception_is_an_internal_error(arguments):
    patch = "from cardgen.pipeline import load; load.load_game = lambda *_, **__: 1 // 0"
    run = patched(patch, *arguments, "kremlin")
    assert run.returncode == 1
    assert "error[internal-error]" in run.stderr and "ZeroDivisionError" in run.stderr
    assert ("Traceback" in run.stderr) == ("--verbose" in arguments)


@pytest.mark.parametrize("flags", [[], ["--verbose"]])
def test_a_workers_exception_is_an_internal_error_with_its_own_traceback(flags):
    patch = """
        import json
        from cardgen.pipeline import load
        from cardgen.render import workers
        load.load_game = lambda *_, **__: workers.run(json.loads, "{", limit=workers.Limit("A test"))
    """
    run = patched(patch, "show", "kremlin", *flags)
    assert run.returncode == 1 and "error[internal-error]" in run.stderr and "memory" not in run.stderr
    assert ("in raw_decode" in run.stderr) == bool(flags)
