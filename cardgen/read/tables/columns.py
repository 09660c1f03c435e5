"""Gives each column its role: as the user says, or else by its heading if its values suit that role."""

import re
import unicodedata
from collections import Counter
from dataclasses import dataclass, field
from functools import lru_cache
from pathlib import Path

from cardgen import codes, files, limits
from cardgen.diagnostics import Hint, Report, Span, closest, column_letters, failure, suggest
from cardgen.model.tree import Map, Node, Text, span_of
from cardgen.read.tables.sheet import Sheet, column_index, column_usage, is_numeric, quote_value, too_wide

_HEADINGS = {
    "id": "id, card id",
    "title": "title, name, card title, card name, card, titre, nom, nom de la carte, carte, titel, "
    "kartenname, karte, título, nombre, nome, titolo, carta, naam, nazwa, tytuł, název, namn, navn, nimi, "
    "название, имя, назва, 名称, 名稱, 名前, カード名, 이름",
    "number": "number, card number, card no, card #, #, no, nr, num, n°, nummer, numéro, номер",
    "count": "count, qty, quantity, copies, card count, card qty, card quantity, number of copies, "
    "no of copies, num copies, # copies, # of copies, number of cards, # of cards, duplication, duplicates, "
    "quantité, qté, exemplaires, anzahl, cantidad, copias, quantidade, qtd, quantità, aantal, "
    "ilość, počet, antal, количество, кількість, 数量, 數量, 枚数, 수량",
    "text": "text, card text, rules text, rule text, rules, effect, effect text, card effect, ability, "
    "ability text, body, body text, description, card description, desc, rule, effects, abilities, texte, "
    "effet, effekt, beschreibung, texto, efecto, efeito, descripción, descrição, testo, effetto, "
    "descrizione, tekst, beschrijving, opis, popis, текст, описание, эффект, 效果, 描述, 効果, "
    "テキスト, 효과",
    "short": "short, short text",
    "type": "type, card type, kind, category, typ, kartentyp, tipo, catégorie, kategorie, categoría, тип, "
    "类型, 類型, タイプ",
    "cost": "cost, card cost, mana cost, coût, kosten, coste, costo, custo, koszt, стоимость, 费用, コスト",
    "art": "art, image, artwork, picture, img, illustration, card art, card image, art file, image file, "
    "image path, photo, bild, imagen, imagem, immagine, afbeelding, изображение, картинка, front",
    "flavour": "flavour, flavor, flavour text, flavor text, fluff, lore, quote",
    "colour": "colour, color, card colour, card color, couleur, farbe, cor, colore, kleur, kolor, цвет",
    "template": "template",
    "back": "back, card back, verso, rückseite",
    "back_title": "back title, back name",
    "back_text": "back text",
    "back_art": "back art, back image",
}
ROLES = tuple(_HEADINGS)
_COUNT = re.compile(
    r"(total|deck|print)(qty|quantity|copies|count)|(qty|quantity|copies|count)(indeck|toprint)"
)


@lru_cache(maxsize=4096)
def normalise_heading(heading: str) -> str:
    """Drops case, accents and punctuation, so that `@Count`, `:count` and `COUNT ` are one name."""
    return re.sub(r"[^\w#°]|_", "", unicodedata.normalize("NFKD", heading.casefold()))


_RANKED = {
    normalise_heading(name): (role, rank)
    for role, names in _HEADINGS.items()
    for rank, name in enumerate(names.split(","))
}


@lru_cache(maxsize=4096)
def role_of_heading(heading: str) -> tuple[str, int]:
    """Returns the role that a heading suggests, if any, and its rank among that role's headings."""
    name = normalise_heading(heading) if len(heading) <= 40 else ""
    if known := _RANKED.get(name) or _RANKED.get(name.removeprefix("#")):
        return known
    # `Name (EN)` and `Qty in deck` come after every plain name.
    role, _ = _RANKED.get(normalise_heading(re.sub(r"\(.*\)$", "", heading)) if name else "", ("", 0))
    if role in ("title", "text", "count"):
        return role, len(_RANKED)
    return ("count", len(_RANKED)) if name and _COUNT.fullmatch(name) else ("", 0)


IGNORE = "ignore"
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
    settled = _assign_stated(columns, stated, sheet.file, report)
    for column in sorted(columns, key=lambda column: role_of_heading(column.heading)[1]):
        role = role_of_heading(column.heading)[0]
        if role and not column.role and role not in settled and _values_suit(role, column, sheet, report):
            column.role = role
            settled |= {role} if column.cells else set()
    if "count" not in map(str.lower, stated):
        _report_other_counts(columns, sheet, report)
    free = [column for column in columns if not column.role and column.cells]
    if "art" not in settled and (art := next((c for c in free if _names_images_here(c, sheet.file)), None)):
        art.role = "art"
    if "title" not in settled and free and not free[0].role and _could_be_titles(free[0]):
        free[0].role = "title"
    _assign_keys(columns, report)


def _assign_stated(columns: list[Column], stated: dict[Text, Text], file: str, report: Report) -> set[str]:
    settled = set()
    for typed, name in stated.items():
        span = span_of(name) if span_of(name).file else Span(file)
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
        several = role == IGNORE and all(column.heading != name for column in columns)
        for part in name.split(",") if several else [name]:
            column = _find(columns, part.strip(), span)
            if column.role:
                message = f"{quote_value(column.label)} is given as both `{column.role}` and `{role}`."
                raise failure(codes.BAD_VALUE, message, span, "Give each column one role.")
            if role in ROLES and role != "back" and len(column.texts) < len(column.cells):
                message = f"{quote_value(column.label)} holds lists or maps, so it cannot be the `{role}`."
                raise failure(codes.BAD_VALUE, message, span, "Choose a key that holds single values.")
            column.role = role
    return settled


def _find(columns: list[Column], name: str, span: Span) -> Column:
    index = None
    if re.fullmatch(r"[0-9]{1,6}|[A-Za-z]{1,3}", name):
        index = int(name) - 1 if name.isdigit() else column_index(name)
    matches = (
        [column for column in columns if column.label == name]
        or [column for column in columns if normalise_heading(column.label) == normalise_heading(name) != ""]
        or [column for column in columns if column.index == index]
    )
    if matches:
        return matches[0]
    hint = suggest(name, [column.label for column in columns]) or "Give its heading, letter or number."
    raise failure(codes.UNKNOWN_COLUMN, f"The table has no column {quote_value(name)}.", span, hint)


def _values_suit(role: str, column: Column, sheet: Sheet, report: Report) -> bool:
    texts = column.texts
    if role == "back":
        return all(isinstance(cell, Text | Map) for cell in column.cells.values())
    if len(texts) < len(column.cells):
        return False
    if role in ("art", "back_art"):
        return any(map(IMAGE.fullmatch, texts))
    if role == "template":
        folders = [files.BUNDLED_TEMPLATES, *(up / "templates" for up in Path(sheet.file).absolute().parents)]
        names = [name for name in list(dict.fromkeys(texts))[:100] if re.fullmatch(r"[\w-]{1,60}", name)]
        return any(_exists(folder / f"{name}.html") for name in names for folder in folders)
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


def _names_images_here(column: Column, file: str) -> bool:
    texts = column.texts
    if not texts or not all(map(IMAGE.fullmatch, texts)) or ".." in texts[0]:
        return False
    return _exists(Path(file).parent / texts[0].replace("\\", "/").lstrip("/"))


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
