"""Gives each column its role: as the user says, or else by its heading if its values suit that role."""

import os
import re
from collections import Counter
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path

from cardgen import codes, files, limits
from cardgen.diagnostics import (
    CardgenError,
    Diagnostic,
    Hint,
    Report,
    Severity,
    Span,
    closest,
    column_letters,
    failure,
    make_diagnostic,
    suggest,
)
from cardgen.icons.names import parse_icon_name
from cardgen.model.binding import Binder, Invalid, field_specs
from cardgen.model.game import CardOptions
from cardgen.model.tree import Map, Node, Text, span_of
from cardgen.read.headings import ROLES, normalise_heading, role_of_heading
from cardgen.read.ignored import IGNORE
from cardgen.read.sheet import Sheet, column_index, column_usage, is_numeric, quote_value, too_wide

PROSE_ROLES = ("text", "short", "flavour", "back_text")
STRUCTURED = ("print", "clauses")
_MAY_COUNT = ("amount", "number", "num", "no", "nb", "nombre", "menge", "#", "n", "x", "freq", "frequency")
_SHORT_NAME = re.compile(r".{0,59}[^.?]", re.DOTALL)
IMAGE = re.compile(r"[^\n]*\.(png|jpe?g|svg|webp|gif|bmp|tiff?)", re.IGNORECASE)


@dataclass
class Column:
    """One column of a table, or one key of a list of cards.

    `cells` are by row number. `key` is where the values go in a card; an ignored column has none.
    """

    index: int
    heading: Text
    cells: dict[int, Node] = field(default_factory=dict)
    role: str = ""
    key: str = ""

    @property
    def label(self) -> str:
        return self.heading or f"Column {column_letters(self.index)}"

    @property
    def texts(self) -> list[Text]:
        return [cell for cell in self.cells.values() if isinstance(cell, Text)]


def assign_roles(columns: list[Column], stated: dict[Text, Text], sheet: Sheet, report: Report) -> None:
    """Sets the `role` and `key` of every column. `stated` is the user's choice of columns by role."""
    if sum(bool(column.cells) for column in columns) > limits.COLUMNS:
        raise too_wide(Span(sheet.file))
    settled = _assign_stated(columns, stated, sheet, report)
    sheet.ignored = {column.index for column in columns if column.role == IGNORE}
    for column in sorted(columns, key=lambda column: role_of_heading(column.heading)[1]):
        role = role_of_heading(column.heading)[0]
        if role and not column.role and role not in settled and _values_suit(role, column, sheet, report):
            column.role = role
            settled |= {role} if column.cells else set()
    if "count" not in map(str.lower, stated):
        _report_other_counts(columns, sheet, report)
    free = [column for column in columns if not column.role and column.cells]
    if "art" not in settled:
        _find_art(free, sheet, report)
    for column in columns:
        if column.index in sheet.picture_columns and not column.role:
            _leave_out_pictures(column, report)
        if column.role in ("art", "back_art", "back"):
            _rebase_images(column, sheet)
    if "title" not in settled and free and not free[0].role and _could_be_titles(free[0]):
        free[0].role = "title"
    _assign_keys(columns, report)


def _assign_stated(columns: list[Column], stated: dict[Text, Text], sheet: Sheet, report: Report) -> set[str]:
    settled = set()
    for typed, name in stated.items():
        span = span_of(name) if span_of(name).file else sheet.span()
        role = typed.strip().lower()
        role = role if role in (*ROLES, IGNORE) else {"color": "colour", "flavor": "flavour"}.get(role, typed)
        if role in STRUCTURED or not role:
            raise failure(
                codes.BAD_VALUE, f"A column cannot be `{role}`.", span, suggest(role, ROLES, "Rename it.")
            )
        if role not in (*ROLES, IGNORE) and (meant := role_of_heading(role)[0] or closest(role, ROLES, 0.8)):
            message = f"`{role}` is not a role, so it names a field of your own."
            report.warning(codes.UNKNOWN_ROLE, message, span, f"Did you mean `{meant}`?")
        settled.add(role)
        if name.strip().lower() == "none":
            continue
        if role == IGNORE:
            _ignore(columns, name, sheet, span, report)
            continue
        several = role in PROSE_ROLES and not _matching(columns, name.strip())
        for part in name.split(",") if several else [name]:
            if not (matches := _matching(columns, part.strip())):
                raise CardgenError([_no_such_column("error", columns, part, span)])
            column = matches[0]
            _give_role(column, role, span)
            if role in ROLES and role != "back" and len(column.texts) < len(column.cells):
                message = f"{quote_value(column.label)} holds lists or maps, so it cannot be the `{role}`."
                raise failure(codes.BAD_VALUE, message, span, "Choose a key that holds single values.")
        if _is_print_option(role, column):
            message = (
                f"`{role}` is not a role, so the column is printed as a field, and sets no card's {role}."
            )
            hint = f"Put such cards in a deck of their own, and give the deck `print: {{{role}: ...}}`."
            report.warning(codes.UNKNOWN_ROLE, message, span, hint)
    return settled


