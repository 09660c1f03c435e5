"""The verbs of a Twilight Struggle turn, from the deal to its end. Wars are in wars.py."""

from collections.abc import Mapping
from dataclasses import replace

from cardgen.engine.context import RunContext
from cardgen.engine.kinds import Die
from cardgen.engine.ruleset import Ruleset
from cardgen.engine.spec import Refused, Verb
from cardgen.games.shared import choose_named, faces_text, listed, standing_rule, with_sign
from cardgen.games.twilight_struggle.state import (
    BOUNDS,
    CHINA,
    ERAS,
    EVENT,
    MAP,
    OTHER,
    SCORING,
    SIDES,
    SPACE,
    SPACE_TRACK,
    USES,
    WAR_CARDS,
    China,
    Era,
    NamedEvent,
    Player,
    Region,
    Side,
    SpaceBox,
    State,
    Use,
    controlled_neighbours,
    enemy,
    lead,
    named_cards,
    signed,
)
from cardgen.model.binding import Natural

# The China Card at setup (3.1)


def give_china_face_up(state: State, context: RunContext, *, to: Side) -> State:
    """Starts turn 1 with The China Card face up before a side."""
    return _set_up(state, context, China(holder=to, face_up=True))


def give_china_face_down(state: State, context: RunContext, *, to: Side) -> State:
    """Starts turn 1 with The China Card face down before a side."""
    return _set_up(state, context, China(holder=to, face_up=False))


def _set_up(state: State, context: RunContext, china: China) -> State:
    face = "up" if china.face_up else "down"
    context.say(
        f"Turn 1 begins. {context.ruleset.name(CHINA)} lies face {face} before "
        f"{context.ruleset.name_with_article(china.holder)}."
    )
    return replace(state, turn=1, china=china, initiative=State.initiative, claimed=False)


# Hand sizes (4.5 B), and the deck at a change of era (4.4)


def fill_hands(
    state: State, context: RunContext, *, cards: Natural, later_cards: Natural, from_turn: Natural
) -> State:
    """Deals both hands up to the turn's size, after bringing in any era that is due."""
    _refuse_after_cards(state)
    if eras_due(state, context.ruleset):
        state = run_rule_with(state, context, deal_then_shuffle, add_era)
    size = later_cards if state.turn >= from_turn else cards
    context.say(f"The hand size on turn {state.turn} is {context.ruleset.amount(size, 'cards')}.")
    state = _deal(state, context, size, SIDES[0])
    if _short(state, size) and state.discards:
        context.say("The deck is used up, so the discards are shuffled to make a new one.")
        state = _deal(replace(state, deck=state.discards, discards=0), context, size, SIDES[0])
    if short := _short(state, size):
        raise Refused(
            f"There are too few cards to fill the hand of {context.ruleset.name_with_article(short[0])}."
        )
    return state


def fill_larger_hands(
    state: State, context: RunContext, *, cards: Natural, later_cards: Natural, from_turn: Natural
) -> State:
    """Deals as `fill_hands` does.

    It is a verb of its own so that `check` makes its rule declare the base rule that it replaces.
    """
    return fill_hands(state, context, cards=cards, later_cards=later_cards, from_turn=from_turn)


def add_era(state: State, context: RunContext, *, eras: tuple[Era, ...]) -> State:
    """Adds the cards of an era that is due to the deck. The discards stay out."""
    if due := _opening(state, context, eras):
        context.say(
            f"The {listed(map(context.ruleset.name, due))} cards join the deck. The discards stay out."
        )
    return _with_eras(state, due)


def deal_then_shuffle(state: State, context: RunContext, *, eras: tuple[Era, ...], first: Side) -> State:
    """Deals from the old deck, then shuffles in an era that is due and the discards, and deals the rest."""
    if not (due := _opening(state, context, eras)):
        return state
    size = _hand_size(state, context)
    dealt = _deal(state, context, size, first, "the old deck")
    for side in SIDES:
        dealt = dealt.with_player(side, from_old_deck=dealt.player(side).hand - state.player(side).hand)
    state = _with_eras(replace(dealt, deck=dealt.deck + dealt.discards, discards=0), due)
    context.say(
        f"The discards, the {listed(map(context.ruleset.name, due))} cards and any that are left over "
        f"make a new deck of {context.ruleset.amount(state.deck, 'cards')}."
    )
    return _deal(state, context, size, first, "the new deck")


