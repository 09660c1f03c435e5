"""The map as the YAML gives it: countries by their printed names, and the links between them."""

from dataclasses import dataclass
from typing import Annotated, Any, Literal

from cardgen import codes
from cardgen.diagnostics import suggest
from cardgen.engine.kinds import TermOf
from cardgen.engine.spec import Value
from cardgen.model.binding import Binder, Natural, Reader
from cardgen.model.tree import Map, Node, Text

Side = Literal["us", "ussr"]
SIDES: tuple[Side, Side] = ("ussr", "us")
Region = Annotated[str, TermOf("region")]


def enemy(side: Side) -> Side:
    return "ussr" if side == "us" else "us"


class _OnTheMap(Reader):
    def read(self, kind: Any, node: Node, binder: Binder, name: str) -> str:
        typed = binder.expect_node(Text, node, name)
        countries = binder.context.values.get(MAP.name)
        if isinstance(countries, Map) and typed not in countries:
            hint = suggest(typed, countries, "Spell it as under `map:`.")
            raise binder.invalid(f"There is no country `{typed}`.", typed.span, hint, codes.UNKNOWN_COUNTRY)
        return str(typed)


CountryName = Annotated[str, _OnTheMap()]


@dataclass(frozen=True, kw_only=True)
class Country:
    region: Region
    stability: Natural
    neighbours: tuple[CountryName, ...]
    superpower: Side | None = None


class _LinkedBothWays(Reader):
    """Each link is typed at both of its ends, so a slip at one end shows."""

    def read(self, kind: Any, node: Node, binder: Binder, name: str) -> dict[str, Country]:
        typed = binder.expect_node(Map, node, name)
        countries: dict[str, Country] = binder.bind_strict(kind, typed, name)
        for here, country in countries.items():
            for there in country.neighbours:
                if here not in countries[there].neighbours:
                    message = f"{here} has {there} as a neighbour, but {there} does not have {here}."
                    hint = "List a link under both countries, or under neither."
                    binder.invalid(message, typed.key_span(there), hint, codes.ONE_WAY_LINK)
        return countries


MAP: Value[dict[str, Country]] = Value("map", Annotated[dict[str, Country], _LinkedBothWays()])
