"""Times cardgen beside its released version, protograf and Typst, and prints the tables of docs/speed.md.

python -m benchmarks.speed [--runs N] [--only PART ...] [--protograf PYTHON]
"""

import argparse
import os
import platform
import shutil
import statistics
import subprocess
import sys
import tempfile
import venv
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing
from functools import cached_property
from importlib.metadata import version
from pathlib import Path
from typing import Any, NamedTuple

import pypdfium2

from benchmarks.speed.deck import edit_one_card, write_counters, write_deck
from benchmarks.speed.measure import RELEASED, REPOSITORY, Cost, cardgen_in, measure, unpack_released

HERE = Path(__file__).parent
TOO_LONG_FOR_FULL_SIZE = (110, 150)
TO_A_SHEET = 9
LAYOUTS_FOR_TEXT = ("classic", "full_art", "text_only", "stats", "reference")

Ratio = tuple[str, float, str]  # its name, its value and the aim


class Trial(NamedTuple):
    """One command to time. If it prints a deck, `cards` says how many cards the PDF must have."""

    label: str
    tool: str
    cards: int = 0
    before: Callable[[], object] = lambda: None
    arguments: Sequence[str] = ("build", "deck.csv")


class Bench:
    """Runs trials in a scratch folder, in which each tool has a folder of its own."""

    def __init__(self, scratch: Path, protograf: str | None) -> None:
        self._scratch, self._given_protograf = scratch, protograf
        self.released = unpack_released(scratch)

    def folder(self, tool: str) -> Path:
        (self._scratch / "runs" / tool).mkdir(parents=True, exist_ok=True)
        return self._scratch / "runs" / tool

    def time(self, *trials: Trial, runs: int = 1) -> list[float]:
        """Each trial's median time. They take turns, so that a busy spell of the machine slows all alike."""
        rounds = [[self._run(trial) for trial in trials] for _ in range(runs)]
        medians = []
        for trial, results in zip(trials, zip(*rounds, strict=True), strict=True):
            costs, sizes = zip(*results, strict=True)
            medians.append(statistics.median(cost.seconds for cost in costs))
            processor = statistics.median(cost.processor_seconds for cost in costs)
            memory = f"{max(cost.mebibytes for cost in costs):,.0f} MiB"
            size = f"{sizes[-1] / 1e6:.2f} MB" if sizes[-1] else ""
            row = trial.label, trial.tool, f"{medians[-1]:.2f} s", f"{processor:.2f} s", memory, size
            print(f"| {' | '.join(row)} |", flush=True)
        return medians

    def cold(self, label: str, cards: int, tool: str = "cardgen", **deck: Any) -> Trial:
        def start_afresh() -> None:
            write_deck(self.folder(tool) / "deck.csv", cards, **deck)
            self.empty(tool)

        return Trial(f"{label}, cold", tool, cards * deck.get("copies", 1), start_afresh)

    def edited(self, label: str, cards: int, tool: str = "cardgen") -> Trial:
        return Trial(
            f"{label}, one edited", tool, cards, lambda: edit_one_card(self.folder(tool) / "deck.csv")
        )

    def empty(self, tool: str) -> None:
        for name in ("cache", "output"):
            shutil.rmtree(self.folder(tool) / name, ignore_errors=True)

    @cached_property
    def protograf(self) -> str:
        """A Python that has protograf: the one given, or a new environment with the newest that installs."""
        if not (python := self._given_protograf):
            venv.create(self._scratch / "protograf", with_pip=True)
            python = str(self._scratch / "protograf" / ("Scripts" if os.name == "nt" else "bin") / "python")
            subprocess.run([python, "-m", "pip", "install", "-q", "protograf"], check=True)
        ask = "from importlib.metadata import version; print('protograf', version('protograf'))"
        subprocess.run([python, "-c", ask], check=True, stdout=sys.stderr)
        return python

    def _command(self, trial: Trial) -> list[str]:
        if trial.tool == "protograf":
            return [self.protograf, str(HERE / "with_protograf.py")]
        if trial.tool == "Typst":
            return [sys.executable, str(HERE / "with_typst.py")]
        return [*cardgen_in(self.released if trial.tool == RELEASED else REPOSITORY), *trial.arguments]

    def _run(self, trial: Trial) -> tuple[Cost, int]:
        """The cost of one run, and the size of the PDFs that it wrote."""
        command, folder = self._command(trial), self.folder(trial.tool)
        trial.before()
        cost = measure(command, folder)
        written = [*folder.glob("*.pdf"), *folder.glob("output/*/*.pdf")] * (trial.arguments[0] == "build")
        if trial.cards:
            with closing(pypdfium2.PdfDocument(written[0])) as pdf:
                if len(pdf) != -(-trial.cards // TO_A_SHEET) or not pdf[0].get_textpage().count_chars():
                    raise SystemExit(
                        f"{trial.tool} did not print {trial.cards} cards, {TO_A_SHEET} to a page."
                    )
        return cost, sum(path.stat().st_size for path in written)


def deck(bench: Bench, runs: int) -> Iterator[Ratio]:
    name = "1,080 cards"
    shrunk, old, ours = bench.time(
        bench.cold(f"{name} that all shrink", 1080, words=TOO_LONG_FOR_FULL_SIZE),
        bench.cold(name, 1080, RELEASED),
        bench.cold(name, 1080),  # last, as the rebuilds start from it
        runs=runs,
    )
    typst, old_edit, edit, same = bench.time(
        bench.cold(name, 1080, "Typst"),
        bench.edited(name, 1080, RELEASED),
        bench.edited(name, 1080),
        Trial(f"{name}, nothing changed", "cardgen", 1080),
        runs=3 * runs,
    )
    one, copies = bench.time(
        bench.cold("1 card", 1), bench.cold("1,000 copies of it", 1, copies=1000), runs=runs
    )
    yield f"{RELEASED} ÷ cardgen, cold", old / ours, "at least 1.5"
    yield f"{RELEASED} ÷ cardgen, one card edited", old_edit / edit, "at least 1"
    yield "One card edited ÷ Typst", edit / typst, "at most 1.5"
    yield "Nothing changed ÷ Typst", same / typst, "about 1"
    yield "All shrink ÷ cold", shrunk / ours, "at most 3"
    yield "1,000 copies ÷ one", copies / one, "about 1"


def protograf(bench: Bench, runs: int) -> Iterator[Ratio]:
    for cards, aim in ((108, "at least 1.5"), (1080, "10")):
        trials = (bench.cold(f"{cards:,} cards", cards, tool) for tool in ("protograf", "cardgen"))
        theirs, ours = bench.time(*trials, runs=runs)
        yield f"protograf ÷ cardgen, {cards:,} cards", theirs / ours, aim


def commands(bench: Bench, runs: int) -> Iterator[Ratio]:
    kit = str(bench.released / "cards" / "kremlin")
    for label, arguments in (("`check` of the released KREMLIN", ("check", kit)), ("`--help`", ("--help",))):
        trials = (Trial(label, tool, arguments=arguments) for tool in (RELEASED, "cardgen"))
        old, ours = bench.time(*trials, runs=3 * runs)
        yield f"cardgen ÷ {RELEASED}, {label}", ours / old, "at most 1"


def layouts(bench: Bench, runs: int) -> Iterator[Ratio]:
    trials = [
        bench.cold(f"1,080 cards in {name}", 1080)._replace(
            arguments=("build", "deck.csv", "--template", name)
        )
        for name in LAYOUTS_FOR_TEXT
    ]
    old, *ours = bench.time(bench.cold("1,080 cards", 1080, RELEASED), *trials, runs=runs)
    for name, seconds in zip(LAYOUTS_FOR_TEXT, ours, strict=True):
        yield f"The layout {name} ÷ the default card of {RELEASED}", seconds / old, "at most 1"


def pieces(bench: Bench, runs: int) -> Iterator[Ratio]:
    def counters(label: str, count: int, copies: int = 1) -> Trial:
        def start_afresh() -> None:
            write_counters(bench.folder("cardgen") / "deck.csv", count, copies)
            bench.empty("cardgen")

        arguments = ("build", "deck.csv", "--template", "counter", "--shape", "square")
        return Trial(f"{label}, cold", "cardgen", 0, start_afresh, arguments)

    cards, distinct, one, copies = bench.time(
        bench.cold("2,000 cards", 2000),
        counters("2,000 counters", 2000),
        counters("1 counter", 1),
        counters("1,000 copies of it", 1, 1000),
        runs=runs,
    )
    yield "2,000 counters ÷ 2,000 cards", distinct / cards, "at most 1"
    yield "1,000 copies of a counter ÷ one", copies / one, "about 1"


def languages(bench: Bench, runs: int) -> Iterator[Ratio]:
    check = ("check", str(REPOSITORY / "cards" / "harbour"), "--language")
    trials = (
        Trial(f"`check` of Harbour, {each}", "cardgen", arguments=(*check, each)) for each in ("en", "all")
    )
    one, three = bench.time(*trials, runs=runs)
    yield "`check` in three languages ÷ one", three / one, "at most 3"


def games(bench: Bench, runs: int) -> Iterator[Ratio]:
    harbour = ("build", str(REPOSITORY / "cards" / "harbour"), "-o", "output")
    bench.time(Trial("Harbour, cold", "cardgen", 0, lambda: bench.empty("cardgen"), harbour), runs=runs)
    bench.time(bench.cold("300 cards with photographs", 300, photographs=True))
    yield from ()


def tenfold(bench: Bench, runs: int) -> Iterator[Ratio]:
    small, large = bench.time(*(bench.cold(f"{count:,} cards", count) for count in (1080, 10_800)))
    yield "10,800 cards ÷ 1,080", large / small, "at most 11, and under 1 GiB"


def photographs(bench: Bench, runs: int) -> Iterator[Ratio]:
    trials = (
        bench.cold(f"{count:,} cards with photographs", count, photographs=True) for count in (300, 3000)
    )
    small, large = bench.time(*trials)
    yield "3,000 cards with photographs ÷ 300", large / small, "at most 11, and under 1 GiB"


PARTS = {
    part.__name__: part
    for part in (deck, protograf, commands, layouts, pieces, languages, games, tenfold, photographs)
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--runs", type=int, default=3, help="how many runs each median is taken of")
    parser.add_argument("--only", nargs="+", choices=PARTS, default=list(PARTS), help="the parts to run")
    parser.add_argument("--protograf", metavar="PYTHON", help="a Python that has it; else it is installed")
    options = parser.parse_args()
    versions = ", ".join(f"{name} {version(name)}" for name in ("weasyprint", "typst"))
    print(f"{os.cpu_count()} cores, {platform.machine()}, Python {platform.python_version()}, {versions}\n")
    print("| Job | Tool | Time | Processor time | Peak memory | PDF |\n|---|---|---|---|---|---|")
    with tempfile.TemporaryDirectory() as scratch:
        bench = Bench(Path(scratch), options.protograf)
        ratios = [ratio for name in options.only for ratio in PARTS[name](bench, options.runs)]
    print("\n| Ratio of times | Measured | Aim |\n|---|---|---|")
    for name, ratio, aim in ratios:
        print(f"| {name} | {ratio:.2f} | {aim} |")


if __name__ == "__main__":
    main()
