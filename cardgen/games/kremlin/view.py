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


def view(state: State, ruleset: Ruleset) -> list[tuple[str, str]]:
    """Returns a row for each politician, and for whatever else is on the table."""
    state = with_defaults(state, ruleset)
    rows = [(man.name, _describe(man, state, ruleset)) for man in state.at(*ranked_offices(ruleset), *PLACES)]
    won = ruleset.phrase("view_won", winners=ruleset.listed(state.winners))
    table = {
        ruleset.phrase("view_closed"): ruleset.listed([ruleset.name(office) for office in state.closed]),
        ruleset.phrase("view_purge_cards"): "; ".join(
            f"{faction}: {ruleset.listed(map(ruleset.name, cards)) or ruleset.phrase('nothing')}"
            for faction, cards in state.purge_cards.items()
        ),
        ruleset.phrase("view_waves"): _tally(state.waves),
        ruleset.phrase("view_game_over"): (won if state.winners else ruleset.phrase("yes")) * state.game_over,
    }
    return rows + [(name, line) for name, line in table.items() if line]


def _describe(man: Politician, state: State, ruleset: Ruleset) -> str:
    changed = any(man.card == effect.arguments["to"] for effect in ruleset.clauses_with_verb(change_card))
    marks = "view_suspicions" if man.suspicion > 1 else "view_suspicion"
    parts = [
        _position_name(man, state, ruleset),
        ruleset.phrase("view_age", age=man.age),
        ruleset.amount(man.illness, "crosses") * bool(man.illness),
        ruleset.phrase("view_sanatorium") * man.sanatorium,
        ruleset.phrase(marks, suspicion=man.suspicion) * bool(man.suspicion),
        ruleset.phrase("view_ip", declared=_tally(man.declared)) * bool(man.declared),
        ruleset.phrase("view_new_card") * changed,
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
        return ruleset.phrase("pending_trial", prosecutor=item.by, man=item.who) if item in due else ""
    if verb is bind_votes:
        return ruleset.phrase("pending_must_vote_guilty", man=item.who) if state[item.who].is_active else ""
    if verb is lighten_sentence:
        return ruleset.phrase(
            "pending_lighter_sentence", man=item.who, to=ruleset.name_with_article(arguments["to"])
        )
    if verb is age_on_acquittal:
        return ruleset.phrase(
            "pending_stress_on_acquittal", man=item.who, sp=ruleset.amount(arguments["sp"], "sp")
        )
    return ruleset.phrase(
        "pending_suicide", man=item.who, die=arguments["die"], place=ruleset.name_with_article(WALL)
    )


def _for_replacement(item: Owed, state: State, ruleset: Ruleset) -> str:
    _, verb, arguments = ruleset.effects[item.clause]
    if verb is order_nominations:
        if len(chiefs := state.chiefs) > 1:
            return ruleset.phrase("pending_nominations", chief=chiefs[0].name, other=chiefs[1].name)
        return ruleset.phrase("pending_nominations_by_one_chief")
    if not offices_on_offer(item, state, ruleset):
        return ""
    return ruleset.phrase("pending_promotion", man=item.who, to=ruleset.name_with_article(arguments["to"]))
