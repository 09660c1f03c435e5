"""Writes what a region names, as Markdown."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import replace

from cardgen import codes
from cardgen.compose.edition import chosen_scope
from cardgen.compose.interpolate import Interpolator
from cardgen.compose.scope import Scope
from cardgen.compose.slots import LookupContext
from cardgen.compose.variants import with_required_variants
from cardgen.diagnostics import CardgenError, Hint, Report, counted, failure, suggest
from cardgen.export.markdown import card_markdown, rule_markdown
from cardgen.markup.markdown import escaped, to_inline_markdown, to_markdown
from cardgen.markup.plain import to_plain
from cardgen.model.edition import ComposedCard, ComposedRule, ComposedTable
from cardgen.model.engine_results import EngineResults
from cardgen.model.prose import literal
from cardgen.model.tree import Text
from cardgen.pipeline.engine_results import engine_results_of
from cardgen.pipeline.load import LoadedGame
from cardgen.pipeline.request import NO_VARIANTS
from cardgen.render.booklet import outline
from cardgen.sync.regions import Region

_VARIANTS = re.compile(r"(?:--)?variants?\s*[=: ]\s*(\w+(?:,\w+)*)")
_OPTION = re.compile(r"(?:--)?(short|summary|table(?:=([0-9]{1,4}))?)")


def region_content(region: Region, loaded: LoadedGame, report: Report) -> str:
    """Returns what the region should hold. Raises CardgenError if it names nothing in the game."""
    name, _, rest = region.what.partition(" ")
    variants = [each for listed in _VARIANTS.findall(rest) for each in listed.split(",")]
    words = _VARIANTS.sub("", rest).split()
    options = [match for word in words if (match := _OPTION.fullmatch(word))]
    if not name or len(options) < len(words):
        hint = "Write an id, then perhaps `short`, `table` or `variant=ID`."
        raise failure(codes.BAD_REGION, f"`{region.what}` is not what a region can hold.", region.span, hint)
    short = any(option[1] in ("short", "summary") for option in options)
    table = next((int(option[2] or 1) for option in options if option[1].startswith("table")), None)
    chosen = [each for each in variants if each != NO_VARIANTS] if variants else loaded.edition.variants
    scope, game = _edition(region, loaded, chosen)
    edition = game.edition

    numbered = {rule.number: rule for rule in edition.all_rules if rule.number}
    owner = None if name in edition.values else edition.by_id.get(name) or numbered.get(name)
    if table is not None:
        alone = ComposedRule(anchor="", tables=(_table(region, owner, table),))
        return rule_markdown(alone, edition, engine_results_of(game, report))
    if isinstance(owner, ComposedCard):
        return card_markdown(owner, short)
    if isinstance(owner, ComposedRule):
        return rule_markdown(owner, edition, engine_results_of(game, report), short)
    clauses = {each.path: each for holder in edition.by_id.values() for each in holder.clauses}
    if clause := clauses.get(name):
        return to_markdown((short and clause.short) or clause.full)

    slot_report = Report()
    slot = Text(f"${{{name}}}", region.span, "")
    prose = Interpolator(scope, slot_report).fill(slot, LookupContext(scope), short=short)
    if not slot_report.failed() and prose.typed != slot:
        return to_inline_markdown(literal(to_plain(prose)))
    if name in edition.game.definition.variants:
        others = [each for each in variants if each != NO_VARIANTS]
        return _paragraphs(_variant(region, name, others, short, loaded, report))
    if name == "summary":
        return _paragraphs(_summary(game, engine_results_of(game, report)))
    known = [
        *edition.values,
        *edition.terms,
        *edition.by_id,
        *numbered,
        *clauses,
        *edition.game.definition.variants,
    ]
    inner = [Hint(each.message) for each in slot_report if "." in name or each.code != codes.UNKNOWN_SLOT]
    near = suggest(name, known, "`cardgen show` lists the ids.")
    raise failure(
        codes.UNKNOWN_ID, f"The game has no card, rule or value `{name}`.", region.span, *inner, near
    )


def _edition(region: Region, loaded: LoadedGame, variants: Iterable[str]) -> tuple[Scope, LoadedGame]:
    """Returns the game with these variants. An illegal mix is reported at the region."""
    try:
        scope = chosen_scope(loaded.editions.scopes, [Text(each, region.span) for each in variants])
    except CardgenError as error:
        first = error.diagnostics[0]
        raise failure(first.code, first.message, region.span, *first.hints) from None
    checked = loaded.editions.of(scope.chosen)
    return scope, replace(loaded, edition=checked.edition, ruleset=checked.ruleset)


def _table(region: Region, owner: ComposedCard | ComposedRule | None, number: int) -> ComposedTable:
    tables = owner.tables if isinstance(owner, ComposedRule) else ()
    if not 1 <= number <= len(tables):
        message = f"`{region.what.split()[0]}` is no rule with a table {number}."
        hint = f"It has {counted(len(tables), 'table')}." if tables else "Name a rule that has `tables:`."
        raise failure(codes.UNKNOWN_ID, message, region.span, hint)
    return tables[number - 1]


def _summary(game: LoadedGame, engine_results: EngineResults) -> Iterator[str]:
    """Yields what the player aid prints."""
    for rule in filter(outline.is_summarised, game.edition.rules):
        yield rule_markdown(rule, game.edition, engine_results, short=True)
    for card in game.edition.cards:
        if bool(card.short and card.count) if card.print.summary is None else card.print.summary:
            yield card_markdown(card, short=True)


def _variant(
    region: Region, name: str, others: list[str], short: bool, loaded: LoadedGame, report: Report
) -> Iterator[str]:
    """Yields a variant's title, the cards and rules that it adds or changes, and those that it removes."""
    variants = loaded.editions.scopes.variants
    chosen = with_required_variants(variants, [name, *(each for each in others if each in variants)])
    _, game = _edition(region, loaded, {*chosen, *others})
    _, without = _edition(region, loaded, {*chosen, *others} - {name})
    edition, engine_results = game.edition, engine_results_of(game, report)

    def entries(each: LoadedGame, results: EngineResults, short: bool) -> dict[object, str]:
        cards = {("card", card.id): card_markdown(card, short) for card in each.edition.cards if card.count}
        return cards | {
            ("rule", rule.id or rule.span): rule_markdown(
                replace(rule, rules=()), each.edition, results, short
            )
            for rule in each.edition.all_rules
        }

    before, after = (
        entries(without, engine_results_of(without, report), False),
        entries(game, engine_results, False),
    )
    shown = entries(game, engine_results, short)
    yield f"**{escaped(edition.game.definition.variants[Text(name)].title)}**"
    yield from (shown[key] for key in after if after[key] != before.get(key))
    for key in (key for key in before if key not in after):
        yield f"{escaped(edition.labels['removed'])}: {before[key].splitlines()[0]}"


def _paragraphs(parts: Iterable[str]) -> str:
    return "\n\n".join(filter(None, parts))
