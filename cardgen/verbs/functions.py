"""The functions that a verb's script can call. `cardgen show --verbs` prints their docstrings."""

from collections.abc import Mapping
from contextlib import suppress
from typing import Any, Protocol

from starlark import Range

from cardgen.diagnostics import Report, suggest
from cardgen.engine import timing
from cardgen.engine.context import RunContext
from cardgen.engine.ruleset import Effect, Refused, parameters_of
from cardgen.model import shapes
from cardgen.model.binding import Binder, Invalid
from cardgen.model.tree import Map, to_tree
from cardgen.model.units import unit_form
from cardgen.model.verbs import Call, ComposedVerb, Dice, NestedEffect, effects_in
from cardgen.script.errors import ScriptError
from cardgen.script.interpreter import (
    ScriptObject,
    described,
    entries_of,
    function,
    items_of,
    plain,
    read_only,
    unwrapped,
)
from cardgen.verbs.live_state import Card, LiveList, LiveMap, LiveState, Member
from cardgen.verbs.state_view import member_name

_MOST_SIDES = 1000
_LAST_PUT = "<pile>"  # in a memo, under a name that no script can spell


class Play(Protocol):
    """What the functions need from the play that is running."""

    context: RunContext
    live: LiveState

    @property
    def you(self) -> Any: ...
    def load(self, state: Any) -> None: ...
    def save(self, *, quietly: bool = False) -> Any: ...
    def call(self, call: Call, given: Mapping[str, Any] | None = None, **extra: Any) -> Any: ...


class DiceValue(int):
    """A `die` argument. As a number it is the die's sides; `roll` rolls as many as the text says."""

    number = 1

    @classmethod
    def of(cls, dice: Dice) -> "DiceValue":
        value = cls(dice.sides)
        value.number = dice.number
        return value


class EffectValue:
    """An `effect` argument. Calling it runs the effect, for another player if one is given."""

    def __init__(self, play: Play, effect: NestedEffect) -> None:
        self._play, self.effect, self.clause = play, effect, play.context.clause
        self.has_run = False

    def __call__(self, player: Any = None) -> None:
        context, self.has_run = self._play.context, True
        frame, before = context.frames[-1], context.frames[-1].you
        if player is not None:
            frame.you = _player(player, self._play)
        try:
            with context.attribute_to(self.clause):
                self._play.load(context.perform(self.effect, self._play.save()))
        finally:
            frame.you = before


def effects_among(argument: Any) -> list[EffectValue]:
    """Returns the effects that an argument is, or holds."""
    values = map(unwrapped, items_of(argument) or [argument]) if not isinstance(argument, Range) else ()
    return [value for value in values if isinstance(value, EffectValue)]


def _player(value: Any, play: Play) -> str:
    players = play.live.root.read(shapes.PLAYERS) if shapes.PLAYERS in play.live.root.names() else ()
    if not isinstance(value, str) or value not in players:
        raise ScriptError(f"{described(value)} is no player.", None, "Pass `you`, or one of `others`.")
    return str(plain(value))


def _pile(value: Any) -> LiveList:
    if not isinstance(value, LiveList):
        raise ScriptError("This needs a pile of the state.", None, "Pass one such as `you.hand`.")
    return value


def _whole(value: Any, low: int, high: int, what: str) -> int:
    if isinstance(value, bool) or not isinstance(value, int) or not low <= value <= high:
        raise ScriptError(
            f"{what} cannot be {described(value)}.", None, f"Give a whole number from {low:,} to {high:,}."
        )
    return value


