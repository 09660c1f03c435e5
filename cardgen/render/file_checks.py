"""Checks the files that a game names, without laying anything out."""

from collections.abc import Iterator
from functools import cache
from pathlib import Path, PurePosixPath

from cardgen import codes
from cardgen.diagnostics import CardgenError, Report, Severity, failure, make_diagnostic, suggest
from cardgen.icons.library import check_image
from cardgen.model.edition import ComposedCard, Edition
from cardgen.model.tree import span_of
from cardgen.render import roles, template_paths
from cardgen.render.fonts import own_fonts
from cardgen.render.layouts.paths import LAYOUT_TEMPLATE, find_layout, layout_names


def check_files(edition: Edition, report: Report) -> None:
    """Checks templates, art, icons and fonts. In a draft, missing art is only a warning."""
    folder = edition.game.folder
    list(own_fonts(edition, report))
    for name in edition.definition.icons.values():
        try:
            check_image(folder, name, span_of(name, edition.game.span))
        except CardgenError as error:
            report.extend(error.diagnostics)
    cards = list(_sides(edition))
    templates = set[str]()
    for card in {card.template: card for card in reversed(cards)}.values():
        try:
            templates.add(template_file(edition, card))
        except CardgenError as error:
            report.extend(error.diagnostics)
    if LAYOUT_TEMPLATE in templates:
        from cardgen.render.layouts.game_layouts import GameLayouts

        GameLayouts(edition).check(edition.cards, edition.definition.print, report)
    own = template_paths.own_templates(folder)
    if own:
        _compile(folder, own, report)
    _check_art(edition.game.folder, cards, own, edition.definition.print.draft, report)
    if edition.rules or edition.terms or edition.base_rules or edition.example_texts or edition.credits:
        from cardgen.render.booklet.text_checks import check_rule_text

        check_rule_text(edition, edition.definition.print.draft, report)
    if not report.failed():
        note_unprinted(edition, report)


def note_unprinted(edition: Edition, report: Report) -> None:
    """Notes the cards' fields, and the parts of the rules' links, that will not be on paper."""
    if own := template_paths.own_templates(edition.game.folder):
        from cardgen.render.unprinted_fields import note_unprinted_fields

        note_unprinted_fields(edition, list(_sides(edition)), own, report)
    if edition.rules:
        from cardgen.render.booklet.unprinted_links import note_unprinted_links

        note_unprinted_links(edition, report)


def _compile(folder: Path, names: list[str], report: Report) -> None:
    from cardgen.render.templates import Templates  # most games have no templates, and `check` must be quick

    with Templates(folder) as templates:
        for name in names:
            try:
                templates.compile(name)
            except CardgenError as error:
                report.extend(error.diagnostics)


def template_file(edition: Edition, card: ComposedCard) -> str:
    """The name under which the card's template is found. Raises if there is none."""
    name, span = f"{card.template.removesuffix('.html')}.html", span_of(card.template)
    span = span if span.file else card.span
    if find_layout(edition.game.folder, card.template, span):
        return LAYOUT_TEMPLATE
    if template_paths.find(edition.game.folder, name, span):
        return name
    names = [*template_paths.card_templates(edition.game.folder), *layout_names(edition.game.folder)]
    near = suggest(
        card.template, [name for name in names if not name.endswith("_back") or "back" in card.template]
    )
    message = f"There is no template `{card.template}`."
    raise failure(
        codes.UNKNOWN_TEMPLATE,
        message,
        span,
        near,
        f"It would be the file templates/{name}, or a layout in YAML.",
    )


def _sides(edition: Edition) -> Iterator[ComposedCard]:
    for card in edition.cards:
        if card.count:
            yield from (card, card.back) if card.back else (card,)


def _check_art(folder: Path, cards: list[ComposedCard], own: list[str], draft: bool, report: Report) -> None:
    @cache
    def names() -> set[str]:
        return {path.name for path in folder.rglob("*")}

    seen: set[str] = set()
    for card in cards:
        art = roles.in_role(card, "art")
        if not art or (name := art.typed.strip()) in seen:
            continue
        seen.add(name)
        span = art.span if art.span.file else card.span
        try:
            if "://" in name:
                raise template_paths.on_the_network(name)
            check_image(folder, name, span)
        except CardgenError as error:
            found = error.diagnostics[0]
            missing = found.code == codes.MISSING_FILE
            # A game's own template may put a folder before the name.
            if missing and f"{card.template}.html" in own and PurePosixPath(name).name in names():
                continue
            severity: Severity = "warning" if missing and draft else "error"
            hints = (*found.hints, template_paths.DRAFT if missing and not draft else None)
            report.add(
                make_diagnostic(severity, found.code, f"On card `{card.id}`: {found.message}", span, *hints)
            )
