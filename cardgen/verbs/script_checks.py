"""Checks a game's scripts against its state and its phrases. Importing this module loads the interpreter."""

import inspect
import re
from collections.abc import Iterator, Mapping
from typing import Any

from cardgen import codes
from cardgen.diagnostics import Report, suggest
from cardgen.engine.spec import Engine
from cardgen.engine.timing import YOUR_TURN
from cardgen.model import shapes
from cardgen.model.edition import Edition
from cardgen.model.shapes import Anything, Shape
from cardgen.model.verbs import ArgumentType, ComposedVerb
from cardgen.phrases.words import split_words
from cardgen.script.analysis import Analysis, Names
from cardgen.script.errors import ScriptError
from cardgen.script.interpreter import Program
from cardgen.script.syntax import parse_script
from cardgen.verbs.card_fields import CardFields
from cardgen.verbs.engine_shapes import state_shape
from cardgen.verbs.functions import Functions

_STANDARD_MEMOS = ("done", "met", "roll", "roll_counted")
_AMOUNT = shapes.Record("amount", facts={"name": Anything(), "number": shapes.Number()})
_NUMBER_WORDS = {
    "die": 6,
    "dice": 6,
    "half": 2,
    "twice": 2,
    "double": 2,
    "even": 2,
    "odd": 2,
    "both": 2,
    "pair": 2,
}
_NUMBER_WORDS |= {"halve": 2, "halved": 2, "doubled": 2, "second": 2, "third": 3, "triple": 3}


def check_scripts(edition: Edition, engine: Engine[Any], report: Report) -> None:
    """Reports mistakes in the game's own scripts, and amounts that only the print or only a script has."""
    state = state_shape(edition, engine.state)
    names = _names(edition, state)
    analyses: dict[str, Analysis] = {}
    for name, verb in edition.verbs.items():
        if verb.definition.does and not verb.is_standard:
            try:
                analyses[name] = _analysed(verb, names, edition)
            except ScriptError as error:
                report.add(error.diagnostic())
    for name, analysis in analyses.items():
        report.extend(error.diagnostic() for error in analysis.errors)
        _check_against_phrase(edition.verbs[name], analysis, report)
        for (function, other), span in analysis.first_arguments.items():
            if function == "do" and other and other not in (known := [*edition.verbs, *engine.by_name]):
                hint = suggest(other, known, "`cardgen show --verbs` lists them.")
                report.error(codes.SCRIPT_ERROR, f"The game has no verb `{other}`.", span, hint)
        for (owner, value), span in analysis.attributes_read.items():
            if owner == "values" and value in edition.values:
                edition.usage.script_values[value] = span
    _check_memos(analyses, report)
    for verb in edition.verbs.values():
        if verb.definition.stands and not verb.is_standard:
            _check_standing(verb, analyses, edition, state, report)


def _analysed(verb: ComposedVerb, names: Names, edition: Edition) -> Analysis:
    text = verb.definition.does
    if not (statements := parse_script(text)):
        hint = (
            "Start it with `does: |`, which keeps its lines apart. To leave the verb to the players, omit it."
        )
        raise ScriptError("This script is only a comment.", text.span, hint)
    arguments = {name: _argument_shape(type_, edition, names) for name, type_ in verb.takes.items()}
    if verb.definition.stands:
        arguments.setdefault("amount", Anything())
    analysis = Analysis(text, statements, names._replace(variables={**names.variables, **arguments}))
    if re.search(r"\b(break|continue|def|lambda|True|False|None)\b|\) *[-+]?=[^=]", text):
        Program(text, statements, verb.takes)  # the interpreter's own checks, which are about these
    return analysis


def _names(edition: Edition, state: shapes.Record) -> Names:
    groups = shapes.groups_of(state)
    you: Shape = state
    if players := groups.get(shapes.PLAYERS):
        member = shapes.Record("player", {**state.fields, **players.member.fields}, players.member.facts)
        groups[shapes.PLAYERS] = shapes.Group(players.name, member, players.facts, players.starts)
        you = shapes.Choice(tuple(players.facts), group=shapes.PLAYERS)
    card = shapes.Record("card", facts=dict.fromkeys(sorted(CardFields(edition).names), Anything()))
    values = shapes.Record("game's `values`", facts=dict.fromkeys(edition.values, Anything()))
    variables = {
        "state": state,
        "you": you,
        "others": shapes.ListOf(you),
        "this": shapes.CardId(),
        "values": values,
    }
    functions = {name: inspect.signature(getattr(Functions, name)) for name in Functions.names()}
    return Names(
        variables={**variables, "memo": Anything()},
        functions={
            name: s.replace(parameters=list(s.parameters.values())[1:]) for name, s in functions.items()
        },
        card=card,
        card_ids=edition.by_id,
        groups=groups,
        attributes={
            *card.facts,
            *_AMOUNT.facts,
            *_attributes(state),
            *_keys(edition.values),
            *_card_keys(edition),
        },
    )


