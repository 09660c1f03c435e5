"""A state as rows for a before-and-after table."""

from cardgen.engine.ruleset import Ruleset
from cardgen.games.kremlin.board import listed, ranked_offices
from cardgen.games.kremlin.chiefs import retitle
from cardgen.games.kremlin.phases import completed
from cardgen.games.kremlin.politicians import change_card
from cardgen.games.kremlin.state import Politician, State
from cardgen.games.kremlin.vocabulary import CHIEF, PLACES


def view(state: State, ruleset: Ruleset) -> list[tuple[str, str]]:
    state = completed(state, ruleset)
    rows = [(man.name, _line(man, state, ruleset)) for man in state.at(*ranked_offices(ruleset), *PLACES)]
    table = {
        "Closed": listed([ruleset.name(office) for office in state.closed]),
        "Purge cards": "; ".join(
            f"{faction}: {listed([ruleset.name(card) for card in cards]) or 'none'}"
            for faction, cards in state.purge_cards.items()
        ),
        "Waves": _tally(state.waves),
        "Game over": (f"won by {listed(state.winners)}" if state.winners else "yes") * state.game_over,
    }
    return rows + [(name, line) for name, line in table.items() if line]


def _line(man: Politician, state: State, ruleset: Ruleset) -> str:
    changed = any(man.card == effect.arguments["to"] for effect in ruleset.clauses_with_verb(change_card))
    parts = [
        _post(man, state, ruleset),
        f"age {man.age}",
        ruleset.amount(man.illness, "crosses") * bool(man.illness),
        "in the Sanatorium" * man.sanatorium,
        f"{man.suspicion} × “?”" if man.suspicion > 1 else "“?”" * man.suspicion,
        f"IP {_tally(man.declared)}" * bool(man.declared),
        "new card" * changed,
    ]
    return ", ".join(filter(None, parts))


def _post(man: Politician, state: State, ruleset: Ruleset) -> str:
    for titles in ruleset.clauses_with_verb(retitle) if state.closed and man.is_member else ():
        if man.at == CHIEF:
            return ruleset.name(titles.arguments["chiefs"])
        office = ruleset.edition.terms[man.at]
        return f"{ruleset.name(titles.arguments['members'])} ({office.short or office.name})"
    return ruleset.name(man.at)


def _tally(points: dict[str, int]) -> str:
    return " / ".join(f"{faction} {count}" for faction, count in points.items())
