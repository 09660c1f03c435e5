about: The back of `event`.
extends: classic_back
landscape: true
boxes:
  ground: {fill: main, colour: white 18%}
  plate: {below: none, anchor: centre, at: 0, size: [rest, 3mm + 15rem], shape: rectangle, fill: paper, border: none, behind: medal}
  medal: {anchor: left, at: [3mm + 4rem, 0], size: 44%, fill: main.dark, border: paper}
  name:
    right_of: medal
    padding: [3mm + 1.5rem, 1rem]
    font: narrow
    font_size: 9rem
    capitals: true
