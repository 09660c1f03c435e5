"""A game with a legal set of variants applied and every slot filled. Printing and playing start here."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, fields, replace
from functools import cached_property

from cardgen.diagnostics import Span
from cardgen.model.game import CardOptions, DeckOptions, Game, GameDefinition
from cardgen.model.options import PrintOptions
from cardgen.model.outlines import PIECE_SIZES, Outline
from cardgen.model.printed import Cutout, SheetItem
from cardgen.model.prose import Data, Prose, Run, joined
from cardgen.model.shapes import Record
from cardgen.model.sizes import DEFAULT_CARD_SIZE, Size, Thickness
from cardgen.model.tree import NOWHERE, Map, Text
from cardgen.model.verbs import Call, ComposedVerb, Sentence

NO_PROSE = Prose()
_SHARED_OPTIONS = {each.name for each in fields(DeckOptions)} & {each.name for each in fields(PrintOptions)}


@dataclass(frozen=True, kw_only=True)
class ComposedClause:
    """A clause with its slots filled. The engine executes the `arguments` that its wordings print.

    One with several verbs, or a verb from the game's files, has `calls`. They are empty after an error.
    """

    owner: str
    name: str
    verb: Text
    arguments: Map
    full: Prose
    short: Prose
    ruling: Prose
    run_on: bool
    span: Span
    calls: tuple[Call, ...] | None = None

    @property
    def path(self) -> str:
        return f"{self.owner}.{self.name}"


@dataclass(frozen=True, kw_only=True)
class ComposedCard:
    """A card with its slots filled, ready to print.

    `text` and `short` hold the card's own text, then its clauses, then whatever it quotes. `deck` is its
    deck's id, or empty for a card in no deck. `print`, `template` and `back` already fall back on the deck's.
    A back that is a face of its own has the template `back`, unless it names another.
    """

    id: str
    title: Prose = NO_PROSE
    number: str = ""
    count: int = 1
    text: Prose = NO_PROSE
    short: Prose = NO_PROSE
    sentences: tuple[Sentence, ...] = ()
    clauses: tuple[ComposedClause, ...] = ()
    fields: dict[str, Data] = field(default_factory=dict)
    template: Text = Text("default")
    back: "ComposedCard | None" = None
    print: CardOptions = CardOptions()
    deck: str = ""
    reminders: tuple[Prose, ...] = ()
    span: Span = NOWHERE

    @property
    def wording(self) -> Prose:
        """The text that its face carries."""
        return self.short if (self.print.wording == "short" and self.short) or not self.text else self.text

    @property
    def wording_with_reminders(self) -> Prose:
        """The wording and then its keywords' reminders, for a face that has room for them."""
        reminders = joined(self.reminders, Run("markup", "\n"))
        return joined([self.wording, reminders], blocks=self.wording.blocks) if reminders else self.wording

    def options(self, game: PrintOptions) -> PrintOptions:
        """Returns the options that this card is printed with: its own, else its deck's, else the game's."""
        own = {name: value for name in _SHARED_OPTIONS if (value := getattr(self.print, name)) is not None}
        return replace(game, **own) if own else game

    def cutout(self, options: PrintOptions) -> Cutout:
        """Returns the piece of paper that it is printed on."""
        own = self.options(options)
        size, shape = own.size, own.shape
        # The game's `size`, `landscape` and `corners` are for the game's own shape.
        as_game = shape == options.shape or shape not in PIECE_SIZES
        if not self.print.size and (size is DEFAULT_CARD_SIZE or not as_game):
            size = PIECE_SIZES.get(shape, Size(*size))
        if (own.landscape if as_game else self.print.landscape) and size.width < size.height:
            size = size.turned()
        corners = own.corners if as_game and own.tile == options.tile else self.print.corners
        outline = Outline.of(shape, size, corners, self.print.tab)
        return Cutout(outline, own.tile, self.print.bleed, self.print.backs, self.print.marks)

    def size(self, options: PrintOptions) -> Size:
        """Returns the size of the rectangle round it."""
        return self.cutout(options).outline.size

    def item(self, options: PrintOptions) -> SheetItem:
        """Returns what the sheets need to know of it. A back is the same piece of paper."""
        cutout = self.cutout(options)
        back = cutout.outline.size if self.back else None
        return SheetItem(self.id, self.count, cutout, back, self.deck, self.title.typed, self.span)


@dataclass(frozen=True, kw_only=True)
class ComposedBox:
    """The tuck box with its slots filled. `face` is what its panels show, unless `front` or `back` is set."""

    holds: tuple[str, ...]
    thickness: Thickness
    face: ComposedCard
    front: ComposedCard | None
    back: ComposedCard | None
    span: Span


@dataclass(frozen=True, kw_only=True)
class ComposedDeck:
    """A deck of an edition. Its cards are those whose `deck` is its id."""

    id: str
    title: str
    span: Span = NOWHERE


@dataclass(frozen=True, kw_only=True)
class ComposedTable:
    """A rule's table with its slots filled. A `computed` one has its rows in `EngineResults.tables`."""

    title: Prose = NO_PROSE
    head: tuple[Prose, ...] = ()
    rows: tuple[tuple[Prose, ...], ...] = ()
    computed: Text = Text()
    odds: Text = Text()  # what it gives the odds of; `computed` is then its key among the engine's results
    summary: bool = True
    wide: bool = False


