"""Composes the running text of a card or rule: its own words, its clauses, then what it quotes."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING, NamedTuple

from cardgen import codes
from cardgen.compose.interpolate import Interpolator
from cardgen.compose.lookup import removed_error
from cardgen.compose.scope import Owner, Scope
from cardgen.compose.slots import LookupContext, SlotError
from cardgen.diagnostics import Report, suggest
from cardgen.model.edition import NO_PROSE, ComposedClause
from cardgen.model.game import Card, Quote, Wording
from cardgen.model.prose import PARAGRAPH, SEAM, Prose, Run, joined
from cardgen.model.tree import Map, Text

if TYPE_CHECKING:
    from cardgen.compose.phrasebook import Phrasebook
    from cardgen.compose.sentences import SentenceComposer
    from cardgen.compose.translated_sentences import TranslatedSentences

NONE = "none"
_BLOCK_SIGN = re.compile(r"(?m)(^ *(?:[-+#>|]|\*(?= )|[0-9]+[.)]))")
_LINE_END = re.compile(r"(?<!\n)\n(?!\n)")


class Passage(NamedTuple):
    """A stretch of text in both wordings, with the rulings that belong to it."""

    full: Prose = NO_PROSE
    short: Prose = NO_PROSE
    rulings: tuple[Prose, ...] = ()


def composed_clauses(interpolator: Interpolator, scope: Scope, owner: Owner) -> tuple[ComposedClause, ...]:
    return tuple(_clause(interpolator, LookupContext(scope, owner, name), owner) for name in owner.clauses)


def _clause(interpolator: Interpolator, context: LookupContext, owner: Owner) -> ComposedClause:
    """Returns a clause, composed once however often it is quoted."""
    key = (id(context.scope), id(owner), context.clause)
    if key not in interpolator.clauses:
        interpolator.clauses[key] = _compose_clause(interpolator, context, owner)
    return interpolator.clauses[key]


def _compose_clause(interpolator: Interpolator, context: LookupContext, owner: Owner) -> ComposedClause:
    clause = owner.clauses[Text(context.clause)]
    verb, phrases = clause.verbs[0], context.scope.definition.phrases
    arguments = interpolator.lookup.resolved(clause.with_, context)
    arguments = Map(arguments.items() if isinstance(arguments, Map) else (), clause.span)

    def filled(wording: Wording, short: bool) -> Prose:
        return interpolator.fill(wording.short if short else wording.full, context, short=short, wording=True)

    def shared_wording(name: str, short: bool) -> Prose:
        return filled(phrases.get(Text(name), Wording()), short)

    phrasebook = phrasebook_of(interpolator, context.scope, needed=len(clause.verbs) > 1)
    calls = None
    if phrasebook and (len(clause.verbs) > 1 or verb in phrasebook.verbs or verb in phrasebook.failed_verbs):
        from cardgen.compose.calls import ClauseCalls

        known = None
        if context.scope.scopes.game.translation:
            known = _translated_sentences(interpolator, context.scope).of_clause(owner, context.clause)
        calls = ClauseCalls(clause.verbs, arguments, phrasebook, interpolator.report, shared_wording, known)
    full, short = (
        filled(clause, short) or (calls.wording(short=short) if calls else shared_wording(verb, short))
        for short in (False, True)
    )
    return ComposedClause(
        owner=str(owner.id),
        name=str(context.clause),
        verb=verb,
        arguments=arguments,
        full=full,
        short=short,
        ruling=interpolator.fill(clause.ruling, context, blocks=True),
        run_on=clause.run_on,
        span=clause.span,
        calls=calls.calls if calls else None,
    )


def phrasebook_of(interpolator: Interpolator, scope: Scope, *, needed: bool = False) -> "Phrasebook | None":
    """Returns a scope's verbs and phrases. A game that has none does not load the code for them."""
    if not (needed or scope.definition.verbs or scope.scopes.game.standard_verbs):
        return None
    if id(scope) not in interpolator.phrasebooks:
        from cardgen.compose.phrasebook import Phrasebook

        own = interpolator if scope is interpolator.scope else Interpolator(scope, Report())
        interpolator.phrasebooks[id(scope)] = Phrasebook(own)
    phrasebook: Phrasebook = interpolator.phrasebooks[id(scope)]
    return phrasebook


def sentence_composer(interpolator: Interpolator) -> "SentenceComposer | TranslatedSentences | None":
    """Returns what matches the sentences of cards and rules, in a game that has `state:`."""
    phrasebook = phrasebook_of(interpolator, interpolator.scope)
    if not phrasebook or phrasebook.state is None:
        return None
    if interpolator.scope.scopes.game.translation:
        interpolator.reword = lambda scope, card, short: _translated_sentences(interpolator, scope).wording(
            card, short
        )
        return _translated_sentences(interpolator, interpolator.scope)
    from cardgen.compose.sentences import SentenceComposer

    return SentenceComposer(interpolator, phrasebook)


def _translated_sentences(interpolator: Interpolator, scope: Scope) -> "TranslatedSentences":
    from cardgen.compose.translated_sentences import TranslatedSentences

    phrasebook = phrasebook_of(interpolator, scope, needed=True)
    assert phrasebook
    return TranslatedSentences(scope, phrasebook)