class Functions:
    """The functions of one play. Each public method is one that scripts can call."""

    def __init__(self, play: Play) -> None:
        self._play, self._context, self._ruleset = play, play.context, play.context.ruleset
        self._in_play: list[
            list[Card]
        ] = []  # for each `play` under way, its card until that is put somewhere

    @classmethod
    def names(cls) -> list[str]:
        return [
            name
            for name, value in vars(cls).items()
            if callable(value) and not name.startswith("_") and name != "for_scripts"
        ]

    def for_scripts(self) -> dict[str, Any]:
        return {name: function(name, getattr(self, name)) for name in self.names()}

    def roll(self, die: Any = 6) -> int:
        """Rolls a die with this many sides, or the dice of a `die` argument, and returns the total."""
        sides, number = _whole(die, 1, _MOST_SIDES, "A die's sides"), getattr(die, "number", 1)
        self._play.save()
        purpose = self._ruleset.name(self._context.frames[-1].owner)
        faces = [self._context.roll(int(sides), purpose) for _ in range(number)]
        result = f"{' + '.join(map(str, faces))} = {sum(faces)}" if number > 1 else faces[0]
        self._context.event("rolled", dice=f"{number if number > 1 else ''}d{sides:d}", result=result)
        return sum(faces)

    def choose(self, key: str, question: str, options: Any) -> Any:
        """Has the players choose one of a list, or a key of a map of labels. `key` names it in `choices`."""
        if (items := items_of(options)) is None:
            raise ScriptError(
                "`choose` needs a list of options.", None, 'Write `choose("key", "Which?", [a, b])`.'
            )
        labels = None if isinstance(options, LiveMap) else entries_of(options)
        by_answer = {self._answer(item, place): item for place, item in enumerate(items, 1)}
        labelled = {a: str(labels[item]) if labels else self.name_of(item) for a, item in by_answer.items()}
        self._play.save()
        answer = self._context.choose(str(key), str(question), labelled)
        self._context.event(
            "chose", question=question, answer=labelled[answer][:1].upper() + labelled[answer][1:]
        )
        return by_answer[answer]

    def _answer(self, item: Any, place: int) -> str:
        if isinstance(item, bool):
            return "yes" if item else "no"
        return "none" if item is None else str(plain(item) if isinstance(item, str | int) else place)

    def confirm(self, key: str, question: str) -> bool:
        """Asks for a yes or a no."""
        return bool(self.choose(key, question, (True, False)))

    def require(self, condition: Any, reason: str) -> None:
        """Refuses the whole play, with this reason, unless the condition holds."""
        if not condition:
            raise Refused(str(reason))

    def stop(self) -> None:
        """Skips the rest of the card or rule, once this script has ended."""
        self._context.stop()

    def say(self, text: str) -> None:
        """Adds a line to the trace. Changes of the state are there already."""
        self._play.save()
        self._context.say(str(text))

    def name_of(self, thing: Any, number: int | None = None) -> str:
        """Returns how a card, member, term or effect is printed. With a number, it words an amount."""
        if number is not None:
            unit = self._ruleset.edition.counter_units.get(thing, (thing,))
            return f"{number} {unit_form(str(number), unit, self._ruleset.edition.definition.language)}"
        if isinstance(effect := unwrapped(thing), EffectValue):
            return effect.effect.text
        if isinstance(thing, bool) or thing is None:
            return self._ruleset.phrase({True: "yes", False: "no", None: "nothing"}[thing])
        if isinstance(thing, Card):
            return str(thing.read("title") or thing)
        if thing is self._play.live.root:
            return self._ruleset.phrase("the_player")
        return (
            member_name(plain(thing), self._ruleset)
            if isinstance(thing, Member)
            else self._ruleset.name(str(thing))
        )

    def setattr(self, thing: Any, name: str, value: Any) -> None:
        """Sets a part of the state whose name is in a variable."""
        if not isinstance(thing, ScriptObject):
            raise ScriptError(
                "`setattr` needs a part of the state.", None, "Pass `you`, `state` or a member."
            )
        thing.write(str(name), value)

    def move(self, cards: Any, source: Any, to: Any) -> None:
        """Moves a card, or a list of cards, from one pile to the top of another."""
        items = items_of(cards)
        for card in reversed([cards] if items is None else items):
            self._take(card, _pile(source))
            _pile(to).items.insert(0, card)

    def _take(self, card: Any, pile: LiveList) -> None:
        self._context.budget.spend(len(pile.items) // 16)
        if card not in pile.items:
            raise Refused(f"{self.name_of(card)} is not in that pile.")
        pile.items.remove(card)

    def draw(self, source: Any, to: Any, count: int = 1, reshuffle: Any = None) -> Any:
        """Moves cards from the top of a pile to the end of another, and returns them.

        When the pile runs out, `reshuffle` is shuffled into it. If there are too few, it draws what there is.
        """
        source, to, drawn = _pile(source), _pile(to), list[Any]()
        for _ in range(_whole(count, -(10**9), 10**9, "A number of cards")):
            if not source.items and isinstance(reshuffle, LiveList) and reshuffle.items:
                self.move(reshuffle, reshuffle, source)
                self.shuffle(source)
            if not source.items:
                break
            self._context.budget.spend(1 + len(source.items) // 16)
            drawn.append(source.items.pop(0))
            to.items.append(drawn[-1])
        return read_only(drawn)

    def shuffle(self, pile: Any) -> None:
        """Shuffles a pile. In a worked example its order stays, so that the result is known."""
        left = list(_pile(pile).items)
        self._play.save()
        self._context.budget.spend(len(left) * (1 + len(left) // 256))
        pile.items[:] = [left.pop(self._context.inputs.pick(len(left))) for _ in pile.items]
        self._play.save(quietly=True)
        self._context.event("shuffled")

    def pick(self, items: Any) -> Any:
        """Returns one of a list at random, or None if it is empty. In a worked example it is the first."""
        choices = items_of(items) or [None]
        return choices[self._context.inputs.pick(len(choices))]

    def play(self, card: Any, source: Any = None, to: Any = None) -> None:
        """Runs a card or rule. A card leaves `source`, and ends in `to` unless its text moves it."""
        known = self._ruleset.edition.by_id
        if not isinstance(card, str) or card not in known:
            raise ScriptError(
                f"There is no card or rule {described(card)}.",
                None,
                suggest(str(card), known, "Pass its id."),
            )
        id_ = card.path if isinstance(card, Card) else str(card)
        if id_ not in self._ruleset.edition.card_ids and not (known[id_].sentences or known[id_].clauses):
            self._context.leave_to_players(f"{self._ruleset.name(id_)}.")
        if source is not None:
            self._take(card, _pile(source))
        self._in_play.append([] if source is None and to is None else [self._play.live.card(id_)])
        # A card acts for the one who plays it. A rule, such as a turn, acts for whoever's turn it then is.
        frame = self._context.frames[-1]
        you = frame.you or (frame.player if id_ in self._ruleset.edition.card_ids else None)
        self._play.load(self._context.run(id_, self._play.save(), you))
        if (unplaced := self._in_play.pop()) and to is not None:
            _pile(to).items.insert(0, unplaced[0])

    def do(self, verb: str, /, **arguments: Any) -> None:
        """Runs another verb, with arguments as a clause would give them: `do("draw", cards=2)`."""
        own = self._ruleset.edition.verbs.get(verb)
        if own and own.definition.does and not own.definition.stands:
            self._play.call(Call(verb), self._arguments_for(own, arguments))
        elif verb in self._ruleset.engine.by_name:
            self._play.load(self._context.apply(self._engine_effect(verb, arguments), self._play.save()))
        else:
            hint = suggest(verb, [*self._ruleset.edition.verbs, *self._ruleset.engine.by_name])
            raise ScriptError(
                f"There is no verb `{verb}` that can be run.", None, hint or "Name one with `does`."
            )

    def _arguments_for(self, verb: ComposedVerb, arguments: dict[str, Any]) -> dict[str, Any]:
        for name, type_ in verb.takes.items():
            counters = [key for key in arguments if key in self._ruleset.edition.counter_units]
            if type_.kind == "amount" and name not in arguments and counters:
                amounts = [{"name": key, "number": arguments.pop(key)} for key in counters]
                arguments[name] = read_only(amounts if type_.is_list else amounts[0])
        if arguments.keys() != verb.takes.keys():
            hint = f"Give it just these: {', '.join(verb.takes) or 'no arguments'}."
            raise ScriptError(f"`{verb.name}` cannot be run with these arguments.", None, hint)
        return arguments

    def _engine_effect(self, name: str, arguments: Mapping[str, Any]) -> Effect:
        verb, report = self._ruleset.engine.by_name[name], Report()
        typed = Map((key, to_tree(plain(value))) for key, value in arguments.items())
        with suppress(Invalid):
            bound = Binder(report, self._ruleset.edition, noun="argument").keywords(
                parameters_of(verb), typed, name
            )
        for error in report:
            raise ScriptError(error.message, None, error.hints[0].message if error.hints else None)
        return Effect(self._ruleset.effects[self._context.clause].clause, verb, bound)

    def put_this(self, pile: Any) -> None:
        """Puts the running card on top of a pile, taking it from play, your hand or where else it lies."""
        card, you = self._play.live.card(self._context.frames[-1].owner), self._play.you
        if self._in_play and self._in_play[-1] == [card]:
            self._in_play[-1].clear()
        else:
            lasting = timing.lasting_pile(self._ruleset, self._context.clause)
            piles = [own for name in sorted(you.names()) if isinstance(own := you.read(name), LiveList)]
            likely = [you.read(name) for name in (lasting, "hand") if name in you.names()]
            is_all_placed = sum(own.items.count(card) for own in piles) >= getattr(card.owner, "count", 1)
            for own in (self._context.frames[-1].memo.get(_LAST_PUT), *likely, *piles * is_all_placed):
                if isinstance(own, LiveList) and card in own.items:
                    own.items.remove(card)
                    break
        _pile(pile).items.insert(0, card)
        self._context.frames[-1].memo[_LAST_PUT] = pile

    def is_now(self, moment: str) -> bool:
        """Tells whether a choice at the top of the state, such as its phase, is at this moment."""
        return any(self._play.live.root.read(name) == moment for name in self._holders(moment))

    def _holders(self, moment: str) -> list[str]:
        fields = self._play.live.shape.fields.items()
        return [
            n
            for n, shape in fields
            if isinstance(shape, shapes.Choice) and not shape.group and moment in shape.options
        ]

    def begin(self, moment: str) -> None:
        """Makes it this moment: sets the choice that has it as an option, and runs what waits for it."""
        if holders := self._holders(self._moment(moment)):
            self._play.live.root.write(holders[0], moment)
        else:
            self._play.load(self._context.reach(moment, self._play.save()))

    def _moment(self, moment: Any) -> str:
        known = [*self._ruleset.edition.terms]
        known += [
            o
            for s in self._play.live.shape.fields.values()
            if isinstance(s, shapes.Choice)
            for o in s.options
        ]
        if not isinstance(moment, str) or moment not in known:
            raise ScriptError(
                f"{described(moment)} is no moment.",
                None,
                suggest(str(moment), known, "Name a term or a player."),
            )
        return str(plain(moment))

    def wait(self, moment: Any, effect: Any) -> None:
        """Puts an effect off until a moment next comes. A player stands for that player's next turn."""
        if not isinstance(value := unwrapped(effect), EffectValue):
            raise ScriptError(
                "`wait` needs an `effect` argument.", None, "Write `wait(moment, then)`, without calling it."
            )
        effects = effects_in(self._ruleset.calls_at(value.clause))
        part = next(place for place, each in enumerate(effects, 1) if each is value.effect)
        who = str(plain(self._play.you)) if isinstance(self._play.you, Member) else ""
        owed = timing.Owed(value.clause, who, until=self._moment(moment), part=part)
        self._play.load(timing.defer(self._play.save(), owed))
        self._context.budget.spend(len(timing.owed_in(self._context.state)))
        self._context.event(
            "waits", moment=timing.moment_name(moment, self._ruleset), effect=value.effect.text
        )

    def adjusted(self, name: str, amount: int, player: Any = None) -> Any:
        """Returns an amount as your lasting effects change it: those whose `on` is this name."""
        you = self._play.you
        who = (
            _player(player, self._play)
            if player is not None
            else plain(you)
            if isinstance(you, Member)
            else ""
        )
        for lasting in timing.lasting_effects(self._play.save(), self._ruleset, self._context.budget):
            if lasting.on == name and lasting.who in ("", who):
                with (
                    self._context.in_frame(lasting.card, who or None),
                    self._context.attribute_to(lasting.clause),
                ):
                    changed = self._play.call(lasting.call, amount=amount)
                    if changed is not None and changed != amount:
                        card = self._ruleset.name(lasting.card)
                        self._context.event("adjusted", card=card, before=amount, after=changed)
                        amount = changed
        return amount
