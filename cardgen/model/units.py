"""Prints amounts with their units."""

import re
from collections.abc import Collection, Mapping, Sequence
from typing import Any

from cardgen.model.grammar import plural_index
from cardgen.model.translation import Translated

AMOUNT = re.compile(r"[-+−]?[0-9]+(?:[.,][0-9]+)?(?: ?[-–] ?[0-9]+)?")


def unit_of(name: str, units: Mapping[Any, Sequence[str]]) -> Sequence[str]:
    """Returns the forms of an amount's unit. `failure_sp` takes that of `sp`; the longest name wins."""
    matching = [key for key in units if name == key or name.endswith(f"_{key}")]
    return units[max(matching, key=len)] if matching else ()


def unit_form(amount: str, forms: Sequence[str], language: str, wanted: Collection[str] = ()) -> str:
    """Returns the form of a unit that follows an amount. `wanted` may name a case, such as `dative`."""
    form = forms[plural_index(amount, language, len(forms))]
    cases = form.forms if isinstance(form, Translated) else {}
    return str(next((words for name, words in cases.items() if name in wanted), form))


def with_unit(
    amount: str, name: str, units: Mapping[Any, Sequence[str]], language: str, wanted: Collection[str] = ()
) -> str:
    printed = re.sub(" ?[-–] ?", "–", amount[1:])
    printed = amount[:1].replace("-", "−") + printed
    return (
        f"{printed} {unit_form(amount, forms, language, wanted)}"
        if (forms := unit_of(name, units))
        else printed
    )
