"""The verbs of Card 68, its variations and the historical coup. phases.py carries out what they defer."""

from dataclasses import replace
from typing import Annotated, Literal

from cardgen.engine.context import RunContext
from cardgen.engine.kinds import CardOrRule, Die, DieTable, Faces, TermOf
from cardgen.engine.ruleset import Ruleset
from cardgen.engine.spec import Refused
from cardgen.engine.timing import Owed
from cardgen.games.kremlin.actions import (
    add_stress,
    defer,
    deferred,
    deferred_for,
    holders,
    name_with_office,
    oldest,
    seat,
    send,
)
from cardgen.games.kremlin.state import (
    CHIEF,
    LEVELS,
    OFFICES,
    PEOPLE,
    SIBERIA,
    WALL,
    LevelId,
    Office,
    Offices,
    Phase,
    Place,
    Politician,
    Purge,
    State,
    active_in,
    names,
    profile_of,
    tier_of,
    vacant_ministries,
    with_cards_implied,
    with_defaults,
)
from cardgen.games.shared import clause_arguments, standing_rule
from cardgen.model.binding import Natural

# When the card may be played, and what it does at once


def answer_purge(state: State, context: RunContext, *, phase: Phase, against: Office) -> State:
    """Refuses the card unless it answers a purge of this office in this phase.

    A state that names no purge is taken to have just announced the one that the card needs.
    """
    ruleset, state = context.ruleset, with_defaults(state, context.ruleset)
    if state.game_over:
        raise Refused(ruleset.phrase("game_over"))
    if state.coup:
        raise Refused(ruleset.phrase("coup_is_past"))
    if state.phase != phase:
        raise Refused(
            ruleset.phrase("wrong_phase", phase=ruleset.name(phase), current=ruleset.name(state.phase))
        )
    if not state.at(against):
        raise Refused(ruleset.phrase("purged_office_vacant", office=ruleset.name_with_article(against)))
    purge = state.purge or Purge(state.at(against)[0].name)
    if state[purge.target].at != against:
        raise Refused(
            ruleset.phrase("wrong_purge", office=ruleset.name_with_article(against), target=purge.target)
        )
    if purge.rolled:
        raise Refused(ruleset.phrase("card_after_roll"))
    context.event("card_answers_purge", office=ruleset.name(against), target=purge.target)
    return replace(state, purge=purge)


def require_one_faction(state: State, context: RunContext, *, who: Offices) -> State:
    """Refuses the card unless one faction controls all these offices."""
    ruleset = context.ruleset
    offices = ruleset.listed(map(ruleset.name_with_article, who))
    for office in who:
        if not state.at(office):
            raise Refused(ruleset.phrase("plot_office_vacant", offices=offices, office=ruleset.name(office)))
    men = state.at(*who)
    for man in men:
        if not man.controller:
            tied = any(man.declared.values())
            raise Refused(
                ruleset.phrase("plot_ip_tied" if tied else "plot_no_ip", offices=offices, man=man.name)
            )
    factions = {str(man.controller) for man in men}
    if len(factions) > 1:
        control = ruleset.listed(
            ruleset.phrase("controls_item", faction=man.controller, man=man.name) for man in men
        )
        raise Refused(ruleset.phrase("plot_divided", offices=offices, control=control))
    context.event("faction_controls", faction=factions.pop(), men=ruleset.listed(names(men)))
    return state


def age(state: State, context: RunContext, *, who: Offices, sp: Natural) -> State:
    """Ages the holders of some offices."""
    for man in holders(state, context, who):
        state = add_stress(state, context, man.name, sp)
    return state


def recall_chief(state: State, context: RunContext, *, crosses: Natural) -> State:
    """Brings a Party Chief back from the Sanatorium, with fewer crosses."""
    for man in state.chiefs:
        if man.sanatorium:
            cured = min(crosses, man.illness)
            context.event(
                "returns_to_office_cured" if cured else "returns_to_office",
                man=man.name,
                crosses=context.ruleset.amount(cured, "crosses"),
            )
            state = state.with_man(man.name, sanatorium=False, illness=man.illness - cured)
    return state