def clause_passage(clauses: Sequence[ComposedClause], on_card: bool) -> Passage:
    """Joins clauses into one passage.

    Off a card, the short wordings all run on, and the full ones are Markdown.
    """
    full, short = NO_PROSE, NO_PROSE
    for clause in clauses:
        full = joined([full, clause.full], SEAM if clause.run_on else PARAGRAPH, not on_card)
        short = joined([short, clause.short], SEAM if clause.run_on or not on_card else PARAGRAPH)
    return Passage(full, short, tuple(clause.ruling for clause in clauses if clause.ruling))


def join_paragraphs(parts: Iterable[Prose], blocks: bool = False) -> Prose:
    """Joins texts as paragraphs. If any is Markdown all become so, and card text keeps its signs."""
    present = [part for part in parts if part]
    blocks = blocks or any(part.blocks for part in present)
    if len(present) == 1 and present[0].blocks == blocks:
        return present[0]
    return joined([_as_blocks(part) if blocks else part for part in present], PARAGRAPH, blocks)


def _as_blocks(prose: Prose) -> Prose:
    if prose.blocks:
        return prose
    runs: list[Run] = []
    for run in prose.runs:
        if run.kind != "markup":
            runs.append(run)
            continue
        for index, part in enumerate(_BLOCK_SIGN.split(run.text)):
            runs.append(Run("text", part) if index % 2 else Run("markup", _LINE_END.sub("<br>", part)))
    return replace(prose, runs=tuple(run for run in runs if run.text), blocks=True)


def quoted(interpolator: Interpolator, quotes: Iterable[Text | Quote]) -> list[Passage]:
    """Returns the passage that each entry of a `quote:` names."""
    passages = []
    for entry in quotes:
        quote = Quote(of=entry) if isinstance(entry, Text) else entry
        try:
            passages.append(_quoted(interpolator, quote))
        except SlotError as error:
            interpolator.lookup.report_error(error, quote.of.span, LookupContext(interpolator.scope))
    return passages


def find_owner(scope: Scope, name: str, sections: Sequence[str] = ("cards", "rules")) -> Owner:
    """Finds a card or rule by `id`, `cards.id` or `rules.id`. Raises SlotError."""
    prefix, _, id_ = name.removeprefix("$").rpartition(".")
    wanted = [section for section in sections if prefix in ("", section)]
    known: dict[str, Owner] = {}
    for section in wanted:
        if owner := getattr(scope, section).get(id_):
            return owner  # type: ignore[no-any-return]
        known |= getattr(scope, section)
    if any(f"{section}.{id_}" in scope.scopes.everything for section in wanted):
        raise removed_error(id_)
    noun = " or ".join(section.removesuffix("s") for section in sections)
    if id_ in scope.rules or id_ in scope.cards:
        raise SlotError(
            codes.WRONG_KIND, f"`{name}` is not a {noun}.", suggest(id_, known, f"Name a {noun}.")
        )
    raise SlotError(
        codes.UNKNOWN_CARD, f"There is no {noun} `{name}`.", suggest(id_, known, "Name it by its id.")
    )


def _quoted(interpolator: Interpolator, quote: Quote) -> Passage:
    scope = interpolator.scope
    if quote.variant and quote.variant not in scope.scopes.variants:
        hint = suggest(quote.variant, scope.scopes.variants) or "Declare it under `variants:`."
        raise SlotError(codes.UNKNOWN_VARIANT, f"There is no variant `{quote.variant}`.", hint)
    scope = scope.under(quote.variant) if quote.variant else scope
    owner = find_owner(scope, quote.of)
    for name in quote.clauses:
        if name not in owner.clauses:
            hint = suggest(name, owner.clauses) or "Name one of its clauses."
            interpolator.report.error(
                codes.UNKNOWN_CLAUSE, f"`{owner.id}` has no clause `{name}`.", name.span, hint
            )
    names = [name for name in owner.clauses if name in quote.clauses or not quote.clauses]
    clauses = [_clause(interpolator, LookupContext(scope, owner, name), owner) for name in names]
    if quote.variant:
        clauses = _changed_clauses(interpolator, clauses, scope.without(quote.variant), quote)
    worded = clause_passage(clauses, isinstance(owner, Card))
    if quote.variant or quote.clauses:
        return worded
    context = LookupContext(scope, owner)
    if isinstance(owner, Card):
        own = Passage(
            interpolator.fill(owner.text, context),
            interpolator.fill(owner.short or owner.text, context, short=True),
        )
        return Passage(
            join_paragraphs([own.full, worded.full]),
            join_paragraphs([own.short, worded.short]),
            worded.rulings,
        )
    steps = _as_numbered_list([interpolator.fill(step, context) for step in owner.steps])
    summary = interpolator.fill(owner.summary, context, short=True) if owner.summary != NONE else NO_PROSE
    full = join_paragraphs([interpolator.fill(owner.text, context, blocks=True), worded.full, steps])
    return Passage(full, join_paragraphs([summary, worded.short, steps]), worded.rulings)


def _changed_clauses(
    interpolator: Interpolator, clauses: list[ComposedClause], before: Scope, quote: Quote
) -> list[ComposedClause]:
    # What the old wording lacks in this edition is not an error of the quote.
    aside = Interpolator(interpolator.scope, Report())
    try:
        old = {c.name: c.full for c in composed_clauses(aside, before, find_owner(before, quote.of))}
    except SlotError:
        return clauses
    return [clause for clause in clauses if old.get(clause.name) != clause.full]


def _as_numbered_list(steps: Sequence[Prose]) -> Prose:
    items = (replace(s, runs=(Run("markup", f"{n}. "), *s.runs)) for n, s in enumerate(steps, 1))
    return joined(items, Run("markup", "\n"), blocks=True)
