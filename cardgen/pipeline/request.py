"""What the user asked for, the same for the command line, the preview and the Python API."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

from cardgen import codes
from cardgen.diagnostics import Report, Span, failure, suggest
from cardgen.files import bundled_games
from cardgen.model.binding import Binder, field_specs
from cardgen.model.options import PrintOptions, TableOptions
from cardgen.model.tree import Map, to_tree
from cardgen.read.game import game_file
from cardgen.render.worker import Worker

NO_VARIANTS = "none"


@dataclass(frozen=True, kw_only=True)
class Request:
    """`variants` of None are the game's default ones. `print` holds what `print_overrides` returns.

    `spare` is a worker with a head start, which serves one deck.
    """

    variants: tuple[str, ...] | None = None
    only: tuple[str, ...] = ()
    print: Mapping[str, Any] = field(default_factory=dict)
    table: TableOptions = TableOptions()
    strict: bool = False
    jobs: int | None = None
    cache: bool = True
    progress: Callable[[int, int], None] | None = None
    spare: Worker | None = None

    def options(self, own: PrintOptions) -> PrintOptions:
        return replace(own, **self.print)


def print_overrides(typed: Mapping[str, object]) -> dict[str, Any]:
    """Print options as they would be typed under `print:`. Raises CardgenError."""
    report = Report()
    tree = to_tree({name: value for name, value in typed.items() if value is not None})
    assert isinstance(tree, Map)
    overrides = Binder(report, noun="option").keywords(field_specs(PrintOptions), tree, "print")
    report.stop_if_failed()
    return overrides


def games_at(path: str | Path | None) -> list[Path]:
    """Each game that a PATH argument means."""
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
            f"`{path}` holds no game.yaml, and no folder that does.",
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
