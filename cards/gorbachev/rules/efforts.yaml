rules:
  - number: "8.0"
    id: efforts
    title: Efforts
    clauses:
      receive:
        do: receive_efforts
        full: >-
          ${effort.plural} are the action points with which you fight back against events. The number by
          a card’s flash symbol says how many you get.
        short: The card’s flash symbol shows how many you get.
      spend:
        do: spend_efforts
        with: {efforts: 1, more: earn_efforts}
        full: >-
          Spend $efforts at a time to try to move a marker up: People away from Moscow, or a State Asset
          to the right, which strengthens your economy and government. If you run short, you can earn
          more ($more).
        short: Spend $efforts to try to move a marker up. For more, see $more.
        ruling: >-
          The abridged rules give neither a price nor a roll for an attempt. This kit counts $efforts for each,
          and takes it that one can fail: see the full rulebook for any roll.
    rules:
      - number: none
        id: rivals
        title: Rivals
        clauses:
          block:
            do: rivals_block
            with: {who: [yeltsin, ligachev]}
            full: >-
              On a Path where $who.or stands, his hold on opinion in that region, or in the Party, may block
              your Efforts.
            short: $who.or may block your Efforts on his Path.

  - number: "9.0"
    id: earn_efforts
    title: Earn More Efforts
    text: |
      > “From each according to his ability…” (Karl Marx)

      Your needs are another matter: Efforts, like everything else in the USSR, are scarce. You can find
      more while a card is in play, though some ways have a serious price. The most desperate cost
      victory points when the game ends ($base_rules.points_given_up).
    clauses:
      ways:
        do: earn_efforts
        with: {ways: [speech, send_kgb, arms_control, release_ally]}
        full: "Use whichever you like, in any order, or none: $ways."
        short: Any or none, in any order. Some cost victory points ($base_rules.points_given_up).
        short_omits: The summary lists each way under its own heading.
    rules:
      - number: none
        id: speech
        title: A Speech
        clauses:
          speak:
            do: make_speech
            with: {not_while: on_vacation}
            full: "**$gorbachev** can rouse the country with a speech, unless he is $not_while."
            short: $gorbachev speaks, unless he is $not_while.

      - number: none
        id: send_kgb
        title: The KGB
        clauses:
          spend:
            do: spend_kgb
            with: {kgb: 1, efforts: 1}
            full: "**Send in the $terms.kgb:** use up $kgb to gain $efforts."
            short: Use up $kgb for $efforts.

      - number: none
        id: arms_control
        title: Arms Control
        text: |
          Disarming warms trade and diplomacy with the West, and the prestige turns into Efforts. What
          a concession brings may be left to chance, or may hang on who is in the White House just then.
        clauses:
          treaty:
            do: sign_treaty
            with: {hurts: military_might}
            full: "**Sign a treaty** with the USA: give up $army or $nuke units, at a risk to $hurts."
            short: Give up $army or $nuke units, at a risk to $hurts.
        note: >-
          Why should the penalty to $military_might depend on the US President? Because Soviet marshals
          grumble loudest when you disarm in front of a hawk.

      - number: none
        id: release_ally
        title: Allies to the Wolves
        text: |
          You may tell the satellite states of Eastern Europe that they can drop Communism, and follow
          their own people’s wishes. The West repays you with trade, money and kind headlines.
        clauses:
          release:
            do: release_ally
            with: {hurts: five_year_plan}
            full: "**Let a $warsaw_pact ally go.** Your economy ($hurts) and your popularity at home suffer."
            short: Let a $warsaw_pact ally go. It hurts the $hurts and your popularity.
            ruling: The abridged rules speak only of the economy. This kit takes that to be the $hurts Track.

      - number: none
        id: doctrines
        title: Doctrines
        text: |
          The state still lives by the Cold War creed of its former leader, Leonid Brezhnev. If Gorbachev
          can push enough new thinking through a fossilised establishment, $sinatra_doctrine.the takes
          its place.
        clauses:
          limit:
            do: limit_concessions
            with: {under: brezhnev_doctrine}
            full: While $under holds, your concessions are limited.
            short: $under.the limits concessions.
        note: The name is real. Like the singer, each $warsaw_pact state could now do it “its way”.
