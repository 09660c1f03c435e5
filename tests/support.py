"""Small games on disk, for tests of every stage."""

from contextlib import closing
from functools import cache
from pathlib import Path
from textwrap import dedent

import pypdfium2
from typer.testing import CliRunner

import cardgen
from cardgen.cli.app import make_app
from cardgen.compose.edition import compose
from cardgen.diagnostics import Report
from cardgen.engine.ruleset import Ruleset
from cardgen.files import bundled_games
from cardgen.games import find_engine
from cardgen.read.game import read_game


def write_game(folder, yaml_text, files=None):
    for name, content in {"game.yaml": dedent(yaml_text), **(files or {})}.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content.encode() if isinstance(content, str) else content)
    return folder


def edition_of(folder, yaml_text, files=None, variants=None):
    """Raises if the game has errors."""
    report = Report()
    edition = compose(read_game(write_game(folder, yaml_text, files), report), variants, report)
    report.stop_if_failed()
    return edition


def codes(diagnostics):
    return [diagnostic.code for diagnostic in diagnostics]


@cache
def bundled_game(name):
    report = Report()
    game = read_game(bundled_games()[name], report)
    report.stop_if_failed()
    return game


def bundled_rules(name, variants=None):
    return _bundled_rules(name, None if variants is None else frozenset(variants))


@cache
def _bundled_rules(name, variants):
    report = Report()
    rules = Ruleset(compose(bundled_game(name), variants, report), find_engine(name), report)
    report.stop_if_failed()
    return rules


def diagnostics_of(folder, yaml_text, files=None, **options):
    return cardgen.check(write_game(folder, yaml_text, files), **options)


def assert_marked(folder, yaml_text, files=None):
    """Each faulty line carries `# ! code`, and no other line has a diagnostic."""
    found = diagnostics_of(folder, yaml_text, files)
    expected = sorted(
        (path.name, number, code)
        for path in folder.rglob("*.yaml")
        for number, line in enumerate(path.read_text().split("\n"), 1)
        for code in line.partition("# ! ")[2].split()
    )
    assert sorted((Path(each.span.file).name, each.span.line, each.code) for each in found) == expected
    assert all(each.hints for each in found)
    return found


def told(diagnostics):
    """All messages and hints as one text."""
    return " ".join(
        text for each in diagnostics for text in (each.message, *(hint.message for hint in each.hints))
    )


def run(*arguments):
    """The command line, in this process."""
    return CliRunner().invoke(make_app(), list(map(str, arguments)), catch_exceptions=False)


def pdf_text(path):
    with closing(pypdfium2.PdfDocument(path)) as pdf:
        return " ".join(" ".join(page.get_textpage().get_text_range().split()) for page in pdf)


def files_in(folder):
    return {
        path.relative_to(folder).as_posix(): path.read_bytes() for path in folder.rglob("*") if path.is_file()
    }
