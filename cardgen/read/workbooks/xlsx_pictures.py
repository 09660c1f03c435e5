"""Finds the pictures of an XLSX workbook: those that float over cells, and those placed in cells."""

from contextlib import suppress
from functools import partial

from cardgen.read.sheet import Picture, Sheet
from cardgen.read.workbooks.xlsx_package import Link, Package
from cardgen.read.workbooks.xml_stream import Element

_EMU_PER_POINT = 12_700
_IMAGE_KEY = "_rvRel:LocalImageIdentifier"


def read_drawing(package: Package, path: str, sheet: Sheet) -> None:
    """Adds a drawing's pictures and text boxes to its sheet, each at the cell of its top left corner."""
    links = package.links(path)
    for anchor in package.tree(path).descendants("twoCellAnchor", "oneCellAnchor", "absoluteAnchor"):
        corner = anchor.first("from")
        row, column, down = (int(corner.first(name).text or 0) for name in ("row", "col", "rowOff"))
        if any(text.text.strip() for text in anchor.descendants("t")):
            sheet.text_boxes.append(sheet.span(row + 1, column))
        for picture in anchor.descendants("pic"):
            link = links.get(picture.first("blip").attributes.get("embed", ""), Link("", ""))
            sheet.pictures.append(
                Picture(
                    row + 1,
                    column,
                    partial(package.content, link.path),
                    below_top=down / _EMU_PER_POINT,
                    height=_height(anchor, row, down, sheet),
                    anchored=bool(corner.name),
                )
            )


def _height(anchor: Element, row: int, down: int, sheet: Sheet) -> float:
    """Returns a picture's height in points, or as much of it as lies in its first two rows."""
    if (end := anchor.first("to")).name:
        crossed = min(int(end.first("row").text or 0) - row, 2)
        rows = sum(sheet.row_height(row + 1 + step) for step in range(crossed))
        return rows + (int(end.first("rowOff").text or 0) - down) / _EMU_PER_POINT
    return int(anchor.first("ext").attributes.get("cy", 0)) / _EMU_PER_POINT


def cell_pictures(package: Package, shared: dict[str, str]) -> dict[str, str]:
    """Maps the `vm` attribute of each cell that holds a picture to the picture's part.

    The chain is: value metadata, rich value, the value's image key, the list of links, the link. A picture
    from the web has no part.
    """

    def entries(kind: str, name: str) -> list[Element]:
        return list(package.tree(shared.get(kind, "")).descendants(name))

    if "rdRichValue" not in shared:
        return {}
    metadata = package.tree(shared.get("sheetMetadata", ""))
    types = [each.attributes.get("name") for each in metadata.descendants("metadataType")]
    blocks = [
        block
        for future in metadata.descendants("futureMetadata")
        if future.attributes.get("name") == "XLRICHVALUE"
        for block in future.descendants("bk")
    ]
    values, structures = entries("rdRichValue", "rv"), entries("rdRichValueStructure", "s")
    listed, links = entries("richValueRel", "rel"), package.links(shared.get("richValueRel", ""))

    def part_of(record: dict[str, str]) -> str | None:
        if types[int(record["t"]) - 1] != "XLRICHVALUE":
            return None
        value = values[int(blocks[int(record["v"])].first("rvb").attributes["i"])]
        structure = structures[int(value.attributes["s"])]
        keys = [key.attributes.get("n") for key in structure.descendants("k")]
        if _IMAGE_KEY not in keys:
            return "" if structure.attributes.get("t") == "_webimage" else None
        index = int(list(value.descendants("v"))[keys.index(_IMAGE_KEY)].text)
        return links[listed[index].attributes["id"]].path

    found = {}
    for number, block in enumerate(metadata.first("valueMetadata").descendants("bk"), 1):
        with suppress(LookupError, ValueError):  # the cell then reads as the #VALUE! that is stored in it
            if (part := part_of(block.first("rc").attributes)) is not None:
                found[str(number)] = part
    return found
