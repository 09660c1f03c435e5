"""Plain data about the whole game, for the page: its figures, what awaits review, and what can be typed."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any, get_args

from cardgen.checks.editions import Editions
from cardgen.checks.review.record import Record, all_groups
from cardgen.checks.suppressions import SuppressingReport
from cardgen.diagnostics import CardgenError, Report
from cardgen.diff.changes import edits
from cardgen.edit.fields import owners
from cardgen.icons.library import IconLibrary
from cardgen.markup.plain import to_plain
from cardgen.model.prose import prose_in
from cardgen.model.tree import Text
from cardgen.pipeline.load import load_game
from cardgen.pipeline.selection import cards_to_print
from cardgen.preview.diagnostics_view import file_name
from cardgen.preview.session import Session
from cardgen.render.booklet.outline import rule_anchor
from cardgen.stats.odds import percent
from cardgen.stats.summary import Question, summarise
from cardgen.translation.catalogue import Catalogue
from cardgen.translation.messages import Message, messages_of
from cardgen.translation.po_file import Status

Data = dict[str, Any]
_MOST_ICONS = 30
_MOST_GROUPS = 300


def stats_of(session: Session, where: str, draw: int) -> Data:
    """Returns the figures of `cardgen stats`. With a condition and a draw, each deck has its odds."""
    if not (loaded := session.loaded):
        return {"decks": []}
    report, question = Report(), Question(by=(), where=Text(where), draw=draw if where else 0, at_least=1)
    cards = cards_to_print(loaded.edition, session.request.cards, report)
    try:
        summary = summarise(cards, loaded.edition.decks, question, report)
    except CardgenError as error:
        first = error.diagnostics[0]
        return {"reason": " ".join([first.message, *(hint.message for hint in first.hints)])}
    decks = [
        deck.data()
        | {
            "fields": [
                [name, list(counts.items())] for name, counts in deck.fields.items() if deck.tells_much(name)
            ]
        }
        | {"title": deck.title or loaded.edition.title, "percent": deck.odds and percent(deck.odds.chance)}
        for deck in summary.decks
    ]
    return {"decks": decks, "notes": [each.message for each in report]}


def review_of(session: Session) -> Data:
    """Returns the texts that await review, with their words old and new, and what awaits translation."""
    try:
        # Both are about the original, whatever language is shown.
        original = replace(session.request.load, languages=())
        loaded = load_game(session.path, original, SuppressingReport(), thorough=False)
        game, record = loaded.edition.game, Record(loaded.edition.game)
        messages = messages_of(loaded.editions) if session.languages else []
        translations = [_translation(loaded.editions, language, messages) for language in session.languages]
    except CardgenError as error:
        return {"reason": error.diagnostics[0].message}
    unreviewed, groups = record.unreviewed(all_groups(loaded.editions)), []
    for each in unreviewed[:_MOST_GROUPS] if record.exists else ():
        span, new = next(iter(each.changed), each.group.members[0]).span, dict(each.group.words)
        old = each.old or new
        groups.append(
            {
                "question": each.question,
                "place": f"{file_name(span.file, game.folder)}:{span.line}",
                "texts": [[name, edits(old.get(name, ""), new.get(name, ""))] for name in new | old],
            }
        )
    return {
        "has_record": record.exists,
        "total": len(unreviewed),
        "groups": groups,
        "translations": translations,
    }


def _translation(editions: Editions, language: str, messages: Sequence[Message]) -> Data:
    counts = Catalogue(editions, language, messages).counts()
    return {"language": language, **{status: counts[status] for status in get_args(Status)}}


def rules_of(session: Session) -> Data:
    """Lists the edition's rules, each with the place by which the editor finds it."""
    if not (loaded := session.loaded):
        return {"rules": []}
    places = {rule.span: place for place, rule in enumerate(owners(loaded.edition.definition, "rule"))}
    rules = [
        {
            "id": rule.id,
            "place": places[rule.span],
            "anchor": rule_anchor(rule),
            "name": " ".join(filter(None, [rule.number, to_plain(rule.title) or to_plain(rule.text)[:40]])),
        }
        for rule in loaded.edition.all_rules
        if rule.span in places
    ]
    return {"rules": rules}


def completions_of(session: Session) -> Data:
    """Returns what the editor offers: each entry is the text to insert, and a word on what it prints."""
    if not (loaded := session.loaded):
        return {"slots": [], "icons": [], "phrases": []}
    edition = loaded.edition
    slots = [
        (f"${name}{key}", ", ".join(map(to_plain, prose_in(item)))[:60])
        for name, data in edition.printed_values.items()
        for key, item in [
            ("", data),
            *((f".{k}", v) for k, v in (data.items() if isinstance(data, dict) else ())),
        ]
    ]
    slots += [(f"${id_}", term.name) for id_, term in edition.terms.items()]
    slots += [
        (f"${id_}", to_plain(owner.title)) for id_, owner in edition.by_id.items() if id_ and "." not in id_
    ]
    own = dict.fromkeys(name for card in edition.cards for name in card.fields if name.isidentifier())
    slots += [(f"$this.{name}", "this card's own") for name in own]
    icons = [
        (f"[{token}]" if token.replace("-", "_").isidentifier() else token, image)
        for token, image in edition.definition.icons.items()
    ]
    phrases = [(verb.full.typed, str(name)) for name, verb in edition.verbs.items() if verb.full]
    return {"slots": slots, "icons": icons, "phrases": phrases}


def icons_named(session: Session, words: str) -> Data:
    """Returns the first named icons that match."""
    try:
        found = IconLibrary(session.game.folder).search([words])[:_MOST_ICONS] if session.game else []
    except CardgenError:
        found = []
    return {"icons": [(f"[{icon}]", "") for icon in found]}
