"""A card played for its event."""

from cardgen.engine.context import RunContext
from cardgen.games.twilight_struggle.asking import run_rule_with
from cardgen.games.twilight_struggle.facts import OTHER, SCORING, WAR_CARDS
from cardgen.games.twilight_struggle.scoring import score_region
from cardgen.games.twilight_struggle.state import State


def resolve_event(state: State, context: RunContext, card: str) -> State:
    if card in context.ruleset.value(WAR_CARDS):
        return context.run(card, state)
    if card == SCORING:
        return run_rule_with(state, context, score_region)
    if card != OTHER:
        context.say(f"The players resolve {context.ruleset.name(card)} as its card says.")
    return state
