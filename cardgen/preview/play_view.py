"""Plays cards and rules for the page.

The server keeps no play. The page sends the position and every roll and answer so far, and the play is run
again from its start until it needs the next one. So an undo is the same request with one input fewer.
"""

import random
from collections import deque
from dataclasses import dataclass
from typing import Any

from starlette.exceptions import HTTPException

from cardgen import limits
from cardgen.diagnostics import Report
from cardgen.edit.source_file import CannotEdit
from cardgen.engine.context import RunContext
from cardgen.engine.examples import run_example
from cardgen.engine.inputs import Inputs, MissingInput, Question
from cardgen.engine.odds import odds, odds_of_play
from cardgen.engine.play import Outcome, play, validate
from cardgen.engine.ruleset import Refused, Ruleset
from cardgen.engine.states import ABSENT, read_state, state_data
from cardgen.markup.plain import to_plain
from cardgen.model import shapes
from cardgen.model.binding import Binder, Invalid
from cardgen.model.game import Example
from cardgen.model.ids import make_id
from cardgen.model.tree import Map, to_tree
from cardgen.pipeline.play_inputs import playable
from cardgen.preview.http import member
from cardgen.preview.session import Session
from cardgen.script.errors import Budget, ScriptError
from cardgen.stats.odds import percent
from cardgen.verbs.engine_shapes import state_shape

Data = dict[str, Any]


def setup_of(session: Session) -> Data:
    """Returns what can be played, the game's own positions, and the form of a position."""
    try:
        ruleset = _ruleset(session)
    except CannotEdit as reason:
        return {"reason": str(reason)}
    edition = ruleset.edition
    owners = {id_: edition.by_id[id_] for id_ in playable(edition)}
    states = []
    for name, node in (edition.states or {"start": Map()}).items():
        try:
            states.append({"name": str(name), "state": state_data(read_state(node, ruleset, Report()))})
        except Invalid:
            continue  # it belongs to another edition
    return {
        "playable": [
            {
                "id": id_,
                "name": ruleset.name(id_),
                "text": to_plain(owner.text),
                "is_card": id_ in edition.card_ids,
            }
            for id_, owner in owners.items()
        ],
        "order": [str(id_) for id_ in edition.definition.play_order if id_ in owners],
        "states": states,
        "form": _form(state_shape(edition, ruleset.engine.state), ruleset),
        "cards": [[card.id, ruleset.name(card.id)] for card in edition.cards],
    }


def _form(shape: shapes.Shape, ruleset: Ruleset) -> Data:
    match shape:
        case shapes.Number():
            return {"kind": "number", "low": shape.low, "high": shape.high}
        case shapes.Flag():
            return {"kind": "flag"}
        case shapes.Choice():
            return {"kind": "choice", "options": [[each, ruleset.name(each)] for each in shape.options]}
        case shapes.CardId():
            return {"kind": "card"}
        case shapes.ListOf() | shapes.MapOf():
            return {
                "kind": "list" if isinstance(shape, shapes.ListOf) else "map",
                "item": _form(shape.item, ruleset),
            }
        case shapes.Record():
            return {
                "kind": "record",
                "fields": [[name, _form(each, ruleset)] for name, each in shape.fields.items()],
            }
        case shapes.Group():
            members = [[name, ruleset.name(name)] for name in shape.facts]
            return {"kind": "group", "members": members, "item": _form(shape.member, ruleset)}
    return {"kind": "text"}


class _NeedsInput(BaseException):
    """The play has come to a roll or a question that the page has not answered yet."""

    def __init__(self, need: Data) -> None:
        self.need = need


