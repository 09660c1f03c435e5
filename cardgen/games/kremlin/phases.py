"""The verbs of the base game's phases, in the order of a turn."""

from dataclasses import replace

from cardgen.engine.context import RunContext
from cardgen.engine.kinds import Die, Faces
from cardgen.engine.ruleset import Ruleset
from cardgen.engine.spec import Refused
from cardgen.games.kremlin.actions import (
    add_stress,
    age_actors,
    agreed,
    clear_deferred,
    deferred,
    deferred_for,
    enter_phase,
    has_ended,
    leave_phase,
    next_phase,
    oldest,
    or_nobody,
    pick_victim,
    retire_as_usual,
    seat,
    send,
    take_votes,
)
from cardgen.games.kremlin.coup import (
    TRIAL_VERBS,
    age_on_acquittal,
    bind_votes,
    lighten_sentence,
    offer_promotion,
    order_nominations,
    order_trials,
    roll_parity,
    suicide_after_trials,
    take_promotion,
    trials_due,
    wait_for_both_to_go,
    wave_separately,
    win_by_collapse,
)
from cardgen.games.kremlin.state import (
    CANDIDATE,
    CHIEF,
    FUNERAL,
    HEALTH,
    LEVELS,
    NOBODY,
    PARADE,
    PEOPLE,
    PURGE,
    REHABILITATION,
    REPLACEMENT,
    SIBERIA,
    SPY,
    WALL,
    Offices,
    Politician,
    Purge,
    State,
    active_in,
    first_active,
    names,
    room_at,
    seated,
    tier_of,
    tiers,
    vacant_ministries,
    with_defaults,
)
from cardgen.games.shared import clause_arguments, standing_rule
from cardgen.model.binding import Natural

# Purge Phase


def announce_purge(state: State, context: RunContext, *, by: Offices) -> State:
    """Asks the first active office in `by` whom it purges, if anyone."""
    if has_ended(state, context):
        return state
    state = enter_phase(state, context, PURGE)
    if state.purge:
        return state
    if purgers := first_active(by, state):
        who = context.ruleset.listed(names(purgers))
        others = [man for man in seated(state, context.ruleset) if man.at != purgers[0].at]
        target = pick_victim(
            state, context, "purge_target", context.ruleset.phrase("ask_purge_target", purgers=who), others
        )
        if target != NOBODY and agreed(context, purgers, "purge", target):
            context.event("purge_announced", target=target, purgers=who)
            return replace(state, purge=Purge(target, purgers[0].name))
    context.event("no_purge_attempted")
    return leave_phase(state, context)


def roll_purge(
    state: State, context: RunContext, *, die: Die, bonus: Natural, success_sp: Natural, failure_sp: Natural
) -> State:
    """Rolls for the announced purge, and ages the purger. `bonus` counts against a man in the Sanatorium."""
    if not (purge := state.purge):
        return state
    if purge.rolled:
        raise Refused(context.ruleset.phrase("purge_already_rolled"))
    victim = state[purge.target]
    needed = list(context.ruleset.value(LEVELS).values())[tier_of(victim.at, context.ruleset)].purge_number
    roll = context.roll(die, context.ruleset.phrase("roll_for_purge", target=victim.name))
    total = roll + bonus * victim.sanatorium
    shown = f"{roll} + {bonus}" if victim.sanatorium else str(roll)
    context.event(
        "purge_roll_succeeds" if total >= needed else "purge_roll_fails", shown=shown, needed=needed
    )
    if total >= needed:
        return complete_purge(state, context, purge, success_sp)
    return leave_phase(age_actors(state, context, _purgers(state, context, purge), failure_sp), context)


def complete_purge(state: State, context: RunContext, purge: Purge, sp: int) -> State:
    """Sends the target to Siberia and ages the purger. The phase stays open, as he may go on."""
    state = age_actors(state, context, _purgers(state, context, purge), sp)
    return replace(retire_as_usual(send(state, context, purge.target, SIBERIA), context), purge=None)


