# Each card quotes the booklet's clauses. Its own clause names the rule, and lets `cardgen play` run it.
# `emblem` and `marks` (one for each paragraph) name drawings in templates/parts/art.html.

phrases:
  follow: {full: Rule $order, short: Rule $order}

cards:
  - id: turn_sequence
    title: The Turn
    russian: Порядок хода
    emblem: turn
    marks: [turn, person, arrows, flash, cross]
    clauses:
      rule: {do: follow, with: {order: sequence}}
    print:
      summary: false
      quote:
        - {of: sequence, clauses: [time_forward, gorbymania, events, efforts, turn_end]}

  - id: down_and_up
    title: Down and Up
    russian: Вниз и вверх
    emblem: arrows
    marks: [down, up, shield, newspaper]
    clauses:
      rule: {do: follow, with: {order: events}}
    print:
      summary: false
      quote: [move_down, move_up, {of: blocking, clauses: [police, press]}]

  - id: coup_procedure
    title: Coup
    russian: Переворот
    emblem: moscow
    marks: [moscow, die, up, person, eye, cross]
    clauses:
      rule:
        do: follow
        with: {order: coup}
        full: "Rule $rules.events: $order.title"
        short: "Rule $rules.events: $order.title"
    print:
      summary: false
      quote: [coup]

  - id: earning_efforts
    title: More Efforts
    russian: Новые усилия
    emblem: flash
    marks: [speech, eye, missile, flag, book]
    clauses:
      rule: {do: follow, with: {order: earn_efforts}}
    print:
      summary: false
      quote:
        - speech
        - send_kgb
        - {of: arms_control, clauses: [treaty]}
        - {of: release_ally, clauses: [release]}
        - {of: doctrines, clauses: [limit]}

  - id: asset_bonuses
    title: Bonuses
    russian: Премии
    emblem: medal
    marks: [medal, five_year_plan, media_culture, die, military_might]
    clauses:
      rule: {do: follow, with: {order: bonuses}}
    print:
      summary: false
      quote:
        - bonuses
        - {of: plan_bonus, clauses: [cash_in, reward]}
        - {of: media_bonus, clauses: [cash_in, reward]}
        - change_roll
        - {of: might_bonus, clauses: [cash_in, reward]}

  - id: turn_end_card
    title: Turn End
    russian: Конец хода
    emblem: cross
    marks: [medal, person, ballot, turn]
    clauses:
      rule: {do: follow, with: {order: turn_end}}
    print:
      summary: false
      quote: [bonuses, factionalism, {of: election, clauses: [vote]}, turn_over]
