"""The words around a number that show whether it cites something or measures something."""

import re

from cardgen.model import reference_words as words


def _ending(pattern: str) -> re.Pattern[str]:
    return re.compile(rf"(?<![^\W_])(?:{pattern}) ?$", re.IGNORECASE)


def _starting(pattern: str) -> re.Pattern[str]:
    return re.compile(rf"[ -]?(?:{pattern})(?![^\W_])", re.IGNORECASE)


_BOOKS = (
    r"rules?|rule ?books?|game|manual|book(?:let)?|guide|playbook|module|reference|faq|licen[cs]e|code|act"
)
_BASE = r"base|basic|original|core|standard|series|main"

RULE = re.compile(rf"(?:(?<![^\W_])(?:{words.RULE}):? ?#?|[§¶] ?)$", re.IGNORECASE)
ARTICLE = _ending(rf"(?:{words.ARTICLE}):?")
SECTION = _ending(rf"{words.SECTION}|(?<!this )(?<!that )(?<!which )(?<!any )(?<!each )(?<!st )cases?")
SEE = _ending(rf"(?:{words.SEE})[:,]?")
# `§ 26 BGB` is surely another text's, and `Article 5 of the Treaty` may be.
STATUTE = re.compile(r"(?: (?:Satz|S\.|Nr\.|ff?\.) ?[0-9]*)* (?:[A-ZÄÖÜА-Я][a-zäöü]{0,6}){1,4}[A-ZА-Я]\b")
LATER_STATUTE = re.compile(rf"(?: (?:[a-zäöü]+\.?|Satz|[0-9]+)){{1,4}}{STATUTE.pattern}")
OF_A_NAME = re.compile(
    rf"(?:\(\w{{1,4}}\))*,? (?:{words.OF}) (?!th(?:is|ese) |the (?i:rule))(?:the |l['’])?[A-ZÀ-Ý]"
    r"|(?:\(\w{1,4}\))+|-[0-9]"
)
CARD = re.compile(r"(?<![^\W_])(?P<word>card(?P<plural>s)?) ?(?P<sign>#|no\. ?|number )?$", re.IGNORECASE)
BASE_BEFORE = _ending(r"base(?:[ -]game)?(?:['’]s)? (?:rules?|sections?|§+)|base[ -]game,?")
OTHER_BOOK_BEFORE = _ending(
    rf"(?:playbook|(?:{_BASE})(?: game| rules| rulebook)|series|original)(?:['’]s)?[,:]?(?: rules?"
    rf"| sections?| §)?"
)
OTHER_BOOK_AFTER = re.compile(
    rf",? \(?(?:of|in|from) (?!this|these|the (?:rules?|rule ?book|game|manual|book(?:let)?)\b(?! (?:of"
    rf"|for) ))"
    rf"(?!the (?:advanced|optional|full|complete) )(?:the )?(?:[\w'’:-]+ ){{0,4}}?(?:{_BOOKS})\b",
    re.IGNORECASE,
)
BASE_AFTER = re.compile(rf",? \(?(?:of|in|from) the (?:{_BASE}) ", re.IGNORECASE)

POINTS_AT = _ending(
    r"(?<!results )(?<!resulting )(?<!result )in|under|as per|(?<!\w )per|via|despite|notwithstanding"
    r"|(?:according|subject|pursuant|exceptions?|contrary|addition|back|go|proceed|skip|return) to"
    r"|accordance with|(?:exc|exceptions?|except)[:.]?|appl(?:y|ying)|follow(?:s|ing)?|ignor(?:e|es|ing)"
    r"|consult|overrid(?:e|es|ing)|supersedes?|replaces?|amends?|modifies|violat(?:e|es|ing)"
    r"|(?:provisions?|restrictions?|requirements?|conditions?|procedures?|terms|effects?|purposes?"
    r"|violation) of"
    rf"|{words.ACCORDING_TO}"
    r"|(?:allowed|permitted|required|covered|governed|defined|described|prohibited) by"
)
MAY_POINT_AT = _ending(r"to|of|by|with|from|per|also|and|or|but|use|uses|using|read|check|resolve|step")
MEASURE_OF = _ending(r"an? (?:\w+ ){1,2}of")  # `a length of 4.3`
IS_POINTED_AT = _starting(
    r"above|below|applies|(?:still|also|does not|do not) appl(?:y|ies)|explains|describes"
    r"|is (?:not )?in (?:effect|force|play|use)"
)
OPENS_BRACKET = re.compile(
    r"[(\[] ?(?:(?:e\.g\.|i\.e\.|ref\.|s\.|also|per|and|but|but not),? |→ ?)?$|\([^()]*[;,:] $", re.IGNORECASE
)
SUBJECT = re.compile(r"(?:\([^()]*\b|\b[Ss]ee (?:also )?(?:\w+ ){0,3})[A-Z][a-z]+,? $")  # `see Supply, 7.8`
INDEX_LEADER = re.compile(r"(?:\. ?){5}$")
INDEX_ENTRY = re.compile(r"(?:^|\n)[A-Z][^\n.,:;0-9]{1,30}, $")
CLOSES_BRACKET = re.compile(r" ?[)\];,]")

