about: The back of `text_only`.
extends: classic_back
boxes:
  ground: {fill: main.tint, colour: main.soft}
  medal: {size: 44%, fill: main.deep, border: white, border_width: 1.2rem}
  plate: {at: [0, 2rem], shape: rectangle, fill: white, border: main.deep, border_width: 0.35rem}
  note: {fill: white, radius: 0}
