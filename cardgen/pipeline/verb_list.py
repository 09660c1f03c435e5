"""Lists a game's verbs and the wordings of its sentences, for `show --verbs` and `show --sentences`."""

import inspect
from collections.abc import Iterator
from typing import Any

from cardgen.engine.kinds import type_name
from cardgen.engine.spec import parameters_of
from cardgen.games import find_engine
from cardgen.markup.plain import to_plain
from cardgen.model.edition import Edition
from cardgen.model.game import Card, Rule, Wording, all_rules
from cardgen.model.tree import Text
from cardgen.model.verbs import VerbDefinition
from cardgen.phrases.similar import similar_wordings
from cardgen.read.standard_verbs import standard_verbs


def verbs_of(edition: Edition) -> list[dict[str, Any]]:
    """Returns each verb's name, origin, arguments and phrases: the game's own first."""
    own = [
        _entry(name, "standard" if verb.is_standard else "game", verb.definition)
        for name, verb in edition.verbs.items()
    ]
    if edition.definition.engine and not edition.verbs:  # a kit that uses none does not compose them
        own = [_entry(name, "standard", verb) for name, verb in standard_verbs(edition.definition).items()]
    return sorted([*own, *_engine_verbs(edition)], key=lambda verb: verb["from"] == "standard")


def _entry(name: str, origin: str, verb: VerbDefinition) -> dict[str, Any]:
    takes = {str(k): str(v) if isinstance(v, str) else f"list of {v[0]}" for k, v in verb.takes.items()}
    return {
        "name": str(name),
        "from": origin,
        "takes": takes,
        "full": str(verb.full),
        "short": str(verb.short),
        "also": list(map(str, verb.also)),
        "runs": bool(verb.does),
        "about": "",
    }


def _engine_verbs(edition: Edition) -> Iterator[dict[str, Any]]:
    """A verb with no shared phrase shows the wording of the first clause that uses it."""
    engine, definition = find_engine(edition.definition.engine), edition.definition
    owners: list[Card | Rule] = [*definition.cards, *all_rules(definition.rules)]
    clauses = {each.do: each for owner in reversed(owners) for each in owner.clauses.values() if each.full}
    for name, verb in engine.by_name.items() if engine else ():
        wording = definition.phrases.get(Text(name)) or clauses.get(Text(name)) or Wording()
        takes = {
            key: type_name(spec.kind) + ", optional" * (not spec.required)
            for key, spec in parameters_of(verb).items()
        }
        entry = _entry(name, "engine", VerbDefinition(full=wording.full, short=wording.short))
        yield entry | {
            "takes": takes,
            "runs": True,
            "about": (inspect.getdoc(verb) or "").partition("\n\n")[0],
        }


def script_functions() -> dict[str, str]:
    """Returns how each function that scripts can call is written, and what it does."""
    from cardgen.verbs.functions import Functions

    functions = {name: getattr(Functions, name) for name in Functions.names()}
    return {
        f"{name}({', '.join(list(inspect.signature(each).parameters)[1:])})": " ".join(each.__doc__.split())
        for name, each in functions.items()
    }


def sentences_of(edition: Edition) -> list[dict[str, Any]]:
    """Returns the cards' sentences, in groups that say nearly the same. It needs no engine."""
    texts = ((card.id, to_plain(card.text or card.short)) for card in edition.cards)
    groups = similar_wordings(texts, english=edition.definition.language.startswith("en"))
    return [
        {"wordings": [{"text": each.text, "cards": list(dict.fromkeys(each.cards))} for each in group]}
        for group in groups
    ]
