"""A real `cardgen serve` process, and a plain HTTP client for it."""

import http.client
import io
import json
import os
import re
import signal
import subprocess
import sys
import time
from contextlib import closing
from typing import NamedTuple

from PIL import Image

from tests.preview import delays

PATIENCE = 45  # seconds before a test gives up; none asserts on time

HARBOUR = """\
title: Harbour
back: {title: Weather}
values: {toll: 3}
cards:
  - {id: fog, title: Fog, count: 2, text: Pay $toll coins.}
  - {id: gale, title: Gale, text: Ships lose a sail., flavour: Café talk}
  - {id: calm, title: Calm, text: Nothing moves.}
rules:
  - {id: tolls, title: Tolls, text: A ship pays $toll coins., summary: Pay $toll.}
variants:
  dear: {title: Dear tolls, excludes: [free], patches: [{set: values.toll, to: 9}]}
  free: {title: Free passage, patches: [{set: values.toll, to: 0}]}
"""


class Answer(NamedTuple):
    status: int
    headers: http.client.HTTPMessage
    body: bytes

    def json(self):
        assert self.status == 200, self.body
        return json.loads(self.body)

    def image(self):
        assert self.status == 200, self.body
        return Image.open(io.BytesIO(self.body)).convert("RGB")


def command(*arguments):
    program = delays.__name__ if delays.LONGEST else "cardgen"
    return [sys.executable, "-m", program, "serve", *map(str, arguments)]


def png(colour):
    encoded = io.BytesIO()
    Image.new("RGB", (700, 500), colour).save(encoded, "PNG")
    return encoded.getvalue()


def edit(path, old, new):
    """Saves as many editors do: a new file takes the old one's name."""
    text = path.read_text("utf-8")
    assert old in text
    saved = path.with_name(f".{path.name}.new")
    saved.write_text(text.replace(old, new), "utf-8")
    saved.replace(path)
    delays.pause()


def eventually(look):
    deadline = time.monotonic() + PATIENCE
    while not (seen := look()):
        assert time.monotonic() < deadline, "It never happened."
        time.sleep(0.03)
    return seen


class Preview:
    def __init__(self, temporary, *arguments):
        self.temporary = temporary
        self.process = subprocess.Popen(
            command("--port", 0, *arguments),
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            text=True,
            env=os.environ | {"TMPDIR": str(temporary)},
            start_new_session=True,
        )
        said = re.search(r"http://127\.0\.0\.1:(\d+)/", self.process.stdout.readline())
        assert said, self.process.communicate()[1]
        self.address, self.port = said[0], int(said[1])

    def ask(self, path, method="GET", body=None, **headers):
        headers = {name.replace("_", "-"): value for name, value in headers.items()}
        with closing(http.client.HTTPConnection("127.0.0.1", self.port, timeout=PATIENCE)) as connection:
            connection.request(method, path, body, headers)
            response = connection.getresponse()
            return Answer(response.status, response.headers, response.read())

    def post(self, path, data, **headers):
        return self.ask(path, "POST", json.dumps(data), **{"Content_Type": "application/json", **headers})

    def edit(self, action, data, **headers):
        """Posts as the preview's own page does."""
        own = {"Origin": self.address.rstrip("/"), "X_Cardgen_Token": self.ask("/api/state").json()["token"]}
        return self.post(
            f"/api/edit/{action}", data, **{k: v for k, v in (own | headers).items() if v is not None}
        )

    def settled(self, holds=lambda _: True):
        """The state, once the server is idle and `holds` is true of it.

        `holds` may ask the server more, so the state must be the same after it.
        """

        def look():
            state = self.ask("/api/state").json()
            return not state["busy"] and holds(state) and state == self.ask("/api/state").json() and state

        return eventually(look)

    def cards(self):
        return {card["id"]: card for card in self.ask("/api/cards").json()["cards"]}

    def settled_cards(self, holds=lambda _: True):
        """The cards of an idle server, once `holds` is true of them."""
        seen = []
        self.settled(lambda _: seen.append(self.cards()) or holds(seen[-1]))
        return seen[-1]

    def after(self, change):
        """Makes the change, and gives the cards once a face is different and the server is idle."""

        def keys(cards):
            return {id_: card["front"] and card["front"]["key"] for id_, card in cards.items()}

        before = keys(self.settled_cards())
        change()
        return self.settled_cards(lambda cards: keys(cards) != before)

    def stop(self, number=signal.SIGINT):
        """Signals the whole group, as a terminal does. Gives what was written to standard error."""
        if self.process.poll() is None:
            os.killpg(self.process.pid, number)
        try:
            return self.process.communicate(timeout=PATIENCE)[1]
        finally:
            self.process.kill()
