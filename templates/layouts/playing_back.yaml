about: The back of `playing`. It is the same both ways up.
extends: classic_back
choices:
  pattern: {otherwise: [diamonds, lattice, stars, dots, rings, stripes]}
  emblem: {otherwise: [compass, flower, sun, sparkle, burst, lozenge]}
boxes:
  ground: {fill: main, colour: white 30%}
  medal: {at: 0, size: 38%, fill: main.dark, border: white}
  plate: &plate
    in: stage
    anchor: top
    at: [0, 2rem]
    size: [100% - 6mm - 16rem, 2.5mm + 5rem]
    shape: pill
    fill: white
    border: main.dark
  name: &name {padding: [2.4rem, 0.5rem], font_size: 4.2rem}
  upper_plate: {<<: *plate, above: medal, anchor: bottom, border_width: 0.5rem}
  upper_name:
    <<: *name
    show: name
    in: upper_plate
    rotate: 180
    align: centre
    font: PT Serif
    line_height: 1
    bold: true
    colour: main.dark
  note: {fill: white}
