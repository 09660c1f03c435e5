"""Loads every file that a document asks for. It never opens a connection."""

import base64
import os
from pathlib import Path
from typing import Any
from urllib.parse import unquote_to_bytes

from cardgen import codes, files
from cardgen.diagnostics import CardgenError, Diagnostic
from cardgen.model.sizes import Size
from cardgen.render import images, template_paths, weasy
from cardgen.render.assets import Assets, digest, name_of

_FONT_SIGNATURES = (b"\0\1\0\0", b"OTTO", b"true", b"ttcf", b"wOFF", b"wOF2")
_PLACEHOLDER = "draft.svg"


class Fetcher:
    """Stands in for WeasyPrint's `URLFetcher`, and records what it loads and refuses.

    WeasyPrint swallows some refusals, so they are kept in `refused`. `loaded` has a digest of each file,
    by address. Pictures are reduced to cover `largest`, and kept in `store` for other processes. With
    `draft`, a bad picture becomes a placeholder, and is noted in `replaced`.
    """

    _fail_on_errors = False

    def __init__(self, assets: Assets, largest: Size, draft: bool, store: Path | None) -> None:
        self._assets, self._largest, self.draft, self._store = assets, largest, draft, store
        self.requested: list[str] = []
        self.loaded: dict[str, str] = {}
        self.refused: dict[str, Diagnostic] = {}
        self.replaced: dict[str, Diagnostic] = {}
        self.sources: dict[str, str] = {}  # stylesheets and drawings, which may name further files
        self.icons: dict[str, str] = {}  # the SVG of each icon that was asked for by name

    def __call__(self, url: str) -> Any:
        self.requested.append(url)
        try:
            body, kind = self._content(url)
        except CardgenError as error:
            found = error.diagnostics[0]
            mendable = found.code in (codes.MISSING_FILE, codes.BAD_IMAGE) and not url.lower().endswith(
                ".css"
            )
            if not (self.draft and mendable):
                self.refused[url] = found
                raise
            self.replaced[url] = found
            drawing = template_paths.read_text(files.BUNDLED_TEMPLATES / _PLACEHOLDER)
            body, kind = self._assets.fonts.rewrite_font_names(drawing), "image/svg+xml"
        return weasy.load().urls.URLFetcherResponse(url, body, {"Content-Type": kind})

    def _content(self, url: str) -> tuple[bytes | str, str]:
        if url.startswith("data:"):
            name, (head, _, payload) = "data:", url.partition(",")
            data = unquote_to_bytes(payload)
            data = base64.b64decode(data + b"==") if head.endswith("base64") else data
        else:
            name, self.loaded[url] = name_of(url), ""
            data = self._assets.read(url)
            self.loaded[url] = digest(data)
            if self._assets.icon(url):
                self.icons[url] = data.decode()
            elif (path := self._assets.path(url)).suffix.lower() == ".css":
                self.sources[url] = template_paths.read_text(path)
                return self._assets.fonts.rewrite_font_names(self.sources[url]), "text/css"
        if data.startswith(_FONT_SIGNATURES):
            return data, "font/ttf"
        if images.is_svg(data):
            self.sources[url] = data.decode(errors="replace")
            drawing = images.prepared(name, data, self._largest).decode("latin-1")
            return self._assets.fonts.rewrite_font_names(drawing).encode("latin-1"), "image/svg+xml"
        return self._raster(name, data, self._largest), "image/*"

    def reduced(self, url: str, size: Size) -> bytes:
        """A picture that has been loaded, with only the pixels that it needs to print at `size`."""
        original = files.read_bytes(self._assets.path(url)) if url in self.loaded else b""
        # A JPEG is quick to read at a fraction of its size. Any other starts from its prepared copy.
        data = original if original.startswith(b"\xff\xd8") else self._content(url)[0]
        assert isinstance(data, bytes)
        return self._raster(name_of(url), data, size)

    def _raster(self, name: str, data: bytes, size: Size) -> bytes:
        if not self._store:
            return images.prepared(name, data, size)
        kept = self._store / digest(f"{digest(data)}{tuple(size)}".encode())
        if not kept.exists():
            unfinished = kept.with_suffix(f".{os.getpid()}")
            unfinished.write_bytes(images.prepared(name, data, size))
            unfinished.replace(kept)
        return kept.read_bytes()
