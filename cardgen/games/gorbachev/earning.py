"""The ways to earn more Efforts."""

from dataclasses import replace

from cardgen.engine.context import RunContext
from cardgen.engine.kinds import CardOrRule
from cardgen.engine.ruleset import Effect, Ruleset
from cardgen.engine.spec import Refused
from cardgen.games.gorbachev.acting import ask_efforts, in_play, pick_legal, pick_or_stop, refuse_if
from cardgen.games.gorbachev.board import PATHS, Asset, Doctrine, Whereabouts
from cardgen.games.gorbachev.efforts import gain
from cardgen.games.gorbachev.moves import suffer
from cardgen.games.gorbachev.state import State
from cardgen.model.binding import Natural


@in_play
def earn_efforts(state: State, context: RunContext, *, ways: tuple[CardOrRule, ...]) -> State:
    ruleset = context.ruleset
    question = f"How do you earn more {ruleset.name('effort')}s?"
    while not state.over:
        variant_errors = dict.fromkeys(ways, "") | {
            effect.clause.owner: objection
            for effect in ruleset.effects.values()
            if effect.clause.owner in ways and (objection := _objection(effect, state, ruleset))
        }
        if not (way := pick_or_stop(context, "earn", question, variant_errors)):
            context.say(f"You stop at {ruleset.amount(state.efforts, 'efforts')}.")
            break
        state = context.run(way, state)
    return state


@in_play
def make_speech(state: State, context: RunContext, *, not_while: Whereabouts) -> State:
    _check(state, context)
    context.say(f"{context.ruleset.name('gorbachev')} makes a speech.")
    return gain(ask_efforts(context, "earned", "the speech, by the full rules,"), state, context)


@in_play
def spend_kgb(state: State, context: RunContext, *, kgb: Natural, efforts: Natural) -> State:
    _check(state, context)
    context.say(f"You spend {context.ruleset.amount(kgb, 'kgb')}.")
    return gain(efforts, replace(state, kgb=state.kgb - kgb), context)


@in_play
def sign_treaty(state: State, context: RunContext, *, hurts: Asset) -> State:
    ruleset, held = context.ruleset, {"army": state.armies, "nuke": state.nukes}
    _check(state, context)
    _ask_doctrine(state, context)
    variant_errors = {
        unit: "" if held[unit] else f"You have no {ruleset.name(unit)} unit left." for unit in held
    }
    unit = pick_legal(context, "unit", "Which kind of unit do you give up?", variant_errors)
    count = context.number("units", f"How many, of your {held[unit]}?", range(1, held[unit] + 1))
    context.say(f"You give up {count} of your {ruleset.name(unit)} units.")
    left = held[unit] - count
    state = replace(state, armies=left) if unit == "army" else replace(state, nukes=left)
    state = gain(ask_efforts(context, "earned", "the treaty, by the full rules,"), state, context)
    return suffer([hurts], state, context)


@in_play
def release_ally(state: State, context: RunContext, *, hurts: Asset) -> State:
    _check(state, context)
    _ask_doctrine(state, context)
    context.say(f"You let a {context.ruleset.name('warsaw_pact')} ally go.")
    state = gain(ask_efforts(context, "earned", "that, by the full rules,"), state, context)
    return suffer([hurts, *context.ruleset.value(PATHS)], replace(state, allies=state.allies - 1), context)


@in_play
def limit_concessions(state: State, context: RunContext, *, under: Doctrine) -> State:
    """A standing rule. Played alone, it says whether the limit holds."""
    verdict = "limits" if state.doctrine == under else "does not limit"
    context.say(
        f"{context.ruleset.name_with_article(state.doctrine)} is in force, and {verdict} your concessions."
    )
    return state


def _ask_doctrine(state: State, context: RunContext) -> None:
    limit, doctrine = (
        context.find_clause(limit_concessions),
        context.ruleset.name_with_article(state.doctrine),
    )
    limited = limit and state.doctrine == limit.arguments["under"]
    if limited and not context.confirm(
        "allowed", f"By the full rules, does {doctrine} allow this concession?"
    ):
        raise Refused(f"This concession is ruled out while {doctrine} is in force.")


def _check(state: State, context: RunContext) -> None:
    refuse_if(_objection(context.ruleset.effects[context.clause], state, context.ruleset))


def _objection(effect: Effect, state: State, ruleset: Ruleset) -> str:
    """Why this way is closed, if it is. A closed way is not offered either."""
    name, arguments = ruleset.name, effect.arguments
    if effect.verb is make_speech and state.gorbachev == arguments["not_while"]:
        return f"{name('gorbachev')} cannot make a speech while he is {name(state.gorbachev)}."
    if effect.verb is spend_kgb and state.kgb < arguments["kgb"]:
        return f"That takes {ruleset.amount(arguments['kgb'], 'kgb')}, and you have {state.kgb}."
    if effect.verb is sign_treaty and not (state.armies or state.nukes):
        return f"You have no {name('army')} or {name('nuke')} unit left to give up."
    if effect.verb is release_ally and not state.allies:
        return f"You have no {name('warsaw_pact')} ally left to let go."
    return ""
