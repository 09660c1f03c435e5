"""Formats an Excel number as its cell shows it: `15%`, `007`, `+2`, `6.10`, a date.

The rules are those of ECMA-376 part 1, 18.8.31. Padding for alignment is dropped, as a card has no columns.
"""

import math
import operator
import re
from collections.abc import Callable
from datetime import datetime, timedelta
from decimal import ROUND_HALF_UP, Context, Decimal
from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple

from cardgen.diagnostics import Span
from cardgen.read.sheet import Sheet

# Those that differ from one country to the next are given in their international form.
BUILT_IN = {
    **dict.fromkeys((14, *range(27, 32), 36, *range(50, 59)), "yyyy-mm-dd"),
    **dict(enumerate(("0", "0.00", "#,##0", "#,##0.00"), 1)),
    **dict(enumerate(("0%", "0.00%", "0.00E+00", "# ?/?", "# ??/??"), 9)),
    **dict(enumerate(("d-mmm-yy", "d-mmm", "mmm-yy", "h:mm AM/PM", "h:mm:ss AM/PM", "h:mm", "h:mm:ss"), 15)),
    **dict(enumerate(("#,##0;(#,##0)",) * 2 + ("#,##0.00;(#,##0.00)",) * 2, 37)),
    **dict(enumerate(("mm:ss", "[h]:mm:ss", "mm:ss.0", "##0.0E+0", "@"), 45)),
    22: "yyyy-mm-dd h:mm",
}
_TOKEN = re.compile(
    r'"(?P<quoted>[^"]*)"|\\(?P<escaped>.)|\[\$(?P<locale>[^\]]*)\]|(?P<padding>[_*].)'
    r"|\[(?P<colour>black|blue|cyan|green|magenta|red|white|yellow|color ?\d+)\]"
    r"|\[(?P<condition>(?:[<>]=?|<>|=) *-?\d*\.?\d+)\]|(?P<general>general)|(?P<text>@)|(?P<exponent>e[-+])"
    r"|(?P<date>am/pm|a/p|\[(?:h+|m+|s+)\]|y+|m+|d+|h+|s+)|(?P<digit>[#0?])|(?P<sign>[.,%/;])"
    r'|(?P<unknown>[\["bge])|(?P<literal>.)',
    re.IGNORECASE | re.ASCII | re.DOTALL,
)
_COMPARISONS: dict[str, Callable[[float, float], bool]] = {
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
    "=": operator.eq,
    "<>": operator.ne,
}
_MONTHS = "January February March April May June July August September October November December"
_DAYS = "Monday Tuesday Wednesday Thursday Friday Saturday Sunday"
_LAST_DAY = 2_950_000
_EXACT = Context(prec=900, rounding=ROUND_HALF_UP)


class UnknownFormat(Exception):
    """The format uses something that is not implemented, or cannot show this number."""


class Formatted(NamedTuple):
    """A cell's text. `sign_added` means that its format showed a negative number by colour alone."""

    text: str
    is_date: bool = False
    sign_added: bool = False


class _Token(NamedTuple):
    """One piece of a number format."""

    kind: str
    text: str


class _Section(NamedTuple):
    """One of the parts of a format that semicolons separate."""

    tokens: list[_Token]
    colour: str
    condition: tuple[str, float] | None

    def has(self, kind: str) -> bool:
        return any(token.kind == kind for token in self.tokens)


def put_number(sheet: Sheet, row: int, column: int, number: float, code: str, from_1904: bool) -> Span:
    """Adds a number to a sheet as its format shows it, and records where that differs from the number."""
    span, stored = sheet.span(row, column), stored_number(number)
    try:
        shown = format_number(number, code, from_1904)
    except UnknownFormat:
        shown, sheet.unknown_formats[span] = Formatted(stored), code or "General"
    if not shown.text:
        sheet.hidden_by_format.add(span)
    if shown.sign_added:
        sheet.signs_added.add(span)
    if shown.is_date:
        sheet.dates.add(span)
    elif shown.text != stored:
        sheet.stored[span] = stored
    return sheet.put(row, column, shown.text or stored)


