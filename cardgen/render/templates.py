"""Fills templates. A game's own templates run in a worker, where their time and memory can be limited."""

from collections.abc import Iterable, Mapping
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any

from cardgen import files, limits
from cardgen.diagnostics import Diagnostic, Span
from cardgen.model.folder import layers
from cardgen.render import template_paths
from cardgen.render.assets import digest
from cardgen.render.worker_process import in_worker
from cardgen.render.workers import Limit, Remote

if TYPE_CHECKING:
    from cardgen.render.sandbox import Sandbox


class Templates:
    """The templates of one game. Use it in a `with` block.

    A context holds plain data: strings, `Markup`, numbers, lists and dicts. `shared` is in every context.
    `compile` and `render` raise CardgenError, at the template's line. `warnings` collects what was printed
    but does not exist; for that, `card_fields` are the fields that some card has.
    """

    def __init__(
        self, folder: Path, shared: Mapping[str, object] | None = None, card_fields: Iterable[str] = ()
    ) -> None:
        self._folder, self._shared, self._card_fields = folder, dict(shared or {}), sorted(card_fields)
        self.warnings: list[Diagnostic] = []
        self._own = {files.track_dependency(path) for path in files.matching(folder, "templates/**/*")}
        has_own = any(
            path.suffix not in (".css", ".yaml")
            for layer in layers(folder)
            for path in layer.glob("templates/*")
        )
        needs_worker = has_own and not in_worker()
        self._remote = (
            Remote(_sandbox, folder, self._shared, self._card_fields, lays_out=False)
            if needs_worker
            else None
        )

    def __enter__(self) -> "Templates":
        return self

    def __exit__(self, *_: object) -> None:
        if self._remote:
            self._remote.close()

    @cached_property
    def key(self) -> str:
        """A digest of `shared` and of the game's templates/ folder."""
        own = sorted((str(path), files.signature(path)) for path in self._own)
        return digest(ascii((self._shared, self._card_fields, own)).encode())

    def untracked_files(self) -> set[Path]:
        """The game's files that were included though `key` does not cover them, as by `../`."""
        loaded = self._remote.call("loaded", limit=Limit("A template")) if self._remote else set()
        return {path for path in loaded - self._own if not path.is_relative_to(files.BUNDLED_TEMPLATES)}

    def compile(self, name: str) -> None:
        self._call("compile", self._limit(name, ""), name)

    def render(self, name: str, context: Mapping[str, object], subject: str) -> str:
        """Fills a template. `subject` names what is being made, for messages: "the booklet"."""
        text, warnings = self._call("render", self._limit(name, f" for {subject}"), name, context, subject)
        self.warnings += warnings
        return str(text)

    @cached_property
    def _here(self) -> "Sandbox":
        return _sandbox(self._folder, self._shared, self._card_fields)

    def _limit(self, name: str, purpose: str) -> Limit:
        job, span = f"The template `{name}`{purpose}", Span(f"{self._folder / 'templates'}/{name}")
        return Limit(job, limits.TEMPLATE_SECONDS, limits.TEMPLATE_BYTES, span, template_paths.TOO_SLOW)

    def _call(self, method: str, limit: Limit, *arguments: object) -> Any:
        if self._remote:
            # The sandbox applies the limit itself, and can name the line. This one also covers starting up.
            return self._remote.call(
                method, limit, *arguments, limit=limit._replace(seconds=limit.seconds + 30)
            )
        return getattr(self._here, method)(limit, *arguments)


def _sandbox(folder: Path, shared: Mapping[str, object], card_fields: list[str]) -> "Sandbox":
    from cardgen.render.sandbox import Sandbox  # Jinja is slow to import, and a cached build needs none

    return Sandbox(folder, shared, card_fields)
