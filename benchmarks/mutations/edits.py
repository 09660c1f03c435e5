"""Every single edit of a kind that an author might make by mistake."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise
from pathlib import Path
from typing import Any

import yaml

from cardgen.compose.slot_syntax import SLOT

AMOUNT, MISSPELL, DELETE_ID = "change an amount", "misspell an id", "delete an id"
DROP_SLOT, TYPE_NUMBER = "drop a slot", "type a number into prose"
DELETE_RULE, DELETE_ROW = "delete a rule", "delete a table row"
CHANGE_WORD, SWAP_SLOTS, CHANGE_SCRIPT = "change a word", "swap two slots", "change a script"
# No check of facts can see these, so they are left to the review record.
MEANING_KINDS = (CHANGE_WORD, SWAP_SLOTS, CHANGE_SCRIPT)
KINDS = (AMOUNT, MISSPELL, DELETE_ID, DROP_SLOT, DELETE_RULE, DELETE_ROW, TYPE_NUMBER, *MEANING_KINDS)

Keys = tuple[str, ...]
# Examples and sample states are the evidence, and not the rules.
_NOT_RULES = ("examples", "states", "include", "format", "print")
_DECLARING = (("values",), ("terms",), ("variants",), ("phrases",))
_WORDINGS = ("full", "short")
_PROSE = ("text", "summary", "note", "ruling", "steps", "definition")
_REFERRING = (
    "do",
    "set",
    "replace",
    "remove",
    "before",
    "after",
    "of",
    "variant",
    "quote",
    "figures",
    "examples",
)
_CONDITIONS = (
    "when",
    "unless",
    "requires",
    "excludes",
    "computed",
    "template",
    "play_order",
    "default_variants",
)
_WORD = re.compile(rf"{SLOT.pattern}|(?P<word>(?<![\w\\])[A-Za-z]{{2,}})")
_SCRIPT_PART = re.compile(r'"[^"\n]*"|#.*|(?P<sign>[-+]=|[<>=!]=|\bmin\b|\bmax\b|(?<= )[-+<>](?= ))')
_OPPOSITES = {"+=": "-=", "==": "!=", "<": ">=", ">": "<=", "+": "-", "min": "max"}
_OPPOSITES |= {opposite: sign for sign, opposite in _OPPOSITES.items()}
_ID = re.compile(r"[a-z][a-z0-9_.]*")


@dataclass(frozen=True)
class Edit:
    """`keys` lead to the edited place. `others` are further replacements, to see if the engine heeds it."""

    kind: str
    file: str
    line: int
    keys: Keys
    start: int
    end: int
    replacement: str
    others: tuple[str, ...] = ()


class _AliasesInPlace(yaml.SafeLoader):
    """An alias is a scalar where it stands, and not the node that it names."""

    def compose_node(self, parent: Any, index: Any) -> Any:
        if not self.check_event(yaml.AliasEvent):
            return super().compose_node(parent, index)
        alias = self.get_event()  # type: ignore[no-untyped-call]
        return yaml.ScalarNode("", "", alias.start_mark, alias.end_mark)


def edits_of(folder: Path) -> list[Edit]:
    edits: dict[Edit, None] = {}
    paths = (
        path for path in sorted(folder.rglob("*.yaml")) if "templates" not in path.relative_to(folder).parts
    )
    texts = {path: path.read_text("utf-8") for path in paths}
    runs_sentences = any(re.search(r"(?m)^state:", text) for text in texts.values())
    for path, text in texts.items():
        if root := yaml.compose(text, _AliasesInPlace):
            edits |= dict.fromkeys(
                _Editor(path.relative_to(folder).as_posix(), text, runs_sentences).walk(root, ())
            )
    return list(edits)


def _misspelt(name: str) -> str:
    return f"{name[0]}q{name[1:]}"


class _Editor:
    def __init__(self, file: str, text: str, runs_sentences: bool) -> None:
        self.file, self.text, self.runs_sentences = file, text, runs_sentences
        self._patched = ""  # the path of the `set` patch being read

    def edit(self, kind: str, keys: Keys, start: int, end: int, new: str, *others: str) -> Edit:
        return Edit(kind, self.file, self.text.count("\n", 0, start) + 1, keys, start, end, new, others)

    def walk(self, node: yaml.Node, keys: Keys) -> Iterator[Edit]:
        if isinstance(node, yaml.ScalarNode):
            yield from self._scalar(node, keys)
        elif isinstance(node, yaml.SequenceNode):
            for item in node.value:
                if keys[-1] == "rules":
                    yield self._deleted(DELETE_RULE, keys, item, item)
                elif keys[-1] == "rows" or (self._is_data(keys) and not isinstance(item, yaml.ScalarNode)):
                    yield self._deleted(DELETE_ROW, keys, item, item)
                yield from self.walk(item, keys)
        else:
            for key, item in node.value:
                if key.value == "set":
                    self._patched = item.value
                if keys or key.value not in _NOT_RULES:
                    yield from self._entry(key, item, keys)
                    yield from self.walk(item, (*keys, key.value))

    def _sentences(self, raw: str, start: int, keys: Keys) -> Iterator[Edit]:
        """Changes each amount of a text that the engine runs."""
        for amount in re.finditer(r"(?<![\w.$–-])\d+(?= [a-z\[])", raw):
            number = int(amount[0])
            others = (number + 1, 2 * number + 3, max(0, number - 1))
            yield self.edit(AMOUNT, keys, start + amount.start(), start + amount.end(), *map(str, others))

    def _entry(self, key: yaml.Node, item: yaml.Node, keys: Keys) -> Iterator[Edit]:
        declares = keys in _DECLARING or keys[-1:] == ("clauses",)
        if declares:
            yield self.edit(MISSPELL, keys, key.start_mark.index, key.end_mark.index, _misspelt(key.value))
        if (declares and keys[-1] != "clauses") or key.value == "id":
            yield self._deleted(DELETE_ID, keys, key, item, keep_dash=True)
        elif keys == ("base_rules",) or keys[-1:] == ("clauses",):
            yield self._deleted(DELETE_RULE, keys, key, item)
        elif self._is_data(keys) and keys[-1] != "with":
            yield self._deleted(DELETE_ROW, keys, key, item, keep_dash=True)

    def _is_data(self, keys: Keys) -> bool:
        """Whether this lies in a value or a clause's argument."""
        if keys[:1] == ("variants",):
            return keys[3:4] == ("to",) or keys[3:5] == ("with", "with")
        return (len(keys) > 1 and keys[0] == "values") or "with" in keys

    def _deleted(
        self, kind: str, keys: Keys, first: yaml.Node, last: yaml.Node, keep_dash: bool = False
    ) -> Edit:
        while isinstance(last, yaml.CollectionNode) and not last.flow_style:
            last = last.value[-1][1] if isinstance(last, yaml.MappingNode) else last.value[-1]
        start, end = first.start_mark.index, len(self.text[: last.end_mark.index].rstrip())
        if not keep_dash and self.text[start - 2 : start] == "- ":
            start -= 2
        return self.edit(kind, keys, start, end + (self.text[end : end + 1] == ","), "")

    def _scalar(self, node: yaml.ScalarNode, keys: Keys) -> Iterator[Edit]:
        start, end, key = node.start_mark.index, node.end_mark.index, keys[-1]
        raw, is_data = self.text[start:end], self._is_data(keys)
        if (is_data or key == "rows") and (
            amount := re.fullmatch(r"""(["']?[-+d]?)(\d+)((?:-\d+)?["']?)""", raw)
        ):
            number = int(amount[2])
            others = (max(0, number - 1), 0, 2, 2 * number + 3, 10 * number + 50)
            yield self.edit(
                AMOUNT, keys, start + amount.start(2), start + amount.end(2), *map(str, (number + 1, *others))
            )
        elif _ID.fullmatch(raw) and (is_data or key in ("id", *_REFERRING, *_CONDITIONS)):
            yield self.edit(MISSPELL, keys, start, end, _misspelt(raw))
        if key == "does":
            for sign in (match for match in _SCRIPT_PART.finditer(raw, 1) if match["sign"]):
                yield self.edit(
                    CHANGE_SCRIPT, keys, start + sign.start(), start + sign.end(), _OPPOSITES[sign[0]]
                )
            return
        if self.runs_sentences and key in ("text", "steps") and keys[0] in ("cards", "decks"):
            yield from self._sentences(raw, start, keys)
        slots = [slot for slot in SLOT.finditer(raw) if slot["bare"] or slot["braced"]]
        is_wording = (key in _WORDINGS and keys[0] != "terms") or (key == "to" and " " in raw)
        for slot in slots if is_wording else ():
            yield self.edit(DROP_SLOT, keys, start + slot.start(), start + slot.end(), "some")
        is_name = keys[0] == "variants" and len(keys) == 3
        if is_wording and not is_name and (key != "to" or self._patched.endswith(_WORDINGS)):
            for each in (match for match in _WORD.finditer(raw) if match["word"]):
                yield self.edit(CHANGE_WORD, keys, start + each.start(), start + each.end(), f"un{each[0]}")
            for first, second in pairwise(slots):
                if first[0] != second[0]:
                    swapped = second[0] + raw[first.end() : second.start()] + first[0]
                    yield self.edit(SWAP_SLOTS, keys, start + first.start(), start + second.end(), swapped)
        for slot in slots[:1]:
            name = slot.span("bare" if slot["bare"] else "braced")
            yield self.edit(MISSPELL, keys, start + name[0], start + name[1], _misspelt(raw[slice(*name)]))
        if (is_wording or key in _PROSE) and (word := re.search(r"(?<=[a-z] )[a-z]", raw)):
            yield self.edit(TYPE_NUMBER, keys, start + word.start(), start + word.start(), "37 ")
