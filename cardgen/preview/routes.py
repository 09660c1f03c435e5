"""The preview's HTTP routes. No address is turned into a path: each is looked up among what we made."""

import asyncio
import json
import secrets
from collections.abc import AsyncIterator
from concurrent.futures import Future
from dataclasses import replace
from pathlib import Path
from typing import Any

import pikepdf
import pypdfium2
from starlette.applications import Starlette
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import FileResponse, Response, StreamingResponse
from starlette.routing import Route
from starlette.types import ASGIApp

from cardgen.diagnostics import CardgenError
from cardgen.pipeline.request import print_overrides
from cardgen.preview import views
from cardgen.preview.documents import RenderedDocument
from cardgen.preview.origin_check import OriginCheck
from cardgen.preview.rasteriser import Rasteriser
from cardgen.preview.render_loop import RenderLoop

_STATIC = Path(__file__).parent / "static"
_TYPES = {".html": "text/html", ".css": "text/css", ".js": "text/javascript", ".svg": "image/svg+xml"}
_LARGEST_BODY = 2**20
_WIDTHS = range(16, 4097)
_CACHE_FOR_A_DAY = {"Cache-Control": "private, max-age=86400, immutable"}


def application(render_loop: RenderLoop, rasteriser: Rasteriser) -> ASGIApp:
    handlers = _Handlers(render_loop, rasteriser)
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
    ]
    return OriginCheck(Starlette(routes=routes))


class _Handlers:
    def __init__(self, render_loop: RenderLoop, rasteriser: Rasteriser) -> None:
        self._render_loop, self._rasteriser = render_loop, rasteriser
        self._static = {path.name: path for path in _STATIC.iterdir() if path.suffix in _TYPES}
        self._run = secrets.token_hex(6)  # tells this preview from an earlier one on the same port

    async def static(self, request: Request) -> Response:
        if not (path := self._static.get(request.path_params.get("name", "index.html"))):
            raise HTTPException(404)
        return Response(path.read_bytes(), media_type=_TYPES[path.suffix])

    async def state(self, _: Request) -> Response:
        return _json(self._state())

    async def events(self, _: Request) -> Response:
        return StreamingResponse(self._states(), media_type="text/event-stream")

    async def cards(self, _: Request) -> Response:
        return _json(views.cards_of(self._render_loop.session))

    async def document(self, request: Request) -> Response:
        return _json(views.document_of(await self._made(request)))

    async def choose(self, request: Request) -> Response:
        """Sets any of `game` (its place in the list), `variants`, `paper` and `backs`."""
        render_loop, body = self._render_loop, await _body(request)
        if "game" in body:
            if not isinstance(body["game"], int) or body["game"] not in range(len(render_loop.games)):
                raise HTTPException(400, "There is no such game.")
            render_loop.open(render_loop.games[body["game"]])
            return _json(self._state())
        chosen, game = render_loop.session.request.load, render_loop.session.game
        if "variants" in body:
            variants = _names(body["variants"])
            is_default = game and set(variants) == set(game.definition.default_variants)
            chosen = replace(chosen, variants=None if is_default else variants)
        typed = {name: body[name] for name in ("paper", "backs") if name in body}
        try:
            overrides = print_overrides({name: value for name, value in typed.items() if value != ""})
        except CardgenError as error:
            raise HTTPException(400, error.diagnostics[0].message) from None
        kept = {name: value for name, value in chosen.print.items() if name not in typed}
        render_loop.choose(replace(chosen, print={**render_loop.request.load.print, **kept, **overrides}))
        return _json(self._state())

    async def set_in_view(self, request: Request) -> Response:
        """Notes which cards are on the screen, so that they are laid out first."""
        self._render_loop.session.in_view = frozenset(_names((await _body(request)).get("cards")))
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
        path = made.document.path
        return FileResponse(path, media_type="application/pdf", filename=path.name)

    def _state(self) -> dict[str, Any]:
        return {"run": self._run, **views.state_of(self._render_loop)}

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
        made = await asyncio.wrap_future(self._render_loop.request_document(request.path_params["name"]))
        if not made:
            failed = self._render_loop.session.failed
            raise HTTPException(409, "Mend the errors first.") if failed else HTTPException(404)
        return made


def _json(data: object) -> Response:
    return Response(json.dumps(data), media_type="application/json")  # in ASCII, so any text can be sent


async def _body(request: Request) -> dict[str, Any]:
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


def _names(sent: object) -> tuple[str, ...]:
    if not isinstance(sent, list) or not all(isinstance(name, str) for name in sent):
        raise HTTPException(400, "Send a list of ids.")
    return tuple(dict.fromkeys(sent))


def _width(request: Request) -> int:
    if (width := int(request.path_params["width"])) not in _WIDTHS:
        raise HTTPException(404)
    return width


async def _image(png: Future[bytes]) -> Response:
    try:
        return Response(await asyncio.wrap_future(png), headers=_CACHE_FOR_A_DAY, media_type="image/png")
    except (OSError, pikepdf.PdfError, pypdfium2.PdfiumError):  # a newer render has taken its place
        raise HTTPException(404) from None
