about: The back of `stats`.
extends: classic_back
colours:
  steel: "#23272e"
boxes:
  ground: {fill: main, colour: steel 35%}
  medal: {size: 62%, shape: hexagon, fill: steel, border: "#f2c230"}
  emblem: {size: 54%, colour: "#f2c230"}
  art: {at: 16%}
  plate: {at: [0, 1rem], size: [rest, 3mm + 9rem], shape: rectangle, fill: steel, border: none}
  name: {padding: [3mm + 3rem, 0.9rem], font: Russo One, bold: false, capitals: true, colour: white}
