"""When Card 68 may be played, and what it does at once."""

from dataclasses import replace
from typing import Annotated

from cardgen.engine.context import RunContext
from cardgen.engine.kinds import CardOrRule, Die, DieTable, Faces
from cardgen.engine.spec import Refused
from cardgen.games.kremlin.board import listed, names
from cardgen.games.kremlin.duties import following
from cardgen.games.kremlin.moves import add_stress, holders, send
from cardgen.games.kremlin.phases import after, completed
from cardgen.games.kremlin.purge import roll_purge, succeed
from cardgen.games.kremlin.state import Purge, State
from cardgen.games.kremlin.vocabulary import SIBERIA, WALL, Office, Offices, Phase, Place
from cardgen.model.binding import Natural

SUICIDE = "takes his own life and goes"


def answer_purge(state: State, context: RunContext, *, phase: Phase, against: Office) -> State:
    """A state that names no purge is taken to have just announced the one that the card needs."""
    ruleset, state = context.ruleset, completed(state, context.ruleset)
    if state.game_over:
        raise Refused("The game is over.")
    if state.coup:
        raise Refused("The coup has already taken place, and a game has only one.")
    if state.phase != phase:
        raise Refused(
            f"The card is played in the {ruleset.name(phase)}, not in the {ruleset.name(state.phase)}."
        )
    if not state.at(against):
        raise Refused(
            f"The card answers a purge of {ruleset.name_with_article(against)}, and that office is vacant."
        )
    purge = state.purge or Purge(state.at(against)[0].name)
    if state[purge.target].at != against:
        raise Refused(
            f"The card answers only a purge of {ruleset.name_with_article(against)}, not one of {purge.target}."
        )
    if purge.rolled:
        raise Refused("The card must be played before the die is rolled.")
    context.say(f"The card answers a purge of {ruleset.name(against)} {purge.target}.")
    return replace(state, purge=purge)


def require_one_faction(state: State, context: RunContext, *, who: Offices) -> State:
    demand = (
        f"One faction must control {listed([context.ruleset.name_with_article(office) for office in who])}"
    )
    for office in who:
        if not state.at(office):
            raise Refused(f"{demand}, but the office of {context.ruleset.name(office)} is vacant.")
    men = state.at(*who)
    for man in men:
        if not man.controller:
            why = "the IP on him is tied" if any(man.declared.values()) else "no IP is declared on him"
            raise Refused(f"{demand}, but nobody controls {man.name}: {why}.")
    factions = {str(man.controller) for man in men}
    if len(factions) > 1:
        raise Refused(f"{demand}, but {listed([f'{man.controller} controls {man.name}' for man in men])}.")
    context.say(f"{listed(list(factions))} controls {listed(names(men))}.")
    return state


def foil_purge(state: State, context: RunContext) -> State:
    context.say(f"The purge fails, and the {context.ruleset.name(state.phase)} ends.")
    return replace(state, purge=None, coup=True, phase=after(state.phase, context.ruleset))


def foil_purge_unless(state: State, context: RunContext, *, die: Die, on: Faces) -> State:
    if not (purge := state.purge):
        raise Refused("No purge has been announced.")
    roll = context.roll(die, f"the purge of {purge.target}")
    context.say(f"The d{die} shows {roll}.")
    if roll not in on:
        return foil_purge(state, context)
    context.say("The purge succeeds, and the card does nothing more.")
    context.stop()
    with following(context, roll_purge) as usual:
        return succeed(state, context, purge, usual["success_sp"])


def age(state: State, context: RunContext, *, who: Offices, sp: Natural) -> State:
    for man in holders(state, context, who):
        state = add_stress(state, context, man.name, sp)
    return state


def recall_chief(state: State, context: RunContext, *, crosses: Natural) -> State:
    for man in state.chiefs:
        if man.sanatorium:
            cured = min(crosses, man.illness)
            cure = f"sheds {context.ruleset.amount(cured, 'crosses')} and " if cured else ""
            context.say(f"{man.name} {cure}returns to office.")
            state = state.with_man(man.name, sanatorium=False, illness=man.illness - cured)
    return state


def age_and_exile(state: State, context: RunContext, *, who: Offices, sp: Natural, to: Place) -> State:
    for man in holders(state, context, who):
        state = send(add_stress(state, context, man.name, sp), context, man.name, to)
    return state


def age_and_suspect(state: State, context: RunContext, *, who: Offices, sp: Natural) -> State:
    for man in holders(state, context, who):
        state = add_stress(state, context, man.name, sp).with_man(man.name, suspicion=man.suspicion + 1)
        context.say(f"{man.name} takes a “?”.")
    return state


def roll_parity(context: RunContext, die: int, even: str, odd: str) -> str:
    roll = context.roll(die, "the suicide")
    office = odd if roll % 2 else even
    context.say(
        f"The d{die} shows {roll}, which is {'odd' if roll % 2 else 'even'}: {context.ruleset.name_with_article(office)}."
    )
    return office


def suicide_and_exile(state: State, context: RunContext, *, die: Die, even: Office, odd: Office) -> State:
    if state.at(even, odd):
        for man in holders(state, context, [roll_parity(context, die, even, odd)]):
            state = send(state, context, man.name, WALL, SUICIDE)
    for man in state.at(even, odd):
        state = send(state, context, man.name, SIBERIA)
    return state


def suicide_by_table(
    state: State, context: RunContext, *, die: Die, table: Annotated[dict[Faces, Office], DieTable("die")]
) -> State:
    roll = context.roll(die, "the suicide")
    office = next(office for faces, office in table.items() if roll in faces)
    context.say(f"The d{die} shows {roll}: {context.ruleset.name_with_article(office)}.")
    for man in holders(state, context, [office]):
        state = send(state, context, man.name, WALL, SUICIDE)
    return state


def apply(state: State, context: RunContext, *, rules: tuple[CardOrRule, ...]) -> State:
    for rule in rules:
        state = context.run(rule, state)
    return state
