"""The fixed words that cardgen prints, in each language that it knows."""

from collections.abc import Mapping

LANGUAGES = ("en", "de", "fr", "es", "it", "pt", "nl", "pl", "ru")
# Each label in all of LANGUAGES, in that order, parted by bars.
_WORDS = {
    "and": "and|und|et|y|e|e|en|i|и",
    "or": "or|oder|ou|o|o|ou|of|lub|или",
    "continued": (
        "continued|Fortsetzung|suite|continuación|continua|continuação|vervolg|ciąg dalszy|продолжение"
    ),
    "short_text": (
        "Short text|Kurztext|Texte court|Texto breve|Testo breve|Texto curto|Korte tekst|Tekst skrócony|"
        "Краткий текст"
    ),
    "contents": "Contents|Inhalt|Sommaire|Contenido|Indice|Sumário|Inhoud|Spis treści|Содержание",
    "rules": "Rules|Spielregeln|Règles|Reglas|Regole|Regras|Spelregels|Zasady|Правила",
    "summary": "Summary|Übersicht|Aide de jeu|Resumen|Riepilogo|Resumo|Overzicht|Skrót zasad|Памятка",
    "cards": "Cards|Karten|Cartes|Cartas|Carte|Cartas|Kaarten|Karty|Карты",
    "back": "Back|Rückseite|Dos|Reverso|Retro|Verso|Achterkant|Rewers|Оборот",
    "edition": "Edition|Ausgabe|Édition|Edición|Edizione|Edição|Editie|Wersja|Редакция",
    "no_variants": (
        "No variants|Ohne Varianten|Sans variantes|Sin variantes|Senza varianti|Sem variantes|"
        "Zonder varianten|Bez wariantów|Без вариантов"
    ),
    "note": (
        "Design note|Anmerkung|Note de conception|Nota de diseño|Nota di progetto|Nota de design|"
        "Ontwerpnotitie|Uwaga autora|Примечание"
    ),
    "ruling": (
        "Ruling: this kit’s own reading|Unsere Auslegung|Notre interprétation|Nuestra interpretación|"
        "La nostra interpretazione|Nossa interpretação|Onze uitleg|Nasza interpretacja|Наше толкование"
    ),
    "example": "Example|Beispiel|Exemple|Ejemplo|Esempio|Exemplo|Voorbeeld|Przykład|Пример",
    "before": "Before|Vorher|Avant|Antes|Prima|Antes|Voor|Przed|До",
    "after": "After|Nachher|Après|Después|Dopo|Depois|Na|Po|После",
    "refused": (
        "Not allowed|Nicht erlaubt|Interdit|No permitido|Non consentito|Não permitido|Niet toegestaan|"
        "Niedozwolone|Запрещено"
    ),
    "replaces": (
        "Replaces base rule|Ersetzt Grundregel|Remplace la règle de base|Sustituye a la regla básica|"
        "Sostituisce la regola base|Substitui a regra básica|Vervangt basisregel|"
        "Zastępuje zasadę podstawową|Заменяет базовое правило"
    ),
    "adds_to": (
        "Adds to base rule|Ergänzt Grundregel|Complète la règle de base|Amplía la regla básica|"
        "Integra la regola base|Complementa a regra básica|Aanvulling op basisregel|"
        "Uzupełnia zasadę podstawową|Дополняет базовое правило"
    ),
    "base_rules": (
        "Base rules|Grundregeln|Règles de base|Reglas básicas|Regole base|Regras básicas|Basisregels|"
        "Zasady podstawowe|Базовые правила"
    ),
    "base_rules_note": (
        "A number marked † is a rule of the game’s own rulebook.|"
        "Nummern mit † stehen im Regelheft des Grundspiels.|"
        "Un numéro marqué † renvoie au livret du jeu de base.|"
        "Un número con † remite al reglamento del juego básico.|"
        "Un numero con † rimanda al regolamento del gioco base.|"
        "Um número com † remete ao manual do jogo básico.|"
        "Een nummer met † verwijst naar de regels van het basisspel.|"
        "Numer ze znakiem † odsyła do instrukcji gry podstawowej.|"
        "Номер со знаком † отсылает к правилам базовой игры."
    ),
    "glossary": "Glossary|Glossar|Glossaire|Glosario|Glossario|Glossário|Woordenlijst|Słowniczek|Словарь",
    "index": (
        "Index|Register|Index|Índice alfabético|Indice analitico|Índice remissivo|Register|Indeks|Указатель"
    ),
    "icons": "Icons|Symbole|Icônes|Iconos|Icone|Ícones|Pictogrammen|Ikony|Значки",
    "total": "Total|Gesamt|Total|Total|Totale|Total|Totaal|Razem|Всего",
    "cards_drawn": (
        "Cards drawn|Gezogene Karten|Cartes piochées|Cartas robadas|Carte pescate|Cartas compradas|"
        "Getrokken kaarten|Dobrane karty|Взято карт"
    ),
    "chance": "Chance|Chance|Probabilité|Probabilidad|Probabilità|Probabilidade|Kans|Szansa|Вероятность",
    "remark": "Note|Hinweis|Remarque|Nota|Nota|Nota|Opmerking|Uwaga|Заметка",
    "tip": "Tip|Tipp|Conseil|Consejo|Consiglio|Dica|Tip|Wskazówka|Совет",
    "important": "Important|Wichtig|Important|Importante|Importante|Importante|Belangrijk|Ważne|Важно",
    "warning": "Warning|Warnung|Attention|Advertencia|Attenzione|Aviso|Waarschuwing|Ostrzeżenie|Внимание",
    "caution": "Caution|Vorsicht|Prudence|Precaución|Cautela|Cuidado|Let op|Ostrożnie|Осторожно",
    "search": "Search|Suchen|Rechercher|Buscar|Cerca|Pesquisar|Zoeken|Szukaj|Поиск",
    "no_results": (
        "Nothing found|Nichts gefunden|Aucun résultat|Sin resultados|Nessun risultato|Nenhum resultado|"
        "Niets gevonden|Brak wyników|Ничего не найдено"
    ),
    "credits": "Credits|Mitwirkende|Crédits|Créditos|Riconoscimenti|Créditos|Colofon|Twórcy|Авторы",
    "continues": (
        "Continues on the next page|Fortsetzung auf der nächsten Seite|Suite à la page suivante|"
        "Continúa en la página siguiente|Continua alla pagina seguente|Continua na página seguinte|"
        "Vervolg op de volgende pagina|Ciąg dalszy na następnej stronie|Продолжение на следующей странице"
    ),
    "errata": "Errata|Errata|Errata|Fe de erratas|Errata corrige|Errata|Errata|Errata|Исправления",
    "added": "Added|Neu|Ajouté|Añadido|Aggiunto|Adicionado|Toegevoegd|Dodano|Добавлено",
    "removed": "Removed|Entfernt|Supprimé|Eliminado|Rimosso|Removido|Verwijderd|Usunięto|Удалено",
    "new_look": (
        "New look|Neu gestaltet|Nouvel aspect|Nuevo aspecto|Nuovo aspetto|Novo aspecto|Nieuw uiterlijk|"
        "Nowy wygląd|Новое оформление"
    ),
    "also_in": "Also in|Auch in|Aussi dans|También en|Anche in|Também em|Ook in|Także w|Также в",
    "changed": "Changed|Geändert|Modifié|Modificado|Modificato|Alterado|Gewijzigd|Zmieniono|Изменено",
}
# A booklet's and a summary's own labels, model-translated, in Arabic and Hebrew. The rest stay English.
_RIGHT_TO_LEFT = {
    "contents": "المحتويات|תוכן העניינים",
    "rules": "القواعد|חוקים",
    "summary": "ملخص|תקציר",
    "cards": "البطاقات|קלפים",
    "edition": "الإصدار|מהדורה",
    "note": "ملاحظة المصمم|הערת המעצב",
    "ruling": "تفسيرنا|הפרשנות שלנו",
    "example": "مثال|דוגמה",
    "before": "قبل|לפני",
    "after": "بعد|אחרי",
    "glossary": "مسرد المصطلحات|מילון מונחים",
    "index": "الفهرس|מפתח",
    "credits": "شكر وتقدير|תודות",
    "continues": "يتبع في الصفحة التالية|המשך בעמוד הבא",
    "remark": "ملاحظة|הערה",
    "tip": "نصيحة|עצה",
    "important": "مهم|חשוב",
    "warning": "تحذير|אזהרה",
    "caution": "تنبيه|זהירות",
    "search": "بحث|חיפוש",
    "no_results": "لا توجد نتائج|אין תוצאות",
}
LABELS: dict[str, dict[str, str]] = {
    language: {key: words.split("|")[place] for key, words in _WORDS.items()}
    for place, language in enumerate(LANGUAGES)
}
LABELS |= {
    language: LABELS["en"] | {key: words.split("|")[place] for key, words in _RIGHT_TO_LEFT.items()}
    for place, language in enumerate(("ar", "he"))
}


def labels_for(language: str, overrides: Mapping[str, str]) -> dict[str, str]:
    """Returns a language's labels with the game's own on top. English stands in for a language we lack."""
    own = LABELS.get(language.lower().replace("_", "-").partition("-")[0], LABELS["en"])
    return own | {str(key): str(word) for key, word in overrides.items()}
