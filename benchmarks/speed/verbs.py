"""python -m benchmarks.speed.verbs: times `check` of a large deck with an engine of its own, and without."""

import csv
import itertools
import random
import statistics
import sys
import tempfile
from pathlib import Path

from benchmarks.speed.measure import measure

_RUNS = 5
_ACTS = ("Raid", "Tax", "Mend", "Haul", "Chart", "Trade", "Guard", "Salvage", "Anchor", "Signal")
_PLACES = [
    f"{side} {place}"
    for side in ("north", "south", "east", "west")
    for place in ("quay", "reef", "bay", "cape", "isle")
]
_STATE = """\
state:
  players:
    each: [red, blue]
    has: {coins: {start: 5, min: 0}, sails: {start: 2, min: 0}, deck: pile, hand: pile, discard: pile}
verbs:
"""
_VERB = """\
  verb_{number}:
    takes: {{coins: number}}
    full: {act} the {place} for $coins.
    short: {act} {place} $coins.
    does: |
      for other in others:
          paid = min(coins, other.coins)
          other.coins -= paid
          you.coins += paid
"""


def write_game(folder: Path, cards: int, *, engine: bool) -> Path:
    """Writes a game with 200 verbs. Each card has three sentences, and no two cards are alike."""
    chance, phrases = random.Random(1), list(itertools.product(_ACTS, _PLACES))

    def effect() -> str:
        return "{} the {} for {} coins".format(*chance.choice(phrases), chance.randint(2, 9))

    folder.mkdir()
    with (folder / "deck.csv").open("w", newline="") as file:
        rows = (
            (
                f"Card {n}",
                f"{effect()}. If you have {n % 9 + 2} or more sails, {effect().lower()}. "
                f"Draw {n % 3 + 2} cards.",
            )
            for n in range(cards)
        )
        csv.writer(file).writerows([("Title", "Text"), *rows])
    verbs = "".join(_VERB.format(number=n, act=act, place=place) for n, (act, place) in enumerate(phrases))
    head = "include: [deck.csv]\nunits: {coins: [coin, coins]}\n"
    (folder / "game.yaml").write_text(head + (_STATE + verbs) * engine)
    return folder


def main() -> None:
    with tempfile.TemporaryDirectory() as scratch:
        sizes = [(2_000, False), (2_000, True), (20_000, True)]
        games = [
            write_game(Path(scratch, str(n)), cards, engine=engine) for n, (cards, engine) in enumerate(sizes)
        ]
        command = [sys.executable, "-m", "cardgen", "check", "--strict"]
        rounds = [[measure(command, game).seconds for game in games] for _ in range(_RUNS)]
    plain, small, large = (statistics.median(times) for times in zip(*rounds, strict=True))
    print("| `check` of | Time | Ratio | Aim |\n|---|---|---|---|")
    print(f"| 2,000 cards, no engine | {plain:.2f} s | | |")
    print(f"| 2,000 cards, 200 verbs | {small:.2f} s | {small / plain:.2f} times the first | at most 3 |")
    print(f"| 20,000 cards, 200 verbs | {large:.2f} s | {large / small:.2f} times the second | at most 10 |")


if __name__ == "__main__":
    main()
