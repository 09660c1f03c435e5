"""What becomes of a card whose text does not fit: its short text, continuation cards, or an error."""

from dataclasses import dataclass, field, replace

from cardgen import codes
from cardgen.diagnostics import Report
from cardgen.model.options import Overflow
from cardgen.render.faces import continuation
from cardgen.render.faces.context import Side
from cardgen.render.faces.findings import report_overflow
from cardgen.render.faces.records import Excess

_LEAST_ROOM = 30  # characters on a card, below which more cards cannot be the answer
_ATTEMPTS = 12


@dataclass
class Attempt:
    """One side of a card, and the faces that it is being tried on, with the keys of their designs."""

    whole: Side
    overflow: Overflow
    sides: list[Side]
    designs: list[str] = field(default_factory=list)
    failed: bool = False
    _first_excess: Excess | None = None
    _tries: int = 0

    def retry(self, excesses: list[Excess | None], report: Report) -> bool:
        """Whether there are new `sides` to try, given what was over on each of the last."""
        whole = self.whole
        over = [(side, excess) for side, excess in zip(self.sides, excesses, strict=True) if excess]
        if not over:
            if self.sides[0].shortened:
                message = f"The full text of {whole.subject} does not fit, so it carries its short text."
                report.note(codes.SHORT_TEXT, message, whole.card.span)
            return False
        self._first_excess = self._first_excess or over[0][1]
        self._tries += 1
        if (
            self.overflow == "short"
            and self._tries == 1
            and whole.card.short
            and whole.text != whole.card.short
        ):
            self.sides = [replace(whole, text=whole.card.short, shortened=True)]
            return True
        if self.overflow == "continue" and not whole.is_back and self._tries < _ATTEMPTS:
            room = min(int(continuation.weight(side.text) * _trusted(excess.share)) for side, excess in over)
            if room >= _LEAST_ROOM and len(parts := continuation.split(whole.text, room)) > 1:
                self.sides = [
                    replace(whole, text=text, part=part, parts=len(parts))
                    for part, text in enumerate(parts, 1)
                ]
                return True
        self.failed = True
        side, excess = over[0] if self.sides[0].shortened else (whole, self._first_excess)
        report_overflow(side, excess, self.overflow, report)
        return False


def _trusted(share: float) -> float:
    """A little less than fitted, as the cuts fall unevenly."""
    return share * 0.96 if share else 0.5
