"""Formats an Excel number as its cell shows it: `15%`, `007`, `+2`, `6.10`, a date."""

import math
import re
from datetime import datetime, timedelta
from decimal import ROUND_HALF_UP, Context, Decimal
from fractions import Fraction
from functools import lru_cache

from cardgen.read.tables.sheet import Sheet

# Those that differ from one country to the next are given in their international form.
BUILT_IN = {
    **dict.fromkeys((14, *range(27, 32), 36, *range(50, 59)), "yyyy-mm-dd"),
    **dict(enumerate(("0", "0.00", "#,##0", "#,##0.00"), 1)),
    **dict(enumerate(("0%", "0.00%", "0.00E+00", "# ?/?", "# ??/??"), 9)),
    **dict(enumerate(("d-mmm-yy", "d-mmm", "mmm-yy", "h:mm AM/PM", "h:mm:ss AM/PM", "h:mm", "h:mm:ss"), 15)),
    **dict(enumerate(("#,##0;(#,##0)",) * 2 + ("#,##0.00;(#,##0.00)",) * 2, 37)),
    **dict(enumerate(("mm:ss", "[h]:mm:ss", "mm:ss"), 45)),
    22: "yyyy-mm-dd h:mm",
}
_TOKEN = re.compile(
    r'"(?P<quoted>[^"]*)"|\\(?P<escaped>.)|\[\$(?P<currency>[^-\]]*)[^\]]*\]'
    r"|(?P<date>am/pm|\[h+\]|y+|m+|d+|h+|s+)|(?P<condition>\[[<>=][^\]]*\])|(?P<unseen>\[[^\]]*\]|[_*].)"
    r"|(?P<digits>general|@|[#0?]+ +[#0?]+/[#?\d]+|[#0?]+/[#?\d]+|\.?[#0?][#0?,.]*(?:e[-+]0+)?)|(?P<other>.)",
    re.IGNORECASE | re.ASCII,
)
_MONTHS = "January February March April May June July August September October November December"
_DAYS = "Monday Tuesday Wednesday Thursday Friday Saturday Sunday"
_LAST_DAY = 2_950_000
Section = list[tuple[str, str]]


def put_number(sheet: Sheet, row: int, column: int, number: float, code: str, from_1904: bool) -> None:
    shown, is_date = format_number(number, code, from_1904)
    span = sheet.put(row, column, shown)
    if is_date:
        sheet.dates.add(span)
    elif shown != (stored := general_format(number)):
        sheet.stored[span] = stored


def general_format(number: float) -> str:
    """To a spreadsheet's 15 digits, so that 0.1 + 0.2 is 0.3, and 2.0 is 2."""
    return format(Decimal(f"{number + 0.0:.15g}"), "f")


def format_number(number: float, code: str, from_1904: bool = False) -> tuple[str, bool]:
    """The text, and whether it is a date or time. A format beyond us gives the plain number."""
    sections = _sections(code)
    if not sections or not math.isfinite(number):
        return general_format(number), False
    chosen = 1 if number < 0 and len(sections) > 1 else 2 if number == 0 and len(sections) > 2 else 0
    section = sections[chosen]
    kinds = [kind for kind, _ in section]
    if "date" in kinds and 0 <= number < _LAST_DAY:
        return _date(number, section, from_1904), True
    if "date" in kinds or kinds.count("digits") > 1 or not section:
        return general_format(number), False
    size = abs(number) * (100 if ("other", "%") in section and abs(number) < 1e300 else 1)
    shown = "".join(_digits(size, text) if kind == "digits" else text for kind, text in section).strip()
    return "-" * (number < 0 and chosen == 0) + shown, False


@lru_cache(maxsize=256)
def _sections(code: str) -> list[Section]:
    """The parts of a format for numbers above, below and at zero."""
    sections: list[Section] = [[]]
    for token in _TOKEN.finditer(code[:255]):
        kind = token.lastgroup or ""
        if kind == "condition":
            return []
        if token[0] == ";":
            sections.append([])
        elif kind != "unseen":
            sections[-1].append((kind, token[kind]))
    return sections if any(sections) else []


def _digits(size: float, pattern: str) -> str:
    if "/" in pattern:
        below = pattern.partition("/")[2]
        fraction = Fraction(size).limit_denominator(10 ** len(below) - 1)
        whole, rest = divmod(fraction, 1)
        return f"{whole} {rest}" if whole and rest and " " in pattern else str(fraction)
    if pattern.endswith(",") or pattern.strip("#0?,.") or not pattern.strip("?"):
        return general_format(size)
    before, _, after = pattern.partition(".")
    places = len(after)
    rounded = Decimal(general_format(size)).quantize(Decimal(10) ** -places, ROUND_HALF_UP, Context(prec=600))
    integer, _, decimals = format(rounded, ",f" if "," in before else "f").partition(".")
    decimals = decimals.rstrip("0").ljust(after.count("0"), "0")
    return integer.zfill(before.count("0")) + (f".{decimals}" if decimals else "")


def _date(number: float, section: Section, from_1904: bool) -> str:
    # Excel counts a 29 February 1900 that never was.
    start = datetime(1904, 1, 1) if from_1904 else datetime(1899, 12, 31 if number < 60 else 30)
    moment = start + timedelta(seconds=round(number * 86400))
    codes = [text.lower() for kind, text in section if kind == "date"]
    hour = (moment.hour - 1) % 12 + 1 if "am/pm" in codes else moment.hour
    month, day = _MONTHS.split()[moment.month - 1], _DAYS.split()[moment.weekday()]
    words = {"mmm": month[:3], "mmmm": month, "ddd": day[:3], "dddd": day, "yy": f"{moment.year % 100:02}"}
    words["am/pm"] = "AM" if moment.hour < 12 else "PM"
    amounts = {"y": moment.year, "m": moment.month, "d": moment.day, "h": hour, "s": moment.second}
    amounts["["] = round(number * 86400) // 3600
    parts = []
    for before, code, after in zip(["", *codes], codes, [*codes[1:], ""], strict=False):
        is_minute = code[0] == "m" and ("h" in before or "s" in after)
        amount = words.get(code) or str(moment.minute if is_minute else amounts[code[0]])
        parts.append(amount.zfill(2) if len(code) == 2 else amount)
    return "".join(parts.pop(0) if kind == "date" else text for kind, text in section)
