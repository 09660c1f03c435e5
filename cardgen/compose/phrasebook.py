"""Gathers what an edition declares under `state:` and `verbs:`, ready for matching and wording."""

from functools import cached_property

from cardgen.compose.interpolate import Interpolator
from cardgen.compose.slots import LookupContext
from cardgen.compose.state import declared_state
from cardgen.compose.verbs import VerbComposer, vocabulary_of
from cardgen.model import shapes
from cardgen.model.prose import Prose
from cardgen.model.tree import Map, Text
from cardgen.phrases.matcher import Matcher
from cardgen.phrases.phrase import Phrase, phrase_of, plain_text
from cardgen.phrases.similar import PhraseIndex


class Phrasebook:
    """One edition's state, verbs and phrases. Making it reports what is wrong with them."""

    def __init__(self, interpolator: Interpolator) -> None:
        scope, report = interpolator.scope, interpolator.report
        self.state: shapes.Record | None = None
        errors = report.count()
        if scope.definition.state is not None:
            resolved = interpolator.lookup.resolved(scope.definition.state, LookupContext(scope))
            self.state = declared_state(
                resolved if isinstance(resolved, Map) else Map(), scope, interpolator.lookup
            )
        self.vocabulary = vocabulary_of(interpolator, self.state)
        composer = VerbComposer(interpolator, self.state, self.vocabulary)
        self.verbs, self.failed_verbs = composer.verbs(), composer.failed
        # With a part missing, sentences that need it would be blamed for its error.
        self.is_whole = report.count() == errors or not report.failed()
        # Cards and rules are composed apart, and a rule's sentences are reported if any of them follows it.
        self.followed_rules: set[str] = set()
        self.rules_not_run: dict[str, list[tuple[Text, Prose]]] = {}
        self._units = scope.definition.units

    @cached_property
    def phrases(self) -> dict[str, list[Phrase]]:
        """Each verb's full phrase, its short one, and then any others."""
        return {
            name: [
                phrase_of(verb, prose, self.vocabulary, self._units)
                for prose in (verb.full, verb.short or verb.full, *verb.also)
            ]
            for name, verb in self.verbs.items()
        }

    @cached_property
    def matcher(self) -> Matcher:
        return Matcher((phrase for each in self.phrases.values() for phrase in each), self.vocabulary)

    @cached_property
    def index(self) -> PhraseIndex:
        return PhraseIndex((plain_text(verb.full), name) for name, verb in self.verbs.items())
