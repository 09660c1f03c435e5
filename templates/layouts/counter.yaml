about: A wargame counter, with a unit symbol, its size and designation, and up to three factors.
# For square pieces of 1/2 in or more: `print: {shape: square, size: 16mm}`.
back: counter
fields:
  symbol: [symbol, type, class, branch]
  echelon: [echelon, size]
  unit: [unit, title]
  attack: [attack, combat, strength, att]
  defence: [defence, defense, def]
  move: [move, movement, mp, ma]
  side: [side, nation, nationality, faction, army]
ignore: [colour, color]
choices:
  kind:
    by: symbol
    options:
      infantry, inf, foot: infantry
      armour, armor, tank, tanks, panzer: armour
      mechanised, mechanized, mech: mechanised
      artillery, art, arty: artillery
      cavalry, cav, recon: cavalry
  ground:
    by: side
    options:
      red: "#d98c84"
      blue: "#9db8d9"
      green: "#a9b7a0"
      yellow: "#e3cf7a"
      grey, gray: "#c4c4c4"
    otherwise: ["#d9a066", "#8fc7bd", "#b9a6cf", "#c9c08f", "#8fa8b8", "#dba9c0", "#b7d18f", "#bfa58f"]
colours:
  main: $colour
  ink: "#14171a"
boxes:
  side_ground: {if: side, fill: $ground}
  ground: {if: not side, fill: main.soft}
  safe: {at: 8%}
  head:
    text: $unit · $echelon
    if: symbol or art or attack or defence or move
    in: safe
    size: [rest, 2.3mm]
    align: centre
    valign: middle
    font: narrow
    font_size: 6pt
    line_height: 1
    bold: true
    colour: ink
  frame: {if: symbol and not art, in: safe, below: head, anchor: top, at: [0, 2%], size: [60%, 44%], fill: white, border: ink, border_width: 0.22mm}
  rising: &stroke {if: 'kind in ["infantry", "mechanised", "cavalry"]', in: frame, anchor: centre, size: [112%, 0.2mm], rotate: -30, fill: ink}
  falling: {<<: *stroke, if: 'kind in ["infantry", "mechanised"]', rotate: 30}
  tracks: {if: 'kind in ["armour", "mechanised"]', in: frame, anchor: centre, size: [66%, 52%], shape: pill, border: ink, border_width: 0.2mm}
  shot: {if: 'kind == "artillery"', in: frame, anchor: centre, size: [22%, 38%], shape: circle, fill: ink}
  letters: {if: not kind, show: symbol, in: frame, align: centre, valign: middle, font: narrow, font_size: 6pt, line_height: 1, bold: true, colour: ink}
  art: {art: $art, in: safe, below: head, size: [rest, 50%], fit: contain, colour: ink}
  # A counter with no symbol and no factors is a marker, and shows its words large.
  marker:
    show: [unit, text]
    if: not (symbol or art or attack or defence or move)
    in: safe
    align: centre
    valign: middle
    font: narrow
    font_size: 13rem
    line_height: 1
    bold: true
    colour: ink
  factors:
    text: $attack · $defence · $move
    in: safe
    anchor: bottom
    size: [rest, 36%]
    align: centre
    valign: middle
    font: narrow
    font_size: 15rem
    line_height: 1
    bold: true
    colour: ink
