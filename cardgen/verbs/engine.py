"""Makes the engine that runs a game's own verbs: a whole one, or a bundled one with those verbs added."""

from dataclasses import replace
from functools import cache
from typing import Annotated, Any

from cardgen.engine.context import RunContext
from cardgen.engine.ruleset import Engine
from cardgen.model.edition import Edition
from cardgen.model.verbs import Call
from cardgen.verbs.state_view import DeclaredStateReader, view

_DECLARED: Engine[Any] = Engine(
    state=Annotated[dict, DeclaredStateReader()],  # type: ignore[arg-type]
    verbs=(),
    view=view,
    validate=lambda state, ruleset: None,  # reading a state has checked all that is declared
)


def engine_with_verbs(edition: Edition, bundled: Engine[Any] | None) -> Engine[Any]:
    """The interpreter is loaded only when a script first runs."""
    engine = bundled or _DECLARED

    @cache
    def scripts() -> Any:
        from cardgen.verbs.runner import Scripts

        return Scripts(edition, engine.state)

    def run_script(call: Call, state: Any, context: RunContext, **options: bool) -> Any:
        return scripts().run(call, state, context, **options)

    return replace(engine, run_script=run_script)
