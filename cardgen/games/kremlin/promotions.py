"""The promotions that Card 68 puts first in the next Replacement Phase."""

from typing import Literal

from cardgen.engine.context import RunContext
from cardgen.engine.kinds import CardOrRule
from cardgen.engine.ruleset import Ruleset
from cardgen.games.kremlin.board import active_in, listed, names, tier_of, vacant_ministries
from cardgen.games.kremlin.duties import following, owe
from cardgen.games.kremlin.moves import add_stress, holders, seat
from cardgen.games.kremlin.phases import completed
from cardgen.games.kremlin.politicians import oldest
from cardgen.games.kremlin.state import Duty, State
from cardgen.games.kremlin.vocabulary import CHIEF, LEVELS, LevelId, Office, Place
from cardgen.model.binding import Natural

DECLINE = "decline"
InReplacement = Literal["replacement_phase"]


def offer_promotion(
    state: State, context: RunContext, *, phase: InReplacement, who: Office, to: LevelId
) -> State:
    men = list(holders(state, context, [who]))
    for man in men:
        context.say(f"{man.name} will have first choice of promotion in the {context.ruleset.name(phase)}.")
    return owe(state, context, men)


def offices_on_offer(duty: Duty, state: State, ruleset: Ruleset) -> list[str]:
    """Vacant or not. There are none once he is out of office, or has risen that far."""
    man, level = state[duty.who], ruleset.value(LEVELS).get(ruleset.effects[duty.clause].arguments["to"])
    if not (man.is_member and level):
        return []
    return [office for office in level.seats if tier_of(office, ruleset) < tier_of(man.at, ruleset)]


def take_promotion(state: State, context: RunContext, duty: Duty) -> State:
    ruleset = context.ruleset
    offered = offices_on_offer(duty, state, ruleset)
    vacant = [office for office in offered if office in vacant_ministries(state, ruleset)]
    if not vacant:
        context.say(f"No promotion is open to {duty.who}, so his first choice lapses.")
        return state
    options = {office: ruleset.name(office) for office in vacant} | {DECLINE: DECLINE}
    held = {o: f"The office of {ruleset.name(o)} is not vacant." for o in offered}
    office = context.choose("promotion", f"Which office does {duty.who} take?", options, held)
    if office == DECLINE:
        context.say(f"{duty.who} declines his promotion.")
        return state
    return seat(state, context, duty.who, office, ", at no cost")


def order_nominations(state: State, context: RunContext, *, phase: InReplacement, rule: CardOrRule) -> State:
    if state.chiefs:
        chiefs = listed(names(state.chiefs))
        context.say(
            f"{chiefs} will fill the vacant offices by nomination in the {context.ruleset.name(phase)}."
        )
    return owe(state, context, state.chiefs[:1])


def nominate(state: State, context: RunContext, *, first: Place, then: Place) -> State:
    state = completed(state, context.ruleset)
    rejected: list[str] = []
    while vacant := vacant_ministries(state, context.ruleset):
        pools = ([man for man in state.at(place) if man.name not in rejected] for place in (first, then))
        if not (pool := next(filter(None, pools), None)):
            break
        nominee, chiefs = oldest(pool, context).name, active_in(CHIEF, state)
        proposal = f"{nominee} as {context.ruleset.name(vacant[0])}"
        if len(chiefs) > 1 and not context.confirm("accept", f"Does {chiefs[1].name} accept {proposal}?"):
            with following(context, veto) as cost:
                context.say(f"{chiefs[1].name} rejects {proposal}.")
                state = add_stress(state, context, chiefs[0].name, cost["sp"])
            rejected.append(nominee)
        else:
            state = seat(state, context, nominee, vacant[0], ", by nomination")
    return state


def veto(state: State, context: RunContext, *, sp: Natural) -> State:
    """Stands for every nomination; `nominate` reads its argument."""
    return state
