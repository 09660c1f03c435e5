"""Reads a game's files into a `Game`, keeping the place of every value."""
