# Steps 1 to 3 are patches on Card 68. Steps 4 to 7 are rules, which the card sets in force.
# The default edition prints all of this for reference (`unless: [any]`); the variant lifts that limit.
variants:
  historical:
    title: The Historical Coup
    short: Historical
    excludes: [variation_2, variation_3, variation_4]
    patches:
      - insert: card_68.suicide
        after: age_economy
        with:
          do: suicide_by_table
          with:
            die: d6
            table:
              1: kgb_head
              2: foreign_minister
              3: defense_minister
              4: ideology_chief
              5: industry_minister
              6: sport_minister
          full: "**Roll a $die.** The minister whom it names takes his own life and goes to the $wall.\n$table.name."
          short: "**Roll $die** for who goes to the $wall.\n$table."
          ruling: >-
            The box has no $die, so bring one. If the office rolled is vacant, nobody dies. The dead man does
            not age, and nobody ages twice: the SP given here are the card’s own.
      - replace: card_68.punish_plotters
        with:
          do: [age, exile]
          with:
            who: [kgb_head, defense_minister, ideology_chief, industry_minister, sport_minister]
            sp: $plotters_sp
            to: siberia
          full: If alive, the $who.name age $sp each and go to $to, losing all declared IP.
          short: If alive, $who age $sp, go to $to, lose declared IP.
      - {set: card_68.punish_foreign.do, to: age}
      - {set: card_68.punish_foreign.full, to: "If alive, $who ages $sp and stays in office, with no “?” and no trial."}
      - {set: card_68.punish_foreign.short, to: $who ages $sp.}
      - set: card_68.punish_foreign.ruling
        to: The variant cancels the trial of $who, and is silent on his “?”. With no trial to face, he takes none.
      - set: values.initials
        to: >-
          **$party_chief.short, $ideology_chief.short** Party, Ideology Chief; **$foreign_minister.short,
          $defense_minister.short, $industry_minister.short, $economy_minister.short, $sport_minister.short**
          Foreign, Defense, Industry, Economy, Sport Minister.
      - remove: card_68.trial
      - remove: card_68.votes
      - remove: card_68.sentence
      - remove: card_68.acquittal
      - insert: card_68.second_chief
        after: punish_foreign
        with:
          do: share_office
          with: {who: economy_minister}
          full: $who moves beside the $party_chief, as a second $party_chief.
          short: $who becomes a second $party_chief.
          ruling: $who leaves his own office vacant. This move is the only promotion that the card gives him.
      - insert: card_68.closure
        after: second_chief
        with:
          do: close_office
          with: {office: ideology_chief}
          run_on: true
          full: "The office of $office.name closes for good: skip it in every line of succession."
          short: $office closes for good.
      - insert: card_68.purge_cards
        after: closure
        with:
          do: discard_purge_cards
          with: {against: $closure.office}
          run_on: true
          full: Discard all Purge cards against $against; their holders may draw replacements.
          short: Discard Purge cards against $against; holders may redraw.
      - replace: card_68.promotion
        with:
          do: order_nominations
          with: {phase: replacement_phase, rule: new_cabinet}
          full: "**In the next $phase.name,** the Chiefs fill the vacant offices by nomination (rule\u00a0$rule)."
          short: "**Next $phase:** the Chiefs nominate ministers (rule\u00a0$rule)."
      - insert: card_68.new_order
        after: promotion
        with:
          do: apply
          with: {rules: [two_waves, two_targets, joint_decisions, collapse, new_titles]}
          run_on: true
          full: From now on they share power (rules $rules).
          short: They now share power.
          short_omits: The rules are on the reference cards beside the board.

      - remove: historical_coup.unless
      - remove: historical_coup.ruling
      - remove: historical_coup.summary
      - remove: closed_office.print.unless
      - remove: new_cabinet_card.print.unless
      - remove: two_chiefs_card.print.unless
      - {set: historical_coup.title, to: After the coup}
      - set: historical_coup.text
        to: |
          The card leaves two men at the head of an almost empty Politburo. Lay the marker on the closed
          office, and play on under these rules. Make sure that everyone has read rule $collapse before the game.
      - {set: new_cabinet.title, to: A new cabinet}
      - {set: two_waves.title, to: The parade}
      - {set: two_targets.title, to: Attacks and succession}
      - {set: joint_decisions.title, to: Joint decisions}
      - remove: new_cabinet_card.badge
      - remove: two_chiefs_card.badge
      - remove: new_cabinet_card.kicker
      - remove: two_chiefs_card.kicker
      - {set: card_text.note, to: $amnesty}

values:
  amnesty: >-
    Enderlin wrote while the plotters awaited trial, and would have sent the $kgb_head and the
    $defense_minister to the $wall had their real counterparts been executed. They were amnestied in 1994, so
    that never applies.

cards:
  - id: historical_card
    title: The Historical Coup
    russian: Август 1991
    badge: 1–3
    banner: red
    kicker: Historical steps
    template: reference
    back: {title: Reference, template: reference_back}
    text: "*Follow Card $card_68.number until the $economy_minister has aged, and swap Yeltsin’s card. Then, in place of the rest:*"
    print:
      unless: [any]
      overflow: continue
      summary: false
      quote:
        - of: card_68
          variant: historical
          clauses: [suicide, punish_plotters, punish_foreign, second_chief, closure, purge_cards]
  - id: new_cabinet_card
    title: A New Cabinet
    russian: Новый кабинет
    badge: 4
    banner: red
    kicker: Historical step
    template: reference
    back: {title: Reference, template: reference_back}
    print: {unless: [any], overflow: continue, summary: false, quote: [new_cabinet, collapse]}
  - id: two_chiefs_card
    title: Two Chiefs
    russian: Два президента
    badge: 5–7
    banner: red
    kicker: Historical steps
    template: reference
    back: {title: Reference, template: reference_back}
    print:
      unless: [any]
      overflow: continue
      summary: false
      quote: [two_waves, two_targets, joint_decisions, new_titles]
  - id: closed_office
    title: Office Closed
    russian: Закрыто
    office: $variants.historical.card_68.closure.office.name
    template: marker
    back: {title: Reference, template: reference_back}
    text: Never filled again. Skip it in every line of succession.
    print: {unless: [any], summary: false}

