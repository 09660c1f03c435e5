"""Renders cards as faces: fills each template, lays each distinct face out once, and reports on it."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from functools import cache as memoised
from pathlib import Path

from cardgen import codes, files
from cardgen.diagnostics import CardgenError, Report
from cardgen.install_fingerprint import install_fingerprint
from cardgen.markup.plain import to_plain
from cardgen.model.edition import ComposedCard, Edition
from cardgen.model.options import PrintOptions
from cardgen.model.printed import Face, PrintedCard
from cardgen.model.sizes import Size
from cardgen.model.tree import Text
from cardgen.render import template_paths
from cardgen.render.assets import Assets, digest
from cardgen.render.faces import shapes
from cardgen.render.faces.cache import FaceCache
from cardgen.render.faces.messages import on_cards, report_results
from cardgen.render.faces.overflow import OverflowRetry
from cardgen.render.faces.pool import FaceError, Pool
from cardgen.render.faces.templates import FaceContent, FaceTemplater, field_names, game_context
from cardgen.render.faces.types import FaceHtml, LayoutResult, RenderOptions
from cardgen.render.fonts import Fonts
from cardgen.render.layouts.game_layouts import GameLayouts
from cardgen.render.templates import Templates

Progress = Callable[[int, int], None]

LEAST_BLEED = 3.2  # an eighth of an inch, which print shops ask for


def render_cards(
    edition: Edition,
    cards: Sequence[ComposedCard],
    options: PrintOptions,
    report: Report,
    *,
    workspace: Path,
    cache: bool = True,
    jobs: int | None = None,
    progress: Progress | None = None,
) -> list[PrintedCard]:
    """Renders the cards' fronts and backs into PDF files in `workspace`.

    A card that cannot be rendered is reported and left out. `progress` is told how many distinct faces
    are done, and how many there are.
    """
    if not cards:
        return []
    shared = _render_options(edition, cards, options)
    layouts = GameLayouts(edition)
    if not layouts.check(cards, options, report):
        return []
    planned = [(card, *_front_and_back(layouts.with_matching_back(card), options)) for card in cards]
    sides = [side for _, front, back in planned for side in (front, back) if side]
    workspace.mkdir(parents=True, exist_ok=True)
    try:
        assets = Assets(edition.game.folder, Fonts(edition))
        with (
            Pool(assets, shared, workspace, jobs) as pool,
            Templates(assets.folder, {"game": game_context(edition)}, field_names(edition)) as templates,
        ):
            templater = FaceTemplater(edition, assets, shared, templates)
            renderer = CachedRenderer(templater, pool, assets, shared, workspace, cache, progress)
            _render_until_all_fit(sides, renderer, report)
    except CardgenError as error:
        report.extend(error.diagnostics)
        return []
    rendered = (pair for side in sides for pair in zip(side.parts, side.keys, strict=False))
    report_results(
        [(content, renderer.results[key]) for content, key in rendered], assets.folder, options.draft, report
    )
    return [
        PrintedCard(
            id=card.id,
            title=to_plain(card.title),
            count=card.count,
            front=renderer.face(key, front.whole),
            back=renderer.face(back.keys[0], back.whole) if back else None,
            part=part,
            deck=card.deck,
            span=card.span,
            own_cutout=front.whole.cutout,
        )
        for card, front, back in planned
        if not (front.failed or (back and back.failed))
        for part, key in enumerate(front.keys, 1)
    ]


def _render_options(edition: Edition, cards: Sequence[ComposedCard], options: PrintOptions) -> RenderOptions:
    bleed = max(options.bleed or 0, LEAST_BLEED, *(card.print.bleed or 0 for card in edition.cards))
    widths, heights = zip(*{card.size(options) for card in (*edition.cards, *cards)}, strict=True)
    largest = Size(max(widths) + 2 * bleed, max(heights) + 2 * bleed)
    language = str(edition.definition.language)
    return RenderOptions(bleed, largest, options.ink == "low", options.draft, language)


def _front_and_back(card: ComposedCard, options: PrintOptions) -> tuple[OverflowRetry, OverflowRetry | None]:
    cutout = card.cutout(options)  # a back is the same piece of paper

    def side(shown: ComposedCard, subject: str, is_back: bool) -> OverflowRetry:
        min_text = shown.print.min_text or options.min_text
        if shown.template in ("default", "back") and (template := shapes.default_template(cutout)):
            shown = replace(shown, template=Text(template))
        own = cutout._replace(outline=cutout.outline.from_behind()) if is_back else cutout
        content = FaceContent(shown, shown.wording, own, min_text, subject, is_back)
        return OverflowRetry(content, shown.print.overflow or options.overflow)

    subject, has_back = f"card `{card.id}`", cutout.options(options).backs != "none"
    back = side(card.back, f"the back of {subject}", True) if card.back and has_back else None
    return side(card, subject, False), back


def _render_until_all_fit(sides: list[OverflowRetry], renderer: "CachedRenderer", report: Report) -> None:
    """Renders in rounds, until the text of each side fits or has no way out left."""
    while sides:
        keys = iter(renderer.render([content for side in sides for content in side.parts], report))
        for side in sides:
            own = [next(keys) for _ in side.parts]
            side.failed = not all(own)
            side.keys = [] if side.failed else own
        sides = [
            side
            for side in sides
            if not side.failed and side.retry([renderer.results[key] for key in side.keys], report)
        ]


class CachedRenderer:
    """Renders faces, reusing cached layouts. `results` has each one, by the key of its HTML."""

    def __init__(
        self,
        templater: FaceTemplater,
        pool: Pool,
        assets: Assets,
        options: RenderOptions,
        workspace: Path,
        cache: bool,
        progress: Progress | None,
    ) -> None:
        self._templater, self._pool, self._assets = templater, pool, assets
        self._options, self._workspace, self._progress = options, workspace, progress
        self._theme_key = _theme_key(assets, options)
        salt = digest(repr((install_fingerprint(), options, self._theme_key)).encode())
        self._cache = FaceCache(workspace, salt, memoised(assets.fingerprint)) if cache else None
        self._broken: set[str] = set()  # one error for each template is enough
        self.results: dict[str, LayoutResult] = {}

    def render(self, contents: Sequence[FaceContent], report: Report) -> list[str]:
        """Returns each face's key in `results`, which is empty if its template failed."""
        inputs = [self._templater.input_for(content) for content in contents]
        known = self._cache.html_keys(each.key for each in inputs) if self._cache else {}
        self._load_cached(known.values())
        self._pool.prepare(len({each.key for each in inputs if known.get(each.key) not in self.results}))
        filled: dict[str, str] = {}
        faces: dict[str, tuple[FaceHtml, FaceContent]] = {}
        warned: set[str] = set()
        for given in inputs:
            template = given.content.card.template
            if known.get(given.key) not in self.results and template not in self._broken:
                try:
                    face = self._templater.fill(given)
                except CardgenError as error:
                    report.extend(error.diagnostics)
                    self._broken.add(template)
                else:
                    key = filled[given.key] = self._key_of(face)
                    faces.setdefault(key, (face, given.content))
                    if warnings := self._templater.take_warnings():
                        warned.add(given.key)  # it is filled in every build, so that the warnings repeat
                        report.extend(warnings)
        self._load_cached(faces)
        self._lay_out({key: pair for key, pair in faces.items() if key not in self.results})
        if self._cache and filled and self._templater.is_repeatable():
            self._cache.save_html_keys({given: key for given, key in filled.items() if given not in warned})
        keys = (filled.get(given.key) or known.get(given.key, "") for given in inputs)
        return [key if key in self.results else "" for key in keys]

    def _key_of(self, face: FaceHtml) -> str:
        """A digest of the face's look, then one of the text that is checked against it."""
        return (
            f"{digest((self._theme_key + face.look()).encode())}-{digest(ascii(face.wordings).encode())[:8]}"
        )

    def face(self, key: str, content: FaceContent) -> Face:
        result = self.results[key]
        return Face(
            key=digest(f"{key.partition('-')[0]}{sorted(result.dependencies.items())}".encode()),
            file=self._workspace / f"{result.batch_pdf}.pdf",
            page=result.page,
            origin=result.origin,
            size=content.size,
            bleed=self._options.bleed,
            text_points=result.text_points,
        )

    def _load_cached(self, keys: Iterable[str]) -> None:
        if self._cache and (new := [key for key in dict.fromkeys(keys) if key not in self.results]):
            self.results |= self._cache.load(new)

    def _lay_out(self, faces: dict[str, tuple[FaceHtml, FaceContent]]) -> None:
        done = len(self.results)

        def advance(more: int) -> None:
            if self._progress:
                self._progress(done + more, done + len(faces))

        advance(0)
        if not faces:
            return
        contents = dict(faces.values())
        try:
            laid_out = self._pool.run(list(contents), advance)
        except FaceError as error:
            if error.diagnostics[0].code == codes.MISSING_PANGO:
                raise CardgenError(error.diagnostics) from None
            raise CardgenError(
                on_cards(each, [contents[error.face]], self._assets.folder) for each in error.diagnostics
            ) from None
        new = {key: laid_out[face] for key, (face, _) in faces.items()}
        self.results |= new
        # If the theme was saved meanwhile, there is no telling which one the faces have.
        if self._cache and _theme_key(self._assets, self._options) == self._theme_key:
            self._cache.save(new)


def _theme_key(assets: Assets, options: RenderOptions) -> str:
    """A digest of what shapes the look of every face. It outlasts an upgrade, as manifests record it."""
    names = ("base.css", "card.css", template_paths.THEME)
    paths = [
        *(template_paths.find(assets.folder, name) for name in names),
        *(f.path for f in assets.fonts.files),
    ]
    contents = [path and digest(files.read_bytes(path)) for path in paths]
    shared = options.bleed, options.low_ink, options.language
    return digest(repr((shared, contents, assets.fonts.css(), assets.fonts.roles_css())).encode())
