"""Page floats for WeasyPrint, which has none: a block that does not fit waits, and later text fills the page.

This is the one place that steps into WeasyPrint's layout. It only changes the order of a flow's blocks
past the point that the layout has reached, so nothing can be lost or repeated. A rename upstream raises.
"""

import math
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import pairwise
from typing import Any

FLOW = "data-flow"  # on the element whose children may be reordered
FLOAT = "data-float"  # on a child that may move
BARRIER = "data-barrier"  # on a child that no float passes
ORIGIN = "data-origin"  # on a child that names the next float's rule, and shows only if that leaves it
RULE_START = "data-rule-start"  # on a child that starts a rule

_LEAST_GAP = 45.0  # pixels: a smaller gap is not worth moving anything for
_MOST_MOVES = 3
_ROUNDING = 1.0


@contextmanager
def floating() -> Iterator[None]:
    """Lets marked blocks float, in one layout that runs inside the `with` block."""
    from weasyprint.layout import block

    original = block.block_container_layout
    flows: dict[object, _Flow] = {}

    def lay_out(context: Any, box: Any, *arguments: Any, **named: Any) -> Any:
        if not _has(box, FLOW) or not any(_has(child, FLOAT) for child in box.children):
            return original(context, box, *arguments, **named)
        if box.element not in flows:
            flows[box.element] = _Flow(block, original, box.children)
        return flows[box.element].lay_out(context, box, *arguments, **named)

    block.block_container_layout = lay_out
    try:
        yield
    finally:
        block.block_container_layout = original


def _has(box: Any, attribute: str) -> bool:
    return box.element is not None and attribute in box.element.attrib


class _Flow:
    """The blocks of one flow, in the order in which they are printed."""

    def __init__(self, weasyprint_block: Any, lay_out: Any, children: Any) -> None:
        self._block, self._lay_out = weasyprint_block, lay_out
        self._order = [child for child in children if not _has(child, ORIGIN)]
        self._origins = {after: box for box, after in pairwise(children) if _has(box, ORIGIN)}
        self._moves = {child: 0 for child in children if _has(child, FLOAT)}
        self._labelled: set[Any] = set()

    def lay_out(self, context: Any, box: Any, bottom_space: float, *rest: Any, **named: Any) -> Any:
        """Lays out the flow's share of one page or column, as `block_container_layout` does."""
        _, _, absolute_boxes, fixed_boxes, margins, *_ = rest
        start, adjoining = (box.position_y, box.margin_top), list(margins or ())

        def attempt(order: list[Any]) -> Any:
            box.children = tuple(order)
            box.position_y, box.margin_top = start
            if margins is not None:
                margins[:] = adjoining
            return self._lay_out(context, box, bottom_space, *rest, **named)

        result = attempt(self._order)
        if math.isinf(bottom_space) or (context.in_column and bottom_space > _ROUNDING):
            return result  # WeasyPrint is only measuring, or is balancing the last columns
        staying, waiting = list(self._order), list[tuple[Any, int]]()
        barrier = len(staying)
        while found := self._stopped_by_float(context, result, staying[:barrier], bottom_space):
            barrier = next((n for n in range(found.stop, barrier) if _has(staying[n], BARRIER)), barrier)
            barrier -= len(found)
            waiting.append((staying[found[-1]], found.start))
            del staying[found.start : found.stop]
            self._block.remove_placeholders(context, [result[0]], absolute_boxes, fixed_boxes)
            result = attempt(self._with_floats(staying, waiting, barrier))
            if result[0] is None:  # without the float, nothing at all fits
                return attempt(self._order)
        if waiting:
            room = self._first_room(context, result, staying, barrier)
            self._order = self._with_floats(staying, waiting, room)
            for moved, _ in waiting:
                self._moves[moved] += 1
            self._labelled |= {moved for moved, _ in waiting if self._origins.get(moved) in self._order}
        return result

    def _stopped_by_float(
        self, context: Any, result: Any, order: list[Any], bottom_space: float
    ) -> range | None:
        """The places of the float that made the page end short, if one did, and of its rule's name."""
        laid, resume_at = result[:2]
        if not laid or not resume_at:
            return None
        ((at, inside),) = resume_at.items()
        ends = [each.position_y + each.margin_height() for each in laid.children if each.is_in_normal_flow()]
        if (
            inside is not None
            or context.page_bottom - bottom_space - max(ends, default=math.inf) < _LEAST_GAP
        ):
            return None
        while at + 1 < len(order) and order[at] not in self._moves and self._are_tied(context, order, at + 1):
            at += 1
        if at + 1 >= len(order) or self._moves.get(order[at], _MOST_MOVES) >= _MOST_MOVES:
            return None
        first = at - (order[at] in self._labelled)
        leaves_bare_heading = self._are_tied(context, order, first) and _has(order[at + 1], RULE_START)
        return None if leaves_bare_heading or _has(order[at + 1], BARRIER) else range(first, at + 1)

    def _first_room(self, context: Any, result: Any, order: list[Any], barrier: int) -> int:
        """The first place after the page's end at which the floats part nothing that belongs together."""
        if not result[1]:
            return barrier
        ((at, inside),) = result[1].items()
        if inside is not None:
            at += 1
            while at < barrier and self._are_tied(context, order, at):
                at += 1
        return min(int(at), barrier)

    def _are_tied(self, context: Any, order: list[Any], at: int) -> bool:
        """Whether the block at `at` must stay on a page with the one before it."""
        rule = self._block.block_level_page_break(order[at - 1], order[at])
        return bool(at and self._block.avoid_page_break(rule, context))

    def _with_floats(self, order: list[Any], waiting: list[tuple[Any, int]], at: int) -> list[Any]:
        floats = []
        for box, home in waiting:
            left_its_rule = box in self._labelled or any(
                _has(passed, RULE_START) for passed in order[home:at]
            )
            floats += [self._origins[box], box] if left_its_rule and box in self._origins else [box]
        return [*order[:at], *floats, *order[at:]]
