"""Fills a card's template with the plain data that it sees: `card`, `face` and `game`."""

import re
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from html import escape, unescape
from typing import Any, NamedTuple

from markupsafe import Markup

from cardgen import files
from cardgen.diagnostics import CardgenError, Diagnostic
from cardgen.markup.html import to_html, to_inline_html
from cardgen.markup.inline import Mark, tokens
from cardgen.markup.plain import to_plain
from cardgen.model.board_markings import Markings, markings_for
from cardgen.model.edition import ComposedCard, Edition
from cardgen.model.grammar import direction_of
from cardgen.model.ids import snake_case
from cardgen.model.printed import Cutout
from cardgen.model.prose import Data, Prose, Run
from cardgen.model.sizes import Size, scale_of
from cardgen.render import colours, file_checks, roles, svg_checks
from cardgen.render.assets import BASE_URL, Assets, digest, run_with_icons, url_of
from cardgen.render.faces import shapes
from cardgen.render.faces.default_card import DeckPlans, PlanInputs, placed_fields, text_length
from cardgen.render.faces.types import FaceHtml, RenderOptions, Style
from cardgen.render.layouts.canvas import Printing
from cardgen.render.layouts.game_layouts import GameLayouts
from cardgen.render.templates import Templates

# A drawing's own <style> stays with it, and a comment's is no style.
_STYLES = re.compile(
    r"<svg\b.*?(?:</svg>|\Z)|<!--.*?(?:-->|\Z)|<style\b[^<>]*>(?P<text>.*?)(?:</style>|\Z)"
    r"|(?P<link><link\b(?=[^<>]*stylesheet)[^<>]*>)",
    re.IGNORECASE | re.DOTALL,
)
_SOFT_RETURN = re.compile("[\v\x85\u2028\u2029]")  # line breaks pasted from a word processor
_HREF = re.compile(r"""href\s*=\s*(?:"([^"]*)"|'([^']*)'|([^\s>]*))""", re.IGNORECASE)
_TAG = re.compile("<[^<>]*>")


@dataclass(frozen=True)
class FaceContent:
    """What one face is to show: a card, and the text or part of a text that this face carries."""

    card: ComposedCard
    text: Prose
    cutout: Cutout
    min_text: float
    subject: str
    is_back: bool = False
    part: int = 1
    parts: int = 1
    shortened: bool = False

    @property
    def size(self) -> Size:
        return self.cutout.outline.size

    @cached_property
    def markings(self) -> Markings | None:
        return markings_for(self.card, self.cutout)


class TemplateInput(NamedTuple):
    """The data that a template is given. Equal keys give equal HTML, if the templater `is_repeatable`."""

    content: FaceContent
    context: dict[str, Any]
    key: str


class FaceTemplater:
    """Fills the templates of one edition's cards."""

    def __init__(
        self, edition: Edition, assets: Assets, options: RenderOptions, templates: Templates
    ) -> None:
        self._edition, self._templates = edition, templates
        self._contexts = _Contexts(edition, assets, options)
        self._files: dict[str, str] = {}

    def input_for(self, content: FaceContent) -> TemplateInput:
        context = self._contexts.of(content)
        identity = self._templates.key, content.card.template, content.min_text, context, content.markings
        return TemplateInput(content, context, digest(repr(identity).encode(errors="backslashreplace")))

    def is_repeatable(self) -> bool:
        """Whether an input's key covers every file that the templates have included."""
        return not self._templates.untracked_files()

    def fill(self, given: TemplateInput) -> FaceHtml:
        """Fills the template, and sets its styles apart so that they reach no other template's cards."""
        content = given.content
        name = content.card.template
        if name not in self._files:
            self._files[name] = file_checks.template_file(self._edition, content.card)
        styles: list[Style] = []

        def set_apart(match: re.Match[str]) -> str:
            if match["text"] is not None:
                styles.append(Style(False, match["text"]))
            elif match["link"] and (href := _HREF.search(match["link"])):
                styles.append(Style(True, unescape(href[1] or href[2] or href[3] or "")))
            else:
                return match[0]
            return ""

        filled = self._templates.render(self._files[name], given.context, content.subject)
        html = _SOFT_RETURN.sub("<br>", _STYLES.sub(set_apart, filled).strip())
        outline = content.cutout.outline
        if content.markings:
            html += shapes.markings_html(outline, content.markings, bool(given.context["face"]["art"]))
        return FaceHtml(
            html + self._missing_notices(content, html),
            tuple(styles),
            content.size,
            content.min_text,
            content.subject,
            None if outline.is_plain else outline,
            _wordings(given.context["card"]),
        )

    def take_warnings(self) -> list[Diagnostic]:
        """The templates' warnings since the last call."""
        warnings, self._templates.warnings = self._templates.warnings, []
        return warnings

    def _missing_notices(self, content: FaceContent, html: str) -> str:
        if not (notices := self._contexts.notices(content)):
            return ""
        printed = unescape(html)
        names = zip(self._edition.variant_names(), self._edition.variant_names(short=True), strict=True)
        named = all(long in printed or short in printed for long, short in names)
        edition = " + ".join(self._edition.variant_names(short=True))
        unsaid = [said for said in notices if said not in printed and not (said == edition and named)]
        return f'<div class="card-notice">{escape(" · ".join(unsaid))}</div>' if unsaid else ""


