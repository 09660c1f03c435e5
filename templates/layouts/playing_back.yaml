about: The back of `playing`. It is the same both ways up.
extends: classic_back
choices:
  pattern: {otherwise: [diamonds, lattice, stars, dots, rings, stripes]}
  emblem: {otherwise: [compass, flower, sun, sparkle, burst, lozenge]}
boxes:
  ground: {fill: main, colour: white 30%}
  medal: {at: 0, size: 38%, fill: main.dark, border: white}
  plate:
    at: [0, 2rem]
    size: [100% - 6mm - 16rem, 2.5mm + 5rem]
    shape: pill
    fill: white
    border: main.dark
    both_ends: true
  name: {padding: [2.4rem, 0.5rem], font_size: 4.2rem, both_ends: true}
  note: {fill: white}
