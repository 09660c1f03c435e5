"""Reports standard sentences that depend on an earlier one, where that one cannot serve."""

from collections.abc import Iterator, Sequence

from cardgen import codes
from cardgen.diagnostics import Report
from cardgen.model.edition import ComposedCard, ComposedRule, Edition
from cardgen.model.verbs import Call, Dice, NestedEffect

_FOLLOWING = ("if_you_do", "if_you_do_not", "otherwise")
_LATER = ("wait_for", "wait_for_your_turn")
_FOR_OTHERS = ("each_player", "each_other_player", "chosen_player")
_ANY_TOTAL = range(-(10**18), 10**18)


def check_sentence_order(edition: Edition, report: Report) -> None:
    """Warns of an "If you do" or "Otherwise" with nothing to test, and of an "On" that no roll can fit."""
    owners: list[ComposedCard | ComposedRule] = [*edition.cards, *edition.all_rules]
    for owner in owners:
        reader = _Reader(edition)
        for sentence in owner.sentences:
            for reason, hint in reader.mistakes(sentence.calls):
                message = f"“{sentence.text[:200]}” {reason}."
                report.warning(codes.MISPLACED_SENTENCE, message, sentence.span, hint)


class _Reader:
    """Goes through the calls of one card or rule, and keeps what the later ones could test."""

    def __init__(self, edition: Edition) -> None:
        self._edition = edition
        self._totals = range(0)  # what the last roll can come to
        self._has_result = False  # whether the last verb says if it took effect, for you and at once

    def mistakes(self, calls: Sequence[Call]) -> Iterator[tuple[str, str]]:
        """Yields what is wrong with these calls, each with a way out."""
        self._has_result |= not calls  # the players say how a sentence that is left to them went
        self._totals = self._totals if calls else _ANY_TOTAL
        for call in calls:
            verb = self._edition.verbs[call.verb]
            name = call.verb if verb.is_standard else ""
            yield from self._mistakes_of(name, call)
            is_later, totals = name in _LATER or bool(verb.definition.stands), self._totals
            for effect in _effects_of(call):
                self._totals, self._has_result = range(0) if is_later else totals, not is_later
                yield from self.mistakes(effect)
            self._has_result = not is_later and name not in _FOR_OTHERS
            if not self._has_result or name == "on_roll":
                self._totals = totals
            elif name == "roll" and isinstance(dice := call.arguments[0][1], Dice):
                self._totals = range(dice.number, dice.number * dice.sides + 1)
            elif not name and ("memo.roll" in verb.definition.does or not verb.definition.does):
                self._totals = _ANY_TOTAL

    def _mistakes_of(self, name: str, call: Call) -> Iterator[tuple[str, str]]:
        way_out = (
            "What waits, lasts or is done by other players ends with its sentence. Join the two with “and”."
        )
        if name in _FOLLOWING and not self._has_result:
            yield "does not come after something that you do at once", way_out
        elif name == "on_roll" and not self._totals:
            yield "does not come after a roll of yours", f"Put “Roll a d6.” before it. {way_out}"
        elif name == "on_roll" and isinstance(faces := call.arguments[0][1], range):
            low, high = self._totals.start, self._totals.stop - 1
            if faces.start > high or faces.stop <= low:
                yield "can never happen", f"The roll before it gives {low} to {high}."


def _effects_of(call: Call) -> Iterator[NestedEffect]:
    for _, argument in call.arguments:
        items = argument if type(argument) is tuple else (argument,)
        yield from (item for item in items if isinstance(item, NestedEffect))
