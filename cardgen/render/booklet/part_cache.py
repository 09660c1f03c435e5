"""Keeps laid-out parts between builds, one file each. Whatever goes wrong with a file is only a miss."""

import json
import os
from contextlib import suppress
from dataclasses import astuple
from pathlib import Path
from typing import Any

from cardgen import files, limits
from cardgen.diagnostics import Diagnostic
from cardgen.install_fingerprint import install_fingerprint
from cardgen.render.assets import digest
from cardgen.render.booklet.jobs import Bookmark, Job, PageFacts, Part, Setup, Unplaced

_SHARE_OF_THE_CACHE = 4


class PartCache:
    """The cache for one document.

    A part's key covers its job, its setup, the game's stylesheets and fonts, and cardgen itself. The pictures
    that it shows are known only after layout, so their digests are stored with it and compared on reading.
    """

    def __init__(self, setup: Setup) -> None:
        self._assets, self._folder = setup.assets, files.cache_folder() / "booklets"
        own = [
            *files.matching(self._assets.folder, "templates/**/*.css"),
            *(f.path for f in self._assets.fonts.own),
        ]
        signatures = [(str(path), files.signature(files.track_dependency(path))) for path in own]
        about = [value for name, value in vars(setup).items() if name != "assets"]
        self._salt = ascii((install_fingerprint(), about, signatures, self._assets.fonts.css()))
        self._fingerprints: dict[str, str] = {}

    def find(self, job: Job) -> Part | None:
        """The part that this job gave before, if all the files that it shows are as they were."""
        path = self._path(job)
        try:
            seal, _, stored = path.read_bytes().partition(b"\n")
        except OSError:
            return None
        if seal.decode("latin-1") != digest(path.name.encode() + stored):
            return None
        facts, _, pdf = stored.partition(b"\n")
        part = _decoded(json.loads(facts), pdf)
        if any(self._fingerprint(url) != known for url, known in part.loaded.items()):
            return None
        with suppress(OSError):
            os.utime(path)  # the oldest go first
        return part

    def keep(self, job: Job, part: Part) -> None:
        """Stores a part, unless it has errors."""
        if any(each.diagnostic.severity == "error" for each in part.diagnostics):
            return
        path = self._path(job)
        facts = json.dumps([part.pages, part.diagnostics, part.loaded], default=astuple)
        stored = facts.encode() + b"\n" + part.pdf
        with suppress(OSError):
            self._folder.mkdir(parents=True, exist_ok=True)
            unfinished = path.with_suffix(f".{os.getpid()}")
            unfinished.write_bytes(digest(path.name.encode() + stored).encode() + b"\n" + stored)
            unfinished.replace(path)

    def trim(self) -> None:
        """Removes the parts that have gone longest unused, until the rest fit their share of the cache."""
        with suppress(OSError):
            stored = sorted(
                (-each.stat().st_mtime, each.stat().st_size, each.path) for each in os.scandir(self._folder)
            )
            total = 0
            for _, size, path in stored:
                total += size
                if total > limits.CACHE_BYTES // _SHARE_OF_THE_CACHE:
                    Path(path).unlink()

    def _path(self, job: Job) -> Path:
        return self._folder / digest(json.dumps([self._salt, *vars(job).values()]).encode())

    def _fingerprint(self, url: str) -> str:
        if url not in self._fingerprints:
            self._fingerprints[url] = self._assets.fingerprint(url)
        return self._fingerprints[url]


def _decoded(facts: Any, pdf: bytes) -> Part:
    pages, diagnostics, loaded = facts
    return Part(
        pdf,
        [
            PageFacts(anchors, targets, [Bookmark(*each) for each in marks], *rest)
            for anchors, targets, marks, *rest in pages
        ],
        [Unplaced(Diagnostic.from_stored(found), *rest) for found, *rest in diagnostics],
        loaded,
    )
