"""Levels, ranks and lines of succession."""

from collections.abc import Iterable, Sequence

from cardgen.engine.ruleset import Ruleset
from cardgen.engine.spec import Refused
from cardgen.games.kremlin.state import Politician, State
from cardgen.games.kremlin.vocabulary import CANDIDATE, CANDIDATE_SEATS, CHIEF, LEVELS, OFFICES


def tiers(ruleset: Ruleset) -> list[tuple[str, ...]]:
    """The seats of each level, from the top."""
    return [level.seats for level in ruleset.value(LEVELS).values()]


def tier_of(seat: str, ruleset: Ruleset) -> int:
    for tier, seats in enumerate(tiers(ruleset)):
        if seat in seats:
            return tier
    raise Refused(f"`levels` has no seat for {ruleset.name_with_article(seat)}.")


def ranked_offices(ruleset: Ruleset) -> list[str]:
    return [seat for seats in tiers(ruleset) for seat in seats if seat in OFFICES]


def seated(state: State, ruleset: Ruleset) -> list[Politician]:
    """The Politburo in rank order, then the Candidates."""
    return state.at(*ranked_offices(ruleset), CANDIDATE)


def room_at(seat: str, state: State, ruleset: Ruleset) -> int:
    capacity = ruleset.value(CANDIDATE_SEATS) if seat == CANDIDATE else int(seat not in state.closed)
    return max(0, capacity - len(state.at(seat)))


def vacant_ministries(state: State, ruleset: Ruleset) -> list[str]:
    """In rank order. The top office is the Funeral Commission's to fill."""
    return [
        office for office in ranked_offices(ruleset) if office != CHIEF and room_at(office, state, ruleset)
    ]


def active_in(office: str, state: State) -> list[Politician]:
    return [man for man in state.at(office) if man.is_active]


def first_active(line: Iterable[str], state: State, but: str = "") -> list[Politician]:
    """Who acts for the first office in the line that can: one man, both Chiefs, or nobody."""
    for office in line:
        if holders := [man for man in active_in(office, state) if man.name != but]:
            return holders
    return []


def names(men: Iterable[Politician]) -> list[str]:
    return [man.name for man in men]


def listed(words: Sequence[str]) -> str:
    return " and ".join(filter(None, [", ".join(words[:-1]), *words[-1:]]))
