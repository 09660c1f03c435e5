"""Walks a workbook's XML in little memory, however large it is."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import IO
from xml.parsers import expat

from cardgen import codes, limits
from cardgen.diagnostics import CardgenError, Span, failure
from cardgen.read.sheet import CellBudget, too_long

Attributes = dict[str, str]
_ELEMENTS_TO_A_CELL = 3
_CELLS_TO_A_KEPT_ELEMENT = 4  # by the memory that each takes


class _LocalNames(dict[str, str]):
    def __missing__(self, name: str) -> str:
        self[name] = name.rpartition(":")[2]
        return self[name]


class XmlWalker:
    """A base for streaming XML readers, which enforces the limits on size and depth.

    Subclasses get each element by its name without a prefix. Text is kept while `keeping` is set.
    """

    def __init__(self, file: str) -> None:
        self.file, self.keeping, self.text = file, False, ""
        self._names, self._depth = _LocalNames(), 0

    def start(self, name: str, attributes: Attributes) -> None:
        raise NotImplementedError

    def end(self, name: str) -> None:
        """Handles the end of an element. Most walkers need only the starts."""

    def place(self) -> Span:
        return Span(self.file)

    def keep(self, text: str) -> None:
        if self.keeping:
            self.text += text
            if len(self.text) > limits.FIELD_CHARACTERS:
                raise too_long(self.place())

    def walk(self, stream: IO[bytes]) -> None:
        self._refuse_if_huge(stream)
        parser = expat.ParserCreate()
        parser.buffer_text = True
        parser.StartElementHandler, parser.EndElementHandler = self._start, self._end
        parser.CharacterDataHandler, parser.StartDoctypeDeclHandler = self.keep, _refuse_entities
        fed = 0
        while chunk := stream.read(2**16):
            parser.Parse(chunk)
            fed += len(chunk)
            if fed - parser.CurrentByteIndex > 8 * limits.FIELD_CHARACTERS:  # one endless tag
                raise too_long(self.place())
        parser.Parse(b"", True)

    def _refuse_if_huge(self, stream: IO[bytes]) -> None:
        """Refuses a part with too many tags. Counting them is far quicker than parsing them."""
        budget, elements = CellBudget(self.file), 0
        while chunk := stream.read(2**20):
            budget.spend(chunk.count(b"</c>") + chunk.count(b"</table:table-cell>"))
            elements += chunk.count(b"<") - chunk.count(b"</")
            if elements > limits.NODES * _ELEMENTS_TO_A_CELL:
                raise self._over("holds more cells, counting formatted empty ones,")
        stream.seek(0)

    def _over(self, what: str) -> CardgenError:
        hint = "Copy the cards to a new workbook, or save them as CSV."
        return failure(codes.OVER_LIMIT, f"The workbook {what} than the limit.", self.place(), hint)

    def _start(self, name: str, attributes: Attributes) -> None:
        self._depth += 1
        if self._depth > limits.NESTING:
            raise self._over("is nested deeper")
        if "" in attributes.values():  # some writers give an attribute no value in place of leaving it out
            attributes = {key: value for key, value in attributes.items() if value}
        self.start(self._names[name], attributes)

    def _end(self, name: str) -> None:
        self._depth -= 1
        self.end(self._names[name])


@dataclass
class Element:
    """An XML element, with the prefixes taken off its name and its attributes' names."""

    name: str
    attributes: Attributes = field(default_factory=dict)
    children: list["Element"] = field(default_factory=list)
    text: str = ""

    def descendants(self, *names: str) -> Iterator["Element"]:
        for child in self.children:
            if child.name in names:
                yield child
            else:
                yield from child.descendants(*names)

    def first(self, name: str) -> "Element":
        """Returns the first descendant of that name, or an empty element."""
        return next(self.descendants(name), Element(""))


class TreeReader(XmlWalker):
    """Reads a small part whole, into `root`."""

    def __init__(self, file: str) -> None:
        super().__init__(file)
        self.root = Element("")
        self._open, self._budget = [self.root], CellBudget(file)

    def start(self, name: str, attributes: Attributes) -> None:
        self._budget.spend(_CELLS_TO_A_KEPT_ELEMENT)
        element = Element(name, {self._names[key]: value for key, value in attributes.items()})
        self._open[-1].children.append(element)
        self._open.append(element)
        self.keeping, self.text = True, ""

    def end(self, name: str) -> None:
        self._open.pop().text, self.keeping, self.text = self.text, False, ""


def _refuse_entities(*_: object) -> None:
    raise ValueError("no spreadsheet writes a DTD, and its entities could expand without bound")
