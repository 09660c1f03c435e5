"""Finds what `cardgen play` needs: the cards and rules to run, a start state and choices."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

from cardgen import codes
from cardgen.diagnostics import CardgenError, Report, Span, failure, suggest
from cardgen.engine.ruleset import Ruleset
from cardgen.engine.states import read_state
from cardgen.model.binding import Binder, Invalid
from cardgen.model.edition import ComposedCard, ComposedRule, Edition
from cardgen.model.ids import make_id
from cardgen.model.tree import Map, Node
from cardgen.read.encoding import read_text


def playable(edition: Edition) -> list[str]:
    """Returns the ids of the cards and rules that have sentences or clauses to run."""
    owners: tuple[ComposedCard | ComposedRule, ...] = (*edition.cards, *edition.all_rules)
    return list(
        dict.fromkeys(owner.id for owner in owners if (owner.sentences or owner.clauses) and owner.id)
    )


def ids_to_play(edition: Edition, names: Sequence[str], through: str | None) -> list[str]:
    """Returns the ids that some names mean. `through` goes on along the game's `play_order`."""
    ids = [_found(edition, name) for name in names]
    if through:
        order = [str(name) for name in edition.definition.play_order if name in edition.by_id]
        later = order[order.index(ids[-1]) + 1 :] if ids[-1] in order else order
        if (last := through if through in later else _found(edition, through)) not in later:
            hint = f"Choose from: {', '.join(later)}." if later else "List the ids one after another instead."
            raise failure(codes.UNKNOWN_CARD, f"`{through}` does not come after `{ids[-1]}`.", None, hint)
        ids += later[: later.index(last) + 1]
    return ids


def _found(edition: Edition, name: str) -> str:
    """Finds a card or rule by its id, its title, or a rule's number."""
    numbered = {rule.number: f"rules.{rule.id}" for rule in edition.all_rules if rule.number}
    owner = edition.by_id.get(name) or edition.by_id.get(numbered.get(name, make_id(name)))
    if owner and (owner.sentences or owner.clauses):
        return owner.id if edition.by_id[owner.id] is owner else f"rules.{owner.id}"
    known = playable(edition)
    message = (
        f"`{name}` has nothing that the engine can run."
        if owner
        else f"This edition has no card or rule `{name}`."
    )
    hint = suggest(name, known, f"Choose from: {', '.join(known)}.") if known else None
    if isinstance(owner, ComposedRule) and edition.state:
        hint = "List it under `play_order`, and `cardgen check` names each sentence that matches no verb."
    raise failure(codes.UNKNOWN_CARD, message, None, hint or "Give a card a text, or clauses, that can run.")


def start_state(ruleset: Ruleset, name: str | None, report: Report) -> tuple[Any, Span]:
    """Returns the state in a file or an earlier play's JSON, or one of the game's own, and its place."""
    states = ruleset.edition.states
    if name is None or (name in states and not Path(name).is_file()):
        node = states.get(name or next(iter(states), ""), Map(span=ruleset.edition.game.span))
    else:
        node = _data_in(Path(name), report)
        node = node["state"] if isinstance(node, Map) and "state" in node else node
    try:
        state = read_state(node, ruleset, report)
    except Invalid:
        raise CardgenError(report) from None
    report.stop_if_failed()
    return state, node.span


def read_choices(path: Path, report: Report) -> dict[str, tuple[str, ...]]:
    try:
        choices = Binder(report).bind_strict(dict[str, tuple[str, ...]], _data_in(path, report), "choices")
    except Invalid:
        raise CardgenError(report) from None
    report.stop_if_failed()
    return dict(choices)


def _data_in(path: Path, report: Report) -> Node:
    from cardgen.read.json_tree import read_json
    from cardgen.read.yaml_tree import parse_yaml

    if path.suffix.lower() == ".json":
        return read_json(path, report)
    return next(iter(parse_yaml(read_text(path, report), str(path), report)), Map(span=Span(str(path))))
