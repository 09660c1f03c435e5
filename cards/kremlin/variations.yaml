# Each variation patches the clauses of card_68.yaml. The default edition quotes what each one changes.
variants:
  variation_1:
    title: "Variation 1: A Slim Chance"
    short: Var. 1
    patches:
      - replace: card_68.foil
        with:
          do: foil_purge_unless
          with: {die: d20, on: 20}
          run_on: true
          full: >-
            Roll the $die with no modifiers, even for the $sanatorium. On a $on the purge succeeds and this
            card does no more. Otherwise the purge fails and the phase ends.
          short: "Roll $die, unmodified. On a $on the purge succeeds: stop. Else it fails; phase ends."
          ruling: >-
            Enderlin says only that the purge succeeds on a $on. We take it that the rest of the card then
            does nothing, and that the purger pays his usual $purge.roll.success_sp.

  variation_2:
    title: "Variation 2: Three Trials"
    short: Var. 2
    patches:
      - replace: card_68.punish_plotters
        with:
          do: age
          with: {who: $plotters, sp: $plotters_sp}
          full: $who age $sp each.
          short: $who age $sp.
      - insert: card_68.suspect_plotters
        after: punish_plotters
        with:
          do: suspect
          with: {who: $plotters}
          run_on: true
          full: $who stay in office, each with a “?”.
          short: $who each get “?”.
          ruling: The trials replace only their exile, so they still age, once.
      - replace: card_68.trial
        with:
          do: order_trials
          with: {phase: spy_investigation_phase, by: party_chief, who: $levels.first_level.seats}
          full: >-
            **In the next $phase.name,** despite the limit of one trial, $by must try $who in turn, before
            any other business.
          short: "**Next $phase:** $by first tries $who."
          ruling: >-
            The trials go in rank order, and are the only ones of that phase. The accused vote like any active
            member. A trial lapses if the accused or $by is gone.
      - set: card_68.sentence.full
        to: >-
          If guilty, $who goes to $to and keeps his declared IP; the others go to $siberia and lose theirs.
      - set: card_68.sentence.short
        to: Guilty $who goes to $to, keeps IP; others to $siberia, lose it.
      - set: card_68.acquittal.full
        to: "The other trial rules hold: each acquittal ages $who $sp."
      - set: card_68.votes.full
        unless: [variation_3]
        to: $who must vote Guilty each time, though Alibi cards may be played.

  variation_3:
    title: "Variation 3: A Free Vote"
    short: Var. 3
    patches:
      - replace: card_68.votes
        unless: [variation_2]
        with:
          do: free_votes
          with: {who: [party_chief, economy_minister]}
          run_on: true
          full: $who vote as their factions please, and an Alibi card may be played.
          short: $who vote freely (Alibi OK).
      - replace: card_68.votes
        when: [variation_2]
        with:
          do: free_votes
          with: {who: [party_chief, economy_minister]}
          run_on: true
          full: $who vote as their factions please, trial by trial, and Alibi cards may be played.
          short: $who vote freely each time (Alibi OK).

  variation_4:
    title: "Variation 4: The Way Out"
    short: Var. 4
    patches:
      - replace: card_68.punish_plotters
        unless: [variation_2]
        with:
          do: age
          with: {who: $plotters, sp: $plotters_sp}
          full: $who age $sp each.
          short: $who age $sp.
      - insert: card_68.suicide
        after: punish_plotters
        unless: [variation_2]
        with:
          do: suicide_and_exile
          with: {die: d20, even: $plotters.1, odd: $plotters.2}
          run_on: true
          full: >-
            The $party_chief rolls the $die. If it is even, $even takes his own life and goes to the $wall; if
            odd, $odd does. The other goes to $siberia untried, losing all declared IP.
          short: "Roll $die: $even (even) or $odd (odd) goes to $wall; the other to $siberia, loses declared IP."
          ruling: If the roll names a vacant office, nobody dies.
      - insert: card_68.suicide
        after: acquittal
        when: [variation_2]
        with:
          do: suicide_after_trials
          with: {die: d20, even: $plotters.1, odd: $plotters.2}
          run_on: true
          full: >-
            Then, if $even or $odd was convicted, the $party_chief rolls the $die: even names the first, odd
            the second. If convicted, that man takes his own life and goes to the $wall instead.
          short: "Then roll $die: $even (even) or $odd (odd), if guilty, goes to $wall instead."
          ruling: >-
            Enderlin does not say how the roll and the trials combine. We roll after the trials, and only a
            convicted man dies: if the roll names one who was acquitted, nobody does.

  variation_5:
    title: "Variation 5: One Faction"
    short: Var. 5
    patches:
      - insert: card_68.one_faction
        after: timing
        with:
          do: require_one_faction
          with: {who: [party_chief, economy_minister]}
          run_on: true
          full: One faction must control both $who.
          short: One faction must control $who.and.
          ruling: If $who.or is uncontrolled, or control of him is tied, the card cannot be played.

