"""Layouts: card templates that are written as data, in `templates/NAME.yaml`. See docs/layouts.md.

`loading` reads a file into the dataclasses of `definition`. `fields` gives each name in it a value on a card,
`geometry` places its boxes, and `elements` turns both into the data that templates/parts/layout.html prints.
From there on a face is like any other. `game_layouts` is what the rest of cardgen calls.
"""
