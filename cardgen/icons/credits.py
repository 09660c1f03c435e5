"""Works out which icon sets an edition uses, and writes their credits."""

import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from cardgen import codes, files
from cardgen.diagnostics import CardgenError, Report, Span
from cardgen.icons.library import IconLibrary
from cardgen.icons.names import PREFIX_PATTERN, parse_icon_name
from cardgen.model.edition import Edition
from cardgen.model.folder import layers
from cardgen.model.prose import PARAGRAPH, Run

_IN_A_TEMPLATE = re.compile(rf"(?<![\w-])({PREFIX_PATTERN}):([a-z0-9][a-z0-9_-]*|(?=[{{$'\"]))")
_TEMPLATE_SUFFIXES = (".html", ".css", ".yaml", ".yml")


def with_icon_credits(edition: Edition, report: Report) -> Edition:
    """Returns the edition with a line for each icon set that it uses added to its credits."""
    if not (lines := tuple(_credit_lines(edition, report))):
        return edition
    runs = [*edition.credits.runs, *(run for line in lines for run in (PARAGRAPH, Run("text", line)))]
    credits = replace(edition.credits, runs=tuple(runs if edition.credits.runs else runs[1:]), blocks=True)
    return replace(edition, credits=credits, icon_credits=lines)


def _credit_lines(edition: Edition, report: Report) -> Iterator[str]:
    folder = edition.game.folder
    used: dict[str, set[str]] = {}
    for icon in filter(
        None, map(parse_icon_name, {*edition.definition.icons.values(), *edition.usage.icons})
    ):
        used.setdefault(icon.prefix, set()).add(icon.name)
    for prefix, name in _in_templates(folder):
        used.setdefault(prefix, set()).add(name)
    library = IconLibrary(folder)
    for prefix in sorted(used.keys() & library.prefixes) if used else ():
        with suppress(CardgenError):  # reported where the icon is used
            icon_set = library.icon_set(prefix)
            credit, names = icon_set.credit, sorted(name for name in used[prefix] if name in icon_set.names)
            if not credit.licence:
                message = f"The icon set `{prefix}` gives no licence, so its credit only names it."
                hint = "Put the set's info.json beside it, or credit it yourself under `credits:`."
                report.note(codes.ICON_CREDIT, message, Span(str(icon_set.path)), hint)
            # The names let a reader look up each icon's own artist.
            listed = f" ({', '.join(names)})" if names else ""
            yield f"{edition.labels['icons']}: {', '.join(filter(None, credit))}{listed}"


def _in_templates(folder: Path) -> Iterator[tuple[str, str]]:
    """Yields what looks like a set and a name in the game's own templates. A computed name is empty."""
    for layer, path in ((each, p) for each in layers(folder) for p in files.matching(each, "templates/**/*")):
        with suppress(CardgenError):
            if path.suffix in _TEMPLATE_SUFFIXES:
                own = files.resolve_in_folder(layer, path.relative_to(layer).as_posix(), None)
                yield from _IN_A_TEMPLATE.findall(files.read_bytes(own).decode(errors="replace"))
