"""Explains the YAML parser's errors in a card author's words."""

import json
import re

import yaml

from cardgen import codes
from cardgen.diagnostics import Diagnostic, Span, make_diagnostic

_ENTRY = re.compile(r"(?P<key>\s*(?:- +)*:?[^\s:#'\"\[{-][^:#]{0,60}: +|\s*(?:- +)+)(?P<value>\S.*?)\s*")
_TAB_INDENT = re.compile(r"[ -]*\t")
_WELL_FORMED = re.compile(r"""[|>][-+0-9]*(\s+#.*)?|("([^"\\]|\\["\\nt])*"|'([^']|'')*')(\s+#.*)?""")


def double_quoted(value: str) -> str:
    return json.dumps(value, ensure_ascii=False)


def repair_line(line: str) -> str | None:
    """Returns the line as it was probably meant, if it only lacks quotes or has tabs."""
    if _TAB_INDENT.match(line):
        text = line.lstrip()
        return line[: len(line) - len(text)].replace("\t", "  ") + text
    if (entry := _ENTRY.fullmatch(line)) and _why_quotes(entry["value"]):
        return entry["key"] + double_quoted(entry["value"])
    return None


def explain_error(error: yaml.MarkedYAMLError, lines: list[str], file: str) -> Diagnostic:
    """Turns a parser error into a diagnostic with a way out."""
    problem = f"{error.context or ''} {error.problem}"
    unclosed = "quoted scalar" in problem or "flow" in problem or "simple key" in problem
    mark = error.context_mark if unclosed and error.context_mark else error.problem_mark
    number = min(mark.line if mark else 0, len(lines) - 1)
    line, span = lines[number], Span(file, number + 1, mark.column + 1 if mark else 1)
    entry = _ENTRY.fullmatch(line)
    if "nesting depth" in problem:
        return make_diagnostic("error", codes.OVER_LIMIT, "This is nested too deeply.", span, "Flatten it.")
    if _TAB_INDENT.match(line):
        message, hint = "This line is indented with a tab, which YAML forbids.", "Indent with spaces."
        span = Span(file, number + 1, line.index("\t") + 1)
    elif entry and (reason := _why_quotes(entry["value"])):
        message, hint = reason, f"Write it in quotes: {entry['key'].strip()} {double_quoted(entry['value'])}"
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
    try:
        return any(list(yaml.parse(value)))
    except yaml.YAMLError:
        return False
