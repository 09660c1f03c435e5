"""Layouts: card templates that are written as data, in `templates/NAME.yaml`. See docs/layouts.md.

`loading` reads a file into the dataclasses of `definition`. `fields` gives each name in it a value on a card,
and `arrangement` places its boxes for a whole deck. `elements` draws one face's boxes on a `canvas`, by way
of `pictures` and `texts`, as the data that templates/parts/layout.html prints. From there on the face is like
any other. `game_layouts` is what the rest of cardgen calls.
"""