def _is_print_option(role: str, column: Column) -> bool:
    """Tells whether a column has a print option's name and values, as `size` over `tarot` has."""
    if role not in field_specs(CardOptions) or not column.cells:
        return False
    report = Report()
    with suppress(Invalid):
        Binder(report).bind(CardOptions, Map([(role, next(iter(column.cells.values())))]), "print")
    return not report.failed()


def _ignore(columns: list[Column], names: str, sheet: Sheet, span: Span, report: Report) -> None:
    for name in [names] if any(column.heading == names for column in columns) else names.split(","):
        if not (matches := _matching(columns, name.strip())) and normalise_heading(name) not in sheet.unread:
            report.add(_no_such_column("warning", columns, name, span))
        for column in matches:
            _give_role(column, IGNORE, span)


def _give_role(column: Column, role: str, span: Span) -> None:
    if column.role not in ("", role):
        message = f"{quote_value(column.label)} is given as both `{column.role}` and `{role}`."
        raise failure(codes.BAD_VALUE, message, span, "Give each column one role.")
    column.role = role


def _matching(columns: list[Column], name: str) -> list[Column]:
    """Returns the columns that have this heading, else the one with this letter or number."""
    index, normal = None, normalise_heading(name)
    if re.fullmatch(r"[0-9]{1,6}|[A-Za-z]{1,3}", name):
        index = int(name) - 1 if name.isdigit() else column_index(name)
    return (
        [column for column in columns if column.label == name]
        or [column for column in columns if normalise_heading(column.label) == normal != ""]
        or [column for column in columns if column.index == index]
    )


def _no_such_column(severity: Severity, columns: list[Column], name: str, span: Span) -> Diagnostic:
    hint = (
        suggest(name.strip(), [column.label for column in columns]) or "Give its heading, letter or number."
    )
    message = f"The table has no column {quote_value(name)}."
    return make_diagnostic(severity, codes.UNKNOWN_COLUMN, message, span, hint)


def _values_suit(role: str, column: Column, sheet: Sheet, report: Report) -> bool:
    texts = column.texts
    if role == "back":
        return all(isinstance(cell, Text | Map) for cell in column.cells.values())
    if len(texts) < len(column.cells):
        return False
    if role in ("art", "back_art"):
        return any(IMAGE.fullmatch(text) or parse_icon_name(text) for text in texts)
    if role == "template":
        folders = [files.BUNDLED_TEMPLATES, *(up / "templates" for up in Path(sheet.file).absolute().parents)]
        names = [name for name in list(dict.fromkeys(texts))[:100] if re.fullmatch(r"[\w-]{1,60}", name)]
        leaves = [f"{name}.{suffix}" for name in names for suffix in ("html", "yaml")]
        return any(_exists(folder / leaf) for leaf in leaves for folder in folders)
    if role == "title" and normalise_heading(column.heading) not in ("title", "name"):
        return not all(map(is_numeric, texts))
    if role in ("id", "number"):
        return _is_unique(role, column, sheet, report)
    return True


def _is_unique(role: str, column: Column, sheet: Sheet, report: Report) -> bool:
    seen: dict[str, Text] = {}
    for cell in column.texts:
        name = (cell if role == "id" else cell.lstrip("0")).casefold()
        if name in seen:
            what = f"{quote_value(column.label)} holds {quote_value(cell)} twice, "
            what += "so it is a field like any other"
            if role == "id":
                first = Hint("It is first here.", seen[name].span)
                report.warning(codes.REPEATED_ID, f"{what}, and ids come from titles.", cell.span, first)
            else:
                sheet.assumptions.append(f"{what}.")
            return False
        seen[name] = cell
    return True


def _report_other_counts(columns: list[Column], sheet: Sheet, report: Report) -> None:
    chosen = next((column for column in columns if column.role == "count" and column.cells), None)
    for other in (column for column in columns if column.cells and not column.role):
        choice = column_usage("count", "COLUMN")
        if chosen and role_of_heading(other.heading)[0] == "count":
            first, second = quote_value(chosen.label), quote_value(other.label)
            message = f"{first} was read as the count, but {second} could be it too."
            report.warning(codes.DOUBTFUL_COLUMN, message, other.heading.span, f"Choose with {choice}.")
        elif (
            not chosen
            and normalise_heading(other.heading) in _MAY_COUNT
            and all(map(is_numeric, other.texts))
        ):
            sheet.assumptions.append(f"If {quote_value(other.label)} counts copies, say so with {choice}.")


