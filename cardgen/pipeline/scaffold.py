"""Writes a new game folder: the starter game, or a copy of a bundled game."""

import shutil
from pathlib import Path

from cardgen import codes, files
from cardgen.diagnostics import failure, suggest
from cardgen.model.schema import schema_json
from cardgen.pipeline.atomic_output import staged

SCHEMA_FILE = "cardgen.schema.json"
_STARTER = Path(files.__file__).parent / "starter"


def new_game(folder: Path, kit: str | None) -> list[Path]:
    """Writes the game into `folder`, and returns its files. Raises rather than overwrite anything."""
    kits = files.bundled_games()
    if kit is not None and kit not in kits:
        raise failure(codes.MISSING_FILE, f"There is no bundled game `{kit}`.", None, suggest(kit, kits))
    if folder.is_file():
        raise failure(codes.ALREADY_EXISTS, f"`{folder}` is a file.", None, "Choose another name.")
    with staged(folder) as stage:
        source = _STARTER if kit is None else kits[kit]
        for path in (path for path in source.rglob("*") if path.is_file()):
            copy = stage.new / path.relative_to(source)
            copy.parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(path, copy)
        (stage.new / SCHEMA_FILE).write_text(schema_json(), "utf-8")
        for name in ["game.yml", *(path.name for path in sorted(stage.new.iterdir(), reverse=True))]:
            if (folder / name).exists() or (folder / name).is_symlink():
                message = f"`{folder / name}` exists already, and `new` never overwrites."
                raise failure(codes.ALREADY_EXISTS, message, None, "Choose a new or empty folder.")
        return stage.publish(None)
