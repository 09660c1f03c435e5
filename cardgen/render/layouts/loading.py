"""Reads a layout's file, lays it over the one that it extends, and reports its mistakes at their lines."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from graphlib import CycleError, TopologicalSorter
from pathlib import Path

from cardgen import codes, limits
from cardgen.diagnostics import Report, Span, failure, suggest
from cardgen.model.binding import Binder
from cardgen.model.ids import snake_case
from cardgen.model.tree import Map, Node, Text
from cardgen.read.yaml_tree import parse_yaml
from cardgen.render import colours, template_paths
from cardgen.render.layouts import drawings, paints
from cardgen.render.layouts.definition import CONTENT_KEYS, ROUNDED_SHAPES, Box, LayoutDefinition
from cardgen.render.layouts.geometry import parse_focus
from cardgen.render.layouts.paths import BUNDLED, layout_files, layout_names
from cardgen.render.layouts.slots import Condition, names_in, simple_condition
from cardgen.script.errors import ScriptError

_REMOVED = "none"


@dataclass(frozen=True, eq=False)
class Layout:
    """A layout that is free of mistakes.

    `boxes` are in the order in which they are drawn, and `placing_order` has each after its neighbours.
    A box in `removed` is not drawn, but the boxes that were placed by it still need it. `names` has every
    field that the layout reads, with the first place that names it.
    """

    name: str
    definition: LayoutDefinition
    boxes: dict[str, Box]
    placing_order: tuple[str, ...]
    removed: frozenset[str]
    conditions: dict[str, Condition]
    names: dict[str, Span]


def load_layout(folder: Path, path: Path) -> Layout:
    """Reads a layout. Raises CardgenError with all of its mistakes."""
    return _bundled(path) if path.parent == BUNDLED else _load(folder, path)


@cache
def _bundled(path: Path) -> Layout:
    return _load(BUNDLED, path)


def _load(folder: Path, path: Path) -> Layout:
    report = Report()
    tree, removed = _extended(folder, (path,), report)
    definition: LayoutDefinition = Binder(report).bind(LayoutDefinition, tree, path.name)
    report.stop_if_failed()
    boxes = {str(name): box for name, box in definition.boxes.items() if isinstance(box, Box)}
    if not boxes:
        report.error(
            codes.BAD_LAYOUT, "This layout has no boxes.", tree.span, "Add `boxes:`, or `extends: classic`."
        )
    if len(boxes) > limits.LAYOUT_BOXES:
        message = f"This layout has more than the limit of {limits.LAYOUT_BOXES} boxes."
        raise failure(
            codes.OVER_LIMIT, message, tree.key_span("boxes"), "Draw its ornaments in one SVG file."
        )
    for name, box in boxes.items():
        _check_box(name, box, boxes, definition, report)
    _check_colours_and_choices(definition, report)
    conditions = dict(_conditions(boxes, report))
    report.stop_if_failed()
    order = _placing_order(boxes)
    names = dict(reversed(list(_names_read(definition, boxes, conditions))))
    return Layout(path.stem, definition, _drawing_order(boxes), order, frozenset(removed), conditions, names)


# `extends`


def _extended(folder: Path, chain: tuple[Path, ...], report: Report) -> tuple[Map, set[str]]:
    """Returns the last file of `chain` laid over those that it extends, and the boxes that are removed."""
    path = chain[-1]
    documents = parse_yaml(template_paths.read_text(path), str(path), report)
    if len(documents) != 1 or not isinstance(tree := documents[0], Map):
        hint = "Write one document of `key: value` pairs, such as `extends: classic`."
        raise failure(codes.BAD_LAYOUT, f"`{path.name}` is not a layout.", Span(str(path)), hint)
    base, removed = Map(), set[str]()
    if isinstance(name := tree.get("extends"), Text) and name:
        base, removed = _extended(folder, (*chain, _parent(folder, name, chain)), report)
    merged = Map([*base.items(), *tree.items()], tree.span)
    for key in ("fields", "colours", "choices", "boxes"):
        old, new = base.get(key, Map()), tree.get(key)
        if isinstance(old, Map) and isinstance(new, Map):
            merged[key] = _merged_entries(key, old, new, removed, report)
        elif new == "":
            merged[key] = old
    return merged, removed


def _parent(folder: Path, name: Text, chain: tuple[Path, ...]) -> Path:
    """Finds what `extends` names. A game's `classic.yaml` that extends `classic` means the bundled one."""
    candidates = list(layout_files(folder, f"{name.removesuffix('.yaml')}.yaml", name.span))
    if chain[-1].parent == BUNDLED:
        candidates = candidates[-1:]
    found = next((path for path in candidates if path not in chain), candidates[0] if candidates else None)
    if not found:
        hint = suggest(name, layout_names(folder), "`cardgen layouts` lists the bundled ones.")
        raise failure(codes.UNKNOWN_TEMPLATE, f"There is no layout `{name}` to extend.", name.span, hint)
    if found in chain or len(chain) > limits.NESTING:
        raise failure(
            codes.BAD_LAYOUT, f"`{name}` ends up extending itself.", name.span, "Remove this `extends`."
        )
    return found


