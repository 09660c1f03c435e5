"""The layouts of one edition: which card has which, what a face shows, and what is wrong with them."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import cached_property
from pathlib import Path

from cardgen import codes, files
from cardgen.diagnostics import CardgenError, Hint, Report, Span, failure, suggest
from cardgen.icons.library import check_image
from cardgen.icons.names import parse_icon_name
from cardgen.model.edition import ComposedCard, Edition
from cardgen.model.ids import snake_case
from cardgen.model.options import PrintOptions
from cardgen.model.prose import Prose, untranslated
from cardgen.model.sizes import Size
from cardgen.model.tree import Text, span_of
from cardgen.render import colours, roles
from cardgen.render.layouts import drawings
from cardgen.render.layouts.arrangement import Arrangement, arrange
from cardgen.render.layouts.canvas import Canvas, Printing
from cardgen.render.layouts.elements import elements_of
from cardgen.render.layouts.fields import CardFields, DeckFields, fields_of, is_built_in, plain
from cardgen.render.layouts.loading import Layout, load_layout
from cardgen.render.layouts.paths import BUNDLED, find_layout, layout_names

_DECK_COLOURS = (
    "#27496d",
    "#8f2d2a",
    "#2b6a48",
    "#5d3f8a",
    "#a3520f",
    "#0f6a73",
    "#8d2c60",
    "#5f5a1e",
    "#3b4048",
)
_LONGEST_BACK_TEXT = 100  # characters; a back with more, or with fields, is laid out as a front
_UNPRINTED = Printing(0, False, lambda value: "", lambda text: "", lambda name: None)


class GameLayouts:
    """The layouts that an edition's cards use. One with mistakes raises CardgenError when it is needed."""

    def __init__(self, edition: Edition) -> None:
        self._edition, self._folder = edition, edition.game.folder
        self._paths: dict[str, Path | None] = {}
        self._loaded: dict[Path, Layout | CardgenError] = {}
        self._decks: dict[tuple[str, str], DeckFields] = {}
        self._arrangements: dict[tuple[str, str, Size, bool], Arrangement] = {}

    def of(self, card: ComposedCard) -> Layout | None:
        """Returns the card's layout, or None if its template is HTML."""
        name = card.template
        if name not in self._paths:
            self._paths[name] = find_layout(self._folder, name, span_of(name))
        if not (path := self._paths[name]):
            return None
        if path not in self._loaded:
            try:
                self._loaded[path] = load_layout(self._folder, path)
            except CardgenError as error:
                self._loaded[path] = error
        if isinstance(found := self._loaded[path], CardgenError):
            raise CardgenError(found.diagnostics)
        return found

    def with_matching_back(self, card: ComposedCard) -> ComposedCard:
        """Returns the card with the back that is printed. A layout's mistakes are left for `check`."""
        try:
            return card if (back := self._back_of(card)) is card.back else replace(card, back=back)
        except CardgenError:
            return card

    def _back_of(self, card: ComposedCard) -> ComposedCard | None:
        """Returns the card's back. One that names no template gets the layout that matches its front's."""
        back = card.back
        if not back or back.template != "back" or span_of(back.template).file or self._has_own_back:
            return back
        if not (layout := self.of(card)) or not (name := layout.definition.back):
            return back
        fields = fields_of(back)
        if "art" in fields and fields.keys() <= {"art", "colour"}:
            return back  # a picture of a whole back
        if len(back.wording.typed) > _LONGEST_BACK_TEXT or fields.keys() - {"title", "text", "art", "colour"}:
            return replace(back, template=card.template)
        if not find_layout(self._folder, f"{name}.yaml", name.span):
            hint = suggest(name, layout_names(self._folder), f"It would be the file templates/{name}.yaml.")
            raise failure(codes.UNKNOWN_TEMPLATE, f"There is no layout `{name}`.", name.span, hint)
        return replace(back, template=name)

    def context(self, card: ComposedCard, size: Size, notice: str, printing: Printing) -> dict[str, object]:
        """Returns the data that LAYOUT_TEMPLATE prints for a card that has a layout."""
        report = Report()
        fields, arrangement = self._prepared(card, size, notice, printing.low_ink)
        elements = elements_of(Canvas(fields, arrangement, printing, report))
        report.stop_if_failed()
        return {"elements": elements, "turned": arrangement.card != size}

    def arrangement(self, card: ComposedCard, size: Size, low_ink: bool) -> Arrangement:
        """Returns where the boxes lie on a card that has a layout."""
        return self._prepared(card, size, "", low_ink)[1]

    def check(self, cards: Iterable[ComposedCard], options: PrintOptions, report: Report) -> bool:
        """Reports the mistakes in the cards' layouts, and each field that they would lose.

        Returns whether there was no error.
        """
        found = Report()
        self._check(cards, options, found)
        report.extend(found)
        return not found.failed()

    def _check(self, cards: Iterable[ComposedCard], options: PrintOptions, report: Report) -> None:
        lost: dict[tuple[str, str], list[tuple[ComposedCard, Span]]] = {}
        pictures: dict[str, Span] = {}
        failed: set[str] = set()  # one card's errors are enough for each layout
        for front, card in self._faces(cards, report):
            try:
                if card.template in failed or not (layout := self.of(card)):
                    continue
                fields, arrangement = self._prepared(card, front.cutout(options).outline.size, "", False)
                found = Report()
                elements_of(canvas := Canvas(fields, arrangement, _UNPRINTED, found))
                found.stop_if_failed()
            except CardgenError as error:
                report.extend(error.diagnostics)
                failed.add(card.template)
                continue
            report.extend(found)
            own_art = plain(roles.in_role(card, "art"))  # checked with every card's art
            pictures |= {name: span for name, span in canvas.pictures.items() if name != own_art}
            for label, value in fields.unshown().values():
                span = value.span if isinstance(value, Prose) and value.span.file else card.span
                lost.setdefault((layout.name, label), []).append((card, span))
        self._check_pictures(pictures, options.draft, report)
        self._check_names(report)
        for (name, label), places in lost.items():
            more = f" and {len(places) - 1:,} more" if len(places) > 1 else ""
            report.warning(
                codes.UNPRINTED_FIELD,
                f"The layout `{name}` does not print the `{label}` of card `{places[0][0].id}`{more}.",
                places[0][1],
                f"Give it a box with `show: {snake_case(label)}`, or add `others` to a box's `show`.",
                f"If it is not for print, add `ignore: [{label}]` to the layout.",
            )

    @cached_property
    def _has_own_back(self) -> bool:
        names = (f"templates/back.{kind}" for kind in ("html", "css", "yaml"))
        return any(files.is_in_folder(self._folder, name) for name in names)

    def _faces(
        self, cards: Iterable[ComposedCard], report: Report
    ) -> Iterator[tuple[ComposedCard, ComposedCard]]:
        """Yields each front and back that is printed, after the card that it belongs to."""
        backs: set[tuple[int, str]] = set()
        for card in (card for card in cards if card.count):
            yield card, card
            try:
                if (key := (id(card.back), card.template)) not in backs and (back := self._back_of(card)):
                    backs.add(key)
                    yield card, back
            except CardgenError as error:
                report.extend(error.diagnostics)

    @cached_property
    def _cards_by_design(self) -> dict[tuple[str, str], list[ComposedCard]]:
        groups: dict[tuple[str, str], list[ComposedCard]] = {}
        unprinted = [card for card in self._edition.cards if not card.count]
        for card in (*(face for _, face in self._faces(self._edition.cards, Report())), *unprinted):
            groups.setdefault((card.deck, card.template), []).append(card)
        return groups

    @cached_property
    def _field_names(self) -> set[str]:
        faces = (face for card in self._edition.cards for face in (card, card.back) if face)
        return {snake_case(name) for face in faces for name in face.fields}

    @cached_property
    def _deck_places(self) -> dict[str, int]:
        return {
            deck: place for place, deck in enumerate(dict.fromkeys(card.deck for card in self._edition.cards))
        }

    @cached_property
    def _type_colours(self) -> dict[str, str]:
        return colours.type_colours(
            roles.main_name(plain(untranslated(roles.in_role(card, "type")))) for card in self._edition.cards
        )

    def _prepared(
        self, card: ComposedCard, size: Size, notice: str, low_ink: bool
    ) -> tuple[CardFields, Arrangement]:
        layout, design = self.of(card), (card.deck, str(card.template))
        assert layout
        if design not in self._decks:
            self._decks[design] = DeckFields(
                layout,
                self._cards_by_design.get(design, [card]),
                self._edition.cards,
                self._edition.game.field_label,
            )
        deck = self._decks[design]
        if (key := (*design, size, low_ink)) not in self._arrangements:
            self._arrangements[key] = arrange(deck, size, low_ink)
        arrangement, place = self._arrangements[key], self._deck_places.get(card.deck, 0)
        title = named.title if (named := self._edition.decks.get(card.deck)) else str(self._edition.title)
        face = {
            "id": str(card.id),
            "count": str(card.count),
            "deck": title,
            "deck_colour": _DECK_COLOURS[place % len(_DECK_COLOURS)],
            "game": str(self._edition.title),
            "notice": notice,
            "small_print": notice or title * (len(title) + len(card.number) < min(size) * 0.55),
            "landscape": "true" * (arrangement.card.width > arrangement.card.height),
            "low_ink": "true" * low_ink,
        }
        fields = CardFields(deck, card, face, place)
        icon = parse_icon_name(plain(fields.value("art", shows=False)))
        face["art_is_icon"] = "true" if icon and not icon.colour else ""
        kind = roles.main_name(plain(untranslated(fields.value("type", shows=False))))
        face["colour"] = self._colour_of_type(deck, kind) if kind else face["deck_colour"]
        return fields, arrangement

    def _colour_of_type(self, deck: DeckFields, kind: str) -> str:
        """A type has one colour throughout the game, as on the default card."""
        if kind not in self._type_colours:  # the layout takes another column for its `type`
            kinds = (
                roles.main_name(plain(untranslated(value)))
                for value in deck.values.get(deck.source("type"), ())
            )
            self._type_colours = colours.type_colours([*self._type_colours, *kinds, kind])
        return self._type_colours[kind]

    def _check_pictures(self, pictures: dict[str, Span], draft: bool, report: Report) -> None:
        for name, span in pictures.items():
            try:
                check_image(self._folder, name, span)
            except CardgenError as error:
                found = error.diagnostics[0]
                if "." not in name and ":" not in name:
                    hint = suggest(
                        name, drawings.SHAPES, "Name a shape, an icon such as `mdi:sword`, or a file."
                    )
                    report.error(codes.UNKNOWN_ICON, f"There is no shape, icon or file `{name}`.", span, hint)
                elif found.code == codes.MISSING_FILE and draft:
                    report.add(replace(found, severity="warning"))
                else:
                    report.add(found)

    def _check_names(self, report: Report) -> None:
        """Warns of a name in the game's own layouts that no card has, which is most often a slip."""
        for deck in self._decks.values():
            definition = deck.layout.definition
            declared = {*map(snake_case, definition.fields_), *deck.choices}
            wanted = {name: span for name, span in deck.layout.names.items() if name not in declared}
            wanted |= {
                each: each.span for each in definition.fields_.values() if isinstance(each, Text) and each
            }
            for name, span in wanted.items():
                if Path(span.file).parent == BUNDLED or is_built_in(snake_case(name)):
                    continue
                if snake_case(name) not in self._field_names:
                    hint = suggest(name, sorted(self._field_names), "Name one of the cards' fields.")
                    report.warning(codes.UNKNOWN_FIELD, f"No card has the field `{name}`.", span, hint)
            for name in definition.fields_:
                if snake_case(name) not in deck.layout.names and Path(name.span.file).parent != BUNDLED:
                    message = f"The layout has no `{name}` to fill."
                    hint = suggest(name, sorted(deck.layout.names))
                    report.warning(
                        codes.UNKNOWN_FIELD,
                        message,
                        name.span,
                        hint,
                        Hint("Its own name comes first, and your column second."),
                    )
