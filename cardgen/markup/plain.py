"""Writes prose as plain text."""

from cardgen.markup.inline import Mark, tokens
from cardgen.model.prose import Data, Prose

_BREAKS = {"line": "\n", "paragraph": "\n\n"}


def to_plain(prose: Prose) -> str:
    """Returns the text without its styles. Line breaks, list signs and icons' tokens stay."""
    return "".join(
        _BREAKS.get(token.kind, "") if isinstance(token, Mark) else token.text for token in tokens(prose)
    )


def plain_data(data: Data) -> object:
    """Returns a field's value with each piece of prose in it as plain text."""
    if isinstance(data, Prose):
        return to_plain(data)
    if isinstance(data, dict):
        return {key: plain_data(item) for key, item in data.items()}
    return [plain_data(item) for item in data]
