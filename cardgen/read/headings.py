"""The headings that cardgen knows, and the role that each suggests."""

import re
import unicodedata
from collections.abc import Iterable
from functools import lru_cache

# The surest heading of each role comes first.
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


# These suggest no role, but show that their row is a header.
_OTHER_HEADINGS = frozenset(
    normalise_heading(name)
    for name in [
        "word",
        "words",
        "term",
        "terms",
        "phrase",
        "question",
        "questions",
        "answer",
        "answers",
        "prompt",
        "prompts",
        "hint",
        "clue",
        "definition",
        "meaning",
        "translation",
        "topic",
        "rarity",
        "faction",
        "suit",
        "rank",
        "level",
        "tier",
        "set",
        "deck",
        "value",
        "points",
        "vp",
        "hp",
        "atk",
        "def",
        "notes",
        "note",
        "comment",
        "comments",
        "status",
        "icon",
        "tags",
        "keywords",
        "traits",
        "subtype",
        "artist",
        "action",
        "wort",
        "begriff",
        "frage",
        "antwort",
        "mot",
        "réponse",
        "palabra",
        "pregunta",
        "respuesta",
    ]
)


def is_heading(cell: str) -> bool:
    """Tells whether a cell holds a common heading. "No" heads numbers, but is far more often an answer."""
    if len(cell) > 40 or cell.casefold() == "no":
        return False
    return bool(role_of_heading(cell)[0]) or normalise_heading(cell).rstrip("0123456789") in _OTHER_HEADINGS


def known_roles(cells: Iterable[str]) -> set[str]:
    """Returns the roles that these cells would give as headings."""
    return {role_of_heading(cell)[0] for cell in cells if cell.casefold() != "no"} - {""}
