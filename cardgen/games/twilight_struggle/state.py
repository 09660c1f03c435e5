"""Twilight Struggle's state: the map, the values that the engine reads, a position, and its checks."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from typing import Annotated, Any, Literal

from cardgen import codes
from cardgen.diagnostics import suggest
from cardgen.engine.kinds import CardOrRule, Faces, TermOf
from cardgen.engine.ruleset import Ruleset
from cardgen.engine.spec import Refused, Value
from cardgen.games.shared import clauses_named
from cardgen.model.binding import Binder, Natural, Parsed, Reader, whole_number
from cardgen.model.tree import Map, Node, Text

# The map

Side = Literal["us", "ussr"]
SIDES: tuple[Side, Side] = ("ussr", "us")
Region = Annotated[str, TermOf("region")]


def enemy(side: Side) -> Side:
    """Returns the other side."""
    return "ussr" if side == "us" else "us"


class _OnTheMap(Reader):
    """Reads the name of a country under `map:`."""

    def read(self, kind: Any, node: Node, binder: Binder, name: str) -> str:
        typed = binder.expect_node(Text, node, name)
        countries = binder.context.values.get(MAP.name)
        if isinstance(countries, Map) and typed not in countries:
            hint = suggest(typed, countries, "Spell it as under `map:`.")
            raise binder.invalid(f"There is no country `{typed}`.", typed.span, hint, codes.UNKNOWN_COUNTRY)
        return str(typed)


CountryName = Annotated[str, _OnTheMap()]


@dataclass(frozen=True, kw_only=True)
class Country:
    """One country of the map. `superpower` is the side whose homeland it borders."""

    region: Region
    stability: Natural
    neighbours: tuple[CountryName, ...]
    superpower: Side | None = None


class _LinkedBothWays(Reader):
    """Reads the map, and reports a link that is typed at only one of its ends."""

    def read(self, kind: Any, node: Node, binder: Binder, name: str) -> dict[str, Country]:
        typed = binder.expect_node(Map, node, name)
        countries: dict[str, Country] = binder.bind_strict(kind, typed, name)
        for here, country in countries.items():
            for there in country.neighbours:
                if here not in countries[there].neighbours:
                    message = f"{here} has {there} as a neighbour, but {there} does not have {here}."
                    hint = "List a link under both countries, or under neither."
                    binder.invalid(message, typed.key_span(there), hint, codes.ONE_WAY_LINK)
        return countries


MAP: Value[dict[str, Country]] = Value("map", Annotated[dict[str, Country], _LinkedBothWays()])


# Terms and values


def _askable(text: str) -> int:
    if not 0 <= (number := whole_number(text)) <= 999:
        raise ValueError("Write a number from 0 to 999.")
    return number


# The top of a range of numbers that a question lists as its answers.
Askable = Annotated[int, Parsed(_askable)]
Era = Annotated[str, TermOf("era")]
Use = Annotated[str, TermOf("use")]
NAMED_EVENT = "named_event"
NamedEvent = Annotated[str, TermOf(NAMED_EVENT)]
CHINA, SCORING, OTHER = CARD_KINDS = ("china_card", "scoring_card", "other_card")
EVENT, INFLUENCE, COUP, REALIGN, SPACE = USES = ("event", "influence", "coup", "realign", "space")


@dataclass(frozen=True, kw_only=True)
class WarCard:
    """A war card's Ops, and the sides whose event it is."""

    sides: tuple[Side, ...]
    ops: Natural


@dataclass(frozen=True, kw_only=True)
class SpaceBox:
    """A box of the Space Race: the Ops that an attempt takes, and the rolls that succeed."""

    ops: Askable
    roll: Faces


class _NumberedInOrder(Reader):
    """Reads the Space Race track, whose boxes must be numbered from 1 without a gap."""

    def read(self, kind: Any, node: Node, binder: Binder, name: str) -> dict[int, SpaceBox]:
        boxes: dict[int, SpaceBox] = binder.bind_strict(kind, node, name)
        if list(boxes) != list(range(1, len(boxes) + 1)):
            raise binder.invalid(f"`{name}` skips a box.", node.span, "Number the boxes 1, 2, 3 and so on.")
        return boxes


@dataclass(frozen=True, kw_only=True)
class Bounds:
    """The limits of a state, and of the numbers that a player may answer."""

    last_turn: Natural
    best_defcon: Natural
    losing_defcon: Natural
    most_ops: Askable
    most_vp: Askable


BOUNDS: Value[Bounds] = Value("bounds", Bounds)
ERAS: Value[dict[str, int]] = Value("eras", dict[Era, Natural])
WAR_CARDS: Value[dict[str, WarCard]] = Value("war_cards", dict[CardOrRule, WarCard])
SPACE_TRACK: Value[dict[int, SpaceBox]] = Value(
    "space_track", Annotated[dict[Natural, SpaceBox], _NumberedInOrder()]
)


def named_cards(ruleset: Ruleset) -> list[str]:
    """Returns the ids of the wars and of the other events that the kit names."""
    events = [term.id for term in ruleset.edition.terms.values() if term.kind == NAMED_EVENT]
    return [*ruleset.value(WAR_CARDS), *events]


# The state. Hands and piles are counts: the engine knows only the cards that the variant names.


