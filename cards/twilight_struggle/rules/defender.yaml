rules:
  - id: usual_defender
    unless: [defender]
    number: none
    title: The defender, as usual
    text: &israel_only >-
      Only the $arab_israeli_war takes another $arab_israeli_war.defender.modifier if the enemy controls the
      target itself.
    summary: *israel_only

  - id: defender
    when: [defender]
    number: 7.6.1
    title: A defender with backing
    adds_to: ["7.6"]
    clauses:
      resist:
        do: count_every_target
        with: {modifier: -1}
        full: In every war, apply $modifier to the roll if the enemy controls the target itself.
        short: In every war, $modifier if the enemy controls the target.
        ruling: The $arab_israeli_war has this modifier already. Do not apply it a second time.
    note: A country with a superpower firmly behind it should be harder to overrun, wherever it lies.
    examples: [defended_target]

variants:
  defender:
    title: A defender with backing
    short: 7.6.1
    patches:
      # With the variant's own 7.6 in force, it is that rule which this one adds to, not the base game's.
      - {remove: rules.defender.adds_to, when: [wars]}
      - {set: rules.defender.text, to: "*This adds to rule $rules.wars.*", when: [wars]}
      - {set: arab_israeli_war.defender.with.modifier, to: $rules.defender.resist.modifier}
      - insert: korean_war.defender
        after: neighbours
        with: &defender {do: count_target, with: {modifier: $rules.defender.resist.modifier}, run_on: true}
      - {insert: indo_pakistani_war.defender, after: neighbours, with: *defender}
      - {insert: brush_war.defender, after: neighbours, with: *defender}
      - {insert: iran_iraq_war.defender, after: neighbours, with: *defender}
