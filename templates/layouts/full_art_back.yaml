about: The back of `full_art`.
extends: classic_back
boxes:
  ground: {fill: [main.light, main.dark], pattern: $pattern, colour: white 16%}
  medal: {size: 60%, fill: main.dark, border: white, border_width: 0.7rem}
  plate: {shape: pill, fill: white, border: none}
  name: {font: title}
  note: {fill: white}