def eras_due(state: State, ruleset: Ruleset) -> list[str]:
    """Returns the eras whose cards are still waiting, although their turn has come."""
    return [era for era, first in ruleset.value(ERAS).items() if era in state.waiting and state.turn >= first]


def _opening(state: State, context: RunContext, eras: tuple[str, ...]) -> list[str]:
    _refuse_after_cards(state)
    if not (due := [era for era in eras_due(state, context.ruleset) if era in eras]):
        context.say(f"No new cards join the deck on turn {state.turn}.")
    return due


def _with_eras(state: State, due: list[str]) -> State:
    waiting = {era: count for era, count in state.waiting.items() if era not in due}
    return replace(state, deck=state.deck + sum(state.waiting[era] for era in due), waiting=waiting)


def _hand_size(state: State, context: RunContext) -> int:
    if not (rule := context.find_clause(fill_larger_hands) or context.find_clause(fill_hands)):
        raise Refused("This edition has no rule that gives the hand size.")
    return int(rule.arguments["later_cards" if state.turn >= rule.arguments["from_turn"] else "cards"])


def _short(state: State, size: int) -> list[Side]:
    return [side for side in SIDES if state.player(side).hand < size]


def _deal(state: State, context: RunContext, size: int, first: Side, source: str = "the deck") -> State:
    """Deals one card each in turn, for as long as the deck lasts."""
    given = dict.fromkeys((first, enemy(first)), 0)
    while state.deck and _short(state, size):
        for side in given:
            if state.deck and (hand := state.player(side).hand) < size:
                state = replace(state.with_player(side, hand=hand + 1), deck=state.deck - 1)
                given[side] += 1
    if shares := [
        f"{context.ruleset.name_with_article(s)} {context.ruleset.amount(n, 'cards')}"
        for s, n in given.items()
        if n
    ]:
        context.say(f"{source} gives {listed(shares)}.")
    return state


def _refuse_after_cards(state: State) -> None:
    if state.cards_played:
        raise Refused("Cards are dealt before the turn's first headline. End the turn first.")


# Who acts first, and a claimant's first card (4.5 D)


def act_first(state: State, context: RunContext, *, side: Side) -> State:
    """Gives a side the first move of every turn."""
    context.say(f"{context.ruleset.name_with_article(side)} acts first.")
    return replace(state, initiative=side, claimed=False)


def keep_initiative(state: State, context: RunContext, *, at_start: Side) -> State:
    """Starts the turn with the initiative where it was, or with `at_start` on turn 1."""
    if state.cards_played:
        raise Refused("The initiative is claimed before the headlines, and this turn's have been played.")
    if state.claimed:
        raise Refused("The initiative has been claimed already this turn.")
    holder = at_start if state.turn == 1 else state.initiative
    context.say(
        f"{context.ruleset.name_with_article(holder)} holds the initiative as turn {state.turn} begins."
    )
    return replace(state, initiative=holder)


def claim_initiative(state: State, context: RunContext) -> State:
    """Asks whether the VP leader claims the initiative."""
    leader, the = state.leader, context.ruleset.name_with_article
    if leader is None or leader == state.initiative or state.turn == 1:
        why = "The first turn's initiative is fixed" if state.turn == 1 else "Nobody leads on VP"
        if leader == state.initiative:
            why = f"The VP leader, {the(leader)}, holds the initiative already"
        context.choose(
            "claim", "Is there a claim?", ["no"], barred={"yes": f"{why}, so no claim can be made."}
        )
        context.say(f"{why}, so there is no claim.")
        return state
    leads = f"{the(leader)} leads by {context.ruleset.amount(abs(state.vp), 'vp')}"
    if not context.confirm("claim", f"As {leads}, does it claim the initiative?"):
        context.say(f"{leads} but makes no claim.")
        return state
    context.say(f"{leads} and claims the initiative.")
    return replace(state, initiative=leader, claimed=True)


def limit_first_card(state: State, context: RunContext, *, barred: tuple[Use, ...], free: Use) -> State:
    """States what a claimant's first card may be used for. `voids_round` applies it."""
    if state.claimed:
        context.say(
            f"Its first card may go to {context.ruleset.name_with_article(free)}, but not to "
            f"{listed(map(context.ruleset.name_with_article, barred), 'or')}, "
            "nor to an event that changes influence."
        )
    return state


