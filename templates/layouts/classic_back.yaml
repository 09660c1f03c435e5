about: The back of `classic`. The other backs extend it.
# No back has a border, so one that prints 2 mm off still looks right.
fields:
  name: [title, deck]
colours:
  main: $colour
  paper: "#fdfaf2"
  gold: "#d9b45b"
choices:
  pattern:
    by: deck
    otherwise: [lattice, scales, stars, chevrons, waves, diamonds, dots, rings, stripes]
  emblem:
    by: deck
    otherwise: [compass, shield, crown, leaf, bolt, moon, tower, drop, sword, flower, hourglass, sun]
boxes:
  ground: {fill: main.dark, pattern: $pattern, colour: gold 38%}
  note:
    show: text
    anchor: bottom
    at: [0, 5mm]
    size: [100% - 6mm - 8rem, 4mm + 16%]
    radius: 1.5rem
    fill: paper
    padding: [1.5rem, 0.6rem]
    align: centre
    valign: middle
    font_size: 3.6rem
    line_height: 1.1
  stage: {above: note}
  medal:
    in: stage
    anchor: centre
    at: [0, -5rem]
    size: 56%
    shape: circle
    fill: main
    border: gold
    border_width: 1rem
  emblem: {in: medal, if: not art, icon: $emblem, anchor: centre, size: 62%}
  art: {in: medal, art: $art, at: 1rem, shape: circle}
  plate:
    in: stage
    below: medal
    anchor: top
    at: [0, -3.5rem]
    size: [100% - 6mm - 8rem, 3mm + 9rem]
    shape: ribbon
    fill: paper
    border: gold
    border_width: 0.5rem
  name:
    show: name
    in: plate
    padding: [4.6rem, 0.9rem]
    align: centre
    font: PT Serif
    font_size: 6rem
    line_height: 1
    bold: true
    colour: main.dark
