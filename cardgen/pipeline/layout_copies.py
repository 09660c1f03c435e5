"""Lists the bundled layouts, and copies one into a game."""

import os
import shutil
from pathlib import Path

from cardgen import codes
from cardgen.diagnostics import failure, suggest
from cardgen.pipeline.atomic_output import staged
from cardgen.render.layouts.loading import Layout, load_layout
from cardgen.render.layouts.paths import BUNDLED, bundled_names


def described_layouts() -> dict[str, str]:
    """Returns what each bundled layout is for, by name. Backs are left out."""
    layouts = [_bundled(name) for name in bundled_names()]
    backs = {layout.definition.back for layout in layouts}
    return {layout.name: layout.definition.about for layout in layouts if layout.name not in backs}


def copy_layout(name: str, game: Path) -> list[Path]:
    """Copies a layout and its back into a game's templates/. Raises rather than overwrite anything."""
    if name not in bundled_names():
        hint = suggest(name, described_layouts())
        raise failure(codes.UNKNOWN_TEMPLATE, f"There is no bundled layout `{name}`.", None, hint)
    if not game.exists():
        hint = "Name a game's folder or file. To start from a bundled game, first run `cardgen new --from`."
        raise failure(codes.MISSING_FILE, f"There is no file or folder `{game}`.", None, hint)
    folder = (game if game.is_dir() else game.parent) / "templates"
    names = list(filter(None, (name, _bundled(name).definition.back)))
    for taken in (folder / f"{each}.{kind}" for each in names for kind in ("yaml", "html")):
        if os.path.lexists(taken):
            message = f"`{taken}` exists already, and `layouts` never overwrites."
            raise failure(codes.ALREADY_EXISTS, message, None, "Rename it or move it away first.")
    with staged(folder) as stage:
        for each in names:
            shutil.copyfile(BUNDLED / f"{each}.yaml", stage.new / f"{each}.yaml")
        stage.publish(None)
    return [folder / f"{each}.yaml" for each in names]


def _bundled(name: str) -> Layout:
    return load_layout(BUNDLED, BUNDLED / f"{name}.yaml")