def allow_indirect_events(state: State, context: RunContext, *, events: tuple[NamedEvent, ...]) -> State:
    """States the events with which a claimant may open, although they can lead to a change of influence."""
    if state.claimed:
        context.say(f"It may open with {listed(map(context.ruleset.name, events), 'or')}.")
    return state


def first_player(state: State, context: RunContext) -> Side:
    """Returns the side that takes the first Action Round."""
    fixed = context.find_clause(act_first)
    side: Side = fixed.arguments["side"] if fixed else state.initiative
    return side


def is_limited(state: State, side: Side) -> bool:
    """Tells whether the side's next card is the first of a claimant."""
    return state.claimed and side == state.initiative and not state.player(side).rounds


def voids_round(context: RunContext, card: str, use: str) -> bool:
    """Tells whether a claimant's first card is illegal, and if so logs why."""
    if not (limit := context.find_clause(limit_first_card)) or use == limit.arguments["free"]:
        return False
    if use in limit.arguments["barred"]:
        why = f"be spent on {context.ruleset.name_with_article(use)}"
    elif use == EVENT and _changes_influence(context, card):
        why = "be an event that changes influence"
    else:
        return False
    with context.attribute_to(limit.clause.path):
        context.say(f"A claimant’s first card may not {why}. It has no effect, and the round is void.")
    return True


def _changes_influence(context: RunContext, card: str) -> bool:
    if card in context.ruleset.value(WAR_CARDS):
        return True
    indirect = context.find_clause(allow_indirect_events)
    if card == SCORING or (indirect and card in indirect.arguments["events"]):
        return False
    return context.confirm("changes_influence", "Does the event's own text place or remove influence?")


# Playing a card


def choose_card(state: State, context: RunContext, side: Side, key: str, barred: Mapping[str, str]) -> str:
    """Asks which card a side plays. `barred` gives the reason against some of them."""
    ruleset, who = context.ruleset, context.ruleset.name_with_article(side)
    from_hand = [OTHER, SCORING, *named_cards(ruleset)]
    reasons = {card: f"{ruleset.name(card)} has been played already this turn." for card in state.played}
    if state.china.holder != side:
        reasons[CHINA] = f"{ruleset.name(CHINA)} is with {ruleset.name_with_article(enemy(side))}."
    elif not state.china.face_up:
        reasons[CHINA] = f"{ruleset.name(CHINA)} is face down, and cannot be played this turn."
    reasons = {**barred, **reasons}
    if not state.player(side).hand:
        empty = f"The hand of {who} is empty."
        if CHINA in reasons:
            raise Refused(f"{empty} {reasons[CHINA]}")
        reasons |= dict.fromkeys(from_hand, empty)
    return choose_named(context, key, f"Which card does {who} play?", [*from_hand, CHINA], reasons)


def spend(state: State, context: RunContext, side: Side, card: str) -> State:
    """Takes a card from a side's hand, or passes on The China Card."""
    if card == CHINA:
        context.say(
            f"{context.ruleset.name(CHINA)} passes to "
            f"{context.ruleset.name_with_article(enemy(side))}, face down."
        )
        return replace(state, china=China(holder=enemy(side), face_up=False))
    played = state.played if card in (OTHER, SCORING) else state.played | {card}
    state = state.with_player(side, hand=state.player(side).hand - 1)
    return replace(state, discards=state.discards + 1, played=played)


def possible_ops(context: RunContext, card: str) -> range:
    """Returns the Ops values that a card could have."""
    if war := context.ruleset.value(WAR_CARDS).get(card):
        return range(war.ops, war.ops + 1)
    return range(1) if card == SCORING else range(1, context.ruleset.value(BOUNDS).most_ops + 1)


def ops_of(context: RunContext, card: str, key: str = "ops") -> int:
    """Returns a card's Ops, and asks for them if the kit does not know them."""
    if len(possible := possible_ops(context, card)) == 1:
        return possible[0]
    return context.number(key, f"How many Ops has that card ({context.ruleset.name(card)})?", possible)


def resolve_event(state: State, context: RunContext, card: str) -> State:
    """Runs a card's event if the kit has it, and otherwise leaves it to the players."""
    if card in context.ruleset.value(WAR_CARDS):
        return context.run(card, state)
    if card == SCORING:
        return run_rule_with(state, context, score_region)
    if card != OTHER:
        context.say(f"The players resolve {context.ruleset.name(card)} as its card says.")
    return state