class _Replay(Inputs):
    """Gives a play the page's inputs in order. `choices` records the answers as an example lists them."""

    def __init__(self, given: list[Any], seed: int) -> None:
        shuffling = random.Random(seed)
        super().__init__(
            (), {}, self._next_roll, self._next_answer, lambda count: shuffling.randint(1, count)
        )
        self._given, self.choices = deque(given), dict[str, list[str]]()

    def answer(self, question: Question) -> str:
        self.choices.setdefault(question.key, []).append(answer := super().answer(question))
        return answer

    def _next_roll(self, sides: int, purpose: str) -> int:
        if not self._given:
            raise _NeedsInput({"die": sides, "purpose": purpose})
        if type(face := self._given.popleft()) is not int:
            raise Refused("The rules have changed since this play began. Undo it.")
        return face

    def _next_answer(self, question: Question) -> str:
        if not self._given:
            barred = list(question.barred.values())
            raise _NeedsInput(
                {
                    "key": question.key,
                    "question": question.text,
                    "options": list(question.options.items()),
                    "barred": barred,
                }
            )
        return str(self._given.popleft())


@dataclass
class _Run:
    """A play as far as it has got. It has a `need`, a `refusal` or an `outcome`."""

    ids: list[str]
    start: Any
    context: RunContext
    inputs: _Replay
    need: Data | None = None
    refusal: str = ""
    outcome: Outcome | None = None


def run_of(session: Session, body: Data) -> Data:
    """Returns the steps so far, the table as it stands, and what the play needs next."""
    try:
        ruleset = _ruleset(session)
        run = _run(ruleset, body)
    except CannotEdit as reason:
        return {"reason": str(reason)}
    now = run.outcome.after if run.outcome else run.context.state if run.need else None
    shown = Outcome(ruleset, run.start, run.start if now is None else now, ())
    return {
        "steps": [step._asdict() for step in run.context.steps],
        "need": run.need,
        "refused": run.refusal,
        "rows": shown.rows(),
        "pending": [f"{ruleset.name(each.phase)}: {each.text}" for each in shown.pending],
        "state": run.outcome and state_data(run.outcome.after),
        "odds": _odds(ruleset, run) if body.get("odds") and run.need else None,
    }


def _odds(ruleset: Ruleset, run: _Run) -> Data:
    """Returns the chances from here on: of the next rolls, or of what follows each answer."""
    need, choices = run.need or {}, run.inputs.choices
    budget = Budget(limits.JOB_STEPS)
    try:
        if "die" in need:
            return {"head": ("Result", "Chance"), "rows": _chances(ruleset, run, choices, budget)}
        rows = [
            (label, *row)
            for id_, label in need["options"]
            for answers in [choices | {need["key"]: [*choices.get(need["key"], []), id_]}]
            for row in _chances(ruleset, run, answers, budget)
        ]
        return {"head": ("Answer", "Result", "Chance"), "rows": rows}
    except (Refused, ScriptError) as error:
        return {"reason": str(error)}


def _chances(
    ruleset: Ruleset, run: _Run, choices: dict[str, list[str]], budget: Budget
) -> list[tuple[str, ...]]:
    """Returns each result with its chance. If a question lies ahead, a result is the steps up to it."""

    def steps_ahead(context: RunContext) -> str:
        end = ""
        try:
            play(context, run.ids, run.start)
        except (MissingInput, Refused) as stop:
            end = str(stop)
        return " ".join([*(step.text for step in context.steps[len(run.context.steps) :]), end]).strip()

    dice = run.inputs.rolled
    try:
        chances = odds_of_play(ruleset, run.ids, run.start, choices=choices, dice=dice, budget=budget)
        sampled = f", sampled from {chances.runs:,} plays" if chances.runs else ""
        return [(result, chance + sampled) for result, chance in chances.grid().rows]
    except MissingInput:
        ahead = odds(ruleset, steps_ahead, choices, dice, budget).items()
        return [(text, f"{chance} ({percent(chance)})" if chance < 1 else "100%") for text, chance in ahead]