def _wordings(card: dict[str, Any]) -> tuple[str, ...]:
    """The full and short text as plain words, without icons."""
    texts = (card["text"], card["short"]) if card["text"] else ()
    return tuple(unescape(_TAG.sub(" ", str(text))) for text in texts if text)


def printable(data: Data) -> Any:
    """Turns a field into template data. Unformatted text stays a plain string, which can be compared."""
    if isinstance(data, dict):
        return {str(key): printable(item) for key, item in data.items()}
    if not isinstance(data, Prose):
        return [printable(item) for item in data]
    if len(data.runs) == 1 and data.runs[0].kind == "amount":
        return data.runs[0].text
    if any(isinstance(token, Mark) or token.kind in ("icon", "amount") for token in tokens(data)):
        return Markup(to_inline_html(data, _run))
    return to_plain(data)


def _run(run: Run) -> str:
    html = run_with_icons(run)
    return f'<span class="to-base-rule">{html}</span>' if run.kind == "base_rule" else html


def _paragraphs(prose: Prose) -> Markup:
    return Markup(to_html(prose, _run))


def game_context(edition: Edition) -> dict[str, object]:
    """The data that every template sees as `game`."""
    icons = edition.definition.icons.items()
    return {
        "id": str(edition.game.id),
        "title": str(edition.title),
        "subtitle": printable(edition.subtitle),
        "language": str(edition.definition.language),
        "labels": dict(edition.labels),
        "words": edition.game.words,
        "values": printable(edition.printed_values),
        "terms": {
            str(key): {
                "name": str(term.name),
                "short": str(term.short or term.name),
                "kind": str(term.kind),
                "definition": printable(term.definition),
            }
            for key, term in edition.terms.items()
        },
        "icons": {
            str(key).strip("[]"): Markup(run_with_icons(Run("icon", key, file))) for key, file in icons
        },
        "variants": [str(variant) for variant in edition.variants],
        "variant_names": edition.variant_names(),
        "edition": " + ".join(edition.variant_names(short=True)),
    }


def field_names(edition: Edition) -> set[str]:
    """Each name by which a template can reach a field that some card has, in this edition or another."""
    cards = [side for card in edition.cards for side in (card, card.back) if side]
    names = {str(name) for card in cards for name in card.fields}
    typed = edition.game.definition
    names.update(str(name) for card in typed.cards for name in card.fields)
    for patch in (patch for variant in typed.variants.values() for patch in variant.patches):
        names.add(patch.path.rpartition(".")[2])
        names.update(map(str, patch.with_) if isinstance(patch.with_, dict) else ())
    return {alias for name in names for alias in (name, snake_case(name), roles.role_of(name) or name)}


