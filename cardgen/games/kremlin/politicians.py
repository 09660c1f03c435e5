"""The politicians who have cards of their own, and who is the oldest of several."""

from collections.abc import Sequence

from cardgen.engine.context import RunContext
from cardgen.engine.kinds import CardOrRule
from cardgen.engine.ruleset import Ruleset
from cardgen.games.kremlin.board import listed, names
from cardgen.games.kremlin.moves import add_stress, titled
from cardgen.games.kremlin.state import Politician, State
from cardgen.games.kremlin.vocabulary import OFFICES, PROFILES, WALL, Profile
from cardgen.model.binding import Natural


def with_cards_implied(state: State, ruleset: Ruleset) -> State:
    """A man whose name ends in a card's surname has that card: his last one, after the coup."""
    for man in state.politicians:
        surname = man.name.casefold().rpartition(" ")[2]
        cards = [card for card, p in ruleset.value(PROFILES).items() if p.surname.casefold() == surname]
        if cards and not any(other.card in cards for other in state.politicians) and not man.card:
            state = state.with_man(man.name, card=cards[-1] if state.coup else cards[0])
    return state


def profile_of(man: Politician, ruleset: Ruleset) -> Profile | None:
    return ruleset.value(PROFILES).get(man.card or "")


def change_card(state: State, context: RunContext, *, from_: CardOrRule, to: CardOrRule) -> State:
    for man in with_cards_implied(state, context.ruleset).politicians:
        if man.card == from_ and man.at != WALL:
            context.say(f"{man.name} changes card, and keeps all his markers.")
            state = state.with_man(man.name, card=to)
    return state


def count_as_elder(state: State, context: RunContext, *, who: str, than: str) -> State:
    context.say(f"On a tie in age, {who} counts as older than {than}.")
    return state


def feel_the_office(state: State, context: RunContext, *, weak_sp: Natural, strong_sp: Natural) -> State:
    for man in with_cards_implied(state, context.ruleset).at(*OFFICES):
        if not (profile := profile_of(man, context.ruleset)):
            continue
        if man.at in profile.weak:
            state = add_stress(state, context, man.name, weak_sp)
        elif man.at in profile.strong and (relief := min(strong_sp, man.age - profile.age)) > 0:
            context.say(
                f"{titled(man, context)} sheds {context.ruleset.amount(relief, 'sp')}, to {man.age - relief}."
            )
            state = state.with_man(man.name, age=man.age - relief)
    return state


def oldest(men: Sequence[Politician], context: RunContext, places: int = 1) -> Politician:
    """A tie goes to the printed age, and is asked where that is unknown, unless all the tied get a place."""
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
