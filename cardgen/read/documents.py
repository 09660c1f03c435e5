"""Reads one file of YAML, JSON or a table as a map with the format's top-level keys."""

from collections.abc import Collection
from pathlib import Path
from typing import NamedTuple

from cardgen import codes
from cardgen.diagnostics import Report, Span, failure
from cardgen.model.options import TableOptions
from cardgen.model.tree import Map, Node, Seq, Text
from cardgen.read.detect_format import has_generic_cards, is_game
from cardgen.read.encoding import read_text
from cardgen.read.headings import normalise_heading
from cardgen.read.ignored import ignored_headings, outside_ignored, value_starts

GAME_FILES = ("game.yaml", "game.yml")
YAML_SUFFIXES = (".yaml", ".yml")
JSON_SUFFIXES = (".json", ".jsonl", ".ndjson")


class ParsedFile(NamedTuple):
    """One file's content as a game.

    It is `bare` if the file was a table or a list of cards, and not in cardgen's format.
    """

    tree: Map
    bare: bool


def read_document(
    path: Path,
    options: TableOptions,
    report: Report,
    folder: Path | None = None,
    elsewhere: Collection[str] = (),
) -> ParsedFile:
    """Reads a file with the reader that its ending calls for.

    Each reader is imported when it is needed, which keeps `check` quick to start. `folder` is the
    game's, if the file is included by one, and `elsewhere` names sheets that other includes read.
    """
    suffix, span = path.suffix.lower(), Span(str(path))
    if suffix in (*YAML_SUFFIXES, *JSON_SUFFIXES):
        documents = _parse(path, options, report)
        if not documents:
            return ParsedFile(Map(span=span), False)
        return _from_data(documents, path, options, report, folder)
    from cardgen.read.tables import SUFFIXES, read_table

    if suffix in SUFFIXES:
        return ParsedFile(read_table(path, options, report, folder, elsewhere), True)
    hint = "Save it as YAML, CSV, TSV, XLSX, ODS, JSON, Markdown, TXT, HTML, DOCX or PDF, with that ending."
    raise failure(codes.UNKNOWN_FILE_TYPE, f"cardgen cannot read `{path.name}`.", span, hint)


def _parse(path: Path, options: TableOptions, report: Report) -> list[Node]:
    """Parses YAML or JSON. What is wrong with the value of an ignored key is not reported."""
    parsing, ignored = Report(), ignored_headings(options)
    documents: list[Node] = []
    try:
        if path.suffix.lower() in JSON_SUFFIXES:
            from cardgen.read.json_tree import read_json

            documents = [read_json(path, parsing, options.encoding)]
        else:
            from cardgen.read.yaml_tree import parse_yaml

            text = read_text(path, parsing, options.encoding)
            documents = parse_yaml(text, str(path), parsing, lambda key: normalise_heading(key) in ignored)
    finally:
        report.extend(outside_ignored(parsing, value_starts(documents, ignored)) if ignored else parsing)
    return documents


def _from_data(
    documents: list[Node], path: Path, options: TableOptions, report: Report, folder: Path | None
) -> ParsedFile:
    """Takes parsed YAML or JSON as a game if it is one, and as a list of cards otherwise."""
    first, span, alone = documents[0], Span(str(path)), len(documents) == 1
    is_json = path.suffix.lower() in JSON_SUFFIXES
    if isinstance(first, Map) and isinstance(first.get("clauses"), Map) and "title" not in first:
        hint = "Indent it under an entry of `cards:` or `rules:`."
        raise failure(
            codes.UNKNOWN_KEY, "`clauses` belongs to a card or rule.", first.key_span("clauses"), hint
        )
    if isinstance(first, Map) and (path.name in GAME_FILES or is_game(first, alone, is_json)):
        if not alone:
            hint = "Remove the `---` line, or move what follows to a file that you `include:`."
            report.error(codes.YAML_SYNTAX, "A second document starts here.", documents[1].span, hint)
        if has_generic_cards(first) or (options.columns and isinstance(first.get("cards"), Seq)):
            first["cards"] = _generic(first["cards"], options, report, folder)
        return ParsedFile(first, False)
    if not alone:
        first = Seq((card for d in documents for card in (d if isinstance(d, Seq) else [d])), span)
    tree = Map(span=span)
    if isinstance(first, Map) and isinstance(first.get("cards"), Seq | Map):
        for key in [key for key in ("title", "name") if isinstance(first.get(key), Text)][:1]:
            tree["title"] = first.pop(key)
    tree["cards"] = _generic(first, options, report, folder)
    return ParsedFile(tree, True)


def _generic(node: Node, options: TableOptions, report: Report, folder: Path | None) -> Seq:
    from cardgen.read.generic_cards import generic_cards

    return generic_cards(node, options, report, folder)