def example_of(session: Session, body: Data) -> tuple[str, Data]:
    """Returns a finished play as a worked example, and an id for it. Raises CannotEdit."""
    ruleset, title = _ruleset(session), " ".join(member(body, "title", str).split())
    run, edition = _run(ruleset, body), ruleset.edition
    if run.need or not run.ids or not title:
        raise CannotEdit("Finish the play and give it a title first.")
    before = state_data(run.start)
    named = (
        each["name"] for each in setup_of(session)["states"] if each["state"] == before and edition.states
    )
    example = {
        "title": title.replace("$", "$$"),
        "variants": None if edition.is_default else list(edition.variants),
        "play": run.ids,
        "state": next(named, before),
        "dice": run.inputs.rolled or None,
        "choices": run.inputs.choices or None,
        "expect": run.outcome and (_changes(before, state_data(run.outcome.after)) or None),
        "refused": run.refusal or None,
    }
    typed = _as_typed({key: value for key, value in example.items() if value is not None})
    try:
        result = run_example(
            Binder(Report()).bind_strict(Example, to_tree(typed), "example"), ruleset, Report()
        )
    except Invalid:
        result = None
    if not result or result.differences:
        why = (
            "it shuffles a pile, and an example never does"
            if run.inputs.has_shuffled
            else "it would not repeat"
        )
        raise CannotEdit(f"This play cannot be an example: {why}.")
    stem, taken = make_id(title) or "example", edition.definition.examples
    ids = (stem if number == 1 else f"{stem}_{number}" for number in range(1, len(taken) + 2))
    return next(id_ for id_ in ids if id_ not in taken), typed


def _changes(before: Any, after: Any) -> Any:
    """Returns the parts of `after` that differ, as `expect` takes them. A list's entries go by name."""
    if isinstance(before, list) and isinstance(after, list) and all(map(_has_name, [*before, *after])):
        by_name = [{entry["name"]: entry for entry in side} for side in (before, after)]
        return (after and _changes(*by_name)) or after
    if not (isinstance(before, dict) and isinstance(after, dict) and after):
        return after
    differing = (key for key in before | after if before.get(key) != after.get(key))
    return {key: _changes(before.get(key), after.get(key)) for key in differing}


def _has_name(entry: Any) -> bool:
    return isinstance(entry, dict) and isinstance(entry.get("name"), str)


def _as_typed(data: Any) -> Any:
    if isinstance(data, dict):
        return {str(key): _as_typed(value) for key, value in data.items()}
    if isinstance(data, list | tuple):
        return list(map(_as_typed, data))
    return ABSENT if data is None else str(data).lower() if isinstance(data, bool) else str(data)


def _run(ruleset: Ruleset, body: Data) -> _Run:
    ids, report = member(body, "ids", list), Report()
    if not all(isinstance(id_, str) for id_ in ids):
        raise HTTPException(400, "Send a list of ids.")
    if unknown := [id_ for id_ in ids if id_ not in playable(ruleset.edition)]:
        raise CannotEdit(f"This edition has no `{unknown[0]}` to play.")
    try:
        start = read_state(to_tree(member(body, "state", dict)), ruleset, report)
        if report.failed():
            raise Invalid
        validate(start, ruleset)
    except (Invalid, RecursionError):
        raise CannotEdit(" ".join(each.message for each in report) or "This is no position.") from None
    except Refused as refusal:
        raise CannotEdit(str(refusal)) from None
    inputs = _Replay(member(body, "inputs", list, []), member(body, "seed", int, 0))
    run = _Run(ids, start, RunContext(ruleset, inputs), inputs)
    try:
        run.outcome = play(run.context, ids, start)
    except _NeedsInput as stop:
        run.need = stop.need
    except Refused as refusal:
        run.refusal = str(refusal)
    except ScriptError as error:
        raise CannotEdit(str(error.diagnostic())) from None
    return run


def _ruleset(session: Session) -> Ruleset:
    if not session.loaded or not session.loaded.ruleset or session.failed_to_read:
        raise CannotEdit("Mend the errors first." if session.failed else "This game has nothing to play.")
    return session.loaded.ruleset
