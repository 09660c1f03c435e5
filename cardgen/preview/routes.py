"""The preview's HTTP routes. No address is turned into a path: each is looked up among what we made."""

import asyncio
import json
import secrets
import sys
from collections.abc import AsyncIterator, Awaitable, Callable
from concurrent.futures import Future
from dataclasses import replace
from pathlib import Path
from typing import Any

import pikepdf
import pypdfium2
from starlette.applications import Starlette
from starlette.exceptions import HTTPException
from starlette.middleware import Middleware
from starlette.requests import ClientDisconnect, Request
from starlette.responses import FileResponse, Response, StreamingResponse
from starlette.routing import Route
from starlette.types import ASGIApp, Receive, Scope, Send

from cardgen.diagnostics import CardgenError
from cardgen.internal_errors import internal_error
from cardgen.pipeline.request import print_overrides
from cardgen.preview import game_views, layout_view, play_view, views
from cardgen.preview.documents import RenderedDocument
from cardgen.preview.edit_routes import edit_routes
from cardgen.preview.editor import Editor
from cardgen.preview.http import body_of, json_response, member, names
from cardgen.preview.origin_check import OriginCheck
from cardgen.preview.rasteriser import Rasteriser
from cardgen.preview.render_loop import Closed, RenderLoop
from cardgen.preview.session import Session
from cardgen.render.layouts.paths import bundled_names
from cardgen.translation.catalogue import LANGUAGE

Endpoint = Callable[[Request], Awaitable[Response]]
_STATIC = Path(__file__).parent / "static"
_TYPES = {".html": "text/html", ".css": "text/css", ".js": "text/javascript", ".svg": "image/svg+xml"}
_WIDTHS = range(16, 4097)
_CACHE_FOR_A_DAY = {"Cache-Control": "private, max-age=86400, immutable"}


def application(render_loop: RenderLoop, rasteriser: Rasteriser, read_only: bool) -> ASGIApp:
    editor = Editor(render_loop, read_only)
    handlers = _Handlers(render_loop, rasteriser, editor)

    def at_once(view: Callable[[Session, Request], object]) -> Endpoint:
        """Answers from what the session holds now, without waiting for a render."""

        async def endpoint(request: Request) -> Response:
            return json_response(await asyncio.to_thread(view, render_loop.session, request))

        return endpoint

    def in_turn(view: Callable[[Session, dict[str, Any]], object]) -> Endpoint:
        """Answers on the render thread, which alone may run the engine or compose an edition."""

        async def endpoint(request: Request) -> Response:
            body = await body_of(request) if request.method == "POST" else {}
            return json_response(
                await asyncio.wrap_future(render_loop.submit(lambda: view(render_loop.session, body)))
            )

        return endpoint

    def stats(session: Session, body: dict[str, Any]) -> object:
        return game_views.stats_of(
            session, member(body, "where", str, ""), max(member(body, "draw", int, 0), 0)
        )

    def boxes(session: Session, body: dict[str, Any]) -> object:
        return layout_view.boxes_of(session, member(body, "card", str))

    routes = [
        Route("/", handlers.static),
        Route("/static/{name}", handlers.static),
        Route("/api/state", handlers.state),
        Route("/api/events", handlers.events),
        Route("/api/cards", handlers.cards),
        Route("/api/documents/{name}", handlers.document),
        Route("/api/choice", handlers.choose, methods=["POST"]),
        Route("/api/in-view", handlers.set_in_view, methods=["POST"]),
        Route("/faces/{key}/{width:int}.png", handlers.face),
        Route("/pages/{run}/{render:int}/{name}/{page:int}/{width:int}.png", handlers.page),
        Route("/download/{name}", handlers.download),
        Route("/api/rules", at_once(lambda session, _: game_views.rules_of(session))),
        Route("/api/completions", at_once(lambda session, _: game_views.completions_of(session))),
        Route(
            "/api/icons/{words}",
            at_once(lambda s, asked: game_views.icons_named(s, asked.path_params["words"])),
        ),
        Route("/api/stats", in_turn(stats), methods=["POST"]),
        Route("/api/review", in_turn(lambda session, _: game_views.review_of(session))),
        Route("/api/boxes", in_turn(boxes), methods=["POST"]),
        Route("/api/play", in_turn(lambda session, _: play_view.setup_of(session))),
        Route("/api/play", in_turn(play_view.run_of), methods=["POST"]),
        *edit_routes(render_loop, editor),
    ]
    return OriginCheck(Starlette(routes=routes, middleware=[Middleware(_InternalErrors)]))


class _InternalErrors:
    """Middleware that answers an unexpected exception as an internal error, with no bare traceback."""

    def __init__(self, app: ASGIApp) -> None:
        self._app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        try:
            await self._app(scope, receive, send)
        except (Closed, ClientDisconnect):
            await Response(status_code=503)(scope, receive, send)
        except Exception as error:
            diagnostic = internal_error(error)
            print(diagnostic, file=sys.stderr)
            await json_response({"reason": diagnostic.message}, 500)(scope, receive, send)


