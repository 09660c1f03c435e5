format: 1
id: kremlin
title: "KREMLIN: The August Coup"
subtitle: Card 68, Gorbachev and Yeltsin
engine: kremlin
numbering: decimal
labels: {ruling: Our ruling}
include:
  - terms.yaml
  - card_68.yaml
  - variations.yaml
  - historical.yaml
  - politicians.yaml
  - base_game.yaml
  - notes.yaml
  - extras.yaml
  - states.yaml
  - examples/*.yaml

back: {title: KREMLIN, template: deck_back}
play_order: [card_68, spy_investigation, funeral_commission, replacement, parade]

credits: |
  **The August Coup** was devised by Lee Enderlin, and published in *The General*, volume 27, number 4.
  **KREMLIN** is Urs Hostettler’s game; this kit follows Avalon Hill’s edition of 1988.

  The kit is unofficial, and is of no use without the game. It retells the variant in its own words, and
  its artwork and rulings are its own.
