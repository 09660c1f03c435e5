"""The frame of a game: setup, the start and end of a Turn, the election and the verdict."""

from dataclasses import replace
from typing import Annotated

from cardgen.engine.context import RunContext
from cardgen.engine.kinds import CardOrRule, Die, DieTable, Faces
from cardgen.engine.spec import Refused
from cardgen.games.gorbachev.acting import in_play, pick
from cardgen.games.gorbachev.board import (
    ASSETS,
    DECK,
    PATHS,
    SEASONS,
    President,
    Season,
    Whereabouts,
    boxes_of,
    marker_name,
    years,
)
from cardgen.games.gorbachev.coup import defect
from cardgen.games.gorbachev.state import State
from cardgen.model.binding import Natural


def follow(state: State, context: RunContext, *, order: tuple[CardOrRule, ...]) -> State:
    for id_ in order:
        state = context.run(id_, state)
    return state


@in_play
def set_up(state: State, context: RunContext, *, people_box: Natural, asset_box: Natural) -> State:
    """Only what is known of the setup. Every other piece stays as the state has it."""
    ruleset = context.ruleset
    starts = dict.fromkeys(ruleset.value(PATHS), people_box) | dict.fromkeys(ruleset.value(ASSETS), asset_box)
    for marker, box in starts.items():
        if box not in boxes_of(marker, ruleset)[1:]:
            raise Refused(f"There is no safe box {box} for {marker_name(marker, ruleset)} to start in.")
        context.say(f"{marker_name(marker, ruleset)} starts in box {box}.")
        state = state.moved(marker, box)
    context.say(
        f"The deck holds {ruleset.amount(ruleset.value(DECK), 'cards')}. Set up the rest by the full rules."
    )
    return replace(state, cards_left=ruleset.value(DECK), season=None, year=None, president=None)


@in_play
def draw_card(state: State, context: RunContext) -> State:
    ruleset = context.ruleset
    if not state.cards_left:
        raise Refused("There is no card left to draw.")
    season, year = _next_turn(state, context)
    context.say(f"You draw the top card. It is {ruleset.name(season)} {year}.")
    state = replace(state, cards_left=state.cards_left - 1, season=season, year=year)
    unspent = ruleset.amount(state.efforts, "efforts")
    if state.efforts and not context.confirm(
        "keep_efforts", f"By the full rules, do you keep your {unspent}?"
    ):
        context.say(f"You lose {unspent} left over.")
        return replace(state, efforts=0)
    return state


@in_play
def locate_gorbachev(
    state: State, context: RunContext, *, present: Whereabouts, absent: tuple[Whereabouts, ...]
) -> State:
    leader = context.ruleset.name("gorbachev")
    where = pick(context, "gorbachev", f"By the full rules, where is {leader} now?", (present, *absent))
    context.say(f"{leader} is {context.ruleset.name(where)}.")
    return replace(state, gorbachev=where)


@in_play
def factionalism(state: State, context: RunContext) -> State:
    question = f"By the full rules, how many of the {state.support} in {context.ruleset.name_with_article('support')} desert you?"
    if count := context.number("deserters", question, range(state.support + 1)):
        return defect(count, state, context)
    context.say("Nobody deserts you.")
    return state


@in_play
def hold_election(
    state: State,
    context: RunContext,
    *,
    season: Season,
    year: Natural,
    die: Die,
    winner: Annotated[dict[Faces, President], DieTable("die")],
) -> State:
    ruleset = context.ruleset
    if state.president:
        context.say(f"There is no election: {ruleset.name(state.president)} has already won it.")
        return state
    if (state.season, state.year) != (season, year):
        context.say(f"There is no election: it belongs to {ruleset.name(season)} {year} alone.")
        return state
    face = context.roll(die, "the election")
    president = next(name for faces, name in winner.items() if face in faces)
    context.say(f"The die shows {face}: {ruleset.name(president)} is elected.")
    return replace(state, president=president)


@in_play
def end_turn(state: State, context: RunContext, *, again: CardOrRule, finish: CardOrRule) -> State:
    if state.cards_left:
        left = context.ruleset.amount(state.cards_left, "cards")
        context.say(f"With {left} left, play goes on: {context.ruleset.name(again)}.")
        return state
    context.say("No card is left, so the game ends.")
    return context.run(finish, state)


@in_play
def judge_victory(state: State, context: RunContext) -> State:
    if state.cards_left:
        context.say(
            f"It is too soon to score, with {context.ruleset.amount(state.cards_left, 'cards')} left."
        )
        return state
    won = context.confirm("victory", "Count your victory points by the full rules. Have you won?")
    context.say("You win." if won else "You lose on points.")
    return replace(state, result="won" if won else "lost")


def _next_turn(state: State, context: RunContext) -> tuple[str, int]:
    """The source gives the last season no year, so the year is asked on both sides of it."""
    seasons, possible = context.ruleset.value(SEASONS), list(years(context.ruleset))
    track = context.ruleset.name_with_article("turn_track")
    if state.season is None or state.year is None:
        season = pick(context, "season", f"With which season does {track} begin?", seasons)
    else:
        season = seasons[(seasons.index(state.season) + 1) % len(seasons)]
        if seasons[-1] not in (state.season, season):
            return season, state.year
        possible = [year for year in possible if year - state.year in (0, 1)]
    return season, context.number(
        "year", f"Which year does {track} show for this {context.ruleset.name(season)}?", possible
    )
