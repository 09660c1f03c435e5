"""Two Party Chiefs: how they come about, and the standing rules by which they act."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import Annotated

from cardgen.engine.context import RunContext
from cardgen.engine.kinds import TermOf
from cardgen.engine.ruleset import Ruleset
from cardgen.games.kremlin.board import active_in, listed, names, ranked_offices
from cardgen.games.kremlin.duties import following
from cardgen.games.kremlin.moves import add_stress, holders, seat, send
from cardgen.games.kremlin.state import Politician, State
from cardgen.games.kremlin.vocabulary import CHIEF, NOBODY, PEOPLE, Office

Title = Annotated[str, TermOf("title")]


def share_office(state: State, context: RunContext, *, who: Office) -> State:
    for man in holders(state, context, [who]):
        state = seat(state, context, man.name, CHIEF, f" beside {listed(names(state.chiefs))}")
        state = state.with_man(man.name, co_chief=True)
    return state


def close_office(state: State, context: RunContext, *, office: Office) -> State:
    for man in state.at(office):
        state = send(state, context, man.name, PEOPLE)
    context.say(f"The office of {context.ruleset.name(office)} closes for good.")
    return replace(state, closed=(*state.closed, office))


def discard_purge_cards(state: State, context: RunContext, *, against: Office) -> State:
    kept, drawn = {}, dict(state.cards_drawn)
    for faction, cards in state.purge_cards.items():
        kept[faction] = tuple(card for card in cards if card != against)
        for _ in range(cards.count(against)):
            draws = context.confirm("redraw", f"Does {faction} replace its discarded Purge card?")
            drawn[faction] = drawn.get(faction, 0) + draws
            sequel = " and draws another card" if draws else ""
            context.say(
                f"{faction} discards a Purge card against {context.ruleset.name_with_article(against)}{sequel}."
            )
    return replace(state, purge_cards=kept, cards_drawn=drawn)


def with_coup_implied(state: State, ruleset: Ruleset) -> State:
    """A state with two Chiefs comes after the coup, whether or not it says so."""
    if len(state.chiefs) > 1 or state.coup or state.closed:
        closed = [effect.arguments["office"] for effect in ruleset.clauses_with_verb(close_office)]
        return replace(state, coup=True, closed=tuple(dict.fromkeys([*state.closed, *closed])))
    return state


def wave_separately(state: State, context: RunContext) -> State:
    context.say("From now on each Chief waves on his own.")
    return state


def aim_at_one_chief(state: State, context: RunContext) -> State:
    context.say("From now on an attack must name one Chief.")
    return state


def wait_for_both_to_go(state: State, context: RunContext) -> State:
    context.say("No successor is nominated while either Chief remains.")
    return state


def decide_jointly(state: State, context: RunContext) -> State:
    context.say("From now on the Chiefs act only if they agree.")
    return state


def age_together(state: State, context: RunContext) -> State:
    context.say("What the Chiefs do together ages each of them in full.")
    return state


def win_by_collapse(state: State, context: RunContext) -> State:
    context.say("If an open office cannot be filled, the Chiefs win.")
    return state


def retitle(state: State, context: RunContext, *, chiefs: Title, members: Title) -> State:
    name = context.ruleset.name
    context.say(f"A Chief is now called {name(chiefs)}, and every other member {name(members)}.")
    return state


def agreed(context: RunContext, actors: Sequence[Politician], action: str) -> bool:
    """One man needs nobody's consent. `action` follows the word `to`."""
    if len(actors) == 1:
        return True
    with following(context, decide_jointly):
        both = listed(names(actors))
        agree = context.confirm("agree", f"Do {both} both agree to {action}?")
        context.say(f"{both} {'agree' if agree else 'do not agree'} to {action}.")
    return agree


def pay(state: State, context: RunContext, actors: Sequence[Politician], sp: int) -> State:
    if len(actors) > 1:
        with following(context, age_together):
            for man in actors:
                state = add_stress(state, context, man.name, sp)
        return state
    return add_stress(state, context, actors[0].name, sp) if actors else state


def pick_victim(state: State, context: RunContext, key: str, question: str, men: Iterable[Politician]) -> str:
    name = context.choose(key, question, [*names(men), NOBODY])
    if len(state.chiefs) > 1 and name in names(state.chiefs):
        with following(context, aim_at_one_chief):
            context.say(f"Of the two Chiefs, only {name} is attacked.")
    return name


def poll(
    state: State,
    context: RunContext,
    key: str,
    matter: str,
    options: Sequence[str],
    settled: Iterable[str] = (),
) -> dict[str, str]:
    """Each active office's vote, in rank order. The men in `settled` must take the first option."""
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
            with following(context, decide_jointly):
                result = "differ, and cast no vote" if len(cast) > 1 else "agree, and cast one vote"
                context.say(f"{listed(names(voters))} {result}.")
        if len(cast) == 1:
            votes[listed(names(voters))] = cast.pop()
    sides = {option: [voter for voter, vote in votes.items() if vote == option] for option in options}
    context.say(
        " ".join(f"{option.capitalize()}: {listed(side) or NOBODY}." for option, side in sides.items())
    )
    return votes
