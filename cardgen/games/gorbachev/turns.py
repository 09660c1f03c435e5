"""The verbs of a Gorbachev Turn: the calendar, Efforts, the State Assets' bonuses and the game's end."""

from dataclasses import replace
from typing import Annotated

from cardgen.engine.context import RunContext
from cardgen.engine.kinds import CardOrRule, Die, DieTable, Faces
from cardgen.engine.ruleset import Effect, Ruleset
from cardgen.engine.spec import Refused
from cardgen.games.gorbachev.moves import (
    EARN,
    apply_penalties,
    ask_efforts,
    defect,
    move_marker,
    move_up,
    only_in_play,
    pick,
    pick_legal,
    pick_or_stop,
    refuse_if,
)
from cardgen.games.gorbachev.state import (
    ASSETS,
    DECK,
    MOSCOW,
    PATHS,
    SEASONS,
    TRACK,
    Asset,
    Doctrine,
    Path,
    President,
    Rival,
    Season,
    State,
    Whereabouts,
    boxes_of,
    in_box,
    marker_name,
    path_name,
    with_box,
    years,
)
from cardgen.model.binding import Natural

# Setup, the start and end of a Turn, and victory


def follow(state: State, context: RunContext, *, order: tuple[CardOrRule, ...]) -> State:
    """Runs some other rules, in order."""
    for id_ in order:
        state = context.run(id_, state)
    return state


@only_in_play
def set_up(state: State, context: RunContext, *, people_box: Natural, asset_box: Natural) -> State:
    """Puts the markers in their start boxes and refills the deck. Every other piece stays as it is."""
    ruleset = context.ruleset
    starts = dict.fromkeys(ruleset.value(PATHS), people_box) | dict.fromkeys(ruleset.value(ASSETS), asset_box)
    for marker, box in starts.items():
        if box not in boxes_of(marker, ruleset)[1:]:
            raise Refused(ruleset.phrase("no_box_to_start_in", box=box, marker=marker_name(marker, ruleset)))
        context.event("starts_in_box", marker=marker_name(marker, ruleset), box=box)
        state = state.moved(marker, box)
    context.event("deck_set_up", cards=ruleset.amount(ruleset.value(DECK), "cards"))
    return replace(state, cards_left=ruleset.value(DECK), season=None, year=None, president=None)


@only_in_play
def draw_card(state: State, context: RunContext) -> State:
    """Draws a card, and moves on to the next season."""
    ruleset = context.ruleset
    if not state.cards_left:
        raise Refused(ruleset.phrase("no_card_left"))
    season, year = _next_turn(state, context)
    context.event("draws_card", season=ruleset.name(season), year=year)
    state = replace(state, cards_left=state.cards_left - 1, season=season, year=year)
    unspent = ruleset.amount(state.efforts, "efforts")
    if state.efforts and not context.confirm(
        "keep_efforts", ruleset.phrase("ask_keep_efforts", efforts=unspent)
    ):
        context.event("loses_efforts", efforts=unspent)
        return replace(state, efforts=0)
    return state


@only_in_play
def locate_gorbachev(
    state: State, context: RunContext, *, present: Whereabouts, absent: tuple[Whereabouts, ...]
) -> State:
    """Asks where Gorbachev is."""
    leader = context.ruleset.name("gorbachev")
    where = pick(
        context, "gorbachev", context.ruleset.phrase("ask_whereabouts", leader=leader), (present, *absent)
    )
    context.event("whereabouts", leader=leader, where=context.ruleset.name(where))
    return replace(state, gorbachev=where)


@only_in_play
def factionalism(state: State, context: RunContext) -> State:
    """Asks how many Politicians desert, and moves them to Opposition."""
    question = context.ruleset.phrase(
        "ask_deserters", count=state.support, support=context.ruleset.name_with_article("support")
    )
    if count := context.number("deserters", question, range(state.support + 1)):
        return defect(count, state, context)
    context.event("nobody_deserts")
    return state


