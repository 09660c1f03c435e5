about: A framed card with a title, a cost, an art window, a type line and text.
back: classic_back
colours:
  main: $colour
  paper: "#fdfaf2"
  gold: "#d9b45b"
choices:
  # Each type of card has its own emblem, so that colour is not the only sign of it.
  emblem:
    by: type
    otherwise: [compass, shield, crown, leaf, bolt, moon, tower, drop, sword, flower, hourglass, sun]
boxes:
  frame: {fill: main.dark}
  panel: {at: 2.8mm, radius: 2rem, fill: paper, border: gold, border_width: 0.45rem}
  head: {in: panel, size: [rest, 3mm + 7rem], if_deck: title or cost}
  cost:
    show: cost
    max_length: 3
    in: head
    anchor: right
    at: [1.4rem, 0.2rem]
    size: 1mm + 6.8rem
    shape: circle
    fill: main.deep
    border: gold
    border_width: 0.45rem
    font: Russo One
    font_size: 4.4rem
    line_height: 1
    padding: [0.6rem, 0]
  title:
    show: title
    in: head
    left_of: cost
    at: [2.2rem, 0.9rem]
    font: PT Serif
    font_size: 4.7rem
    line_height: 1.02
    bold: true
    colour: main.dark
  # A card with no art shows a pattern and its emblem here.
  window:
    in: panel
    below: head
    at: [0.45rem, 0]
    size: [rest, 56%]
    makes_room_for: text
  backdrop: {in: window, if: not art or art_is_icon, fill: main, pattern: rays}
  emblem: {in: backdrop, if: not art, icon: $emblem, anchor: centre, at: [0, -0.6rem], size: 54%}
  icon: {in: backdrop, icon: $art, anchor: centre, size: 74%}
  art: {in: window, if: not art_is_icon, art: $art, fill: main.soft}
  type:
    show: type
    max_length: 60
    below: window
    anchor: top
    at: [0, -2.4rem]
    size: [100% - 6mm - 12rem, 2.2mm + 2.6rem]
    shape: pill
    fill: main.dark
    border: gold
    padding: [1.5rem, 0]
    font_size: 2.8rem
    line_height: 1
    bold: true
  foot: {in: panel, anchor: bottom, size: [rest, 2.6mm]}
  text:
    show: [text, others, flavour]
    in: panel
    below: type
    above: foot
    at: [2.2rem, 1.5rem]
    font_size: 3.7rem
    line_height: 1.17
  small_print:
    text: $number · $small_print
    in: panel
    anchor: bottom
    at: [2rem, 1.1rem]
    size: [rest, 4.6mm]
    align: centre
    valign: bottom
    font: narrow
    font_size: 6.25pt
    line_height: 1
    colour: main.deep
