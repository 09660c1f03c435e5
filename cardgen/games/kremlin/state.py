"""KREMLIN's state: the terms and values that the engine reads, the table, and which tables are possible."""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace
from typing import Annotated, Any

from cardgen.engine.kinds import CardOrRule, TermOf
from cardgen.engine.ruleset import Ruleset
from cardgen.engine.spec import Refused, Value
from cardgen.engine.timing import Owed
from cardgen.games.shared import clauses_named
from cardgen.model.binding import Natural

# Terms and values

CHIEF = "party_chief"
OFFICES = (
    CHIEF,
    "kgb_head",
    "foreign_minister",
    "defense_minister",
    "ideology_chief",
    "industry_minister",
    "economy_minister",
    "sport_minister",
)
PLACES = CANDIDATE, PEOPLE, SIBERIA, WALL = "candidate", "people", "siberia", "wall"
PURGE = "purge_phase"
SPY = "spy_investigation_phase"
HEALTH = "health_phase"
FUNERAL = "funeral_commission_phase"
REPLACEMENT = "replacement_phase"
REHABILITATION = "rehabilitation_phase"
PARADE = "parade_phase"
PHASES = ("cure_phase", PURGE, SPY, HEALTH, FUNERAL, REPLACEMENT, REHABILITATION, PARADE)
NOBODY = "nobody"
DEFERRING_VERBS = (
    "order_trials",
    "bind_votes",
    "lighten_sentence",
    "age_on_acquittal",
    "suicide_after_trials",
    "offer_promotion",
    "order_nominations",
)
Office = Annotated[str, TermOf("office")]
Offices = tuple[Office, ...]
Place = Annotated[str, TermOf("place")]
Position = Annotated[str, TermOf("office", "place")]
Phase = Annotated[str, TermOf("phase")]
LevelId = Annotated[str, TermOf("level")]


@dataclass(frozen=True)
class Level:
    """One level of the hierarchy: its seats, and the roll that purges a man who holds one."""

    seats: tuple[Position, ...]
    purge_number: Natural


@dataclass(frozen=True)
class Profile:
    """What a politician's card prints."""

    surname: str
    age: Natural
    strong: Offices
    weak: Offices


LEVELS: Value[dict[str, Level]] = Value("levels", dict[LevelId, Level])
PHASE_ORDER: Value[tuple[str, ...]] = Value("phases", tuple[Phase, ...])
PROFILES: Value[dict[str, Profile]] = Value("profiles", dict[CardOrRule, Profile])
CANDIDATE_SEATS: Value[int] = Value("candidate_seats", Natural)
FATAL_CROSSES: Value[int] = Value("fatal_crosses", Natural)
RETIREMENT_AGE: Value[int] = Value("retirement_age", Natural)


# The state. docs/games/kremlin.md describes each key.


@dataclass(frozen=True)
class Politician:
    """One politician: where he is, and the markers on him."""

    name: str
    at: Position
    age: Natural
    illness: Natural = 0
    sanatorium: bool = False
    suspicion: Natural = 0
    declared: dict[str, Natural] = field(default_factory=dict)
    printed_age: Natural | None = None
    card: CardOrRule | None = None
    co_chief: bool | None = None

    @property
    def is_member(self) -> bool:
        return self.at in OFFICES

    @property
    def is_seated(self) -> bool:
        return self.is_member or self.at == CANDIDATE

    @property
    def is_active(self) -> bool:
        return self.is_member and not self.sanatorium

    @property
    def controller(self) -> str | None:
        """Returns the faction with the most IP declared on him, unless there is a tie."""
        most = max(self.declared.values(), default=0)
        leaders = [faction for faction, points in self.declared.items() if points == most > 0]
        return leaders[0] if len(leaders) == 1 else None


@dataclass(frozen=True)
class Purge:
    """A purge that has been announced. Its people are given by name."""

    target: str
    by: str | None = None
    rolled: bool = False


