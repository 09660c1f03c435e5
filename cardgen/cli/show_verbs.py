"""Words the lists of `show --verbs` and `show --sentences`."""

from typing import Any

from cardgen.diagnostics import counted
from cardgen.model.edition import Edition
from cardgen.pipeline.verb_list import script_functions, sentences_of, verbs_of

_HEADINGS = {"game": "The game's own verbs", "engine": "The engine's verbs", "standard": "Standard verbs"}
_MOST_CARDS_NAMED = 4


def listing(edition: Edition, *, verbs: bool, sentences: bool) -> tuple[dict[str, Any], str]:
    """Returns what was asked for, as data and as text."""
    data: dict[str, Any] = {}
    parts = []
    if verbs:
        data["verbs"] = verbs_of(edition)
        parts.append(_verbs_text(data["verbs"]))
    if sentences:
        data["sentences"] = sentences_of(edition)
        parts.append(_sentences_text([group["wordings"] for group in data["sentences"]]))
    return data, "\n\n".join(parts)


def _verbs_text(verbs: list[dict[str, Any]]) -> str:
    if not verbs:
        return "This game has no verbs. Declare its `state:`, and it has the standard ones."
    lines = []
    for origin, heading in _HEADINGS.items():
        lines += ["", heading] if any(verb["from"] == origin for verb in verbs) else []
        for verb in (verb for verb in verbs if verb["from"] == origin):
            takes = "; ".join(f"{name}: {type_}" for name, type_ in verb["takes"].items())
            lines.append(f"  {verb['name']}({takes})" + ", left to the players" * (not verb["runs"]))
            details = [("", verb["about"]), ("full: ", verb["full"]), ("short: ", verb["short"])]
            details += [("also: ", phrase) for phrase in verb["also"]]
            lines += [f"      {label}{' '.join(text.split())}" for label, text in details if text]
    lines += ["", "Functions for scripts"]
    lines += [f"  {call}\n      {about}" for call, about in script_functions().items()]
    return "\n".join(lines).lstrip("\n")


def _sentences_text(groups: list[list[dict[str, Any]]]) -> str:
    def line(wording: dict[str, Any]) -> str:
        cards = wording["cards"]
        named = ", ".join(cards[:_MOST_CARDS_NAMED]) + ", …" * (len(cards) > _MOST_CARDS_NAMED)
        return f"  {wording['text']}  ({counted(len(cards), 'card')}: {named})"

    alike = ["\n".join(map(line, group)) for group in groups if len(group) > 1]
    others = [line(group[0]) for group in groups if len(group) == 1]
    parts = ["Sentences that differ in one word, or in how a number is written", *alike] if alike else []
    parts += ["\n".join(["Other sentences, the commonest first", *others])] if others else []
    return "\n\n".join(parts) or "No card has any text."
