about: A word or party card, with a few large words that read across a table.
back: word_back
colours:
  main: $colour
choices:
  emblem:
    by: type
    otherwise: [bubble, star, bolt, heart, sun, moon, crown, flower, drop, sparkle, leaf, hourglass]
boxes:
  ground: {fill: main}
  panel: {anchor: top, at: [3mm, 3mm + 4.6rem], size: [rest, 100% - 6mm - 4.6rem], radius: 5rem, fill: white}
  badge: {anchor: top, at: [0, 3mm], size: 11rem, shape: circle, fill: main.dark, border: white, border_width: 0.9rem}
  emblem: {in: badge, icon: $emblem, anchor: centre, size: 52%}
  cost:
    show: cost
    max_length: 3
    in: badge
    at: 1.2rem
    shape: circle
    fill: main.dark
    font: Russo One
    font_size: 5rem
    line_height: 1
  foot: {in: panel, anchor: bottom, size: [rest, 2.6mm + 1.6rem]}
  type:
    show: type
    max_length: 60
    in: panel
    above: foot
    anchor: bottom
    size: [100% - 10rem, 2.2mm + 3rem]
    shape: pill
    fill: main.pale
    padding: [1.5rem, 0]
    font_size: 2.9rem
    line_height: 1
    letter_spacing: 0.08
    capitals: true
    bold: true
    colour: main.dark
  page: {in: panel, below: badge, above: type, at: [2.8rem, 1.2rem]}
  art: {in: page, art: $art, size: [rest, 40%], radius: 2.5rem, makes_room_for: text, colour: main.deep}
  # The word has the whole page, unless the deck has more to say under it.
  word: &word
    show: title
    if_deck: not text and not flavour and not others
    in: page
    below: art
    align: centre
    font: title
    font_size: 9.5rem
    line_height: 1
    bold: true
    colour: main.dark
  title: {<<: *word, if_deck: text or flavour or others, size: [rest, 40%], font_size: 8.5rem, makes_room_for: text}
  line: {in: page, below: title, if_deck: title and text or title and others, anchor: top, size: [14rem, 0.9rem], shape: pill, fill: main}
  text:
    show: [text, others, flavour]
    if_deck: title and text or title and flavour or title and others
    in: page
    below: line
    at: [0, 1rem]
    align: centre
    valign: middle
    font_size: 5rem
  prompt:
    show: [text, others, flavour]
    if_deck: not title
    in: page
    below: art
    align: centre
    valign: middle
    font: title
    font_size: 6rem
    line_height: 1.12
    bold: true
  small_print:
    text: $number · $small_print
    in: panel
    anchor: bottom
    at: [3rem, 1.2rem]
    size: [rest, 4.6mm]
    align: centre
    valign: bottom
    font: narrow
    font_size: 6.25pt
    line_height: 1
    colour: main.deep
