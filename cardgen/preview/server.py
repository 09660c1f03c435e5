"""Opens the preview's socket, starts its threads, and ends them.

Layout runs on the calling thread. HTTP, watching and rasterising each have a thread of their own.
"""

import errno
import socket
import sys
import tempfile
import threading
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import TYPE_CHECKING

from cardgen import codes
from cardgen.diagnostics import failure
from cardgen.pipeline.request import Request

if TYPE_CHECKING:
    from starlette.types import ASGIApp

_SWITCH_SECONDS = 0.0005  # how long layout keeps the interpreter from a request
USUAL_PORTS = range(8000, 8020)


def listen(port: int | None) -> socket.socket:
    """Opens a socket that only this computer can reach. Raises CardgenError.

    With None it takes the first of the usual ports that is free, and with 0 any port.
    """
    for number in (*USUAL_PORTS, 0) if port is None else (port,):
        try:
            return socket.create_server(("127.0.0.1", number))
        except OSError as error:
            reason = "is in use" if error.errno == errno.EADDRINUSE else "cannot be used here"
    hint = "Choose another with `--port N`, or leave `--port` out for a free one."
    raise failure(codes.BUSY_PORT, f"Port {number} {reason}.", None, hint)


def address_of(listener: socket.socket) -> str:
    host, port = listener.getsockname()
    return f"http://{host}:{port}/"


def serve(listener: socket.socket, games: Sequence[Path], request: Request, read_only: bool) -> None:
    """Runs the preview until the user asks to stop."""
    # These take a while to import, and the address should be printed before that.
    from cardgen.preview.rasteriser import Rasteriser
    from cardgen.preview.render_loop import RenderLoop
    from cardgen.preview.routes import application

    with ExitStack() as stack:
        stack.callback(sys.setswitchinterval, sys.getswitchinterval())
        sys.setswitchinterval(_SWITCH_SECONDS)
        scratch = stack.enter_context(
            tempfile.TemporaryDirectory(prefix="preview-", ignore_cleanup_errors=True)
        )
        render_loop = RenderLoop(games, request, Path(scratch))
        rasteriser = stack.enter_context(Rasteriser())
        stack.enter_context(_http_thread(listener, application(render_loop, rasteriser, read_only)))
        stack.callback(render_loop.close)  # first, so that no open request keeps the HTTP thread waiting
        render_loop.run()


@contextmanager
def _http_thread(listener: socket.socket, application: "ASGIApp") -> Iterator[None]:
    import uvicorn

    config = uvicorn.Config(
        application,
        lifespan="off",
        ws="none",
        log_config=None,
        log_level="error",
        access_log=False,
        proxy_headers=False,
        server_header=False,
        timeout_graceful_shutdown=2,
    )
    server = uvicorn.Server(config)
    thread = threading.Thread(target=server.run, args=([listener],), daemon=True)
    thread.start()
    try:
        yield
    finally:
        server.should_exit = True
        thread.join()