def _merged_entries(key: str, old: Map, new: Map, removed: set[str], report: Report) -> Map:
    merged = Map(old.items(), new.span)
    for name, entry in new.items():
        before = old.get(name)
        if key == "boxes" and entry == _REMOVED:
            if before is None:
                hint = suggest(name, old, "Remove this line.")
                report.error(
                    codes.BAD_LAYOUT, f"There is no box `{name}` to remove.", new.key_span(name), hint
                )
            removed.add(name)
            continue
        if key == "boxes" and isinstance(entry, Map):
            removed.discard(name)
            entry = _with_none_left_out(entry)
        merged[name] = (
            _changed(before, entry) if isinstance(before, Map) and isinstance(entry, Map) else entry
        )
    return merged


def _with_none_left_out(box: Map) -> Map:
    """Turns `key: none` into a key with no value, which has its default."""
    pairs = ((key, Text("", value.span) if value == _REMOVED else value) for key, value in box.items())
    return Map(pairs, box.span)


def _changed(old: Map, new: Map) -> Node:
    """Lays a box's or a choice's new keys over its old ones. New content replaces any old content."""
    dropped = CONTENT_KEYS if any(key in new for key in CONTENT_KEYS) else ()
    changed = Map(
        [*(pair for pair in old.items() if pair[0] not in (*dropped, *new)), *new.items()], new.span
    )
    if isinstance(first := new.get("options"), Map) and isinstance(rest := old.get("options"), Map):
        changed["options"] = Map(
            [*first.items(), *(p for p in rest.items() if p[0] not in first)], first.span
        )
    return changed


# Mistakes that types alone do not show


def _check_box(
    name: str, box: Box, boxes: dict[str, Box], definition: LayoutDefinition, report: Report
) -> None:
    def error(message: str, key: str, hint: str | None) -> None:
        report.error(codes.BAD_LAYOUT, message, box.source[key].span, hint)

    content = [
        key for key in (*CONTENT_KEYS, "icon") if getattr(box, key) and not (key == "icon" and box.pips)
    ]
    if len(content) > 1:
        hint = f"Make a second box, with `in: {name}`."
        error(f"The box `{name}` has both `{content[0]}` and `{content[1]}`.", content[1], hint)
    for key in ("at", "size", "padding"):
        if len(getattr(box, key)) > 2:
            error(f"`{key}` takes one length or two.", key, f"Write `{key}: [across, down]`.")
    for other in filter(None, (*box.neighbours, box.behind, box.makes_room_for)):
        if other not in boxes:
            report.error(codes.BAD_LAYOUT, f"There is no box `{other}`.", other.span, suggest(other, boxes))
    if box.shape not in ROUNDED_SHAPES:
        for key in (key for key in ("art", "pattern") if getattr(box, key)):
            error(f"A {box.shape} cannot hold `{key}`.", "shape", "Use `rectangle`, `pill` or `circle`.")
        if len(box.fill) > 1:
            error(f"A {box.shape} cannot have a gradient.", "fill", "Give it one colour.")
    if box.pattern and "$" not in box.pattern and box.pattern not in drawings.PATTERNS:
        error(f"There is no pattern `{box.pattern}`.", "pattern", suggest(box.pattern, drawings.PATTERNS))
    if box.focus and "$" not in box.focus and not parse_focus(box.focus):
        error(f"`focus` cannot be `{box.focus}`.", "focus", "Write `top`, `bottom_left`, or `30% 60%`.")
    if box.if_deck and not simple_condition(box.if_deck):
        hint = "For a test of each card's values, use `if`."
        error("`if_deck` takes only names, joined by `and`, `or` and `not`.", "if_deck", hint)
    for paint in _paints_of(box):
        _check_paint(paint, ["main", *definition.colours], report)


