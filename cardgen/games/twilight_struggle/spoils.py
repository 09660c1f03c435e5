"""What a war earns: Military Ops, VP and the target's influence (7.6)."""

from dataclasses import replace

from cardgen.engine.context import RunContext
from cardgen.engine.spec import Verb
from cardgen.games.twilight_struggle.atlas import MAP, enemy
from cardgen.games.twilight_struggle.board import controls, lead
from cardgen.games.twilight_struggle.state import State, War, signed
from cardgen.games.twilight_struggle.wars import fight_a_war, war_in
from cardgen.model.binding import Natural


def settle_war(state: State, context: RunContext, *, vp: Natural, military_ops: Natural) -> State:
    war = war_in(state)
    if _earns(state, context, back_military_ops, context.ruleset.amount(military_ops, "military_ops")):
        state = state.with_player(war.side, military_ops=state.player(war.side).military_ops + military_ops)
    if not war.won:
        return state
    if _earns(state, context, back_vp, context.ruleset.amount(vp, "vp")):
        state = replace(state, vp=state.vp + signed(war.side, vp))
    if rule := context.find_clause(choose_outcome):
        with context.attribute_to(rule.clause.path):
            return _chosen_outcome(state, context, war, rule.arguments["foothold_influence"])
    if rule := context.find_clause(take_over):
        with context.attribute_to(rule.clause.path):
            taken = state.held(enemy(war.side), war.target)
            return _left_with(state, context, war, state.held(war.side, war.target) + taken)
    return state


def back_military_ops(state: State, context: RunContext) -> State:
    """A standing rule."""
    context.say("A war earns Military Ops only with a lead in the attacker.")
    return state


def back_vp(state: State, context: RunContext) -> State:
    """A standing rule."""
    context.say("A war earns VP only with a win and a lead in the attacker.")
    return state


def choose_outcome(state: State, context: RunContext, *, foothold_influence: Natural) -> State:
    """A standing rule. Played alone, it fights a war."""
    return fight_a_war(state, context)


def take_over(state: State, context: RunContext) -> State:
    """The base game's standing rule. Played alone, it fights a war."""
    return fight_a_war(state, context)


def _earns(state: State, context: RunContext, condition: Verb, prize: str) -> bool:
    war, rule = war_in(state), context.find_clause(condition)
    who = context.ruleset.name_with_article(war.side)
    if rule is None or _backed(state, war):
        context.say(f"{who} earns {prize}.")
        return True
    with context.attribute_to(rule.clause.path):
        context.say(
            f"With no {f'lead in {war.attacker}' if war.attacker else 'attacker'}, {who} forgoes {prize}."
        )
    return False


def _backed(state: State, war: War) -> bool:
    return war.attacker is not None and lead(state, war.side, war.attacker) > 0


def _chosen_outcome(state: State, context: RunContext, war: War, foothold: int) -> State:
    who, attacker = context.ruleset.name_with_article(war.side), war.attacker or "any attacker"
    amounts, barred = {"keep": state.held(war.side, war.target)}, {}
    if war.attacker and controls(state, context.ruleset, war.side, war.attacker):
        amounts["stability"] = context.ruleset.value(MAP)[war.attacker].stability
    else:
        barred["stability"] = f"That outcome is closed, as {who} does not control {attacker}."
    if _backed(state, war):
        amounts["foothold"] = foothold
    else:
        barred["foothold"] = f"That outcome is closed, as {who} has no lead in {attacker}."
    options = {name: f"{name}: {context.ruleset.amount(n, 'influence')}" for name, n in amounts.items()}
    chosen = context.choose("outcome", f"What is {who} left with in {war.target}?", options, barred=barred)
    return _left_with(state, context, war, amounts[chosen])


def _left_with(state: State, context: RunContext, war: War, amount: int) -> State:
    the, loser = context.ruleset.name_with_article, enemy(war.side)
    lost = context.ruleset.amount(state.held(loser, war.target), "influence")
    context.say(f"In {war.target}, {the(loser)} loses {lost} and {the(war.side)} is left with {amount}.")
    return state.with_influence(loser, war.target, 0).with_influence(war.side, war.target, amount)
