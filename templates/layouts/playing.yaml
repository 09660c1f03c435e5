about: A playing card, with its rank and suit in two corners and pips between them.
back: playing_back
fields:
  rank: [rank, value, number, cost]
  suit: [suit, type]
choices:
  # Suits of your own get a shape and a colour each, in the order in which they come.
  pip:
    by: suit
    options:
      spades, spade, s, ♠: spade
      hearts, heart, h, ♥: heart
      diamonds, diamond, d, ♦: lozenge
      clubs, club, c, ♣: club
      swords, sword: sword
      shields, shield: shield
      stars, star: star
      moons, moon: moon
      suns, sun: sun
      crowns, crown: crown
      leaves, leaf: leaf
      flowers, flower: flower
      towers, tower: tower
    otherwise: [drop, compass, triangle, bolt, hexagon, hourglass, sparkle, burst]
  ink:
    by: suit
    options:
      spades, spade, s, ♠, clubs, club, c, ♣: "#1b1f2a"
      hearts, heart, h, ♥, diamonds, diamond, d, ♦: "#c01823"
    otherwise: ["#1d5a99", "#b3261e", "#23703f", "#6a3d9a", "#b05c00", "#0f6f78", "#a02a68", "#3b4048"]
  suit_name:
    by: suit
    options: {"spades, spade, s, ♠, hearts, heart, h, ♥, diamonds, diamond, d, ♦, clubs, club, c, ♣": ""}
    otherwise: $suit
  index:
    by: rank
    options: {ace: A, jack: J, knight: N, queen: Q, king: K, joker: JK}
    otherwise: $rank
  figure:
    by: rank
    options: {"j, jack": sword, "n, knight": shield, "q, queen": flower, "k, king": crown, joker: star}
  pips:
    by: rank
    options: {"a, ace": 1}
    otherwise: $rank
colours:
  main: $ink
  gold: "#d9b45b"
boxes:
  paper: {fill: white}
  index:
    show: index
    max_length: 4
    at: [3mm, 3mm]
    size: [8rem, 8rem]
    both_ends: true
    align: centre
    font: PT Serif
    font_size: 7rem
    line_height: 1
    bold: true
    colour: main
  index_pip: {icon: $pip, below: index, at: [3mm + 1.3rem, 0.3rem], size: 5.4rem, both_ends: true, colour: main}
  suit_name:
    show: suit_name
    below: index_pip
    at: [3mm + 1rem, 1.6rem]
    size: [6rem, 100% - 3mm - 2rem]
    rotate: -90
    both_ends: true
    align: right
    font: narrow
    font_size: 3.4rem
    line_height: 1
    letter_spacing: 0.1
    capitals: true
    bold: true
    colour: main
  middle: {at: [3mm + 9rem, 3mm + 1rem]}
  title:
    show: title
    in: middle
    size: [rest, 2mm + 5rem]
    align: centre
    font: PT Serif
    font_size: 3.8rem
    line_height: 1
    bold: true
    colour: main
  # A deck with words keeps the foot of each card for them.
  picture: {if_deck: text or flavour or others, in: middle, below: title, size: [rest, 80%], makes_room_for: text}
  words: {if_deck: text or flavour or others, in: middle, below: picture}
  text:
    show: [text, others, flavour]
    in: words
    align: centre
    valign: middle
    font_size: 3.2rem
    line_height: 1.12
  face: {in: middle, below: title, above: words, at: [0, 2%]}
  pips:
    pips: $pips
    if: not figure and not art
    icon: $pip
    arrange: playing_card
    in: face
    at: [3.5%, 6.5%]
    align: centre
    font: PT Serif
    font_size: 18rem
    line_height: 1
    bold: true
    colour: main
  court: {if: figure or art, in: face, radius: 1.6rem, fill: main.tint, border: main, border_width: 0.45rem}
  rays: {if: not art, in: court, at: [3%, 1.5%], radius: 0.6rem, fill: main, pattern: rays, colour: gold 45%, decor: true}
  medal:
    if: not art
    in: court
    anchor: centre
    size: 76%
    shape: circle
    fill: white
    border: gold
    border_width: 0.9rem
  figure: {icon: $figure, in: medal, anchor: centre, size: 60%, colour: main}
  upper_pip: {icon: $pip, if: not art, in: court, above: medal, anchor: centre, at: [0, 0.6rem], size: 50%}
  lower_pip: {icon: $pip, if: not art, in: court, below: medal, anchor: centre, at: [0, -0.6rem], size: 50%, rotate: 180}
  art: {art: $art, in: court, at: 0.45rem, radius: 1.2rem, colour: main}