def _find_art(free: list[Column], sheet: Sheet, report: Report) -> None:
    """Gives the art role to a column of image files under any heading, and warns if none of them is found."""
    of_images = [column for column in free if _mostly_images(column)]
    for column in of_images:
        if all(map(IMAGE.fullmatch, column.texts)) and any(_image_path(t, sheet) for t in column.texts[:200]):
            column.role = "art"
            return
    # A game's own template may put a folder before the name, and reports a picture that is missing there.
    if not files.track_dependency(sheet.folder / "templates").is_dir():
        for column in of_images:
            _warn_of_unused_images(column, sheet, report)


def _leave_out_pictures(column: Column, report: Report) -> None:
    column.role, name = IGNORE, column.heading or column_letters(column.index)
    report.warning(
        codes.UNREAD_PICTURE,
        f"The pictures of {quote_value(column.label)} are not printed, as another column holds the art.",
        column.texts[0].span,
        f"Choose with {column_usage('art', name)}, or leave them out with `--column ignore={name}`.",
        f"To show them in a template of your own, make them a field: `--column picture_2={name}`.",
    )


def _mostly_images(column: Column) -> bool:
    images = [text for text in column.texts if IMAGE.fullmatch(text) and len(text.split()) < 6]
    return len(images) * 2 > len(column.cells)


def _warn_of_unused_images(column: Column, sheet: Sheet, report: Report) -> None:
    label, images = quote_value(column.label), [text for text in column.texts if IMAGE.fullmatch(text)]
    choices = (
        f"To make the column the art, use {column_usage('art', column.label)}; "
        f"to leave it out, `--column ignore={column.label}`."
    )
    if missing := next((text for text in images if not _image_path(text, sheet)), None):
        message = (
            f"There is no file {quote_value(missing)} in the game's folder, so {label} is printed as text."
        )
        hint = (
            "Paths start from the game's folder, which for a lone file is the folder that it is in. To start "
            "them higher up, put a `game.yaml` there that has this file under `include:`."
        )
        report.warning(codes.MISSING_FILE, message, missing.span, hint, choices)
    else:
        other = next(text for text in column.texts if not IMAGE.fullmatch(text))
        message = (
            f"{label} names pictures, but {quote_value(other)} is none, so the column is printed as text."
        )
        report.warning(codes.DOUBTFUL_COLUMN, message, other.span, choices)


def _image_path(name: str, sheet: Sheet) -> str:
    """Finds an image in the game's folder or beside the table, and returns its path in the game."""
    name = name.replace("\\", "/")
    for path in (name, (Path(os.path.relpath(Path(sheet.file).parent, sheet.folder)) / name).as_posix()):
        if files.is_in_folder(sheet.folder, path):
            return path
    return ""


def _rebase_images(column: Column, sheet: Sheet) -> None:
    """Lets a table in a subfolder name the images beside it."""
    if Path(sheet.file).parent != sheet.folder:
        for row, cell in column.cells.items():
            if isinstance(cell, Text) and IMAGE.fullmatch(cell) and (path := _image_path(cell, sheet)):
                column.cells[row] = cell if path == cell else Text(path, cell.span, "")


def _exists(path: Path) -> bool:
    try:
        return files.track_dependency(path).is_file()
    except OSError:
        return False


def _could_be_titles(column: Column) -> bool:
    texts = column.texts
    like_titles = [
        text
        for text in texts
        if _SHORT_NAME.fullmatch(text) and any(map(str.isalpha, text)) and not IMAGE.fullmatch(text)
    ]
    varied = len(set(texts)) * 2 > len(texts)
    return varied and len(texts) == len(column.cells) and len(like_titles) * 5 >= len(texts) * 4


def _assign_keys(columns: list[Column], report: Report) -> None:
    taken = Counter(column.role for column in columns)
    headings: dict[str, Column] = {}
    for column in columns:
        if column.role == IGNORE or not column.cells:
            continue
        first = headings.setdefault(column.label, column)
        if column.role:
            column.key = column.role
        else:
            name = " ".join(column.label.split())
            own = name in STRUCTURED and all(isinstance(cell, Map) for cell in column.cells.values())
            # A capital keeps a column of another meaning from being read as the card's own key.
            name = name.capitalize() if name in (*ROLES, *STRUCTURED) and not own else name
            key = name
            while taken[key]:
                taken[name] += 1
                key = f"{name} ({taken[name]})"
            taken[key] += 1
            column.key = Text(key, column.heading.span, "")
        if first is not column and not (first.role and column.role):
            message = (
                f"Two columns are headed {quote_value(column.label)}; this one is read as `{column.key}`."
            )
            report.warning(codes.DOUBTFUL_COLUMN, message, column.heading.span, "Give each its own heading.")
