"""Which faces of a batch each file or complaint belongs to, so that an edit or a fault touches only those."""

import re
from collections.abc import Iterator
from functools import cached_property
from html import unescape
from pathlib import Path
from urllib.parse import unquote

from cardgen import codes
from cardgen.diagnostics import Diagnostic
from cardgen.render import template_paths
from cardgen.render.assets import SITE, name_of
from cardgen.render.faces import boxes
from cardgen.render.faces.boxes import Box
from cardgen.render.faces.records import Design, Problem, Proof
from cardgen.render.html_renderer import HtmlRenderer

_QUOTED = re.compile(r"`([^`]+)`")


def problem_of(found: Diagnostic, folder: Path) -> Problem:
    place = None
    if found.span:
        path = Path(found.span.file)
        name = path.relative_to(folder) if path.is_relative_to(folder) else path
        place = (name.as_posix(), found.span.line, found.span.column)
    return Problem(
        found.severity, found.code, found.message, tuple(hint.message for hint in found.hints), place
    )


def attribute_complaints(proofs: dict[Design, Proof], complaints: list[Diagnostic], folder: Path) -> None:
    """A stylesheet's complaint is every face's. Any other belongs to the faces that hold what it quotes."""
    for problem in dict.fromkeys(problem_of(found, folder) for found in complaints):
        quoted = _QUOTED.search(problem.message)
        holding = [
            proof
            for design, proof in proofs.items()
            if problem.place or (quoted and _bare(quoted[1]) in _bare(_source_of(design)))
        ]
        for proof in holding or proofs.values():
            proof.problems.append(problem)
            proof.blamed_in_doubt |= not holding and len(proofs) > 1


def attribute_files(proofs: dict[Design, Proof], faces: dict[Design, Box], typesetter: HtmlRenderer) -> None:
    fetcher, users = typesetter.fetcher, _Users(faces, typesetter)
    for url in {**fetcher.loaded, **fetcher.refused, **fetcher.replaced}:
        using = [proofs[design] for design in users.of(url)]
        for proof in using if url in fetcher.loaded else ():
            proof.needs[url] = fetcher.loaded[url]
        if found := fetcher.refused.get(url) or fetcher.replaced.get(url):
            problem = problem_of(found, typesetter.assets.folder)
            if url in fetcher.replaced:
                problem = problem._replace(severity="warning")
            elif found.code in (codes.MISSING_FILE, codes.BAD_IMAGE):
                problem = problem._replace(hints=(*problem.hints, template_paths.DRAFT))
            for proof in using:
                proof.problems.append(problem)


class _Users:
    """It depends on no other face of the batch, so that a face has one key however it came to be made."""

    def __init__(self, faces: dict[Design, Box], typesetter: HtmlRenderer) -> None:
        self._faces, self._images = faces, typesetter.images
        self._texts = {design: unquote(_source_of(design)) for design in faces}
        self._sources = {url: unquote(text) for url, text in typesetter.fetcher.sources.items()}

    def of(self, url: str, through: tuple[str, ...] = ()) -> set[Design]:
        """The faces that name it, show it, or use a file that names it. In doubt, all."""
        if not url.startswith((SITE, "data:")) and url in self._sources:  # the theme, or the base
            return set(self._faces)
        name = name_of(url)
        pattern = re.compile(rf"(?<![\w-]){re.escape(name.removeprefix('../'))}")
        users = {
            design for design, text in self._texts.items() if name[-12:] in text and pattern.search(text)
        }
        for source, text in self._sources.items():
            if name.rpartition("/")[2] in text and source not in (url, *through):
                showing = self._showing.get(id(self._images.get(url))) if source.endswith(".css") else None
                users |= showing or self.of(source, (*through, url))
        return users or set(self._faces)

    @cached_property
    def _showing(self) -> dict[int, set[Design]]:
        showing: dict[int, set[Design]] = {}
        for design, face in self._faces.items():
            for image in filter(None, _images_in(face)):
                showing.setdefault(id(image), set()).add(design)
        return showing


def _images_in(face: Box) -> Iterator[object]:
    for box in boxes.descendants(face):
        yield from (layer.image for layer in getattr(getattr(box, "background", None), "layers", ()))
        yield from (getattr(box, name, None) for name in ("replacement", "border_image", "mask_border_image"))


def _source_of(design: Design) -> str:
    return unescape(design.html + "".join(f" {style.text} " for style in design.styles))


def _bare(css: str) -> str:
    return re.sub(r"[\s'\"]", "", css).casefold()
