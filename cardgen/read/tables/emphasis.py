"""Writes a cell's bold, italics and strikethrough as the tags that card text understands."""

import re
from itertools import groupby

from cardgen.model.tree import Text
from cardgen.read.sheet import Sheet, StyledRun, clean_value
from cardgen.read.tables.columns import PROSE_ROLES, Column

# An icon, a slot or a typed tag must not be split by a tag of ours.
_UNBROKEN = re.compile(r"\[[^\[\]\n]{1,80}\]|\$\{[^{}\n]{1,80}\}|\$\w+(?:\.\w+)*|</?\w{1,6}/?>")
_LINE_BREAK = re.compile(r"\n|\\n")


def keep_emphasis(sheet: Sheet, columns: list[Column]) -> None:
    """Adds tags to the card's texts, and to other fields where the style says something about the cell.

    In a field, the style of a single word or of the whole column is the spreadsheet's look, not the card's.
    So is the style of a whole title.
    """
    backs_name_titles = any(column.role == "back" for column in columns)
    for column in columns if sheet.styled else ():
        if column.role not in (*PROSE_ROLES, "") and (column.role != "title" or backs_name_titles):
            continue
        whole = {row: sheet.style_of(cell) for row, cell in zip(column.cells, column.texts, strict=True)}
        uniform = len(set(whole.values())) == 1
        for row, cell in zip(list(column.cells), column.texts, strict=True):
            runs = sheet.styled.get(cell.span, ())
            if column.role not in PROSE_ROLES and whole[row] and (column.role or uniform or " " not in cell):
                continue
            if runs and clean_value("".join(run.text for run in runs), cell.span) == cell:
                column.cells[row] = Text(clean_value(_tagged(runs), cell.span), cell.span, "")


def _tagged(runs: tuple[StyledRun, ...]) -> str:
    text = "".join(run.text for run in runs)
    styles = [run.style or "" for run in runs for _ in run.text]
    for token in _UNBROKEN.finditer(text):
        styles[token.start() : token.end()] = [styles[token.start()]] * len(token[0])
    for token in _LINE_BREAK.finditer(text):  # a tag never pairs with one in another paragraph
        styles[token.start() : token.end()] = [""] * len(token[0])
    parts = []
    for style, characters in groupby(zip(text, styles, strict=True), key=lambda pair: pair[1]):
        part = "".join(character for character, _ in characters)
        if words := part.strip():
            opening, closing = (
                "".join(f"<{tag}>" for tag in style),
                "".join(f"</{tag}>" for tag in style[::-1]),
            )
            part = part.replace(words, opening + words + closing, 1)
        parts.append(part)
    return "".join(parts)
