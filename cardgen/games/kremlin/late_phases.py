"""The Health, Rehabilitation and Parade Phases."""

from dataclasses import replace

from cardgen.engine.context import RunContext
from cardgen.engine.kinds import Die
from cardgen.games.kremlin.board import active_in, listed, names, seated
from cardgen.games.kremlin.chiefs import agreed, pay, wave_separately
from cardgen.games.kremlin.duties import following
from cardgen.games.kremlin.moves import send
from cardgen.games.kremlin.phases import enter, has_ended, leave
from cardgen.games.kremlin.state import Politician, State
from cardgen.games.kremlin.vocabulary import (
    HEALTH,
    NOBODY,
    PARADE,
    PEOPLE,
    REHABILITATION,
    SIBERIA,
    WALL,
)
from cardgen.model.binding import Natural


def fall_ill(state: State, context: RunContext, *, fatal_crosses: Natural) -> State:
    """The health table is not in the kit, so its results are an input."""
    if has_ended(state, context):
        return state
    state = enter(state, context, HEALTH)
    while True:
        options = [*names(seated(state, context.ruleset)), NOBODY]
        if (
            name := context.choose("falls_ill", "Who takes a cross from the health table?", options)
        ) == NOBODY:
            return leave(state, context)
        state = state.with_man(name, illness=state[name].illness + 1)
        context.say(f"{name} now has {context.ruleset.amount(state[name].illness, 'crosses')}.")
        if state[name].illness >= fatal_crosses:
            state = send(state, context, name, WALL, "dies and goes")


def rehabilitate(state: State, context: RunContext, *, sp: Natural) -> State:
    if has_ended(state, context):
        return state
    state = enter(state, context, REHABILITATION)
    while active := [man for man in seated(state, context.ruleset) if man.is_active]:
        exile = context.choose("rehabilitate", "Who is rehabilitated?", [*names(state.at(SIBERIA)), NOBODY])
        if exile == NOBODY:
            break
        sponsor = state[context.choose("sponsor", f"Who sponsors {exile}?", names(active))]
        sponsors = active_in(sponsor.at, state)
        if agreed(context, sponsors, f"rehabilitate {exile}"):
            state = pay(send(state, context, exile, PEOPLE, "returns"), context, sponsors, sp)
    return leave(state, context)


def wave(
    state: State, context: RunContext, *, die: Die, sick: Natural, ill: Natural, waves: Natural
) -> State:
    if has_ended(state, context):
        return state
    state = enter(state, context, PARADE)
    if len(state.chiefs) > 1:
        with following(context, wave_separately):
            context.say("Each Chief tries to wave on his own.")
    tally = dict(state.waves)
    for chief in state.chiefs:
        if not _can_wave(chief, context, die, sick if chief.illness == 1 else ill):
            context.say(f"{chief.name} does not wave.")
        elif faction := chief.controller:
            tally[faction] = tally.get(faction, 0) + 1
            context.say(
                f"{chief.name} waves: {faction} now has {context.ruleset.amount(tally[faction], 'waves')}."
            )
        else:
            context.say(f"{chief.name} waves, but no faction controls him.")
    if winners := tuple(faction for faction, count in tally.items() if count >= waves):
        context.say(f"The game is won by {listed(winners)}.")
    return leave(replace(state, waves=tally, winners=winners, game_over=bool(winners)), context)


def _can_wave(chief: Politician, context: RunContext, die: int, needed: int) -> bool:
    if chief.sanatorium or not chief.illness:
        return not chief.sanatorium
    roll = context.roll(die, f"the wave of {chief.name}")
    context.say(f"{chief.name} needs {needed} and rolls {roll}.")
    return roll >= needed
