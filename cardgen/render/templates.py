"""Filling templates. A game's own run in a process apart, where time and memory can be limited."""

from collections.abc import Mapping
from contextlib import suppress
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any

from cardgen import codes, files, limits
from cardgen.diagnostics import Span, failure
from cardgen.render.assets import digest
from cardgen.render.worker import Worker, WorkerDied

if TYPE_CHECKING:
    from cardgen.render.sandbox import Sandbox


class Templates:
    """Contexts hold plain data: strings, `Markup`, numbers, lists and dicts. `shared` is in all of them.

    `compile` and `render` raise `CardgenError`, at the template's line.
    """

    def __init__(self, folder: Path, shared: Mapping[str, object] | None = None) -> None:
        self._folder, self._shared = folder, dict(shared or {})
        self._own = {files.track_dependency(path) for path in files.matching(folder, "templates/**/*")}
        self._confined = any(path.suffix != ".css" for path in (folder / "templates").glob("*"))
        self._worker: Worker | None = None

    def __enter__(self) -> "Templates":
        return self

    def __exit__(self, fault: object, *_: object) -> None:
        try:
            for path in () if fault else self.strays():
                files.track_dependency(path)
        finally:
            self._stop()

    @cached_property
    def key(self) -> str:
        """A digest of `shared` and of the game's templates/."""
        own = sorted((str(path), files.signature(path)) for path in self._own)
        return digest(ascii((self._shared, own)).encode())

    def strays(self) -> set[Path]:
        """The game's files that were included though `key` does not cover them, as by `../`."""
        loaded: set[Path] = set()
        with suppress(WorkerDied):
            loaded = self._worker.call("loaded") if self._worker else loaded
        return {path for path in loaded - self._own if not path.is_relative_to(files.BUNDLED_TEMPLATES)}

    def compile(self, name: str) -> None:
        self._call("compile", name)

    def render(self, name: str, context: Mapping[str, object], subject: str) -> str:
        """`subject` names what is being made, for errors: "the booklet"."""
        return str(self._call("render", name, context, subject))

    @cached_property
    def _here(self) -> "Sandbox":
        from cardgen.render.sandbox import Sandbox

        return Sandbox(self._folder, self._shared)

    def _stop(self) -> None:
        if self._worker:
            self._worker.stop()
            self._worker = None

    def _call(self, method: str, name: str, *arguments: object) -> Any:
        if not self._confined:
            return getattr(self._here, method)(name, *arguments)
        from cardgen.render.sandbox import TOO_SLOW, ConfinedSandbox

        seconds = limits.TEMPLATE_SECONDS
        self._worker = self._worker or Worker().holding(ConfinedSandbox, self._folder, self._shared, seconds)
        try:
            return self._worker.call(method, name, *arguments)
        except WorkerDied:
            self._stop()
            purpose = f" for {arguments[-1]}" if arguments else ""
            message = f"The template `{name}` did not finish{purpose} in {seconds} seconds."
            raise failure(
                codes.OVER_LIMIT, message, Span(str(self._folder / "templates" / name)), TOO_SLOW
            ) from None
