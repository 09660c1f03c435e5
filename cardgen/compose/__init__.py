"""Turns a game and a choice of variants into an Edition, with every slot filled."""
