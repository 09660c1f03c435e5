"""Collects cardgen's own translatable texts from its source, as `(msgctxt, msgid)`."""

import ast
import re
from pathlib import Path

import yaml

import cardgen
from cardgen.engine.events import event_phrases
from cardgen.impose.sheets import _CUTTING
from cardgen.translation.messages import SCRIPT_SENTENCE, has_words

PACKAGE = Path(cardgen.__file__).parent


def own_texts():
    for name, verb in yaml.load((PACKAGE / "verbs/standard.yaml").read_text("utf-8"), yaml.BaseLoader)[
        "verbs"
    ].items():
        yield from ((f"verbs.{name}.{key}", verb[key]) for key in ("full", "short") if key in verb)
        for number, match in enumerate(SCRIPT_SENTENCE.finditer(verb.get("does", "")), 1):
            yield f"verbs.{name}.does.{number}", match[1]
    yield from ((f"events.{name}", phrase) for name, phrase in event_phrases().items() if has_words(phrase))
    sentences = [
        *_CUTTING.values(),
        "Where sizes share a sheet, cut them apart first.",
        "Cut with the files from `export --to cut`.",
    ]
    for path in sorted((PACKAGE / "impose").glob("*.py")):
        for node in ast.walk(ast.parse(path.read_text("utf-8"))):
            if isinstance(node, ast.Call) and getattr(node.func, "id", "") == "worded":
                sentences += [node.args[1].value] if isinstance(node.args[1], ast.Constant) else []
    yield from ((None, sentence) for sentence in dict.fromkeys(sentences))


def placeholders(text):
    return sorted(set(re.findall(r"\$\w+|\{\w+\}", text))), text.count("%s")
