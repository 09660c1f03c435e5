"""The part of the engine that all games share: running clauses, dice, choices, timing and odds."""
