"""Says which blocks of a booklet may float to the next page: its figures and its examples.

It also mends, after a layout, what floating cannot: gaps before wide figures, and footnotes under pictures.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from itertools import pairwise
from xml.etree.ElementTree import Element

from cardgen.render.booklet import measures, page_floats
from cardgen.render.boxes import Document

_WELL_FILLED = 0.85
_SLACK = 40.0  # pixels of a column that are left for margins and for breaks between lines
_MOVED = "data-moved"


@contextmanager
def floating(root: Element) -> Iterator[None]:
    """Lets the figures and examples of a parsed booklet float, in a layout inside the `with` block."""
    _mark_floats(root)
    with page_floats.floating():
        yield
    for flow in root.findall("body/main/div"):
        flow[:] = [block for block in flow if page_floats.ORIGIN not in block.attrib]


def _mark_floats(root: Element) -> None:
    """Marks each float, and puts its rule's name before it, to show if it leaves that rule."""
    rule = ""
    for flow in root.findall("body/main/div[@class='book-text']"):
        flow.set(page_floats.FLOW, "")
        blocks: list[Element] = []
        for block in flow:
            classes = block.get("class", "").split()
            if (name := _rule_started_by(block, classes)) is not None:
                rule = name
                block.set(page_floats.RULE_START, "")
            if "book-unnumbered" in classes:
                block.set(page_floats.BARRIER, "")
            if "book-float" in classes and not _is_introduced(blocks):
                block.set(page_floats.FLOAT, "")
                blocks += [Element("div", {"class": "book-origin", page_floats.ORIGIN: rule})] if rule else []
            blocks.append(block)
        flow[:] = blocks


def _rule_started_by(block: Element, classes: list[str]) -> str | None:
    if "book-heading" in classes:
        return block.get("data-short", "")
    number = block.find("span[@class='rule-number']")
    return None if number is None else number.text


def _is_introduced(before: list[Element]) -> bool:
    """Whether the text before a figure leads up to it with a colon, so that it must stay there."""
    return bool(before) and before[-1].tag == "p" and "".join(before[-1].itertext()).rstrip().endswith(":")


def fill_gap_before_wide_figure(root: Element, document: Document) -> bool:
    """Brings later text forward to the first page that a wide figure left short. Returns whether it did."""
    sections = root.findall("body/main")
    for before, page in pairwise(document.pages):
        first = next((box.element for box in page.content.descendants() if box.tag == "main"), None)
        if first is None or first not in sections[1:-1] or first.get("class") != "book-across":
            continue
        earlier, later = (sections[sections.index(first) + step] for step in (-1, 1))
        is_lone_figure = [block.tag for block in first[0]] == ["figure"] and _MOVED not in first.attrib
        share = measures.filled(before)
        if (
            not is_lone_figure
            or share >= _WELL_FILLED
            or {earlier.get("class"), later.get("class")} != {"book-flow"}
        ):
            continue
        first.set(_MOVED, "")
        room = 2 * ((1 - share) * before.box.content_area.height - _SLACK)
        if count := _blocks_that_fit(list(later[0]), measures.block_heights(document), room):
            earlier[0].extend(later[0][:count])
            del later[0][:count]
            return True
    return False


def _blocks_that_fit(blocks: list[Element], heights: dict[Element, float], room: float) -> int:
    count = 0
    for place, block in enumerate(blocks, 1):
        room -= heights.get(block, 0)
        if room < 0 or "book-unnumbered" in block.get("class", ""):
            break
        is_ruled = place < len(blocks) and "book-ruling" in blocks[place].get("class", "")
        count = count if "book-heading" in block.get("class", "") or is_ruled else place
    return count


def clear_footnotes(root: Element, document: Document) -> bool:
    """Moves a page's footnotes into the text, if a picture beside the text reaches down over them."""
    notes = set(measures.covered_footnotes(document))
    for flow in root.findall("body/main/div") if notes else ():
        blocks = []
        for block in flow:
            blocks.append(block)
            for parent, note in [(each, child) for each in block.iter() for child in each if child in notes]:
                call = parent[list(parent).index(note) - 1]
                call.tail, note.tail = (call.tail or "") + (note.tail or ""), None
                parent.remove(note)
                note.tag, note.attrib = "div", {"class": "book-endnote"}
                blocks.append(note)
        flow[:] = blocks
    return bool(notes)
