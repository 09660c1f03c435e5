"""The folder of a game that extends another, behind which stand the folders of its bases."""

from pathlib import Path
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    _Path = Path
else:
    _Path = type(Path())  # before Python 3.12, `Path` itself cannot be subclassed


class LayeredFolder(_Path):
    """A game's folder. A file that it lacks is looked for in `bases`, nearest first.

    It is a Path, so that code which only passes a game's folder on need not know about bases.
    """

    bases: tuple[Path, ...] = ()

    def __reduce__(self) -> tuple[Any, ...]:
        return layered, (Path(self), self.bases)


def layered(folder: Path, bases: tuple[Path, ...]) -> Path:
    if not bases:
        return Path(folder)
    result = LayeredFolder(folder)
    result.bases = bases
    return result


def layers(folder: Path) -> tuple[Path, ...]:
    """Returns a game's own folder, and then those of the games that it extends."""
    return (Path(folder), *folder.bases) if isinstance(folder, LayeredFolder) else (folder,)
