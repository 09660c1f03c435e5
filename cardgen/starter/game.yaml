# yaml-language-server: $schema=cardgen.schema.json
#
# A small game to make your own. In this folder:
#   cardgen build          writes cards, a booklet and a summary to output/
#   cardgen check          finds mistakes, and says which sentences run
#   cardgen play . levy    runs a card
#   cardgen serve          shows your changes as you save
format: 1
title: My Game
back: {title: My Game}       # remove this to print one side only

values:
  toll: 2                    # $toll prints it, on cards and in rules alike

# Cards can also come from a spreadsheet: include: [deck.xlsx]
cards:
  - title: Market Day
    count: 4
    type: Trade              # any key of your own is printed too
    text: Gain 3 coins.
  - title: Levy
    count: 2
    type: Law
    text: Each other player pays you $toll coins.
  - title: Gamble
    count: 3
    type: Trade
    text: Roll a d6. On 1–2, lose 2 coins. On 3–6, gain 5 coins.

rules:
  - title: How to play
    text: Start with 5 coins. In turn, play the top card of the deck. When it is empty, the richest player wins.
    summary: Play the top card. The richest player wins.

# With `state`, the cards' sentences are run. Delete it and `verbs` if you only want to print.
state:
  players:
    each: [red, blue]
    has:
      coins: {start: 5, min: 0}

# "Gain", "Lose" and "Roll" are standard verbs: `cardgen show --verbs` lists them. This one is the game's own.
verbs:
  collect:
    takes: {coins: number}
    full: Each other player pays you $coins coins.
    does: |
      for other in others:
          paid = min(coins, other.coins)
          other.coins -= paid
          you.coins += paid