@dataclass(frozen=True, kw_only=True)
class Influence:
    """Each side's influence in one country."""

    us: Natural = 0
    ussr: Natural = 0

    def of(self, side: Side) -> int:
        return self.us if side == "us" else self.ussr


@dataclass(frozen=True, kw_only=True)
class Player:
    """One side's counts.

    `ops` are unspent. `from_old_deck` counts the cards dealt this turn before a new era's shuffle.
    """

    hand: Natural = 0
    from_old_deck: Natural = 0
    rounds: Natural = 0
    ops: Natural = 0
    military_ops: Natural = 0
    space_box: Natural = 0
    space_failures: Natural = 0


@dataclass(frozen=True, kw_only=True)
class China:
    """Who holds The China Card, and which way up."""

    holder: Side = "ussr"
    face_up: bool = True


@dataclass(frozen=True, kw_only=True)
class War:
    """The war being fought, or else the turn's last."""

    side: Side
    target: CountryName
    attacker: CountryName | None = None
    modifier: int = 0
    won: bool = False


@dataclass(frozen=True, kw_only=True)
class State:
    """A position.

    `vp` and `scored` count up for the US and down for the USSR. `in_play` is set only within a round.
    """

    turn: Natural
    defcon: Natural
    vp: int = 0
    phasing: Side = "ussr"
    initiative: Side = "ussr"
    claimed: bool = False
    headlines: Natural = 0
    china: China = China()
    us: Player = Player()
    ussr: Player = Player()
    deck: Natural = 0
    discards: Natural = 0
    waiting: dict[Era, Natural] = field(default_factory=dict)
    played: frozenset[str] = frozenset()
    in_play: str | None = None
    scored: int = 0
    influence: dict[CountryName, Influence] = field(default_factory=dict)
    war: War | None = None

    @property
    def cards_played(self) -> bool:
        return bool(self.headlines or self.us.rounds or self.ussr.rounds)

    @property
    def leader(self) -> Side | None:
        return next((side for side in SIDES if signed(side, self.vp) > 0), None)

    def player(self, side: Side) -> Player:
        return self.us if side == "us" else self.ussr

    def with_player(self, side: Side, **changes: Any) -> "State":
        player = replace(self.player(side), **changes)
        return replace(self, us=player) if side == "us" else replace(self, ussr=player)

    def held(self, side: Side, country: str) -> int:
        return self.influence.get(country, Influence()).of(side)

    def with_influence(self, side: Side, country: str, amount: int) -> "State":
        there = replace(self.influence.get(country, Influence()), **{str(side): amount})
        return replace(self, influence={**self.influence, country: there})


def signed(side: Side, vp: int) -> int:
    """Converts between the VP track's reading and one side's points, in either direction."""
    return vp if side == "us" else -vp


# Control


def lead(state: State, side: Side, country: str) -> int:
    """Returns a side's influence in a country, less its enemy's."""
    return state.held(side, country) - state.held(enemy(side), country)


def controls(state: State, ruleset: Ruleset, side: Side, country: str) -> bool:
    """Tells whether a side controls a country (base rule 2.1.7).

    Influence is never negative, so a large enough lead is also enough influence.
    """
    return lead(state, side, country) >= ruleset.value(MAP)[country].stability


def controlled_neighbours(state: State, ruleset: Ruleset, side: Side, country: str) -> list[str]:
    """Returns the names of a country's neighbours that a side controls. Its own superpower counts as one."""
    here = ruleset.value(MAP)[country]
    names = [there for there in here.neighbours if controls(state, ruleset, side, there)]
    return [*names, f"the adjacent {ruleset.name(side)}"] if here.superpower == side else names


# Impossible states


def validate(state: State, ruleset: Ruleset) -> None:
    """Refuses a position that no game could reach, with the reasons."""
    if reasons := list(_impossibilities(state, ruleset)):
        raise Refused(" ".join(reasons))


def _impossibilities(state: State, ruleset: Ruleset) -> Iterator[str]:
    bounds = ruleset.value(BOUNDS)
    if not 1 <= state.turn <= bounds.last_turn:
        yield ruleset.phrase("invalid_turn", turn=state.turn, last_turn=bounds.last_turn)
    worst, best = bounds.losing_defcon, bounds.best_defcon
    if state.defcon == worst:
        yield ruleset.phrase("invalid_defcon_game_over", defcon=state.defcon)
    elif not worst < state.defcon <= best:
        yield ruleset.phrase("invalid_defcon", defcon=state.defcon, worst=worst, best=best)
    for side in SIDES:
        player, last = state.player(side), len(ruleset.value(SPACE_TRACK))
        if player.space_box > last:
            yield ruleset.phrase("invalid_box", last=last, box=player.space_box)
        elif player.space_box == last and player.space_failures:
            yield ruleset.phrase("invalid_failures", side=ruleset.name_with_article(side))
    if abs(state.us.rounds - state.ussr.rounds) > 1:
        yield ruleset.phrase("invalid_rounds")
    if state.claimed and not clauses_named(ruleset, "claim_initiative"):
        yield ruleset.phrase("invalid_claim")
    if state.in_play is not None:
        yield ruleset.phrase("invalid_in_play")
    named = named_cards(ruleset)
    for card in sorted(state.played.difference(named)):
        hint = suggest(card, named) or ruleset.phrase("leave_it_out")
        yield ruleset.phrase("invalid_played", card=card, hint=hint)