def run_rule_with(state: State, context: RunContext, *verbs: Verb) -> State:
    """Runs the first rule that has one of these verbs, in the form that this edition gives it."""
    for verb in verbs:
        if effects := context.ruleset.clauses_with_verb(verb):
            return context.run(effects[0].clause.owner, state)
    raise Refused(f"This edition has no rule that does `{verbs[0].__name__}`.")


# Headline Phases (4.5 C)


def play_headline(state: State, context: RunContext, *, ties_to: Side, box: Natural) -> State:
    """Plays one Headline Phase."""
    return play_headlines(state, context, phases=1, ties_to=ties_to, box=box)


def play_headlines(
    state: State, context: RunContext, *, phases: Natural, ties_to: Side, box: Natural
) -> State:
    """Plays some Headline Phases. A side alone in Space Race box `box` sees its enemy's card first."""
    if state.cards_played:
        raise Refused("The turn's headlines are over. End the turn first.")
    for phase in range(1, phases + 1):
        state = _headline_phase(replace(state, headlines=phase), context, ties_to, box)
    return state


def _headline_phase(state: State, context: RunContext, ties_to: Side, box: int) -> State:
    the = context.ruleset.name_with_article
    order = sorted(SIDES, key=lambda side: state.player(side).space_box >= box)
    if state.player(order[0]).space_box < box <= state.player(order[1]).space_box:
        context.say(
            f"{the(order[0])} shows its headline before {the(order[1])} chooses (Space Race box {box})."
        )
    not_from_hand = {
        CHINA: f"A headline comes from the hand, and {context.ruleset.name(CHINA)} is no part of it."
    }
    cards: dict[Side, str] = {}
    ops: dict[Side, int] = {}
    for side in order:
        cards[side] = choose_card(state, context, side, f"{side}_headline", not_from_hand)
        ops[side] = ops_of(context, cards[side], f"{side}_ops")
        state = spend(state, context, side, cards[side])
    first = enemy(ties_to) if ops[enemy(ties_to)] > ops[ties_to] else ties_to
    why = "wins the tie" if ops[first] == ops[enemy(first)] else "has more Ops"
    shown = (
        f"{the(s)} plays {context.ruleset.name_with_article(cards[s])} "
        f"({context.ruleset.amount(ops[s], 'ops')})"
        for s in order
    )
    context.say(
        f"Headline {state.headlines}: {'; '.join(shown)}. The card of {the(first)} {why} and goes first."
    )
    for side in (first, enemy(first)):
        state = resolve_event(replace(state, phasing=side), context, cards[side])
    return state


# Action Rounds, and the end of a turn


def take_round(
    state: State, context: RunContext, *, rounds: Natural, later_rounds: Natural, from_turn: Natural
) -> State:
    """Plays the next Action Round."""
    first = first_player(state, context)
    side = first if state.player(first).rounds <= state.player(enemy(first)).rounds else enemy(first)
    number, most = state.player(side).rounds + 1, later_rounds if state.turn >= from_turn else rounds
    if number > most:
        raise Refused(f"Both players have had their {context.ruleset.amount(most, 'rounds')}. End the turn.")
    limited = is_limited(state, side)
    state = replace(_without_ops(state), phasing=side).with_player(side, rounds=number)
    card = choose_card(state, context, side, "card", {})
    use = _choose_use(state, context, card)
    the = context.ruleset.name_with_article
    context.say(f"Action Round {number} of {most}: {the(side)} plays {the(card)} for {the(use)}.")
    state = spend(state, context, side, card)
    if limited and voids_round(context, card, use):
        return state
    state = _use(state, context, side, card, use)
    if limited and card == SCORING and state.player(side).ops:
        context.say("A claimant's first round may not change influence, so these Ops are lost.")
        return _without_ops(state)
    return state


def end_turn(state: State, context: RunContext) -> State:
    """Turns The China Card face up, and starts the next turn."""
    if state.turn >= context.ruleset.value(BOUNDS).last_turn:
        raise Refused(f"Turn {state.turn} is the last. Final scoring follows it, as in the base game.")
    if not state.china.face_up:
        context.say(
            f"{context.ruleset.name(CHINA)} turns face up for "
            f"{context.ruleset.name_with_article(state.china.holder)}."
        )
    context.say(f"Turn {state.turn + 1} begins.")
    for side in SIDES:
        state = state.with_player(side, rounds=0, ops=0, military_ops=0, from_old_deck=0)
    state = replace(state, claimed=False, headlines=0, played=frozenset(), scored=0, war=None)
    return replace(state, turn=state.turn + 1, china=replace(state.china, face_up=True))