def _paints_of(box: Box) -> list[Text]:
    return [paint for paint in (*box.fill, box.border, box.colour) if paint]


def _check_paint(text: Text, known: list[str], report: Report) -> None:
    paint = paints.parse_paint(text)
    if not paint or not (paint.base in known or paint.base[0] == "$" or colours.parse(paint.base)):
        otherwise = 'Write a name from `colours:`, a code such as "#c00" in quotes, or `$field`.'
        hint = suggest(paint.base if paint else text, known, otherwise)
        report.error(codes.BAD_COLOUR, f"`{text}` is no colour.", text.span, hint)
    elif paint.shade and paint.shade not in paints.SHADES:
        message = f"There is no shade `{paint.shade}`."
        report.error(codes.BAD_COLOUR, message, text.span, suggest(paint.shade, paints.SHADES))


def _check_colours_and_choices(definition: LayoutDefinition, report: Report) -> None:
    """Checks that each colour and choice builds only on those above it, so that none forms a circle."""
    known = ["main"]
    for name, paint in definition.colours.items():
        _check_paint(paint, known, report)
        known.append(name)
    later = {snake_case(name) for name in definition.choices}
    for name, choice in definition.choices.items():
        if not choice.by:
            report.error(
                codes.MISSING_KEY, f"The choice `{name}` lacks its key `by`.", name.span, "Add `by:`."
            )
        for text, read in _choice_reads(choice.by, [*choice.options.values(), *choice.otherwise]):
            if read in later:
                message = f"The choice `{name}` uses `{read}`, which is not above it."
                report.error(
                    codes.BAD_LAYOUT, message, text.span, "Move it up, or give the choice another name."
                )
        later.discard(snake_case(name))


def _choice_reads(by: Text, values: list[Text]) -> Iterator[tuple[Text, str]]:
    yield by, snake_case(by)
    yield from ((value, name) for value in values for name in names_in(value))


def _conditions(boxes: dict[str, Box], report: Report) -> Iterator[tuple[str, Condition]]:
    for name, box in boxes.items():
        try:
            if box.if_:
                yield name, Condition(box.if_)
        except ScriptError as error:
            hint = "In a condition, write a name without its `$`." if "$" in box.if_ else error.hint
            report.error(error.code, error.message, error.span or box.if_.span, hint)


def _placing_order(boxes: dict[str, Box]) -> tuple[str, ...]:
    try:
        return tuple(
            map(str, TopologicalSorter({n: box.neighbours for n, box in boxes.items()}).static_order())
        )
    except CycleError as error:
        circle = error.args[1]
        span = next(other.span for other in boxes[circle[1]].neighbours if other == circle[0])
        message = f"These boxes are placed by each other: {', '.join(f'`{name}`' for name in circle[1:])}."
        raise failure(codes.BAD_LAYOUT, message, span, "Place one of them by the card alone.") from None


def _drawing_order(boxes: dict[str, Box]) -> dict[str, Box]:
    order = list(boxes)
    for name, box in boxes.items():
        if box.behind and box.behind != name:
            order.remove(name)
            order.insert(order.index(box.behind), name)
    return {name: boxes[name] for name in order}


def _names_read(
    definition: LayoutDefinition, boxes: dict[str, Box], conditions: dict[str, Condition]
) -> Iterator[tuple[str, Span]]:
    texts = list(definition.colours.values())
    for name, box in boxes.items():
        yield from ((snake_case(shown), shown.span) for shown in box.show)
        yield from ((snake_case(read), box.if_.span) for read in (conditions[name].names if box.if_ else ()))
        for terms in simple_condition(box.if_deck):
            yield from ((snake_case(read), box.if_deck.span) for read, _ in terms)
        texts += [box.text, box.art, box.icon, box.pips, box.qr, box.pattern, box.focus, *_paints_of(box)]
    yield from ((read, text.span) for text in texts for read in names_in(text))
    for choice in definition.choices.values():
        reads = _choice_reads(choice.by, [*choice.options.values(), *choice.otherwise])
        yield from ((read, text.span) for text, read in reads)
