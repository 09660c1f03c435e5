"""The registry of diagnostic codes, from which docs/codes.md is made."""

from typing import Literal, NamedTuple, NewType

Code = NewType("Code", str)
Severities = Literal["error", "warning", "note", "error, warning", "warning, note", "error, warning, note"]


class CodeEntry(NamedTuple):
    """What the manual says about one code."""

    section: str
    severities: Severities
    meaning: str
    example: str


REGISTRY: dict[Code, CodeEntry] = {}


class Section(NamedTuple):
    """A group of codes that share a heading in the manual."""

    title: str

    def define(self, code: str, severities: Severities, meaning: str, example: str) -> Code:
        """Registers a code. A diagnostic takes only a `Code`, so mypy refuses one that is not registered."""
        if code in REGISTRY:
            raise ValueError(f"The code {code} is defined twice.")
        REGISTRY[Code(code)] = CodeEntry(self.title, severities, meaning, example)
        return Code(code)
