"""Turns what a user typed in a field or cell into a value for scripts."""

import re
from collections.abc import Mapping

_WHOLE = re.compile(r"[-+−]?[0-9]{1,15}")
_DECIMAL = re.compile(r"[-+−]?[0-9]{1,15}\.[0-9]{1,15}")


def field_value(text: str) -> int | float | str:
    """Returns the number that a text holds, or else the text."""
    number = text.strip()
    if _WHOLE.fullmatch(number):
        return int(number.replace("−", "-"))
    return float(number.replace("−", "-")) if _DECIMAL.fullmatch(number) else str(text)


def typed_value(data: object) -> object:
    """Applies `field_value` to every text in nested lists and maps, and reads `true` and `false`."""
    if isinstance(data, str):
        return data == "true" if data in ("true", "false") else field_value(data)
    if isinstance(data, Mapping):
        return {str(key): typed_value(item) for key, item in data.items()}
    return [typed_value(item) for item in data] if isinstance(data, list | tuple) else data
