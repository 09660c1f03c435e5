# The verbs that every game with `state:` has. A game has one only if its state has all that the verb
# `needs`, and something to fill each of its slots. docs/verbs.md describes them.
verbs:
  # Numbers
  gain:
    takes: {amounts: list of amount}
    full: Gain $amounts.
    short: +$amounts.
    does: |
      for each in amounts:
          gained = max(0, adjusted("gain " + each.name, each.number))
          setattr(you, each.name, getattr(you, each.name) + gained)
  lose:
    takes: {amounts: list of amount}
    full: Lose $amounts.
    short: −$amounts.
    does: |
      for each in amounts:
          lost = max(0, adjusted("lose " + each.name, each.number))
          setattr(you, each.name, getattr(you, each.name) - lost)
  pay:
    takes: {amounts: list of amount}
    full: Pay $amounts.
    also: [Spend $amounts.]
    does: |
      for each in amounts:
          price = max(0, adjusted("pay " + each.name, each.number))
          left = getattr(you, each.name) - price
          setattr(you, each.name, left)
          paid_in_full = left >= 0 and getattr(you, each.name) == left
          require(paid_in_full, "%s cannot pay %s." % (name_of(you), name_of(each.name, price)))
      memo.done = True
  pay_for:
    takes: {amounts: list of amount, then: effect}
    full: "Pay $amounts: $then."
    also: ["Spend $amounts: $then.", Pay $amounts to $then., Spend $amounts to $then.]
    does: |
      do("pay", amounts=amounts)
      then()
  lose_all:
    takes: {counter: counter}
    full: Lose all your $counter.
    also: [Lose all of your $counter., Lose all $counter.]
    does: setattr(you, counter, min(0, getattr(you, counter)))

  # Cards
  draw:
    needs: [deck, hand]
    takes: {cards: number}
    full: Draw $cards.
    short: +$cards.
    does: |
      draw(you.deck, you.hand, adjusted("draw", cards), getattr(you, "discard", None))
  discard:
    needs: [hand, discard]
    takes: {cards: number}
    full: Discard $cards.
    does: |
      memo.done = len(you.hand) >= cards
      for _ in range(min(cards, len(you.hand))):
          card = choose("discard", "Which card does %s discard?" % name_of(you), you.hand)
          move(card, you.hand, you.discard)
  discard_for:
    needs: [hand, discard]
    takes: {cards: number, then: effect}
    full: "Discard $cards: $then."
    also: [Discard $cards to $then.]
    does: |
      require(len(you.hand) >= cards, "%s has too few cards to discard." % name_of(you))
      do("discard", cards=cards)
      then()
  discard_at_random:
    needs: [hand, discard]
    takes: {cards: number}
    full: Discard $cards at random.
    does: |
      for _ in range(min(cards, len(you.hand))):
          move(pick(you.hand), you.hand, you.discard)
  discard_hand:
    needs: [hand, discard]
    full: Discard your hand.
    does: move(you.hand, you.hand, you.discard)
  play_card:
    needs: [hand, discard]
    takes: {cards: number}
    full: Play $cards.
    also: [Play $cards from your hand.]
    does: |
      for _ in range(cards):
          if you.hand:
              card = choose("play", "Which card does %s play?" % name_of(you), you.hand)
              play(card, you.hand, you.discard)
  shuffle:
    takes: {pile: pile}
    full: Shuffle your $pile.
    also: [Shuffle the $pile.]
    does: shuffle(getattr(you, pile))
  put_this:
    takes: {pile: pile}
    full: Put this card in your $pile.
    short: Put this in your $pile.
    also: [Put this card into your $pile., Put this card on your $pile., Put this card in the $pile.]
    does: put_this(getattr(you, pile))

  # Conditions and choices
  may:
    takes: {then: effect}
    full: You may $then.
    does: |
      chosen = confirm("may", "%s: %s?" % (name_of(you), name_of(then)))
      if chosen:
          then()
      memo.done = chosen and memo.done != False
  may_to:
    takes: {cost: effect, then: effect}
    full: You may $cost to $then.
    does: |
      do("may", then=cost)
      done = memo.done
      if done:
          then()
      memo.done = done
  if_you_do:
    takes: {then: effect}
    full: If you do, $then.
    short: If so, $then.
    does: |
      if memo.done == None:  # what came before was left to the players, so this is too
          do("may", then=then)
      elif memo.done:
          then()
  if_you_do_not:
    takes: {then: effect}
    full: If you do not, $then.
    short: If not, $then.
    also: ["If you don’t, $then.", "If you cannot, $then."]
    does: |
      if memo.done == None:
          do("may", then=then)
      elif not memo.done:
          then()
  otherwise:
    takes: {then: effect}
    full: Otherwise, $then.
    short: Else $then.
    does: |
      if memo.met == None:
          do("may", then=then)
      elif not memo.met:
          then()
      memo.met = True
  if_at_least:
    takes: {least: number, counter: counter, then: effect}
    full: If you have $least.number or more $counter, $then.
    short: "$least.number+ $counter: $then."
    also: ["If you have at least $least.number $counter, $then."]
    does: |
      if getattr(you, counter) >= least:
          then()
  if_at_most:
    takes: {most: number, counter: counter, then: effect}
    full: If you have $most.number or fewer $counter, $then.
    short: "$most.number or fewer $counter: $then."
    also: ["If you have $most.number or less $counter, $then.", "If you have at most $most.number $counter, $then."]
    does: |
      if getattr(you, counter) <= most:
          then()
  if_more_than:
    takes: {bound: number, counter: counter, then: effect}
    full: If you have more than $bound.number $counter, $then.
    short: "Over $bound.number $counter: $then."
    does: |
      if getattr(you, counter) > bound:
          then()
  if_fewer_than:
    takes: {bound: number, counter: counter, then: effect}
    full: If you have fewer than $bound.number $counter, $then.
    short: "Under $bound.number $counter: $then."
    also: ["If you have less than $bound.number $counter, $then."]
    does: |
      if getattr(you, counter) < bound:
          then()
  if_none:
    takes: {counter: counter, then: effect}
    full: If you have no $counter, $then.
    short: "No $counter: $then."
    does: |
      if getattr(you, counter) <= 0:
          then()
  for_each:
    takes: {each: amount, then: effect}
    full: For every $each that you have, $then.
    short: "Per $each: $then."
    also: ["For every $each you have, $then."]
    does: |
      for _ in range(getattr(you, each.name) // max(each.number, 1)):
          then()
  for_each_one:
    takes: {counter: counter, then: effect}
    full: For each $counter.singular that you have, $then.
    short: "Per $counter.singular: $then."
    also: ["For each $counter you have, $then."]
    does: |
      for _ in range(getattr(you, counter)):
          then()
  gain_for_each:
    takes: {gained: amount, counter: counter}
    full: Gain $gained for each $counter.singular that you have.
    short: +$gained per $counter.singular.
    also: [Gain $gained for each $counter you have., Gain $gained per $counter.]
    does: |
      total = gained.number * getattr(you, counter)
      if total > 0:
          do("gain", **{gained.name: total})
  for_each_card:
    takes: {pile: pile, then: effect}
    full: For each card in your $pile, $then.
    short: "Per card in $pile: $then."
    does: |
      for _ in getattr(you, pile):
          then()
  choose_one:
    takes: {options: list of effect}
    full: "Choose one: $options.or."
    does: choose("option", "What does %s choose?" % name_of(you), options)()

  # Other players
  each_other_player:
    needs: [players]
    takes: {then: effect}
    full: Each other player $then.third_person.
    short: "Others: $then."
    also: [Each opponent $then.third_person., Every other player $then.third_person., All other players $then.]
    does: |
      for other in others:
          then(other)
  each_player:
    needs: [players]
    takes: {then: effect}
    full: Each player $then.third_person.
    short: "All: $then."
    also: [Every player $then.third_person., All players $then.]
    does: |
      for player in [you] + others:
          then(player)
  chosen_player:
    needs: [players]
    takes: {then: effect}
    full: Another player of your choice $then.third_person.
    short: "One rival: $then."
    also: [An opponent of your choice $then.third_person.]
    does: |
      if others:
          then(choose("player", "Whom does %s choose?" % name_of(you), others))
  steal:
    needs: [players]
    takes: {taken: amount}
    full: Take $taken from another player of your choice.
    short: Steal $taken.
    also: [Take $taken from another player., Steal $taken from another player., Steal $taken from an opponent.]
    does: |
      if others:
          other = choose("player", "Whom does %s choose?" % name_of(you), others)
          had = getattr(other, taken.name)
          setattr(other, taken.name, had - min(taken.number, max(had, 0)))
          setattr(you, taken.name, getattr(you, taken.name) + had - getattr(other, taken.name))
  end_turn:
    needs: [players]
    full: The turn passes to the next player.
    short: Next player.
    also: [End your turn., Pass the turn.]
    does: |
      players = list(state.players)
      state.you = players[(players.index(state.you) + 1) % len(players)]

  # Dice
  roll:
    takes: {die: die}
    full: Roll a $die.
    does: |
      memo.roll = roll(die)
      memo.roll_counted = False
  gain_roll:
    takes: {die: die, counter: counter}
    full: Gain $die $counter.
    does: |
      do("gain", **{counter: roll(die)})
  lose_roll:
    takes: {die: die, counter: counter}
    full: Lose $die $counter.
    does: |
      do("lose", **{counter: roll(die)})
  on_roll:
    takes: {faces: range, then: effect}
    full: On $faces, $then.
    short: "$faces: $then."
    also: ["On a $faces, $then.", "On a roll of $faces, $then."]
    does: |
      require(memo.roll != None, "No die has been rolled.")
      rolled, counted = memo.roll, memo.roll_counted
      if rolled in faces:
          then()
      # The effect may have rolled again, but the next "On" or "Otherwise" is still about this roll.
      memo.roll = rolled
      memo.roll_counted = bool(counted) or rolled in faces
      memo.met = memo.roll_counted

  # Rules and timing
  follow:
    takes: {rule: rule}
    full: Follow $rule.
    also: [Follow rule $rule., Resolve $rule.]
    does: play(rule)
  play_in:
    takes: {moments: list of moment}
    full: Play only in $moments.or.the.
    short: $moments.or only.
    also: [Play in any $moments.or., Play only during $moments.or., Play only at $moments.or.]
    does: |
      allowed = " or ".join([name_of(moment) for moment in moments])
      require(any([is_now(moment) for moment in moments]), "%s is played only in: %s." % (name_of(this), allowed))
  begin:
    takes: {moment: moment}
    full: Begin $moment.the.
    also: [It is now $moment.]
    does: begin(moment)
  wait_for:
    takes: {moment: moment, then: effect}
    full: In the next $moment.name, $then.
    short: "Next $moment: $then."
    also: ["At the next $moment, $then.", "At the start of the next $moment, $then."]
    does: wait(moment, then)
  wait_for_your_turn:
    needs: [players]
    takes: {then: effect}
    full: At the start of your next turn, $then.
    short: "Next turn: $then."
    does: wait(you, then)

  # Lasting effects
  lasting_gain:
    takes: {pile: pile, extra: amount}
    full: While this card is in your $pile, you gain $extra more.
    short: "In $pile: gain $extra more."
    stands: {in: $pile, on: gain $extra}
    does: return amount + extra.number
  lasting_loss:
    takes: {pile: pile, less: amount}
    full: While this card is in your $pile, you lose $less less.
    short: "In $pile: lose $less less."
    also: ["While this card is in your $pile, you lose $less fewer."]
    stands: {in: $pile, on: lose $less}
    does: return amount - less.number
  lasting_discount:
    takes: {pile: pile, less: amount}
    full: While this card is in your $pile, you pay $less less.
    short: "In $pile: pay $less less."
    also: ["While this card is in your $pile, you pay $less fewer."]
    stands: {in: $pile, on: pay $less}
    does: return amount - less.number
  lasting_draw:
    needs: [deck, hand]
    takes: {pile: pile, cards: number}
    full: While this card is in your $pile, you draw $cards more.
    short: "In $pile: draw $cards more."
    stands: {in: $pile, on: draw}
    does: return amount + cards
  lasting_at_moment:
    takes: {pile: pile, moment: moment, then: effect}
    full: While this card is in your $pile, in each $moment.name, $then.
    short: "In $pile, each $moment: $then."
    also: ["While this card is in your $pile, at each $moment, $then."]
    stands: {in: $pile, on: $moment}
    does: then()
  lasting_each_turn:
    needs: [players]
    takes: {pile: pile, then: effect}
    full: While this card is in your $pile, at the start of your turn, $then.
    short: "In $pile, each turn: $then."
    stands: {in: $pile, on: your turn}
    does: then()
