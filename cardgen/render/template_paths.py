"""Finds templates and stylesheets: in the game's templates/ first, then among the bundled ones."""

import os
from pathlib import Path

from cardgen import codes, files
from cardgen.diagnostics import CardgenError, Span, failure
from cardgen.model.folder import layers

THEME = "theme.css"
DRAFT = "`--draft` prints a placeholder meanwhile."
TOO_SLOW = "Look for a loop that does not end, or a huge number."
COPY_IT = "Copy the file into the game's folder, and name it by its path from there."


def find(folder: Path, name: str, span: Span | None = None) -> Path | None:
    """The file of this name, if there is one. Raises if the name leads out of the game's folder."""
    if Path(name).is_absolute():
        return files.resolve_in_folder(folder, name, span)
    if any(os.path.lexists(layer / "templates" / name) for layer in layers(folder)):
        return files.resolve_in_folder(folder, f"templates/{name}", span)
    bundled = files.BUNDLED_TEMPLATES
    return files.resolve_in_folder(bundled, name, span) if os.path.lexists(bundled / name) else None


def own_templates(folder: Path) -> list[str]:
    """The names of the game's own HTML templates."""
    roots = (layer / "templates" for layer in layers(folder))
    return sorted({path.relative_to(root).as_posix() for root in roots for path in root.rglob("[!.]*.html")})


def card_templates(folder: Path) -> list[str]:
    """The names that `template:` may give."""
    names = {*own_templates(folder), *(path.name for path in files.BUNDLED_TEMPLATES.glob("*.html"))}
    return sorted(name.removesuffix(".html") for name in names if not name.startswith(("booklet/", "parts/")))


def on_the_network(url: str) -> CardgenError:
    message = f"`{url[:200]}` is on the network, which a build never uses."
    return failure(codes.NO_NETWORK, message, None, COPY_IT, "A font goes under `fonts:`.")


def read_text(path: Path) -> str:
    try:
        return files.read_bytes(path).decode("utf-8-sig")
    except UnicodeDecodeError as error:
        span = Span(str(path), error.object.count(b"\n", 0, error.start) + 1)
        raise failure(codes.BAD_ENCODING, f"`{path.name}` is not UTF-8.", span, "Save it as UTF-8.") from None
