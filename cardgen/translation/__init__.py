"""Translations: collects a game's texts, keeps them in PO files, and lays a language over the game."""
