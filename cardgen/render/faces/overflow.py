"""Deals with text that does not fit its card: drops reminders, then shortens, continues or fails."""

import math
import re
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from itertools import groupby

from cardgen import codes
from cardgen.diagnostics import Report, counted
from cardgen.markup.inline import Mark, tokens
from cardgen.markup.run_html import mark_html
from cardgen.model.options import Overflow
from cardgen.model.prose import KEY_END, Prose, Run
from cardgen.render.faces.templates import FaceContent
from cardgen.render.faces.types import LayoutResult, TextOverflow

Piece = list[Run]
_BREAKS = {"line": "\n", "paragraph": "\n\n"}
_BREAK_WEIGHT = 20  # a break wastes about half a line
_WORD = re.compile(r"\n+|(?:[^\s。！？]|(?<=\d) ){1,30}[。！？]*[^\S\n]*|.")
_SENTENCE_END = re.compile(r"(?:[^\d\s][.!?]['\"’”)]* |[。！？])\s*$")
_TAG = re.compile(r"<(/?)(\w+)>")
_LEAST_ROOM = 30  # characters on a card, below which more cards cannot be the answer
_ATTEMPTS = 12
_LEAST_POINTS_WITH_REMINDERS = 7.5
_SIGNS_OF_CROWDING = (codes.TEXT_OVERFLOW, codes.TEXT_OVERLAP, codes.TEXT_LOST, codes.UNPRINTED_TEXT)


@dataclass
class OverflowRetry:
    """One side of a card, tried on one face or more until its text fits.

    `parts` are the faces of the present try, and `keys` are those of their results.
    """

    whole: FaceContent
    policy: Overflow
    parts: list[FaceContent] = field(init=False)
    keys: list[str] = field(default_factory=list)
    failed: bool = False
    _first_overflow: TextOverflow | None = None
    _tries: int = 0

    def __post_init__(self) -> None:
        card = self.whole.card
        self.parts = [replace(self.whole, text=card.wording_with_reminders) if card.reminders else self.whole]

    def retry(self, results: list[LayoutResult], report: Report) -> bool:
        """Chooses new `parts` from what overflowed on the last ones. False if there is nothing to try."""
        whole, overflows = self.whole, [result.overflow for result in results]
        if not self._tries and self.parts[0] is not whole and _is_crowded(results[0]):
            self.parts = [whole]  # without its keywords' reminders
            return True
        over = [
            (content, overflow) for content, overflow in zip(self.parts, overflows, strict=True) if overflow
        ]
        if not over:
            if self.parts[0].shortened:
                message = f"The full text of {whole.subject} does not fit, so it carries its short text."
                report.note(codes.SHORT_TEXT, message, whole.card.span)
            return False
        self._first_overflow = self._first_overflow or over[0][1]
        self._tries += 1
        if (
            self.policy == "short"
            and self._tries == 1
            and whole.card.short
            and whole.text != whole.card.short
        ):
            self.parts = [replace(whole, text=whole.card.short, shortened=True)]
            return True
        if self.policy == "continue" and not whole.is_back and self._tries < _ATTEMPTS:
            room = min(
                int(_weight(list(content.text.runs)) * _trusted(overflow.share)) for content, overflow in over
            )
            if room >= _LEAST_ROOM and len(texts := split_text(whole.text, room)) > 1:
                self.parts = [
                    replace(whole, text=text, part=part, parts=len(texts))
                    for part, text in enumerate(texts, 1)
                ]
                return True
        self.failed = True
        content, overflow = over[0] if self.parts[0].shortened else (whole, self._first_overflow)
        _report_overflow(content, overflow, self.policy, report)
        return False


def _is_crowded(result: LayoutResult) -> bool:
    """Whether a face has too much text to carry reminders too."""
    small = result.is_shrunk and (result.text_points or 0) < _LEAST_POINTS_WITH_REMINDERS
    return bool(
        result.overflow or small or any(each.code in _SIGNS_OF_CROWDING for each in result.diagnostics)
    )


def _trusted(share: float) -> float:
    """The share of a text to put on each card: a little less than fitted, as the cuts fall unevenly."""
    return share * 0.96 if share else 0.5


def _report_overflow(content: FaceContent, overflow: TextOverflow, policy: Overflow, report: Report) -> None:
    """Reports text that does not fit. `policy` is the way out that was asked for, and did not help."""
    words = len(content.text.typed.split())
    if overflow.sideways:
        amount = f"{overflow.millimetres:.1f} mm too wide"
    else:
        amount = f"{counted(overflow.lines, 'line')} ({overflow.millimetres:.0f} mm) too long"
    message = (
        f"The text of {content.subject} does not fit: "
        f"at {content.min_text:g} pt, “{overflow.opening}” is {amount}."
    )
    cut = math.ceil(words * (1 - overflow.share))
    carries_text = overflow.opening[:8] not in content.card.title.typed[:12] and words > 20
    report.error(
        codes.TEXT_OVERFLOW,
        message,
        content.card.span,
        f"Cut about {cut:,} of its {words:,} words." if carries_text else "Shorten it.",
        "Or, under `print:`, give it a larger `size` or a smaller `min_text`.",
        _other_way(content, policy),
    )


