"""The former name of `render`."""

from cardgen.render.faces.render import render_cards as render_cards
