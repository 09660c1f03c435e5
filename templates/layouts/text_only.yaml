about: A light card for words alone, with its type up a coloured edge.
back: text_only_back
colours:
  main: $colour
  paper: "#fffefb"
choices:
  # Each type of card has its own emblem, so that colour is not the only sign of it.
  emblem:
    by: type
    otherwise: [compass, shield, crown, leaf, bolt, moon, tower, drop, sword, flower, hourglass, sun]
boxes:
  paper: {fill: paper}
  edge: {size: [3mm + 6.6rem, rest], fill: main.deep}
  # What is on the edge shows when the cards are fanned in a hand.
  margin: {in: edge, anchor: right, size: [6.6rem, 100% - 6mm - 2rem]}
  cost:
    show: cost
    max_length: 3
    in: margin
    anchor: top_left
    at: [-0.4rem, 1.4rem]
    size: 1mm + 7.2rem
    shape: circle
    fill: paper
    border: main.deep
    border_width: 0.6rem
    colour: main.deep
    font: PT Serif
    font_size: 5rem
    line_height: 1
    bold: true
    padding: [0.7rem, 0]
  emblem: {in: margin, icon: $emblem, anchor: bottom_left, at: [0.3rem, 0], size: 4.8rem}
  type:
    show: type
    max_length: 60
    in: margin
    below: cost
    above: emblem
    at: [0, 2rem]
    size: [5.4rem, rest]
    rotate: -90
    font_size: 3rem
    line_height: 1
    letter_spacing: 0.12
    capitals: true
    bold: true
  page: {right_of: edge, at: [3.6rem, 3mm + 0.6rem], size: [100% - 3mm - 4.4rem, rest]}
  art: {in: page, art: $art, anchor: top_right, size: 11rem, shape: circle, colour: main.deep}
  title:
    show: title
    in: page
    left_of: art
    size: [rest, 2mm + 10.5rem]
    font: PT Serif
    font_size: 5.6rem
    line_height: 1.02
    bold: true
    colour: main.dark
  line: {in: page, below: title, if_deck: title, at: [0, 0.8rem], size: [rest, 0.35rem], fill: main.deep}
  foot: {in: page, anchor: bottom, size: [rest, 1mm]}
  watermark: {in: page, icon: $emblem, anchor: bottom_right, at: [0, 3mm], size: 44%, colour: main.tint, decor: true}
  text:
    show: [text, others, flavour]
    in: page
    below: line
    above: foot
    at: [0, 2.4rem]
    font_size: 4.5rem
  small_print:
    text: $number · $small_print
    in: page
    anchor: bottom
    size: [rest, 4.6mm]
    align: right
    valign: bottom
    font: narrow
    font_size: 6.25pt
    line_height: 1
    colour: main.deep
