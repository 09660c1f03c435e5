"""The files that a document may load: the game's own, the bundled templates and the fonts.

Documents have a made-up address, so that nothing printed depends on where the game's folder is.
"""

import hashlib
import os
import re
from dataclasses import dataclass
from html import escape
from pathlib import Path
from urllib.parse import quote, unquote

from cardgen import codes, files
from cardgen.diagnostics import CardgenError, failure
from cardgen.icons.library import IconLibrary, named_icon
from cardgen.icons.names import IconName
from cardgen.model.prose import Run
from cardgen.render import template_paths
from cardgen.render.fonts import Fonts

SITE = "http://cardgen.invalid/"
BASE_URL = f"{SITE}game/"
_RANGE = re.compile(r"\d[-–/]\d")


def url_of(name: str) -> str:
    """The relative address of a file in the game's folder."""
    return quote(name.replace("\\", "/"))


def run_with_icons(run: Run) -> str:
    """Writes one run of prose as HTML, with an icon as a picture. It is passed to `to_html`."""
    from cardgen.markup.html import run_html  # a worker needs this module, but not the markup

    if run.kind == "icon":
        return f'<img class="icon" src="{url_of(run.target)}" alt="{escape(run.text)}">'
    if run.kind == "amount" and _RANGE.search(run.text) and len(run.text) <= 16:
        return f'<span class="unbroken">{run_html(run)}</span>'
    return run_html(run)


def name_of(url: str) -> str:
    """The name by which the user knows the file at an address."""
    return unquote(url.removeprefix(BASE_URL) if url.startswith(BASE_URL) else url.replace(SITE, "../"))[:200]


def digest(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()[:32]


@dataclass(frozen=True)
class Assets:
    """Maps the addresses in a document to one game's files and fonts."""

    folder: Path
    fonts: Fonts

    def path(self, url: str) -> Path:
        """The file at an address. Raises if it is not one of the game's or a bundled one."""
        for place, font in enumerate(self.fonts.files):
            if url == f"{SITE}fonts/{place}":
                return font.path
        if not url.startswith((SITE, "file:")):
            raise template_paths.on_the_network(url)
        if not url.startswith(BASE_URL):
            message = f"`{name_of(url)}` lies outside the game's folder."
            raise failure(codes.OUTSIDE_FOLDER, message, None, template_paths.COPY_IT)
        name = unquote(url.removeprefix(BASE_URL))
        files.refuse_network_path(name, None)
        if not os.path.lexists(self.folder / name):
            name = unquote(url.removeprefix(BASE_URL).partition("#")[0].partition("?")[0])
        if name.startswith("templates/") and (
            found := template_paths.find(self.folder, name.partition("/")[2])
        ):
            return found
        return files.resolve_in_folder(self.folder, name, None)

    def icon(self, url: str) -> IconName | None:
        """The icon that an address names, as `mdi:sword` does, or None."""
        return named_icon(self.folder, unquote(url.removeprefix(BASE_URL)))

    def read(self, url: str) -> bytes:
        """The bytes of the file or icon at an address. Raises if there is none."""
        icon = self.icon(url)
        return IconLibrary(self.folder).svg(icon) if icon else files.read_bytes(self.path(url))

    def fingerprint(self, url: str) -> str:
        """A digest of the file's content; empty if it cannot be had."""
        try:
            return digest(self.read(url))
        except CardgenError:
            return ""
