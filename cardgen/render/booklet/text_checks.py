"""Checks what the rules' text names, without laying anything out."""

import re

from cardgen import codes, files
from cardgen.diagnostics import CardgenError, Report, Severity, make_diagnostic
from cardgen.markup.pictures import pictures_in
from cardgen.model.edition import Edition
from cardgen.render import template_paths
from cardgen.render.booklet.outline import book_prose
from cardgen.render.booklet.source_spans import span_within


def check_rule_text(edition: Edition, draft: bool, report: Report) -> None:
    """Reports each picture that is missing, at its own line. With `draft`, that is only a warning."""
    for prose in book_prose(edition):
        for picture in pictures_in(prose):
            try:
                files.resolve_in_folder(edition.game.folder, picture.file, None)
            except CardgenError as error:
                found, span = error.diagnostics[0], span_within(edition, prose, re.escape(picture.typed))
                missing = found.code == codes.MISSING_FILE
                severity: Severity = "warning" if missing and draft else "error"
                hints = (*found.hints, template_paths.DRAFT if missing and not draft else None)
                report.add(make_diagnostic(severity, found.code, found.message, span, *hints))