LABEL = _ending(
    r"(?:v|ver|vers|rev|ed|fig|vol|pp?)\.?|(?:version|revision|edition|release|update|build|errata"
    r"|living rules"
    r"|figure|table|diagram|illustration|chart|map|hex|hexe|page|isbn|magnitude|licen[cs]e"
    r"|by(?:-[a-z]{2}){1,2})s?:?|(?:version|edition|revision) \(|new in"
)
LATER_VERSIONS = _starting(r"(?:or|and) (?:later|newer)")
SIGN = re.compile(r"(?:[$€£¥₽₹×÷=<>≤≥±~≈+^@]|\b(?:USD|EUR|GBP|x)) ?$|(?:^|[\s(])[-−]$|[0-9] ?/ ?$|[^\W\d]-$")
UNIT = re.compile(
    r" ?(?:[%°×÷=+″′€£¢]|[x/] ?[0-9]|:[0-9]|(?:to|-to-) ?1\b(?!\.[0-9])|-[0-9]|-(?!and|see)[a-z]{2})|''|"
    r" ?(?:in\.? ?[x×)]|in\.? (?:wide|long|high|tall|thick|by)\b)|"
    r" (?:[kcm]?m|[km]?g|m?l|ft|yd|lbs?|oz|pts?|px|dpi|mph|kph|[kmg]i?b|(?-i:m?s|h)|[ap]\.?m|x|usd|eur|gbp"
    r"|[vmcaohxi]ps?|mfs?"
    r"|inch(?:es)?|f(?:oo|ee)t|percent|per ?cent|times|each|million|billion|thousand"
    r"|(?:(?:kilo|centi|milli)?(?:met(?:er|re)|gram|lit(?:er|re))|mile|yard|pound|ounce|ton|tonne|second|sec"
    r"|minute|min|hour|hr|day|week|month|year|point|dollar|euro|cent|degree|knot|coin|star)s?)(?![^\W_])",
    re.IGNORECASE,
)
ARITHMETIC = re.compile(
    r"\b(?:hal(?:f|ve[ds]?|ving)|round(?:ed|ing|s? (?:up|down|to|off))|averag\w+|mean|multipl\w+|divi[ds]\w+"
    r"|ratios?|odds|fractions?|factor|totals?|totall?ing|equals?|prices?|costs?|worth|rat(?:ed|ing)|scored?"
    r"|weighs?|weight|times|increased?|reduced?|values?|speed|scale)\b|[0-9] ?[=×÷+x] ?[0-9]",
    re.IGNORECASE,
)
WORKED_SUM = re.compile(
    r"(?:\b(?:averages?|mean|price|on average)|\b(?:half|third|quarter) of (?:\w+ ){0,2}[0-9]+(?: \w+)?"
    r"|[0-9] (?:\w+ )?(?:halved|(?:divided|multiplied) by \w+)|[0-9] ?[×÷/x] ?[0-9.]+"
    r"|\b(?:odds|ratio) (?:\w+ ){1,2}[0-9]+(?: to |:)[0-9]+) \($",
    re.IGNORECASE,
)
FRACTION = re.compile(r"0\.[0-9]+|[0-9]+\.(?:50?|25|75|33+|66+|6+7|00|9[59])")
DATE = re.compile(
    r"[0-3]?[0-9]\.[0-3]?[0-9]\.[12][0-9]{3}|[12][0-9]{3}(?:\.[0-3]?[0-9]){1,2}|[01]?[0-9]\.(?:19|20)[0-9]{2}"
    r"|[0-9]{1,3}(?:\.[0-9]{3})*\.[0-9]00|[0-9]{3}(?:\.[0-9]{1,4}){3}|1(?:\.[0-9]{3,4}){3}"
    r"|[0-9]+\.[0-9]+(?:\.0)+"
)
SHORT_DATE = re.compile(r"[0-3]?[0-9]\.[0-3]?[0-9]\.[0-9]{2}")
UNIT_LETTERS = re.compile(r"[0-9] ?[xmgklXMKLV]$|[0-9](?:[sh]|mm|cc)$|[0-9](?!(.)\1)[a-z]{2}$")

# A number before any other small word counts that word: `2.5 actions`, `you rule 3 provinces`.
COUNTS = re.compile(
    r" (?!(?:a|an|the|and|or|but|nor|for|to|of|in|on|at|by|as|if|is|are|was|were|has|have|had|do|does|can"
    r"|cannot"
    r"|may|must|will|shall|should|would|when|where|which|while|that|then|than|with|without|from|about"
    r"|above|below"
    r"|after|before|during|unless|until|except|instead|also|still|only|now|not|first|again|here|it|you"
    r"|they|so"
    r"|through|applies|apply|says|states|allows|explains|describes|covers|lists|gives|governs|replaces"
    r"|overrides"
    r"|takes|lets|regarding|concerning|normally|etc|ff|later|earlier|too|step|item|bullet)\b)[a-z]"
)
DETERMINER = _ending(
    r"(?:an?|each|every|this|that|these|those|per|any|your|their|its|one|two|three|[0-9]+)(?: \w+)?"
)
NOT_IN_THE_DECK = _ending(r"aid|reference|chart|summary|setup|display")
