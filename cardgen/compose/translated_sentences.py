"""Words the sentences of a translated game, from the calls that the source's sentences spell out.

No sentence is matched in a translation, so the engine runs the same in every language.
"""

import re
from collections.abc import Sequence
from functools import cached_property

from cardgen.compose.phrasebook import Phrasebook
from cardgen.compose.scope import Scope
from cardgen.model.edition import Edition
from cardgen.model.game import Card, Rule
from cardgen.model.prose import Prose, Run, joined
from cardgen.model.verbs import Argument, Call, ManualCall, NestedEffect, Sentence, manual_call, nested_effect
from cardgen.phrases.phrase import plain_text
from cardgen.phrases.wording import Worder

_SENTENCE_END = re.compile(r"(?<=[.!?。])\s+")


class TranslatedSentences:
    """Stands in for a SentenceComposer in one scope of a translated game."""

    def __init__(self, scope: Scope, phrasebook: Phrasebook) -> None:
        self._scope, self._phrasebook = scope, phrasebook

    @cached_property
    def _source(self) -> Edition:
        translation = self._scope.scopes.game.translation
        assert translation
        edition: Edition = translation.source_edition(self._scope.chosen)
        return edition

    def wording(self, card: Card, short: bool) -> Prose:
        """Words a card's sentences. One that matches no phrase stays as it is."""
        worded = (
            self._worder(short).sentence(each.calls) if each.calls else Prose((Run("text", each.text),))
            for each in self._sentences(f"cards.{card.id}")
        )
        return joined(worded, Run("markup", " "))

    def of_card(self, card: Card, text: Prose, short: Prose) -> tuple[tuple[Sentence, ...], Prose]:
        sentences = self._retold(self._sentences(f"cards.{card.id}"), [text or short])
        if text and not short and all(each.calls for each in sentences):
            short = self.wording(card, short=True)
        return sentences, short

    def of_rule(self, rule: Rule, text: Prose, steps: Sequence[Prose]) -> tuple[Sentence, ...]:
        return self._retold(self._sentences(f"rules.{rule.id}"), steps or [text])

    def of_clause(self, owner: Card | Rule, name: str) -> tuple[Call, ...] | None:
        source = self._source.by_id.get(f"{'cards' if isinstance(owner, Card) else 'rules'}.{owner.id}")
        calls = next((each.calls for each in (source.clauses if source else ()) if each.name == name), None)
        return None if calls is None else tuple(map(self._call, calls))

    def _sentences(self, id_: str) -> tuple[Sentence, ...]:
        return owner.sentences if (owner := self._source.by_id.get(id_)) else ()

    def _worder(self, short: bool) -> Worder:
        return Worder(self._phrasebook.phrases, self._phrasebook.vocabulary, short=short)

    def _retold(self, sentences: Sequence[Sentence], texts: Sequence[Prose]) -> tuple[Sentence, ...]:
        """Gives the sentences their words in this language, for the trace."""
        if not sentences:
            return ()
        whole = " ".join(" ".join(map(plain_text, texts)).split())
        parts = _SENTENCE_END.split(whole)
        parts = parts if len(parts) == len(sentences) else [whole] * len(sentences)
        return tuple(
            Sentence(
                f"{self._text(each.calls)}." if each.calls else part,
                tuple(map(self._call, each.calls)),
                each.span,
            )
            for each, part in zip(sentences, parts, strict=True)
        )

    def _call(self, call: Call) -> Call:
        retold = Call(call.verb, tuple((name, self._argument(value)) for name, value in call.arguments))
        return manual_call(retold, self._text([call])) if isinstance(call, ManualCall) else retold

    def _argument(self, value: Argument) -> Argument:
        if isinstance(value, NestedEffect):
            return nested_effect(map(self._call, value), self._text(value))
        return tuple(map(self._argument, value)) if type(value) is tuple else value

    def _text(self, calls: Sequence[Call]) -> str:
        return plain_text(self._worder(False).sentence(calls)).rstrip(".")
