"""Page floats, which WeasyPrint lacks: a block that does not fit waits, and later text fills the page.

Only the order of the blocks past the layout's point changes, so nothing can be lost or repeated.
"""

from collections import Counter
from contextlib import AbstractContextManager
from itertools import pairwise
from xml.etree.ElementTree import Element

from cardgen.render.boxes import Attempt, Box, FlowStep, stepping_into_flows

FLOW = "data-flow"  # on the element whose children may be reordered
FLOAT = "data-float"  # on a child that may move
BARRIER = "data-barrier"  # on a child that no float passes
ORIGIN = "data-origin"  # on a child that names the next float's rule, and shows only if that leaves it
RULE_START = "data-rule-start"  # on a child that starts a rule

_LEAST_GAP = 45.0  # pixels: a smaller gap is not worth moving anything for
_MOST_MOVES = 3
_MOST_WAITING = 2  # more would part a book of many pictures from its text

_Waiting = list[tuple[Box, int]]  # each float that waits, and the place that it left


def floating() -> AbstractContextManager[None]:
    """Lets marked blocks float, in one layout that runs inside the `with` block."""
    flows: dict[Element, _Flow] = {}

    def lay_out(step: FlowStep) -> None:
        if step.element not in flows:
            flows[step.element] = _Flow(step.blocks)
        flows[step.element].lay_out(step)

    return stepping_into_flows(FLOW, lay_out)


def _has(box: Box, attribute: str) -> bool:
    return box.element is not None and attribute in box.element.attrib


class _Flow:
    """The blocks of one flow, in the order in which they are printed."""

    def __init__(self, blocks: list[Box]) -> None:
        self._order = [box for box in blocks if not _has(box, ORIGIN)]
        self._origins = {after: box for box, after in pairwise(blocks) if _has(box, ORIGIN)}
        self._moves: Counter[Box] = Counter()
        self._labelled: set[Box] = set()

    def lay_out(self, step: FlowStep) -> None:
        """Fills one page or column, and moves the floats that stop it to just after its end."""
        attempt = step.attempt(self._order)
        staying, barrier = list(self._order), len(self._order)
        waiting: _Waiting = []
        while not step.is_trial and len(waiting) < _MOST_WAITING:
            if not (found := self._float_in_the_way(step, attempt, staying[:barrier])):
                break
            barrier = next((n for n in range(found.stop, barrier) if _has(staying[n], BARRIER)), barrier)
            barrier -= len(found)
            waiting.append((staying[found[-1]], found.start))
            del staying[found.start : found.stop]
            attempt = step.attempt(self._with_floats(staying, waiting, barrier))
            if attempt.is_empty:  # without the float, nothing at all fits
                step.attempt(self._order)
                return
        if waiting:
            room = _first_room(step, attempt, staying, barrier)
            self._order = self._with_floats(staying, waiting, room)
            self._moves.update(box for box, _ in waiting)
            self._labelled |= {box for box, _ in waiting if self._origins.get(box) in self._order}
            self._label_run(self._order.index(waiting[-1][0]))

    def _label_run(self, at: int) -> None:
        """Names the rule of each float that directly follows a named one, as it may be another rule's."""
        while at + 1 < len(self._order) and self._order[at] in self._labelled:
            following = self._order[at + 1]
            if following not in self._origins:
                return
            self._order.insert(at + 1, self._origins[following])
            self._labelled.add(following)
            at += 2

    def _float_in_the_way(self, step: FlowStep, attempt: Attempt, order: list[Box]) -> range | None:
        """The places of the float that made the page end short, if one did, and of its rule's name."""
        if (at := attempt.stop) is None or attempt.is_split or attempt.gap < _LEAST_GAP:
            return None
        while at + 1 < len(order) and not _has(order[at], FLOAT) and step.are_tied(order[at], order[at + 1]):
            at += 1
        if at + 1 >= len(order) or not _has(order[at], FLOAT) or self._moves[order[at]] >= _MOST_MOVES:
            return None
        first, following = at - (order[at] in self._labelled), order[at + 1]
        leaves_bare_heading = step.are_tied(order[first - 1], order[first]) and _has(following, RULE_START)
        return None if leaves_bare_heading or _has(following, BARRIER) else range(first, at + 1)

    def _with_floats(self, order: list[Box], waiting: _Waiting, at: int) -> list[Box]:
        """Puts the floats in at `at`. From the first that has left its rule, each gets its rule's name."""
        floats, is_astray = [], False
        for box, home in waiting:
            is_astray |= box in self._labelled or any(_has(passed, RULE_START) for passed in order[home:at])
            floats += [self._origins[box], box] if is_astray and box in self._origins else [box]
        return [*order[:at], *floats, *order[at:]]


def _first_room(step: FlowStep, attempt: Attempt, order: list[Box], barrier: int) -> int:
    """The first place after the page's end at which the floats part nothing that belongs together."""
    if (at := attempt.stop) is None:
        return barrier
    if attempt.is_split:
        at += 1
        while at < barrier and step.are_tied(order[at - 1], order[at]):
            at += 1
    return min(at, barrier)
