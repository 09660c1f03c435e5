"""Space Race attempts, and their automatic successes (6.4.1)."""

from cardgen.engine.context import RunContext
from cardgen.engine.kinds import Die
from cardgen.engine.ruleset import Ruleset
from cardgen.engine.spec import Refused
from cardgen.games.twilight_struggle.asking import faces_text
from cardgen.games.twilight_struggle.facts import SCORING, SPACE_TRACK, Box
from cardgen.games.twilight_struggle.hands import choose_card, named_cards, possible_ops, spend
from cardgen.games.twilight_struggle.state import Player, State
from cardgen.model.binding import Natural


def pay_for_attempt(state: State, context: RunContext) -> State:
    side, (number, box) = state.phasing, _next_box(state, context.ruleset)
    if (card := state.in_play) is None:
        cards = [SCORING, *named_cards(context.ruleset)]
        barred = {card: why for card in cards if (why := why_not_for_space(state, context, card))}
        card = choose_card(state, context, side, "card", barred)
        state = spend(state, context, side, card)
    enough = [str(ops) for ops in possible_ops(context, card) if ops >= box.ops]
    too_few = dict.fromkeys(map(str, range(box.ops)), _needs(context.ruleset, number, box))
    ops = int(context.choose("ops", "How many Ops has the card that is spent?", enough, barred=too_few))
    context.say(
        f"{context.ruleset.name_with_article(side)} spends a card of {context.ruleset.amount(ops, 'ops')} on box {number}."
    )
    return state


def why_not_for_space(state: State, context: RunContext, card: str) -> str:
    """Nothing, if the card could pay for the phasing player's next attempt."""
    try:
        number, box = _next_box(state, context.ruleset)
    except Refused as finished:
        return str(finished)
    return (
        "" if box.ops <= max(possible_ops(context, card), default=0) else _needs(context.ruleset, number, box)
    )


def catch_up(state: State, context: RunContext, *, failures: Natural, last_box_failures: Natural) -> State:
    player = state.player(state.phasing)
    if not is_certain(player, context.ruleset, failures=failures, last_box_failures=last_box_failures):
        return state
    context.say(
        f"After {context.ruleset.amount(player.space_failures, 'failures')}, it succeeds with no roll."
    )
    context.stop()
    return _advance(state, context)


def roll_for_box(state: State, context: RunContext, *, die: Die) -> State:
    side, (number, box) = state.phasing, _next_box(state, context.ruleset)
    face = context.roll(die, f"Space Race box {number}")
    result = "succeeds" if face in box.roll else "fails"
    context.say(f"It needs {faces_text(box.roll)}, rolls {face} and {result}.")
    if face in box.roll:
        return _advance(state, context)
    return state.with_player(side, space_failures=state.player(side).space_failures + 1)


def is_certain(player: Player, ruleset: Ruleset, *, failures: int, last_box_failures: int) -> bool:
    last = player.space_box + 2 not in ruleset.value(SPACE_TRACK)
    return player.space_failures >= (last_box_failures if last else failures)


def _needs(ruleset: Ruleset, number: int, box: Box) -> str:
    return f"Space Race box {number} needs {ruleset.amount(box.ops, 'ops')}, and that card has fewer."


def _next_box(state: State, ruleset: Ruleset) -> tuple[int, Box]:
    number = state.player(state.phasing).space_box + 1
    if number not in ruleset.value(SPACE_TRACK):
        raise Refused(
            f"There is no box left for {ruleset.name_with_article(state.phasing)}: it has finished the Space Race."
        )
    return number, ruleset.value(SPACE_TRACK)[number]


def _advance(state: State, context: RunContext) -> State:
    number, _ = _next_box(state, context.ruleset)
    context.say(f"{context.ruleset.name_with_article(state.phasing)} reaches box {number}.")
    return state.with_player(state.phasing, space_box=number, space_failures=0)
