"""The verbs of a Twilight Struggle turn, from the deal to its end. Wars are in wars.py."""

from collections.abc import Mapping
from dataclasses import replace

from cardgen.engine.context import RunContext
from cardgen.engine.kinds import Die
from cardgen.engine.ruleset import Ruleset
from cardgen.engine.spec import Refused, Verb
from cardgen.games.shared import choose_named, faces_text, with_sign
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
    card, side = context.ruleset.name(CHINA), context.ruleset.name_with_article(china.holder)
    context.event("starts_face_up" if china.face_up else "starts_face_down", card=card, side=side)
    return replace(state, turn=1, china=china, initiative=State.initiative, claimed=False)


# Hand sizes (4.5 B), and the deck at a change of era (4.4)


def fill_hands(
    state: State, context: RunContext, *, cards: Natural, later_cards: Natural, from_turn: Natural
) -> State:
    """Deals both hands up to the turn's size, after bringing in any era that is due."""
    _refuse_after_cards(state, context)
    if eras_due(state, context.ruleset):
        state = run_rule_with(state, context, deal_then_shuffle, add_era)
    size = later_cards if state.turn >= from_turn else cards
    context.event("hand_size", turn=state.turn, cards=context.ruleset.amount(size, "cards"))
    state = _deal(state, context, size, SIDES[0])
    if _short(state, size) and state.discards:
        context.event("deck_used_up")
        state = _deal(replace(state, deck=state.discards, discards=0), context, size, SIDES[0])
    if short := _short(state, size):
        raise Refused(
            context.ruleset.phrase("too_few_cards", side=context.ruleset.name_with_article(short[0]))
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
        context.event("era_joins_deck", eras=context.ruleset.listed(map(context.ruleset.name, due)))
    return _with_eras(state, due)


def deal_then_shuffle(state: State, context: RunContext, *, eras: tuple[Era, ...], first: Side) -> State:
    """Deals from the old deck, then shuffles in an era that is due and the discards, and deals the rest."""
    if not (due := _opening(state, context, eras)):
        return state
    size = _hand_size(state, context)
    dealt = _deal(state, context, size, first, "old_deck_gives")
    for side in SIDES:
        dealt = dealt.with_player(side, from_old_deck=dealt.player(side).hand - state.player(side).hand)
    state = _with_eras(replace(dealt, deck=dealt.deck + dealt.discards, discards=0), due)
    context.event(
        "new_deck",
        eras=context.ruleset.listed(map(context.ruleset.name, due)),
        cards=context.ruleset.amount(state.deck, "cards"),
    )
    return _deal(state, context, size, first, "new_deck_gives")


def eras_due(state: State, ruleset: Ruleset) -> list[str]:
    """Returns the eras whose cards are still waiting, although their turn has come."""
    return [era for era, first in ruleset.value(ERAS).items() if era in state.waiting and state.turn >= first]


def _opening(state: State, context: RunContext, eras: tuple[str, ...]) -> list[str]:
    _refuse_after_cards(state, context)
    if not (due := [era for era in eras_due(state, context.ruleset) if era in eras]):
        context.event("no_new_cards", turn=state.turn)
    return due


def _with_eras(state: State, due: list[str]) -> State:
    waiting = {era: count for era, count in state.waiting.items() if era not in due}
    return replace(state, deck=state.deck + sum(state.waiting[era] for era in due), waiting=waiting)


def _hand_size(state: State, context: RunContext) -> int:
    if not (rule := context.find_clause(fill_larger_hands) or context.find_clause(fill_hands)):
        raise Refused(context.ruleset.phrase("no_hand_size_rule"))
    return int(rule.arguments["later_cards" if state.turn >= rule.arguments["from_turn"] else "cards"])


def _short(state: State, size: int) -> list[Side]:
    return [side for side in SIDES if state.player(side).hand < size]


def _deal(state: State, context: RunContext, size: int, first: Side, event: str = "deck_gives") -> State:
    """Deals one card each in turn, for as long as the deck lasts."""
    given = dict.fromkeys((first, enemy(first)), 0)
    while state.deck and _short(state, size):
        for side in given:
            if state.deck and (hand := state.player(side).hand) < size:
                state = replace(state.with_player(side, hand=hand + 1), deck=state.deck - 1)
                given[side] += 1
    if shares := [
        context.ruleset.phrase(
            "share_item", side=context.ruleset.name_with_article(s), cards=context.ruleset.amount(n, "cards")
        )
        for s, n in given.items()
        if n
    ]:
        context.event(event, shares=context.ruleset.listed(shares))
    return state


def _refuse_after_cards(state: State, context: RunContext) -> None:
    if state.cards_played:
        raise Refused(context.ruleset.phrase("too_late_to_deal"))


# Who acts first, and a claimant's first card (4.5 D)


def act_first(state: State, context: RunContext, *, side: Side) -> State:
    """Gives a side the first move of every turn."""
    context.event("acts_first", side=context.ruleset.name_with_article(side))
    return replace(state, initiative=side, claimed=False)


def keep_initiative(state: State, context: RunContext, *, at_start: Side) -> State:
    """Starts the turn with the initiative where it was, or with `at_start` on turn 1."""
    if state.cards_played:
        raise Refused(context.ruleset.phrase("too_late_to_claim"))
    if state.claimed:
        raise Refused(context.ruleset.phrase("already_claimed"))
    holder = at_start if state.turn == 1 else state.initiative
    context.event("holds_initiative", side=context.ruleset.name_with_article(holder), turn=state.turn)
    return replace(state, initiative=holder)


def claim_initiative(state: State, context: RunContext) -> State:
    """Asks whether the VP leader claims the initiative."""
    leader, the = state.leader, context.ruleset.name_with_article
    if leader is None or leader == state.initiative or state.turn == 1:
        why = (
            "leader_holds" if leader == state.initiative else "first_turn" if state.turn == 1 else "no_leader"
        )
        side = the(leader) if leader else ""
        barred = {"yes": context.ruleset.phrase(f"cannot_claim_{why}", side=side)}
        context.choose("claim", context.ruleset.phrase("ask_any_claim"), ["no"], barred=barred)
        context.event(f"no_claim_{why}", side=side)
        return state
    side, vp = the(leader), context.ruleset.amount(abs(state.vp), "vp")
    if not context.confirm("claim", context.ruleset.phrase("ask_claim", side=side, vp=vp)):
        context.event("does_not_claim", side=side, vp=vp)
        return state
    context.event("claims", side=side, vp=vp)
    return replace(state, initiative=leader, claimed=True)


def limit_first_card(state: State, context: RunContext, *, barred: tuple[Use, ...], free: Use) -> State:
    """States what a claimant's first card may be used for. `voids_round` applies it."""
    if state.claimed:
        context.event(
            "first_card_limited",
            free=context.ruleset.name_with_article(free),
            barred=context.ruleset.listed(map(context.ruleset.name_with_article, barred), "or"),
        )
    return state


def allow_indirect_events(state: State, context: RunContext, *, events: tuple[NamedEvent, ...]) -> State:
    """States the events with which a claimant may open, although they can lead to a change of influence."""
    if state.claimed:
        context.event("may_open_with", events=context.ruleset.listed(map(context.ruleset.name, events), "or"))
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
    is_barred = use in limit.arguments["barred"]
    if not (is_barred or (use == EVENT and _changes_influence(context, card))):
        return False
    with context.attribute_to(limit.clause.path):
        context.event(
            "void_for_use" if is_barred else "void_for_event", use=context.ruleset.name_with_article(use)
        )
    return True


def _changes_influence(context: RunContext, card: str) -> bool:
    if card in context.ruleset.value(WAR_CARDS):
        return True
    indirect = context.find_clause(allow_indirect_events)
    if card == SCORING or (indirect and card in indirect.arguments["events"]):
        return False
    return context.confirm("changes_influence", context.ruleset.phrase("ask_changes_influence"))


# Playing a card


def choose_card(state: State, context: RunContext, side: Side, key: str, barred: Mapping[str, str]) -> str:
    """Asks which card a side plays. `barred` gives the reason against some of them."""
    ruleset, who = context.ruleset, context.ruleset.name_with_article(side)
    from_hand = [OTHER, SCORING, *named_cards(ruleset)]
    reasons = {card: ruleset.phrase("already_played", card=ruleset.name(card)) for card in state.played}
    if state.china.holder != side:
        reasons[CHINA] = ruleset.phrase(
            "card_is_with_enemy", card=ruleset.name(CHINA), enemy=ruleset.name_with_article(enemy(side))
        )
    elif not state.china.face_up:
        reasons[CHINA] = ruleset.phrase("card_is_face_down", card=ruleset.name(CHINA))
    reasons = {**barred, **reasons}
    if not state.player(side).hand:
        empty = ruleset.phrase("hand_empty", side=who)
        if CHINA in reasons:
            raise Refused(f"{empty} {reasons[CHINA]}")
        reasons |= dict.fromkeys(from_hand, empty)
    return choose_named(context, key, ruleset.phrase("ask_card", side=who), [*from_hand, CHINA], reasons)


def spend(state: State, context: RunContext, side: Side, card: str) -> State:
    """Takes a card from a side's hand, or passes on The China Card."""
    if card == CHINA:
        context.event(
            "passes_face_down",
            card=context.ruleset.name(CHINA),
            enemy=context.ruleset.name_with_article(enemy(side)),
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
    return context.number(key, context.ruleset.phrase("ask_ops", card=context.ruleset.name(card)), possible)


def resolve_event(state: State, context: RunContext, card: str) -> State:
    """Runs a card's event if the kit has it, and otherwise leaves it to the players."""
    if card in context.ruleset.value(WAR_CARDS):
        return context.run(card, state)
    if card == SCORING:
        return run_rule_with(state, context, score_region)
    if card != OTHER:
        context.event("players_resolve_card", card=context.ruleset.name(card))
    return state


def run_rule_with(state: State, context: RunContext, *verbs: Verb) -> State:
    """Runs the first rule that has one of these verbs, in the form that this edition gives it."""
    for verb in verbs:
        if effects := context.ruleset.clauses_with_verb(verb):
            return context.run(effects[0].clause.owner, state)
    raise Refused(context.ruleset.phrase("no_such_rule", verb=verbs[0].__name__))


# Headline Phases (4.5 C)


def play_headline(state: State, context: RunContext, *, ties_to: Side, box: Natural) -> State:
    """Plays one Headline Phase."""
    return play_headlines(state, context, phases=1, ties_to=ties_to, box=box)


def play_headlines(
    state: State, context: RunContext, *, phases: Natural, ties_to: Side, box: Natural
) -> State:
    """Plays some Headline Phases. A side alone in Space Race box `box` sees its enemy's card first."""
    if state.cards_played:
        raise Refused(context.ruleset.phrase("headlines_are_over"))
    for phase in range(1, phases + 1):
        state = _headline_phase(replace(state, headlines=phase), context, ties_to, box)
    return state


def _headline_phase(state: State, context: RunContext, ties_to: Side, box: int) -> State:
    the = context.ruleset.name_with_article
    order = sorted(SIDES, key=lambda side: state.player(side).space_box >= box)
    if state.player(order[0]).space_box < box <= state.player(order[1]).space_box:
        context.event("shows_headline_first", side=the(order[0]), enemy=the(order[1]), box=box)
    not_from_hand = {
        CHINA: context.ruleset.phrase("headline_not_from_hand", card=context.ruleset.name(CHINA))
    }
    cards: dict[Side, str] = {}
    ops: dict[Side, int] = {}
    for side in order:
        cards[side] = choose_card(state, context, side, f"{side}_headline", not_from_hand)
        ops[side] = ops_of(context, cards[side], f"{side}_ops")
        state = spend(state, context, side, cards[side])
    first = enemy(ties_to) if ops[enemy(ties_to)] > ops[ties_to] else ties_to
    headlines = "; ".join(
        context.ruleset.phrase(
            "headline_item", side=the(s), card=the(cards[s]), ops=context.ruleset.amount(ops[s], "ops")
        )
        for s in order
    )
    context.event(
        "headlines_tie" if ops[first] == ops[enemy(first)] else "headlines",
        number=state.headlines,
        headlines=headlines,
        side=the(first),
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
        raise Refused(
            context.ruleset.phrase("rounds_are_over", rounds=context.ruleset.amount(most, "rounds"))
        )
    limited = is_limited(state, side)
    state = replace(_without_ops(state), phasing=side).with_player(side, rounds=number)
    card = choose_card(state, context, side, "card", {})
    use = _choose_use(state, context, card)
    the = context.ruleset.name_with_article
    context.event("action_round", number=number, most=most, side=the(side), card=the(card), use=the(use))
    state = spend(state, context, side, card)
    if limited and voids_round(context, card, use):
        return state
    state = _use(state, context, side, card, use)
    if limited and card == SCORING and state.player(side).ops:
        context.event("claimant_loses_ops")
        return _without_ops(state)
    return state


def end_turn(state: State, context: RunContext) -> State:
    """Turns The China Card face up, and starts the next turn."""
    if state.turn >= context.ruleset.value(BOUNDS).last_turn:
        raise Refused(context.ruleset.phrase("last_turn", turn=state.turn))
    if not state.china.face_up:
        context.event(
            "turns_face_up",
            card=context.ruleset.name(CHINA),
            side=context.ruleset.name_with_article(state.china.holder),
        )
    context.event("turn_begins", turn=state.turn + 1)
    for side in SIDES:
        state = state.with_player(side, rounds=0, ops=0, military_ops=0, from_old_deck=0)
    state = replace(state, claimed=False, headlines=0, played=frozenset(), scored=0, war=None)
    return replace(state, turn=state.turn + 1, china=replace(state.china, face_up=True))


def _choose_use(state: State, context: RunContext, card: str) -> str:
    name, barred = context.ruleset.name(card), {}
    if reason := why_not_for_space(state, context, card):
        barred[SPACE] = reason
    if card == SCORING:
        barred = {use: context.ruleset.phrase("card_has_no_ops", card=name) for use in USES if use != EVENT}
    elif card == CHINA:
        barred[EVENT] = context.ruleset.phrase("card_has_no_event", card=name)
    return choose_named(
        context,
        "use",
        context.ruleset.phrase("ask_use", card=context.ruleset.name_with_article(card)),
        USES,
        barred,
    )


def _use(state: State, context: RunContext, side: Side, card: str, use: str) -> State:
    if use == EVENT:
        return resolve_event(state, context, card)
    if use == SPACE:
        return replace(run_rule_with(replace(state, in_play=card), context, pay_for_attempt), in_play=None)
    ops = ops_of(context, card)
    context.event(
        "has_ops", side=context.ruleset.name_with_article(side), ops=context.ruleset.amount(ops, "ops")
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
    ops = int(context.choose("ops", context.ruleset.phrase("ask_ops_spent"), enough, barred=too_few))
    context.event(
        "pays_for_attempt",
        side=context.ruleset.name_with_article(side),
        ops=context.ruleset.amount(ops, "ops"),
        number=number,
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
    context.event(
        "attempt_succeeds_without_roll", failures=context.ruleset.amount(player.space_failures, "failures")
    )
    context.stop()
    return _advance(state, context)


def roll_for_box(state: State, context: RunContext, *, die: Die) -> State:
    """Rolls for the next Space Race box."""
    side, (number, box) = state.phasing, _next_box(state, context.ruleset)
    face = context.roll(die, context.ruleset.phrase("roll_for_box", number=number))
    context.event(
        "attempt_succeeds" if face in box.roll else "attempt_fails", faces=faces_text(box.roll), face=face
    )
    if face in box.roll:
        return _advance(state, context)
    return state.with_player(side, space_failures=state.player(side).space_failures + 1)


def is_certain(player: Player, ruleset: Ruleset, *, failures: int, last_box_failures: int) -> bool:
    """Tells whether a player has failed often enough to reach the next box with no roll."""
    last = player.space_box + 2 not in ruleset.value(SPACE_TRACK)
    return player.space_failures >= (last_box_failures if last else failures)


def _needs(ruleset: Ruleset, number: int, box: SpaceBox) -> str:
    return ruleset.phrase("too_few_ops_for_box", number=number, ops=ruleset.amount(box.ops, "ops"))


def _next_box(state: State, ruleset: Ruleset) -> tuple[int, SpaceBox]:
    number = state.player(state.phasing).space_box + 1
    if number not in ruleset.value(SPACE_TRACK):
        raise Refused(ruleset.phrase("no_box_left", side=ruleset.name_with_article(state.phasing)))
    return number, ruleset.value(SPACE_TRACK)[number]


def _advance(state: State, context: RunContext) -> State:
    number, _ = _next_box(state, context.ruleset)
    context.event("reaches_box", side=context.ruleset.name_with_article(state.phasing), number=number)
    return state.with_player(state.phasing, space_box=number, space_failures=0)


# Coups and realignments (8.1.3, and base rule 8.1.5)


def aim_coup(state: State, context: RunContext, *, closed: dict[Region, Natural]) -> State:
    """Asks for a coup's target. `closed` gives the DEFCON at which each region closes."""
    target = _choose_target(state, context, closed)
    context.event("coup_allowed", defcon=state.defcon, target=target)
    return state.with_player(state.phasing, ops=0)


def close_regions(state: State, context: RunContext, *, closed: dict[Region, Natural]) -> State:
    """States the DEFCON at which each region closes to realignment, as in the base game."""
    regions = context.ruleset.listed(
        map(context.ruleset.name_with_article, _closed_now(state, closed))
    ) or context.ruleset.phrase("nothing")
    context.event("regions_closed", defcon=state.defcon, regions=regions)
    return state


def open_regions(state: State, context: RunContext) -> State:
    """No region closes to realignment. It takes the place of `close_regions`."""
    context.event("no_region_closed", defcon=state.defcon)
    return state


def roll_realignment(state: State, context: RunContext, *, die: Die, bonus: int) -> State:
    """Asks for a realignment's target, and rolls for both sides."""
    side, limit = state.phasing, context.find_clause(close_regions)
    target = _choose_target(state, context, limit.arguments["closed"] if limit else {})
    totals = {roller: _total(state, context, roller, target, die, bonus) for roller in (side, enemy(side))}
    loser = min(totals, key=lambda roller: totals[roller])
    lost = min(totals[enemy(loser)] - totals[loser], state.held(loser, target))
    state = state.with_player(side, ops=max(state.player(side).ops - 1, 0))
    if not lost:
        context.event("nothing_changes", target=target)
        return state
    context.event(
        "loses_influence",
        loser=context.ruleset.name_with_article(loser),
        influence=context.ruleset.amount(lost, "influence"),
        target=target,
    )
    return state.with_influence(loser, target, state.held(loser, target) - lost)


def _total(state: State, context: RunContext, side: Side, target: str, die: int, bonus: int) -> int:
    reasons = controlled_neighbours(state, context.ruleset, side, target)
    reasons += [context.ruleset.phrase("lead_item")] if lead(state, side, target) > 0 else []
    face = context.roll(
        die,
        context.ruleset.phrase(
            "roll_for_realignment", side=context.ruleset.name_with_article(side), target=target
        ),
    )
    who = context.ruleset.name_with_article(side)
    context.event(
        "realignment_roll_modified" if reasons else "realignment_roll",
        side=who,
        face=face,
        target=target,
        modifier=with_sign(bonus * len(reasons)),
        reasons=context.ruleset.listed(reasons),
    )
    return face + bonus * len(reasons)


def _closed_now(state: State, closed: Mapping[str, int]) -> list[str]:
    return [region for region, level in closed.items() if state.defcon <= level]


def _choose_target(state: State, context: RunContext, closed: Mapping[str, int]) -> str:
    regions, foe, the = _closed_now(state, closed), enemy(state.phasing), context.ruleset.name_with_article
    countries, barred = context.ruleset.value(MAP), {}
    for name, country in countries.items():
        if country.region in regions:
            barred[name] = context.ruleset.phrase(
                "target_in_closed_region", defcon=state.defcon, region=the(country.region), country=name
            )
        elif not state.held(foe, name):
            barred[name] = context.ruleset.phrase("target_without_influence", country=name, enemy=the(foe))
    if not (legal := [name for name in countries if name not in barred]):
        raise Refused(
            context.ruleset.phrase(
                "no_target_in_open_regions" if regions else "no_target",
                enemy=the(foe),
                defcon=state.defcon,
                regions=context.ruleset.listed(map(the, regions)),
            )
        )
    return context.choose("target", context.ruleset.phrase("ask_target"), legal, barred=barred)


# Scoring Cards (10.1.2)


def score_region(state: State, context: RunContext) -> State:
    """Asks for a region's net score, and moves the VP track."""
    options: dict[str, str] = {side: context.ruleset.name(side) for side in SIDES}
    answer = context.choose(
        "favours",
        context.ruleset.phrase("ask_favoured_side"),
        options | {"nobody": context.ruleset.phrase("nobody")},
    )
    if not (side := next((side for side in SIDES if side == answer), None)):
        context.event("region_is_level")
        return replace(state, scored=0)
    points = context.number(
        "points", context.ruleset.phrase("ask_vp"), range(1, context.ruleset.value(BOUNDS).most_vp + 1)
    )
    context.event(
        "scores", side=context.ruleset.name_with_article(side), vp=context.ruleset.amount(points, "vp")
    )
    return replace(state, vp=state.vp + signed(side, points), scored=signed(side, points))


def grant_ops(state: State, context: RunContext, *, ops: Natural, least_vp: Natural) -> State:
    """Gives Ops to the player of a Scoring Card that gave his opponent at least `least_vp`."""
    side = state.phasing
    if signed(enemy(side), state.scored) < least_vp:
        return state
    context.event(
        "ops_for_scoring",
        side=context.ruleset.name_with_article(side),
        ops=context.ruleset.amount(ops, "ops"),
    )
    return state.with_player(side, ops=ops)
