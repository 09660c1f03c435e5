"""The routes that change files, or prepare to. Each needs the token, and the preview's own page."""

import secrets
from collections.abc import Awaitable, Callable
from typing import Any

from starlette.concurrency import run_in_threadpool
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from cardgen.diagnostics import CardgenError
from cardgen.edit.history import ChangedOnDisk
from cardgen.edit.source_file import CannotEdit
from cardgen.preview import layout_view, play_view
from cardgen.preview.editor import Editor
from cardgen.preview.http import body_of, json_response, member
from cardgen.preview.render_loop import RenderLoop

Body = dict[str, Any]
TOKEN_HEADER = "x-cardgen-token"


def edit_routes(render_loop: RenderLoop, editor: Editor) -> list[Route]:
    def route(path: str, work: Callable[[Body], object], writes: bool = True) -> Route:
        return Route(path, _endpoint(editor, work, writes), methods=["POST"])

    def open_(body: Body) -> object:
        if (kind := body.get("kind")) not in ("card", "rule"):
            raise HTTPException(400, "Send `kind` as `card` or `rule`.")
        place = None if body.get("place") is None else member(body, "place", int)
        return editor.open(kind, member(body, "id", str, ""), place)

    def place_box(body: Body) -> object:
        moved = render_loop.submit(lambda: layout_view.moved_box(render_loop.session, body)).result()
        return {"version": editor.place_box(*moved, member(body, "version", str))}

    def use_layout(body: Body) -> None:
        editor.set_entry(
            "the layout", *layout_view.layout_entry(render_loop.session, member(body, "deck", str, ""))
        )
        render_loop.try_layout("")

    def save_example(body: Body) -> object:
        id_, example = render_loop.submit(lambda: play_view.example_of(render_loop.session, body)).result()
        editor.set_entry(f"the example {id_}", ["examples", id_], example)
        return {"id": id_}

    return [
        route("/api/edit/open", open_, writes=False),
        route("/api/edit/draft", lambda body: editor.draft(member(body, "handle", str), _values(body))),
        route("/api/edit/discard", lambda _: render_loop.show_draft(None)),
        route("/api/edit/save", lambda body: editor.save(member(body, "handle", str), _values(body))),
        route("/api/edit/undo", lambda _: editor.undo()),
        route("/api/edit/box", place_box),
        route("/api/edit/layout", use_layout),
        route("/api/edit/example", save_example),
    ]


def _endpoint(
    editor: Editor, work: Callable[[Body], object], writes: bool
) -> Callable[[Request], Awaitable[Response]]:
    def locked(body: Body) -> Response:
        try:
            with editor.lock:
                return json_response(work(body) or {})
        except CannotEdit as reason:
            return json_response({"reason": str(reason), "stale": isinstance(reason, ChangedOnDisk)}, 409)
        except CardgenError as error:
            return json_response({"reason": error.diagnostics[0].message, "stale": False}, 409)

    async def endpoint(request: Request) -> Response:
        token = request.headers.get(TOKEN_HEADER, "").encode()
        # A browser always names the page that posts. `OriginCheck` has seen that it is ours.
        if not secrets.compare_digest(token, editor.token.encode()) or "origin" not in request.headers:
            raise HTTPException(403, "Only the preview's own page may edit.")
        if writes and editor.read_only:
            raise HTTPException(403, "This preview was started with --read-only.")
        return await run_in_threadpool(locked, await body_of(request))

    return endpoint


def _values(body: Body) -> dict[str, str]:
    values = member(body, "values", dict)
    if not all(isinstance(value, str) for value in values.values()):
        raise HTTPException(400, "Send each value as a text.")
    return values
