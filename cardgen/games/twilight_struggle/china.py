"""The China Card at setup (3.1)."""

from dataclasses import replace

from cardgen.engine.context import RunContext
from cardgen.games.twilight_struggle.atlas import Side
from cardgen.games.twilight_struggle.facts import CHINA
from cardgen.games.twilight_struggle.state import China, State


def give_china_face_up(state: State, context: RunContext, *, to: Side) -> State:
    return _set_up(state, context, China(holder=to, face_up=True))


def give_china_face_down(state: State, context: RunContext, *, to: Side) -> State:
    return _set_up(state, context, China(holder=to, face_up=False))


def _set_up(state: State, context: RunContext, china: China) -> State:
    face = "up" if china.face_up else "down"
    context.say(
        f"Turn 1 begins. {context.ruleset.name(CHINA)} lies face {face} before {context.ruleset.name_with_article(china.holder)}."
    )
    return replace(state, turn=1, china=china, initiative=State.initiative, claimed=False)
