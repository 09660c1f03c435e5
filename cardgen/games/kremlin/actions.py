"""The steps that KREMLIN's verbs share: moving and ageing politicians, voting, and deferring a clause."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

from cardgen.engine import timing
from cardgen.engine.context import RunContext
from cardgen.engine.ruleset import Ruleset
from cardgen.engine.spec import Refused, Verb
from cardgen.engine.timing import Owed
from cardgen.games.kremlin.state import (
    CANDIDATE,
    CHIEF,
    FUNERAL,
    NOBODY,
    OFFICES,
    PHASE_ORDER,
    PURGE,
    REPLACEMENT,
    RETIREMENT_AGE,
    SIBERIA,
    WALL,
    Politician,
    State,
    active_in,
    names,
    profile_of,
    ranked_offices,
    with_defaults,
)
from cardgen.games.shared import clause_arguments, standing_rule
from cardgen.model.binding import Natural

# Ageing and moving a politician


def holders(state: State, context: RunContext, offices: Iterable[str]) -> Iterator[Politician]:
    """Yields the holders of some offices, and logs each office that is vacant."""
    for office in dict.fromkeys(offices):
        if not state.at(office):
            context.event("vacant_office_skipped", office=context.ruleset.name(office))
        yield from state.at(office)


def name_with_office(man: Politician, context: RunContext) -> str:
    """Returns a man's name after his office, as in `KGB Head Kozlov`."""
    return (
        context.ruleset.phrase("man_with_office", office=context.ruleset.name(man.at), man=man.name)
        if man.is_seated
        else man.name
    )


def add_stress(state: State, context: RunContext, name: str, sp: int) -> State:
    """Ages a man by some Stress Points."""
    man = state[name]
    context.event(
        "ages", man=name_with_office(man, context), sp=context.ruleset.amount(sp, "sp"), age=man.age + sp
    )
    return state.with_man(name, age=man.age + sp)


def seat(state: State, context: RunContext, name: str, at: str, event: str = "becomes") -> State:
    """Puts a man in an office or among the Candidates, and records that as `event`."""
    office, chiefs = context.ruleset.name(at), context.ruleset.listed(names(state.chiefs))
    context.event(f"{event}_candidate" if at == CANDIDATE else event, man=name, office=office, chiefs=chiefs)
    return state.with_man(name, at=at)


def send(state: State, context: RunContext, name: str, to: str, event: str = "goes") -> State:
    """Sends a man from his seat to a place. He loses his declared IP in Siberia and in the Wall."""
    man = state[name]
    kept = {} if to in (SIBERIA, WALL) else man.declared
    if man.declared and to != WALL:
        event = f"{event}_keeping_ip" if kept else f"{event}_losing_ip"
    context.event(event, man=name, age=man.age, place=context.ruleset.name_with_article(to))
    state = state.with_man(name, at=to, declared=kept, sanatorium=False, co_chief=None)
    if man.at == CHIEF and state.chiefs:
        context.event("only_chief", chief=state.chiefs[0].name, office=context.ruleset.name(CHIEF))
        state = state.with_man(state.chiefs[0].name, co_chief=None)
    return state


def retire_as_usual(state: State, context: RunContext) -> State:
    """Retires every member who has reached the game's `retirement_age`."""
    return retire(state, context, age=context.ruleset.value(RETIREMENT_AGE))


def retire(state: State, context: RunContext, *, age: Natural) -> State:
    """Sends every member of at least this age to the Wall."""
    for man in state.at(*OFFICES):
        if man.age >= age:
            state = send(state, context, man.name, WALL, "retires")
    return state


# Who is the oldest

count_as_elder = standing_rule(
    "count_as_elder",
    "One politician is older than another on a tie in age.",
    is_told=True,
    who=str,
    than=str,
)


