"""Finds the line of a game's own template or theme that a diagnostic is about.

Layout sees only filled templates, so what a diagnostic quotes is looked for in their source.
"""

import re
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from cardgen import files
from cardgen.diagnostics import CardgenError, Diagnostic, Hint, Span
from cardgen.render import template_paths, unclosed

_QUOTED = re.compile(r"`([^`]+)`")
_NAMED_FILE = re.compile(r"""["'](?:templates/)?([^"'\n]+\.(?:html|css|svg))["']""")
_THEME_COLOURS = r"--(?:ink|paper|accent|tint|muted)\s*:|color\s*:|background"


def sources_of(folder: Path, template: str) -> dict[Path, str]:
    """The text of a template's file, of those that it names, and of the theme. Some may be bundled."""
    sources = {}
    stem = template.removesuffix(".html")
    names = [f"{stem}.html", f"{stem}.yaml", template_paths.THEME]
    for name in names:  # it grows as files name others
        with suppress(CardgenError):
            if path := template_paths.find(folder, name):
                text = sources[path] = template_paths.read_text(path)
                names += [named for named in _NAMED_FILE.findall(text) if named not in names]
    return sources


class TemplateLines:
    """The game's own sources of one template: its file, those that it names, and the theme."""

    def __init__(self, folder: Path, template: str) -> None:
        self._sources = {
            path: text
            for path, text in sources_of(folder, template).items()
            if not path.is_relative_to(files.BUNDLED_TEMPLATES)
        }

    def place_of_quote(self, message: str) -> Span | None:
        """Where the sources hold what a message first quotes, whatever their spaces and quotation marks."""
        quoted = _QUOTED.search(message)
        pieces = re.findall(r"[\w.#%/-]+|[^\s'\"]", quoted[1]) if quoted else []
        return self._find(r"(?<![\w-])" + r"""[\s'"]*""".join(map(re.escape, pieces))) if pieces else None

    def about_unclosed(self) -> Hint | None:
        """Points at a comment, tag, quote or brace that a template leaves open."""
        for path, text in self._sources.items():
            if path.suffix in (".html", ".svg") and (found := unclosed.in_html(text)):
                return Hint(found.message, found.span(text, path))
        return None

    def about_text(self) -> Hint | None:
        """Points at the line that hides a card's text or prints a part of it, else at the template."""
        if span := self._find(r"display\s*:\s*none|visibility\s*:\s*hidden"):
            return Hint("This may hide it.", span)
        if span := self._find(r"card\.(?:text|short|clauses)"):
            return Hint("The template uses the text here.", span)
        return next(
            (
                Hint("This is the template.", Span(str(path)))
                for path in self._sources
                if path.suffix != ".css"
            ),
            None,
        )

    def with_placed_hints(self, diagnostic: Diagnostic, about_colour: bool) -> Diagnostic:
        """Points the hint that names an element at that element's line, or at the theme's colours."""
        hints = list(diagnostic.hints)
        for place, hint in enumerate(hints):
            if hint.message.startswith("It is in ") and (quoted := _QUOTED.search(hint.message)):
                name = re.escape(quoted[1].strip("<>"))
                if quoted[1].startswith("<"):
                    span = self._find(rf"<{name}\b[^<>]*>\s*\{{\{{") or self._find(rf"<{name}\b")
                else:
                    span = self._find(rf"class=[^<>]*?(?<![\w-]){name}(?![\w-])|^\s+{name}:")
                    span = span or self._find(rf"\.{name}(?![\w-])")
                hints[place] = Hint(hint.message, span)
        if about_colour and (span := self._find(_THEME_COLOURS, template_paths.THEME)):
            hints.append(Hint("The theme sets colours here.", span))
        return replace(diagnostic, hints=tuple(hints))

    def _find(self, pattern: str, only: str = "") -> Span | None:
        for path, text in self._sources.items():
            if only in ("", path.name) and (match := re.search(pattern, text, re.IGNORECASE | re.MULTILINE)):
                start = match.start() + len(match[0]) - len(match[0].lstrip())
                line, column = text.count("\n", 0, start) + 1, start - text.rfind("\n", 0, start)
                return Span(str(path), line, column, len(match[0].strip().partition("\n")[0]))
        return None
