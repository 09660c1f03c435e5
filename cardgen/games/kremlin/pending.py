"""What later phases owe, in a player's words. A duty that has lapsed is left out."""

from cardgen.engine.ruleset import Ruleset
from cardgen.engine.spec import Pending
from cardgen.games.kremlin import indictments, promotions
from cardgen.games.kremlin.state import Duty, State
from cardgen.games.kremlin.vocabulary import REPLACEMENT, SPY, WALL

DEFERRED = (*indictments.INDICTMENTS, promotions.offer_promotion, promotions.order_nominations)


def pending(state: State, ruleset: Ruleset) -> list[Pending]:
    found = []
    for duty in () if state.game_over else state.owed:
        in_trial = ruleset.effects[duty.clause].verb in indictments.INDICTMENTS
        if text := (_for_trial if in_trial else _for_replacement)(duty, state, ruleset):
            found.append(Pending(SPY if in_trial else REPLACEMENT, text, duty.clause, duty.who))
    return found


def _for_trial(duty: Duty, state: State, ruleset: Ruleset) -> str:
    _, verb, arguments = ruleset.effects[duty.clause]
    due = indictments.trials_due(state, ruleset)
    if not (due and state[duty.who].is_member):
        return ""
    if verb is indictments.order_trials:
        return f"{duty.by} must try {duty.who} before any other business." if duty in due else ""
    if verb is indictments.bind_votes:
        return f"{duty.who} must vote Guilty." if state[duty.who].is_active else ""
    if verb is indictments.lighten_sentence:
        return f"If guilty, {duty.who} goes to {ruleset.name_with_article(arguments['to'])}."
    if verb is indictments.age_on_acquittal:
        return f"An acquittal ages {duty.who} {ruleset.amount(arguments['sp'], 'sp')}."
    return (
        f"If {duty.who} is guilty, a d{arguments['die']} may send him to {ruleset.name_with_article(WALL)}."
    )


def _for_replacement(duty: Duty, state: State, ruleset: Ruleset) -> str:
    _, verb, arguments = ruleset.effects[duty.clause]
    if verb is promotions.order_nominations:
        if len(chiefs := state.chiefs) > 1:
            return f"{chiefs[0].name} nominates for each vacant office, and {chiefs[1].name} may object."
        return "The vacant offices are filled by nomination, oldest first, with nobody to object."
    if not promotions.offices_on_offer(duty, state, ruleset):
        return ""
    return f"{duty.who} has first choice of a free promotion to {ruleset.name_with_article(arguments['to'])}."
