"""The preview's socket, which only this computer can reach."""

import errno
import socket

from cardgen import codes
from cardgen.diagnostics import failure

USUAL_PORTS = range(8000, 8020)


def listen(port: int | None) -> socket.socket:
    """With None, the first of the usual ports that is free; with 0, any. Raises CardgenError."""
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
