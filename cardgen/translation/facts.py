"""Checks that a translation prints the same facts as its source: the same slots, numbers and icons."""

import re
from collections.abc import Collection, Iterator

from cardgen import codes
from cardgen.compose.slot_syntax import SLOT, slots_in
from cardgen.diagnostics import Diagnostic, Hint, Severity, make_diagnostic
from cardgen.model.game import Game
from cardgen.model.tree import Text
from cardgen.translation.messages import Message

# These say how a fact is printed, which a language may choose for itself.
_MANNERS = frozenset(
    ("name", "short", "singular", "plural", "the", "and", "or", "number", "title", "third_person")
)
_NUMBER = re.compile(rf"{SLOT.pattern}|<!--.*?-->|\[[\w:#-]+\]|(?P<number>\d+(?:[.,]\d+)*)")
_ICON = re.compile(r"\[([\w:#-]+)\](?!\()")
_PLACEHOLDER = re.compile(r"%[^%]")


def fact_diagnostics(
    message: Message, text: Text, game: Game, forms: Collection[str]
) -> Iterator[Diagnostic]:
    """Yields what differs between a message and its translation. `forms` are the names of terms' forms."""

    def differs(severity: Severity, what: str, way_out: str) -> Diagnostic:
        there = Hint("The source is here.", None if message.shared else message.text.span)
        span = text.at(0, len(text))
        return make_diagnostic(
            severity,
            codes.TRANSLATION_DIFFERS,
            f"This translation {what}.",
            span,
            there.span and there,
            way_out,
        )

    source = message.text
    if message.kind == "script":
        if _PLACEHOLDER.findall(source) != _PLACEHOLDER.findall(text):
            yield differs("error", "has other `%` signs than its source", "Keep each `%s` of the source.")
        return
    if not game.bare:
        manners = () if message.kind == "event" else {*_MANNERS, *forms}
        wanted, given = _facts(source, manners), _facts(text, manners)
        # An inflected language may need a term's slot where the source has the word.
        extra = {path for path in given - wanted if manners == () or path not in game.definition.terms}
        if wanted - given:
            yield differs(
                "error", f"leaves out {_listed(wanted - given, '$')}", "Keep every slot of the source."
            )
        elif extra:
            yield differs("error", f"has {_listed(extra, '$')}, which its source lacks", "Remove it.")
    icons = {token for token in _ICON.findall(source) if token in game.definition.icons or ":" in token}
    if lost := {f"[{token}]" for token in icons - set(_ICON.findall(text))}:
        yield differs(
            "error", f"leaves out the icon {_listed(lost)}", "Icons keep their names in every language."
        )
    wanted, given = _numbers(source), _numbers(text)
    if wanted - given and given - wanted:
        what = f"says {_listed(given - wanted)} where its source says {_listed(wanted - given)}"
        yield differs("error", what, "Use the source's numbers.")
    elif wanted - given:
        yield differs("warning", f"leaves out the number {_listed(wanted - given)}", "Write it in digits.")


def _facts(text: str, manners: Collection[str]) -> set[str]:
    found = set()
    for slot in (slot for slot in slots_in(text) if slot.path):
        first, *rest = slot.path.removeprefix("terms.").split(".")
        while rest and rest[-1] in manners:
            rest.pop()
        found.add(".".join([first, *rest]))
    return found


def _numbers(text: str) -> set[str]:
    """Returns the typed numbers. `1.5` and `1,5` are the same, and so are digits of other scripts."""
    typed = (match["number"] for match in _NUMBER.finditer(text) if match["number"])
    return {re.sub(r"\d", lambda digit: str(int(digit[0])), number).replace(",", ".") for number in typed}


def _listed(items: Collection[str], sign: str = "") -> str:
    return ", ".join(f"`{sign}{item}`" for item in sorted(items))
