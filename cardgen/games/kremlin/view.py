"""Describes a KREMLIN state in a player's words, and lists what later phases must do."""

from cardgen.engine.ruleset import Ruleset
from cardgen.engine.spec import Pending
from cardgen.engine.timing import Owed
from cardgen.games.kremlin.coup import (
    TRIAL_VERBS,
    age_on_acquittal,
    bind_votes,
    change_card,
    lighten_sentence,
    offices_on_offer,
    order_nominations,
    order_trials,
    retitle,
    trials_due,
)
from cardgen.games.kremlin.state import (
    CHIEF,
    PLACES,
    REPLACEMENT,
    SPY,
    WALL,
    Politician,
    State,
    ranked_offices,
    with_defaults,
)
from cardgen.games.shared import listed


def view(state: State, ruleset: Ruleset) -> list[tuple[str, str]]:
    """Returns a row for each politician, and for whatever else is on the table."""
    state = with_defaults(state, ruleset)
    rows = [(man.name, _describe(man, state, ruleset)) for man in state.at(*ranked_offices(ruleset), *PLACES)]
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


def _describe(man: Politician, state: State, ruleset: Ruleset) -> str:
    changed = any(man.card == effect.arguments["to"] for effect in ruleset.clauses_with_verb(change_card))
    parts = [
        _position_name(man, state, ruleset),
        f"age {man.age}",
        ruleset.amount(man.illness, "crosses") * bool(man.illness),
        "in the Sanatorium" * man.sanatorium,
        f"{man.suspicion} × “?”" if man.suspicion > 1 else "“?”" * man.suspicion,
        f"IP {_tally(man.declared)}" * bool(man.declared),
        "new card" * changed,
    ]
    return ", ".join(filter(None, parts))


def _position_name(man: Politician, state: State, ruleset: Ruleset) -> str:
    for titles in ruleset.clauses_with_verb(retitle) if state.closed and man.is_member else ():
        if man.at == CHIEF:
            return ruleset.name(titles.arguments["chiefs"])
        office = ruleset.edition.terms[man.at]
        return f"{ruleset.name(titles.arguments['members'])} ({office.short or office.name})"
    return ruleset.name(man.at)


def _tally(points: dict[str, int]) -> str:
    return " / ".join(f"{faction} {count}" for faction, count in points.items())


def pending(state: State, ruleset: Ruleset) -> list[Pending]:
    """Lists what later phases must do. A deferred clause that has lapsed is left out."""
    found = []
    for item in (item for item in state.owed if not item.until and not state.game_over):
        in_trial = ruleset.effects[item.clause].verb in TRIAL_VERBS
        if text := (_for_trial if in_trial else _for_replacement)(item, state, ruleset):
            found.append(Pending(SPY if in_trial else REPLACEMENT, text, item.clause, item.who))
    return found


def _for_trial(item: Owed, state: State, ruleset: Ruleset) -> str:
    _, verb, arguments = ruleset.effects[item.clause]
    due = trials_due(state, ruleset)
    if not (due and state[item.who].is_member):
        return ""
    if verb is order_trials:
        return f"{item.by} must try {item.who} before any other business." if item in due else ""
    if verb is bind_votes:
        return f"{item.who} must vote Guilty." if state[item.who].is_active else ""
    if verb is lighten_sentence:
        return f"If guilty, {item.who} goes to {ruleset.name_with_article(arguments['to'])}."
    if verb is age_on_acquittal:
        return f"An acquittal ages {item.who} {ruleset.amount(arguments['sp'], 'sp')}."
    return (
        f"If {item.who} is guilty, a d{arguments['die']} may send him to {ruleset.name_with_article(WALL)}."
    )


def _for_replacement(item: Owed, state: State, ruleset: Ruleset) -> str:
    _, verb, arguments = ruleset.effects[item.clause]
    if verb is order_nominations:
        if len(chiefs := state.chiefs) > 1:
            return f"{chiefs[0].name} nominates for each vacant office, and {chiefs[1].name} may object."
        return "The vacant offices are filled by nomination, oldest first, with nobody to object."
    if not offices_on_offer(item, state, ruleset):
        return ""
    return f"{item.who} has first choice of a free promotion to {ruleset.name_with_article(arguments['to'])}."