def put_text(sheet: Sheet, row: int, column: int, text: str, code: str) -> Span:
    """Adds a text to a sheet as its format shows it."""
    shown = format_text(text, code) if code else text
    if not shown.strip():
        sheet.hidden_by_format.add(sheet.span(row, column))
    return sheet.put(row, column, shown.strip() or text)


def stored_number(number: float) -> str:
    """Writes a number to a spreadsheet's 15 digits, so that 0.1 + 0.2 is 0.3, and 2.0 is 2."""
    return format(Decimal(f"{number + 0.0:.15g}"), "f")


def format_number(number: float, code: str, from_1904: bool = False) -> Formatted:
    """Applies a format code to a number. Raises UnknownFormat where the result would be a guess."""
    if not math.isfinite(number):
        raise UnknownFormat
    sections = (
        [] if code in ("", "General") else [each for each in _sections(code)[:3] if not each.has("text")]
    )
    if not sections:
        return Formatted(_general(number))
    section, signed = _section_for(number, sections)
    if section.has("date"):
        return Formatted(_date(number, section.tokens, from_1904), is_date=True)
    size = Decimal(stored_number(abs(number)))
    text = _number(size, section.tokens)
    if number >= 0 or text == _number(Decimal(0), section.tokens):
        return Formatted(text)
    if signed:
        return Formatted("-" + text)
    positive, _ = _section_for(-number, sections)
    if positive.colour != section.colour and _number(size, positive.tokens).removeprefix("+") == text:
        return Formatted("-" + text, sign_added=True)
    return Formatted(text)


def format_text(text: str, code: str) -> str:
    """Applies a format code to a cell of text, as `"Level "@` adds a word and `;;;` hides the cell."""
    try:
        sections = _sections(code)
    except UnknownFormat:
        return text
    if len(sections) < 4 and not sections[-1].has("text"):
        return text
    return "".join(text if kind in ("text", "general") else part for kind, part in sections[-1].tokens)


@lru_cache(maxsize=256)
def _sections(code: str) -> list[_Section]:
    if len(code) > 255:
        raise UnknownFormat
    sections = [_Section([], "", None)]
    for match in _TOKEN.finditer(code):
        kind = match.lastgroup or ""
        text, tokens = match[kind], sections[-1].tokens
        if kind == "unknown":
            raise UnknownFormat
        if match[0] == ";":
            sections.append(_Section([], "", None))
        elif kind == "colour":
            sections[-1] = sections[-1]._replace(colour=text.lower())
        elif kind == "condition":
            amount = text.lstrip("<>=")
            sections[-1] = sections[-1]._replace(condition=(text.removesuffix(amount), float(amount)))
        elif kind == "locale":
            tokens.append(_Token("literal", _currency(text, code)))
        elif kind in ("quoted", "escaped"):
            tokens.append(_Token("literal", text))
        elif kind != "padding":
            tokens.append(_Token(text if kind == "sign" else kind, text))
    return sections


def _currency(tag: str, code: str) -> str:
    """Returns the symbol in a tag such as `€-407`. Other languages' digits and month names are unknown."""
    symbol, _, locale = tag.lower().partition("-")
    is_english = not locale or locale.endswith(("09", "f800", "f400")) or locale.startswith(("en", "x-sys"))
    has_own_digits = re.fullmatch("[0-9a-f]{5,}", locale) and int(locale[:-4], 16) not in (0, 1, 0x100, 0x101)
    if has_own_digits or (not is_english and re.search("mmm|ddd", code, re.IGNORECASE)):
        raise UnknownFormat
    return tag[: len(symbol)]


def _section_for(number: float, sections: list[_Section]) -> tuple[_Section, bool]:
    """Picks a number's section, and tells whether a negative number there gets a minus sign."""
    defaults = [(">=" if len(sections) == 2 else ">", 0.0), ("<", 0.0)]
    for index, section in enumerate(sections):
        condition = section.condition or (defaults[index] if index < len(sections) - 1 else None)
        if condition is None:
            first = sections[0].condition
            return section, index != 1 or (first is not None and first not in ((">", 0), (">=", 0)))
        comparison, limit = condition
        if _COMPARISONS[comparison](number, limit):
            only_negatives = limit <= 0 if comparison == "<" else limit < 0 and comparison in ("<=", "=")
            return section, not only_negatives
    if len(sections) > 1:
        raise UnknownFormat  # Excel fills the cell with #
    return _Section([_Token("general", "")], "", None), True


