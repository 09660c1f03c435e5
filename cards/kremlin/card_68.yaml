# The deck card, the reference card, the booklet and the engine all take Card 68 from these clauses.
values:
  plotters: [kgb_head, defense_minister]
  plotters_sp: 10
  initials: >-
    **$party_chief.short** $party_chief; **$foreign_minister.short, $defense_minister.short,
    $economy_minister.short** Foreign, Defense, Economy Minister.

phrases:
  age:
    full: $who ages $sp.
    short: $who ages $sp.

cards:
  - id: card_68
    number: 68
    title: People Defy Coup
    russian: Народ против путча
    template: intrigue
    print: {wording: short, overflow: continue, summary: false}
    clauses:
      timing:
        do: answer_purge
        with: {phase: purge_phase, against: party_chief}
        full: "**Play** in any $phase.name, on an attempt to purge $against, before the die is rolled."
        short: "**Play** before a $phase roll against $against."
        ruling: >-
          The card strikes the offices that it names, whoever made the attempt, and the purger pays nothing
          more. A sentence about a vacant office is skipped; a holder in the $sanatorium is still struck.
          A game has only one coup.
      foil:
        do: foil_purge
        run_on: true
        full: The purge fails with no roll, and the phase ends.
        short: Purge fails; phase ends.
      age_chief:
        do: age
        with: {who: party_chief, sp: 3}
        full: "**At once,** $who ages $sp."
        short: "$who ages $sp."
      recall:
        do: recall_chief
        with: {crosses: 1}
        run_on: true
        full: If he is in the $sanatorium, he sheds $crosses and returns to office.
        short: In $sanatorium? Returns, less $crosses.
      age_economy:
        do: age
        with: {who: economy_minister, sp: 1}
        run_on: true
      punish_plotters:
        do: [age, exile]
        with: {who: $plotters, sp: $plotters_sp, to: siberia}
        full: $who age $sp each and go to $to untried, losing all declared IP.
        short: $who age $sp, go to $to, lose declared IP.
      punish_foreign:
        do: [age, suspect]
        with: {who: foreign_minister, sp: 5}
        run_on: true
        full: $who ages $sp and takes a “?”.
        short: $who ages $sp, gets “?”.
      yeltsin:
        do: apply
        with: {rules: [yeltsins_change]}
        run_on: true
        full: "Swap Yeltsin’s card (rule\u00a0$rules)."
        short: Swap Yeltsin’s card.
        short_omits: The rule’s number is no help to a player who must not open the booklet.
      retirement:
        do: retire
        with: {age: $retirement_age}
        run_on: true
        full: Then Politburo members aged $age or more retire.
        short_omits: It restates a rule of the base game.
        ruling: Retirement waits until the card is resolved. Those in $siberia stay there, whatever their age.
      trial:
        do: order_trials
        with: {phase: spy_investigation_phase, by: party_chief, who: foreign_minister}
        full: "**In the next $phase.name,** $by must try $who before any other business."
        short: "**Next $phase:** $by first tries $who."
        ruling: >-
          The forced trial is that phase’s one trial, and the accused votes like any active member. It lapses
          if he or $by is gone.
      votes:
        do: bind_votes
        with: {who: [party_chief, economy_minister]}
        run_on: true
        full: $who must vote Guilty, though an Alibi card may be played.
        short: $who must vote Guilty (Alibi OK).
      sentence:
        do: lighten_sentence
        with: {who: foreign_minister, to: people}
        run_on: true
        full: If guilty, $who goes to $to, not $siberia, and keeps his declared IP.
        short: Guilty $who goes to $to, keeps IP.
      acquittal:
        do: age_on_acquittal
        with: {who: party_chief, sp: $spy_investigation.verdict.sp}
        run_on: true
        full: "The usual trial rules hold: an acquittal ages $who $sp."
        short_omits: It restates a rule of the base game.
        ruling: An Alibi card does what its own text says. If it clears the accused, that is an acquittal.
      promotion:
        do: offer_promotion
        with: {phase: replacement_phase, who: economy_minister, to: first_level}
        full: >-
          **In the next $phase.name,** $who has first choice of promotion to $to, at no SP cost to him or the
          $party_chief. Other promotions follow as usual.
        short: "**Next $phase:** $who has first choice of $to, free."
        ruling: >-
          The free promotion comes before any other. $who picks any vacant office of $to, or declines.

  - id: card_68_reference
    title: $card_68.title (full text)
    russian: $card_68.russian
    badge: $card_68.number
    footnote: $initials
    template: reference
    back: {title: Reference, template: reference_back}
    print: {quote: [card_68], overflow: continue, summary: false}

rules:
  - id: setting_up
    number: 1
    title: Setting up
    text: |
      In August 1991 the hardliners of the Soviet government moved against their own leader. Within days
      the people had faced them down. This kit brings that week to KREMLIN as a single new card.

      Shuffle the short card, $card_68, into the deck. Sleeve the whole deck, or paste the face on a blank
      card, so that its back gives nothing away. Whoever draws it can read all they need there, and need not
      betray it by reaching for these rules. Keep the reference card by the board.

      On the short card an office goes by its initials, such as $party_chief.short for the $party_chief; the
      reference card has the key. To age a politician is to give him $stress_point.plural (SP);
      IP are $influence_point.plural. Where the published variant is silent, a box gives our own ruling.
    figures: [card_68, card_68_reference]
    rules:
      - id: choosing
        number: none
        title: Choosing your coup
        unless: [any]
        text: |
          The card as printed (section $the_card) is the *semi-historical* coup: it shakes the Politburo, and leaves
          it standing. The variations (section $variations) soften it or leave more to chance. The *historical* coup
          (section $historical_coup) sweeps nearly everyone away. Agree on your mix before the first turn.

  - id: the_card
    title: "Card $card_68.number: $card_68.title"
    rules:
      - {id: card_text, number: none, quote: [card_68]}
      - id: in_play
        number: none
        title: The card in play
        unless: [any]
        examples: [the_coup_fails, the_trial_and_the_promotion]
      # An edition prints those of these that hold under its rules.
      - id: edition_in_play
        number: none
        title: The card in play
        when: [any]
        examples:
          - the_coup_fails
          - no_bonus_for_the_sanatorium
          - three_are_accused
          - a_low_roll_and_three_accused
          - three_verdicts
          - an_even_roll
          - a_low_roll_and_an_odd_one
          - the_historical_coup
          - a_low_roll_and_the_fall
