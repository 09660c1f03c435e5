"""Takes the numbered rules of a base game's rulebook as a variant's base rules."""

import re
from collections.abc import Iterator
from textwrap import shorten

from cardgen.model.game import BaseRule
from cardgen.model.tree import EMPTY, Map, Seq, Text


def base_rules_of(section: Map) -> Iterator[tuple[Text, BaseRule]]:
    """Yields each rule with its number. One that has no title is known by its first words."""
    rules = section.get("rules")
    for rule in rules if isinstance(rules, Seq) else ():
        assert isinstance(rule, Map)
        number, title, text = (rule.get(key, EMPTY) for key in ("number", "title", "text"))
        assert isinstance(number, Text) and isinstance(title, Text) and isinstance(text, Text)
        if number != "none":
            plain = re.sub(r"\]\([^()]*\)|[\\*_`\[\]]", "", title or text[:300]).replace("$$", "$")
            yield (
                number,
                BaseRule(
                    title=Text((title and plain) or shorten(plain, 50, placeholder="…"), number.span, ""),
                    text=text,
                ),
            )
        yield from base_rules_of(rule)
