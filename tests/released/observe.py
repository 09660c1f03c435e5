"""Uses cardgen as its manual offers, and returns what it sees as plain data.

The files in expected/ hold what commit 5f4412a gave. They were written by running this script with that
commit first on PYTHONPATH. Never write them with later code.
"""

import dataclasses
import json
import os
import re
import shutil
import sys
import tempfile
import typing
from contextlib import chdir, closing
from pathlib import Path
from unittest import mock

import pypdfium2
import typer
from typer.testing import CliRunner

import cardgen
import cardgen.games
from cardgen.cli import app as program
from cardgen.engine.spec import parameters_of

HERE = Path(__file__).parent
APP = getattr(program, "app", None) or program.make_app()  # the released commit has the first
KITS = ("kremlin", "twilight_struggle", "gorbachev")


def run(line, status=0):
    result = CliRunner().invoke(APP, line.split(), catch_exceptions=False)
    assert result.exit_code == status, result.output
    return result.stdout


def pdf_text(path):
    with closing(pypdfium2.PdfDocument(path)) as pdf:
        return " ".join(" ".join(page.get_textpage().get_text_range().split()) for page in pdf)


def names_in(folder):
    return {path.relative_to(folder).as_posix(): True for path in Path(folder).rglob("*.*")}


def commands():
    """Each command's flags, with the words that each accepts."""
    root = typer.main.get_command(APP)
    return {
        name: {
            flag: dict.fromkeys(getattr(parameter.type, "choices", ()), True)
            for parameter in command.params
            for flag in parameter.opts + parameter.secondary_opts
            if flag.startswith("-")
        }
        for name, command in {"cardgen": root, **root.commands}.items()
    }


def editions():
    """The stored game as `show` prints it."""
    flags = ("", "--variant free", "--variant dear --variant rough", "--only fog")
    return {flag: json.loads(run(f"show game --format json {flag}")) for flag in flags}


def api():
    game = cardgen.load("game", variants=["dear"])
    Path("bad.yaml").write_text("values: {toll: 3}\ncards: [{title: Fog, text: $tol}]\n")
    [found] = [each for each in cardgen.check("bad.yaml", variants=None, engine=None) if each.hints]
    try:
        cardgen.load(Path("bad.yaml"))
    except cardgen.CardgenError as error:
        raised = [each.code for each in error.diagnostics]
    return {
        "names": dict.fromkeys(cardgen.__all__, True),
        "game": [game.id, game.title, game.cards[0].text, game.rules[1].number, game.variants[0].chosen],
        "diagnostic": [found.severity, found.code, found.span.line, found.span.column, found.hints[0].span],
        "raised": raised,
        "json": json.loads(run("check bad.yaml --format json", 1))[0] | {"message": "", "hints": []},
        "errors": [each.code for each in cardgen.check("game") if each.severity == "error"],
    }


def own_engine():
    """Plays a game whose engine is a package added to cardgen/games/."""
    with mock.patch.object(cardgen.games, "__path__", [*cardgen.games.__path__, str(HERE / "engines")]):
        play = "play engines storm --through helm --state sample --dice 4 --seed 1 --format json"
        return {
            "check": [each.code for each in cardgen.check("engines")],
            "play": json.loads(run(f"{play} --choices engines/choices.yaml")),
        }


def stored_manifest():
    """Compares the game, before and after an edit, with a build that the release made."""
    same = json.loads(run("diff manifest.json game --format json"))
    game = Path("game/game.yaml")
    game.write_text(game.read_text().replace("toll: 3", "toll: 4"))
    return {"same": same, "edited": json.loads(run("diff manifest.json game --format json"))}


def synced():
    Path("NOTES.md").write_text("<!-- cardgen: toll variant=dear --><!-- /cardgen --> (see 1.1)\n")
    run("sync NOTES.md --game game --check", 1)
    run("sync NOTES.md --game game")
    run("export game --to engine -o out")
    run("check game --engine out/quay/engine.json")
    return {
        "notes": Path("NOTES.md").read_text(),
        "engine": json.loads(Path("out/quay/engine.json").read_text()),
    }


def printed():
    """Builds the game. Its templates print all of their scope, each part between « and »."""
    [built] = cardgen.build("game", "out", variants=None, only=(), jobs=1, cache=True, paper="a4")
    text = " ".join(pdf_text(document.path) for document in built.documents)
    manifest = json.loads((built.folder / "manifest.json").read_text())
    run("export game --to png --dpi 20 --only fog --only customs --jobs 1 -o images")
    return {
        "result": [built.title, built.folder.name, built.unchanged, type(built.diagnostics).__name__],
        "documents": {
            d.path.name: [d.pages > 0, bool(d.about), bool(d.instructions)] for d in built.documents
        },
        "scope": dict(re.findall("«(.*?): (.*?) ?»", text)),
        "manifest": {key: type(value).__name__ for key, value in manifest.items()},
        "print": manifest["print"],
        "images": names_in("images/quay"),
    }


def kit_engines():
    """What a user's copy of each kit relies on. A name that maps to true is one that must be given."""
    return {kit: _engine(cardgen.games.find_engine(kit)) for kit in KITS}


def _engine(engine):
    return {
        "verbs": {
            name: {key: spec.required for key, spec in parameters_of(verb).items()}
            for name, verb in engine.by_name.items()
        },
        "state": _fields(engine.state),
        "tables": dict.fromkeys(engine.tables, False),
        "values": dict.fromkeys((value.name for value in engine.values), True),
        "base_rules": dict.fromkeys(engine.base_rules, True),
        "terms": {kind: dict.fromkeys(ids, True) for kind, ids in engine.terms.items()},
    }


def _fields(kind, prefix=""):
    found = {}
    if dataclasses.is_dataclass(kind) and isinstance(kind, type):
        kinds = typing.get_type_hints(kind)
        for field in dataclasses.fields(kind):
            name = prefix + field.name.rstrip("_")
            found[name] = field.default is field.default_factory is dataclasses.MISSING
            found |= _fields(kinds[field.name], f"{name}.")
    for part in typing.get_args(kind):
        found |= _fields(part, prefix)
    return found


def observed(observe, folder):
    """Calls `observe` in `folder`, beside fresh copies of the stored files."""
    for name in ("game", "engines"):
        shutil.copytree(HERE / name, Path(folder, name))
    shutil.copy(HERE / "manifest.json", folder)
    with chdir(folder):
        return json.loads(json.dumps(observe()))


if __name__ == "__main__":
    sys.dont_write_bytecode = True
    with tempfile.TemporaryDirectory() as scratch:
        os.environ["CARDGEN_CACHE"] = scratch
        [build] = cardgen.build(HERE / "game", scratch)
        shutil.copy(build.folder / "manifest.json", HERE)
        for each in (commands, editions, api, own_engine, stored_manifest, synced, printed, kit_engines):
            data = observed(each, tempfile.mkdtemp(dir=scratch))
            lines = [f"{json.dumps(k)}: {json.dumps(v, ensure_ascii=False)}" for k, v in data.items()]
            (HERE / "expected" / f"{each.__name__}.json").write_text("{\n" + ",\n".join(lines) + "\n}\n")
