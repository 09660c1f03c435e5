"""Finds layout files, without loading the code that reads and draws them."""

import os
from collections.abc import Iterator
from pathlib import Path

from cardgen import files
from cardgen.diagnostics import Span
from cardgen.model.folder import layers

BUNDLED = files.BUNDLED_TEMPLATES / "layouts"
LAYOUT_TEMPLATE = "parts/layout.html"


def bundled_names() -> list[str]:
    return sorted(path.stem for path in BUNDLED.glob("*.yaml"))


def layout_names(folder: Path) -> list[str]:
    own = (path.stem for layer in layers(folder) for path in (layer / "templates").glob("[!.]*.yaml"))
    return sorted({*own, *bundled_names()})


def find_layout(folder: Path, name: str, span: Span | None = None) -> Path | None:
    """Returns the layout file that `template: name` means, or None if it means an HTML template."""
    return next(layout_files(folder, name, span), None)


def layout_files(folder: Path, name: str, span: Span | None) -> Iterator[Path]:
    """Yields the game's own, its bases', then the bundled one. A NAME.html ends the search."""
    stem = name.removesuffix(".yaml")
    for layer in layers(folder):
        if stem == name and os.path.lexists(layer / "templates" / f"{name}.html"):
            return
        if os.path.lexists(files.track_dependency(layer / "templates" / f"{stem}.yaml")):
            yield files.resolve_in_folder(layer, f"templates/{stem}.yaml", span)
    if stem in bundled_names():
        yield BUNDLED / f"{stem}.yaml"
