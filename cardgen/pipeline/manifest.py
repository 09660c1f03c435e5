"""Writes and reads what manifest.json records of a build: its text, print options and faces."""

from collections.abc import Sequence
from dataclasses import fields
from typing import Any, NamedTuple

from cardgen.model.options import PrintOptions
from cardgen.model.printed import PrintedCard
from cardgen.model.sizes import Offset, Size
from cardgen.pipeline.contents import Contents
from cardgen.pipeline.request import print_overrides
from cardgen.version import __version__


class FaceRecord(NamedTuple):
    """One printed face. Faces with equal keys look the same. Lengths are in millimetres."""

    key: str
    width: float
    height: float
    bleed: float


def manifest_of(contents: Contents, options: PrintOptions, deck: Sequence[PrintedCard]) -> dict[str, Any]:
    faces: dict[str, dict[str, Any]] = {}
    for card in deck:
        front, back = (
            face and FaceRecord(face.key, *face.size, face.bleed)._asdict()
            for face in (card.front, card.back)
        )
        faces.setdefault(card.id, {"fronts": [], "back": back})["fronts"].append(front)
    typed = {field.name: _typed(getattr(options, field.name)) for field in fields(PrintOptions)}
    return {
        "cardgen": __version__,
        "print": typed,
        **contents.data(),
        "faces": faces,
    }


def _typed(option: object) -> object:
    """Spells a print option as it would be typed under `print:`."""
    if isinstance(option, Size | Offset):
        return ("x" if isinstance(option, Size) else ",").join(map(str, option)) + "mm"
    return option


def recorded_options(manifest: dict[str, Any]) -> PrintOptions:
    return PrintOptions(**print_overrides(manifest["print"]))


def recorded_faces(manifest: dict[str, Any]) -> dict[str, tuple[list[FaceRecord], FaceRecord | None]]:
    """Returns the fronts and the back of each printed card, by its id."""

    def face(entry: dict[str, Any]) -> FaceRecord:
        return FaceRecord(str(entry["key"]), *(float(entry[name]) for name in FaceRecord._fields[1:]))

    return {
        id_: ([face(front) for front in entry["fronts"]], face(entry["back"]) if entry["back"] else None)
        for id_, entry in manifest["faces"].items()
    }
