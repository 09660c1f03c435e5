# What Harbour needs beyond the standard verbs. `cardgen show harbour --verbs` lists both kinds.
verbs:
  # On cards
  hire:
    full: $hire.
    does: put_this(you.crew)
  toll:
    takes: {coins: number}
    full: Each other player pays you $coins.
    short: Toll $coins.
    does: |
      for other in others:
          paid = min(coins, other.coins)
          other.coins -= paid
          you.coins += paid
  at_tide:
    takes: {tide: tide, then: effect}
    full: At $tide, $then.
    short: "$tide: $then."
    does: |
      if state.tide == tide:
          then()
  at_place:
    takes: {places: list of place, then: effect}
    full: If your ship is at $places.or, $then.
    short: "At $places.or: $then."
    does: |
      if you.ship in places:
          then()
  if_behind:
    takes: {then: effect}
    full: If another player has more stars than you, $then.
    short: "If behind: $then."
    does: |
      if any([other.stars > you.stars for other in others]):
          then()
  per_crew:
    takes: {then: effect}
    full: For each member of your crew, $then.
    short: "Per crew card: $then."
    does: |
      for _ in you.crew:
          then()
  turn_tide:
    full: The tide turns.
    does: state.tide = "high" if state.tide == "low" else "low"
  sail:
    takes: {spaces: number}
    full: Sail up to $spaces.
    short: Sail $spaces.number.
    does: |
      for _ in range(spaces):
          open = [space for space in you.ship.neighbours if space != "shallows" or state.tide == "high"]
          to = choose("sail", "Where does %s sail?" % name_of(you), open + [None])
          if not to:
              break
          you.ship = to
  move_to:
    takes: {place: place}
    full: Move your ship to $place.
    short: Go to $place.
    does: you.ship = place
  board:
    takes: {bonus: number}
    full: $board with $bonus.
    does: |
      near = [other for other in others if other.ship == you.ship or other.ship in you.ship.neighbours]
      require(near, "No ship is near enough to board.")
      target = choose("target", "Whom does %s board?" % name_of(you), near)
      total = roll() + adjusted("boarding", bonus) + you.sails - target.sails
      reached = [row for row in values.boarding if row["from"] == "–" or total >= row["from"]]
      row = reached[-1]
      taken = min(row.take_crates, target.crates)
      target.crates -= taken
      you.crates += taken
      you.sails -= adjusted("lose sails", row.lose_sails) if row.lose_sails else 0
  better_boarding:
    takes: {bonus: number}
    full: While this card is in your crew, you board with $bonus more.
    short: "In crew: board with $bonus more."
    stands: {in: crew, on: boarding}
    does: return amount + bonus
  deliver:
    takes: {crates: number, place: place}
    full: Deliver $crates to $place.
    short: $crates to $place.
    does: |
      require(you.ship == place, "The ship is not at %s." % name_of(place))
      require(you.crates >= crates, "The ship has too few crates.")
      you.crates -= crates

  # In the rules
  play_and_pay:
    full: You may pay the cost of a card in your hand to play it.
    does: |
      prices = {card: max(0, adjusted("pay coins", card.cost)) if card.cost else 0 for card in you.hand}
      options = [card for card in you.hand if prices[card] <= you.coins]
      card = choose("play", "Which card does %s play?" % name_of(you), options + [None])
      if card:
          you.coins -= prices[card]
          play(card, you.hand, state.discard)
  sail_by_sails:
    full: Sail up to one space for each sail that you have.
    does: do("sail", spaces=you.sails)
  load:
    full: Load the cargo of your space.
    short: Load cargo.
    does: |
      if you.ship.cargo:
          you.crates += adjusted("gain crates", you.ship.cargo)
  sell:
    takes: {coins: number}
    full: Sell any of your crates for $coins each.
    short: Sell crates at $coins.
    does: |
      sold = choose("sell", "How many crates does %s sell?" % name_of(you), range(you.crates + 1))
      if sold:
          you.crates -= sold
          you.coins += adjusted("gain coins", sold * coins)
  buy_stars:
    takes: {coins: number}
    full: Buy any stars for $coins each.
    short: Buy stars at $coins.
    does: |
      price = max(1, adjusted("pay coins", coins))
      bought = choose("buy", "How many stars does %s buy?" % name_of(you), range(you.coins // price + 1))
      you.coins -= bought * price
      you.stars += bought
  complete_charter:
    full: You may complete the top charter.
    does: |
      top = state.charters[0] if state.charters else None
      if top and you.ship == top.place and you.crates >= top.crates:
          if confirm("charter", "Does %s complete the charter?" % name_of(you)):
              play(top, state.charters)
  discard_down:
    takes: {cards: number}
    full: Discard down to $cards.
    does: |
      for _ in range(len(you.hand) - cards):
          card = choose("discard", "Which card does %s discard?" % name_of(you), you.hand)
          move(card, you.hand, state.discard)
  if_last:
    takes: {then: effect}
    full: If you are the last in the round, $then.
    does: |
      if you == list(state.players)[-1]:
          then()
  win:
    full: You win.
    does: |
      state.winner = you
      stop()