@dataclass(frozen=True)
class State:
    """The whole table: the politicians, the phase, and what the coup has changed."""

    politicians: tuple[Politician, ...]
    phase: Phase = PURGE
    purge: Purge | None = None
    coup: bool = False
    closed: Offices = ()
    owed: tuple[Owed, ...] = ()
    purge_cards: dict[str, Offices] = field(default_factory=dict)
    cards_drawn: dict[str, Natural] = field(default_factory=dict)
    waves: dict[str, Natural] = field(default_factory=dict)
    game_over: bool = False
    winners: tuple[str, ...] = ()

    def __getitem__(self, name: str) -> Politician:
        return next(man for man in self.politicians if man.name == name)

    def at(self, *positions: str) -> list[Politician]:
        """Returns the men at these positions, in that order. The original Party Chief comes first."""
        ordered = sorted(self.politicians, key=lambda man: bool(man.co_chief))
        return [man for position in dict.fromkeys(positions) for man in ordered if man.at == position]

    @property
    def chiefs(self) -> list[Politician]:
        return self.at(CHIEF)

    def with_man(self, name: str, /, **changes: Any) -> "State":
        men = tuple(replace(man, **changes) if man.name == name else man for man in self.politicians)
        return replace(self, politicians=men)


# Levels, ranks and lines of succession


def tiers(ruleset: Ruleset) -> list[tuple[str, ...]]:
    """Returns the seats of each level, from the top."""
    return [level.seats for level in ruleset.value(LEVELS).values()]


def tier_of(seat: str, ruleset: Ruleset) -> int:
    """Returns the level of a seat, counted from 0 at the top."""
    for tier, seats in enumerate(tiers(ruleset)):
        if seat in seats:
            return tier
    raise Refused(ruleset.phrase("invalid_seat", seat=ruleset.name_with_article(seat)))


def ranked_offices(ruleset: Ruleset) -> list[str]:
    """Returns the Politburo's offices, from the highest."""
    return [seat for seats in tiers(ruleset) for seat in seats if seat in OFFICES]


def seated(state: State, ruleset: Ruleset) -> list[Politician]:
    """Returns the Politburo in rank order, then the Candidates."""
    return state.at(*ranked_offices(ruleset), CANDIDATE)


def room_at(seat: str, state: State, ruleset: Ruleset) -> int:
    """Returns how many more men an office, or the Candidates' row, can take."""
    capacity = ruleset.value(CANDIDATE_SEATS) if seat == CANDIDATE else int(seat not in state.closed)
    return max(0, capacity - len(state.at(seat)))


def vacant_ministries(state: State, ruleset: Ruleset) -> list[str]:
    """Returns the vacant offices in rank order, except the Party Chief's, which is filled by election."""
    return [
        office for office in ranked_offices(ruleset) if office != CHIEF and room_at(office, state, ruleset)
    ]


def active_in(office: str, state: State) -> list[Politician]:
    """Returns the holders of an office who are not in the Sanatorium."""
    return [man for man in state.at(office) if man.is_active]


def first_active(line: Iterable[str], state: State, but: str = "") -> list[Politician]:
    """Returns who acts for the first office in `line` that can: one man, both Chiefs, or nobody."""
    for office in line:
        if holders := [man for man in active_in(office, state) if man.name != but]:
            return holders
    return []


def names(men: Iterable[Politician]) -> list[str]:
    """Returns the names of some politicians."""
    return [man.name for man in men]


# What a state file may leave out


def with_defaults(state: State, ruleset: Ruleset) -> State:
    """Fills in the fields that a state file left out."""
    return with_cards_implied(with_coup_implied(state, ruleset), ruleset)


def with_coup_implied(state: State, ruleset: Ruleset) -> State:
    """Marks the coup as past if the state has two Chiefs or a closed office."""
    if len(state.chiefs) > 1 or state.coup or state.closed:
        closed = [effect.arguments["office"] for effect in clauses_named(ruleset, "close_office")]
        return replace(state, coup=True, closed=tuple(dict.fromkeys([*state.closed, *closed])))
    return state


def with_cards_implied(state: State, ruleset: Ruleset) -> State:
    """Gives each man the card whose surname ends his name. After the coup it is the last such card."""
    for man in state.politicians:
        surname = man.name.casefold().rpartition(" ")[2]
        cards = [card for card, p in ruleset.value(PROFILES).items() if p.surname.casefold() == surname]
        if cards and not any(other.card in cards for other in state.politicians) and not man.card:
            state = state.with_man(man.name, card=cards[-1] if state.coup else cards[0])
    return state


def profile_of(man: Politician, ruleset: Ruleset) -> Profile | None:
    """Returns what a politician's card prints, if the kit has his card."""
    return ruleset.value(PROFILES).get(man.card or "")


# Impossible states


def validate(state: State, ruleset: Ruleset) -> None:
    """Refuses a state that no game could reach, with the reasons."""
    for check in (_check_values, _check_politicians, _check_seats, _check_unfinished):
        if reasons := list(check(state, ruleset)):
            raise Refused(" ".join(reasons))


