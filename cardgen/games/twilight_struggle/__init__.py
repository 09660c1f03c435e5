"""The engine of the Twilight Struggle variant rules."""

from pathlib import Path

from cardgen.engine.spec import Engine, Verb
from cardgen.games.twilight_struggle import turns, wars
from cardgen.games.twilight_struggle.state import (
    BOUNDS,
    CARD_KINDS,
    ERAS,
    MAP,
    SIDES,
    SPACE_TRACK,
    USES,
    WAR_CARDS,
    State,
    validate,
)
from cardgen.games.twilight_struggle.view import (
    HEADS,
    pending,
    space_attempts,
    unstable_attackers,
    view,
    war_odds,
)

_BASE_VERBS: tuple[Verb, ...] = (
    turns.give_china_face_up,
    turns.add_era,
    turns.fill_hands,
    turns.play_headline,
    turns.act_first,
    turns.take_round,
    turns.end_turn,
    turns.pay_for_attempt,
    turns.roll_for_box,
    wars.invade,
    wars.invade_unstable,
    wars.count_neighbours,
    wars.count_target,
    wars.count_every_target,
    wars.roll_for_war,
    wars.settle_war,
    wars.take_over,
    turns.aim_coup,
    turns.close_regions,
    turns.roll_realignment,
    turns.score_region,
)
_ATTACKER_VERBS: tuple[Verb, ...] = (wars.attack_from, wars.attack_from_neighbour, wars.attack_from_unstable)
_CHANGES: dict[Verb, list[str]] = {
    turns.give_china_face_down: ["3.1"],
    turns.deal_then_shuffle: ["4.4"],
    turns.fill_larger_hands: ["4.5 B"],
    turns.play_headlines: ["4.5 C"],
    turns.keep_initiative: ["4.5 D"],
    turns.claim_initiative: ["4.5 D"],
    turns.limit_first_card: ["4.5 D"],
    turns.allow_indirect_events: ["4.5 D"],
    turns.catch_up: ["6.4.1"],
    wars.back_military_ops: ["7.6"],
    wars.back_vp: ["7.6"],
    wars.choose_outcome: ["7.6"],
    turns.open_regions: ["8.1.5"],
    turns.grant_ops: ["10.1.2"],
}

ENGINE = Engine(
    state=State,
    verbs=(*_BASE_VERBS, *_ATTACKER_VERBS, *_CHANGES),
    view=view,
    validate=validate,
    events=Path(__file__).with_name("events.yaml"),
    pending=pending,
    terms={"side": SIDES, "use": USES, "card": CARD_KINDS},
    values=(MAP, BOUNDS, ERAS, WAR_CARDS, SPACE_TRACK, HEADS),
    base_rules=("2.1.7", "6.2", "8.1.3", *dict.fromkeys(n for numbers in _CHANGES.values() for n in numbers)),
    changes=_CHANGES,
    tables={
        "war_odds": war_odds,
        "space_attempts": space_attempts,
        "unstable_attackers": unstable_attackers,
    },
)
