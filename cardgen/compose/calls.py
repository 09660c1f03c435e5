"""Turns a clause into calls, where it names several verbs or one that has a phrase under `verbs:`."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import replace

from cardgen import codes
from cardgen.compose.phrasebook import Phrasebook
from cardgen.diagnostics import Report, suggest
from cardgen.model.binding import Binder, Invalid
from cardgen.model.prose import BROKEN, Prose, Run
from cardgen.model.tree import Map, Node, Seq, Text, span_of, texts_in
from cardgen.model.verbs import Amount, Argument, ArgumentType, Call, ComposedVerb, manual_call, nested_effect
from cardgen.phrases.arguments import COUNTER
from cardgen.phrases.matcher import TooComplex
from cardgen.phrases.phrase import SlotPattern, plain_text
from cardgen.phrases.wording import Worder

_EXAMPLES = {
    "number": "a whole number, such as `2`",
    "die": "a die, such as `d6` or `2d6`",
    "range": "a range, such as `4-6` or `7+`",
    "amount": "an amount, such as `2 coins`",
    "effect": "words that match a verb's phrase, such as `gain 2 coins`",
}


class ClauseCalls:
    """The calls of one clause. The verbs of its `do` share its `with`, and each takes what it needs.

    A verb whose effect is not in `with` takes the verbs after it as that effect.
    """

    def __init__(
        self,
        verbs: Sequence[Text],
        arguments: Map,
        phrasebook: Phrasebook,
        report: Report,
        house_phrase: Callable[[str, bool], Prose],
        known: tuple[Call, ...] | None = None,
    ) -> None:
        """In a translation, the calls are `known` from the source."""
        self._arguments, self._phrasebook, self._house_phrase = arguments, phrasebook, house_phrase
        self._binder = Binder(
            report, error_codes=(codes.UNKNOWN_ARGUMENT, codes.MISSING_ARGUMENT, codes.BAD_ARGUMENT)
        )
        self._taken: set[str] = set()
        self.calls: tuple[Call, ...] = ()  # none if the clause has an error
        if known is not None:
            self.calls, self._taken = known, set(arguments)
            return
        with suppress(Invalid):
            calls = self._calls(verbs)
            if all(verb in phrasebook.verbs for verb in verbs):
                self._refuse_left_over(verbs)
            self.calls = calls

    def wording(self, *, short: bool) -> Prose:
        """Words the clause from its verbs' phrases. It has no wording if one of them has no phrase."""
        if not self.calls:
            return Prose((Run("text", "…"),), span=self._arguments.span, facts=frozenset([BROKEN]))
        phrases: list[Prose] = []
        prose = self._worder(short, phrases).sentence(self.calls)
        own = (text.span for name in self._taken for text in texts_in(self._arguments[name]))
        facts = frozenset(own).union(*(phrase.facts for phrase in phrases))
        return replace(prose, span=self._arguments.span, facts=facts) if all(phrases) else Prose()

    def _worder(self, short: bool, used: list[Prose]) -> Worder:
        def foreign(call: Call) -> Sequence[Run]:
            used.append(self._house_phrase(call.verb, short))
            return used[-1].runs

        return Worder(self._phrasebook.phrases, self._phrasebook.vocabulary, short=short, foreign=foreign)

    def _calls(self, verbs: Sequence[Text]) -> tuple[Call, ...]:
        calls = []
        for place, name in enumerate(verbs):
            if name in self._phrasebook.failed_verbs:
                raise Invalid
            if not (verb := self._phrasebook.verbs.get(name)):
                calls.append(Call(name))  # the engine's own, which binds its arguments itself
                continue
            effects = [key for key, type_ in verb.takes.items() if type_ == ArgumentType("effect")]
            rest = next((key for key in effects if key not in self._arguments and verbs[place + 1 :]), None)
            arguments = [
                (key, self._rest(verbs[place + 1 :]) if key == rest else self._given(verb, key))
                for key in verb.takes
            ]
            call = Call(str(name), tuple(arguments))
            calls.append(call if verb.definition.does else manual_call(call, self._text((call,))))
            if rest:
                break
        return tuple(calls)

    def _rest(self, verbs: Sequence[Text]) -> Argument:
        calls = self._calls(verbs)
        return nested_effect(calls, self._text(calls))

    def _text(self, calls: Sequence[Call]) -> str:
        return plain_text(self._worder(False, []).sentence(calls)).rstrip(".")

    def _given(self, verb: ComposedVerb, name: str) -> Argument:
        type_ = verb.takes[name]
        if name in self._arguments:
            self._taken.add(name)
            return self._value(type_, self._arguments[name], name)
        counters = [key for key in self._arguments if key in self._phrasebook.vocabulary.names(COUNTER)]
        if type_.kind == "amount" and counters:  # `with: {coins: 2}`
            self._taken.update(counters := counters if type_.is_list else counters[:1])
            amounts = [
                Amount(str(key), self._binder.bind(int, self._arguments[key], key)) for key in counters
            ]
            return tuple(amounts) if type_.is_list else amounts[0]
        for key in self._arguments:
            if key not in verb.takes and "Did you" in (hint := suggest(key, [name]) or ""):
                message = f"`{verb.name}` has no argument `{key}`."
                raise self._binder.invalid(message, span_of(key), hint, codes.UNKNOWN_ARGUMENT)
        message, hint = f"`{verb.name}` lacks its argument `{name}`.", f"Add `{name}:` under `with:`."
        raise self._binder.invalid(message, self._arguments.span, hint, codes.MISSING_ARGUMENT)

    def _value(self, type_: ArgumentType, node: Node, name: str) -> Argument:
        item_type, vocabulary = type_._replace(is_list=False), self._phrasebook.vocabulary
        if type_.is_list and isinstance(node, Seq):
            return tuple(self._value(item_type, item, name) for item in node)
        text: Text = self._binder.bind(Text, node, name)
        if text in vocabulary.names(item_type):
            return (str(text),) if type_.is_list else str(text)
        pattern = SlotPattern(type_, unit=tuple(vocabulary.units.get(name, ())), unit_is_optional=True)
        try:
            readings = self._phrasebook.matcher.argument(text, pattern)
        except TooComplex:
            readings = []
        if len(readings) == 1:
            return readings[0]
        hint = f"Write {_EXAMPLES[type_.kind]}." if type_.kind in _EXAMPLES else None
        hint = hint or suggest(text, vocabulary.names(item_type)) or f"Write the id of a {item_type}."
        message = f"`{name}` can be read in two ways." if readings else f"`{name}` cannot be `{text}`."
        raise self._binder.invalid(message, text.span, hint)

    def _refuse_left_over(self, verbs: Sequence[Text]) -> None:
        known = [name for verb in verbs for name in self._phrasebook.verbs[verb].takes]
        for key in (key for key in self._arguments if key not in self._taken):
            message, hint = (
                f"`{', '.join(verbs)}` has no argument `{key}`.",
                suggest(key, known) or "Remove it.",
            )
            raise self._binder.invalid(
                message, span_of(key, self._arguments.span), hint, codes.UNKNOWN_ARGUMENT
            )