def exile(state: State, context: RunContext, *, who: Offices, to: Place) -> State:
    """Sends the holders of some offices to a place."""
    for man in state.at(*who):
        state = send(state, context, man.name, to)
    return state


def age_and_exile(state: State, context: RunContext, *, who: Offices, sp: Natural, to: Place) -> State:
    """Does the same as `[age, exile]`."""
    for man in holders(state, context, who):
        state = send(add_stress(state, context, man.name, sp), context, man.name, to)
    return state


def age_and_suspect(state: State, context: RunContext, *, who: Offices, sp: Natural) -> State:
    """Does the same as `[age, suspect]`."""
    for man in holders(state, context, who):
        state = add_stress(state, context, man.name, sp).with_man(man.name, suspicion=man.suspicion + 1)
        context.event("takes_suspicion", man=man.name)
    return state


def suspect(state: State, context: RunContext, *, who: Offices) -> State:
    """Gives the holders of some offices a "?" marker each."""
    for man in state.at(*who):
        state = state.with_man(man.name, suspicion=man.suspicion + 1)
        context.event("takes_suspicion", man=man.name)
    return state


def roll_parity(context: RunContext, die: int, even: str, odd: str) -> str:
    """Rolls a die, and returns the office `even` or the office `odd`."""
    roll = context.roll(die, context.ruleset.phrase("roll_for_suicide"))
    office = odd if roll % 2 else even
    context.event(
        "rolls_odd" if roll % 2 else "rolls_even",
        die=die,
        roll=roll,
        office=context.ruleset.name_with_article(office),
    )
    return office


def suicide_and_exile(state: State, context: RunContext, *, die: Die, even: Office, odd: Office) -> State:
    """Sends one of two men to the Wall, by an even or odd roll, and the other to Siberia."""
    if state.at(even, odd):
        for man in holders(state, context, [roll_parity(context, die, even, odd)]):
            state = send(state, context, man.name, WALL, "takes_own_life")
    for man in state.at(even, odd):
        state = send(state, context, man.name, SIBERIA)
    return state


def suicide_by_table(
    state: State, context: RunContext, *, die: Die, table: Annotated[dict[Faces, Office], DieTable("die")]
) -> State:
    """Sends to the Wall the holder of the office that a die table picks."""
    roll = context.roll(die, context.ruleset.phrase("roll_for_suicide"))
    office = next(office for faces, office in table.items() if roll in faces)
    context.event("die_picks_office", die=die, roll=roll, office=context.ruleset.name_with_article(office))
    for man in holders(state, context, [office]):
        state = send(state, context, man.name, WALL, "takes_own_life")
    return state


def apply(state: State, context: RunContext, *, rules: tuple[CardOrRule, ...]) -> State:
    """Runs some other rules, in order."""
    for rule in rules:
        state = context.run(rule, state)
    return state


# Trials in the next Spy Investigation Phase


def order_trials(
    state: State, context: RunContext, *, phase: Literal["spy_investigation_phase"], by: Office, who: Offices
) -> State:
    """Makes one office try the holders of others in the next Spy Investigation Phase."""
    for prosecutor in holders(state, context, [by]):
        if accused := list(holders(state, context, who)):
            context.event(
                "must_try",
                prosecutor=prosecutor.name,
                accused=context.ruleset.listed(names(accused)),
                phase=context.ruleset.name(phase),
            )
            state = defer(state, context, accused, prosecutor.name)
    return state


def bind_votes(state: State, context: RunContext, *, who: Offices) -> State:
    """Makes the holders of some offices vote Guilty in the ordered trials."""
    if not (deferred(state, context.ruleset, order_trials) and state.at(*who)):
        return state
    context.event("must_vote_guilty", men=context.ruleset.listed(names(state.at(*who))))
    return defer(state, context, state.at(*who))


def free_votes(state: State, context: RunContext, *, who: Offices) -> State:
    """Lets the holders of some offices vote either way in the ordered trials."""
    if deferred(state, context.ruleset, order_trials) and state.at(*who):
        context.event("may_vote_freely", men=context.ruleset.listed(names(state.at(*who))))
    freed = [item for item in deferred(state, context.ruleset, bind_votes) if state[item.who].at in who]
    return replace(state, owed=tuple(item for item in state.owed if item not in freed))


