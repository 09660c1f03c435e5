about: A landscape event, with a picture at the left and a headline over its text.
back: event_back
landscape: true
colours:
  main: $colour
  paper: "#fbf7ee"
choices:
  # Each type of card has its own emblem, so that colour is not the only sign of it.
  emblem:
    by: type
    otherwise: [compass, shield, crown, leaf, bolt, moon, tower, drop, sword, flower, hourglass, sun]
boxes:
  paper: {fill: paper}
  window: {size: [39%, rest], makes_room_for: text}
  backdrop: {in: window, if: not art or art_is_icon, fill: main, pattern: rays}
  emblem: {in: backdrop, if: not art, icon: $emblem, anchor: centre, at: [0.6mm, 0], size: 58%}
  icon: {in: backdrop, icon: $art, anchor: centre, size: 74%}
  art: {in: window, if: not art_is_icon, art: $art, fill: main.soft}
  divider: {right_of: window, size: [1.1rem, rest], fill: main.dark}
  cost:
    show: cost
    max_length: 3
    at: [3mm + 0.4rem, -4mm]
    size: [10rem, 11mm + 7rem]
    shape: banner
    fill: main.dark
    border: paper
    padding: [0.8rem, 2mm + 2rem]
    valign: bottom
    font: Russo One
    font_size: 5.4rem
    line_height: 1
  page: {right_of: divider, at: [3rem, 3mm + 0.6rem], size: [100% - 3mm - 3.8rem, rest]}
  type:
    show: type
    max_length: 32
    in: page
    size: [rest, 1mm + 2.4rem]
    font_size: 2.7rem
    line_height: 1
    letter_spacing: 0.12
    capitals: true
    bold: true
    colour: main.deep
  title:
    show: title
    in: page
    below: type
    size: [rest, 2mm + 8rem]
    font: narrow
    font_size: 6.6rem
    line_height: 0.98
    capitals: true
    bold: true
  line: {in: page, below: title, if_deck: title, at: [0, 0.3rem], size: [rest, 0.5rem], fill: main.deep}
  foot: {in: page, anchor: bottom, size: [rest, 1mm]}
  text:
    show: [text, others, flavour]
    in: page
    below: line
    above: foot
    at: [0, 1.8rem]
    font_size: 4.2rem
    line_height: 1.16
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