def _purgers(state: State, context: RunContext, purge: Purge) -> list[Politician]:
    if purge.by:
        return active_in(state[purge.by].at, state)
    with clause_arguments(context, announce_purge) as line:
        return first_active(line["by"], state, but=purge.target)


def foil_purge(state: State, context: RunContext) -> State:
    """Makes the purge fail, and ends the phase."""
    context.event("purge_foiled", phase=context.ruleset.name(state.phase))
    return replace(state, purge=None, coup=True, phase=next_phase(state.phase, context.ruleset))


def foil_purge_unless(state: State, context: RunContext, *, die: Die, on: Faces) -> State:
    """Rolls a die. On the given faces the purge succeeds and the card stops; otherwise the purge fails."""
    if not (purge := state.purge):
        raise Refused(context.ruleset.phrase("no_purge_announced"))
    roll = context.roll(die, context.ruleset.phrase("roll_for_purge", target=purge.target))
    context.event("die_shows", die=die, roll=roll)
    if roll not in on:
        return foil_purge(state, context)
    context.event("purge_not_foiled")
    context.stop()
    with clause_arguments(context, roll_purge) as usual:
        return complete_purge(state, context, purge, usual["success_sp"])


def assassinate(state: State, context: RunContext) -> State:
    """Asks whom an attempt is aimed at and whether it kills him, as its cards are not in the kit."""
    if has_ended(state, context):
        return state
    state = with_defaults(state, context.ruleset)
    victim = pick_victim(
        state, context, "victim", context.ruleset.phrase("ask_victim"), seated(state, context.ruleset)
    )
    if victim == NOBODY or not context.confirm("killed", context.ruleset.phrase("ask_killed", victim=victim)):
        context.event("nobody_killed")
        return state
    if state.purge and victim in (state.purge.target, state.purge.by):
        state = replace(state, purge=None)
    return send(state, context, victim, WALL, "is_killed")


# Spy Investigation Phase

GUILTY, INNOCENT = "guilty", "innocent"


def hold_trial(state: State, context: RunContext, *, by: Offices) -> State:
    """Holds the ordered trials, or else a trial chosen by the first active office in `by`."""
    if has_ended(state, context):
        return state
    state = enter_phase(state, context, SPY)
    due = trials_due(state, context.ruleset)
    for item in deferred(state, context.ruleset, order_trials):
        if item not in due:
            with context.attribute_to(item.clause):
                context.event("trial_lapses", man=item.who)
    if due:
        state = clear_deferred(_forced_trials(state, context), context.ruleset, *TRIAL_VERBS)
    else:
        state = _ordinary_trial(clear_deferred(state, context.ruleset, *TRIAL_VERBS), context, by)
    return leave_phase(state, context)


reach_verdict = standing_rule(
    "reach_verdict",
    "`votes` Innocent votes acquit a man, and age his prosecutor by `sp`.",
    votes=Natural,
    sp=Natural,
)


def _forced_trials(state: State, context: RunContext) -> State:
    before = state
    for item in trials_due(state, context.ruleset):
        with context.attribute_to(item.clause):
            state = _try_accused(state, context, item.who, [state[str(item.by)]])
    at_risk = deferred(state, context.ruleset, suicide_after_trials)
    guilty = {
        before[item.who].at: item.who
        for item in at_risk
        if before[item.who].is_member and not state[item.who].is_member
    }
    if not guilty:
        return state
    with context.attribute_to(at_risk[0].clause):
        if name := guilty.get(roll_parity(context, **context.clause_arguments(at_risk[0].clause))):
            return send(state, context, name, WALL, "takes_own_life")
        context.event("nobody_dies")
    return state


