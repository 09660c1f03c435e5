"""Finds the fields that bundled templates give a place of their own: art, type, cost and so on."""

import re

from cardgen.model.edition import ComposedCard
from cardgen.model.ids import snake_case
from cardgen.model.prose import ICON_NAME, Prose

_ROLES = {
    **dict.fromkeys(("art", "image", "picture", "illustration", "artwork", "img"), "art"),
    **dict.fromkeys(("flavour", "flavor", "flavour_text", "flavor_text"), "flavour"),
    **dict.fromkeys(("colour", "color"), "colour"),
    "type": "type",
    "cost": "cost",
}
_IMAGE = re.compile(r"https?://\S+|.*\.(png|jpe?g|svg|webp|gif|bmp|tiff?|pdf|psd|heic|avif)", re.IGNORECASE)


def role_of(name: str) -> str | None:
    return _ROLES.get(snake_case(name))


def roles_of(card: ComposedCard) -> dict[str, str]:
    """Maps each role to the first field that fills it. `art: a red dragon` names no file, so is not art."""
    found: dict[str, str] = {}
    for name, value in card.fields.items():
        role = role_of(name)
        if role and value and isinstance(value, Prose) and (role != "art" or names_image(value)):
            found.setdefault(role, name)
    return found


def names_image(value: Prose) -> bool:
    return bool(_IMAGE.fullmatch(value.typed.strip())) or [run.target for run in value.runs] == [ICON_NAME]


def in_role(card: ComposedCard, role: str) -> Prose:
    value = card.fields.get(roles_of(card).get(role, ""))
    return value if isinstance(value, Prose) else Prose()


def main_name(text: str) -> str:
    """Returns what picks a colour or a layout's option: `creature` for `Creature — Elf`."""
    return re.split(r" [-–—] ", text)[0].strip().casefold()
