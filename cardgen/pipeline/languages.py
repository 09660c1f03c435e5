"""Gives a checked game in another language, and keeps its PO files up to date."""

from collections import Counter
from collections.abc import Sequence
from pathlib import Path
from typing import get_args

from cardgen import codes
from cardgen.checks.editions import Editions
from cardgen.diagnostics import CardgenError, Report, Span, failure
from cardgen.pipeline.atomic_output import refuse_links, replace_file
from cardgen.pipeline.request import ALL_LANGUAGES
from cardgen.translation.catalogue import Catalogue, languages_of
from cardgen.translation.messages import Message, messages_of
from cardgen.translation.overlay import translated_game
from cardgen.translation.po_file import PoFile, Status


def translated_editions(
    source: Editions, language: str, report: Report, messages: Sequence[Message] | None = None
) -> Editions:
    """Composes and checks, in another language, each edition that has been checked. Raises CardgenError."""
    wanted = list(source.checked)
    game, diagnostics = translated_game(source.as_read, source, language, messages or messages_of(source))
    editions = Editions(game, report)
    for chosen in wanted:
        editions.of(chosen)
    # A misspelt slot is reported where it is filled, and need not be reported as a missing one too.
    lines = {each.span[:2] for each in report if each.severity == "error" and each.span}
    report.extend(each for each in diagnostics if not each.span or each.span[:2] not in lines)
    return editions


def check_languages(source: Editions, names: Sequence[str], report: Report) -> None:
    """Checks a game in several languages, whose texts are collected only once."""
    messages = messages_of(source)
    named = (languages_of(source.game) if name == ALL_LANGUAGES else [name] for name in names)
    for language in dict.fromkeys(each for some in named for each in some):
        if language != source.game.definition.language:
            try:
                translated_editions(source, language, report, messages)
            except CardgenError as error:
                report.extend(error.diagnostics)


def check_po_files(source: Editions, report: Report, *, count: bool) -> None:
    """Reports each damaged PO file in a game's own folder. With `count`, notes each unfinished one too."""
    game = source.game
    messages: Sequence[Message] = ()
    count = count and not report.failed()
    for language in languages_of(game):
        path = Path(game.folder, name := f"locale/{language}.po")
        try:
            if not (count and path.exists()) or language == game.definition.language:
                PoFile(Path(game.folder), name)  # only to find damage
                continue
            messages = messages or messages_of(source)
            counts = Catalogue(source, language, messages).counts()
        except CardgenError as error:
            report.extend(error.diagnostics)
            continue
        if counts["stale"] or counts["missing"]:
            message = f"The translation `{language}` is unfinished: {tally_of(counts)}."
            hint = f"`cardgen check --language {language}` lists the texts."
            report.note(codes.UNFINISHED_TRANSLATION, message, Span(str(path)), hint)


def tally_of(counts: Counter[Status]) -> str:
    """Returns words such as `20 done, 1 stale, 0 missing`."""
    return ", ".join(f"{counts[status]:,} {status}" for status in get_args(Status))


def update_po_file(source: Editions, language: str, title: str) -> tuple[Path, Counter[Status]]:
    """Writes a language's PO file. Returns it, and how many texts are done, stale and missing."""
    messages, folder = messages_of(source), Path(source.game.folder)
    catalogue = Catalogue(source, language, messages)
    path = catalogue.own.path
    text = catalogue.own.updated(
        list(filter(catalogue.needs_entry, catalogue.messages)), catalogue.bundled, language, title
    )
    refuse_links(path.parent, folder)
    try:
        path.parent.mkdir(exist_ok=True)
    except OSError as error:
        message = f"`{path.parent}` cannot be made: {error.strerror}."
        raise failure(codes.CANNOT_WRITE, message, None, "Check the folder's permissions.") from None
    replace_file(path, text.encode())
    return path, catalogue.counts()
