"""Works out which sets of variants are legal, and the order in which a set is applied."""

from collections.abc import Collection, Iterable, Iterator, Mapping
from graphlib import CycleError, TopologicalSorter
from itertools import combinations, islice
from typing import NamedTuple

from cardgen import codes, limits
from cardgen.diagnostics import Diagnostic, make_diagnostic, suggest
from cardgen.model.game import Variant
from cardgen.model.tree import Text, span_of

Variants = Mapping[str, Variant]


def variant_errors(variants: Variants, chosen: Collection[str]) -> Iterator[Diagnostic]:
    """Yields an error for each reason why these variants cannot be mixed."""
    for name in chosen:
        if name not in variants:
            hint = suggest(name, variants) or "Declare it under `variants:`."
            span = name.span if isinstance(name, Text) else None
            yield make_diagnostic(
                "error", codes.UNKNOWN_VARIANT, f"There is no variant `{name}`.", span, hint
            )
            continue
        variant = variants[name]
        for other in variant.excludes:
            if other in chosen and not (other < name and name in variants.get(other, variant).excludes):
                message = f"{_named(name, variants)} cannot be mixed with {_named(other, variants)}."
                yield make_diagnostic(
                    "error", codes.ILLEGAL_MIX, message, other.span, "Choose one of the two."
                )
        for other in variant.requires:
            if other not in chosen and other in variants:
                message = f"{_named(name, variants)} needs {_named(other, variants)}."
                yield make_diagnostic(
                    "error", codes.ILLEGAL_MIX, message, other.span, f"Choose `{other}` as well."
                )


def _named(name: str, variants: Variants) -> str:
    return f"`{name}` ({variants[name].title})" if name in variants else f"`{name}`"


def with_required_variants(
    variants: Variants, chosen: Iterable[str], ordering: bool = False
) -> frozenset[str]:
    """Adds all that the chosen variants require; with `ordering`, also all that they come after."""
    found: set[str] = set()
    waiting = list(chosen)
    while waiting:
        if (name := waiting.pop()) in variants and name not in found:
            found.add(str(name))
            waiting += [*variants[name].requires, *(variants[name].after if ordering else ())]
    return frozenset(found)


class LegalEditions(NamedTuple):
    """The legal sets of variants, smallest first.

    Past the limit they are not `complete`: they are then each variant and each pair.
    """

    sets: list[frozenset[str]]
    complete: bool


def legal_editions(variants: Variants) -> LegalEditions:
    editions = list(islice(_legal_sets(variants), limits.EDITIONS + 1))
    if len(editions) <= limits.EDITIONS:
        return LegalEditions(editions, True)
    few = (
        with_required_variants(variants, some) for size in (0, 1, 2) for some in combinations(variants, size)
    )
    return LegalEditions(
        [each for each in dict.fromkeys(few) if not any(variant_errors(variants, each))], False
    )


def _legal_sets(variants: Variants) -> Iterator[frozenset[str]]:
    found = [frozenset[str]()]
    for edition in found:  # the list grows as it is read
        yield edition
        for name in variants:
            larger = with_required_variants(variants, {*edition, name})
            if larger not in found and not any(variant_errors(variants, larger)):
                found.append(larger)


def in_order(variants: Variants, chosen: Collection[str]) -> list[str]:
    """Sorts variants as declared, but each after those it follows, requires or has a `when` patch for."""
    names = [str(name) for name in variants if name in chosen]
    declared = {name: with_required_variants(variants, [name], ordering=True) - {name} for name in names}
    # Variants that require each other have no order between them but `after`.
    firm = {
        name: {o for o in earlier if o in names and (name not in declared[o] or o in variants[name].after)}
        for name, earlier in declared.items()
    }
    wished = {
        n: firm[n] | {o for p in variants[n].patches for o in p.when if o in names} - {n} for n in names
    }
    for graph in (wished, firm):
        if not _cycle(graph):
            ordered: list[str] = []
            while len(ordered) < len(names):
                ordered.append(next(n for n in names if n not in ordered and graph[n].issubset(ordered)))
            return ordered
    return names


def order_cycles(variants: Variants) -> Iterator[Diagnostic]:
    if cycle := _cycle({name: variant.after for name, variant in variants.items()}):
        message = f"These variants each come after the next: {', '.join(reversed(cycle))}."
        span = span_of(variants[cycle[0]].after[0])
        yield make_diagnostic("error", codes.CYCLE, message, span, "Remove one `after:`.")


def _cycle(graph: Mapping[str, Iterable[str]]) -> list[str]:
    try:
        TopologicalSorter(graph).prepare()
    except CycleError as error:
        return list(error.args[1])
    return []
