"""Figures about a game's cards: counts by field, outliers and the odds of a draw."""
