"""Writes the HTML of the errata: one erratum for each changed value, and one for each other change."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from html import escape

from cardgen.diagnostics import CardgenError
from cardgen.diff.changes import Change, Edit, replacements
from cardgen.icons.library import check_image
from cardgen.icons.names import NAME_PATTERN
from cardgen.model.edition import Edition
from cardgen.model.prose import Run
from cardgen.render.assets import run_with_icons

_MARKDOWN = re.compile(r"!?\[([^][\n]*)\]\([^()\n]*\)|^ *\|?(?: *:?-{3,}:? *\|?)+\n", re.MULTILINE)
_TAGS = {"same": "span", "removed": "del", "added": "ins"}


@dataclass(frozen=True)
class Erratum:
    """One entry of the errata. `also_in` names the other places that change in the same way."""

    change: Change
    also_in: tuple[str, ...] = ()
    brief: bool = False  # print only the lines that change


def errata_of(changes: Sequence[Change]) -> list[Erratum]:
    """Folds the changes that only follow from a value into one erratum, at the first place that shows it."""
    errata, told = [], set[str]()
    for change in changes:
        if change.noun == "value":
            if change.shown_on:  # otherwise nothing prints it
                first, *others = change.shown_on.values()
                errata.append(Erratum(replace(change, noun="card", name=first), tuple(others)))
        elif not change.follows_from_values:
            errata.append(Erratum(change, brief=change.noun == "rule"))
        elif paths := change.causes.keys() - told:
            told |= paths
            others_ = (each.name for each in changes if paths & each.causes.keys() and each is not change)
            errata.append(Erratum(_telling_parts(change), tuple(dict.fromkeys(others_)), brief=True))
    return errata


def _telling_parts(change: Change) -> Change:
    """Leaves out a part, such as the short text, that only repeats the replacements of an earlier one."""
    parts, seen = {}, set[tuple[str, str]]()
    for part, edits in change.parts.items():
        if unseen := set(replacements(edits)) - seen:
            parts[part], seen = edits, seen | unseen
    return replace(change, parts=parts)


def errata_html(errata: Sequence[Erratum], edition: Edition) -> str:
    """Returns the page's body: cards, rules and variants, then the same for each other edition."""
    labels, html = edition.labels, []
    titles = {str(id_): str(variant.title) for id_, variant in edition.game.definition.variants.items()}
    for variants in dict.fromkeys(each.change.variants for each in errata):
        names = " + ".join(titles.get(name, name) for name in variants or ()) or labels["no_variants"]
        for noun, label in (("card", "cards"), ("rule", "rules"), ("variant", "edition")):
            if own := [
                each for each in errata if (each.change.noun, each.change.variants) == (noun, variants)
            ]:
                html.append(f"<h2>{escape(labels[label] + ('' if variants is None else f' · {names}'))}</h2>")
                html += (part for each in own for part in _erratum_html(each, edition))
    return "".join(html)


def _erratum_html(erratum: Erratum, edition: Edition) -> Iterator[str]:
    change, labels = erratum.change, edition.labels
    kind = "new_look" if change.kind == "changed" and not change.parts else change.kind
    yield f"<h3>{_with_icons(change.name, edition)} · {escape(labels[kind])}</h3>"
    for part, edits in change.parts.items():
        name = labels.get("short_text" if part == "short" else part, part[:1].upper() + part[1:])
        label = "" if part == "text" else f"<b>{escape(name)}:</b> "
        marked = "".join(
            _marked(edit, edition) for edit in (_changed_lines(edits) if erratum.brief else edits)
        )
        # Old and new stand apart, so that a struck 3 and a new 4 do not read as 34.
        yield f"<p>{label}{marked.replace('</del><ins>', '</del> <ins>')}</p>"
    if erratum.also_in:
        places = _with_icons("; ".join(erratum.also_in), edition)
        yield f"<p><b>{escape(labels['also_in'])}:</b> {places}</p>"


def _changed_lines(edits: Sequence[Edit]) -> Iterator[Edit]:
    """Replaces the lines in which nothing changed with an ellipsis."""
    for place, edit in enumerate(edits):
        lines = re.split(r"\n+", edit.text)
        before, after = lines[:1] if place else [], lines[-1:] if place < len(edits) - 1 else []
        skips = edit.kind == "same" and len(lines) > max(1, len(before + after))
        yield edit._replace(text="\n".join([*before, "…", *after])) if skips else edit


def _marked(edit: Edit, edition: Edition) -> str:
    html = _with_icons(_MARKDOWN.sub(r"\1", edit.text), edition).replace("\n\n", "\n").replace("\n", "<br>")
    return f"<{_TAGS[edit.kind]}>{html}</{_TAGS[edit.kind]}>"


def _with_icons(text: str, edition: Edition) -> str:
    """Escapes plain text, and draws the icons whose tokens it holds, where the game has their pictures."""
    declared = {
        f"[{token}]" if re.fullmatch(r"[\w-]+", token) else str(token): str(image)
        for token, image in edition.definition.icons.items()
        if token
    }
    tokens = [*map(re.escape, sorted(declared, key=len, reverse=True)), rf"\[{NAME_PATTERN}\]"]
    html, position = [], 0
    for match in re.finditer("|".join(tokens), text):
        image = declared.get(match[0], match[0][1:-1])
        try:
            check_image(edition.game.folder, image, None)
        except CardgenError:
            continue
        html += [escape(text[position : match.start()]), run_with_icons(Run("icon", match[0], image))]
        position = match.end()
    return "".join([*html, escape(text[position:])])
