"""Who acts first, and what a claimant's first card may be (4.5 D)."""

from dataclasses import replace

from cardgen.engine.context import RunContext
from cardgen.engine.spec import Refused
from cardgen.games.twilight_struggle.asking import listed
from cardgen.games.twilight_struggle.atlas import Side
from cardgen.games.twilight_struggle.facts import EVENT, SCORING, WAR_CARDS, NamedEvent, Use
from cardgen.games.twilight_struggle.state import State


def act_first(state: State, context: RunContext, *, side: Side) -> State:
    context.say(f"{context.ruleset.name_with_article(side)} acts first.")
    return replace(state, initiative=side, claimed=False)


def keep_initiative(state: State, context: RunContext, *, at_start: Side) -> State:
    if state.cards_played:
        raise Refused("The initiative is claimed before the headlines, and this turn's have been played.")
    if state.claimed:
        raise Refused("The initiative has been claimed already this turn.")
    holder = at_start if state.turn == 1 else state.initiative
    context.say(
        f"{context.ruleset.name_with_article(holder)} holds the initiative as turn {state.turn} begins."
    )
    return replace(state, initiative=holder)


def claim_initiative(state: State, context: RunContext) -> State:
    leader, the = state.leader, context.ruleset.name_with_article
    if leader is None or leader == state.initiative or state.turn == 1:
        why = "The first turn's initiative is fixed" if state.turn == 1 else "Nobody leads on VP"
        if leader == state.initiative:
            why = f"The VP leader, {the(leader)}, holds the initiative already"
        context.choose(
            "claim", "Is there a claim?", ["no"], barred={"yes": f"{why}, so no claim can be made."}
        )
        context.say(f"{why}, so there is no claim.")
        return state
    leads = f"{the(leader)} leads by {context.ruleset.amount(abs(state.vp), 'vp')}"
    if not context.confirm("claim", f"As {leads}, does it claim the initiative?"):
        context.say(f"{leads} but makes no claim.")
        return state
    context.say(f"{leads} and claims the initiative.")
    return replace(state, initiative=leader, claimed=True)


def limit_first_card(state: State, context: RunContext, *, barred: tuple[Use, ...], free: Use) -> State:
    """A standing rule."""
    if state.claimed:
        context.say(
            f"Its first card may go to {context.ruleset.name_with_article(free)}, but not to "
            f"{listed(map(context.ruleset.name_with_article, barred), 'or')}, nor to an event that changes influence."
        )
    return state


def allow_indirect_events(state: State, context: RunContext, *, events: tuple[NamedEvent, ...]) -> State:
    """A standing rule."""
    if state.claimed:
        context.say(f"It may open with {listed(map(context.ruleset.name, events), 'or')}.")
    return state


def first_player(state: State, context: RunContext) -> Side:
    fixed = context.find_clause(act_first)
    side: Side = fixed.arguments["side"] if fixed else state.initiative
    return side


def is_limited(state: State, side: Side) -> bool:
    """Whether the side's next card is the first of a claimant."""
    return state.claimed and side == state.initiative and not state.player(side).rounds


def voids_round(context: RunContext, card: str, use: str) -> bool:
    """Whether a claimant's first card is illegal. If so, it says why."""
    if not (limit := context.find_clause(limit_first_card)) or use == limit.arguments["free"]:
        return False
    if use in limit.arguments["barred"]:
        why = f"be spent on {context.ruleset.name_with_article(use)}"
    elif use == EVENT and _changes_influence(context, card):
        why = "be an event that changes influence"
    else:
        return False
    with context.attribute_to(limit.clause.path):
        context.say(f"A claimant’s first card may not {why}. It has no effect, and the round is void.")
    return True


def _changes_influence(context: RunContext, card: str) -> bool:
    if card in context.ruleset.value(WAR_CARDS):
        return True
    indirect = context.find_clause(allow_indirect_events)
    if card == SCORING or (indirect and card in indirect.arguments["events"]):
        return False
    return context.confirm("changes_influence", "Does the event's own text place or remove influence?")
