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
    pick_victim,
    retire_as_usual,
    seat,
    send,
    take_votes,
)
from cardgen.games.kremlin.coup import (
    SUICIDE,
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
from cardgen.games.shared import clause_arguments, listed, standing_rule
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
        who = listed(names(purgers))
        others = [man for man in seated(state, context.ruleset) if man.at != purgers[0].at]
        target = pick_victim(
            state, context, "purge_target", f"Who is the target of a purge by {who}?", others
        )
        if target != NOBODY and agreed(context, purgers, f"purge {target}"):
            context.say(f"A purge of {target} is announced by {who}.")
            return replace(state, purge=Purge(target, purgers[0].name))
    context.say("No purge is attempted.")
    return leave_phase(state, context)


def roll_purge(
    state: State, context: RunContext, *, die: Die, bonus: Natural, success_sp: Natural, failure_sp: Natural
) -> State:
    """Rolls for the announced purge, and ages the purger. `bonus` counts against a man in the Sanatorium."""
    if not (purge := state.purge):
        return state
    if purge.rolled:
        raise Refused("The die has already been rolled for this purge.")
    victim = state[purge.target]
    needed = list(context.ruleset.value(LEVELS).values())[tier_of(victim.at, context.ruleset)].purge_number
    roll = context.roll(die, f"the purge of {victim.name}")
    total = roll + bonus * victim.sanatorium
    shown = f"{roll} + {bonus}" if victim.sanatorium else str(roll)
    context.say(
        f"The roll is {shown} against {needed}: the purge {'succeeds' if total >= needed else 'fails'}."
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
    context.say(f"The purge fails, and the {context.ruleset.name(state.phase)} ends.")
    return replace(state, purge=None, coup=True, phase=next_phase(state.phase, context.ruleset))


def foil_purge_unless(state: State, context: RunContext, *, die: Die, on: Faces) -> State:
    """Rolls a die. On the given faces the purge succeeds and the card stops; otherwise the purge fails."""
    if not (purge := state.purge):
        raise Refused("No purge has been announced.")
    roll = context.roll(die, f"the purge of {purge.target}")
    context.say(f"The d{die} shows {roll}.")
    if roll not in on:
        return foil_purge(state, context)
    context.say("The purge succeeds, and the card does nothing more.")
    context.stop()
    with clause_arguments(context, roll_purge) as usual:
        return complete_purge(state, context, purge, usual["success_sp"])


def assassinate(state: State, context: RunContext) -> State:
    """Asks whom an attempt is aimed at and whether it kills him, as its cards are not in the kit."""
    if has_ended(state, context):
        return state
    state = with_defaults(state, context.ruleset)
    victim = pick_victim(
        state, context, "victim", "At whom is the attempt aimed?", seated(state, context.ruleset)
    )
    if victim == NOBODY or not context.confirm("killed", f"Does the attempt kill {victim}?"):
        context.say("Nobody is killed.")
        return state
    if state.purge and victim in (state.purge.target, state.purge.by):
        state = replace(state, purge=None)
    return send(state, context, victim, WALL, "is killed and goes")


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
                context.say(f"The trial of {item.who} lapses.")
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
            return send(state, context, name, WALL, SUICIDE)
        context.say("He was not found guilty, so nobody dies.")
    return state


def _ordinary_trial(state: State, context: RunContext, line: Offices) -> State:
    if prosecutors := first_active(line, state):
        suspects = [man for man in seated(state, context.ruleset) if man.suspicion and man not in prosecutors]
        question = f"Who is put on trial by {listed(names(prosecutors))}?"
        accused = context.choose("accused", question, [*names(suspects), NOBODY])
        if accused != NOBODY and agreed(context, prosecutors, f"try {accused}"):
            return _try_accused(state, context, accused, prosecutors)
    context.say("No trial is held.")
    return state


def _try_accused(state: State, context: RunContext, accused: str, prosecutors: list[Politician]) -> State:
    ruleset = context.ruleset
    context.say(f"{accused} is tried by {listed(names(prosecutors))}.")
    state = state.with_man(accused, suspicion=0)
    with clause_arguments(context, reach_verdict) as usual:
        if context.confirm("alibi", f"Does an Alibi card clear {accused}?"):
            context.say(f"An Alibi card clears {accused}.")
            acquitted = True
        else:
            bound = [item.who for item in deferred(state, ruleset, bind_votes)]
            votes = take_votes(state, context, "vote", f"the guilt of {accused}", (GUILTY, INNOCENT), bound)
            acquitted = list(votes.values()).count(INNOCENT) >= usual["votes"]
        context.say(f"{accused} is {'acquitted' if acquitted else 'found guilty'}.")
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
        raise Refused(f"The trial of {due[0].who} comes before any other business.")
    state = (
        with_defaults(state, context.ruleset)
        if state.phase == next_phase(SPY, context.ruleset)
        else enter_phase(state, context, SPY)
    )
    with clause_arguments(context, hold_trial) as line:
        prosecutors = first_active(line["by"], state)
    if not prosecutors:
        raise Refused("Nobody who could investigate is active.")
    others = [man for man in seated(state, context.ruleset) if man not in prosecutors]
    man = state[context.choose("investigate", "Whose investigation is opened or closed?", names(others))]
    action = f"{'close the' if man.suspicion else 'open an'} investigation of {man.name}"
    if not agreed(context, prosecutors, action):
        return state
    context.say(f"{man.name} {'loses his' if man.suspicion else 'takes a'} “?”.")
    state = state.with_man(man.name, suspicion=int(not man.suspicion))
    return retire_as_usual(age_actors(state, context, prosecutors, sp), context)


# Health Phase


def fall_ill(state: State, context: RunContext, *, fatal_crosses: Natural) -> State:
    """Asks who takes crosses, as the health table is not in the kit. Enough of them kill a man."""
    if has_ended(state, context):
        return state
    state = enter_phase(state, context, HEALTH)
    while True:
        options = [*names(seated(state, context.ruleset)), NOBODY]
        if (
            name := context.choose("falls_ill", "Who takes a cross from the health table?", options)
        ) == NOBODY:
            return leave_phase(state, context)
        state = state.with_man(name, illness=state[name].illness + 1)
        context.say(f"{name} now has {context.ruleset.amount(state[name].illness, 'crosses')}.")
        if state[name].illness >= fatal_crosses:
            state = send(state, context, name, WALL, "dies and goes")


# Funeral Commission Phase

YEA, NAY = "yea", "nay"


def elect_chief(state: State, context: RunContext, *, by: Offices, votes: Natural, sp: Natural) -> State:
    """Elects a Party Chief if there is none. `votes` Nay votes defeat a nominee and age the chair by `sp`."""
    if has_ended(state, context):
        return state
    state = enter_phase(state, context, FUNERAL)
    if state.closed and len(state.chiefs) == 1:
        with clause_arguments(context, wait_for_both_to_go):
            context.say(f"{state.chiefs[0].name} remains, so no successor is nominated.")
    elif state.chiefs:
        context.say(f"The office of {context.ruleset.name(CHIEF)} is held, so no commission meets.")
    elif chairs := first_active(by, state):
        state = _election(state, context, chairs[0].name, votes, sp)
    else:
        context.say("Nobody is active to chair the commission, so the office stays vacant.")
    return leave_phase(state, context)


def _election(state: State, context: RunContext, chair: str, needed: int, sp: int) -> State:
    by_level = (
        [man.name for man in state.at(*seats) if man.is_member and man.name != chair]
        for seats in tiers(context.ruleset)
    )
    field = next(filter(None, by_level), [])
    for _attempt in ("first choice", "a dissenter"):
        if not field:
            break
        nominee = context.choose("nominee", f"Whom does {chair} nominate?", field)
        context.say(f"{chair} nominates {nominee}.")
        ballots = take_votes(state, context, "ballot", f"the nomination of {nominee}", (YEA, NAY))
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
        question = f"Who is moved by {listed(names(chiefs))}?"
        if (name := context.choose("move", question, [*names(movable), NOBODY])) == NOBODY:
            return state
        origin, targets = state[name].at, _legal_moves(state[name], state, ruleset)
        closed = {office: f"The office of {ruleset.name(office)} is closed." for office in state.closed}
        to = context.choose(
            "move_to", f"Where does {name} go?", {t: ruleset.name(t) for t in targets}, closed
        )
        if not agreed(context, chiefs, f"move {name}"):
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
                state = seat(state, context, oldest(pool, context, room).name, target, ", by age")
    return state


def end_if_unfilled(state: State, context: RunContext) -> State:
    """Ends the phase, or the game if an open office is still vacant."""
    state = clear_deferred(state, context.ruleset, offer_promotion, order_nominations)
    if not (vacant := vacant_ministries(state, context.ruleset)):
        return leave_phase(state, context)
    context.say(f"Nobody is left to be {context.ruleset.name(vacant[0])}, so the game ends.")
    state = replace(state, game_over=True)
    if not (state.closed and state.chiefs):
        return state
    with clause_arguments(context, win_by_collapse):
        winners = tuple(dict.fromkeys(man.controller for man in state.chiefs if man.controller))
        context.say(
            f"The game is won by {listed(names(state.chiefs))}, for {listed(winners) or 'no faction'}."
        )
    return replace(state, winners=winners)


# Rehabilitation and Parade Phases


def rehabilitate(state: State, context: RunContext, *, sp: Natural) -> State:
    """Asks who returns from Siberia to the People, and ages each sponsor."""
    if has_ended(state, context):
        return state
    state = enter_phase(state, context, REHABILITATION)
    while active := [man for man in seated(state, context.ruleset) if man.is_active]:
        exile = context.choose("rehabilitate", "Who is rehabilitated?", [*names(state.at(SIBERIA)), NOBODY])
        if exile == NOBODY:
            break
        sponsor = state[context.choose("sponsor", f"Who sponsors {exile}?", names(active))]
        sponsors = active_in(sponsor.at, state)
        if agreed(context, sponsors, f"rehabilitate {exile}"):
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
    return leave_phase(replace(state, waves=tally, winners=winners, game_over=bool(winners)), context)


def _can_wave(chief: Politician, context: RunContext, die: int, needed: int) -> bool:
    if chief.sanatorium or not chief.illness:
        return not chief.sanatorium
    roll = context.roll(die, f"the wave of {chief.name}")
    context.say(f"{chief.name} needs {needed} and rolls {roll}.")
    return roll >= needed