@only_in_play
def hold_election(
    state: State,
    context: RunContext,
    *,
    season: Season,
    year: Natural,
    die: Die,
    winner: Annotated[dict[Faces, President], DieTable("die")],
) -> State:
    """Rolls for the US president, if it is the election's season and year."""
    ruleset = context.ruleset
    if state.president:
        context.event("election_is_past", president=ruleset.name(state.president))
        return state
    if (state.season, state.year) != (season, year):
        context.event("election_not_due", season=ruleset.name(season), year=year)
        return state
    face = context.roll(die, ruleset.phrase("roll_for_election"))
    president = next(name for faces, name in winner.items() if face in faces)
    context.event("elected", face=face, president=ruleset.name(president))
    return replace(state, president=president)


@only_in_play
def end_turn(state: State, context: RunContext, *, again: CardOrRule, finish: CardOrRule) -> State:
    """Ends the Turn, and runs `finish` if no card is left."""
    if state.cards_left:
        left = context.ruleset.amount(state.cards_left, "cards")
        context.event("play_goes_on", cards=left, again=context.ruleset.name(again))
        return state
    context.event("game_ends")
    return context.run(finish, state)


@only_in_play
def judge_victory(state: State, context: RunContext) -> State:
    """Asks whether the game is won, once no card is left."""
    if state.cards_left:
        context.event("too_soon_to_score", cards=context.ruleset.amount(state.cards_left, "cards"))
        return state
    won = context.confirm("victory", context.ruleset.phrase("ask_victory"))
    context.event("wins" if won else "loses_on_points")
    return replace(state, result="won" if won else "lost")


def _next_turn(state: State, context: RunContext) -> tuple[str, int]:
    """Returns the next season and year.

    The source gives the last season no year, so the year is asked on both sides of it.
    """
    seasons, possible = context.ruleset.value(SEASONS), list(years(context.ruleset))
    track = context.ruleset.name_with_article("turn_track")
    if state.season is None or state.year is None:
        season = pick(context, "season", context.ruleset.phrase("ask_season", track=track), seasons)
    else:
        season = seasons[(seasons.index(state.season) + 1) % len(seasons)]
        if seasons[-1] not in (state.season, season):
            return season, state.year
        possible = [year for year in possible if year - state.year in (0, 1)]
    return season, context.number(
        "year", context.ruleset.phrase("ask_year", track=track, season=context.ruleset.name(season)), possible
    )


# Receiving and spending Efforts


@only_in_play
def receive_efforts(state: State, context: RunContext) -> State:
    """Asks how many Efforts the card gives, and adds them."""
    return gain_efforts(ask_efforts(context, "efforts", "ask_efforts_for_card"), state, context)


@only_in_play
def spend_efforts(state: State, context: RunContext, *, efforts: Natural, more: CardOrRule) -> State:
    """Spends Efforts on moving markers up, until the player stops. The rule `more` earns more of them."""
    ruleset = context.ruleset
    while not state.over:
        reasons = {marker: _cannot_try(marker, efforts, state, ruleset) for marker in state.boxes}
        question = ruleset.phrase("ask_spend", efforts=ruleset.amount(state.efforts, "efforts"))
        if not (answer := pick_or_stop(context, "spend", question, reasons | {EARN: ""})):
            break
        if answer == EARN:
            state = context.run(more, state)
        elif not _blocked(answer, state, context):
            state = _attempt(answer, efforts, state, context)
    return state


@only_in_play
def rivals_block(state: State, context: RunContext, *, who: tuple[Rival, ...]) -> State:
    """States which rivals may block an Effort. Played alone, it says where each of them is."""
    for rival in who:
        name = context.ruleset.name(rival)
        if path := state.rivals.get(rival):
            context.event("rival_may_block", rival=name, path=path_name(path, context.ruleset))
        else:
            context.event("rival_not_in_way", rival=name)
    return state


def gain_efforts(count: int, state: State, context: RunContext) -> State:
    """Adds some Efforts."""
    context.event("gains_efforts", efforts=context.ruleset.amount(count, "efforts"))
    return replace(state, efforts=state.efforts + count)