def _ordinary_trial(state: State, context: RunContext, line: Offices) -> State:
    if prosecutors := first_active(line, state):
        suspects = [man for man in seated(state, context.ruleset) if man.suspicion and man not in prosecutors]
        question = context.ruleset.phrase(
            "ask_accused", prosecutors=context.ruleset.listed(names(prosecutors))
        )
        accused = context.choose("accused", question, or_nobody(suspects, context))
        if accused != NOBODY and agreed(context, prosecutors, "try", accused):
            return _try_accused(state, context, accused, prosecutors)
    context.event("no_trial_held")
    return state


def _try_accused(state: State, context: RunContext, accused: str, prosecutors: list[Politician]) -> State:
    ruleset = context.ruleset
    context.event("is_tried", accused=accused, prosecutors=ruleset.listed(names(prosecutors)))
    state = state.with_man(accused, suspicion=0)
    with clause_arguments(context, reach_verdict) as usual:
        if context.confirm("alibi", ruleset.phrase("ask_alibi", accused=accused)):
            context.event("alibi_clears", accused=accused)
            acquitted = True
        else:
            bound = [item.who for item in deferred(state, ruleset, bind_votes)]
            votes = take_votes(state, context, "vote", accused, (GUILTY, INNOCENT), bound)
            acquitted = list(votes.values()).count(INNOCENT) >= usual["votes"]
        context.event("acquitted" if acquitted else "found_guilty", accused=accused)
        if not acquitted:
            if item := deferred_for(accused, state, ruleset, lighten_sentence):
                with context.attribute_to(item.clause):
                    return send(state, context, accused, context.clause_arguments(item.clause)["to"])
            return send(state, context, accused, SIBERIA)
        for item in deferred(state, ruleset, age_on_acquittal):
            with context.attribute_to(item.clause):
                return add_stress(state, context, item.who, context.clause_arguments(item.clause)["sp"])
        return age_actors(state, context, prosecutors, usual["sp"])


def investigate(state: State, context: RunContext, *, sp: Natural) -> State:
    """Opens or closes an investigation. An ordered trial must be held first."""
    if has_ended(state, context):
        return state
    if due := trials_due(state, context.ruleset):
        raise Refused(context.ruleset.phrase("trial_comes_first", man=due[0].who))
    state = (
        with_defaults(state, context.ruleset)
        if state.phase == next_phase(SPY, context.ruleset)
        else enter_phase(state, context, SPY)
    )
    with clause_arguments(context, hold_trial) as line:
        prosecutors = first_active(line["by"], state)
    if not prosecutors:
        raise Refused(context.ruleset.phrase("no_investigator"))
    others = [man for man in seated(state, context.ruleset) if man not in prosecutors]
    man = state[context.choose("investigate", context.ruleset.phrase("ask_investigated"), names(others))]
    if not agreed(context, prosecutors, "close_investigation" if man.suspicion else "investigate", man.name):
        return state
    context.event("loses_suspicion" if man.suspicion else "takes_suspicion", man=man.name)
    state = state.with_man(man.name, suspicion=int(not man.suspicion))
    return retire_as_usual(age_actors(state, context, prosecutors, sp), context)


# Health Phase


def fall_ill(state: State, context: RunContext, *, fatal_crosses: Natural) -> State:
    """Asks who takes crosses, as the health table is not in the kit. Enough of them kill a man."""
    if has_ended(state, context):
        return state
    state = enter_phase(state, context, HEALTH)
    while True:
        options = or_nobody(seated(state, context.ruleset), context)
        if (
            name := context.choose("falls_ill", context.ruleset.phrase("ask_who_falls_ill"), options)
        ) == NOBODY:
            return leave_phase(state, context)
        state = state.with_man(name, illness=state[name].illness + 1)
        context.event("falls_ill", man=name, crosses=context.ruleset.amount(state[name].illness, "crosses"))
        if state[name].illness >= fatal_crosses:
            state = send(state, context, name, WALL, "dies")


# Funeral Commission Phase

YEA, NAY = "yea", "nay"


