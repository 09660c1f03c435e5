"""Sets an entry of a YAML file by its keys, adding whatever maps on the way to it are missing."""

import copy
import textwrap
from collections.abc import Sequence
from typing import Any

import yaml

from cardgen.edit.source_file import LINE_END, CannotEdit, SourceFile, Splice


class _Dumper(yaml.SafeDumper):
    """Writes texts bare where it can, since cardgen converts no scalar, and repeats in place of anchors."""

    yaml_implicit_resolvers = {}  # noqa: RUF012

    def ignore_aliases(self, data: Any) -> bool:
        return True


def with_entry(file: SourceFile, keys: Sequence[str], data: Any) -> SourceFile:
    """Returns the file with the entry set to `data`, which is texts in lists and maps. Raises CannotEdit."""
    try:
        root, expected = yaml.compose(file.text, yaml.BaseLoader), _loaded(file.text)
        holder = expected = copy.deepcopy(expected or {})
        for key in keys[:-1]:
            holder = _own_map(holder, key)
        holder[keys[-1]] = data
        splice = _splice(file.text, root, keys, data)
        if _loaded(text := file.spliced_text([splice])) == expected:
            return SourceFile(file.path, file.spliced([splice]), file.mark, file.codec, text)
    except (yaml.YAMLError, TypeError, ValueError, AttributeError, RecursionError):
        pass
    raise CannotEdit(f"`{'.'.join(keys)}` cannot be written into `{file.path.name}`. Edit the file itself.")


def _own_map(holder: dict[str, Any], key: str) -> dict[str, Any]:
    """Returns the map under a key as a copy, so that an alias which shares it is seen to be left alone."""
    own = holder[key] = dict(holder.get(key) or {})
    return own


def _loaded(text: str) -> Any:
    return yaml.load(text, yaml.BaseLoader)


def _splice(text: str, node: Any, keys: Sequence[str], data: Any) -> Splice:
    if node is None:
        return Splice(
            len(text), len(text), "\n" * (text[-1:] not in "\r\n") + _block(_nested(keys, data)) + "\n"
        )
    key, value = next((pair for pair in node.value if pair[0].value == keys[0]), (None, None))
    if key is None:
        entry, end = (
            _nested(keys, data),
            _end(text, node.value[-1][1]) if node.value else node.end_mark.index - 1,
        )
        if node.flow_style:
            return Splice(end, end, ", " * bool(node.value) + _flow(entry)[1:-1])
        end = found.start() if (found := LINE_END.search(text, end)) else len(text)
        return Splice(
            end, end, "\n" + textwrap.indent(_block(entry), " " * node.value[0][0].start_mark.column)
        )
    if keys[1:] and isinstance(value, yaml.MappingNode):
        return _splice(text, value, keys[1:], data)
    colon = text.index(":", key.end_mark.index) + 1
    return Splice(colon, max(colon, _end(text, value)), f" {_flow(_nested(keys[1:], data))}")


def _end(text: str, node: Any) -> int:
    """Returns where a node's last character ends. A block's own mark lies after the comments below it."""
    while isinstance(node, yaml.CollectionNode) and not node.flow_style:
        node = node.value[-1][1] if isinstance(node, yaml.MappingNode) else node.value[-1]
    start: int = node.start_mark.index
    return start + len(text[start : node.end_mark.index].rstrip())


def _nested(keys: Sequence[str], data: Any) -> Any:
    return {keys[0]: _nested(keys[1:], data)} if keys else data


def _flow(data: Any) -> str:
    return _dumped([data], True, 2**20)[1:-1]


def _block(data: Any) -> str:
    return _dumped(data, False if all(isinstance(each, str) for each in data.values()) else None, 110)


def _dumped(data: Any, flow: bool | None, width: int) -> str:
    return yaml.dump(
        data, None, _Dumper, default_flow_style=flow, width=width, allow_unicode=True, sort_keys=False
    ).rstrip()
