"""Checks what the rules' text names, without laying anything out: pictures, cards, pointers and footnotes."""

import re

from cardgen import codes, files
from cardgen.diagnostics import CardgenError, Diagnostic, Report, Severity, make_diagnostic, suggest
from cardgen.markup.definitions import Definitions
from cardgen.markup.html import run_html
from cardgen.markup.rule_html import Pointer, RuleHtml
from cardgen.markup.spans import FootnoteCall, Picture
from cardgen.model.edition import Edition
from cardgen.model.ids import snake_case
from cardgen.model.prose import Prose
from cardgen.render import template_paths
from cardgen.render.booklet import outline, pointers
from cardgen.render.booklet.source_spans import span_within

BY_POSITION = "Or give its place from the upper left corner, as in `@20%,80%`."


def check_rule_text(edition: Edition, draft: bool, report: Report) -> None:
    """Reports each thing that is missing, at its own line. With `draft`, a missing picture only warns."""
    book = list(outline.book_prose(edition))
    definitions = Definitions.of(book)
    for prose in book:
        for picture in definitions.pictures_in(prose):
            if found := _about_card(edition, prose, picture) or _about_file(edition, prose, picture, draft):
                report.add(found)
        for call in definitions.pieces_in(prose, r"\[\^"):
            if isinstance(call, FootnoteCall) and not definitions.footnote(call.label, prose):
                report.warning(
                    codes.UNKNOWN_FOOTNOTE,
                    f"There is no footnote `{call.label}`, so `[^{call.label}]` prints as typed.",
                    span_within(edition, prose, re.escape(f"[^{call.label}]")),
                    f"Define it on a line of its own: `[^{call.label}]: Its text.`",
                )
        if prose.blocks and "@" in prose.typed:
            _PointerCheck(prose, definitions, edition, report).blocks()


def _about_card(edition: Edition, prose: Prose, picture: Picture) -> Diagnostic | None:
    if not picture.card or outline.card_named(edition, picture.card):
        return None
    span = span_within(edition, prose, re.escape(picture.typed))
    hint = suggest(picture.card, [card.id for card in edition.cards], "`cardgen show` lists the ids.")
    return make_diagnostic("error", codes.UNKNOWN_CARD, f"There is no card `{picture.card}`.", span, hint)


def _about_file(edition: Edition, prose: Prose, picture: Picture, draft: bool) -> Diagnostic | None:
    try:
        if not picture.card:
            files.resolve_in_folder(edition.game.folder, picture.file, None)
    except CardgenError as error:
        found, span = error.diagnostics[0], span_within(edition, prose, re.escape(picture.typed))
        missing = found.code == codes.MISSING_FILE
        severity: Severity = "warning" if missing and draft else "error"
        hints = (*found.hints, template_paths.DRAFT if missing and not draft else None)
        return make_diagnostic(severity, found.code, found.message, span, *hints)
    return None


class _PointerCheck(RuleHtml):
    """Reads rule text as a booklet does, and reports each pointer to a part that its figure lacks."""

    def __init__(self, prose: Prose, definitions: Definitions, edition: Edition, report: Report) -> None:
        super().__init__(prose, run_html, definitions)
        self._edition, self._report = edition, report

    def figure(self, picture: Picture, labelled: list[Pointer]) -> str:
        card = outline.card_named(self._edition, picture.card)
        known = pointers.card_parts(card) if card else {}
        for part, _ in labelled if card or not picture.card else ():
            if not (pointers.typed_point(part) or (card and (part[0] == '"' or snake_case(part) in known))):
                self._report.error(
                    codes.UNKNOWN_PART,
                    f"`{picture.file}` has no part `{part}` to point at.",
                    span_within(self._edition, self.prose, re.escape(f"@{part}")),
                    suggest(part, known),
                    BY_POSITION if card else BY_POSITION.replace("Or give", "Give"),
                )
        return ""
