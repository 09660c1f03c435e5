"""Writes prose as HTML. Users' text stays text: only the markup that we know becomes tags."""

from cardgen.markup.inline import Mark, tokens
from cardgen.markup.run_html import LINE_BREAKS, PARAGRAPH_BREAKS, RunWriter, kept_together, mark_html
from cardgen.markup.run_html import run_html as run_html
from cardgen.model.prose import Prose


def to_html(prose: Prose, write: RunWriter = run_html) -> str:
    """Writes prose as paragraphs, and rule text as other blocks too. `write` writes each run."""
    if prose.blocks:
        # Most decks have no rule text, and need not pay for these imports.
        from cardgen.markup.definitions import Definitions
        from cardgen.markup.rule_html import RuleHtml

        return RuleHtml(prose, write, Definitions.of([prose])).blocks()
    return f"<p>{_card_text(prose, write, PARAGRAPH_BREAKS)}</p>" if prose else ""


def to_inline_html(prose: Prose, write: RunWriter = run_html) -> str:
    """Writes prose with no block elements, for a heading or a cell."""
    return _card_text(prose, write, LINE_BREAKS)


def _card_text(prose: Prose, write: RunWriter, breaks: dict[str, str]) -> str:
    parts = (mark_html(token, breaks) if isinstance(token, Mark) else write(token) for token in tokens(prose))
    return kept_together("".join(parts))
