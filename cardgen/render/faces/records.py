"""What goes to the press and what comes back. None of it holds a folder's path, so it can be cached."""

import math
from dataclasses import dataclass, field
from typing import NamedTuple

from cardgen import codes
from cardgen.diagnostics import Severity
from cardgen.model.sizes import CARD_SIZES, Size


def scale_of(size: Size) -> float:
    """1 for a poker card. Text grows more slowly than the card's sides."""
    poker = CARD_SIZES["poker"]
    return round(math.pow(size.width * size.height / (poker.width * poker.height), 0.4), 3)


class Settings(NamedTuple):
    """What all the faces of a build share. Art is resampled to cover `largest`."""

    bleed: float
    largest: Size
    low_ink: bool
    draft: bool
    language: str


class Style(NamedTuple):
    """A template's `<style>` text, or the address in its `<link>`."""

    linked: bool
    text: str


@dataclass(frozen=True)
class Design:
    """A filled template. `subject` names a card that has it, for errors."""

    html: str
    styles: tuple[Style, ...]
    size: Size
    min_text: float
    subject: str = field(compare=False, repr=False)


class Problem(NamedTuple):
    """`place` is a stylesheet's name, line and column; without one, the problem is the card's."""

    severity: Severity
    code: codes.Code
    message: str
    hints: tuple[str, ...] = ()
    place: tuple[str, int, int] | None = None


class Excess(NamedTuple):
    """Text that does not fit at the smallest size: the share that does, and how much is over."""

    share: float
    millimetres: float
    lines: int
    opening: str
    sideways: bool


@dataclass(kw_only=True)
class Proof:
    """One laid-out design. `needs` has a digest of each file that it loaded; `pack` names its PDF."""

    pack: str = ""
    page: int = 0
    origin: tuple[float, float] = (0, 0)
    text_points: float | None = None
    excess: Excess | None = None
    problems: list[Problem] = field(default_factory=list)
    blamed_in_doubt: bool = False
    system_characters: str = ""
    missing_characters: str = ""
    needs: dict[str, str] = field(default_factory=dict)

    @property
    def lasts(self) -> bool:
        """Whether it may be cached: not if it failed, or if one of its problems may be another face's."""
        failed = self.missing_characters or any(found.severity == "error" for found in self.problems)
        return not failed and not self.blamed_in_doubt
