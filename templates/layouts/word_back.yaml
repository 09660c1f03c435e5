about: The back of `word`.
extends: classic_back
choices:
  pattern: {otherwise: [dots, stripes, stars, waves, chevrons, rings, scales]}
  emblem: {otherwise: [bubble, star, bolt, heart, sun, moon, crown, flower, drop]}
boxes:
  ground: {fill: main, colour: white 20%}
  plate: {below: none, anchor: centre, at: [0, 3rem], size: [100% - 6mm - 6rem, 3mm + 26rem], shape: rectangle, radius: 5rem, fill: white, border: none, behind: medal}
  medal: {above: plate, anchor: bottom, at: [0, -6rem], size: 15rem, fill: main.dark, border: white}
  emblem: {size: 54%}
  name: {below: medal, padding: [3rem, 1.5rem], font: title, font_size: 9rem}
  note: {fill: white, radius: 3rem}