def _general(number: float) -> str:
    """Writes ten digits, as General does. A long whole number stays whole, where Excel shows an exponent."""
    stored = stored_number(number)
    if len(stored) <= 11 or not 1e-4 <= abs(number) < 1e10:
        return stored
    places = 10 - len(str(int(abs(number))))
    return format(_rounded(Decimal(stored), places).normalize(), "f")


def _rounded(size: Decimal, places: int) -> Decimal:
    return size.quantize(Decimal(1).scaleb(-places), context=_EXACT)


def _number(size: Decimal, tokens: list[_Token]) -> str:
    kinds = [token.kind for token in tokens]
    size = size.scaleb(2 * kinds.count("%"))
    if "general" in kinds:
        if "digit" in kinds:
            raise UnknownFormat
        text = "".join(_general(float(size)) if kind == "general" else part for kind, part in tokens)
    elif "digit" not in kinds:
        text = "".join(token.text for token in tokens)
    elif "exponent" in kinds:
        text = _scientific(size, tokens, kinds.index("exponent"))
    elif (
        "/" in kinds and "digit" in kinds[: kinds.index("/")] and _denominator(tokens[kinds.index("/") + 1 :])
    ):
        text = _fraction(size, tokens, kinds.index("/"))
    else:
        text = _decimal(size, tokens)
    return re.sub(" +", " ", text).strip()


def _decimal(size: Decimal, tokens: list[_Token]) -> str:
    """Writes a number around a decimal point. A comma between digits groups, and one after them scales."""
    kept: list[_Token] = []
    grouped, after_digit = False, False
    for index, token in enumerate(tokens):
        if token.kind != "," or not after_digit:
            kept.append(token)
            after_digit = token.kind == "digit"
        elif next((later.kind for later in tokens[index:] if later.kind != ","), "") == "digit":
            grouped = True
        else:
            size = size.scaleb(-3)
    point = next((index for index, token in enumerate(kept) if token.kind == "."), len(kept))
    places = sum(token.kind == "digit" for token in kept[point:])
    whole, _, decimals = format(_rounded(size, places), "f").partition(".")
    digits = list(decimals.rstrip("0"))
    after = "".join(
        (digits.pop(0) if digits else text.strip("#?")) if kind == "digit" else text
        for kind, text in kept[point + 1 :]
    )
    # Excel shows 2 in `0.##` as "2.", which on a card would read as a full stop.
    mark = "." if point < len(kept) and (not places or re.search(r"\d", after)) else ""
    return _whole(whole, kept[:point], grouped) + mark + after


def _whole(digits: str, tokens: list[_Token], grouped: bool = False) -> str:
    """Fills digit places from the right. The leftmost place takes all the digits that are left."""
    places = [index for index, token in enumerate(tokens) if token.kind == "digit"]
    left = digits.lstrip("0")
    if not places:
        return "".join(token.text for token in tokens) + left
    parts, written = [token.text for token in tokens], 0
    for index in reversed(places):
        taken = (left if index == places[0] else left[-1:]) or parts[index].strip("#?")
        left, parts[index] = left[:-1], ""
        for digit in reversed(taken):
            parts[index] = digit + "," * (grouped and written > 0 and written % 3 == 0) + parts[index]
            written += 1
    return "".join(parts)


def _scientific(size: Decimal, tokens: list[_Token], mark: int) -> str:
    mantissa = tokens[:mark]
    point = next((index for index, token in enumerate(mantissa) if token.kind == "."), mark)
    step = sum(token.kind == "digit" for token in mantissa[:point])
    places = sum(token.kind == "digit" for token in mantissa[point:])
    if not step:
        raise UnknownFormat
    power = size.adjusted() // step * step if size else 0
    if _rounded(size.scaleb(-power), places) >= 10**step:
        power += step
    letter, sign = tokens[mark].text[0], tokens[mark].text[1]
    sign = "-" if power < 0 else sign.strip("-")
    return (
        _decimal(size.scaleb(-power), mantissa) + letter + sign + _whole(str(abs(power)), tokens[mark + 1 :])
    )


