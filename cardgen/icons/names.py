"""How an icon is named: `SET:NAME`, or `SET:NAME(COLOUR)`."""

import re
from typing import NamedTuple

PREFIX_PATTERN = r"[a-z][a-z0-9-]{0,40}"
NAME_PATTERN = rf"({PREFIX_PATTERN}):([a-z0-9][a-z0-9_-]{{0,80}})(?:\((#?\w{{1,30}})\))?"
_NAME = re.compile(NAME_PATTERN)


class IconName(NamedTuple):
    """An icon's set, its name there, and its colour. With no colour it takes that of the text round it."""

    prefix: str
    name: str
    colour: str = ""

    def __str__(self) -> str:
        return f"{self.prefix}:{self.name}" + (f"({self.colour})" if self.colour else "")


def parse_icon_name(text: str) -> IconName | None:
    """Returns None if the text does not have the form of an icon's name."""
    match = _NAME.fullmatch(text)
    return match and IconName(match[1], match[2], match[3] or "")