def _cannot_try(marker: str, cost: int, state: State, ruleset: Ruleset) -> str:
    if state.efforts < cost:
        return ruleset.phrase("too_few_efforts", efforts=ruleset.amount(cost, "efforts"), count=state.efforts)
    if state.boxes[marker] == boxes_of(marker, ruleset)[-1]:
        return ruleset.phrase("no_box_above", marker=marker_name(marker, ruleset))
    return ""


def _blocked(marker: str, state: State, context: RunContext) -> bool:
    present = [rival for rival, path in state.rivals.items() if path == marker]
    if not present or not (effect := context.find_clause(rivals_block)):
        return False
    for rival in (rival for rival in effect.arguments["who"] if rival in present):
        name, where = context.ruleset.name(rival), path_name(marker, context.ruleset)
        if context.confirm("blocked", context.ruleset.phrase("ask_blocked", rival=name, path=where)):
            with context.attribute_to(effect.clause.path):
                context.event("rival_blocks", rival=name, path=where)
            return True
    return False


def _attempt(marker: str, cost: int, state: State, context: RunContext) -> State:
    context.event(
        "spends_efforts",
        efforts=context.ruleset.amount(cost, "efforts"),
        marker=marker_name(marker, context.ruleset),
    )
    state = replace(state, efforts=state.efforts - cost)
    if context.confirm("works", context.ruleset.phrase("ask_works")):
        return move_marker(move_up, marker, state, context)
    context.event("attempt_fails")
    return state


# Earning more Efforts


@only_in_play
def earn_efforts(state: State, context: RunContext, *, ways: tuple[CardOrRule, ...]) -> State:
    """Offers each open way to earn Efforts, until the player stops."""
    ruleset = context.ruleset
    question = ruleset.phrase("ask_earn", effort=ruleset.name("effort"))
    while not state.over:
        reasons = dict.fromkeys(ways, "") | {
            effect.clause.owner: reason
            for effect in ruleset.effects.values()
            if effect.clause.owner in ways and (reason := _why_closed(effect, state, ruleset))
        }
        if not (way := pick_or_stop(context, "earn", question, reasons)):
            context.event("stops_earning", efforts=ruleset.amount(state.efforts, "efforts"))
            break
        state = context.run(way, state)
    return state


@only_in_play
def make_speech(state: State, context: RunContext, *, not_while: Whereabouts) -> State:
    """Earns Efforts by a speech, unless Gorbachev is away."""
    _refuse_if_closed(state, context)
    context.event("makes_speech", gorbachev=context.ruleset.name("gorbachev"))
    return gain_efforts(ask_efforts(context, "earned", "ask_efforts_for_speech"), state, context)


@only_in_play
def spend_kgb(state: State, context: RunContext, *, kgb: Natural, efforts: Natural) -> State:
    """Trades KGB for Efforts."""
    _refuse_if_closed(state, context)
    context.event("spends_kgb", kgb=context.ruleset.amount(kgb, "kgb"))
    return gain_efforts(efforts, replace(state, kgb=state.kgb - kgb), context)


@only_in_play
def sign_treaty(state: State, context: RunContext, *, hurts: Asset) -> State:
    """Trades units for Efforts, and moves an Asset down as the full rules say."""
    ruleset, held = context.ruleset, {"army": state.armies, "nuke": state.nukes}
    _refuse_if_closed(state, context)
    _ask_doctrine(state, context)
    reasons = {
        unit: "" if held[unit] else ruleset.phrase("no_unit_left", unit=ruleset.name(unit)) for unit in held
    }
    unit = pick_legal(context, "unit", ruleset.phrase("ask_unit"), reasons)
    count = context.number("units", ruleset.phrase("ask_units", held=held[unit]), range(1, held[unit] + 1))
    context.event("gives_up_units", count=count, unit=ruleset.name(unit))
    left = held[unit] - count
    state = replace(state, armies=left) if unit == "army" else replace(state, nukes=left)
    state = gain_efforts(ask_efforts(context, "earned", "ask_efforts_for_treaty"), state, context)
    return apply_penalties([hurts], state, context)


