# The cards of the gallery in docs/layouts.md. `make gallery` paints their art and remakes the pictures.
title: Gallery
decks:
  classic:
    title: Northern Reach
    template: classic
    back: {title: Northern Reach}
    cards:
      - title: The Last Watch
        number: 12
        type: Place
        cost: 3
        art: art/dusk.png
        text: At the start of your turn, look at the top **2 cards** of your deck. Keep one.
        flavour: Its keeper left. Its lamp did not.
      - {title: Cut the Ropes, number: 13, type: Ploy, cost: 1, text: Return a ship to its owner’s hand., range: 2}
      - {title: Pine Pass, number: 14, type: Route, cost: 2, art: art/forest.png, text: Move up to **3 spaces**.}
  full_art:
    title: Far Lands
    template: full_art
    back: {title: Far Lands}
    cards:
      - {title: Ember Dunes, type: Desert, cost: 4, art: art/dunes.png, text: Each caravan here loses **1 water**.}
      - {title: Moonlit Peaks, type: Mountain, cost: 5, art: art/night.png, text: Score **2 points** for each peak.}
      - {title: Uncharted, type: Rumour, cost: 0, text: Swap this card with the top card of the atlas.}
  text_only:
    title: Intrigues
    template: text_only
    back: {title: Intrigues}
    cards:
      - title: A Quiet Word
        type: Favour
        cost: 2
        text: Name a rival. They show you their hand, and you may trade one card with them.
        flavour: Nothing was said, and all was agreed.
      - {title: Forged Letter, type: Scheme, cost: 4, text: "Play when a vote is called.\n\nMove **2 votes** to any side."}
      - {title: Old Debt, type: Secret, cost: 1, text: "When the game ends, the richest rival pays you **5 coins**."}
  stats:
    title: Warband
    template: stats
    back: {title: Warband}
    cards:
      - {title: Ridge Wardens, type: Infantry, cost: 3, attack: 2, defence: 5, speed: 1, art: art/forest.png, text: Units beside them take **1** less damage.}
      - {title: Storm Rider, type: Cavalry, cost: 5, attack: 6, defence: 2, speed: 4, text: May move again after it attacks.}
      - {title: Dune Scouts, type: Skirmisher, cost: 1, attack: 1, defence: 1, speed: 3, art: art/dunes.png, text: Reveal a hidden unit.}
  playing:
    title: Club Deck
    template: playing
    back: {title: Club Deck}
    cards:
      - {id: seven, rank: 7, suit: Hearts}
      - {id: king, rank: K, suit: Spades}
      - {id: ten, rank: 10, suit: Moons}
  event:
    title: Events
    template: event
    back: {title: Events}
    print: {landscape: true}
    cards:
      - {title: The Long Night, number: 7, type: Winter, art: art/night.png, text: Nobody harvests this round. Each player with no **firewood** loses a worker., flavour: Even the clocks slowed.}
      - {title: Market Day, number: 8, type: Summer, cost: 2, text: "In turn order, each player may sell up to **3 goods** at double price."}
  word:
    title: Act It Out
    template: word
    back: {title: Act It Out}
    cards:
      - {title: Lighthouse, type: Place, text: "Sea\nLamp\nTower\nShip"}
      - {title: Juggling, type: Action, text: "Ball\nCircus\nThrow\nCatch"}
      - {title: Wild goose chase, type: Saying, cost: 3, text: "Bird\nHunt\nPointless\nRun"}
  reference:
    title: Player Aid
    template: reference
    back: {title: Player Aid}
    cards:
      - title: Your Turn
        text: |
          **1. Income.** Gain a coin for each harbour that you hold.

          **2. Sail.** Move one ship up to 3 spaces, or two ships 1 space each.

          **3. Trade.** Buy or sell at one port.

          **4. Rest.** Draw up to 5 cards, and pass the lantern to your left.
      - title: Scoring
        colour: "#8f2d2a"
        text: |
          **Harbours:** 3 points each.

          **Cargo:** 1 point for each crate, and 5 more for a full set.

          **Coins:** 1 point for every 3.

          **Ties** go to the player with fewer ships.
      - {title: Icons, colour: "#2b6a48", text: "[mdi:anchor] Stay in port.\n\n[mdi:weather-windy] Sail 1 more space.\n\n[mdi:package-variant] Load a crate.\n\n[mdi:skull] Roll for pirates."}