def oldest(men: Sequence[Politician], context: RunContext, places: int = 1) -> Politician:
    """Returns the oldest of some men, who compete for `places` seats.

    A tie goes to the greater printed age. Where that is unknown, the players are asked.
    """
    tied = [man for man in men if man.age == max(other.age for other in men)]
    if len(tied) <= places:
        return tied[0]
    printed = [_printed_age(man, context.ruleset) for man in tied]
    if all(printed):
        tied = [man for man, age in zip(tied, printed, strict=True) if age == max(printed)]
    for effect in context.ruleset.clauses_with_verb(count_as_elder):
        elders = [man for man in tied if _surname(man, context.ruleset) == effect.arguments["who"]]
        juniors = [man for man in tied if _surname(man, context.ruleset) == effect.arguments["than"]]
        if elders and juniors and elders != juniors:
            with context.attribute_to(effect.clause.path):
                context.event(
                    "elder_on_tie", men=context.ruleset.listed(names(elders + juniors)), elder=elders[0].name
                )
            tied = [man for man in tied if man not in juniors]
    if len(tied) == 1:
        return tied[0]
    question = context.ruleset.phrase("ask_elder", men=context.ruleset.listed(names(tied)))
    elder = context.choose("elder", question, names(tied))
    return next(man for man in tied if man.name == elder)


def _surname(man: Politician, ruleset: Ruleset) -> str:
    profile = profile_of(man, ruleset)
    return profile.surname if profile else ""


def _printed_age(man: Politician, ruleset: Ruleset) -> int:
    profile = profile_of(man, ruleset)
    return man.printed_age or (profile.age if profile else 0)


# Acting and voting, when there may be two Party Chiefs

aim_at_one_chief = standing_rule(
    "aim_at_one_chief",
    "An attack names one of two Chiefs.",
    is_told=True,
)
decide_jointly = standing_rule(
    "decide_jointly",
    "Two Chiefs act, and vote, only if they agree.",
    is_told=True,
)
age_together = standing_rule(
    "age_together",
    "What two Chiefs do together ages both.",
    is_told=True,
)


def agreed(context: RunContext, actors: Sequence[Politician], action: str, man: str) -> bool:
    """Asks whether two Chiefs agree to do something to a man. One actor always does."""
    if len(actors) == 1:
        return True
    with clause_arguments(context, decide_jointly):
        chiefs = context.ruleset.listed(names(actors))
        agree = context.confirm(
            "agree", context.ruleset.phrase(f"ask_agree_to_{action}", chiefs=chiefs, man=man)
        )
        context.event(f"agree_to_{action}" if agree else f"disagree_to_{action}", chiefs=chiefs, man=man)
    return agree


def age_actors(state: State, context: RunContext, actors: Sequence[Politician], sp: int) -> State:
    """Ages the man who acted, or both Chiefs if they acted together."""
    if len(actors) > 1:
        with clause_arguments(context, age_together):
            for man in actors:
                state = add_stress(state, context, man.name, sp)
        return state
    return add_stress(state, context, actors[0].name, sp) if actors else state


def or_nobody(men: Iterable[Politician], context: RunContext) -> dict[str, str]:
    """Returns the options of a question that one of some men answers, or `nobody`."""
    return {man.name: man.name for man in men} | {NOBODY: context.ruleset.phrase("nobody")}


def pick_victim(state: State, context: RunContext, key: str, question: str, men: Iterable[Politician]) -> str:
    """Asks which of some men is attacked. Returns his name, or `nobody`."""
    name = context.choose(key, question, or_nobody(men, context))
    if len(state.chiefs) > 1 and name in names(state.chiefs):
        with clause_arguments(context, aim_at_one_chief):
            context.event("one_chief_attacked", man=name)
    return name


