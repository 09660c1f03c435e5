"""Runs the scripts of a game's verbs on its state. Importing this module loads the interpreter."""

from collections.abc import Collection, Iterator, Mapping
from contextlib import contextmanager
from functools import cached_property
from typing import Any

import starlark

from cardgen import limits
from cardgen.diagnostics import Report
from cardgen.engine.context import DONE, MET, RunContext
from cardgen.engine.ruleset import Refused
from cardgen.engine.states import read_state, state_data
from cardgen.model import shapes
from cardgen.model.binding import Invalid
from cardgen.model.edition import Edition
from cardgen.model.tree import to_data, to_tree
from cardgen.model.verbs import Amount, Argument, ArgumentType, Call, Dice, NestedEffect
from cardgen.script.errors import ScriptError
from cardgen.script.interpreter import Program, ScriptObject, function, read_only
from cardgen.script.syntax import parse_script
from cardgen.script.values import typed_value
from cardgen.verbs.card_fields import CardFields
from cardgen.verbs.changes import record_changes
from cardgen.verbs.engine_shapes import state_shape
from cardgen.verbs.functions import DiceValue, EffectValue, Functions, effects_among
from cardgen.verbs.live_state import LiveState


class Scripts:
    """One edition's scripts, each parsed when it is first run."""

    def __init__(self, edition: Edition, state_type: Any) -> None:
        self.edition, self.shape, self.cards = edition, state_shape(edition, state_type), CardFields(edition)
        self._programs: dict[str, Program] = {}

    @cached_property
    def values(self) -> Any:
        return read_only(typed_value(to_data(self.edition.values)))

    def program(self, name: str) -> Program:
        if name not in self._programs:
            verb = self.edition.verbs[name]
            self._programs[name] = Program(
                verb.definition.does, parse_script(verb.definition.does), verb.takes
            )
        return self._programs[name]

    def run(self, call: Call, state: Any, context: RunContext, *, is_due: bool = False) -> Any:
        """Returns the state after one call. A lasting verb acts when it `is_due`, not when it is played."""
        verb = self.edition.verbs[call.verb]
        if not verb.definition.does:
            context.leave_to_players(f"{getattr(call, 'text', call.verb)}.")
            return state
        if verb.definition.stands and not is_due:
            return state
        play: ScriptPlay = context.scripts or ScriptPlay(self, state, context)
        play.load(state)
        play.call(call)
        return play.save()


