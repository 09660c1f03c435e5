"""Times a long booklet beside the released cardgen and Typst.

python -m benchmarks.speed.long_book [--rules N] [--largest N]
"""

import argparse
import re
import sys
import tempfile
from collections.abc import Sequence
from contextlib import closing
from pathlib import Path

import pikepdf
import pypdfium2

from benchmarks.speed.book import Rule, as_markdown, as_typst, made_up_rules
from benchmarks.speed.measure import RELEASED, REPOSITORY, Cost, cardgen_in, measure, unpack_released

_TYPST = [sys.executable, "-c", "import typst; typst.compile('rules.typ', output='typst.pdf')"]


def _cardgen(source: Path) -> list[str]:
    return [*cardgen_in(source), "build", "rules.md"]


def _run(label: str, tool: str, command: Sequence[str], folder: Path, rules: list[Rule]) -> Cost:
    folder.mkdir(exist_ok=True)
    (folder / "rules.md").write_text(as_markdown(rules), "utf-8")
    (folder / "rules.typ").write_text(as_typst(rules), "utf-8")
    cost = measure(command, folder)
    if tool == "cardgen":
        _verify(folder / "output" / "rules" / "rules.pdf", rules)
    row = f"{cost.seconds:.1f} s | {cost.processor_seconds:.1f} s | {cost.mebibytes:,.0f} MiB"
    print(f"| {len(rules):,} rules, {label} | {tool} | {row} |", flush=True)
    return cost


def _verify(path: Path, rules: list[Rule]) -> None:
    """Stops unless each rule's line of the contents, link target and bookmark give the page that it is on."""
    with closing(pypdfium2.PdfDocument(path)) as pdf:
        texts = [" ".join(page.get_textpage().get_text_range().split()) for page in pdf]
        marks = {mark.get_title(): mark.get_dest().get_index() for mark in pdf.get_toc()}
    with pikepdf.open(path) as book:
        numbers = {page.obj.objgen: number for number, page in enumerate(book.pages)}
        targets = {
            name: numbers[place[0].objgen] for name, place in pikepdf.NameTree(book.Root.Names.Dests).items()
        }
        links = list({str(note.Dest): 0 for page in book.pages for note in page.obj.get("/Annots", [])})
    whole, place = " ".join(texts), -1
    for rule in rules:
        place += 1 + rule.number.endswith(".1")  # the contents' links come first, with one for each chapter
        name = f"{rule.number} {rule.title}"
        page, listed = marks[name], re.search(rf"{rule.title} (\d+)", whole)
        is_linked = targets[links[place]] == page
        if not (
            f"{rule.title} {rule.text[:3]}" in texts[page]
            and listed
            and int(listed[1]) == page + 1
            and is_linked
        ):
            raise SystemExit(f"The contents, the link or the bookmark of rule {name} is wrong.")


def _edited(rules: list[Rule], words: int) -> list[Rule]:
    middle = len(rules) // 2
    longer = rules[middle]._replace(text=rules[middle].text + " and more" * (words // 2))
    return [*rules[:middle], longer, *rules[middle + 1 :]]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rules", type=int, default=1000, help="the length of the book that is compared")
    parser.add_argument("--largest", type=int, default=3000, help="that of the book whose memory is measured")
    options = parser.parse_args()
    rules, ours = made_up_rules(options.rules), _cardgen(REPOSITORY)
    print("| Book | Tool | Time | Processor time | Peak memory |\n|---|---|---|---|---|")
    with tempfile.TemporaryDirectory() as name:
        scratch = Path(name)
        theirs = _cardgen(unpack_released(scratch))
        old_cold = _run("cold", RELEASED, theirs, scratch / "old", rules)
        cold = _run("cold", "cardgen", ours, scratch / "new", rules)
        old_edit = _run("two words added", RELEASED, theirs, scratch / "old", _edited(rules, 2))
        edit = _run("two words added", "cardgen", ours, scratch / "new", _edited(rules, 2))
        page = _run("a page added", "cardgen", ours, scratch / "new", _edited(rules, 600))
        typst = _run("cold", "Typst", _TYPST, scratch / "typst", rules)
        if options.largest:
            _run("cold", "cardgen", ours, scratch / "largest", made_up_rules(options.largest))
    print("\n| Ratio of times | Measured | Aim |\n|---|---|---|")
    print(f"| {RELEASED} ÷ cardgen, cold | {old_cold.seconds / cold.seconds:.1f} | at least 3 |")
    print(f"| {RELEASED} ÷ cardgen, two words added | {old_edit.seconds / edit.seconds:.1f} | at least 10 |")
    print(
        f"| The same, where cardgen had a page added | {old_edit.seconds / page.seconds:.1f} | at least 10 |"
    )
    print(f"| cardgen ÷ Typst, cold | {cold.seconds / typst.seconds:.1f} | |")


if __name__ == "__main__":
    main()
