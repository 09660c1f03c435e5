# A deck-builder of 25 cards, with choices, attacks and lasting effects.
title: Orchard
terms:
  morning: {name: Morning Phase, kind: phase}
  market: {name: Market Phase, kind: phase}
state:
  phase: {one_of: phase}
  supply: {pile: {kind: [Tool, Helper, Pest, Building]}}
  compost: pile
  players:
    each: [ann, bo, cy]
    has:
      pennies: {min: 0}
      ribbons: {min: 0}
      deck: {pile: {kind: Crop}}
      hand: pile
      discard: pile
      table: pile
      yard: pile
verbs:
  buy:
    full: You may buy a card from the supply.
    does: |
      prices = {card: max(0, adjusted("price", card.cost)) for card in state.supply}
      card = choose("buy", "Which card?", [c for c in state.supply if prices[c] <= you.pennies] + [None])
      if card:
          you.pennies -= prices[card]
          move(card, state.supply, you.discard)
  play_any:
    full: Play any cards from your hand.
    does: |
      for _ in you.deck + you.hand + you.discard:
          card = choose("play", "Which card?", you.hand + [None])
          if not card:
              break
          play(card, you.hand, you.table)
  tidy:
    full: Discard your hand and your table, and lose all pennies.
    does: |
      move(you.table, you.table, you.discard)
      move(you.hand, you.hand, you.discard)
      you.pennies = 0
  compost:
    full: Compost a card from your hand.
    does: |
      if you.hand:
          move(choose("compost", "Which card?", you.hand), you.hand, state.compost)
  fetch:
    takes: {most: number}
    full: Take a card that costs up to $most from the supply.
    does: |
      cheap = [card for card in state.supply if card.cost <= most]
      if cheap:
          move(choose("fetch", "Which card?", cheap), state.supply, you.discard)
  attack:
    takes: {then: effect}
    full: "Attack: each other player $then.third_person."
    short: "Attack: $then."
    does: |
      for other in others:
          if not adjusted("defence", 0, other):
              then(other)
  discard_down:
    takes: {cards: number}
    full: Discard down to $cards.
    does: |
      for _ in range(len(you.hand) - cards):
          move(choose("discard", "Which card?", you.hand), you.hand, you.discard)
  per_kind:
    takes: {name: card, then: effect}
    full: For each $name on your table, $then.
    does: |
      for card in you.table:
          if card == name:
              then()
  twice:
    full: Play a card from your hand twice.
    does: |
      if you.hand:
          card = choose("play", "Which card?", you.hand)
          move(card, you.hand, you.table)
          for _ in range(2):
              play(card)
  discount:
    takes: {pennies: number}
    full: While this card is in your yard, cards cost you $pennies less.
    stands: {in: yard, on: price}
    does: return amount - pennies
  shield:
    full: While this card is in your yard, attacks pass you by.
    stands: {in: yard, on: defence}
    does: return amount + 1
units: {cards: [card, cards], pennies: [penny, pennies]}
cards:
  - {title: Apple, kind: Crop, count: 6, text: Gain a penny.}
  - {title: Pear, kind: Crop, count: 2, text: Gain 2 pennies.}
  - {title: Plum, kind: Crop, count: 2, text: "If you have 3 or more pennies, gain a ribbon."}
  - {title: Ladder, kind: Tool, cost: 2, text: Draw a card and gain a penny.}
  - {title: Basket, kind: Tool, cost: 4, text: Draw three cards.}
  - {title: Spade, kind: Tool, cost: 2, text: You may compost a card from your hand.}
  - {title: Sieve, kind: Tool, cost: 3, text: "Draw 2 cards, then discard a card."}
  - {title: Barrow, kind: Tool, cost: 3, text: Take a card that costs up to 4 from the supply.}
  - {title: Press, kind: Tool, cost: 4, text: "For each Apple on your table, gain a penny."}
  - {title: Scales, kind: Tool, cost: 5, text: "For every 4 pennies that you have, gain a ribbon."}
  - {title: Picker, kind: Helper, cost: 3, text: "Choose one: draw 2 cards; gain 2 pennies; or gain a ribbon."}
  - {title: Grafter, kind: Helper, cost: 5, text: Play a card from your hand twice.}
  - {title: Carter, kind: Helper, cost: 3, text: "At the start of your next turn, gain 2 pennies and draw a card."}
  - {title: Trader, kind: Helper, cost: 3, text: "Play only in the Morning Phase. In the next Market Phase, gain 3 pennies."}
  - {title: Judge, kind: Helper, cost: 4, text: "You may discard 2 cards. If you do, gain 2 ribbons. Otherwise, gain a penny."}
  - {title: Gambler, kind: Helper, cost: 2, text: "Roll a d6. On 1–2, lose a penny. On 3–6, gain 3 pennies."}
  - {title: Neighbour, kind: Helper, cost: 2, text: Each player draws a card. Gain a penny.}
  - {title: Wasps, kind: Pest, cost: 4, text: "Gain 2 pennies. Attack: each other player discards down to 3 cards."}
  - {title: Magpie, kind: Pest, cost: 5, text: "Attack: each other player loses a ribbon. Gain a ribbon."}
  - {title: Frost, kind: Pest, cost: 3, text: "Attack: each other player discards a card at random."}
  - {title: Hedge, kind: Building, cost: 3, text: "Put this card in your yard. While this card is in your yard, attacks pass you by."}
  - {title: Stall, kind: Building, cost: 4, text: "Put this card in your yard. While this card is in your yard, cards cost you 1 penny less."}
  - {title: Hive, kind: Building, cost: 5, text: "Put this card in your yard. While this card is in your yard, you gain 1 ribbon more."}
  - {title: Well, kind: Building, cost: 4, text: "Put this card in your yard. While this card is in your yard, at the start of your turn, draw a card."}
  - {title: Barn, kind: Building, cost: 4, text: "Put this card in your yard. While this card is in your yard, in each Market Phase, gain a penny."}
rules:
  - id: setup
    title: Setting up
    steps: ["Each player shuffles their deck, then draws 5 cards."]
  - id: turn
    title: A turn
    steps:
      - Begin the Morning Phase.
      - Play any cards from your hand.
      - Begin the Market Phase.
      - You may buy a card from the supply.
      - Discard your hand and your table, and lose all pennies.
      - Draw 5 cards.
      - The turn passes to the next player.
