"""Says how much of a game its engine runs, and reports values that only scripts use."""

from collections.abc import Sequence

from cardgen import codes
from cardgen.diagnostics import Hint, Report, counted
from cardgen.model.edition import ComposedCard, ComposedRule, Edition
from cardgen.model.verbs import Sentence, all_calls

_MOST_LISTED = 10


def note_sentences(edition: Edition, report: Report) -> None:
    """Adds a note that counts the sentences: running, left to the players, and matching nothing."""
    if edition.state is None:
        return
    from cardgen.phrases.similar import skeleton
    from cardgen.phrases.words import split_words

    def runs(sentence: Sentence) -> bool:
        calls = all_calls(sentence.calls)
        return bool(sentence.calls) and all(edition.verbs[call.verb].definition.does for call in calls)

    owners: list[ComposedCard | ComposedRule] = [*edition.cards, *edition.all_rules]
    sentences = [sentence for owner in owners for sentence in owner.sentences]
    unknown = [sentence for sentence in sentences if not sentence.calls]
    running = sum(map(runs, sentences))
    cards = [card for card in edition.cards if card.sentences]
    whole = sum(all(map(runs, card.sentences)) for card in cards)
    alike: dict[tuple[str, ...], list[Sentence]] = {}  # sentences that differ only in a number need one verb
    for sentence in unknown:
        alike.setdefault(skeleton(split_words(sentence.text)), []).append(sentence)
    hints = [
        Hint(f"{counted(len(group), 'time')}: “{group[0].text[:200]}”", group[0].span)
        for group in sorted(alike.values(), key=len, reverse=True)[:_MOST_LISTED]
    ]
    report.note(
        codes.SENTENCE_COUNT,
        f"The engine runs {whole:,} of {counted(len(cards), 'card')} with text in full. "
        f"Of {counted(len(sentences), 'sentence')}, {running:,} run, "
        f"{len(sentences) - running - len(unknown):,} are left to the players, "
        f"and {len(unknown):,} match nothing.",
        edition.definition.source.key_span("state"),
        *hints,
        "`cardgen show --verbs` lists the phrases that sentences can use.",
    )


def check_script_values(editions: Sequence[Edition], report: Report) -> None:
    """Warns of a value that a script reads and that no text or table prints."""
    printed = set[str]().union(*(edition.usage.names for edition in editions))
    for name, span in (each for edition in editions for each in edition.usage.script_values.items()):
        if f"values.{name}" not in printed:
            message = f"This script reads the value `{name}`, which nothing prints."
            hint = (
                f"Print it with `${name}` in the verb's phrase or in a rule, or in a table with `of: {name}`."
            )
            report.warning(codes.HIDDEN_AMOUNT, message, span, hint)