def _choose_use(state: State, context: RunContext, card: str) -> str:
    name, barred = context.ruleset.name(card), {}
    if reason := why_not_for_space(state, context, card):
        barred[SPACE] = reason
    if card == SCORING:
        barred = {use: f"A {name} has no Ops to spend." for use in USES if use != EVENT}
    elif card == CHINA:
        barred[EVENT] = f"{name} has no event."
    return choose_named(
        context, "use", f"What is {context.ruleset.name_with_article(card)} played for?", USES, barred
    )


def _use(state: State, context: RunContext, side: Side, card: str, use: str) -> State:
    if use == EVENT:
        return resolve_event(state, context, card)
    if use == SPACE:
        return replace(run_rule_with(replace(state, in_play=card), context, pay_for_attempt), in_play=None)
    ops = ops_of(context, card)
    context.say(
        f"{context.ruleset.name_with_article(side)} has {context.ruleset.amount(ops, 'ops')} to spend."
    )
    return state.with_player(side, ops=ops)


def _without_ops(state: State) -> State:
    """Clears both sides' Ops. They are spent at once, so any still shown went on the board or lapsed."""
    return state.with_player("us", ops=0).with_player("ussr", ops=0)


# The Space Race (6.4.1)


def pay_for_attempt(state: State, context: RunContext) -> State:
    """Spends a card with enough Ops on the next Space Race box."""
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
        f"{context.ruleset.name_with_article(side)} spends a card of "
        f"{context.ruleset.amount(ops, 'ops')} on box {number}."
    )
    return state


def why_not_for_space(state: State, context: RunContext, card: str) -> str:
    """Returns why a card cannot pay for the phasing player's next attempt, or nothing if it can."""
    try:
        number, box = _next_box(state, context.ruleset)
    except Refused as finished:
        return str(finished)
    return (
        "" if box.ops <= max(possible_ops(context, card), default=0) else _needs(context.ruleset, number, box)
    )


def catch_up(state: State, context: RunContext, *, failures: Natural, last_box_failures: Natural) -> State:
    """Makes an attempt succeed with no roll after enough failures."""
    player = state.player(state.phasing)
    if not is_certain(player, context.ruleset, failures=failures, last_box_failures=last_box_failures):
        return state
    context.say(
        f"After {context.ruleset.amount(player.space_failures, 'failures')}, it succeeds with no roll."
    )
    context.stop()
    return _advance(state, context)


def roll_for_box(state: State, context: RunContext, *, die: Die) -> State:
    """Rolls for the next Space Race box."""
    side, (number, box) = state.phasing, _next_box(state, context.ruleset)
    face = context.roll(die, f"Space Race box {number}")
    result = "succeeds" if face in box.roll else "fails"
    context.say(f"It needs {faces_text(box.roll)}, rolls {face} and {result}.")
    if face in box.roll:
        return _advance(state, context)
    return state.with_player(side, space_failures=state.player(side).space_failures + 1)


def is_certain(player: Player, ruleset: Ruleset, *, failures: int, last_box_failures: int) -> bool:
    """Tells whether a player has failed often enough to reach the next box with no roll."""
    last = player.space_box + 2 not in ruleset.value(SPACE_TRACK)
    return player.space_failures >= (last_box_failures if last else failures)


def _needs(ruleset: Ruleset, number: int, box: SpaceBox) -> str:
    return f"Space Race box {number} needs {ruleset.amount(box.ops, 'ops')}, and that card has fewer."


def _next_box(state: State, ruleset: Ruleset) -> tuple[int, SpaceBox]:
    number = state.player(state.phasing).space_box + 1
    if number not in ruleset.value(SPACE_TRACK):
        raise Refused(
            f"There is no box left for {ruleset.name_with_article(state.phasing)}: "
            "it has finished the Space Race."
        )
    return number, ruleset.value(SPACE_TRACK)[number]


def _advance(state: State, context: RunContext) -> State:
    number, _ = _next_box(state, context.ruleset)
    context.say(f"{context.ruleset.name_with_article(state.phasing)} reaches box {number}.")
    return state.with_player(state.phasing, space_box=number, space_failures=0)


# Coups and realignments (8.1.3, and base rule 8.1.5)


def aim_coup(state: State, context: RunContext, *, closed: dict[Region, Natural]) -> State:
    """Asks for a coup's target. `closed` gives the DEFCON at which each region closes."""
    target = _choose_target(state, context, closed)
    context.say(f"DEFCON {state.defcon} allows a coup in {target}. Resolve it as in the base game.")
    return state.with_player(state.phasing, ops=0)


