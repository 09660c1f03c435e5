rules:
  - number: "1.0"
    id: introduction
    title: Introduction
    text: |
      The Soviet Union has from $years.first to $years.last to live, unless you can help it. In this
      strategy game for one player, by R. Ben Madison for White Dog Games, you are the confidant on whose
      advice Mikhail Gorbachev relies. This is “the decade that shook the world”: Communism and its
      empire are trembling, the old certainties of the Cold War are gone, and everyone has learned two
      Russian words. *Glasnost* is frankness and free speech; *perestroika* is the reform of politics
      and the economy.

      **Keep your rulebook at hand.** This companion follows the abridged rules, whose purpose is to
      describe the game without giving it away. It lacks the Event cards, how Coups and Efforts
      are decided, and the victory points. A number with a dagger, such as $base_rules.coup_roll, points to
      the full rulebook.

      Facts marked *second-hand* are not in the abridged rules. They come from a fan’s computer version,
      so check them against your map. A *ruling* is this kit’s own reading of a gap.

      The original prints its examples of play in thin blue type, and shades the boxes in which the
      designer explains an idea without making a rule. Here his asides are retold as design notes.

  - number: "2.0"
    id: equipment
    title: Game Equipment
    rules:
      - number: "2.1"
        id: inventory
        title: Parts Inventory
        tables:
          - head: [Part, Count, Details]
            summary: false
            rows:
              - [Rules booklet, "1", ""]
              - [Game Map, "1", "Colour, 11 × 17 inches"]
              - [Player Aid Card, "1", "Black and white, 8½ × 11 inches"]
              - [Game Events sheet, "1", "Black and white, 8½ × 11 inches"]
              - [Event cards, $deck_cards.number, ""]
              - [Playing pieces, "88", Printed on one side]
              - [Die, "1", "A red $die"]

      - number: "2.2"
        id: map
        title: The Game Map
        text: |
          Russia and the other 14 Union Republics appear on a map of the western half of the USSR, but
          the geography is only a backdrop. Play takes place on the $paths.count **${path.plural}** drawn
          across it, which all end in the orange **$moscow** ($base_rules.coup_roll). Each has a
          colour: $path_colours.russia for $russia, $path_colours.baltics for the $baltics,
          $path_colours.caucasus for the $caucasus, $path_colours.central_asia for $central_asia, and
          $path_colours.cpsu for the Communist Party ($cpsu).

          At the lower right are $assets.count **${asset_track.plural}**, which show the level of each
          $state_asset: $assets ($base_rules.moving, $base_rules.coup_roll, $rules.bonuses). The rules
          keep the two words apart: what leads to Moscow is always a Path, never a Track.

          *Second-hand:* a Path has $path_boxes of its own besides the one in Moscow, and a Track runs
          from $track.bottom to $track.top.
        ruling: >-
          For the State Assets, the abridged rules send you to $rules.factionalism, which is
          $rules.factionalism.title. They must mean $rules.bonuses, so the reference above is corrected.

      - number: "2.3"
        id: event_cards
        title: Event Cards
        text: |
          Everything that happens comes from a deck of $deck_cards. Each stands for three months of
          history, which its flavour text recounts and $turn_track.the along the map’s top edge counts
          off ($rules.time_forward). A card sets you problems in society, politics, the military and the
          economy ($rules.events), and you meet them with ${effort.plural} ($rules.efforts). Its special
          “i” rules steer the story too, some by chance and some along a fixed course
          ($base_rules.special_events).
        rules:
          - number: "2.3.1"
            id: periods
            title: Periods
            text: |
              Like a hockey match that goes to overtime, the deck has four **Periods**. You can tell a
              card’s Period by the colour behind its Headline or, if you are colour-blind, by a symbol.
            tables:
              - head: [Period, Years, Colour]
                summary: false
                rows:
                  - [First, 1985–86, Red]
                  - [Second, 1987–88, Gold]
                  - [Third, "1989", Green]
                  - [Fourth, 1990–91, Grey]

      - number: "2.4"
        id: pieces
        title: The Playing Pieces
        text: |
          The pieces, or *counters*, are square and have one printed side, which always faces up. Among
          their many kinds are:

          - **${people_marker.plural}**, one each for $paths. They show the mood of the public in a
            region or, for the $cpsu, within the Communist Party of the Soviet Union.
          - **$state_asset markers**, for $assets. They measure how well the state can stand up to its
            enemies at home.
          - **Military units.**
          - **Chits**, drawn blind from cups. Demonstrations, Disasters and Massacres are among them.

  - number: "3.0"
    id: setup
    title: Setup
    summary: none
    text: |
      The full rulebook lists the counters that begin on the map, and has you sort the cards into their
      Periods by colour and symbol ($rules.periods).
    clauses:
      markers:
        do: set_up
        with: {people_box: $start.people, asset_box: $start.assets}
        full: >-
          *Second-hand:* each People marker starts in box $people_box, and each State Asset marker in
          box $asset_box.
