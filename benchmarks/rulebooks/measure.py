"""Compares what cardgen reads from one book with that book's labels, and plants broken references in it."""

import html
import random
import re
import zipfile
from collections.abc import Sequence
from contextlib import closing
from pathlib import Path
from typing import NamedTuple
from unittest.mock import patch

import pypdfium2

from cardgen import codes
from cardgen.checks.suppressions import SuppressingReport
from cardgen.diagnostics import CardgenError, Diagnostic, Report
from cardgen.model.options import TableOptions
from cardgen.model.rule_numbers import Key, key_of
from cardgen.pipeline.load import load_game
from cardgen.pipeline.request import LoadOptions
from cardgen.read import rulebook
from cardgen.read.rulebook.source import BookFile

_MOST_PLANTED = 40


class Book(NamedTuple):
    """A book and its labels. books.yaml explains them."""

    path: Path
    source: str
    rule: str
    reference: str
    text_from: str = ""
    faults: Sequence[str] = ()


class Figures(NamedTuple):
    """The counts for one book."""

    rules: int
    found: int
    references: int
    false_errors: int
    false_warnings: int
    planted: int
    caught: int
    as_errors: int


def measure(book: Book) -> tuple[Figures, list[str]]:
    """Returns the counts, and a line for each kind of miss. In a book that is refused, no rule is found."""
    labelled = _labelled_rules(book)
    try:
        file = rulebook.book_file(book.path, Report(), TableOptions(), None)
    except CardgenError as refusal:
        return Figures(len(labelled), 0, 0, 0, 0, 0, 0, 0), [f"refused: {refusal}"]
    numbers, diagnostics = _checked(book.path, file)
    missed = [number for key, number in labelled.items() if key not in numbers]
    references = [
        (at, found) for at, line in enumerate(file.lines) for found in re.finditer(book.reference, line.text)
    ]
    false = [
        each
        for each in diagnostics
        if (each.severity == "error" or each.code == codes.UNKNOWN_RULE)
        and not any(_names(each, str(fault)) for fault in book.faults)
    ]
    planted = _planted(book, file, references, labelled)
    errors = sum(each.severity == "error" for each in false)
    figures = Figures(
        *(len(labelled), len(labelled) - len(missed), len(references), errors, len(false) - errors),
        len(planted),
        sum(bool(severity) for _, severity in planted),
        sum(severity == "error" for _, severity in planted),
    )
    details = [f"not found: {' '.join(missed[:40])}"] * bool(missed)
    details += [f"false: {each}" for each in false[:40]]
    return figures, details + [f"not caught: {words}" for words, severity in planted if not severity][:12]


def _checked(path: Path, file: BookFile) -> tuple[set[Key], list[Diagnostic]]:
    report = SuppressingReport()
    with patch.object(rulebook, "book_file", return_value=file):
        edition = load_game(path, LoadOptions(), report).edition
    return {key_of(rule.number) for rule in edition.all_rules}, list(report)


def _names(diagnostic: Diagnostic, number: str) -> bool:
    found = re.search(
        r"(?:no rule |number |list `)(.+?)(?:, which|\.$|\.? [A-Z][a-zA-Z])", diagnostic.message
    )
    return bool(found and key_of(found[1])[: len(key_of(number))] == key_of(number))


def _labelled_rules(book: Book) -> dict[Key, str]:
    """A match of the label's group `item` lies under the last match of its group `rule`."""
    numbers, parent = [], ""
    for found in re.finditer(book.rule, _text(book.path.with_name(book.text_from or book.path.name)), re.M):
        parent = found["rule"] or parent
        numbers.append(found["rule"] or f"{parent} {found['item']}")
    return {key_of(number): number for number in numbers}


def _text(path: Path) -> str:
    """A file's text, taken out with none of cardgen's code."""
    if path.suffix == ".pdf":
        with closing(pypdfium2.PdfDocument(path)) as document:
            return "\n".join(page.get_textpage().get_text_range() for page in document).replace("\r", "")
    if path.suffix == ".docx":
        with zipfile.ZipFile(path) as archive:
            xml = archive.read("word/document.xml").decode()
        return html.unescape(re.sub(r"<[^>]*>", "", re.sub(r"</w:p>|<w:br/>", "\n", xml)))
    text = path.read_text("utf-8", errors="replace")
    if path.suffix == ".html":
        text = re.sub(r"<(?:p|h\d|li|dt|dd|div|td|br)\b[^>]*>", "\n", " ".join(text.split()))
        return re.sub(r"(?m)^\s+", "", html.unescape(re.sub(r"<[^>]*>", "", text)))
    return text


def _planted(
    book: Book, file: BookFile, references: list[tuple[int, re.Match[str]]], rules: dict[Key, str]
) -> list[tuple[str, str]]:
    """Breaks references, a few in each run. Returns the words round each, and the severity that it got."""
    sound = [(at, found) for at, found in references if key_of(found["number"]) in rules]
    waiting = random.Random(1).sample(sound, min(_MOST_PLANTED, len(sound)))
    results = []
    while waiting:
        lines, run, later = file.lines.copy(), dict[str, tuple[int, str]](), []
        for at, found in waiting:
            wrong = _missing_neighbour(found["number"], rules)
            is_taken = wrong in run or any(at == line for line, _ in run.values())
            if is_taken or len(run) >= max(4, len(sound) // 10):
                later.append((at, found))
                continue
            text, (start, end) = lines[at].text, found.span("number")
            after = re.sub(
                rf"^([^\[\]]*\]\([^()]*[#:]){re.escape(found['number'])}\)", rf"\g<1>{wrong})", text[end:]
            )
            lines[at] = lines[at]._replace(text=text[:start] + wrong + after)
            run[wrong] = at, lines[at].text[max(0, start - 40) : end + 30]
        diagnostics = _checked(book.path, file._replace(lines=lines))[1]
        for wrong, (_, words) in run.items():
            severities = [each.severity for each in diagnostics if _names(each, wrong)]
            results.append((words, min(severities, default="")))
        waiting = later
    return results


def _missing_neighbour(number: str, rules: dict[Key, str]) -> str:
    """The first number after this one, counting up its last part, that the book does not have."""
    while key_of(number) in rules:
        found = re.fullmatch(r"(.*?)([0-9]+|[A-Za-z+])(\)?|\.0)", number)
        assert found, number
        stem, last, end = found.groups()
        if last.isdigit() or last in "zZ+" or re.fullmatch("[IVX]+", number):
            last = (
                str(int(last) + 1).zfill(len(last))
                if last.isdigit()
                else last + "+"
                if last == "+"
                else f"{last}X"
            )
        else:
            last = chr(ord(last) + 1)
        number = stem + last + end
    return number