def lighten_sentence(state: State, context: RunContext, *, who: Offices, to: Place) -> State:
    """Sends these men, if found guilty in an ordered trial, to another place than Siberia."""
    return defer(state, context, _accused(state, context, *who))


def age_on_acquittal(state: State, context: RunContext, *, who: Office, sp: Natural) -> State:
    """Ages the holder of an office for each acquittal in an ordered trial."""
    return defer(state, context, state.at(who)) if deferred(state, context.ruleset, order_trials) else state


def suicide_after_trials(state: State, context: RunContext, *, die: Die, even: Office, odd: Office) -> State:
    """After the ordered trials, sends one of two men to the Wall by an even or odd roll, if he is guilty."""
    return defer(state, context, _accused(state, context, even, odd))


def _accused(state: State, context: RunContext, *offices: str) -> list[Politician]:
    return [man for man in state.at(*offices) if deferred_for(man.name, state, context.ruleset, order_trials)]


def trials_due(state: State, ruleset: Ruleset) -> list[Owed]:
    """Returns the ordered trials that can be held: the accused is a member, and the prosecutor is active."""
    return [
        item
        for item in deferred(state, ruleset, order_trials)
        if item.by and state[item.by].is_active and state[item.who].is_member
    ]


TRIAL_VERBS = (order_trials, bind_votes, lighten_sentence, age_on_acquittal, suicide_after_trials)


# Promotions in the next Replacement Phase

DECLINE = "decline"
InReplacement = Literal["replacement_phase"]


def offer_promotion(
    state: State, context: RunContext, *, phase: InReplacement, who: Office, to: LevelId
) -> State:
    """Gives a man first choice of a free promotion to a level, in the next Replacement Phase."""
    men = list(holders(state, context, [who]))
    for man in men:
        context.event("promotion_offered", man=man.name, phase=context.ruleset.name(phase))
    return defer(state, context, men)


def offices_on_offer(item: Owed, state: State, ruleset: Ruleset) -> list[str]:
    """Returns the offices, vacant or not, to which a deferred promotion could take its man."""
    man, level = state[item.who], ruleset.value(LEVELS).get(ruleset.effects[item.clause].arguments["to"])
    if not (man.is_member and level):
        return []
    return [office for office in level.seats if tier_of(office, ruleset) < tier_of(man.at, ruleset)]


def take_promotion(state: State, context: RunContext, item: Owed) -> State:
    """Asks which office a deferred promotion leads to, and seats its man there."""
    ruleset = context.ruleset
    offered = offices_on_offer(item, state, ruleset)
    vacant = [office for office in offered if office in vacant_ministries(state, ruleset)]
    if not vacant:
        context.event("promotion_lapses", man=item.who)
        return state
    options = {office: ruleset.name(office) for office in vacant} | {DECLINE: ruleset.phrase("decline")}
    held = {o: ruleset.phrase("office_not_vacant", office=ruleset.name(o)) for o in offered}
    office = context.choose("promotion", ruleset.phrase("ask_promotion", man=item.who), options, held)
    if office == DECLINE:
        context.event("declines_promotion", man=item.who)
        return state
    return seat(state, context, item.who, office, "becomes_at_no_cost")


def order_nominations(state: State, context: RunContext, *, phase: InReplacement, rule: CardOrRule) -> State:
    """Makes the Chiefs fill the vacant offices by `rule` in the next Replacement Phase."""
    if state.chiefs:
        chiefs = context.ruleset.listed(names(state.chiefs))
        context.event("nominations_ordered", chiefs=chiefs, phase=context.ruleset.name(phase))
    return defer(state, context, state.chiefs[:1])