def _attributes(shape: Shape) -> Iterator[str]:
    if isinstance(shape, shapes.Group):
        yield from shape.facts
        yield from (key for facts in shape.facts.values() for key in _keys(facts))
        shape = shape.member
    if isinstance(shape, shapes.Record):
        for name, part in {**shape.fields, **shape.facts}.items():
            yield name
            yield from _attributes(part)
    elif isinstance(shape, shapes.ListOf | shapes.MapOf):
        yield from _attributes(shape.item)


def _keys(data: object) -> Iterator[str]:
    if isinstance(data, Mapping):
        yield from map(str, data)
    for item in (
        data.values() if isinstance(data, Mapping) else data if isinstance(data, list | tuple) else ()
    ):
        yield from _keys(item)


def _card_keys(edition: Edition) -> Iterator[str]:
    return (key for card in edition.cards for key in _keys(card.fields))


def _argument_shape(type_: ArgumentType, edition: Edition, names: Names) -> Shape:
    shape: Shape = Anything()
    if type_.kind in ("number", "die"):
        shape = shapes.Number()
    elif type_.kind == "amount":
        shape = _AMOUNT
    elif type_.kind in ("card", "rule"):
        shape = shapes.CardId()
    elif type_.kind == "member":
        shape = shapes.Choice(tuple(names.groups[type_.of].facts), group=type_.of)
    elif type_.kind == "term":
        shape = shapes.Choice(tuple(id_ for id_, term in edition.terms.items() if term.kind == type_.of))
    return shapes.ListOf(shape) if type_.is_list else shape


def _check_against_phrase(verb: ComposedVerb, analysis: Analysis, report: Report) -> None:
    definition = verb.definition
    placing = f"{definition.stands.in_} {definition.stands.on}" if definition.stands else ""
    for name in definition.takes:
        if name not in analysis.read and not re.search(rf"\$\{{?{name}\b", placing) and not analysis.errors:
            message = f"The phrase of `{verb.name}` prints `{name}`, but its script never reads it."
            hint = "Use it in `does`. If it changes nothing, write it as words, not as a slot."
            report.warning(codes.UNUSED_ARGUMENT, message, name.span, hint)
    for number, span in analysis.numbers:
        if number not in (0, 1) and number not in _numbers_printed(verb):
            message = f"The script of `{verb.name}` uses {number}, which its phrase does not print."
            hint = "Make it an argument with a slot in the phrase, or a value that the rules print."
            report.warning(codes.HIDDEN_AMOUNT, message, span, hint)


def _numbers_printed(verb: ComposedVerb) -> set[float]:
    keys = [word.key for word in split_words(verb.full.typed)]
    typed = {float(number) for key in keys for number in re.findall(r"[0-9]{1,15}(?:\.[0-9]{1,9})?", key)}
    return typed | {_NUMBER_WORDS[key] for key in keys if key in _NUMBER_WORDS}


def _check_memos(analyses: Mapping[str, Analysis], report: Report) -> None:
    known = [
        *_STANDARD_MEMOS,
        *(n for each in analyses.values() for o, n in each.attributes_set if o == "memo"),
    ]
    for analysis in analyses.values():
        for (owner, name), span in analysis.attributes_read.items():
            if owner == "memo" and name not in known:
                hint = suggest(name, known, f"Set `memo.{name}` in the verb of an earlier sentence.")
                report.error(codes.SCRIPT_ERROR, f"No script sets `memo.{name}`.", span, hint)


def _check_standing(
    verb: ComposedVerb,
    analyses: Mapping[str, Analysis],
    edition: Edition,
    state: shapes.Record,
    report: Report,
) -> None:
    """Reports a lasting verb that names no pile, or that nothing would ever set off."""
    assert verb.definition.stands
    pile, on = verb.definition.stands.in_, verb.definition.stands.on
    records = [state, *(group.member for group in shapes.groups_of(state).values())]
    piles = [name for record in records for name, shape in record.fields.items() if shapes.is_pile(shape)]
    piles += [f"${name}" for name, type_ in verb.takes.items() if type_ == ArgumentType("pile")]
    if pile not in piles:
        hint = suggest(pile, piles) or "Declare a `pile` under `state:`."
        report.error(codes.SCRIPT_ERROR, f"There is no pile `{pile}`.", pile.span, hint)
    adjusted = {
        text for each in analyses.values() for name, text in each.first_arguments if name == "adjusted"
    }
    known = [YOUR_TURN, "draw", *filter(None, adjusted), *edition.terms]
    known += [f"{how} {name}" for how in ("gain", "lose", "pay") for name in edition.counter_units]
    known += [
        option
        for shape in state.fields.values()
        if isinstance(shape, shapes.Choice)
        for option in shape.options
    ]
    slots = re.findall(r"\$\{?(\w+)", on)
    if any(slot not in verb.takes for slot in slots) or (
        not slots and None not in adjusted and on not in known
    ):
        way_out = f'Name a moment, or have a script call `adjusted("{on}", amount)`.'
        report.error(
            codes.SCRIPT_ERROR, f"Nothing ever sets off `{on}`.", on.span, suggest(on, known, way_out)
        )
