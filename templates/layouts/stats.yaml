about: A creature or unit, with its cost and up to four numbers in the corners.
back: stats_back
# Left alone, stat_1 to stat_4 are the deck's first columns of short numbers. To choose them, extend this layout:
#   fields: {stat_1: Attack, stat_2: Health}
colours:
  main: $colour
  paper: "#f7f5f0"
  steel: "#23272e"
choices:
  # Each type of card has its own emblem, so that colour is not the only sign of it.
  emblem:
    by: type
    otherwise: [compass, shield, crown, leaf, bolt, moon, tower, drop, sword, flower, hourglass, sun]
boxes:
  paper: {fill: paper}
  window: {size: [rest, 47%], makes_room_for: text}
  backdrop: {in: window, if: not art or art_is_icon, fill: main, pattern: rays}
  emblem: {in: backdrop, if: not art, icon: $emblem, anchor: centre, at: [0, 1.5mm], size: 52%}
  icon: {in: backdrop, icon: $art, anchor: centre, size: 74%}
  art: {in: window, if: not art_is_icon, art: $art, fill: main.soft}
  name_band: {below: window, if_deck: title, size: [rest, 2mm + 6.6rem], fill: steel}
  title:
    show: title
    in: name_band
    padding: [3mm + 1rem, 0.3rem]
    align: centre
    font: Russo One
    font_size: 4.4rem
    line_height: 1
  type_band: {below: name_band, if_deck: type, size: [rest, 2mm + 2.6rem], fill: main.pale}
  type:
    show: type
    max_length: 60
    in: type_band
    padding: [3mm + 1rem, 0]
    align: centre
    font_size: 2.7rem
    line_height: 1
    letter_spacing: 0.08
    capitals: true
    bold: true
    colour: main.dark
  foot: {anchor: bottom, size: [rest, 3mm + 2.2mm]}
  base: {if_deck: stat_1 or stat_2, above: foot, anchor: bottom, at: [0, 0], size: [rest, 10.2rem]}
  text:
    show: [text, others, flavour]
    below: type_band
    above: base
    at: [3mm + 1rem, 1.4rem]
    align: centre
    valign: middle
    font_size: 3.7rem
    line_height: 1.15
  small_print:
    text: $number · $small_print
    anchor: bottom
    at: [3mm + 1rem, 3mm]
    size: [rest, 4.6mm]
    align: centre
    valign: bottom
    font: narrow
    font_size: 6.25pt
    line_height: 1
    colour: main.deep

  # Each corner has its own shape as well as its own colour.
  cost: &badge
    show: cost
    max_length: 4
    at: 3mm
    size: 10.6rem
    shape: circle
    fill: "#f2c230"
    border: steel
    border_width: 0.5rem
    padding: [1.3rem, 1rem]
    font: Russo One
    font_size: 5.4rem
    line_height: 1
  stat_1: {<<: *badge, show: stat_1, in: base, anchor: bottom_left, at: [3mm, -0.2rem], shape: burst, fill: "#b3261e"}
  stat_2: {<<: *badge, show: stat_2, in: base, anchor: bottom_right, at: [3mm, -0.2rem], shape: shield, fill: "#1d5a99"}
  stat_3: {<<: *badge, show: stat_3, anchor: top_right, shape: hexagon, fill: "#2b6e45"}
  stat_4: {<<: *badge, show: stat_4, if_deck: not cost, shape: octagon, fill: "#5f3d8f"}
  stat_1_name: &name
    text: $stat_1.name
    max_length: 14
    in: base
    right_of: stat_1
    anchor: left
    at: [0.8rem, 0]
    size: [50% - 8rem, 5mm]
    font: narrow
    font_size: 2.6rem
    line_height: 1
    capitals: true
    bold: true
    colour: steel
  stat_2_name: {<<: *name, text: $stat_2.name, right_of: none, left_of: stat_2, anchor: right, align: right}
  stat_3_name: &tag
    text: $stat_3.name
    max_length: 14
    below: stat_3
    anchor: top_right
    at: [3mm, -0.8rem]
    size: [8mm + 6rem, 1.4mm + 2rem]
    shape: pill
    fill: steel
    font: narrow
    font_size: 2.3rem
    capitals: true
    line_height: 1
    bold: true
  stat_4_name: {<<: *tag, text: $stat_4.name, if_deck: not cost, below: stat_4, anchor: top_left}
