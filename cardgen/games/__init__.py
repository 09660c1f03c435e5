"""The bundled engines. Each package here exports `ENGINE`, and a game names it with `engine:`."""

import importlib
import pkgutil
from typing import Any

from cardgen.engine.spec import Engine


def engine_names() -> list[str]:
    """Returns the names that `engine:` may have."""
    return sorted(module.name for module in pkgutil.iter_modules(__path__) if module.ispkg)


def find_engine(name: str) -> Engine[Any] | None:
    """Returns a bundled engine by its name. A game can never bring Python of its own."""
    if name not in engine_names():
        return None
    engine: Engine[Any] = importlib.import_module(f"{__name__}.{name}").ENGINE
    return engine
