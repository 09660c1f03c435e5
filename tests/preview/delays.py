"""Random pauses in the preview and in its tests, to bring out races. `make races` turns them on.

Run as a module, this is `cardgen` with the pauses in it.
"""

import asyncio
import os
import random
import time

LONGEST = float(os.environ.get("CARDGEN_TEST_DELAY", 0))  # seconds


def _some_seconds():
    return random.choice([0, 0, LONGEST / 4, LONGEST])


def pause():
    time.sleep(_some_seconds())


def _delay(owner, name):
    real = getattr(owner, name)

    def delayed(*arguments, **options):
        pause()
        try:
            return real(*arguments, **options)
        finally:
            pause()

    setattr(owner, name, delayed)


def _delay_answers(application):
    real = application.__call__

    async def delayed(self, scope, receive, send):
        async def send_later(message):
            await asyncio.sleep(_some_seconds())
            await send(message)

        if scope["type"] != "http" or scope["path"].startswith("/static/"):
            return await real(self, scope, receive, send)
        await asyncio.sleep(_some_seconds())
        return await real(self, scope, receive, send_later)

    application.__call__ = delayed


if __name__ == "__main__":
    from starlette.applications import Starlette

    from cardgen.__main__ import main
    from cardgen.edit import history
    from cardgen.preview import session

    _delay_answers(Starlette)
    _delay(session.Session, "refresh")
    _delay(session, "render_faces")
    _delay(history, "_write")
    main()
