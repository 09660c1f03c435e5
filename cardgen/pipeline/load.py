"""Loads a game: reads its files, composes an edition and checks it."""

from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path

from cardgen import codes, files, limits
from cardgen.checks.editions import Editions
from cardgen.checks.game import check_game, note_extent
from cardgen.checks.sentences import note_sentences
from cardgen.checks.suppressions import SuppressingReport
from cardgen.compose.edition import chosen_scope
from cardgen.diagnostics import CardgenError, Report, Span, counted
from cardgen.engine.ruleset import Ruleset
from cardgen.icons.credits import with_icon_credits
from cardgen.model.board_markings import markings_for
from cardgen.model.edition import ComposedCard, Edition
from cardgen.model.options import PrintOptions
from cardgen.model.tree import Text
from cardgen.pipeline.request import ALL_LANGUAGES, LoadOptions
from cardgen.read.game import game_file, read_game
from cardgen.render import template_paths


@dataclass(frozen=True)
class LoadedGame:
    """A game that has been read and checked, with the edition that the user asked for."""

    editions: Editions
    edition: Edition
    ruleset: Ruleset | None  # None unless the edition has an engine and can be played
    options: PrintOptions


def load_game(
    path: Path, options: LoadOptions, report: SuppressingReport, *, thorough: bool = True
) -> LoadedGame:
    """Reads, composes and checks the game at `path`. Diagnostics go to the report.

    Raises CardgenError if there is no edition to go on with. Unless `thorough`, the other editions,
    the examples and the vocabulary are not checked.
    """
    reading = Report()
    try:
        game = read_game(path, reading, options.table, options.chapters)
    except CardgenError as error:
        raise CardgenError([*reading, *error.diagnostics]) from None
    if game.bare and game.has_rulebook and options.languages:
        # A lone book has no translations, so the language that is asked for is its own.
        game = replace(game, definition=replace(game.definition, language=options.languages[0]))
    report.load_suppressions(game.files)
    report.extend(reading)
    if game.bare:
        _note_game_beside(path, report)
    editions = Editions(game, report)
    if thorough:
        checked = check_game(editions, options.variants)
    else:
        checked = editions.of(chosen_scope(editions.scopes, options.variants).chosen)
    _check_copies(checked.edition, report)
    for language in options.languages:
        if language != game.definition.language and not report.failed():
            from cardgen.pipeline.languages import translated_editions

            editions = translated_editions(editions, language, report)
            checked = editions.of(frozenset(checked.edition.variants))
    edition = with_icon_credits(_with_template(checked.edition, options.template), report)
    own = options.print_options(game.definition.print)
    if translation := edition.game.translation:
        own = replace(own, language=translation.language)
    return LoadedGame(editions, edition, checked.ruleset, own)


def check_path(
    path: Path, options: LoadOptions, report: SuppressingReport, engine: Path | None = None
) -> LoadedGame:
    """Does all that `cardgen check` does: loads the game, then checks its files and its paper."""
    from cardgen.render.file_checks import check_files

    if path.is_dir() and template_paths.own_templates(path):
        from cardgen.render import workers

        workers.start_early(lays_out=False)  # it will compile the templates
    several = len(options.languages) > 1 or ALL_LANGUAGES in options.languages
    loaded = load_game(path, replace(options, languages=()) if several else options, report)
    if several and not report.failed():
        from cardgen.pipeline.languages import check_languages

        check_languages(loaded.editions, options.languages, report)
    elif not (options.languages or loaded.edition.game.bare) and files.matching(
        Path(loaded.edition.game.folder), "locale/*.po"
    ):
        from cardgen.pipeline.languages import check_po_files

        check_po_files(loaded.editions, report, count=options.variants is None)
    definition = replace(loaded.edition.definition, print=loaded.options)
    check_files(replace(loaded.edition, definition=definition, cards=_cards_of_all_editions(loaded)), report)
    check_paper(loaded, report)
    note_sentences(loaded.edition, report)
    if options.variants is None:
        note_extent(loaded.editions, report)
    if engine:
        from cardgen.checks.engine_manifest import check_manifest

        check_manifest(loaded.edition, engine, report)
    elif options.variants is None and not report.failed():
        report.note_unused()
    return loaded


def check_paper(loaded: LoadedGame, report: Report) -> None:
    """Reports cards, boards and a box that cannot fit on the paper, and markings that cannot fit a board."""
    from cardgen.impose.sheets import check_sheets

    edition, options = loaded.edition, loaded.options
    cards = [card for card in edition.cards if card.count]
    items = [card.item(options) for card in cards]
    check_sheets(items, options, report)
    for card, item in zip(cards, items, strict=True):
        for side in filter(None, (card, card.back)):
            try:
                markings_for(side, item.cutout)
            except CardgenError as error:
                report.extend(error.diagnostics)
    if edition.box and not report.failed():
        from cardgen.pipeline.box import plan_game_box

        plan_game_box(edition, items, options, report)


def _cards_of_all_editions(loaded: LoadedGame) -> tuple[ComposedCard, ...]:
    """Returns the cards of every edition. A shared card counts once, unless it may name other files."""
    seen = {card.id: card for card in loaded.edition.cards}
    editions = (checked.edition for checked in loaded.editions.checked.values())
    others = {
        (card.id, card.template, repr(card.fields)): card
        for edition in editions
        if edition.cards is not loaded.edition.cards
        for card in edition.cards
        if not (own := seen.get(card.id)) or (own.template, own.fields) != (card.template, card.fields)
    }
    return (*loaded.edition.cards, *others.values())


def _with_template(edition: Edition, name: str) -> Edition:
    """Gives the template `name` to each card for which the game names none."""
    if not name:
        return edition

    def changed(card: ComposedCard) -> ComposedCard:
        template = Text(name) if card.template == "default" and not card.template.span.file else card.template
        return replace(card, template=template, back=card.back and changed(card.back))

    return replace(edition, cards=tuple(map(changed, edition.cards)))


def _note_game_beside(path: Path, report: Report) -> None:
    with suppress(CardgenError):
        if (beside := game_file(path.parent)) and path.name.encode() in files.read_bytes(beside):
            message = f"`{path.name}` is read alone, without the values and icons of the game that lists it."
            report.note(codes.LONE_FILE, message, Span(str(path)), f"For that game, name `{beside}`.")


def _check_copies(edition: Edition, report: Report) -> None:
    if (copies := sum(card.count for card in edition.cards)) > limits.COPIES:
        most = max(edition.cards, key=lambda card: card.count)
        message = f"The deck has {counted(copies, 'copy', 'copies')}, past the limit of {limits.COPIES:,}."
        report.error(codes.OVER_LIMIT, message, most.span, f"Check the counts: this card has {most.count:,}.")
