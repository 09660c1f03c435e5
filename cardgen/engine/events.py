"""The phrases in which a trace tells each event. Engines name events, and hold no words of the trace."""

from collections.abc import Mapping
from functools import cache
from pathlib import Path
from string import Template

from cardgen.model.edition import Edition
from cardgen.model.labels import own_words

_SHARED = Path(__file__).with_name("events.yaml")


def word_event(event: str, values: Mapping[str, object], edition: Edition, own: Path | None = None) -> str:
    """Returns an event's phrase in the edition's language, with its slots filled.

    An engine's `own` file comes before the shared one.
    """
    translation = edition.game.translation
    phrase = (
        (translation and translation.events.get(event))
        or (own and event_phrases(own).get(event))
        or own_words(edition.definition.language).get(f"events.{event}")
        or event_phrases()[event]
    )
    return Template(phrase).safe_substitute(values) if translation else Template(phrase).substitute(values)


@cache
def event_phrases(file: Path = _SHARED) -> dict[str, str]:
    """Returns the phrases of a file of events, by name."""
    import yaml  # a lone spreadsheet never needs it

    loader = getattr(yaml, "CBaseLoader", yaml.BaseLoader)
    return dict(yaml.load(file.read_text("utf-8"), loader))