class ScriptPlay:
    """What the scripts of one play share: the live state, and the way back to the engine's own."""

    def __init__(self, scripts: Scripts, state: Any, context: RunContext) -> None:
        self.scripts, self.context, context.scripts = scripts, context, self
        self._state, self._data = state, _as_data(state)
        self.live = LiveState(
            scripts.shape, self._data, scripts.edition, scripts.cards, self._reach, context.budget
        )
        self._functions, self._depth = Functions(self).for_scripts(), 0

    def load(self, state: Any) -> None:
        if state is not self._state:
            self._state, self._data = state, _as_data(state)
            self.live.root.load(self._data)

    def save(self, *, quietly: bool = False) -> Any:
        """Returns the state with the scripts' changes so far, and records them in the trace."""
        data = self.live.root.data()
        self.context.budget.spend(10)
        if data != self._data:
            if not quietly:
                record_changes(self.scripts.shape, self._data, data, self.context)
            self._state, self._data = (data if isinstance(self._state, Mapping) else self._typed(data)), data
        self.context.state = self._state
        return self._state

    def _typed(self, data: Any) -> Any:
        report = Report()
        try:
            return read_state(to_tree(data), self.context.ruleset, report)
        except Invalid:
            first = next(iter(report))
            hint = first.hints[0].message if first.hints else None
            raise ScriptError(f"This script makes an impossible state. {first.message}", None, hint) from None

    def _reach(self, moment: str) -> None:
        self.load(self.context.reach(moment, self.save()))

    @property
    def you(self) -> Any:
        """The player for whom the running effect acts. In a game without players, it is the state."""
        if shapes.PLAYERS not in shapes.groups_of(self.scripts.shape):
            return self.live.root
        frame = self.context.frames[-1]
        frame.player = frame.player or str(self.live.root.read(shapes.YOU))
        name = frame.you or frame.player
        if name not in self.live.root.read(shapes.PLAYERS):
            raise Refused(f"The state owes something to `{name}`, who is no player.")
        return self.live.member(shapes.PLAYERS, name)

    def call(self, call: Call, given: Mapping[str, Any] | None = None, **extra: Any) -> Any:
        """Runs one verb's script, and returns what it returns. `given` are arguments from another script."""
        verb, frame, you = self.scripts.edition.verbs[call.verb], self.context.frames[-1], self.you
        players = list(self.live.root.read(shapes.PLAYERS)) if you is not self.live.root else [you]
        self.context.budget.spend(len(players) // 4)
        place = next(place for place, player in enumerate(players) if player is you)
        memo, before = _Memo(frame.memo), self._data
        scope = {
            **self._functions,
            "state": self.live.root,
            "you": you,
            "others": read_only([*players[place + 1 :], *players[:place]]),
            "this": self.live.card(frame.owner),
            "values": self.scripts.values,
            "memo": memo,
            **extra,
        }
        arguments = {name: self._argument(verb.takes[name], value) for name, value in call.arguments}
        arguments |= given or {}
        try:
            with self._deeper():
                result = self.scripts.program(call.verb).run(arguments, scope, self.context.budget)
                self.save()
        except ScriptError as error:
            error.span = error.span or verb.definition.does.span
            if verb.is_standard and error.span.file == verb.definition.does.span.file:
                # Our script is not theirs to mend, so the place is the script or sentence that ran it.
                error.span = None if given is not None else self.context.ruleset.span_at(self.context.clause)
            raise
        effects = [each for value in arguments.values() for each in effects_among(value)]
        memo.conclude([each.has_run for each in effects], has_changed=self._data != before)
        return result

    @contextmanager
    def _deeper(self) -> Iterator[None]:
        if self._depth > limits.VERB_NESTING:
            raise Refused(
                f"{self.context.ruleset.name(self.context.frames[-1].owner)} sets itself off without end."
            )
        self._depth += 1
        try:
            yield
        finally:
            self._depth -= 1

    def _argument(self, type_: ArgumentType, value: Argument) -> Any:
        if isinstance(value, NestedEffect):
            return function("effect", EffectValue(self, value))
        if isinstance(value, Amount):
            return read_only(value._asdict())
        if isinstance(value, Dice):
            return DiceValue.of(value)
        if isinstance(value, range):
            return starlark.Range(value.start, value.stop, 1)
        if isinstance(value, tuple):
            return read_only([self._argument(type_, item) for item in value])
        if isinstance(value, int):
            return int(value)
        if type_.kind == "member":
            return self.live.member(type_.of, value)
        return self.live.card(value) if type_.kind in ("card", "rule") else value


class _Memo(ScriptObject):
    """What a card's scripts note for its later sentences. Whatever has not been set is None."""

    kind = "memo"

    def __init__(self, entries: dict[str, Any]) -> None:
        self._entries = entries
        self._written: set[str] = set()

    def names(self) -> Collection[str]:
        return _Everything()

    def read(self, name: str) -> Any:
        return self._entries.get(name)

    def write(self, name: str, value: Any) -> None:
        self._entries[name] = value
        self._written.add(name)

    def conclude(self, effects_run: list[bool], *, has_changed: bool) -> None:
        """Notes how the verb went, unless its script has said so."""
        entries = self._entries
        if DONE not in self._written:
            entries[DONE] = any(effects_run) and entries.get(DONE) if effects_run else has_changed
        if MET not in self._written:
            entries[MET] = any(effects_run) if effects_run and DONE not in self._written else entries[DONE]


class _Everything(tuple[str, ...]):
    """A collection that claims to hold every name."""

    def __contains__(self, name: object) -> bool:
        return True


def _as_data(state: Any) -> Any:
    return state if isinstance(state, Mapping) else _with_tuples(state_data(state))


def _with_tuples(data: Any) -> Any:
    if isinstance(data, dict):
        return {key: _with_tuples(item) for key, item in data.items()}
    return tuple(map(_with_tuples, data)) if isinstance(data, list) else data
