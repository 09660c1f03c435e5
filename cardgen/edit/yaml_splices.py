"""Rewrites or adds one value in a YAML or JSON file.

A value keeps its style where the new text allows. Each way of writing it is tried by parsing the result,
which must differ from the file in that one value.
"""

import json
import re
from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import Any, NamedTuple

import yaml

from cardgen.diagnostics import Span
from cardgen.edit.source_file import LINE_END, CannotEdit, SourceFile, Splice

_LOADER = getattr(yaml, "CSafeLoader", yaml.SafeLoader)
_PROPERTIES = re.compile(r"(?:[&!]\S*\s+)*")
_UNPRINTABLE = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u2028\u2029\ud800-\udfff\ufeff\ufffe\uffff]")
# cardgen reads ` #` and a comma in braces as text that was cut off, so such a value is always quoted.
_NEEDS_QUOTES = re.compile(r"(?:^|\s)#|^\s|\s$|\t|^(?:~|null)?$", re.IGNORECASE)
_JSON_SCALAR = re.compile(r'"(?:[^"\\]|\\.)*"|[-+\w.]+')
_JSON_BARE = re.compile(r"-?(?:0|[1-9][0-9]*)(?:\.[0-9]+)?|true|false")


class _Event(NamedTuple):
    """One event of the YAML parser, with its place in the file's text."""

    kind: str
    value: str
    start: int
    end: int
    style: str
    in_flow: bool
    indent: int  # the column of the collection that it stands in


def set_value(file: SourceFile, span: Span, value: str) -> Splice:
    """Returns the splice that gives the scalar at `span` a new value."""
    offset = file.offset(span)
    if _is_json(file):
        if not (old := _JSON_SCALAR.match(file.text, offset)):
            raise _not_found(file, span)
        is_bare = not old[0].startswith('"') and _JSON_BARE.fullmatch(value)
        return Splice(offset, old.end(), value if is_bare else _double_quoted(value))
    events = _events(file.text)
    # An empty value has no length, and may stand where the next key does.
    places = [n for n, each in enumerate(events) if each.kind == "ScalarEvent" and each.start == offset]
    if not places:
        raise _not_found(file, span)
    return _rewritten(file, events, places[0], value)


def add_key(file: SourceFile, span: Span, key: str, value: str) -> Splice:
    """Returns the splice that adds a key to the map at `span`, after the scalars that it begins with."""
    offset = file.offset(span)
    if _is_json(file):
        if file.text[offset : offset + 1] != "{":
            raise _not_found(file, span)
        comma = "" if file.text[offset + 1 :].lstrip().startswith("}") else ", "
        written = value if value.isdecimal() and _JSON_BARE.fullmatch(value) else _double_quoted(value)
        return Splice(offset + 1, offset + 1, f"{json.dumps(key)}: {written}{comma}")
    events = _events(file.text)
    first = next(
        (n for n, e in enumerate(events) if e.kind == "MappingStartEvent" and e.start == offset), None
    )
    if first is None or events[first + 1].kind != "ScalarEvent":
        raise _not_found(file, span)
    if blank := _value_of(events, first, key):  # a key with no value reads as no key
        return _rewritten(file, events, blank, value)
    last = first
    while [each.kind for each in events[last + 1 : last + 3]] == ["ScalarEvent"] * 2:
        last += 2
    meaning, entry = _meaning(events), events[first + 1]
    expected = [*meaning[: last + 1], ("ScalarEvent", key), ("ScalarEvent", value), *meaning[last + 1 :]]
    values = list(_spellings(value, "", entry))
    entries = [
        f"{name}: {each}" for name in _spellings(key, "", entry._replace(in_flow=True)) for each in values
    ]
    margin = " " * entry.indent
    if last == first:  # it begins with a list or a map, so the new key goes before that
        after = ", " if entry.in_flow else f"\n{margin}"
        splices = [Splice(entry.start, entry.start, each + after) for each in entries]
    elif entry.in_flow:
        splices = [Splice(events[last].end, events[last].end, f", {each}") for each in entries]
    else:
        found = LINE_END.search(file.text, _content_end(file.text, events[last]))
        end = found.start() if found else len(file.text)
        splices = [Splice(end, end, f"\n{margin}{each}") for each in entries]
    return _first_that_reads(file, iter(splices), expected)


def _rewritten(file: SourceFile, events: Sequence[_Event], place: int, value: str) -> Splice:
    expected = _meaning(events)
    expected[place] = ("ScalarEvent", value)
    return _first_that_reads(file, _rewritings(file.text, events[place], value), expected)


