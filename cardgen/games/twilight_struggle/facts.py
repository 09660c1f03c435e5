"""The terms and values that several verbs share."""

from dataclasses import dataclass
from typing import Annotated, Any

from cardgen.engine.kinds import CardOrRule, Faces, TermOf
from cardgen.engine.spec import Value
from cardgen.games.twilight_struggle.atlas import Side
from cardgen.model.binding import Binder, Natural, Reader
from cardgen.model.tree import Node

Era = Annotated[str, TermOf("era")]
Use = Annotated[str, TermOf("use")]
NAMED_EVENT = "named_event"
NamedEvent = Annotated[str, TermOf(NAMED_EVENT)]

CHINA, SCORING, OTHER = CARD_KINDS = ("china_card", "scoring_card", "other_card")
EVENT, INFLUENCE, COUP, REALIGN, SPACE = USES = ("event", "influence", "coup", "realign", "space")


@dataclass(frozen=True, kw_only=True)
class WarCard:
    sides: tuple[Side, ...]
    ops: Natural


@dataclass(frozen=True, kw_only=True)
class Box:
    ops: Natural
    roll: Faces


class _NumberedInOrder(Reader):
    def read(self, kind: Any, node: Node, binder: Binder, name: str) -> dict[int, Box]:
        boxes: dict[int, Box] = binder.bind_strict(kind, node, name)
        if list(boxes) != list(range(1, len(boxes) + 1)):
            raise binder.invalid(f"`{name}` skips a box.", node.span, "Number the boxes 1, 2, 3 and so on.")
        return boxes


@dataclass(frozen=True, kw_only=True)
class Bounds:
    """What a state or an answer cannot go beyond."""

    last_turn: Natural
    best_defcon: Natural
    losing_defcon: Natural
    most_ops: Natural
    most_vp: Natural


BOUNDS: Value[Bounds] = Value("bounds", Bounds)
ERAS: Value[dict[str, int]] = Value("eras", dict[Era, Natural])
WAR_CARDS: Value[dict[str, WarCard]] = Value("war_cards", dict[CardOrRule, WarCard])
SPACE_TRACK: Value[dict[int, Box]] = Value("space_track", Annotated[dict[Natural, Box], _NumberedInOrder()])