@only_in_play
def release_ally(state: State, context: RunContext, *, hurts: Asset) -> State:
    """Trades an ally for Efforts, and moves an Asset or the People down as the full rules say."""
    _refuse_if_closed(state, context)
    _ask_doctrine(state, context)
    context.event("releases_ally", warsaw_pact=context.ruleset.name("warsaw_pact"))
    state = gain_efforts(ask_efforts(context, "earned", "ask_efforts_for_ally"), state, context)
    return apply_penalties(
        [hurts, *context.ruleset.value(PATHS)], replace(state, allies=state.allies - 1), context
    )


@only_in_play
def limit_concessions(state: State, context: RunContext, *, under: Doctrine) -> State:
    """States the doctrine that limits concessions. Played alone, it says whether the limit holds."""
    doctrine = context.ruleset.name_with_article(state.doctrine)
    context.event(
        "doctrine_limits" if state.doctrine == under else "doctrine_does_not_limit", doctrine=doctrine
    )
    return state


def _ask_doctrine(state: State, context: RunContext) -> None:
    limit, doctrine = (
        context.find_clause(limit_concessions),
        context.ruleset.name_with_article(state.doctrine),
    )
    limited = limit and state.doctrine == limit.arguments["under"]
    if limited and not context.confirm(
        "allowed", context.ruleset.phrase("ask_concession_allowed", doctrine=doctrine)
    ):
        raise Refused(context.ruleset.phrase("concession_ruled_out", doctrine=doctrine))


def _refuse_if_closed(state: State, context: RunContext) -> None:
    refuse_if(_why_closed(context.ruleset.effects[context.clause], state, context.ruleset))


def _why_closed(effect: Effect, state: State, ruleset: Ruleset) -> str:
    """Returns why a way to earn Efforts is closed, or nothing if it is open."""
    name, arguments = ruleset.name, effect.arguments
    if effect.verb is make_speech and state.gorbachev == arguments["not_while"]:
        return ruleset.phrase("cannot_make_speech", gorbachev=name("gorbachev"), where=name(state.gorbachev))
    if effect.verb is spend_kgb and state.kgb < arguments["kgb"]:
        return ruleset.phrase("too_few_kgb", kgb=ruleset.amount(arguments["kgb"], "kgb"), count=state.kgb)
    if effect.verb is sign_treaty and not (state.armies or state.nukes):
        return ruleset.phrase("no_units_left", army=name("army"), nuke=name("nuke"))
    if effect.verb is release_ally and not state.allies:
        return ruleset.phrase("no_ally_left", warsaw_pact=name("warsaw_pact"))
    return ""


# The State Assets' bonuses


@only_in_play
def offer_bonuses(state: State, context: RunContext) -> State:
    """Offers each Asset's bonus that is due, until the player stops."""
    ruleset = context.ruleset
    offered = {
        effect.arguments["asset"]: effect.clause.owner for effect in ruleset.clauses_with_verb(cash_in)
    }
    while due := due_bonuses(state, ruleset):
        reasons = {asset: _no_bonus(asset, rule, state, ruleset) for asset, rule in offered.items()}
        if not (asset := pick_or_stop(context, "bonus", ruleset.phrase("ask_bonus"), reasons)):
            context.event("keeps_rotated", assets=", ".join(map(ruleset.name, due)))
            return state
        state = context.run(offered[asset], state)
    context.event("no_bonus_left")
    return state


@only_in_play
def cash_in(state: State, context: RunContext, *, asset: Asset) -> State:
    """Turns an Asset's marker upright for its bonus, and refuses if none is due."""
    refuse_if(_no_bonus(asset, context.ruleset.effects[context.clause].clause.owner, state, context.ruleset))
    context.event("turns_upright", marker=marker_name(asset, context.ruleset))
    return replace(state, rotated=state.rotated - {asset})


