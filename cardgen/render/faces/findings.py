"""What the press found, as diagnostics that name the cards."""

import math
from collections.abc import Iterable
from pathlib import Path

from cardgen import codes
from cardgen.diagnostics import Report, Span, counted, make_diagnostic
from cardgen.render import glyph_coverage, roles
from cardgen.render.faces.context import Side
from cardgen.render.faces.records import Excess, Problem, Proof

_NAMED = 3  # cards, in a finding that many share


def report_proofs(proofs: Iterable[tuple[Side, Proof]], folder: Path, report: Report) -> None:
    shared: dict[Problem, list[Side]] = {}
    missing: dict[str, list[Side]] = {}
    borrowing: list[Side] = []
    borrowed: set[str] = set()
    for side, proof in proofs:
        for problem in proof.problems:
            shared.setdefault(problem, []).append(side)
        if proof.missing_characters:
            missing.setdefault(proof.missing_characters, []).append(side)
        if proof.system_characters:
            borrowing.append(side)
            borrowed.update(proof.system_characters)
    for (severity, code, message, hints, place), sides in shared.items():
        if place:
            report.add(
                make_diagnostic(severity, code, message, Span(str(folder / place[0]), *place[1:]), *hints)
            )
        else:
            art = roles.in_role(sides[0].card, "art")
            span = art.span if art.span.file and art.typed in message else sides[0].card.span
            report.add(make_diagnostic(severity, code, f"On {_named(sides)}: {message}", span, *hints))
    for signs, sides in missing.items():
        report.add(glyph_coverage.missing_error(signs, _named(sides), sides[0].card.span))
    if borrowing:
        report.add(glyph_coverage.system_warning(borrowed, _named(borrowing), borrowing[0].card.span))


def report_overflow(side: Side, excess: Excess, overflow: str, report: Report) -> None:
    """`overflow` is the way out that was asked for, and did not help."""
    words = len(side.text.typed.split())
    if excess.sideways:
        amount = f"{excess.millimetres:.1f} mm too wide"
    else:
        amount = f"{counted(excess.lines, 'line')} ({excess.millimetres:.0f} mm) too long"
    message = (
        f"The text of {side.subject} does not fit: at {side.min_text:g} pt, “{excess.opening}” is {amount}."
    )
    cut = math.ceil(words * (1 - excess.share))
    carries_text = excess.opening[:8] not in side.card.title.typed[:12] and words > 20
    report.error(
        codes.TEXT_OVERFLOW,
        message,
        side.card.span,
        f"Cut about {cut:,} of its {words:,} words." if carries_text else "Shorten it.",
        "Or, under `print:`, give it a larger `size` or a smaller `min_text`.",
        _other_way(side, overflow),
    )


def _other_way(side: Side, overflow: str) -> str:
    if overflow == "continue" and side.is_back:
        return "A back cannot continue on another card."
    if overflow == "continue":
        return "Only `text` continues on further cards, and what is left does not fit."
    if overflow == "short":
        reason = (
            "Even its short text is too long" if side.card.short else "It has no `short` text to fall back on"
        )
        return f"{reason}; `overflow: continue` adds cards."
    return (
        "Or set `overflow: continue` there for continuation cards, or `overflow: short` for its short text."
    )


def _named(sides: list[Side]) -> str:
    subjects = list(dict.fromkeys(side.subject for side in sides))
    more = f" and {len(subjects) - _NAMED:,} more" if len(subjects) > _NAMED else ""
    return ", ".join(subjects[:_NAMED]) + more