cards:
  - id: variation_1_card
    title: A Slim Chance
    russian: Один шанс
    badge: 1
    emblem: die
    kicker: Variation
    template: reference
    back: {title: Reference, template: reference_back}
    text: "*The purge no longer fails automatically. When Card $card_68.number is played:*"
    print: {unless: [any], overflow: continue, summary: false, quote: [{of: card_68, variant: variation_1}]}
  - id: variation_2_card
    title: Three Trials
    russian: Три процесса
    badge: 2
    emblem: scales
    kicker: Variation
    template: reference
    back: {title: Reference, template: reference_back}
    text: "*The plotters age as usual, but are not exiled untried. In place of their exile, and of the single trial:*"
    print:
      unless: [any]
      overflow: continue
      summary: false
      # Not the ageing, which is Card 68's own: printed twice, it would read as double.
      quote: &three_trials
        - {of: card_68, variant: variation_2, clauses: [suspect_plotters, trial, votes, sentence, acquittal]}
  - id: variation_3_card
    title: A Free Vote
    russian: Свободный голос
    badge: 3
    emblem: ballot
    kicker: Variation
    template: reference
    back: {title: Reference, template: reference_back}
    text: "*Nobody is bound to vote Guilty. In each trial that Card $card_68.number forces:*"
    print: {unless: [any], overflow: continue, summary: false, quote: [{of: card_68, variant: variation_3}]}
  - id: variation_4_card
    title: The Way Out
    russian: Последний выход
    badge: 4
    emblem: wall
    kicker: Variation
    template: reference
    back: {title: Reference, template: reference_back}
    text: "*The plotters age as usual, but one never reaches $siberia. In place of their exile:*"
    footnote: "*With Three Trials, $way_out_after_trials*"
    print:
      unless: [any]
      overflow: continue
      summary: false
      quote: &way_out [{of: card_68, variant: variation_4, clauses: [suicide]}]
  - id: variation_5_card
    title: One Faction
    russian: Одна фракция
    badge: 5
    emblem: rings
    kicker: Variation
    template: reference
    back: {title: Reference, template: reference_back}
    text: "*Card $card_68.number may be played only on this further condition:*"
    print: {unless: [any], overflow: continue, summary: false, quote: [{of: card_68, variant: variation_5}]}

values:
  way_out_after_trials: >-
    roll after the trials, if either man was found guilty. The one whom the roll names goes to the $wall only
    if he was.

rules:
  - id: variations
    title: Variations
    unless: [any]
    text: |
      Use any of these, alone or together. Each has a reference card, and gives only the sentences that it
      changes; the rest stand.
    summary: Mix freely. With both Three Trials and The Way Out, roll after the trials; only a guilty man dies.
    rules:
      - id: slim_chance
        title: $variants.variation_1
        text: "*The purge no longer fails automatically.*"
        quote: [{of: card_68, variant: variation_1}]
      - id: three_trials
        title: $variants.variation_2
        text: "*The plotters still age, but they have their day in court.*"
        quote: *three_trials
        examples: [three_verdicts]
      - id: free_vote
        title: $variants.variation_3
        text: "*Nobody is bound to vote Guilty, and each trial is a fresh vote.*"
        quote: [{of: card_68, variant: variation_3}]
      - id: way_out
        title: $variants.variation_4
        text: "*The plotters still age, but one never reaches $siberia.*"
        quote: *way_out
        ruling: With Three Trials, $way_out_after_trials
      - id: one_faction
        title: $variants.variation_5
        quote: [{of: card_68, variant: variation_5}]