def _value_of(events: Sequence[_Event], start: int, key: str) -> int | None:
    """Returns the place of a key's value, among the events of the map that begins at `start`."""
    depth = nodes = 0
    for place in range(start + 1, len(events)):
        event = events[place]
        if depth == 0 and nodes % 2 == 0 and (event.kind, event.value) == ("ScalarEvent", key):
            return place + 1
        depth += event.kind.endswith("StartEvent") - event.kind.endswith("EndEvent")
        nodes += depth == 0
        if depth < 0:
            break
    return None


def _is_json(file: SourceFile) -> bool:
    return file.path.suffix.lower() == ".json"


def _rewritings(text: str, event: _Event, value: str) -> Iterator[Splice]:
    properties = _PROPERTIES.match(text, event.start, event.end)
    start, end = properties.end() if properties else event.start, _content_end(text, event)
    # A block's first line may end in a comment. Any other value's comment follows it.
    comment = ""
    if event.style in ("|", ">") and (found := re.compile(r"\S*([ \t]+#[^\r\n]*)").match(text, start)):
        comment = found[1]
    after = LINE_END.split(text[end : end + 2000], maxsplit=1)[0]
    space = " " * (start == end and text[start - 1 : start] not in (" ", "\t"))
    for written in _spellings(value, event.style, event):
        if written.startswith("|"):
            head, _, body = written.partition("\n")
            yield Splice(start, end + len(after), f"{space}{head}{comment or after.rstrip()}\n{body}")
        else:
            yield Splice(start, end, space + written + comment)


def _content_end(text: str, event: _Event) -> int:
    """Returns where a scalar's last character ends. A block's event also covers the blank lines after it."""
    if event.style in ("|", ">"):
        content = text[event.start : event.end].rstrip()
        found = LINE_END.search(text, event.start + len(content))
        return found.start() if found else len(text)
    return event.end


def _spellings(value: str, style: str, event: _Event) -> Iterator[str]:
    """Yields ways to write a value, the nearest to its old style first. The last is always right."""
    if not _UNPRINTABLE.search(value):
        if not event.in_flow and value and ("\n" in value or style in ("|", ">")):
            margin = " " * (event.indent + 2)
            yield "|-\n" + "\n".join(line and margin + line for line in value.split("\n"))
        if "\n" not in value and style != '"':
            if style != "'" and not _NEEDS_QUOTES.search(value):
                yield value
            if "'" not in value or style == "'":
                yield "'" + value.replace("'", "''") + "'"
    yield _double_quoted(value)


def _double_quoted(value: str) -> str:
    return _UNPRINTABLE.sub(lambda found: f"\\u{ord(found[0]):04x}", json.dumps(value, ensure_ascii=False))


def _first_that_reads(file: SourceFile, splices: Iterator[Splice], expected: list[tuple[str, str]]) -> Splice:
    for splice in splices:
        try:
            if _meaning(_parse(file.spliced_text([splice]))) == expected:
                return splice
        except (yaml.YAMLError, UnicodeError):
            continue
    raise CannotEdit(
        f"This text cannot be written at that place in `{file.path.name}`. Edit the file itself."
    )


def _meaning(events: Sequence[_Event]) -> list[tuple[str, str]]:
    return [(event.kind, event.value) for event in events]


@lru_cache(maxsize=2)  # every keystroke splices the same file
def _events(text: str) -> list[_Event]:
    try:
        return _parse(text)
    except yaml.YAMLError:
        raise CannotEdit("The file is not plain YAML. Edit the file itself.") from None


def _parse(text: str) -> list[_Event]:
    events: list[_Event] = []
    stack: list[tuple[bool, int]] = [(False, -2)]
    parsed: Iterator[Any] = yaml.parse(text, _LOADER)
    for event in parsed:
        start, end, style = event.start_mark, event.end_mark, getattr(event, "style", "") or ""
        value = getattr(event, "value", None) or (
            str(event.anchor) if isinstance(event, yaml.AliasEvent) else ""
        )
        events.append(_Event(type(event).__name__, value, start.index, end.index, style, *stack[-1]))
        if isinstance(event, yaml.CollectionStartEvent):
            # A block map's event ends where its first key starts, after any anchor.
            is_map = isinstance(event, yaml.MappingStartEvent)
            stack.append((bool(event.flow_style), (end if is_map else start).column))
        elif isinstance(event, yaml.CollectionEndEvent):
            stack.pop()
    return events


def _not_found(file: SourceFile, span: Span) -> CannotEdit:
    return CannotEdit(f"This value cannot be told apart in `{file.path.name}`. Edit it at line {span.line}.")
