"""Finds the keywords on a card, and words their reminders. A keyword is a term that has a `reminder`."""

import re
from collections.abc import Iterator
from dataclasses import replace

from cardgen.compose.interpolate import Interpolator
from cardgen.compose.slots import LookupContext
from cardgen.model.edition import ComposedCard
from cardgen.model.prose import Prose, Run, prose_in

_IN_BRACKETS = re.compile(r"[ \d*_]*(?:</\w+>)? ?[*_]*\(")


class Keywords:
    """The keywords of one edition."""

    def __init__(self, interpolator: Interpolator) -> None:
        context = LookupContext(interpolator.scope)
        self._reminders: dict[str, Prose] = {}
        self._ids: dict[str, str] = {}
        for id_, term in interpolator.scope.terms.items():
            if term.reminder:
                name = term.name[:1].upper() + term.name[1:]
                words = interpolator.fill(term.reminder, context)
                opening = (Run("markup", "<i>("), Run("text", f"{name}: "))
                self._reminders[id_] = replace(words, runs=(*opening, *words.runs, Run("markup", ")</i>")))
                forms = (term.name, name, name.upper(), term.short, term.plural or f"{term.name}s")
                self._ids |= {str(form): str(id_) for form in forms if form}
        self._folded = {form.casefold(): id_ for form, id_ in self._ids.items()}
        forms_pattern = "|".join(map(re.escape, sorted(self._ids, key=len, reverse=True)))
        self._name = re.compile(rf"(?<!\w)(?:{forms_pattern})(?!\w)")

    def with_reminders(self, card: ComposedCard) -> ComposedCard:
        """Returns the card with a reminder for each keyword that it uses and does not explain itself."""
        if not self._reminders or card.print.reminders is False:
            return card
        mentions = list(self._mentions(card.wording))
        explained = {id_ for id_, rest in mentions if _IN_BRACKETS.match(rest)}
        used = dict.fromkeys([*self._in_fields(card), *(id_ for id_, _ in mentions)])
        return replace(card, reminders=tuple(self._reminders[id_] for id_ in used if id_ not in explained))

    def _mentions(self, prose: Prose) -> Iterator[tuple[str, str]]:
        """Yields each keyword in a text, by slot or by name, with the text that follows it."""
        typed, start = prose.typed, 0
        for run in prose.runs:
            if run.kind == "term" and run.target in self._reminders:
                yield run.target, typed[start + len(run.text) :][:20]
            elif run.kind == "markup":
                for match in self._name.finditer(run.text):
                    yield self._ids[match[0]], typed[start + match.end() :][:20]
            start += len(run.text)

    def _in_fields(self, card: ComposedCard) -> Iterator[str]:
        """Yields the keywords that a field lists, as in `Armoured 2, Drift`. A sentence is not searched."""
        for prose in prose_in(card.fields):
            for entry in re.split(r"[,;\n]", prose.typed):
                if id_ := self._folded.get(entry.strip("*_. 0123456789").casefold()):
                    yield id_