class _Contexts:
    """Makes `card` and `face` for each of an edition's faces."""

    def __init__(self, edition: Edition, assets: Assets, options: RenderOptions) -> None:
        self._edition, self._assets, self._options = edition, assets, options
        self._names = " + ".join(edition.variant_names(short=True))
        self._colours = colours.type_colours(map(_type_of, edition.cards))
        self._ratios: dict[str, float | None] = {}
        self._white: dict[str, bool] = {}
        self._plans = DeckPlans(
            edition.cards, PlanInputs(options.bleed, self._ratio, edition.game.field_label)
        )
        self._layouts = GameLayouts(edition)

    def notices(self, content: FaceContent) -> list[str]:
        """What must be said on this face, whatever its template."""
        labels = self._edition.labels
        part = f"{content.part}/{content.parts}" + (
            f" {labels.get('continued', '')}" if content.part > 1 else ""
        )
        said = [
            part if content.parts > 1 else "",
            labels.get("short_text", "") if content.shortened else "",
            self._names if shapes.looks_like_a_card(content.cutout) and not content.is_back else "",
        ]
        return [notice for notice in said if notice]

    def of(self, content: FaceContent) -> dict[str, object]:
        card, filled = content.card, roles.roles_of(content.card)
        fields = {str(name): printable(value) for name, value in card.fields.items()}
        own = {
            "id": str(card.id),
            "title": printable(card.title),
            "number": str(card.number),
            "count": card.count,
            "text": _paragraphs(content.text),
            "short": _paragraphs(card.short),
            "clauses": {
                str(clause.name): {"full": printable(clause.full), "short": printable(clause.short)}
                for clause in card.clauses
            },
        }
        aliases = {snake_case(name): value for name, value in fields.items()}
        by_role = {role: fields[name] for role, name in filled.items()}
        shown, label_of = placed_fields(card).values(), self._edition.game.field_label
        others = {
            name: {"name": label_of(name), "value": value, "brief": _is_brief(name, value)}
            for name, value in fields.items()
            if value and name not in shown
        }
        placed = {role: by_role.get(role, "") for role in ("type", "cost", "flavour")}
        face: dict[str, Any] = self._face(content) | placed | {"fields": list(others.values())}
        if not self._layouts.of(card):
            plan = self._plans.of(card, content.size).for_card(card, face["art_ratio"])
            face["default_plan"] = plan | {"fields": others}
        return {
            "card": aliases | fields | by_role | own,
            "face": face,
            **self._layout(content),
        }

    def _layout(self, content: FaceContent) -> dict[str, object]:
        """Returns `layout`, the face's elements, if its template is a layout file."""
        if not self._layouts.of(content.card):
            return {}
        printing = Printing(
            self._options.bleed,
            self._options.low_ink,
            printable,
            _paragraphs,
            self._ratio,
            content.text,
            is_first=content.part == 1,
            is_last=content.part == content.parts,
        )
        notice = " · ".join(self.notices(content))
        return {"layout": self._layouts.context(content.card, content.size, notice, printing)}

    def _face(self, content: FaceContent) -> dict[str, Any]:
        card = content.card
        colour = colours.parse(roles.in_role(card, "colour").typed) or self._colours.get(_type_of(card))
        art = roles.in_role(card, "art").typed.strip()
        return {
            "width": content.size.width,
            "height": content.size.height,
            "scale": scale_of(content.size),
            "landscape": content.size.width > content.size.height,
            "bleed": self._options.bleed,
            **shapes.shape_context(content.cutout.outline, content.markings and content.markings.heading),
            "low_ink": self._options.low_ink,
            "is_back": content.is_back,
            "wording": "short" if content.shortened or card.print.wording == "short" else "full",
            "length": text_length(content.text.typed),
            "part": content.part,
            "parts": content.parts,
            "notice": " · ".join(self.notices(content)),
            "direction": direction_of((card.title.typed + content.text.typed)[:400]),
            "coloured": bool(colour),
            **colours.shades(colour or colours.NEUTRAL),
            "art": art if "://" in art else url_of(art),
            "art_is_icon": bool(self._assets.icon(BASE_URL + url_of(art))),
            "art_is_white": self._is_white(art),
            "deck": str(deck.title) if (deck := self._edition.decks.get(card.deck)) else "",
            "art_ratio": self._ratio(art) if art else None,
        }

    def _is_white(self, name: str) -> bool:
        if name.lower().endswith(".svg") and name not in self._white:
            with suppress(CardgenError):  # reported when the template loads it
                drawing = files.read_bytes(self._assets.path(BASE_URL + url_of(name)))
                self._white[name] = svg_checks.is_white(drawing)
        return self._white.get(name, False)

    def _ratio(self, name: str) -> float | None:
        if self._assets.icon(BASE_URL + url_of(name)):
            return 1  # an icon is shown whole, and nearly all are square
        if name not in self._ratios:
            from cardgen.render.images import ratio

            try:
                self._ratios[name] = ratio(self._assets.path(BASE_URL + url_of(name)))
            except CardgenError:  # reported when the template loads it
                self._ratios[name] = None
        return self._ratios[name]


def _type_of(card: ComposedCard) -> str:
    """The type that picks a card's colour: `creature` for `Creature — Elf`."""
    kind = roles.in_role(card, "type")
    return roles.main_name((kind.source or kind).typed)


def _is_brief(name: str, value: object) -> bool:
    """Whether a field is short enough to stand in a row with others, as a statistic does."""
    return isinstance(value, str) and len(re.sub("<img[^>]*>", "00", value)) <= 14 and len(name) <= 16
