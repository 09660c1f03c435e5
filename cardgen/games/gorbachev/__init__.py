"""Gorbachev: The Fall of Communism, as far as its abridged rules go. All else is an input."""

from pathlib import Path

from cardgen.engine.spec import Engine
from cardgen.games.gorbachev import moves, turns
from cardgen.games.gorbachev.state import VALUES, State, validate
from cardgen.games.gorbachev.view import pending, pravda_odds, view

ENGINE = Engine(
    state=State,
    verbs=(
        turns.follow,
        turns.set_up,
        turns.draw_card,
        turns.locate_gorbachev,
        turns.factionalism,
        turns.hold_election,
        turns.end_turn,
        turns.judge_victory,
        moves.follow_arrows,
        moves.move_down,
        moves.move_up,
        moves.mvd_blocks,
        moves.pravda_blocks,
        moves.change_roll,
        moves.start_coup,
        moves.decide_coup,
        moves.retreat,
        moves.lose_politicians,
        moves.discard_kgb,
        moves.fall,
        turns.receive_efforts,
        turns.spend_efforts,
        turns.rivals_block,
        turns.earn_efforts,
        turns.make_speech,
        turns.spend_kgb,
        turns.sign_treaty,
        turns.release_ally,
        turns.limit_concessions,
        turns.offer_bonuses,
        turns.cash_in,
        turns.place_demonstration,
        turns.place_vremya,
        turns.place_mvd,
    ),
    view=view,
    validate=validate,
    events=Path(__file__).with_name("events.yaml"),
    pending=pending,
    terms={
        "piece": ("gorbachev", "politician", "kgb", "mvd", "pravda", "vremya", "army", "nuke"),
        "place": ("moscow", "support", "opposition", "turn_track"),
        "concept": ("path", "turn", "effort", "coup", "warsaw_pact"),
        "phase": ("time_forward_phase", "gorbymania_phase", "turn_end_phase"),
        "whereabouts": ("at_work", "on_vacation", "abroad"),
        "doctrine": ("brezhnev_doctrine", "sinatra_doctrine"),
    },
    values=VALUES,
    base_rules=("7.1", "7.5", "7.7.1", "7.8", "11.3"),
    tables={"pravda_odds": pravda_odds},
)