def close_regions(state: State, context: RunContext, *, closed: dict[Region, Natural]) -> State:
    """States the DEFCON at which each region closes to realignment, as in the base game."""
    regions = map(context.ruleset.name_with_article, _closed_now(state, closed))
    context.say(f"Regions closed to realignment at DEFCON {state.defcon}: {listed(regions) or 'none'}.")
    return state


open_regions = standing_rule(
    "open_regions",
    "No region closes to realignment. It takes the place of `close_regions`.",
    logs="DEFCON {state.defcon} closes no region to realignment.",
)


def roll_realignment(state: State, context: RunContext, *, die: Die, bonus: int) -> State:
    """Asks for a realignment's target, and rolls for both sides."""
    side, limit = state.phasing, context.find_clause(close_regions)
    target = _choose_target(state, context, limit.arguments["closed"] if limit else {})
    totals = {roller: _total(state, context, roller, target, die, bonus) for roller in (side, enemy(side))}
    loser = min(totals, key=lambda roller: totals[roller])
    lost = min(totals[enemy(loser)] - totals[loser], state.held(loser, target))
    state = state.with_player(side, ops=max(state.player(side).ops - 1, 0))
    if not lost:
        context.say(f"Nothing changes in {target}.")
        return state
    context.say(
        f"{context.ruleset.name_with_article(loser)} loses "
        f"{context.ruleset.amount(lost, 'influence')} in {target}."
    )
    return state.with_influence(loser, target, state.held(loser, target) - lost)


def _total(state: State, context: RunContext, side: Side, target: str, die: int, bonus: int) -> int:
    reasons = controlled_neighbours(state, context.ruleset, side, target)
    reasons += ["its lead"] if lead(state, side, target) > 0 else []
    face = context.roll(die, f"{context.ruleset.name_with_article(side)} in {target}")
    added = f", with {with_sign(bonus * len(reasons))} for {listed(reasons)}" if reasons else ""
    context.say(f"{context.ruleset.name_with_article(side)} rolls {face} in {target}{added}.")
    return face + bonus * len(reasons)


def _closed_now(state: State, closed: Mapping[str, int]) -> list[str]:
    return [region for region, level in closed.items() if state.defcon <= level]


def _choose_target(state: State, context: RunContext, closed: Mapping[str, int]) -> str:
    regions, foe, the = _closed_now(state, closed), enemy(state.phasing), context.ruleset.name_with_article
    countries, barred = context.ruleset.value(MAP), {}
    for name, country in countries.items():
        if country.region in regions:
            barred[name] = f"DEFCON {state.defcon} closes {the(country.region)}, where {name} lies."
        elif not state.held(foe, name):
            barred[name] = f"{name} holds no influence of {the(foe)}."
    if not (legal := [name for name in countries if name not in barred]):
        shut = f" DEFCON {state.defcon} closes {listed(map(the, regions))}." if regions else ""
        raise Refused(f"No country can be the target: no open region holds influence of {the(foe)}.{shut}")
    return context.choose("target", "Which country is the target?", legal, barred=barred)


# Scoring Cards (10.1.2)


def score_region(state: State, context: RunContext) -> State:
    """Asks for a region's net score, and moves the VP track."""
    answer = choose_named(context, "favours", "Whom does the region's net score favour?", (*SIDES, "nobody"))
    if not (side := next((side for side in SIDES if side == answer), None)):
        context.say("The region is level, so nobody scores.")
        return replace(state, scored=0)
    points = context.number("points", "By how many VP?", range(1, context.ruleset.value(BOUNDS).most_vp + 1))
    context.say(f"{context.ruleset.name_with_article(side)} scores {context.ruleset.amount(points, 'vp')}.")
    return replace(state, vp=state.vp + signed(side, points), scored=signed(side, points))


def grant_ops(state: State, context: RunContext, *, ops: Natural, least_vp: Natural) -> State:
    """Gives Ops to the player of a Scoring Card that gave his opponent at least `least_vp`."""
    side = state.phasing
    if signed(enemy(side), state.scored) < least_vp:
        return state
    context.say(
        f"{context.ruleset.name_with_article(side)} played the card, "
        f"so it may spend {context.ruleset.amount(ops, 'ops')} at once."
    )
    return state.with_player(side, ops=ops)
