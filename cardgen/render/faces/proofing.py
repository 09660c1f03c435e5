"""Sides to proofs. Each distinct design is laid out once, and the cache spares what work it can."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import cache as memoised
from pathlib import Path

from cardgen import files
from cardgen.diagnostics import CardgenError, Diagnostic, Report
from cardgen.install_fingerprint import install_fingerprint
from cardgen.model.printed import Face
from cardgen.render import template_paths
from cardgen.render.assets import Assets, digest
from cardgen.render.faces.cache import Cache
from cardgen.render.faces.context import Side
from cardgen.render.faces.designs import Designer
from cardgen.render.faces.pool import Pool
from cardgen.render.faces.records import Design, Proof, Settings

Progress = Callable[[int, int], None]


def _surroundings(assets: Assets, settings: Settings) -> str:
    """A digest of what shapes the look of every face. It outlasts an upgrade, as manifests record it."""
    sheets = (
        template_paths.find(assets.folder, name) for name in ("base.css", "card.css", template_paths.THEME)
    )
    paths = [*sheets, *(font.path for font in assets.fonts.files)]
    contents = [path and digest(files.read_bytes(path)) for path in paths]
    options = settings.bleed, settings.low_ink, settings.language
    return digest(repr((options, contents, assets.fonts.css(), assets.fonts.roles_css())).encode())


class Proofing:
    """`proofs` go by the keys of their designs."""

    def __init__(
        self,
        designer: Designer,
        pool: Pool,
        assets: Assets,
        settings: Settings,
        workspace: Path,
        cache: bool,
        progress: Progress | None,
    ) -> None:
        self._designer, self._pool, self._assets = designer, pool, assets
        self._settings, self._workspace, self._progress = settings, workspace, progress
        self._surroundings = _surroundings(assets, settings)
        salt = digest(repr((install_fingerprint(), settings, self._surroundings)).encode())
        self._cache = Cache(workspace, salt, memoised(assets.fingerprint)) if cache else None
        self._broken: set[str] = set()  # one error for each template is enough
        self._omissions: dict[str, Diagnostic] = {}  # and one warning
        self.proofs: dict[str, Proof] = {}

    def prove(self, sides: Sequence[Side], report: Report) -> list[str]:
        """The key of each side's design, which is empty if its template failed."""
        briefs = [self._designer.brief(side) for side in sides]
        known = self._cache.designs_of(brief.key for brief in briefs) if self._cache else {}
        self._recall(list(known.values()))
        filled: dict[str, str] = {}
        designs: dict[str, Design] = {}
        omitting: set[str] = set()
        for brief in briefs:
            template = brief.side.card.template
            if known.get(brief.key) not in self.proofs and template not in self._broken:
                try:
                    design = self._designer.design(brief)
                except CardgenError as error:
                    report.extend(error.diagnostics)
                    self._broken.add(template)
                else:
                    key = filled[brief.key] = digest(f"{self._surroundings}{design!r}".encode())
                    designs.setdefault(key, design)
                    if found := self._designer.omission(brief, design):
                        omitting.add(brief.key)  # filled each time, so that the warning repeats
                        report.add(self._omissions.setdefault(template, found))
        self._recall(list(designs))
        self._lay_out({key: design for key, design in designs.items() if key not in self.proofs})
        if self._cache and filled and self._designer.is_repeatable():
            self._cache.keep_designs({brief: key for brief, key in filled.items() if brief not in omitting})
        keys = (filled.get(brief.key) or known.get(brief.key, "") for brief in briefs)
        return [key if key in self.proofs else "" for key in keys]

    def face(self, key: str, side: Side) -> Face:
        proof = self.proofs[key]
        return Face(
            key=digest(f"{key}{sorted(proof.needs.items())}".encode()),
            file=self._workspace / f"{proof.pack}.pdf",
            page=proof.page,
            origin=proof.origin,
            size=side.size,
            bleed=self._settings.bleed,
            text_points=proof.text_points,
        )

    def _recall(self, keys: list[str]) -> None:
        if self._cache and (new := [key for key in dict.fromkeys(keys) if key not in self.proofs]):
            self.proofs |= self._cache.find(new)

    def _lay_out(self, designs: dict[str, Design]) -> None:
        done = len(self.proofs)

        def advance(more: int) -> None:
            if self._progress:
                self._progress(done + more, done + len(designs))

        advance(0)
        if designs:
            pressed = self._pool.run(list(designs.values()), advance)
            made = {key: pressed[design] for key, design in designs.items()}
            self.proofs |= made
            for url, loaded in {pair for proof in made.values() for pair in proof.needs.items()}:
                with suppress(CardgenError):  # a worker may have loaded it, unknown to `files.recording`
                    files.track_dependency(
                        self._assets.path(url), changed=self._assets.fingerprint(url) != loaded
                    )
            # If the theme was saved meanwhile, there is no telling which one the faces have.
            if self._cache and _surroundings(self._assets, self._settings) == self._surroundings:
                self._cache.keep(made)
