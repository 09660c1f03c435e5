"""Finds the games that a PATH argument means."""

from pathlib import Path

from cardgen import codes
from cardgen.diagnostics import Span, failure, suggest
from cardgen.files import bundled_games
from cardgen.read.chapters import chapters_in
from cardgen.read.game import game_file


def games_at(path: str | Path | None) -> list[Path]:
    """Returns each game at `path`. With no path: this folder's game, else ./cards, else the bundled games."""
    bundled = bundled_games()
    if path is None:
        return [Path()] if game_file(Path()) else _games_in(Path("cards")) or list(bundled.values())
    place = Path(path)
    try:
        if place.is_file() or game_file(place):
            return [place]
        if found := _games_in(place):
            return found
        if str(path) in bundled:
            return [bundled[str(path)]]
        is_folder = place.is_dir()
        if is_folder and chapters_in(place):
            return [place]
        near = place if is_folder else place.parent
        beside = [str(other) for other in near.iterdir()] if near.is_dir() else []
    except (OSError, ValueError) as error:
        reason = getattr(error, "strerror", error)
        raise failure(
            codes.UNREADABLE_FILE, f"`{path}` cannot be read: {reason}.", None, "Check its name."
        ) from None
    if is_folder:
        hint = "Name one file in it, or start a game with `cardgen new NAME`."
        raise failure(
            codes.MISSING_FILE,
            f"`{path}` holds no game.yaml, no folder that does, and no rulebook.",
            Span(str(path)),
            hint,
        )
    hint_ = suggest(
        str(path), [*bundled, *beside], f"Name a file or folder, or one of: {', '.join(bundled)}."
    )
    raise failure(
        codes.MISSING_FILE, f"There is no file, folder or bundled game `{path}`.", Span(str(path)), hint_
    )


def one_game_at(path: str | Path | None) -> Path:
    """Returns the game at `path`. Raises CardgenError if there are several."""
    first, *others = games_at(path)
    if others:
        names = ", ".join(game.name for game in (first, *others))
        raise failure(
            codes.SEVERAL_GAMES, "This needs one game, and there are several.", None, f"Name one: {names}."
        )
    return first


def _games_in(folder: Path) -> list[Path]:
    if game_file(folder):
        return [folder]
    return sorted({file.parent for file in folder.glob("*/game.y*ml") if game_file(file.parent)})
