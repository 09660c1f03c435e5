"""Reads the JSON of a request, and writes that of an answer."""

import json
from typing import Any, TypeVar

from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import Response

T = TypeVar("T")
_LARGEST_BODY = 4 * 2**20


def json_response(data: object, status: int = 200) -> Response:
    return Response(
        json.dumps(data), status, media_type="application/json"
    )  # in ASCII, so any text can be sent


async def body_of(request: Request) -> dict[str, Any]:
    """Returns the JSON object that was posted."""
    if request.headers.get("content-type", "").partition(";")[0] != "application/json":
        raise HTTPException(415)  # which a form on another site cannot send
    data = b""
    async for chunk in request.stream():
        if len(data := data + chunk) > _LARGEST_BODY:
            raise HTTPException(413)
    try:
        body = json.loads(data)
    except (ValueError, RecursionError):
        body = None
    if not isinstance(body, dict):
        raise HTTPException(400, "Send a JSON object.")
    return body


def member(body: dict[str, Any], key: str, kind: type[T], default: T | None = None) -> T:
    """Returns one member of a posted object, which must be of this type."""
    if not isinstance(value := body.get(key, default), kind):
        raise HTTPException(400, f"Send `{key}` as a {kind.__name__}.")
    return value


def names(sent: object) -> tuple[str, ...]:
    """Returns a posted list of ids, without repeats."""
    if not isinstance(sent, list) or not all(isinstance(name, str) for name in sent):
        raise HTTPException(400, "Send a list of ids.")
    return tuple(dict.fromkeys(sent))