def elect_chief(state: State, context: RunContext, *, by: Offices, votes: Natural, sp: Natural) -> State:
    """Elects a Party Chief if there is none. `votes` Nay votes defeat a nominee and age the chair by `sp`."""
    if has_ended(state, context):
        return state
    state = enter_phase(state, context, FUNERAL)
    if state.closed and len(state.chiefs) == 1:
        with clause_arguments(context, wait_for_both_to_go):
            context.event("one_chief_remains", chief=state.chiefs[0].name)
    elif state.chiefs:
        context.event("no_commission", office=context.ruleset.name(CHIEF))
    elif chairs := first_active(by, state):
        state = _election(state, context, chairs[0].name, votes, sp)
    else:
        context.event("no_chair")
    return leave_phase(state, context)


def _election(state: State, context: RunContext, chair: str, needed: int, sp: int) -> State:
    by_level = (
        [man.name for man in state.at(*seats) if man.is_member and man.name != chair]
        for seats in tiers(context.ruleset)
    )
    field = next(filter(None, by_level), [])
    for _ in range(2):  # his first choice, and then a dissenter
        if not field:
            break
        nominee = context.choose("nominee", context.ruleset.phrase("ask_nominee", chair=chair), field)
        context.event("nominates", chair=chair, nominee=nominee)
        ballots = take_votes(state, context, "ballot", nominee, (YEA, NAY))
        dissenters = [man for man in state.politicians if ballots.get(man.name) == NAY]
        if len(dissenters) < needed:
            return seat(state, context, nominee, CHIEF)
        state = add_stress(state, context, chair, sp)
        field = [name for name in names(dissenters) if name not in (chair, nominee)]
    return seat(state, context, chair, CHIEF)


# Replacement Phase


def promote_as_owed(state: State, context: RunContext) -> State:
    """Carries out the promotions and nominations that the coup deferred."""
    if has_ended(state, context):
        return state
    state = enter_phase(state, context, REPLACEMENT)
    for item in deferred(state, context.ruleset, offer_promotion):
        with context.attribute_to(item.clause):
            state = take_promotion(state, context, item)
    for item in deferred(state, context.ruleset, order_nominations):
        state = context.run(context.clause_arguments(item.clause)["rule"], state)
    return state


def reshuffle(state: State, context: RunContext, *, sp: Natural) -> State:
    """Lets the Party Chief move members by one level at most. Each change of level ages him."""
    ruleset, chiefs = context.ruleset, active_in(CHIEF, state)
    if deferred(state, ruleset, order_nominations) or not chiefs:
        return state
    while True:
        movable = [
            man for man in seated(state, ruleset) if man.at != CHIEF and _legal_moves(man, state, ruleset)
        ]
        question = ruleset.phrase("ask_who_moves", chiefs=ruleset.listed(names(chiefs)))
        if (name := context.choose("move", question, or_nobody(movable, context))) == NOBODY:
            return state
        origin, targets = state[name].at, _legal_moves(state[name], state, ruleset)
        closed = {
            office: ruleset.phrase("office_closed", office=ruleset.name(office)) for office in state.closed
        }
        to = context.choose(
            "move_to", ruleset.phrase("ask_move_to", man=name), {t: ruleset.name(t) for t in targets}, closed
        )
        if not agreed(context, chiefs, "move", name):
            continue
        displaced = [] if to == CANDIDATE else names(state.at(to))
        for mover, target in [(name, to), *((other, origin) for other in displaced)]:
            state = seat(state, context, mover, target)
            if tier_of(origin, ruleset) != tier_of(to, ruleset):
                state = age_actors(state, context, chiefs, sp)


def _legal_moves(man: Politician, state: State, ruleset: Ruleset) -> list[str]:
    return [
        target
        for tier, seats in enumerate(tiers(ruleset))
        if abs(tier - tier_of(man.at, ruleset)) <= 1
        for target in seats
        if target not in (man.at, CHIEF, *state.closed)
        and (target != CANDIDATE or room_at(target, state, ruleset))
    ]


