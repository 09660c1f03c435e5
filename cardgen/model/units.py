"""Prints amounts with their units."""

import re
from collections.abc import Mapping, Sequence
from typing import Any

AMOUNT = re.compile(r"[-+−]?[0-9]+(?:[.,][0-9]+)?(?: ?[-–] ?[0-9]+)?")


def unit_of(name: str, units: Mapping[Any, Sequence[str]]) -> Sequence[str]:
    """Returns the forms of an amount's unit. `failure_sp` takes that of `sp`; the longest name wins."""
    matching = [key for key in units if name == key or name.endswith(f"_{key}")]
    return units[max(matching, key=len)] if matching else ()


def with_unit(amount: str, name: str, units: Mapping[Any, Sequence[str]]) -> str:
    printed = re.sub(" ?[-–] ?", "–", amount[1:])
    printed = amount[:1].replace("-", "−") + printed
    if not (forms := unit_of(name, units)):
        return printed
    return f"{printed} {forms[0] if amount.lstrip('+-−') == '1' else forms[-1]}"