@only_in_play
def place_demonstration(state: State, context: RunContext, *, demonstrations: Natural) -> State:
    """Adds pro-government demonstrations."""
    context.event(
        "places_demonstrations", demonstrations=context.ruleset.amount(demonstrations, "demonstrations")
    )
    return replace(state, demonstrations=state.demonstrations + demonstrations)


@only_in_play
def place_vremya(state: State, context: RunContext, *, vremya: Natural) -> State:
    """Asks for a Path, and puts Vremya markers on it."""
    ruleset = context.ruleset
    path = pick(
        context,
        "path",
        ruleset.phrase("ask_vremya_path", vremya=ruleset.name("vremya")),
        ruleset.value(PATHS),
    )
    context.event("places_vremya", vremya=ruleset.amount(vremya, "vremya"), path=path_name(path, ruleset))
    return replace(state, vremya=state.vremya | {path: state.vremya.get(path, 0) + vremya})


@only_in_play
def place_mvd(state: State, context: RunContext, *, mvd: Natural, not_on: tuple[Path, ...]) -> State:
    """Asks for a controlled box, and puts MVD units in it."""
    ruleset, unit = context.ruleset, context.ruleset.name("mvd")
    reasons = {path: _no_room_on(path, not_on, state, ruleset) for path in state.people}
    path = pick_legal(
        context, "path", ruleset.phrase("ask_mvd_path", path_term=ruleset.name("path"), unit=unit), reasons
    )
    reasons = {str(box): _no_room_in(path, box, state, ruleset) for box in boxes_of(path, ruleset)}
    box = int(
        pick_legal(context, "box", ruleset.phrase("ask_mvd_box", path=path_name(path, ruleset)), reasons)
    )
    context.event("places_mvd", mvd=ruleset.amount(mvd, "mvd"), box=box, path=path_name(path, ruleset))
    return replace(state, mvd=with_box(state.mvd, path, box, in_box(state.mvd, path, box) + mvd))


def due_bonuses(state: State, ruleset: Ruleset) -> list[str]:
    """Returns the Assets that can be cashed in now."""
    return [
        effect.arguments["asset"]
        for effect in ruleset.clauses_with_verb(cash_in)
        if not _no_bonus(effect.arguments["asset"], effect.clause.owner, state, ruleset)
    ]


def _no_bonus(asset: str, rule: str, state: State, ruleset: Ruleset) -> str:
    marker, top = marker_name(asset, ruleset), ruleset.value(TRACK).top
    if state.assets.get(asset) != top:
        return ruleset.phrase("no_bonus_below_top", marker=marker, top=top)
    if asset not in state.rotated:
        return ruleset.phrase("no_bonus_upright", marker=marker)
    for effect in (effect for effect in ruleset.clauses_with_verb(place_mvd) if effect.clause.owner == rule):
        if all(_no_room_on(path, effect.arguments["not_on"], state, ruleset) for path in state.people):
            return ruleset.phrase("no_bonus_without_room", marker=marker, mvd=ruleset.name("mvd"))
    return ""


def _no_room_on(path: str, not_on: tuple[str, ...], state: State, ruleset: Ruleset) -> str:
    if path in not_on:
        return ruleset.phrase("mvd_not_on_path", mvd=ruleset.name("mvd"), path=path_name(path, ruleset))
    if all(_no_room_in(path, box, state, ruleset) for box in boxes_of(path, ruleset)):
        return ruleset.phrase("no_free_box", pravda=ruleset.name("pravda"), path=path_name(path, ruleset))
    return ""


def _no_room_in(path: str, box: int, state: State, ruleset: Ruleset) -> str:
    if box == MOSCOW:
        return ruleset.phrase(
            "mvd_not_in_moscow", mvd=ruleset.name("mvd"), moscow=ruleset.name_with_article("moscow")
        )
    if box not in state.controlled.get(path, ()):
        return ruleset.phrase("box_not_controlled", box=box, path=path_name(path, ruleset))
    if in_box(state.pravda, path, box):
        return ruleset.phrase(
            "mvd_not_with_pravda", mvd=ruleset.name("mvd"), box=box, pravda=ruleset.name("pravda")
        )
    return ""
