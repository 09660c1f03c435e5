"""Checks a game. game.py runs the checks, and each other module holds one family of them."""
