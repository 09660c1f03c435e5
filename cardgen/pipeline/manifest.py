"""Writes and reads what manifest.json records of a build: its text, print options and faces."""

import json
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple

from cardgen.diagnostics import Report
from cardgen.model.binding import Binder, field_specs
from cardgen.model.options import PieceOptions, PrintOptions
from cardgen.model.outlines import Outline
from cardgen.model.printed import Cutout, PrintedCard
from cardgen.model.sizes import Offset, Size
from cardgen.model.tree import to_tree
from cardgen.pipeline.atomic_output import MANIFEST, Stage, copy_file, file_digest
from cardgen.pipeline.contents import Contents
from cardgen.pipeline.request import print_overrides
from cardgen.version import __version__

PARTIAL_MANIFEST = "manifest-partial.json"
WHOLE_FOLDER = "whole"
_CUTOUT_KEYS = ("shape", "corners", "tab", "tile", "bleed", "backs", "marks")


class FaceRecord(NamedTuple):
    """One printed face. Faces with equal keys look the same. Lengths are in millimetres."""

    key: str
    width: float
    height: float
    bleed: float


def manifest_of(
    contents: Contents, options: PrintOptions, deck: Sequence[PrintedCard], box: Sequence[PrintedCard] = ()
) -> dict[str, Any]:
    faces: dict[str, dict[str, Any]] = {}
    for card in deck:
        front, back = (
            face and FaceRecord(face.key, *face.size, face.bleed)._asdict()
            for face in (card.front, card.back)
        )
        faces.setdefault(card.id, {"fronts": [], "back": back})["fronts"].append(front)
        if card.cutout != Cutout(Outline(card.front.size)):
            own = card.cutout._asdict() | card.cutout.outline._asdict()
            faces[card.id]["cutout"] = {key: own[key] for key in _CUTOUT_KEYS if own[key] is not None}
    typed = {key: _typed(getattr(options, spec.attribute)) for key, spec in field_specs(PrintOptions).items()}
    return {
        "cardgen": __version__,
        "print": typed,
        **({"language": options.language} if options.language != "en" else {}),
        **contents.data(),
        "faces": faces,
        **({"box": [panel.front.key for panel in box]} if box else {}),
    }


def _typed(option: object) -> object:
    """Spells a print option as it would be typed under `print:`."""
    if isinstance(option, Size | Offset):
        return ("x" if isinstance(option, Size) else ",").join(map(str, option)) + "mm"
    return option


def publish_build(stage: Stage, manifest: dict[str, Any]) -> list[Path]:
    """Publishes a build's files with its manifest, and returns their paths.

    A build of some cards never replaces the manifest of a build of all. It is recorded beside that,
    and the whole build's PDFs that it displaces move to a subfolder, where `diff` still finds them.
    """
    has_partial = (stage.folder / PARTIAL_MANIFEST).is_file()
    if is_whole(manifest) or not (whole_files := _files_of_whole_build(stage.folder)):
        remove = [*stage.listed(PARTIAL_MANIFEST), PARTIAL_MANIFEST] if has_partial else []
        return stage.publish(manifest, remove=remove)
    for name, digest in whole_files.items():
        path = recorded_file(stage.folder, name, digest)
        if path and file_digest(stage.new / name) != digest:
            (stage.new / WHOLE_FOLDER).mkdir(exist_ok=True)
            copy_file(path, stage.new / WHOLE_FOLDER / name)
    return stage.publish(manifest, PARTIAL_MANIFEST, remove=stage.listed(MANIFEST))


def is_whole(manifest: dict[str, Any]) -> bool:
    """Tells whether a build printed every card, and not just a selection."""
    return all(card["id"] in manifest["faces"] for card in manifest["cards"] if card["count"])


def recorded_file(folder: Path, name: str, digest: str) -> Path | None:
    """Finds a file of the build whose manifest lies in `folder`, if it is still as it was written."""
    places = (folder / name, folder / WHOLE_FOLDER / name) if Path(name).name == name else ()
    return next((path for path in places if path.is_file() and file_digest(path) == digest), None)


def _files_of_whole_build(folder: Path) -> dict[str, str]:
    with suppress(OSError, ValueError, TypeError, LookupError, RecursionError):
        if is_whole(manifest := json.loads((folder / MANIFEST).read_bytes())):
            return dict(manifest["files"])
    return {}


def recorded_options(manifest: dict[str, Any]) -> PrintOptions:
    return PrintOptions(**print_overrides(manifest["print"]))


def recorded_cutout(manifest: dict[str, Any], id_: str, size: Size) -> Cutout:
    """Returns how a printed card of that size was cut. Raises CardgenError if the record is damaged."""
    report = Report()
    own = Binder(report).bind(PieceOptions, to_tree(dict(manifest["faces"][id_].get("cutout", {}))), "cutout")
    report.stop_if_failed()
    outline = Outline(size, own.shape or "rectangle", own.corners or 0, own.tab or "full")
    return Cutout(outline, bool(own.tile), own.bleed, own.backs, own.marks)


def recorded_faces(manifest: dict[str, Any]) -> dict[str, tuple[list[FaceRecord], FaceRecord | None]]:
    """Returns the fronts and the back of each printed card, by its id."""

    def face(entry: dict[str, Any]) -> FaceRecord:
        return FaceRecord(str(entry["key"]), *(float(entry[name]) for name in FaceRecord._fields[1:]))

    return {
        id_: ([face(front) for front in entry["fronts"]], face(entry["back"]) if entry["back"] else None)
        for id_, entry in manifest["faces"].items()
    }
