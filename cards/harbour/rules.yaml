# The steps of `setting_up` and `turn` are run by the engine, just as the cards are.
rules:
  - id: aim
    title: The aim of the game
    text: |
      You each have one ship. Fetch crates from the ports along the coast, sell them at $harbour.the, and spend your
      coins on cards and on stars. The first player to have $winning_stars wins.

      For a longer game, agree beforehand on *$variants.long_voyage*, which takes $variants.long_voyage.winning_stars.
    summary: The first to have $winning_stars wins.
    rules:
      - id: components
        title: What you need
        figures: [far_quay_tile, red_ship, coin_5]
        text: Beside these you need one ordinary die.
        tables: [{components: true, summary: false}]
      - id: limits
        title: What you can hold
        text: |
          You start with $starting_coins and two sails. You always have at least one sail, and at most $most_sails.
          Your ship holds $most_crates, and any more are lost. If you must lose more of something than you have,
          you lose what you can.
        summary: At most $most_sails and $most_crates.

  - id: setting_up
    title: Setting up
    text: |
      Lay each sea tile on its name on the board, as in section $sea. Each player picks a colour, puts that ship
      in $harbour.the and that marker on 0 of the track of stars, and takes coins and sails as section $limits says. Put the
      tide marker on $low. Choose who goes first; play goes to the left. Keep the charters in a face-up pile, so that the
      top one shows.
    steps:
      - Shuffle the deck.
      - Shuffle the charters.
      - Each player draws $starting_cards.

  - id: turn
    title: Your turn
    steps:
      - Draw a card.
      - You may pay the cost of a card in your hand to play it.
      - Sail up to one space for each sail that you have.
      - Load the cargo of your space.
      - If your ship is at $harbour.the, sell any of your crates for $sale_coins each, then buy any stars for $star_coins each.
      - You may complete the top charter.
      - If you have at least $winning_stars, you win.
      - Discard down to $hand_cards.
      - If you are the last in the round, the tide turns.
      - The turn passes to the next player.
    rules:
      - id: playing
        title: Playing a card
        text: |
          A card’s cost is the number in its corner. Do what the card says, sentence by sentence, and discard it. You
          cannot play a card at the wrong tide, or if there is no ship for it to board. When the
          deck runs out, shuffle the discards to make a new one.
        summary: Pay its cost, do what it says, and discard it.
        figures: [levy]
        examples: [a_levy_at_high_tide]
      - id: crew
        title: Your crew
        text: |
          A card that says $hire is not discarded. It stays in front of you, and helps you for the rest of the game.

          Crew that change what you gain do so once for each sale, each load and each card that says *gain*. Crew
          that change what you pay do so for each card’s cost and each star. They do not change what one player
          pays to or takes from another.
        summary: $hire cards stay in front of you.
      - id: charters
        title: Charters
        text: |
          A charter asks for crates at a lightship. If your ship is there with enough crates, you may give them up for
          the stars shown. Then put the charter back in the box, so that the next one shows.
        summary: Give up the crates at the place shown, for stars.

  - id: sea
    title: The sea
    text: |
      The sea has ten spaces, in rows of three, four and three. A ship sails from a space to one of its neighbours,
      and any number of ships can share a space. No ship may sail into $shallows.the at $low, though one may leave.
    summary: No sailing into $shallows.the at $low.
    figures: [sea_board]
    tables:
      - {head: [Space, Cargo, Neighbours], of: map, summary: false}

  - id: boarding_rule
    title: Boarding
    text: |
      When a card lets you board, choose a ship in your space or in a neighbouring one. Roll the die, add the card’s
      bonus and your sails, and take away the other ship’s sails. Use the last row that your total reaches, or else
      the first. You cannot take more crates than the other ship has.
    summary: Die + bonus + your sails − their sails.
    tables:
      - {title: The boarding table, head: [Total, You take, You lose], of: boarding}
      - {title: Grappling Hooks between ships with equal sails, odds: a_boarding, summary: false}
    examples: [a_boarding]

  - id: the_deck
    title: Know the deck
    text: Most cards are free, so a poor captain always has something to do.
    tables:
      - {title: Cards by type, stats: {deck: deck, by: type}, summary: false}