def _denominator(tokens: list[_Token]) -> str:
    """Returns the digit places or the fixed number with which these tokens start."""
    text = "".join(token.text if len(token.text) == 1 else "x" for token in tokens)
    found = re.match(r"[1-9][0-9]{0,8}|[#0?]{1,9}", text)
    return found[0] if found else ""


def _fraction(size: Decimal, tokens: list[_Token], slash: int) -> str:
    below, start = _denominator(tokens[slash + 1 :]), slash
    while start and tokens[start - 1].kind == "digit":
        start -= 1
    if start == slash or any(token.kind == "." for token in tokens[:start]):
        raise UnknownFormat
    if below[0] in "#0?":
        numerator, denominator = Fraction(size).limit_denominator(10 ** len(below) - 1).as_integer_ratio()
    else:
        numerator, denominator = int(_rounded(size * int(below), 0)), int(below)
    suffix = "".join(token.text for token in tokens[slash + 1 + len(below) :])
    places = [index for index, token in enumerate(tokens[:start]) if token.kind == "digit"]
    if not places:
        return "".join(token.text for token in tokens[:start]) + f"{numerator}/{denominator}{suffix}"
    whole, numerator = divmod(numerator, denominator)
    if not numerator:
        return _decimal(Decimal(whole), [*tokens[: places[-1]], _Token("digit", "0")]) + suffix
    return _decimal(Decimal(whole), tokens[:start]) + f"{numerator}/{denominator}{suffix}"


def _date(number: float, tokens: list[_Token], from_1904: bool) -> str:
    zeros = [text for kind, text in tokens if kind == "digit"]
    if not 0 <= number < _LAST_DAY or set(zeros) - {"0"} or len(zeros) > 3:
        raise UnknownFormat
    seconds, part = divmod(round(number * 86400 * 10 ** len(zeros)), 10 ** len(zeros))
    decimals = list(str(part).zfill(len(zeros)))
    # Excel counts a 29 February 1900 that never was.
    start = datetime(1904, 1, 1) if from_1904 else datetime(1899, 12, 31 if number < 60 else 30)
    moment = start + timedelta(seconds=seconds)
    codes = [text.lower() for kind, text in tokens if kind == "date"]
    if number < 1 and not from_1904 and any(code[0] in "yd" for code in codes):
        raise UnknownFormat  # Excel shows the 0th of January 1900
    hour = (moment.hour - 1) % 12 + 1 if {"am/pm", "a/p"} & set(codes) else moment.hour
    month, day = _MONTHS.split()[moment.month - 1], _DAYS.split()[moment.weekday()]
    half, year = "AM" if moment.hour < 12 else "PM", f"{moment.year % 100:02}"
    words = {"mmm": month[:3], "mmmmm": month[0], "ddd": day[:3], "y": year, "yy": year}
    words |= {"am/pm": half, "a/p": half[0]}
    amounts = {"y": moment.year, "m": moment.month, "d": moment.day, "h": hour, "s": moment.second}
    parts = []
    for before, code, after in zip(["", *codes], codes, [*codes[1:], ""], strict=False):
        if code in words or (len(code) > 3 and code[0] in "md"):
            parts.append(words.get(code) or (month if code[0] == "m" else day))
        elif code[0] == "[":
            parts.append(str(seconds // {"h": 3600, "m": 60, "s": 1}[code[1]]).zfill(len(code) - 2))
        else:
            is_minute = code[0] == "m" and ("h" in before or "s" in before or "s" in after)
            parts.append(str(moment.minute if is_minute else amounts[code[0]]).zfill(min(len(code), 2)))
    return "".join(
        parts.pop(0) if kind == "date" else decimals.pop(0) if kind == "digit" else text
        for kind, text in tokens
    )