def nominate(state: State, context: RunContext, *, first: Place, then: Place) -> State:
    """Fills each vacant office with the oldest man of one place, then of another.

    A second Chief may object.
    """
    state = with_defaults(state, context.ruleset)
    rejected: list[str] = []
    while vacant := vacant_ministries(state, context.ruleset):
        pools = ([man for man in state.at(place) if man.name not in rejected] for place in (first, then))
        if not (pool := next(filter(None, pools), None)):
            break
        nominee, chiefs = oldest(pool, context).name, active_in(CHIEF, state)
        office = context.ruleset.name(vacant[0])
        if len(chiefs) > 1 and not context.confirm(
            "accept",
            context.ruleset.phrase(
                "ask_accept_nominee", chief=chiefs[1].name, nominee=nominee, office=office
            ),
        ):
            with clause_arguments(context, veto) as cost:
                context.event("rejects_nominee", chief=chiefs[1].name, nominee=nominee, office=office)
                state = add_stress(state, context, chiefs[0].name, cost["sp"])
            rejected.append(nominee)
        else:
            state = seat(state, context, nominee, vacant[0], "becomes_by_nomination")
    return state


veto = standing_rule("veto", "Each nominee whom the second Chief rejects ages the first by `sp`.", sp=Natural)


# Two Party Chiefs


def share_office(state: State, context: RunContext, *, who: Office) -> State:
    """Makes the holder of an office a second Party Chief."""
    for man in holders(state, context, [who]):
        state = seat(state, context, man.name, CHIEF, "becomes_second_chief")
        state = state.with_man(man.name, co_chief=True)
    return state


def close_office(state: State, context: RunContext, *, office: Office) -> State:
    """Closes an office for the rest of the game. Its holder goes to the People."""
    for man in state.at(office):
        state = send(state, context, man.name, PEOPLE)
    context.event("office_closes", office=context.ruleset.name(office))
    return replace(state, closed=(*state.closed, office))


def discard_purge_cards(state: State, context: RunContext, *, against: Office) -> State:
    """Discards every Purge card against an office. Each faction may draw another card in its place."""
    kept, drawn = {}, dict(state.cards_drawn)
    for faction, cards in state.purge_cards.items():
        kept[faction] = tuple(card for card in cards if card != against)
        for _ in range(cards.count(against)):
            draws = context.confirm("redraw", context.ruleset.phrase("ask_redraw", faction=faction))
            drawn[faction] = drawn.get(faction, 0) + draws
            office = context.ruleset.name_with_article(against)
            context.event(
                "discards_and_draws" if draws else "discards_purge_card", faction=faction, office=office
            )
    return replace(state, purge_cards=kept, cards_drawn=drawn)


Title = Annotated[str, TermOf("title")]
wave_separately = standing_rule(
    "wave_separately",
    "Each of two Chiefs tries to wave on his own.",
    is_told=True,
)
wait_for_both_to_go = standing_rule(
    "wait_for_both_to_go",
    "No Party Chief is elected while one of two remains.",
    is_told=True,
)
win_by_collapse = standing_rule(
    "win_by_collapse",
    "The Chiefs win if an open office cannot be filled.",
    is_told=True,
)


def retitle(state: State, context: RunContext, *, chiefs: Title, members: Title) -> State:
    """States what the Chiefs and the other members are called after the coup."""
    name = context.ruleset.name
    context.event("new_titles", chiefs=name(chiefs), members=name(members))
    return state


# Gorbachev and Yeltsin


def change_card(state: State, context: RunContext, *, from_: CardOrRule, to: CardOrRule) -> State:
    """Swaps a living politician's card for another. He keeps his markers."""
    for man in with_cards_implied(state, context.ruleset).politicians:
        if man.card == from_ and man.at != WALL:
            context.event("changes_card", man=man.name)
            state = state.with_man(man.name, card=to)
    return state


def feel_the_office(state: State, context: RunContext, *, weak_sp: Natural, strong_sp: Natural) -> State:
    """Ages each member who holds one of his weak offices, and takes SP from each in a strong one."""
    for man in with_cards_implied(state, context.ruleset).at(*OFFICES):
        if not (profile := profile_of(man, context.ruleset)):
            continue
        if man.at in profile.weak:
            state = add_stress(state, context, man.name, weak_sp)
        elif man.at in profile.strong and (relief := min(strong_sp, man.age - profile.age)) > 0:
            context.event(
                "sheds_stress",
                man=name_with_office(man, context),
                sp=context.ruleset.amount(relief, "sp"),
                age=man.age - relief,
            )
            state = state.with_man(man.name, age=man.age - relief)
    return state
