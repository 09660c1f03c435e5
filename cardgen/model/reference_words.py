"""The words that mark a rule's number or a reference to one, in each language that has labels.

Each entry is a regular expression that ignores case. All languages apply to every book, since books quote
one another.
"""

_RULE = {
    "en": r"(?:sub-?)?rules?",
    "de": r"regeln?|ziffern?|ziff\.",
    "fr": r"règles?",
    "es": r"reglas?",
    "it": r"regol[ae]",
    "pt": r"regras?",
    "nl": r"(?:spel)?regels?",
    "pl": r"zasad(?:[aąęy]|zie|ami|ach)?|regu(?:ł[aąęy]?|le|łami|łach)",
    "ru": r"правил(?:[оауе]|ом|ам|ами|ах)?",
    "ar": r"[وبل]{0,2}(?:ال)?(?:قاعدة|قواعد)",
    "he": r"[ובלה]{0,2}(?:כלל(?:ים)?|חוק(?:ים)?)",
}
# Rulebooks of clubs and sports use these for their rules. On a card they more often name a real law.
_ARTICLE = {
    "en": r"regulations?|articles?|art\.|laws?|clauses?|guidelines?",
    "de": r"artikels?|paragra(?:ph|f)en|paragraf",
    "fr": r"règlements?",
    "es": r"artículos?|normas?|regulaci(?:ón|ones)",
    "it": r"articol[oi]",
    "pt": r"artigos?|regulamentos?",
    "nl": r"artikelen|voorschrift(?:en)?",
    "pl": r"artyku(?:ł\w{0,3}|le)|przepis\w{0,3}",
    "ru": r"стать(?:[яиею]|[её]й|ями|ях)|ст\.|положени\w{1,3}",
    "ar": r"[وبل]{0,2}(?:ال)?(?:مادة|مواد)",
    "he": r"[ובלה]{0,2}(?:סעיף|סעיפים|תקנה)",
}
# These also name parts of a board or of another book, so a whole number after one is less sure.
_SECTION = {
    "en": r"(?:sub-?)?sections?|chapters?|paragraphs?|sec\.|para\.",
    "de": r"abschnitt(?:e?s|en?)?|kapitels?|kap\.",
    "fr": r"chapitres?|paragraphes?",
    "es": r"secci(?:ón|ones)|capítulos?|apartados?",
    "it": r"sezion[ei]|capitol[oi]|paragraf[oi]",
    "pt": r"sec?ç(?:ão|ões)|parágrafos?",
    "nl": r"hoofdstuk(?:ken)?|paragraaf|paragrafen|secties?",
    "pl": r"rozdzia(?:ł\w{0,3}|le)|sekcj\w{1,3}|punk(?:t(?:u|em|y|ach|ami|ów)?|cie)|pkt\.?",
    "ru": r"раздел\w{0,3}|глав(?:[аыеу]|ой|ах)|(?:под)?пункт\w{0,3}|пп?\.|параграф\w{0,3}",
    "ar": r"[وبل]{0,2}(?:ال)?(?:قسم|فصل|فقرة|بند)",
    "he": r"[ובלה]{0,2}(?:פרק|פסקה)",
}
_SEE = {
    "en": r"see(?: also| below| above)?|cf\.?|refer(?:s|ring)? to",
    "de": r"siehe(?: auch)?|vgl\.|vergleiche",
    "fr": r"voir(?: aussi| également)?|voyez",
    "es": r"véan?se(?: también)?|ver(?: también)?(?!\.)|consult[ae]",
    "it": r"ved[ia](?: anche)?|vedere|cfr\.",
    "pt": r"veja(?: também)?|vide",
    "nl": r"zie(?: ook)?",
    "pl": r"(?:patrz|zobacz|zob\.)(?: też| także)?|por\.",
    "ru": r"(?:см\.|смотри(?:те)?)(?: также)?",
    "ar": r"[اأ]نظر|راجع",
    "he": r"רא[הו](?: גם)?",
}
ACCORDING_TO = (
    r"gemäß|gem\.|nach|laut|unter|selon|conformément à|según|conforme|segundo|secondo|volgens|conform"
    r"|zgodnie z|według|согласно|в соответствии с"
)
# What joins a paragraph's number to its section's, as in `§ 6 Abs. 19`.
PARAGRAPH = (
    r"absatz|abs\.|nr\.|nummer|paragraph|para\.|(?:sub)?section|alinéa|al\.|apartado|comma|n\.?º|lid"
    r"|ust\.|ustęp\w{0,3}|pkt\.?|п\.|пункт\w{0,3}|ч\."
)
RULE = "|".join(_RULE.values())
ARTICLE = "|".join(_ARTICLE.values())
SECTION = "|".join(_SECTION.values())
SEE = "|".join(_SEE.values())
AND = r"and/or|and|or|und|oder|sowie|et|ou|y|o|e|en|i|oraz|lub|и|или"
THROUGH = r"to|through|thru|bis|à|hasta|t/m|tot en met|по"
CONTENTS = (
    r"(?:table of )?contents|toc|inhalt(?:sverzeichnis)?|sommaire|table des matières|[ií]ndice|contenido"
    r"|contenu|sommario|sumário|inhoud(?:sopgave)?|spis treści|содержание|оглавление"
    r"|المحتويات|תוכן העניינים"
)
# These open a remark on the rule above, as in `Exception: ...`, and are no title.
REMARK = (
    r"exception|note|example|ausnahme|hinweis|beispiel|remarque|exemple|excepción|nota|ejemplo|eccezione"
    r"|esempio|exceção|exemplo|uitzondering|opmerking|voorbeeld|wyjątek|uwaga|przykład|исключение|примечание"
    r"|пример"
)
OF = r"of|der|des|du|de la|de|del|della|dello|da|do|van"
RULE_WORDS = f"{RULE}|{ARTICLE}|{SECTION}"
