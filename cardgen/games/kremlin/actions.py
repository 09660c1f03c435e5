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
from cardgen.games.shared import clause_arguments, listed, standing_rule
from cardgen.model.binding import Natural

# Ageing and moving a politician


def holders(state: State, context: RunContext, offices: Iterable[str]) -> Iterator[Politician]:
    """Yields the holders of some offices, and logs each office that is vacant."""
    for office in dict.fromkeys(offices):
        if not state.at(office):
            context.say(f"The office of {context.ruleset.name(office)} is vacant, so it is skipped.")
        yield from state.at(office)


def name_with_office(man: Politician, context: RunContext) -> str:
    """Returns a man's name after his office, as in `KGB Head Kozlov`."""
    return f"{context.ruleset.name(man.at)} {man.name}" if man.is_seated else man.name


def add_stress(state: State, context: RunContext, name: str, sp: int) -> State:
    """Ages a man by some Stress Points."""
    man = state[name]
    context.say(
        f"{name_with_office(man, context)} ages {context.ruleset.amount(sp, 'sp')}, to {man.age + sp}."
    )
    return state.with_man(name, age=man.age + sp)


def seat(state: State, context: RunContext, name: str, at: str, how: str = "") -> State:
    """Puts a man in an office or among the Candidates. `how` ends the line in the trace."""
    post = f"a {context.ruleset.name(at)}" if at == CANDIDATE else context.ruleset.name(at)
    context.say(f"{name} becomes {post}{how}.")
    return state.with_man(name, at=at)


def send(state: State, context: RunContext, name: str, to: str, how: str = "goes") -> State:
    """Sends a man from his seat to a place. He loses his declared IP in Siberia and in the Wall."""
    man = state[name]
    kept = {} if to in (SIBERIA, WALL) else man.declared
    influence = ""
    if man.declared and to != WALL:
        influence = f" and {'keeps' if kept else 'loses'} his declared IP"
    context.say(f"{name} {how} to {context.ruleset.name_with_article(to)}{influence}.")
    state = state.with_man(name, at=to, declared=kept, sanatorium=False, co_chief=None)
    if man.at == CHIEF and state.chiefs:
        context.say(f"{state.chiefs[0].name} is now the only {context.ruleset.name(CHIEF)}.")
        state = state.with_man(state.chiefs[0].name, co_chief=None)
    return state


def retire_as_usual(state: State, context: RunContext) -> State:
    """Retires every member who has reached the game's `retirement_age`."""
    return retire(state, context, age=context.ruleset.value(RETIREMENT_AGE))


def retire(state: State, context: RunContext, *, age: Natural) -> State:
    """Sends every member of at least this age to the Wall."""
    for man in state.at(*OFFICES):
        if man.age >= age:
            state = send(state, context, man.name, WALL, f"is {man.age} and retires")
    return state


# Who is the oldest

count_as_elder = standing_rule(
    "count_as_elder",
    "One politician is older than another on a tie in age.",
    logs="On a tie in age, {who} counts as older than {than}.",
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
                context.say(f"{listed(names(elders + juniors))} tie in age; {elders[0].name} is the elder.")
            tied = [man for man in tied if man not in juniors]
    if len(tied) == 1:
        return tied[0]
    question = f"{listed(names(tied))} are the same age. Whose card prints the greater age?"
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
    logs="From now on an attack must name one Chief.",
)
decide_jointly = standing_rule(
    "decide_jointly",
    "Two Chiefs act, and vote, only if they agree.",
    logs="From now on the Chiefs act only if they agree.",
)
age_together = standing_rule(
    "age_together",
    "What two Chiefs do together ages both.",
    logs="What the Chiefs do together ages each of them in full.",
)


def agreed(context: RunContext, actors: Sequence[Politician], action: str) -> bool:
    """Asks whether two Chiefs agree to `action`, which follows the word `to`. One man always does."""
    if len(actors) == 1:
        return True
    with clause_arguments(context, decide_jointly):
        both = listed(names(actors))
        agree = context.confirm("agree", f"Do {both} both agree to {action}?")
        context.say(f"{both} {'agree' if agree else 'do not agree'} to {action}.")
    return agree


def age_actors(state: State, context: RunContext, actors: Sequence[Politician], sp: int) -> State:
    """Ages the man who acted, or both Chiefs if they acted together."""
    if len(actors) > 1:
        with clause_arguments(context, age_together):
            for man in actors:
                state = add_stress(state, context, man.name, sp)
        return state
    return add_stress(state, context, actors[0].name, sp) if actors else state


def pick_victim(state: State, context: RunContext, key: str, question: str, men: Iterable[Politician]) -> str:
    """Asks which of some men is attacked. Returns his name, or `nobody`."""
    name = context.choose(key, question, [*names(men), NOBODY])
    if len(state.chiefs) > 1 and name in names(state.chiefs):
        with clause_arguments(context, aim_at_one_chief):
            context.say(f"Of the two Chiefs, only {name} is attacked.")
    return name


def take_votes(
    state: State,
    context: RunContext,
    key: str,
    matter: str,
    options: Sequence[str],
    settled: Iterable[str] = (),
) -> dict[str, str]:
    """Returns each active office's vote, in rank order. The men in `settled` must take the first option."""
    votes = {}
    for office in ranked_offices(context.ruleset):
        voters = active_in(office, state)
        cast = {
            context.choose(
                f"{key}_{office}",
                f"How does {man.name} vote on {matter}?",
                options[:1] if man.name in settled else options,
                dict.fromkeys(options[1:], f"{man.name} must vote {options[0].capitalize()}."),
            )
            for man in voters
        }
        if len(voters) > 1:
            with clause_arguments(context, decide_jointly):
                result = "differ, and cast no vote" if len(cast) > 1 else "agree, and cast one vote"
                context.say(f"{listed(names(voters))} {result}.")
        if len(cast) == 1:
            votes[listed(names(voters))] = cast.pop()
    sides = {option: [voter for voter, vote in votes.items() if vote == option] for option in options}
    context.say(
        " ".join(f"{option.capitalize()}: {listed(side) or NOBODY}." for option, side in sides.items())
    )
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
        context.say("The game is over.")
        context.stop()
    return state.game_over


def enter_phase(state: State, context: RunContext, phase: str) -> State:
    """Moves on to a phase. It refuses to pass over one that has something pending."""
    ruleset, passed = context.ruleset, state.phase
    while passed != phase:
        for owed in ruleset.engine.pending(state, ruleset):
            if owed.phase == passed:
                raise Refused(f"The {ruleset.name(passed)} comes first. {owed.text}")
        if passed == FUNERAL and phase == REPLACEMENT and not state.chiefs:
            raise Refused(f"There is no {ruleset.name(CHIEF)}, so the {ruleset.name(FUNERAL)} comes first.")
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