@dataclass(frozen=True, kw_only=True)
class ComposedBaseRule:
    """A rule of another book, with its slots filled."""

    number: str
    title: Prose
    text: Prose = NO_PROSE


@dataclass(frozen=True, kw_only=True)
class ComposedRule:
    """A rule with its slots filled and its number assigned.

    `text` holds the rule's own text, then its clauses and quotes; `rulings` likewise. `summary` is its line
    for the player aid, and `short` its clauses' short wordings, which follow it there. `anchor` is unique in
    the edition, and is the target of references to the rule.
    """

    id: str = ""
    anchor: str
    number: str = ""
    title: Prose = NO_PROSE
    text: Prose = NO_PROSE
    short: Prose = NO_PROSE
    summary: Prose = NO_PROSE
    note: Prose = NO_PROSE
    rulings: tuple[Prose, ...] = ()
    sentences: tuple[Sentence, ...] = ()
    clauses: tuple[ComposedClause, ...] = ()
    steps: tuple[Prose, ...] = ()
    tables: tuple[ComposedTable, ...] = ()
    figures: tuple[str, ...] = ()
    examples: tuple[str, ...] = ()
    replaces: tuple[ComposedBaseRule, ...] = ()
    adds_to: tuple[ComposedBaseRule, ...] = ()
    rules: tuple["ComposedRule", ...] = ()
    span: Span = NOWHERE


@dataclass(frozen=True, kw_only=True)
class ComposedTerm:
    """A term, with the slots of its definition filled."""

    id: str
    name: str
    short: str = ""
    kind: str = ""
    definition: Prose = NO_PROSE


@dataclass(frozen=True)
class Usage:
    """The names and texts that composing came across, for the checks that look over all editions.

    `names` are such as `values.toll`. `texts` is all typed prose, by identity. `citations` gives the target
    of each typed number. `icons` are the texts that name an icon, such as `mdi:sword`. `script_values`
    are the values that scripts read.
    """

    names: set[str] = field(default_factory=set)
    texts: dict[int, Text] = field(default_factory=dict)
    citations: dict[Span, str] = field(default_factory=dict)
    icons: set[str] = field(default_factory=set)
    script_values: dict[str, Span] = field(default_factory=dict)


@dataclass(frozen=True, kw_only=True)
class Edition:
    """A game with one set of variants applied and every slot filled.

    `definition` is the game's own, patched. Its `cards`, like the edition's, hold the cards in no deck and
    then each deck's. `values` is for the engine, and `printed_values` for templates.
    """

    game: Game
    definition: GameDefinition
    variants: tuple[str, ...] = ()
    title: str
    subtitle: Prose = NO_PROSE
    credits: Prose = NO_PROSE
    icon_credits: tuple[str, ...] = ()  # a line for each icon set in use; `credits` ends with them
    labels: dict[str, str]
    cards: tuple[ComposedCard, ...] = ()
    decks: dict[str, ComposedDeck] = field(default_factory=dict)
    box: ComposedBox | None = None
    rules: tuple[ComposedRule, ...] = ()
    base_rules: dict[str, ComposedBaseRule] = field(default_factory=dict)
    terms: dict[str, ComposedTerm] = field(default_factory=dict)
    values: Map = field(default_factory=Map)
    printed_values: dict[str, Data] = field(default_factory=dict)
    state: Record | None = None  # its shape, if the game declares it
    verbs: dict[str, ComposedVerb] = field(default_factory=dict)
    counter_units: dict[str, tuple[str, ...]] = field(default_factory=dict)
    states: Map = field(default_factory=Map)
    example_texts: dict[str, tuple[Prose, Prose]] = field(default_factory=dict)
    usage: Usage = field(default_factory=Usage)

    @property
    def is_default(self) -> bool:
        return set(self.variants) == set(self.game.definition.default_variants)

    def variant_names(self, short: bool = False) -> list[str]:
        """Returns the names that tell this edition from others. The default edition has none."""
        if self.is_default:
            return []
        chosen = (variant for name, variant in self.definition.variants.items() if name in self.variants)
        return [str((short and each.short) or each.title) for each in chosen] or [self.labels["no_variants"]]

    @cached_property
    def all_rules(self) -> tuple[ComposedRule, ...]:
        return tuple(_flattened(self.rules))

    @cached_property
    def by_id(self) -> dict[str, ComposedCard | ComposedRule]:
        """The cards and rules by id. A card wins over a rule; `cards.x` and `rules.x` say which."""
        rules = {rule.id: rule for rule in self.all_rules if rule.id}
        cards = {card.id: card for card in self.cards}
        qualified = {f"rules.{i}": r for i, r in rules.items()} | {f"cards.{i}": c for i, c in cards.items()}
        return {**rules, **cards, **qualified}

    @cached_property
    def card_ids(self) -> dict[str, None]:
        return dict.fromkeys(card.id for card in self.cards)

    @cached_property
    def clauses(self) -> tuple[ComposedClause, ...]:
        owners: tuple[ComposedCard | ComposedRule, ...] = (*self.cards, *self.all_rules)
        return tuple(clause for owner in owners for clause in owner.clauses)


def _flattened(rules: Iterable[ComposedRule]) -> Iterator[ComposedRule]:
    for rule in rules:
        yield rule
        yield from _flattened(rule.rules)