def progress_by_age(state: State, context: RunContext) -> State:
    """Fills each vacant seat with the oldest man of the next level that has anyone."""
    ladder = [*tiers(context.ruleset), (PEOPLE,)]
    for tier, seats in enumerate(ladder[:-1]):
        for target in seats:
            while target != CHIEF and (room := room_at(target, state, context.ruleset)):
                if not (pool := next(filter(None, (state.at(*below) for below in ladder[tier + 1 :])), None)):
                    return state
                state = seat(state, context, oldest(pool, context, room).name, target, "becomes_by_age")
    return state


def end_if_unfilled(state: State, context: RunContext) -> State:
    """Ends the phase, or the game if an open office is still vacant."""
    state = clear_deferred(state, context.ruleset, offer_promotion, order_nominations)
    if not (vacant := vacant_ministries(state, context.ruleset)):
        return leave_phase(state, context)
    context.event("office_cannot_be_filled", office=context.ruleset.name(vacant[0]))
    state = replace(state, game_over=True)
    if not (state.closed and state.chiefs):
        return state
    with clause_arguments(context, win_by_collapse):
        winners = tuple(dict.fromkeys(man.controller for man in state.chiefs if man.controller))
        context.event(
            "won_by_chiefs" if winners else "won_for_no_faction",
            chiefs=context.ruleset.listed(names(state.chiefs)),
            winners=context.ruleset.listed(winners),
        )
    return replace(state, winners=winners)


# Rehabilitation and Parade Phases


def rehabilitate(state: State, context: RunContext, *, sp: Natural) -> State:
    """Asks who returns from Siberia to the People, and ages each sponsor."""
    if has_ended(state, context):
        return state
    state = enter_phase(state, context, REHABILITATION)
    while active := [man for man in seated(state, context.ruleset) if man.is_active]:
        exile = context.choose(
            "rehabilitate",
            context.ruleset.phrase("ask_who_rehabilitated"),
            or_nobody(state.at(SIBERIA), context),
        )
        if exile == NOBODY:
            break
        sponsor = state[
            context.choose("sponsor", context.ruleset.phrase("ask_who_sponsors", man=exile), names(active))
        ]
        sponsors = active_in(sponsor.at, state)
        if agreed(context, sponsors, "rehabilitate", exile):
            state = age_actors(send(state, context, exile, PEOPLE, "returns"), context, sponsors, sp)
    return leave_phase(state, context)


def wave(
    state: State, context: RunContext, *, die: Die, sick: Natural, ill: Natural, waves: Natural
) -> State:
    """Has each Party Chief try to wave at the parade. A faction with enough waves wins."""
    if has_ended(state, context):
        return state
    state = enter_phase(state, context, PARADE)
    if len(state.chiefs) > 1:
        with clause_arguments(context, wave_separately):
            context.event("chiefs_wave_separately")
    tally = dict(state.waves)
    for chief in state.chiefs:
        if not _can_wave(chief, context, die, sick if chief.illness == 1 else ill):
            context.event("does_not_wave", chief=chief.name)
        elif faction := chief.controller:
            tally[faction] = tally.get(faction, 0) + 1
            context.event(
                "waves",
                chief=chief.name,
                faction=faction,
                waves=context.ruleset.amount(tally[faction], "waves"),
            )
        else:
            context.event("waves_for_no_faction", chief=chief.name)
    if winners := tuple(faction for faction, count in tally.items() if count >= waves):
        context.event("game_won", winners=context.ruleset.listed(winners))
    return leave_phase(replace(state, waves=tally, winners=winners, game_over=bool(winners)), context)


def _can_wave(chief: Politician, context: RunContext, die: int, needed: int) -> bool:
    if chief.sanatorium or not chief.illness:
        return not chief.sanatorium
    roll = context.roll(die, context.ruleset.phrase("roll_for_wave", chief=chief.name))
    context.event("rolls_to_wave", chief=chief.name, needed=needed, roll=roll)
    return roll >= needed
