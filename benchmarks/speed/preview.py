"""Times the preview in a deck of 1,080: from a save, and from a keystroke, to the card's new picture.

Run it with `python -m benchmarks.speed.preview [CARDS]`. It asks the server what the page would ask.
"""

import json
import os
import re
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any
from urllib.request import ProxyHandler, Request, build_opener

from benchmarks.speed.deck import edit_one_card, write_deck

_RUNS = 7


class Preview:
    """A client of one running preview."""

    def __init__(self, address: str) -> None:
        self._address, self._opener = address, build_opener(ProxyHandler({}))
        self._headers = {"Origin": address, "Content-Type": "application/json"}
        self._headers["X-Cardgen-Token"] = self.ask("/api/state")["token"]

    def ask(self, path: str, body: object = None) -> Any:
        data = None if body is None else json.dumps(body).encode()
        with self._opener.open(Request(self._address + path, data, self._headers)) as answer:
            return answer.read() if path.endswith(".png") else json.load(answer)

    def faces(self) -> list[str]:
        return [card["front"] and card["front"]["key"] for card in self.ask("/api/cards")["cards"]]

    def seconds_to_picture(self, change: Callable[[], object]) -> float:
        while (state := self.ask("/api/state"))["busy"]:
            time.sleep(0.1)
        before, start = set(self.faces()), time.monotonic()
        change()
        while True:
            revision, state = state["deck"], self.ask("/api/state")
            if state["deck"] != revision and (new := set(filter(None, self.faces())) - before):
                self.ask(f"/faces/{new.pop()}/724.png")
                return time.monotonic() - start
            time.sleep(0.01)


def main() -> None:
    cards = int(sys.argv[1]) if sys.argv[1:] else 1080
    with tempfile.TemporaryDirectory() as folder:
        deck = write_deck(Path(folder, "deck.csv"), cards)
        command = [sys.executable, "-m", "cardgen", "serve", str(deck), "--port", "0"]
        environment = os.environ | {"CARDGEN_CACHE": str(Path(folder, "cache"))}
        with subprocess.Popen(command, stdout=subprocess.PIPE, text=True, env=environment) as server:
            try:
                assert server.stdout
                preview = Preview(re.findall(r"http://[\d.:]+", server.stdout.readline())[0])
                saves = [preview.seconds_to_picture(lambda: edit_one_card(deck)) for _ in range(_RUNS)]
                handle = preview.ask("/api/edit/open", {"kind": "card", "place": cards // 2})["handle"]
                texts = ("Pay the toll" + "l" * run for run in range(_RUNS))

                def type_a_letter() -> None:
                    preview.ask("/api/edit/draft", {"handle": handle, "values": {"text": next(texts)}})

                keystrokes = [preview.seconds_to_picture(type_a_letter) for _ in range(_RUNS)]
            finally:
                server.terminate()
    for name, times in (("a save", saves), ("a keystroke", keystrokes)):
        median = statistics.median(times)
        print(f"From {name} to the picture, in {cards:,} cards: {median:.2f} s (median of {_RUNS})")


if __name__ == "__main__":
    main()
