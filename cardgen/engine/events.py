"""The phrases in which a trace tells each event. Engines name events, and hold no words of the trace."""

from collections.abc import Mapping
from functools import cache
from pathlib import Path
from string import Template

import yaml

_SHARED = Path(__file__).with_name("events.yaml")


def word_event(event: str, values: Mapping[str, object], own: Path | None = None) -> str:
    """Returns an event's phrase with its slots filled. An engine's `own` file comes before the shared one."""
    phrase = (own and _phrases(own).get(event)) or _phrases(_SHARED)[event]
    return phrase.substitute(values)


@cache
def _phrases(file: Path) -> dict[str, Template]:
    loader = getattr(yaml, "CBaseLoader", yaml.BaseLoader)
    return {event: Template(phrase) for event, phrase in yaml.load(file.read_text("utf-8"), loader).items()}
