format: 1
id: gorbachev
title: "Gorbachev: The Fall of Communism"
subtitle: A companion for owners of R. Ben Madison’s solitaire game
engine: gorbachev
template: reference
print: {overflow: continue}
back: {template: paths}
include:
  - values.yaml
  - terms.yaml
  - rules/overview.yaml
  - rules/turn.yaml
  - rules/events.yaml
  - rules/efforts.yaml
  - rules/turn_end.yaml
  - rules/victory.yaml
  - cards.yaml
  - states.yaml
  - examples/*.yaml

credits: |
  *Gorbachev: The Fall of Communism* was designed by **R. Ben Madison** and is published by
  **White Dog Games**. You need the game, and its full rulebook, to play.

  This companion is unofficial. It retells the game’s abridged rules in its own words, under
  their numbers. The rulings, the Path symbols and the drawings are its own, and it uses none of
  the publisher’s art. Facts marked *second-hand* come from a fan’s computer version of the game.

# The abridged rules cite these, but leave them out.
base_rules:
  "7.1":
    id: special_events
    title: Special events
    text: See the full rulebook for the “i” rules on the cards.
  "7.5":
    id: moving
    title: Moving up and down
    text: See the full rulebook. What is known of it is in $rules.events.
  "7.7.1":
    id: mvd_blocking
    title: Blocking by MVD
    text: See the full rulebook for what becomes of the unit.
  "7.8":
    id: coup_roll
    title: The Coup
    text: See the full rulebook for the roll that decides it.
  "11.3":
    id: points_given_up
    title: Victory points given up
    text: See the full rulebook for what desperate measures cost.

play_order: [time_forward, gorbymania, events, efforts, turn_end]
