"""States that no game could reach."""

from collections import Counter
from collections.abc import Iterator

from cardgen.engine.ruleset import Ruleset
from cardgen.engine.spec import Refused
from cardgen.games.kremlin.board import listed, names, tiers
from cardgen.games.kremlin.chiefs import close_office, share_office, with_coup_implied
from cardgen.games.kremlin.pending import DEFERRED
from cardgen.games.kremlin.state import State
from cardgen.games.kremlin.vocabulary import (
    CANDIDATE,
    CANDIDATE_SEATS,
    CHIEF,
    FATAL_CROSSES,
    NOBODY,
    OFFICES,
    PHASE_ORDER,
    PHASES,
    PROFILES,
    PURGE,
    SIBERIA,
    WALL,
)


def validate(state: State, ruleset: Ruleset) -> None:
    for check in (_board, _people, _seats, _business):
        if faults := list(check(state, ruleset)):
            raise Refused(" ".join(faults))


def _board(state: State, ruleset: Ruleset) -> Iterator[str]:
    if sorted(seat for seats in tiers(ruleset) for seat in seats) != sorted((*OFFICES, CANDIDATE)):
        yield f"The value `levels` must seat each office and `{CANDIDATE}` once."
    if sorted(ruleset.value(PHASE_ORDER)) != sorted(PHASES):
        yield "The value `phases` must list each phase once."


def _people(state: State, ruleset: Ruleset) -> Iterator[str]:
    for name, count in Counter(man.name.casefold() for man in state.politicians).items():
        typed = next(man.name for man in state.politicians if man.name.casefold() == name)
        if count > 1:
            yield f"{count} politicians are called {typed}; each needs a name of his own."
        if name == NOBODY:
            yield f"A politician cannot be called {typed}, which is an answer in choices."
    profiles = ruleset.value(PROFILES)
    cards = Counter(profiles[man.card].surname for man in state.politicians if man.card in profiles)
    yield from (f"{count} politicians have a card of {name}." for name, count in cards.items() if count > 1)
    for man in state.politicians:
        if man.card and man.card not in profiles:
            yield f"{man.name} cannot have the card `{man.card}`; politicians' are {listed(list(profiles))}."
        if man.at != WALL and man.illness >= ruleset.value(FATAL_CROSSES):
            crosses = ruleset.amount(man.illness, "crosses")
            yield f"With {crosses}, {man.name} is dead and belongs in {ruleset.name_with_article(WALL)}."
        if man.sanatorium and man.at in (SIBERIA, WALL):
            yield f"{man.name} cannot be both in {ruleset.name_with_article(man.at)} and in the Sanatorium."
        if man.printed_age and man.printed_age > man.age:
            yield f"{man.name} cannot be younger than his printed age of {man.printed_age}."
        if man.co_chief and man.at != CHIEF:
            yield f"{man.name} has `co_chief`, but is not at `{CHIEF}`."


def _seats(state: State, ruleset: Ruleset) -> Iterator[str]:
    capacity = dict.fromkeys(OFFICES, 1) | {CANDIDATE: ruleset.value(CANDIDATE_SEATS)}
    capacity[CHIEF] += bool(ruleset.clauses_with_verb(share_office))
    for seat, room in capacity.items():
        if len(men := names(state.at(seat))) > room:
            yield f"{listed(men)} are at `{seat}`, which has room for {room} in this edition."
    if sum(bool(man.co_chief) for man in state.chiefs) > 1:
        yield "Only the Chief who joined the other has `co_chief`."
    closable = [effect.arguments["office"] for effect in ruleset.clauses_with_verb(close_office)]
    for office in with_coup_implied(state, ruleset).closed:
        if office not in closable:
            yield f"This edition never closes the office of {ruleset.name(office)}."
        elif state.at(office):
            yield f"The coup has closed the office of {ruleset.name(office)}, so nobody can hold it."


def _business(state: State, ruleset: Ruleset) -> Iterator[str]:
    named = [name for duty in state.owed for name in (duty.who, duty.by)]
    named += [state.purge.target, state.purge.by] if state.purge else []
    if unknown := [name for name in dict.fromkeys(named) if name and name not in names(state.politicians)]:
        yield f"No politician is called {' or '.join(unknown)}."
        return
    for duty in state.owed:
        if duty.clause not in ruleset.effects or ruleset.effects[duty.clause].verb not in DEFERRED:
            yield f"Nothing can be owed to `{duty.clause}` in this edition."
    if purge := state.purge:
        if state.phase != PURGE:
            yield f"A purge cannot be under way in the {ruleset.name(state.phase)}."
        if not state[purge.target].is_seated:
            yield f"{purge.target} has no seat, so he cannot be purged."
        if purge.by and not state[purge.by].is_active:
            yield f"{purge.by} is not an active member, so he cannot purge."
    if state.winners and not state.game_over:
        yield "There are `winners`, but `game_over` is not set."
