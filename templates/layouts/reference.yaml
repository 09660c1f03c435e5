about: A player aid, with a slim heading and as much room for text as a card has.
back: reference_back
colours:
  main: $colour
boxes:
  paper: {fill: white}
  head: {if_deck: title or art, size: [rest, 5mm + 7rem], fill: main.deep}
  heading: {in: head, anchor: bottom, at: [3mm + 0.6rem, 0.6rem], size: [rest, 2mm + 6.2rem]}
  art: {in: heading, art: $art, anchor: right, size: 100%, radius: 1rem}
  title:
    show: title
    in: heading
    left_of: art
    font: narrow
    font_size: 5.4rem
    line_height: 0.98
    letter_spacing: 0.03
    capitals: true
    bold: true
  stripe: {below: head, if_deck: title or art, size: [rest, 0.9rem], fill: main.soft, decor: true}
  foot: {anchor: bottom, size: [rest, 3mm + 3.4mm], fill: main.tint}
  page: {below: stripe, above: foot, at: [3mm + 0.6rem, 1.2rem]}
  top_margin: {if_deck: not title and not art, size: [rest, 3mm]}
  text:
    show: [text, others, flavour]
    in: page
    below: top_margin
    at: [0, 0.6rem]
    font: narrow
    font_size: 5rem
    line_height: 1.15
  small_print:
    text: $number · $small_print
    in: foot
    anchor: bottom
    at: [3mm + 0.6rem, 3mm]
    size: [rest, 4.6mm]
    valign: bottom
    font: narrow
    font_size: 6.25pt
    line_height: 1
    bold: true
    colour: main.deep