def _check_values(state: State, ruleset: Ruleset) -> Iterator[str]:
    if sorted(seat for seats in tiers(ruleset) for seat in seats) != sorted((*OFFICES, CANDIDATE)):
        yield ruleset.phrase("invalid_levels", candidate=CANDIDATE)
    if sorted(ruleset.value(PHASE_ORDER)) != sorted(PHASES):
        yield ruleset.phrase("invalid_phases")


def _check_politicians(state: State, ruleset: Ruleset) -> Iterator[str]:
    for name, count in Counter(man.name.casefold() for man in state.politicians).items():
        typed = next(man.name for man in state.politicians if man.name.casefold() == name)
        if count > 1:
            yield ruleset.phrase("invalid_repeated_name", count=count, typed=typed)
        if name == NOBODY:
            yield ruleset.phrase("invalid_name", typed=typed)
    profiles = ruleset.value(PROFILES)
    cards = Counter(profiles[man.card].surname for man in state.politicians if man.card in profiles)
    yield from (
        ruleset.phrase("invalid_repeated_card", count=count, name=name)
        for name, count in cards.items()
        if count > 1
    )
    for man in state.politicians:
        if man.card and man.card not in profiles:
            yield ruleset.phrase(
                "invalid_card", man=man.name, card=man.card, profiles=ruleset.listed(list(profiles))
            )
        if man.at != WALL and man.illness >= ruleset.value(FATAL_CROSSES):
            crosses = ruleset.amount(man.illness, "crosses")
            yield ruleset.phrase(
                "invalid_illness", crosses=crosses, man=man.name, wall=ruleset.name_with_article(WALL)
            )
        if man.sanatorium and man.at in (SIBERIA, WALL):
            yield ruleset.phrase("invalid_sanatorium", man=man.name, at=ruleset.name_with_article(man.at))
        if man.printed_age and man.printed_age > man.age:
            yield ruleset.phrase("invalid_age", man=man.name, printed_age=man.printed_age)
        if man.co_chief and man.at != CHIEF:
            yield ruleset.phrase("invalid_co_chief", man=man.name, chief=CHIEF)


def _check_seats(state: State, ruleset: Ruleset) -> Iterator[str]:
    capacity = dict.fromkeys(OFFICES, 1) | {CANDIDATE: ruleset.value(CANDIDATE_SEATS)}
    capacity[CHIEF] += bool(clauses_named(ruleset, "share_office"))
    for seat, room in capacity.items():
        if len(men := names(state.at(seat))) > room:
            yield ruleset.phrase("invalid_overfull_seat", men=ruleset.listed(men), seat=seat, room=room)
    if sum(bool(man.co_chief) for man in state.chiefs) > 1:
        yield ruleset.phrase("invalid_two_co_chiefs")
    closable = [effect.arguments["office"] for effect in clauses_named(ruleset, "close_office")]
    for office in with_coup_implied(state, ruleset).closed:
        if office not in closable:
            yield ruleset.phrase("invalid_closed_office", office=ruleset.name(office))
        elif state.at(office):
            yield ruleset.phrase("invalid_holder_of_closed_office", office=ruleset.name(office))


def _check_unfinished(state: State, ruleset: Ruleset) -> Iterator[str]:
    owed = [item for item in state.owed if not item.until]  # the engine core checks the others
    named = [name for item in owed for name in (item.who, item.by)]
    named += [state.purge.target, state.purge.by] if state.purge else []
    if unknown := [name for name in dict.fromkeys(named) if name and name not in names(state.politicians)]:
        yield ruleset.phrase("invalid_unknown_politician", names=ruleset.listed(unknown, "or"))
        return
    deferring = {effect.clause.path for verb in DEFERRING_VERBS for effect in clauses_named(ruleset, verb)}
    for item in owed:
        if item.clause not in deferring:
            yield ruleset.phrase("invalid_owed", clause=item.clause)
    if purge := state.purge:
        if state.phase != PURGE:
            yield ruleset.phrase("invalid_purge_phase", phase=ruleset.name(state.phase))
        if not state[purge.target].is_seated:
            yield ruleset.phrase("invalid_purge_target", target=purge.target)
        if purge.by and not state[purge.by].is_active:
            yield ruleset.phrase("invalid_purger", man=purge.by)
    if state.winners and not state.game_over:
        yield ruleset.phrase("invalid_winners")