class _Handlers:
    def __init__(self, render_loop: RenderLoop, rasteriser: Rasteriser, editor: Editor) -> None:
        self._editor = editor
        self._render_loop, self._rasteriser = render_loop, rasteriser
        self._static = {path.name: path for path in _STATIC.iterdir() if path.suffix in _TYPES}
        self._run = secrets.token_hex(6)  # tells this preview from an earlier one on the same port

    async def static(self, request: Request) -> Response:
        if not (path := self._static.get(request.path_params.get("name", "index.html"))):
            raise HTTPException(404)
        return Response(path.read_bytes(), media_type=_TYPES[path.suffix])

    async def state(self, _: Request) -> Response:
        return json_response(self._state())

    async def events(self, _: Request) -> Response:
        return StreamingResponse(self._states(), media_type="text/event-stream")

    async def cards(self, _: Request) -> Response:
        return json_response(views.cards_of(self._render_loop.session))

    async def document(self, request: Request) -> Response:
        return json_response(views.document_of(await self._made(request)))

    async def choose(self, request: Request) -> Response:
        """Sets any of `game` (by its place), `variants`, `language`, `layout`, `paper` and `backs`."""
        render_loop, body = self._render_loop, await body_of(request)
        if "game" in body:
            if not isinstance(body["game"], int) or body["game"] not in range(len(render_loop.games)):
                raise HTTPException(400, "There is no such game.")
            render_loop.open(render_loop.games[body["game"]])
            return json_response(self._state())
        chosen, game = render_loop.session.request.load, render_loop.session.game
        if "language" in body:
            if not isinstance(body["language"], str) or not LANGUAGE.fullmatch(body["language"] or "en"):
                raise HTTPException(400, "There is no such language.")
            chosen = replace(chosen, languages=(body["language"],) if body["language"] else ())
        if "layout" in body:
            if body["layout"] not in ["", *bundled_names()]:
                raise HTTPException(400, "There is no such layout.")
            render_loop.try_layout(body["layout"])
        if "variants" in body:
            variants = names(body["variants"])
            is_default = game and set(variants) == set(game.definition.default_variants)
            chosen = replace(chosen, variants=None if is_default else variants)
        typed = {name: body[name] for name in ("paper", "backs") if name in body}
        try:
            overrides = print_overrides({name: value for name, value in typed.items() if value != ""})
        except CardgenError as error:
            raise HTTPException(400, error.diagnostics[0].message) from None
        kept = {name: value for name, value in chosen.print.items() if name not in typed}
        render_loop.choose(replace(chosen, print={**render_loop.request.load.print, **kept, **overrides}))
        return json_response(self._state())

    async def set_in_view(self, request: Request) -> Response:
        """Notes which cards are on the screen, so that they are laid out first."""
        self._render_loop.session.in_view = frozenset(names((await body_of(request)).get("cards")))
        return Response(status_code=204)

    async def face(self, request: Request) -> Response:
        face, width = self._render_loop.session.deck.faces.get(request.path_params["key"]), _width(request)
        if not face:
            raise HTTPException(404)
        return await _image(self._rasteriser.face(face, width))

    async def page(self, request: Request) -> Response:
        asked = request.path_params
        made = self._render_loop.session.documents.made.get(asked["name"])
        if not made or made.revision != asked["render"] or not 1 <= asked["page"] <= len(made.pages):
            raise HTTPException(404)
        return await _image(self._rasteriser.page(made.document.path, asked["page"] - 1, _width(request)))

    async def download(self, request: Request) -> Response:
        """Sends a PDF. Like a build, it gives none while there are errors."""
        made, session = await self._made(request), self._render_loop.session
        if session.failed or not session.good or made.revision != session.good.revision:
            raise HTTPException(409, "Mend the errors first.")
        if session.draft:
            raise HTTPException(409, "Save or discard the edit first.")
        path = made.document.path
        return FileResponse(path, media_type="application/pdf", filename=path.name)

    def _state(self) -> dict[str, Any]:
        editor = self._editor
        editing = {"token": editor.token, "read_only": editor.read_only, "undo": editor.history.last}
        return {"run": self._run, **editing, **views.state_of(self._render_loop)}

    async def _states(self) -> AsyncIterator[str]:
        loop, changed = asyncio.get_running_loop(), asyncio.Event()

        def wake() -> None:
            if not loop.is_closed():
                loop.call_soon_threadsafe(changed.set)

        with self._render_loop.subscribe(wake):
            while not self._render_loop.closed:
                yield f"retry: 1000\ndata: {json.dumps(self._state())}\n\n"
                await changed.wait()
                changed.clear()

    async def _made(self, request: Request) -> RenderedDocument:
        render_loop, name = self._render_loop, request.path_params["name"]
        made = await asyncio.wrap_future(render_loop.submit(lambda: render_loop.session.document(name)))
        if not made:
            failed = self._render_loop.session.failed
            raise HTTPException(409, "Mend the errors first.") if failed else HTTPException(404)
        return made


def _width(request: Request) -> int:
    if (width := int(request.path_params["width"])) not in _WIDTHS:
        raise HTTPException(404)
    return width


async def _image(png: Future[bytes]) -> Response:
    try:
        return Response(await asyncio.wrap_future(png), headers=_CACHE_FOR_A_DAY, media_type="image/png")
    except (OSError, pikepdf.PdfError, pypdfium2.PdfiumError):  # a newer render has taken its place
        raise HTTPException(404) from None
