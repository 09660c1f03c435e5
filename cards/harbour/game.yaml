# Harbour is a whole game with no Python in it. Every sentence on its cards is run by the verbs in verbs.yaml.
format: 1
id: harbour
title: Harbour
subtitle: A trading race for 2 to 4 players
include: [world.yaml, pieces.yaml, verbs.yaml, rules.yaml, examples.yaml]

credits: |
  **Harbour** was made for cardgen, as the game that its manual uses for examples.

decks:
  deck:
    title: Harbour cards
    include: [cards.csv]
    template: classic
    back: {title: Harbour}
  charters:
    title: Charters
    template: charter
    back: {title: Charter}
    each: {place: [north_sound, south_sound, shallows, the_race], crates: 2-4}
    computed: {stars: crates - 1}
    cards:
      - title: $place
        type: Charter
        art: mdi:lighthouse-on
        text: Deliver $crates to $place.the. Gain $stars.

play_order: [setting_up, turn]

variants:
  long_voyage:
    title: The long voyage
    short: Long
    patches:
      - {set: values.winning_stars, to: 15}
