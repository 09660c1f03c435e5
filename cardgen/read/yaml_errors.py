"""Explains the YAML parser's errors in a card author's words."""

import json
import re
from typing import NamedTuple

import yaml

from cardgen import codes, limits
from cardgen.diagnostics import Diagnostic, Hint, Span, make_diagnostic

_ENTRY = re.compile(r"(?P<key>\s*(?:- +)*:?[^\s:#'\"\[{-][^:#]{0,60}: +|\s*(?:- +)+)(?P<value>\S.*)")
_NEW_ENTRY = re.compile(r" *(?:(?:- +)*[\w:\"'][^:#]{0,60}:(?: |$)|- )")
_NEW_KEY = re.compile(r" *(?:- +)*\{?:?[a-z_][a-z_0-9]*:(?: |$)")
_TEXT_KEY = re.compile(
    r"\W*(title|subtitle|name|text|short|full|note|summary|ruling|flavou?r|description|effect|definition)\W*",
    re.IGNORECASE,
)
_LIKE_STRUCTURE = re.compile(r"[\[{|>&]|- |\*\w+$|[a-z_0-9]+:( |$)")
_LONGEST_TRIED = 5000
_TAB_INDENT = re.compile(r"[ -]*\t")
_WELL_FORMED = re.compile(r"""[|>][-+0-9]*(\s+#.*)?|("([^"\\]|\\["\\nt])*"|'([^']|'')*')(\s+#.*)?""")


def double_quoted(value: str) -> str:
    return json.dumps(value, ensure_ascii=False)


class Repair(NamedTuple):
    """A line as it was probably meant. It is `certain` if its value can only have been meant as text."""

    line: str
    certain: bool
    key: str = ""


def repair_line(line: str, has_unclosed_quote: bool) -> Repair | None:
    """Repairs a line that lacks quotes or has tabs."""
    if _TAB_INDENT.match(line):
        text = line.lstrip()
        return Repair(line[: len(line) - len(text)].replace("\t", "  ") + text, False)
    if not (entry := _ENTRY.fullmatch(line.rstrip())):
        return None
    key, value = entry["key"], entry["value"]
    if has_unclosed_quote and value[0] in "\"'":
        return Repair(key + double_quoted(value[1:]), False)
    if _why_quotes(value):
        is_text = bool(_TEXT_KEY.fullmatch(key)) or not _LIKE_STRUCTURE.match(value)
        return Repair(key + double_quoted(value), is_text, key)
    return None


def swallowed_lines(opening: str, later: list[str]) -> list[str]:
    """Returns the later lines of a quoted value that look like entries of their own.

    `opening` is the line on which the quote opens. Lines that continue a value are indented further.
    """
    indent = len(opening) - len(opening.lstrip(" -"))
    return [line for line in later if len(line) - len(line.lstrip(" ")) <= indent and _NEW_ENTRY.match(line)]


def has_keys(lines: list[str]) -> bool:
    """Tells whether any of these lines starts with a key as files spell them, which prose hardly does."""
    return any(map(_NEW_KEY.match, lines))


def unclosed_quote(opening: Span, closing: Span) -> Diagnostic:
    return make_diagnostic(
        "error",
        codes.YAML_SYNTAX,
        "The quote that opens here is not closed where its value ends.",
        opening,
        "Close it at the end of the value. If the value has several lines, indent them further than its key.",
        Hint("YAML reads on as far as this quote.", closing),
    )


def explain_error(error: yaml.MarkedYAMLError, lines: list[str], file: str) -> Diagnostic:
    """Turns a parser error into a diagnostic with a way out."""
    problem = f"{error.context or ''} {error.problem}"
    unclosed = "quoted scalar" in problem or "flow" in problem or "simple key" in problem
    mark = error.context_mark if unclosed and error.context_mark else error.problem_mark
    number = min(mark.line if mark else 0, len(lines) - 1)
    line, span = lines[number], Span(file, number + 1, mark.column + 1 if mark else 1)
    entry = _ENTRY.fullmatch(line.rstrip())
    if "nesting depth" in problem:
        return make_diagnostic("error", codes.OVER_LIMIT, "This is nested too deeply.", span, "Flatten it.")
    if _TAB_INDENT.match(line):
        message, hint = "This line is indented with a tab, which YAML forbids.", "Indent with spaces."
        span = Span(file, number + 1, line.index("\t") + 1)
    elif entry and (reason := _why_quotes(entry["value"])):
        message, hint = reason, f"Write it in quotes: {entry['key'].strip()} {_requoted(entry['value'])}"
        span = Span(file, number + 1, entry.start("value") + 1, len(entry["value"]))
    elif "quoted scalar" in problem:
        message, hint = "This quoted text is broken or never closed.", "Close it, and double any `\\` in it."
    elif "flow" in problem:
        message = "The brackets that open here are not closed as YAML expects."
        hint = "Close them, part the entries with commas, and quote any entry that has punctuation."
    elif "simple key" in problem:
        message = "This line is neither `key: value` nor part of the text above."
        hint = "Put a space after its colon, or indent it further to continue the text."
    elif "a tag" in problem:
        message, hint = (
            "This `!tag` asks for an object of some program.",
            "Delete the tag, and keep the data.",
        )
    elif "alias" in problem:
        message, hint = (
            "This `*name` refers to no finished `&name` above.",
            "If it is text, put it in quotes.",
        )
    else:
        message = "This line does not fit the lines above it."
        hint = "Line it up with its neighbours, write `key: value` with a space, and quote text with a colon."
    return make_diagnostic("error", codes.YAML_SYNTAX, message, span, hint)


def _requoted(value: str) -> str:
    """The value in double quotes. Single quotes round a text with an apostrophe were not meant to print."""
    has_apostrophe = value[0] == value[-1] == "'" and re.search(r"\w'\w", value)
    return double_quoted(value[1:-1] if has_apostrophe else value)


def _why_quotes(value: str) -> str | None:
    if _WELL_FORMED.fullmatch(value) or value.startswith(("!ruby/", "!!python/")):
        return None
    if value[0] in "[{":
        balanced = sum(map(value.count, "[{")) == sum(map(value.count, "]}"))
        is_text = balanced and (value.startswith("{{") or not _parses(value)) and ": " not in value
        return f"YAML takes text that begins with `{value[0]}` for a list or map." if is_text else None
    if value[0] in "\"'":
        return "YAML ends the text at its second quotation mark." if value.count(value[0]) > 1 else None
    if value[0] in "*&!|>%@`,]}" or value[:2] in ("- ", "? ") or value == "-":
        return f"YAML gives a special meaning to `{value[0]}` at the start of a value."
    if ": " in value or value.endswith(":"):
        return "YAML takes the colon in this text for the start of another value."
    return None


def _parses(value: str) -> bool:
    """Tells whether a value is a list or map to YAML. One that is too long or deep to try is taken to be."""
    if len(value) > _LONGEST_TRIED or sum(map(value.count, "[{")) > limits.NESTING:
        return True
    try:
        return any(list(yaml.parse(value)))
    except yaml.YAMLError:
        return False
