"""Sets the simple LaTeX formulas that rulebooks have as a line of text.

A formula is read whole or not at all: one with a command that is not known here stays as it was typed.
"""

import re
from collections.abc import Iterator
from html.entities import html5

from cardgen.model.prose import Run

# Between dollars it must not be prices, and between escaped brackets it must not be a remark.
_FORMULA = re.compile(
    r"\$\$(?P<shown>[^$]{1,1000}+)\$\$|\$(?P<inline>[^\s$][^$]{0,500}+)(?<!\s)\$(?!\w)"
    r"|\\\((?P<round>(?:[^\\]|\\[^()]){1,500}+)\\\)|\\\[(?P<square>(?:[^\\]|\\[^\[\]]){1,1000}+)\\\]"
    r"|(?P<styled>\\(?:textbf|textit|emph)\{[^{}]{1,500}+\})"
)
_SURE = re.compile(r"\\[a-zA-Z]|\w\^\w|[_^] ?\{")
_LIKELY = re.compile(r"^[A-Za-z](?:_\w| ?[-+] ?[0-9]+)?$|^\s*[A-Za-z]\w* ?[=<>] ?[\w(]")
_TOKEN = re.compile(r"\\[a-zA-Z]++|\\.|\x02[0-9]+\x03|\s++|.", re.DOTALL)
_DEEPEST = 20
# HTML names most other symbols as LaTeX does.
_SYMBOLS = {
    "cdot": "·",
    "to": "→",
    "gets": "←",
    "neq": "≠",
    "infty": "∞",
    "circ": "°",
    "sim": "~",
    "ast": "*",
    "dots": "…",
    "ldots": "…",
    "cdots": "…",
    "land": "∧",
    "lor": "∨",
    "neg": "¬",
    "star": "★",
    **dict.fromkeys(("quad", "qquad", " ", ",", ";", ":"), " "),
    **dict.fromkeys(("left", "right", "big", "Big", "displaystyle", "!"), ""),
    **{sign: sign for sign in "%$&#_{}|"},
    **{name: name for name in ("min", "max", "log", "ln", "exp")},
    **dict.fromkeys(("mod", "bmod"), " mod "),
}
_NOT_AS_IN_HTML = {"dot", "tilde", "breve", "acute", "grave", "par", "part", "int", "and", "or", "not"}
_STYLES = {
    **dict.fromkeys(
        ("text", "textrm", "texttt", "mathrm", "mathsf", "mathbb", "mathcal", "operatorname"), ""
    ),
    **dict.fromkeys(("textbf", "mathbf"), "b"),
    **dict.fromkeys(("textit", "mathit", "emph"), "i"),
}


class _Unknown(Exception):
    """The formula has something that cannot be set as a line of text."""


def formula_at(text: str, start: int) -> tuple[list[Run], int] | None:
    """The formula that starts here, as text and the tags of its styles, and where it ends."""
    if not (found := _FORMULA.match(text, start)):
        return None
    typed = found[found.lastgroup or 0]
    if not _SURE.search(typed) and not (text[start] == "$" and _LIKELY.search(typed)):
        return None
    try:
        return _group(iter([*_TOKEN.findall(typed.strip()), "}", ""]), 0, whole=True), found.end()
    except _Unknown:
        return None


def _group(tokens: Iterator[str], depth: int, whole: bool = False) -> list[Run]:
    """Reads up to a closing brace. The `whole` formula ends in one, and then in an empty token."""
    runs: list[Run] = []
    while (token := next(tokens, "")) != "}":
        runs += _item(token, tokens, depth)
    if whole and next(tokens, None) != "":
        raise _Unknown
    return runs


def _item(token: str, tokens: Iterator[str], depth: int) -> list[Run]:
    if token in ("", "}", "&") or depth > _DEEPEST:
        raise _Unknown

    def argument() -> list[Run]:
        return _item(next((each for each in tokens if not each.isspace()), ""), tokens, depth + 1)

    name = token[1:] if token[0] == "\\" else None
    if token == "{":
        return _group(tokens, depth + 1)
    if token in ("^", "_"):
        raised = argument()
        return raised if raised == [Run("text", "°")] else _styled("sup" if token == "^" else "sub", raised)
    if name is None:
        return [Run("text", " " if token.isspace() or token == "~" else token)]
    if name in _STYLES:
        return _styled(_STYLES[name], argument())
    if name in ("frac", "dfrac", "tfrac"):
        return _fraction(argument(), argument())
    if name == "sqrt":
        if (under := argument()) == [Run("text", "[")]:  # a higher root
            raise _Unknown
        return [Run("text", "√"), *_bracketed(under)]
    if name in _SYMBOLS:
        return [Run("text", _SYMBOLS[name])]
    if f"{name};" in html5 and name not in _NOT_AS_IN_HTML:
        return [Run("text", html5[f"{name};"])]
    raise _Unknown


def _styled(tag: str, runs: list[Run]) -> list[Run]:
    return [Run("markup", f"<{tag}>"), *runs, Run("markup", f"</{tag}>")] if tag else runs


def _fraction(above: list[Run], below: list[Run]) -> list[Run]:
    """Brackets keep its meaning in a line: `1\\frac12` is not 11/2, nor `\\frac12 x` 1/2x."""
    return [Run("text", "("), *_bracketed(above), Run("text", "/"), *_bracketed(below), Run("text", ")")]


def _bracketed(runs: list[Run]) -> list[Run]:
    is_one_term = re.fullmatch(r"[0-9.]+|[^\W\d]+", "".join(run.text for run in runs).strip())
    return runs if is_one_term else [Run("text", "("), *runs, Run("text", ")")]
