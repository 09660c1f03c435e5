"""Writes the card, rule or value that a region names, as Markdown."""

import re

from cardgen import codes
from cardgen.compose.edition import chosen_scope
from cardgen.compose.interpolate import Interpolator
from cardgen.compose.slots import LookupContext
from cardgen.diagnostics import CardgenError, Hint, Report, failure, suggest
from cardgen.export.markdown import card_markdown, rule_markdown
from cardgen.markup.markdown import to_inline_markdown
from cardgen.markup.plain import to_plain
from cardgen.model.edition import ComposedCard, ComposedRule
from cardgen.model.prose import literal
from cardgen.model.tree import Text
from cardgen.pipeline.engine_results import engine_results_of
from cardgen.pipeline.load import LoadedGame
from cardgen.pipeline.request import NO_VARIANTS
from cardgen.sync.regions import Region

_VARIANTS = re.compile(r"(?:--)?variants?\s*[=: ]\s*(\w+(?:,\w+)*)")


def region_content(region: Region, loaded: LoadedGame, report: Report) -> str:
    """Returns what the region should hold. Raises CardgenError if it names nothing in the game."""
    name, _, rest = region.what.partition(" ")
    variants = [each for listed in _VARIANTS.findall(rest) for each in listed.split(",")]
    words = [word.removeprefix("--") for word in _VARIANTS.sub("", rest).split()]
    if not name or set(words) - {"short"}:
        hint = "Write an id, then perhaps `short` and `variant=ID`."
        raise failure(codes.BAD_REGION, f"`{region.what}` is not what a region can hold.", region.span, hint)
    chosen = [Text(each, region.span) for each in variants if each != NO_VARIANTS]
    try:
        scope = chosen_scope(loaded.editions.scopes, chosen if variants else loaded.edition.variants)
    except CardgenError as error:
        first = error.diagnostics[0]
        raise failure(first.code, first.message, region.span, *first.hints) from None
    checked = loaded.editions.of(scope.chosen)
    edition, short = checked.edition, bool(words)
    numbered = {rule.number: rule for rule in edition.all_rules if rule.number}
    owner = None if name in edition.values else edition.by_id.get(name) or numbered.get(name)
    if isinstance(owner, ComposedCard):
        return card_markdown(owner, short)
    if isinstance(owner, ComposedRule):
        engine_results = engine_results_of(
            LoadedGame(loaded.editions, edition, checked.ruleset, loaded.options), report
        )
        return rule_markdown(owner, edition, engine_results, short)
    slot_report = Report()
    prose = Interpolator(scope, slot_report).fill(
        Text(f"${{{name}}}", region.span, ""), LookupContext(scope), short=short
    )
    if slot_report.failed() or prose.typed == f"${{{name}}}":
        known = [*edition.values, *edition.terms, *edition.by_id, *numbered]
        inner = [Hint(each.message) for each in slot_report if "." in name or each.code != codes.UNKNOWN_SLOT]
        hint_ = suggest(name, known, "`cardgen show` lists the ids.")
        raise failure(
            codes.UNKNOWN_ID, f"The game has no card, rule or value `{name}`.", region.span, *inner, hint_
        )
    return to_inline_markdown(literal(to_plain(prose)))