rules:
  - id: historical_coup
    title: The historical coup
    unless: [any]
    text: |
      Here the Politburo falls as the real one did. The card is played as before: the purge fails, the
      $party_chief ages and returns from the $sanatorium, and the $economy_minister ages. Yeltsin’s card and
      retirement are also unchanged. These seven steps take the place of the rest.

      Lay the marker on the office that closes. Make sure that everyone has read rule $collapse before the game.
    summary: >-
      Once $economy_minister.short has aged, swap Yeltsin’s card and follow these steps instead. Mixes only with
      variations 1 and 5.
    figures: [closed_office]
    ruling: >-
      The historical coup has no trial and a suicide of its own, so it excludes variations 2, 3 and 4. It
      combines with variations 1 and 5.
    rules:
      - id: the_fall
        title: "Step 1: The fall"
        unless: [any]
        quote: [{of: card_68, variant: historical, clauses: [suicide, punish_plotters, punish_foreign]}]
        note: $amnesty
      - id: second_chief
        title: "Step 2: A second Chief"
        unless: [any]
        quote: [{of: card_68, variant: historical, clauses: [second_chief]}]
      - id: ideology_closes
        title: "Step 3: The closed office"
        unless: [any]
        quote: [{of: card_68, variant: historical, clauses: [closure, purge_cards]}]
        examples: [the_historical_coup]

      - id: new_cabinet
        title: "Step 4: A new cabinet"
        clauses:
          nomination:
            do: nominate
            with: {first: candidate, then: people}
            full: >-
              **Nomination.** In the $replacement_phase after the coup, fill the vacant offices in rank order.
              For each, the original Chief must nominate the oldest $first.name; when none is left, the oldest
              of $then. If the second Chief agrees, the nominee takes the office.
            short: >-
              Fill vacant offices in rank order. The original Chief nominates the oldest $first, then the oldest
              of the $then.
            ruling: >-
              Only vacant offices are filled, so a surviving $foreign_minister stays. An accepted nomination
              costs nothing, and the Chiefs make no other moves in that phase. If only one Chief can act, nobody
              can object.
          veto:
            do: veto
            with: {sp: 1}
            full: >-
              **Veto.** If the second Chief objects, the original Chief ages $sp, and the next oldest is
              nominated. The rejected man stays where he was, and cannot be nominated for any office.
            short: The second Chief may bar a nominee from all offices; the original Chief then ages $sp.
          fallback:
            do: progress_by_age
            full: >-
              **If the nominees run out,** fill what is left by age, under base rules $base_rules.6.11 to
              $base_rules.6.51.
            short: If nominees run out, fill by age.
            ruling: A rejection lasts for that phase, and does not bar a man from rising by age.
        examples: [a_veto]

      - id: two_waves
        title: "Step 5: The parade"
        clauses:
          separately:
            do: wave_separately
            full: "**Each Chief tries to wave** on his own, under the usual rules, so there may be joint winners."
            short: Each Chief waves on his own; joint winners are possible.
            ruling: Each wave counts for the faction that controls that Chief.

      - id: two_targets
        title: "Step 6: Attacks and succession"
        clauses:
          aim:
            do: aim_at_one_chief
            full: "**A purge or an assassination** aimed at the Chiefs must name one of them."
            short: An attack on the Chiefs must name one.
          succession:
            do: wait_for_both_to_go
            run_on: true
            full: >-
              If one dies, retires or is removed, the other rules alone. The Funeral Commission nominates a
              successor only when both are gone.
            short: No successor until both are gone.

      - id: joint_decisions
        title: "Step 7: Joint decisions"
        clauses:
          consent:
            do: decide_jointly
            full: >-
              **Either Chief may propose** a purge, a promotion, a rehabilitation, a vote or any
              other act of the $party_chief, but it takes effect only if the other agrees. Cards need no consent.
            short: The Chiefs act only if both agree; cards need no consent.
            ruling: >-
              The Chiefs cast one vote if they agree, and none if they do not. While one is in the $sanatorium,
              the other decides and ages alone.
          stress:
            do: age_together
            full: >-
              **Both age in full** for what they do together. A failed purge costs each of them
              $purge.roll.failure_sp, even if a card, their own included, redirected it.
            short: Each ages in full, so $purge.roll.failure_sp each for a failed purge.

      - id: collapse
        title: The end of the game
        adds_to: ["6.4"]
        clauses:
          victory:
            do: win_by_collapse
            full: >-
              **If too few politicians are left** to fill every open office, the game ends at once
              (base rule $base_rules.6.4), and the Chiefs win. The closed office does not count.
            short: If an open office cannot be filled, the game ends and the Chiefs win.
            ruling: If different factions control the Chiefs, both win.

      - id: new_titles
        title: New titles
        clauses:
          titles:
            do: retitle
            with: {chiefs: president, members: cabinet_minister}
            full: "Call the Chiefs **$chiefs.plural**, and the rest of the Politburo **$members.plural**."
            short: The Chiefs are $chiefs.plural; the rest, $members.plural.
