values:
  winning_stars: 10
  starting_coins: 4
  starting_cards: 3
  hand_cards: 5
  most_sails: 4
  most_crates: 5
  sale_coins: 3
  star_coins: 5
  # Ten spaces in rows of three, four and three. `cargo` is how many crates a ship loads there.
  map:
    gull_rock: {cargo: 1, neighbours: [harbour, shallows, north_sound]}
    north_sound: {cargo: 0, neighbours: [gull_rock, shallows, the_race, ness_point]}
    ness_point: {cargo: 2, neighbours: [north_sound, the_race, far_quay]}
    harbour: {cargo: 0, neighbours: [gull_rock, shallows, saltings]}
    shallows: {cargo: 0, neighbours: [harbour, gull_rock, north_sound, the_race, south_sound, saltings]}
    the_race: {cargo: 0, neighbours: [shallows, north_sound, ness_point, far_quay, amber_bay, south_sound]}
    far_quay: {cargo: 3, neighbours: [ness_point, the_race, amber_bay]}
    saltings: {cargo: 1, neighbours: [harbour, shallows, south_sound]}
    south_sound: {cargo: 0, neighbours: [saltings, shallows, the_race, amber_bay]}
    amber_bay: {cargo: 2, neighbours: [south_sound, the_race, far_quay]}
  # Each row holds from its `from` up to the next row.
  boarding:
    - {from: –, take_crates: 0, lose_sails: 1}
    - {from: 3, take_crates: 1, lose_sails: 0}
    - {from: 5, take_crates: 2, lose_sails: 0}
    - {from: 7, take_crates: 3, lose_sails: 0}

units:
  coins: [coin, coins]
  crates: [crate, crates]
  cargo: [crate, crates]
  sails: [sail, sails]
  stars: [star, stars]
  cards: [card, cards]
  spaces: [space, spaces]

terms:
  low: {name: low tide, kind: tide}
  high: {name: high tide, kind: tide}
  harbour: {name: Harbour, kind: place, article: the}
  gull_rock: {name: Gull Rock, kind: place}
  saltings: {name: Saltings, kind: place, article: the}
  shallows: {name: Shallows, kind: place, article: the}
  north_sound: {name: North Sound, kind: place}
  south_sound: {name: South Sound, kind: place}
  the_race: {name: Race, kind: place, article: the}
  ness_point: {name: Ness Point, kind: place}
  amber_bay: {name: Amber Bay, kind: place}
  far_quay: {name: Far Quay, kind: place}
  hire: {name: Hire, reminder: Keep this card face up in your crew.}
  board:
    name: Board
    reminder: Roll on the boarding table against a ship in your space or next to it.

state:
  tide: {one_of: tide, start: low}
  winner: {one_of: players, start: none}
  deck: {pile: {deck: deck}}
  discard: pile
  charters: {pile: {deck: charters}}
  spaces: {each: $map}
  players:
    each: [red, blue]  # add green and yellow to have the engine follow a larger table
    has:
      ship: {one_of: spaces, start: harbour}
      coins: {start: $starting_coins, min: 0}
      crates: {min: 0, max: $most_crates}
      sails: {start: 2, min: 1, max: $most_sails}
      stars: {min: 0}
      hand: pile
      crew: pile
