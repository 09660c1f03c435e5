about: Art from edge to edge, under a title plate and a panel of text.
back: full_art_back
colours:
  main: $colour
  glass: white 92%
choices:
  # Each type of card has its own emblem, so that colour is not the only sign of it.
  emblem:
    by: type
    otherwise: [compass, shield, crown, leaf, bolt, moon, tower, drop, sword, flower, hourglass, sun]
boxes:
  backdrop: {if: not art or art_is_icon, fill: [main.light, main.dark], pattern: rays}
  art: {if: not art_is_icon, art: $art, fill: main.soft}
  plate:
    if_deck: title or cost
    at: [3mm + 0.4rem, 3mm + 0.4rem]
    size: [rest, 2.5mm + 6.5rem]
    shape: pill
    fill: glass
  cost:
    show: cost
    max_length: 3
    in: plate
    anchor: left
    at: [0.7rem, 0]
    size: 2.5mm + 5.1rem
    shape: circle
    fill: main.deep
    font: Russo One
    font_size: 4.4rem
    line_height: 1
    padding: [0.5rem, 0]
  title:
    show: title
    in: plate
    right_of: cost
    at: [2.4rem, 0.4rem]
    align: centre
    font: title
    font_size: 4.5rem
    line_height: 1
    bold: true
    colour: main.dark
  # The part of the art that stays clear.
  view: {below: plate, size: [rest, 63%], makes_room_for: text}
  emblem: {in: view, if: not art, icon: $emblem, anchor: centre, size: 56%}
  icon: {in: view, if: art_is_icon, icon: $art, anchor: centre, size: 76%}
  rest: {below: view}
  panel:
    if_deck: text or flavour or others or number
    in: rest
    size: [100% - 6mm - 0.8rem, 100% - 3mm - 0.4rem]
    anchor: top
    radius: 2.4rem
    fill: glass
  type:
    show: type
    max_length: 60
    in: rest
    anchor: top
    at: [0, -2.4rem]
    size: [100% - 6mm - 16rem, 2.2mm + 2.6rem]
    shape: pill
    fill: main.deep
    padding: [1.5rem, 0]
    font_size: 2.8rem
    line_height: 1
    bold: true
  foot: {in: panel, anchor: bottom, size: [rest, 2mm]}
  text:
    show: [text, others, flavour]
    in: panel
    below: type
    above: foot
    at: [2.2rem, 1.4rem]
    align: centre
    valign: middle
    font_size: 3.5rem
    line_height: 1.15
  small_print:
    text: $number · $small_print
    in: panel
    anchor: bottom
    at: [2rem, 0.8rem]
    size: [rest, 4.6mm]
    align: centre
    valign: bottom
    font: narrow
    font_size: 6.25pt
    line_height: 1
    colour: main.deep
