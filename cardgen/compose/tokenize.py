"""Cuts text into slots, icons, cited numbers and plain runs, and drops its comments."""

import re
from collections.abc import Iterator

from cardgen import codes
from cardgen.compose.citations import could_cite, find_citations
from cardgen.compose.scope import Scope
from cardgen.compose.slot_syntax import SlotAt, slots_in
from cardgen.diagnostics import CardgenError, Report, closest
from cardgen.icons.library import IconLibrary
from cardgen.icons.names import NAME_PATTERN, IconName, parse_icon_name
from cardgen.model.edition import Usage
from cardgen.model.prose import ICON_NAME, Run
from cardgen.model.tree import Text

Piece = Run | SlotAt
_Found = tuple[int, int, Piece | None]
_NUMBER_WORDS = (
    "two|three|four|five|six|seven|eight|nine|ten|eleven|twelve|twenty|"
    "(?:thir|four|fif|six|seven|eigh|nine)teen"
)
_NUMBER = re.compile(rf"(\\?)(\b(?:{_NUMBER_WORDS})\b|\bd[0-9]+|[0-9]+(?:[-–.,][0-9]+)*)", re.IGNORECASE)
_DELIMITED = re.compile(r"(\W+)(\w+)(\W+)")
_NAMED_ICON = re.compile(rf"\[({NAME_PATTERN})\](?!\()")


class Tokenizer:
    """Cuts one edition's texts into runs and slots."""

    def __init__(self, scope: Scope, report: Report, usage: Usage) -> None:
        self.scope, self.report, self.usage = scope, report, usage
        game = scope.scopes.game
        self._shared = scope.scopes.pieces
        self._has_slots = not game.bare
        self._cites = game.complete and not (game.bare and not scope.numbered_rules)
        self._icons = {
            f"[{t}]" if re.fullmatch(r"[\w-]+", t) else t: f for t, f in scope.definition.icons.items()
        }
        self._icons.pop("", None)
        brackets = {(m[1], m[3]) for token in self._icons if (m := _DELIMITED.fullmatch(token))}
        patterns = [re.escape(token) for token in sorted(self._icons, key=len, reverse=True)]
        patterns += [
            rf"{re.escape(left)}\w{{1,40}}{re.escape(right)}(?!\()" for left, right in sorted(brackets)
        ]
        self._icon = re.compile("|".join(patterns)) if patterns else None
        self._library = IconLibrary(game.folder)

    def pieces(self, text: Text, blocks: bool, wording: bool) -> list[Piece]:
        """Returns the runs and slots of a text. In a clause's `wording`, a typed number is an error."""
        if ":" in text and (icon := parse_icon_name(text)) and self._is_icon_set(icon.prefix):
            self.usage.icons.add(text)
            return [Run("text", str(text), ICON_NAME)]
        key = (id(text), blocks, wording)
        if not self._icons and (known := self._shared.get(key)):
            return known[1]
        reported, cites = self.report.count(), self._cites and could_cite(text)
        has_icons = self._icons or _NAMED_ICON.search(text)
        pieces = self._split(text, blocks, wording, cites)
        # What cites no number and has no diagnostic comes out alike in every edition.
        if self.scope.scopes.variants and not cites and not has_icons and self.report.count() == reported:
            self._shared[key] = (text, pieces)
        return pieces

    def is_icon(self, token: Text) -> bool:
        """Tells whether the token would print as an icon if it stood in brackets."""
        icon = parse_icon_name(token)
        return token in self.scope.definition.icons or bool(icon and self._is_icon_set(icon.prefix))

    def _is_icon_set(self, prefix: str) -> bool:
        """Tells whether a prefix is a set's, or so like one that its file must be missing."""
        return prefix in self._library.prefixes or prefix.endswith("-icons")

    def _split(self, text: Text, blocks: bool, wording: bool, cites: bool) -> list[Piece]:
        found: list[_Found] = []
        if "<!--" in text:
            found += _comments(text, blocks)
        if self._has_slots and "$" in text:
            found += ((s.start, s.end, s if s.path else Run("text", "$")) for s in slots_in(text))
        if self._icon:
            found += self._icons_in(text, self._icon)
        if "[" in text:
            found += self._named_icons_in(text)
        if cites:
            for start, end, run in find_citations(text, self.scope.citation_targets, self.report):
                self.usage.citations[text.at(start, end - start)] = run.target
                found.append((start, end, run))
        pieces: list[Piece] = []
        position = 0
        for start, end, piece in (*sorted(found, key=lambda each: each[0]), (len(text), len(text), None)):
            if start >= position:
                if start > position:
                    typed = self._unescaped(text, position, start) if wording else text[position:start]
                    pieces.append(Run("markup", typed))
                pieces += [piece] if piece else []
                position = end
        return pieces

    def _icons_in(self, text: Text, pattern: re.Pattern[str]) -> Iterator[_Found]:
        for match in pattern.finditer(text):
            token = match[0]
            if token in self._icons:
                yield match.start(), match.end(), Run("icon", token, str(self._icons[token]))
            elif (near := closest(token, self._icons, 0.75)) or re.fullmatch(r"\W+[a-z_]{3,}\W+", token):
                hint = f"Did you mean `{near}`?" if near else "Declare it under `icons:`."
                message = f"`{token}` is no declared icon, so it prints as typed."
                self.report.warning(codes.UNKNOWN_ICON, message, text.at(match.start(), len(token)), hint)

    def _named_icons_in(self, text: Text) -> Iterator[_Found]:
        """Finds icons such as `[mdi:sword]`. Brackets that name no icon set are ordinary text."""
        for match in _NAMED_ICON.finditer(text):
            icon, span = IconName(match[2], match[3], match[4] or ""), text.at(match.start(), len(match[0]))
            if match[0] in self._icons or not self._is_icon_set(icon.prefix):
                continue
            try:
                self._library.set_of(icon, span)
            except CardgenError as error:
                [first] = error.diagnostics
                if first.code == codes.UNKNOWN_ICON:
                    message = f"{first.message} So `{match[0]}` prints as typed."
                    self.report.warning(first.code, message, span, *first.hints)
                else:
                    self.report.add(first)
            else:
                self.usage.icons.add(match[1])
                yield match.start(), match.end(), Run("icon", match[0], match[1])

    def _unescaped(self, text: Text, start: int, end: int) -> str:
        def checked(match: re.Match[str]) -> str:
            is_english = self.scope.definition.language.startswith("en")
            if not match[1] and (is_english or match[2][-1].isdigit()):
                self.report.error(
                    codes.TYPED_NUMBER,
                    f"`{match[2]}` is typed into a clause's wording, where the engine cannot see it.",
                    text.at(start + match.start(), len(match[0])),
                    f"Make it an argument and print its slot. If it is no amount, write `\\{match[2]}`.",
                )
            return match[2]

        return _NUMBER.sub(checked, text[start:end])


def _comments(text: str, blocks: bool) -> Iterator[_Found]:
    """Finds the comments to drop. In card text only cardgen's own are; any other prints as typed."""
    start = text.find("<!--")
    while start >= 0 and (end := text.find("-->", start)) >= 0:
        if (blocks and text[start - 1 : start] != "`") or text[start + 4 : end].lstrip().startswith(
            "cardgen-"
        ):
            own_line = text[start - 1 : start] in ("", "\n") and text[end + 3 : end + 4] == "\n"
            yield start - (text[start - 1 : start] == " "), end + 3 + own_line, None
        start = text.find("<!--", end)
