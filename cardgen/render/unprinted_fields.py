"""Notes the fields that a game's own HTML templates never print, and that nothing else uses.

It goes by the names in the templates' tags and in the game's slots and scripts, so `check` can tell too.
"""

import re
from collections.abc import Collection, Sequence
from functools import cache
from pathlib import Path

from cardgen import codes
from cardgen.diagnostics import Report
from cardgen.model.edition import ComposedCard, Edition
from cardgen.model.ids import snake_case
from cardgen.model.prose import Data, Prose
from cardgen.model.tree import texts_in
from cardgen.render import roles
from cardgen.render.template_lines import sources_of

_TAG_OR_COMMENT = re.compile(r"\{#.*?(?:#\}|\Z)|\{[{%](.*?)(?:[}%]\}|\Z)", re.DOTALL)
_SLOT = re.compile(r"\$(?:\{[^{}]*|[\w.]+)")
# Ways to reach fields without naming them: all at once, by a computed key, or in a file with a computed name.
_ANY_FIELD = re.compile(
    r"""\bface\.(?:fields|default_plan)\b|\bcard(?:\[(?!["'][^"']*["']\])|\.(?:items|values|get)\(|\s*\|)"""
    r"""|\bfor\b[^\n]*\bin\s+card\b(?![.\[])|\b(?:include|extends)\s+(?!["'][^"']*\.\w+["'])"""
)


def note_unprinted_fields(
    edition: Edition, sides: Sequence[ComposedCard], own_templates: Collection[str], report: Report
) -> None:
    """Gives a note for each such field, at the first card that has it."""
    if edition.definition.engine:  # an engine in Python may read any field
        return
    tags_of = cache(lambda template: _tags(edition.game.folder, template))

    @cache
    def prints(template: str, name: str) -> bool:
        if f"{template.removesuffix('.html')}.html" not in own_templates:
            return True  # a bundled template prints every field, and a layout has a check of its own
        return _is_named(name, tags_of(template))

    holders: dict[str, list[tuple[ComposedCard, Data]]] = {}
    for card in sides:
        for name, value in {"title": card.title, **card.fields}.items():
            if value and roles.role_of(name) != "colour":
                holders.setdefault(name, []).append((card, value))
    lost = [name for name, held in holders.items() if not any(prints(c.template, name) for c, _ in held)]
    uses = _other_uses(edition) if lost else ""
    for name in (name for name in lost if not _is_named(name, uses)):
        (card, value), *others = holders[name]
        more = f" and {len(others):,} more" if others else ""
        report.note(
            codes.UNPRINTED_FIELD,
            f"The template `{card.template}` does not print the `{name}` of card `{card.id}`{more}.",
            value.span if isinstance(value, Prose) and value.span.file else card.span,
            f"To print it, add `{{{{ card.{snake_case(name)} }}}}` to the template.",
        )


def _tags(folder: Path, template: str) -> str | None:
    """The insides of a template's Jinja tags, or None if it may print any field."""
    sources = sources_of(folder, template).values()
    tags = "\n".join(tag for text in sources for tag in _TAG_OR_COMMENT.findall(text))
    return None if _ANY_FIELD.search(tags) else re.sub(r"\bgame\.\w+", "", tags)


def _is_named(field: str, code: str | None) -> bool:
    names = filter(None, (field, snake_case(field), roles.role_of(field)))
    return code is None or any(re.search(rf"(?<!\w){re.escape(n)}(?!\w)", code, re.IGNORECASE) for n in names)


def _other_uses(edition: Edition) -> str:
    """The paths in the game's slots, and all of its text that is not prose, such as scripts and formulas."""
    prose = edition.usage.texts
    code = (text for text in texts_in(edition.game.definition.source) if id(text) not in prose)
    slots = (slot for text in prose.values() for slot in _SLOT.findall(text))
    ids = {card.id for card in edition.cards} | {card.template for card in edition.cards}
    return "\n".join([*(text for text in code if text not in ids), *slots])
