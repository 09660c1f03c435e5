"""One batch of designs to one PDF, a page for each, with the text fitted and everything checked."""

import re
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any
from urllib.parse import urljoin

from cardgen import codes
from cardgen.diagnostics import CardgenError, failure
from cardgen.model.sizes import Size
from cardgen.render import glyph_coverage
from cardgen.render.assets import BASE_URL, Assets, digest
from cardgen.render.faces import boxes
from cardgen.render.faces.fitting import Fit
from cardgen.render.faces.galley import Galley
from cardgen.render.faces.garbage import collecting_once
from cardgen.render.faces.inspection import Inspection
from cardgen.render.faces.needs import attribute_complaints, attribute_files
from cardgen.render.faces.passes import settled
from cardgen.render.faces.records import Design, Problem, Proof, Settings, Style
from cardgen.render.fonts import is_undeclared
from cardgen.render.html_renderer import HtmlRenderer, missing_characters

_DRAWN_TEXT = re.compile(r"<svg\b.*?</svg>", re.DOTALL)


class Press:
    """Writes each batch's PDF into `workspace`."""

    def __init__(self, assets: Assets, settings: Settings, workspace: Path) -> None:
        self._settings, self._workspace = settings, workspace
        self._typesetter = HtmlRenderer(
            assets, largest=settings.largest, draft=settings.draft, store=workspace
        )
        self._common = [self._typesetter.stylesheet("card.css")]
        self._typesetter.keep_loaded()

    def run(self, designs: Sequence[Design]) -> list[Proof]:
        with collecting_once():
            try:
                return self._run(designs)
            except CardgenError as error:
                found = error.diagnostics[0]
                if found.span:
                    raise
                if len(designs) == 1:
                    message = f"{_capital(designs[0].subject)}: {found.message}"
                    raise failure(found.code, message, None, *found.hints) from None
                self._typesetter.forget_loaded()
                for design in designs:  # to name the card at fault
                    self.run([design])
                raise
            finally:
                self._typesetter.forget_loaded()  # a loaded drawing would keep the whole layout alive

    def _run(self, designs: Sequence[Design]) -> list[Proof]:
        typesetter, folder = self._typesetter, self._typesetter.assets.folder
        groups: dict[tuple[tuple[Style, ...], Size], list[Design]] = {}
        for design in designs:
            groups.setdefault((design.styles, design.size), []).append(design)
        proofs = {design: Proof() for design in designs}
        pages: list[Any] = []
        texts: dict[Design, str] = {}
        faces: dict[Design, boxes.Box] = {}
        for (styles, size), group in groups.items():
            complained = len(typesetter.complaints)
            sheets = [
                typesetter.linked(urljoin(BASE_URL, style.text))
                if style.linked
                else typesetter.css(style.text)
                for style in styles
            ]
            galley = Galley(typesetter, [*self._common, *sheets], size, self._settings)
            for design, face, fits, inspection in settled(galley, group):
                proof, texts[design], faces[design] = proofs[design], inspection.text, face
                self._judge(proof, fits, inspection)
                proof.problems += self._undeclared_fonts(inspection, styles)
                if not proof.excess:
                    page, proof.origin = galley.page_of(face)
                    proof.page = len(pages)
                    pages.append(page)
            own = {design: proofs[design] for design in group}
            attribute_complaints(own, typesetter.complaints[complained:], folder)
            del typesetter.complaints[complained:]
        if pages:
            document = galley.document.copy(pages)
            pack = typesetter.write(document)
            name = digest(pack)
            (self._workspace / f"{name}.pdf").write_bytes(pack)
            self._check_characters(proofs, texts, missing_characters(document))
            for proof in proofs.values():
                proof.pack = "" if proof.excess else name
        attribute_complaints(proofs, typesetter.complaints, folder)
        attribute_files(proofs, faces, typesetter)
        return list(proofs.values())

    def _judge(self, proof: Proof, fits: list[Fit], inspection: Inspection) -> None:
        if body := [fit for fit in fits if boxes.has_class(fit.box, "text")] or fits:
            longest = (
                max(body, key=lambda fit: len(boxes.text_of(fit.box)) * fit.points**2)
                if body[1:]
                else body[0]
            )
            proof.text_points = longest.points
        if over := [fit for fit in fits if not fit.fits]:
            proof.excess = max(over, key=lambda fit: fit.over).excess()
        else:
            proof.problems += [inspection.lost] if inspection.lost else inspection.overprinted()
            if inspection.images:
                proof.problems += inspection.coarse(self._typesetter.image_names())

    def _undeclared_fonts(self, inspection: Inspection, styles: tuple[Style, ...]) -> Iterator[Problem]:
        for family in sorted(filter(is_undeclared, inspection.families)):
            css = "".join([*self._typesetter.fetcher.sources.values(), *(style.text for style in styles)])
            if not re.search(rf"@font-face[^}}]*{re.escape(family)}", css, re.IGNORECASE):
                message = f"The font `{family}` is not the game's, so each computer prints what it has."
                yield Problem(
                    "note", codes.SYSTEM_FONT, message, ("Check its name, or list it under `fonts:`.",)
                )

    def _check_characters(
        self, proofs: dict[Design, Proof], texts: dict[Design, str], missing: set[str]
    ) -> None:
        fonts = self._typesetter.assets.fonts
        texts = {design: text + "".join(_DRAWN_TEXT.findall(design.html)) for design, text in texts.items()}
        in_files = {sign for sign in missing if not any(sign in text for text in texts.values())}
        for design, proof in proofs.items():
            text = texts[design]
            proof.missing_characters = "".join(sorted(missing.intersection(text) | in_files))
            proof.system_characters = "".join(
                sign for sign in glyph_coverage.foreign_characters(text, fonts) if sign not in missing
            )


def _capital(text: str) -> str:
    return text[0].upper() + text[1:]