def take_votes(
    state: State,
    context: RunContext,
    key: str,
    subject: str,
    options: tuple[str, str],
    settled: Iterable[str] = (),
) -> dict[str, str]:
    """Returns each active office's vote, in rank order. The men in `settled` must take the first option.

    `key` also names the question's phrase, and `subject` is the man whom the vote is about.
    """
    ruleset, votes = context.ruleset, {}
    labels = {option: ruleset.phrase(f"vote_{option}") for option in options}
    first, second = (labels[option].capitalize() for option in options)
    for office in ranked_offices(context.ruleset):
        voters = active_in(office, state)
        cast = {
            context.choose(
                f"{key}_{office}",
                ruleset.phrase(f"ask_cast_{key}", voter=man.name, man=subject),
                {options[0]: labels[options[0]]} if man.name in settled else labels,
                dict.fromkeys(options[1:], ruleset.phrase("must_vote", man=man.name, vote=first)),
            )
            for man in voters
        }
        if len(voters) > 1:
            with clause_arguments(context, decide_jointly):
                context.event(
                    "chiefs_cast_no_vote" if len(cast) > 1 else "chiefs_cast_one_vote",
                    voters=ruleset.listed(names(voters)),
                )
        if len(cast) == 1:
            votes[ruleset.listed(names(voters))] = cast.pop()
    for_first, for_second = (
        ruleset.listed(voter for voter, vote in votes.items() if vote == option) or ruleset.phrase("nobody")
        for option in options
    )
    context.event("votes_counted", first=first, for_first=for_first, second=second, for_second=for_second)
    return votes


# Clauses that act in a later phase


def defer(state: State, context: RunContext, men: Iterable[Politician], by: str | None = None) -> State:
    """Leaves the running clause for a later phase to carry out, once for each man."""
    return timing.defer(state, *(Owed(context.clause, man.name, by) for man in men))


def deferred(state: State, ruleset: Ruleset, verb: Verb) -> list[Owed]:
    """Returns the deferred clauses that have this verb."""
    return [item for item in state.owed if ruleset.effects[item.clause].verb is verb]


def deferred_for(name: str, state: State, ruleset: Ruleset, verb: Verb) -> Owed | None:
    """Returns the clause with this verb that was deferred for one man, if there is one."""
    return next((item for item in deferred(state, ruleset, verb) if item.who == name), None)


def clear_deferred(state: State, ruleset: Ruleset, *verbs: Verb) -> State:
    """Forgets the deferred clauses that have any of these verbs."""
    return replace(state, owed=tuple(d for d in state.owed if ruleset.effects[d.clause].verb not in verbs))


# Moving from phase to phase


def next_phase(phase: str, ruleset: Ruleset) -> str:
    """Returns the phase that follows `phase`."""
    order = ruleset.value(PHASE_ORDER)
    return order[(order.index(phase) + 1) % len(order)]


def has_ended(state: State, context: RunContext) -> bool:
    """Tells whether the game is over, and if so stops the running rule."""
    if state.game_over:
        context.event("game_over")
        context.stop()
    return state.game_over


def enter_phase(state: State, context: RunContext, phase: str) -> State:
    """Moves on to a phase. It refuses to pass over one that has something pending."""
    ruleset, passed = context.ruleset, state.phase
    while passed != phase:
        for owed in ruleset.engine.pending(state, ruleset):
            if owed.phase == passed:
                raise Refused(
                    ruleset.phrase("phase_comes_first", phase=ruleset.name(passed), pending=owed.text)
                )
        if passed == FUNERAL and phase == REPLACEMENT and not state.chiefs:
            raise Refused(
                ruleset.phrase("funeral_comes_first", office=ruleset.name(CHIEF), phase=ruleset.name(FUNERAL))
            )
        passed = next_phase(passed, ruleset)
        state = context.reach(passed, replace(state, phase=passed, purge=None))
    return replace(with_defaults(state, ruleset), phase=phase, purge=state.purge if phase == PURGE else None)


def leave_phase(state: State, context: RunContext) -> State:
    """Ends the phase: the oldest members retire, and the next phase begins."""
    if state.game_over:
        return state
    return replace(
        retire_as_usual(state, context), phase=next_phase(state.phase, context.ruleset), purge=None
    )
