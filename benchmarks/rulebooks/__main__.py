"""Prints the figures for the books in books.yaml: `python -m benchmarks.rulebooks FOLDER [SET]`.

FOLDER holds the books, which are other people's and are not in this repository.
"""

import sys
from pathlib import Path

import yaml

from benchmarks.rulebooks.measure import Book, Figures, measure


def main(folder: str, *wanted: str) -> None:
    sets = yaml.safe_load(Path(__file__).with_name("books.yaml").read_text("utf-8"))
    for name in wanted or sets:
        print(f"\n{name}\n| Book | {' | '.join(Figures._fields)} |")
        rows = []
        for file, labels in sets[name].items():
            figures, details = measure(Book(Path(folder, name, file), **labels))
            rows.append(figures)
            print(f"| {file} | {' | '.join(map(str, figures))} |")
            print(*(f"    {line}\n" for line in details), sep="", end="", file=sys.stderr)
        print(f"| All | {' | '.join(str(sum(column)) for column in zip(*rows, strict=True))} |")


main(*sys.argv[1:])
