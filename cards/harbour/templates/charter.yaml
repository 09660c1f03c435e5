extends: event
fields: {cost: stars}
ignore: [place, crates]  # the text prints them
boxes:
  cost: {shape: star, at: 3mm, size: 14rem, padding: [3rem, 4rem], font_size: 4.6rem}
