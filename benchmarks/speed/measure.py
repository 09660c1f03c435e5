"""Measures the time and peak memory of one command, and finds the versions of cardgen to compare."""

import compileall
import io
import os
import subprocess
import sys
import tarfile
import threading
import time
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

import psutil

RELEASED = "5f4412a"
REPOSITORY = Path(__file__).parents[2]
_SAMPLE_SECONDS = 0.08


class Cost(NamedTuple):
    """What a command took. The memory and the processor time are those of all its processes together."""

    seconds: float
    mebibytes: float
    processor_seconds: float


def cardgen_in(source: Path) -> list[str]:
    """The command that runs the cardgen in a folder of source. Its workers find it by PYTHONPATH."""
    find = f"import os, sys; os.environ['PYTHONPATH'] = sys.path[0] = {str(source)!r}"
    return [sys.executable, "-c", f"{find}; from cardgen.cli.app import main; main()"]


def unpack_released(folder: Path) -> Path:
    """Copies the released source from git into `folder`, and compiles it as an install would."""
    archive = subprocess.run(["git", "archive", RELEASED], cwd=REPOSITORY, capture_output=True, check=True)
    with tarfile.open(fileobj=io.BytesIO(archive.stdout)) as released:
        released.extractall(folder / RELEASED, filter="data")
    for source in (folder / RELEASED, REPOSITORY):
        compileall.compile_dir(source / "cardgen", quiet=1)
    return folder / RELEASED


def measure(command: Sequence[str], folder: Path) -> Cost:
    peak, ended = 0, threading.Event()

    def watch(process: psutil.Process) -> None:
        nonlocal peak
        while not ended.wait(_SAMPLE_SECONDS):
            with suppress(psutil.Error):
                peak = max(
                    peak, sum(p.memory_info().rss for p in (process, *process.children(recursive=True)))
                )

    environment = os.environ | {"CARDGEN_CACHE": str(folder / "cache")}
    start, used = time.perf_counter(), sum(os.times()[2:4])
    with subprocess.Popen(
        command, cwd=folder, env=environment, stdout=subprocess.PIPE, stderr=subprocess.STDOUT
    ) as run:
        threading.Thread(target=watch, args=[psutil.Process(run.pid)]).start()
        output = run.communicate()[0]
    seconds = time.perf_counter() - start
    ended.set()
    if run.returncode:
        raise SystemExit(f"{' '.join(command)} failed:\n{output.decode(errors='replace')}")
    return Cost(seconds, peak / 2**20, sum(os.times()[2:4]) - used)
