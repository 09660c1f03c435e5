# Extras, in pieces.pdf and box.pdf. The variant can be played without them.
decks:
  spare_markers:
    back: none
    print: {shape: circle, size: 16mm}
    template: spare_marker
    cards:
      - {id: investigation_marker, title: "?", count: 6}
      - {id: cross_marker, title: "+", count: 12}

box:
  thickness: sleeves
  front: {title: KREMLIN, template: deck_back}
  text: A variant for KREMLIN. It needs the base game.
