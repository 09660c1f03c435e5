"""Loads the two sides of a comparison. Each is a game, a git revision of one, or a build's manifest."""

import json
import os
from collections.abc import Mapping
from dataclasses import dataclass, fields, replace
from pathlib import Path
from typing import Any

from cardgen import codes, files
from cardgen.checks.suppressions import SuppressingReport
from cardgen.diagnostics import CardgenError, Diagnostic, Report, Span, failure
from cardgen.diff.changes import changes_between
from cardgen.diff.git_revisions import check_out
from cardgen.model.options import PrintOptions
from cardgen.pipeline.atomic_output import MANIFEST, MANIFEST_FORMAT
from cardgen.pipeline.contents import contents_of
from cardgen.pipeline.engine_results import engine_results_of
from cardgen.pipeline.find_games import one_game_at
from cardgen.pipeline.load import LoadedGame, load_game
from cardgen.pipeline.manifest import FaceRecord, is_whole, recorded_faces, recorded_file, recorded_options
from cardgen.pipeline.request import LoadOptions
from cardgen.pipeline.value_uses import value_uses


@dataclass(frozen=True)
class BuiltVersion:
    """An earlier build, as its manifest records it."""

    path: Path
    contents: dict[str, Any]
    options: PrintOptions
    faces: Mapping[str, tuple[list[FaceRecord], FaceRecord | None]]

    def file(self, name: str) -> Path:
        """Returns where one of the build's PDFs is now, since a later `build --only` may have moved it."""
        files = self.contents.get("files")
        digest = files.get(name, "") if isinstance(files, dict) else ""
        return recorded_file(self.path.parent, name, digest) or self.path.with_name(name)

    @property
    def variants(self) -> tuple[str, ...]:
        return tuple(variant["id"] for variant in self.contents["variants"] if variant["chosen"])


@dataclass(frozen=True)
class GameVersion:
    """A game, loaded from its own files or from a git revision."""

    loaded: LoadedGame
    contents: dict[str, Any]


Version = BuiltVersion | GameVersion


def open_versions(
    names: tuple[str, str], game: str | None, load: LoadOptions, scratch: Path, report: SuppressingReport
) -> tuple[Version, Version]:
    """Loads both sides. A game takes the variants, language and options of a build on the other side."""
    records = [_read_manifest(Path(name)) for name in names]
    for record in records:
        if record and not is_whole(record.contents):
            message = (
                "This build was made with `--only` or `--deck`, so its other cards count as never printed."
            )
            report.warning(
                codes.PARTIAL_BUILD, message, Span(str(record.path)), "Name a whole build, or a game."
            )
    if built := records[0] or records[1]:
        options = {field.name: getattr(built.options, field.name) for field in fields(PrintOptions)}
        variants = built.variants if load.variants is None else load.variants
        languages = load.languages or tuple(map(str, filter(None, [built.contents.get("language")])))
        load = replace(load, variants=variants, languages=languages, print=options | dict(load.print))
    paths = [None if record else _existing(name) for name, record in zip(names, records, strict=True)]
    versions: list[Version] = []
    for side, (name, record, path) in enumerate(zip(names, records, paths, strict=True)):
        if record:
            versions.append(record)
            continue
        if path:
            versions.append(_load_version(path, load, report))
            continue
        copy, found = scratch / str(side), SuppressingReport()
        try:
            versions.append(_load_version(_at_revision(name, game or paths[1 - side], copy), load, found))
        except CardgenError as error:
            found.extend(error.diagnostics)
        # What is past cannot be mended, so only what stops the comparison is told.
        if found.failed():
            raise CardgenError(_in_revision(each, name, copy) for each in found if each.severity == "error")
    return versions[0], versions[1]


def _load_version(path: Path, load: LoadOptions, report: SuppressingReport) -> GameVersion:
    loaded = load_game(path, load, report, thorough=False)
    return GameVersion(loaded, contents_with_values(loaded, report))


def contents_with_values(loaded: LoadedGame, report: Report) -> dict[str, Any]:
    """Returns an edition's text and values, as a manifest records them."""
    contents = contents_of(loaded.edition, engine_results_of(loaded, report, examples=False))
    return contents.data() | {"values": value_uses(loaded.edition)}


def _in_revision(found: Diagnostic, name: str, copy: Path) -> Diagnostic:
    """Renames a diagnostic's files to `REVISION:FILE`, since the copy will be gone."""

    def placed(span: Span | None) -> Span | None:
        return span and span._replace(file=span.file.replace(f"{copy}{os.sep}", f"{name.partition(':')[0]}:"))

    hints = tuple(replace(hint, span=placed(hint.span)) for hint in found.hints)
    return replace(found, span=placed(found.span), hints=hints)


def _existing(name: str) -> Path | None:
    return one_game_at(name) if Path(name).exists() or name in files.bundled_games() else None


def _at_revision(name: str, game: str | Path | None, into: Path) -> Path:
    revision, _, own_path = name.partition(":")
    hint = "Name a game, a build's manifest.json, a git revision, or REVISION:PATH."
    try:
        path = Path(own_path) if own_path else one_game_at(game)
    except CardgenError as error:
        message = f"`{name}` is no file or folder. If it is a git revision, the game is not clear."
        raise failure(
            codes.SEVERAL_GAMES, message, None, *error.diagnostics[0].hints, "Use --game PATH."
        ) from None
    if copy := check_out(revision, path, into):
        return one_game_at(copy)
    raise failure(
        codes.MISSING_FILE, f"`{name}` is no file, folder, bundled game or git revision.", None, hint
    )


def _read_manifest(path: Path) -> BuiltVersion | None:
    if (path / MANIFEST).is_file() and not any(path.glob("game.y*ml")):
        path /= MANIFEST
    if path.suffix.lower() != ".json" or not path.is_file():
        return None
    data = files.read_bytes(path)
    if "manifest" not in path.name and b'"cardgen":' not in data[:4000]:
        return None
    try:
        manifest = json.loads(data)
        if manifest["format"] > MANIFEST_FORMAT:
            message = f"This manifest is in format {manifest['format']}, from a newer cardgen."
            raise failure(codes.UNKNOWN_FORMAT, message, Span(str(path)), "Upgrade cardgen.")
        record = BuiltVersion(path, manifest, recorded_options(manifest), recorded_faces(manifest))
        # Reading all of it now finds any damage while we can still name the file.
        changes_between({"cards": [], "rules": []}, manifest)
        for use in manifest.get("values", {}).values():
            " ".join([use["text"], *use["cards"], *use["rules"], *use["templates"]])
        " ".join(each["id"] + each["title"] for each in manifest["variants"])
        _ = record.variants, manifest["title"], [card["count"] + 0 for card in manifest["cards"]]
    except (ValueError, TypeError, LookupError, AttributeError, RecursionError, CardgenError) as error:
        if isinstance(error, CardgenError) and error.diagnostics[0].code == codes.UNKNOWN_FORMAT:
            raise
        hint = "Name the manifest.json that `cardgen build` wrote."
        raise failure(
            codes.BAD_MANIFEST, "This is no build's manifest, or it is damaged.", Span(str(path)), hint
        ) from None
    return record
