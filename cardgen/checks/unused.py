"""Notes the terms and values that nothing uses."""

import re
from collections.abc import Collection

from cardgen import codes
from cardgen.checks.editions import CheckedEdition
from cardgen.compose.slot_syntax import slots_in
from cardgen.diagnostics import Report
from cardgen.games import find_engine
from cardgen.model.folder import layers
from cardgen.model.game import GameDefinition
from cardgen.model.tree import Map, Text, span_of, texts_in


def check_unused(editions: Collection[CheckedEdition], report: Report) -> None:
    first = next(iter(editions))
    definition, folder = first.edition.game.definition, first.edition.game.folder
    used = set[str]().union(*(checked.edition.usage.names for checked in editions))
    used |= {f"values.{name}" for checked in editions for name in checked.edition.usage.script_values}
    if engine := definition.engine and find_engine(definition.engine):
        used |= {f"values.{value.name}" for value in engine.values}
        used |= {f"terms.{id_}" for ids in engine.terms.values() for id_ in ids}
    if not first.edition.game.complete or (definition.engine and not engine):
        return
    if report.failed():
        used |= {
            f"{kind}.{name}" for name in _perhaps_meant(definition, report) for kind in ("values", "terms")
        }
    terms = {id_: term for id_, term in definition.terms.items() if f"terms.{id_}" not in used}
    values = [name for name in definition.values if f"values.{name}" not in used]
    if not terms and not values:
        return
    texts = {id(text): text for checked in editions for text in checked.edition.usage.texts.values()}
    data: list[Text] = [*texts_in(Map(definition.states.items()))]
    kinds = {*texts_in(definition.state or Map()), *texts_in(definition.source.get("verbs", Map()))}
    terms = {id_: term for id_, term in terms.items() if not {term.kind, f"list of {term.kind}"} & kinds}
    prose = "\n".join([*texts.values(), *data]).casefold()
    inside = [
        path
        for layer in layers(folder)
        for path in layer.glob("templates/**/*.*")
        if path.suffix in (".html", ".svg", ".yaml")
        and path.is_file()
        and path.resolve().is_relative_to(layer.resolve())
    ]
    templates = "".join(path.read_text("utf-8", "replace") for path in inside)
    for id_, term in terms.items():
        if not any(word and word.casefold() in prose for word in (id_, term.name, term.short)):
            report.note(
                codes.UNUSED_TERM, f"The term `{id_}` is never used.", id_.span, f"Print it with `${id_}`."
            )
    for name in values:
        if not any(form in templates for form in (f".{name}", f'"{name}"', f"'{name}'")):
            hint = f"Print it with `${name}`, or remove it."
            report.note(codes.UNUSED_VALUE, f"The value `{name}` is never used.", span_of(name), hint)


def _perhaps_meant(definition: GameDefinition, report: Report) -> set[str]:
    """Returns names whose use an error may hide, as in an unreadable card or a misspelt slot."""
    texts = list(texts_in(definition.source))
    slotted = (name for text in texts for slot in slots_in(text) for name in slot.path.split("."))
    hints = " ".join(hint.message for found in report for hint in found.hints)
    return {*texts, *slotted, *re.findall(r"`\$?(?:\w+\.)?(\w+)`", hints)}
