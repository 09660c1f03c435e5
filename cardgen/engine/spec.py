"""The names that an engine's author imports. They are public: see docs/engine.md."""

from cardgen.engine.context import RunContext
from cardgen.engine.odds import odds
from cardgen.engine.ruleset import MANUAL, Engine, Pending, Refused, Ruleset, Value, Verb, parameters_of
from cardgen.engine.timing import Owed
from cardgen.model.engine_results import Grid

__all__ = [
    "MANUAL",
    "Engine",
    "Grid",
    "Owed",
    "Pending",
    "Refused",
    "Ruleset",
    "RunContext",
    "Value",
    "Verb",
    "odds",
    "parameters_of",
]
