about: The back of `reference`.
extends: classic_back
boxes:
  ground: {fill: main.tint, colour: main.pale}
  medal: {at: [0, -9rem], size: 36%, shape: circle, fill: white, border: main.deep, border_width: 0.7rem}
  emblem: {colour: main.deep}
  plate: {at: [0, 3rem], size: [rest, 3mm + 11rem], shape: rectangle, fill: main.deep, border: none}
  name: {padding: [3mm + 3rem, 0.9rem], font: narrow, font_size: 7.5rem, capitals: true, colour: white}
  note: {fill: white}