def _other_way(content: FaceContent, policy: Overflow) -> str:
    if policy == "continue" and content.is_back:
        return "A back cannot continue on another card."
    if policy == "continue":
        return "Only `text` continues on further cards, and what is left does not fit."
    if policy == "short":
        reason = (
            "Even its short text is too long"
            if content.card.short
            else "It has no `short` text to fall back on"
        )
        return f"{reason}; `overflow: continue` adds cards."
    return (
        "Or set `overflow: continue` there for continuation cards, or `overflow: short` for its short text."
    )


def split_text(prose: Prose, room: int) -> list[Prose]:
    """Cuts a text for continuation cards: between clauses and paragraphs, else sentences, else words.

    The parts are as few and as even as can be, and none weighs more than `room`.
    """
    passages = Prose(_with_plain_marks(prose), prose.blocks).passages()
    pieces = [piece for passage in passages for piece in _cut(list(passage.runs), room)]
    fewest = len(_packed(pieces, room))
    if len(_packed(paragraphs := list(_joined_at_seams(pieces, room)), room)) == fewest:
        pieces = paragraphs
    low, high = 0, room
    while low + 1 < high:
        middle = (low + high) // 2
        low, high = (low, middle) if len(_packed(pieces, middle)) <= fewest else (middle, high)
    parts = _packed(pieces, high)
    return [
        Prose(_merged(runs), prose.blocks, prose.span) for runs in (parts if prose.blocks else _closed(parts))
    ]


def _weight(runs: Piece) -> int:
    """Roughly the room that a text takes, in characters."""
    return sum(len(run.text) + _BREAK_WEIGHT * run.text.count("\n") for run in runs)


def _with_plain_marks(prose: Prose) -> tuple[Run, ...]:
    """Writes each style as a tag, which can be closed on one card and opened again on the next."""
    if prose.blocks:
        return prose.runs

    def as_run(mark: Mark) -> Run:
        return Run("markup", mark_html(mark, _BREAKS))

    return tuple(as_run(token) if isinstance(token, Mark) else token for token in tokens(prose))


def _cut(passage: Piece, room: int) -> Iterator[Piece]:
    if _weight(passage) <= room:
        yield passage
        return
    sentences: list[list[Piece]] = [[]]
    for word in _words(passage):
        sentences[-1].append(word)
        if _SENTENCE_END.search(word[-1].text):
            sentences.append([])
    for words in filter(None, sentences):
        whole = [run for word in words for run in word]
        yield from [whole] if _weight(whole) <= room else words


def _joined_at_seams(pieces: list[Piece], room: int) -> Iterator[Piece]:
    """Keeps clauses that share a paragraph together, where there is room."""
    whole: Piece = []
    for piece in pieces:
        if whole and (whole[-1].kind != "seam" or _weight(whole + piece) > room):
            yield whole
            whole = []
        whole = whole + piece
    yield whole


def _words(passage: Piece) -> Iterator[Piece]:
    word: Piece = []
    for run in passage:
        whole = run.kind not in ("text", "markup") or run == KEY_END or _TAG.fullmatch(run.text)
        for text in [run.text] if whole else _WORD.findall(run.text):
            word.append(run._replace(text=text))
            if (text[-1:].isspace() and run != KEY_END) or (
                not whole and (len(text) >= 30 or text[-1] in "。！？")
            ):
                yield word
                word = []
    if word:
        yield word


def _packed(pieces: list[Piece], room: int) -> list[Piece]:
    parts: list[Piece] = [[]]
    used = 0
    for piece in pieces:
        size = _weight(piece)
        if used and used + size > room and any(_shows(run) for run in piece):
            parts.append([])
            used = 0
        parts[-1] += piece
        used += size
    return parts


def _shows(run: Run) -> bool:
    return bool(run.text.strip()) and not (run.kind == "markup" and _TAG.fullmatch(run.text))


def _closed(parts: list[Piece]) -> Iterator[Piece]:
    opened: list[str] = []
    for part in parts:
        again = [Run("markup", f"<{tag}>") for tag in opened]
        for run in part:
            if run.kind == "markup" and (tag := _TAG.fullmatch(run.text)):
                opened = opened[:-1] if tag[1] else [*opened, tag[2]]
        while part and part[-1].text.isspace():
            part = part[:-1]
        yield [*again, *part, *(Run("markup", f"</{tag}>") for tag in reversed(opened))]


def _merged(runs: Piece) -> tuple[Run, ...]:
    merged: Piece = []
    for (kind, target), alike in groupby(runs, key=lambda run: (run.kind, run.target)):
        row, plain = list(alike), kind in ("text", "markup") and not target
        merged += [Run(kind, "".join(run.text for run in row))] if plain else row
    return tuple(merged)
