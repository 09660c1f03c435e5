examples:
  a_first_turn:
    play: turn
    with: {deck: [levy], players: {red: {hand: [fair_wind]}}}
    choices: {play: fair_wind, sail: [gull_rock, north_sound, ness_point, none]}
    expect: {you: blue, tide: low, players: {red: {ship: ness_point, crates: 2, coins: 4, hand: [levy]}}}
  a_boarding:
    title: A boarding
    text: Both ships have two sails, and Blue has three crates aboard.
    play: grappling_hooks
    with: {players: {blue: {ship: gull_rock, crates: 3}}}
    dice: 4
    expect: {players: {red: {crates: 2}, blue: {crates: 1}}}
  a_failed_boarding:
    play: grappling_hooks
    with: {players: {blue: {sails: 3, crates: 3}}}
    dice: 2
    expect: {players: {red: {crates: 0, sails: 1}, blue: {crates: 3}}}
  the_bosun_helps:
    play: grappling_hooks
    with: {players: {red: {crew: [bosun]}, blue: {crates: 4}}}
    dice: 4
    expect: {players: {red: {crates: 3}, blue: {crates: 1}}}
  nobody_to_board:
    play: grappling_hooks
    with: {players: {blue: {ship: far_quay}}}
    refused: near enough
  the_shallows_at_low_tide:
    play: fair_wind
    choices: {sail: shallows}
    refused: not a legal answer
  selling_and_buying:
    play: turn
    with: {you: blue, players: {blue: {crates: 3, coins: 2, crew: [chandler, purser]}}}
    choices: {play: none, sail: none, sell: 3, buy: 3}
    expect: {you: red, tide: high, players: {blue: {crates: 0, coins: 0, stars: 3}}}
  a_winning_charter:
    play: turn
    with: {charters: [north_sound_3], players: {red: {ship: north_sound, crates: 4, stars: 8}}}
    choices: {play: none, sail: none, charter: "yes"}
    expect: {winner: red, you: red, charters: [], players: {red: {crates: 1, stars: 10}}}
  a_levy_at_high_tide:
    title: A Levy at high tide
    text: Blue has only one coin, and pays that.
    play: levy
    with: {tide: high, players: {blue: {coins: 1}}}
    expect: {players: {red: {coins: 5, sails: 3}, blue: {coins: 0}}}
  the_tide_brings_what_waits_for_it:
    play: [tide_tables, turn_of_the_tide]
    with: {deck: [fog, gale], players: {blue: {crew: [ferryman]}}}
    expect: {tide: high, players: {red: {coins: 6, hand: [fog, gale]}, blue: {coins: 6}}}
  shore_leave_for_two:
    play: [cooper, pilot, shore_leave, insurance, homeward_bound]
    with: {players: {red: {ship: far_quay}, blue: {stars: 1}}}
    expect: {players: {red: {coins: 10, ship: harbour, crew: [pilot, cooper]}}}
  the_deal:
    play: setting_up
    with: {deck: [fog, gale, levy, pilot, cooper, bosun, purser]}
    expect: {deck: [purser], players: {red: {hand: [fog, gale, levy]}, blue: {hand: [pilot, cooper, bosun]}}}
  a_long_voyage_is_won:
    variants: long_voyage
    play: turn
    with: {charters: [north_sound_3], players: {red: {ship: north_sound, crates: 3, stars: 13}}}
    choices: {play: none, sail: none, charter: "yes"}
    expect: {winner: red, players: {red: {stars: 15}}}
  loading_near_home:
    play: [turn, turn]
    with: {players: {red: {ship: gull_rock}, blue: {ship: saltings}}}
    choices: &stay {play: [none, none], sail: [none, none]}
    expect: {players: {red: {crates: 1}, blue: {crates: 1}}}
  loading_far_away:
    play: [turn, turn]
    with: {players: {red: {ship: far_quay}, blue: {ship: amber_bay}}}
    choices: *stay
    expect: {players: {red: {crates: 3}, blue: {crates: 2}}}
  nothing_to_load_in_the_middle:
    play: [turn, turn]
    with: {players: {red: {ship: shallows}, blue: {ship: the_race}}}
    choices: *stay
    expect: {players: {red: {crates: 0}, blue: {crates: 0}}}
  nothing_to_load_in_the_sounds:
    play: [turn, turn]
    with: {players: {red: {ship: north_sound}, blue: {ship: south_sound}}}
    choices: *stay
    expect: {players: {red: {crates: 0}, blue: {crates: 0}}}
