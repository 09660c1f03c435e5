"""The file format, as read: slots unfilled and variants unapplied. The JSON Schema is made from it."""

import re
from collections.abc import Collection, Iterable, Iterator, Mapping
from dataclasses import dataclass, field, fields, is_dataclass, replace
from functools import cached_property
from pathlib import Path
from typing import Annotated, Literal

from cardgen.diagnostics import Span
from cardgen.model.binding import NOT_A_KEY, Natural, Parsed, field_specs, natural_number
from cardgen.model.options import (
    CardSize,
    CardThickness,
    Overflow,
    PieceOptions,
    Points,
    PrintOptions,
    TableOptions,
)
from cardgen.model.sizes import THICKNESSES
from cardgen.model.translation import Translation
from cardgen.model.tree import EMPTY, NOWHERE, Map, Node, Seq, Text
from cardgen.model.verbs import VerbDefinition

FORMAT = 1
ANY_VARIANT = "any"
COUNT_NAMES = ("qty", "quantity", "copies", "@count")  # what other tools call `count`
Names = tuple[Text, ...]
_ONE_WORD = r"\s*[A-Za-z_]*\s*$"


def _count_in_deck(text: str) -> int | str:
    """Reads a number of copies. What is not a number is kept, as an expression."""
    return natural_number(text) if re.fullmatch(r"[-+−]?[0-9.,]*", text.strip()) else text


def _count(text: str) -> int | str:
    """Reads the count of a card in no deck, where a lone word such as `two` is a mistake."""
    return natural_number(text) if re.match(_ONE_WORD, text) else _count_in_deck(text)


_COUNT = "How many copies to print: a number or an expression."


@dataclass(frozen=True, kw_only=True)
class Conditional:
    """Something that only some editions have."""

    when: Annotated[Names, "Only in editions that have all of these variants."] = ()
    unless: Annotated[Names, "Only in editions that have none of these variants; `any` is every one."] = ()

    def holds_in(self, chosen: Collection[str]) -> bool:
        present = {*chosen, ANY_VARIANT} if chosen else set()
        return present.issuperset(self.when) and present.isdisjoint(self.unless)


@dataclass(frozen=True, kw_only=True)
class Term:
    """A word of the game's vocabulary."""

    name: Annotated[Text, "How it is printed."]
    short: Annotated[Text, "How it is printed in short wordings."] = EMPTY
    plural: Annotated[Text, "Its plural, if that is not the name and an s."] = EMPTY
    article: Annotated[Text, "What precedes it when a clause's argument names it, such as `the`."] = EMPTY
    kind: Annotated[Text, "Its family, such as `phase`."] = EMPTY
    definition: Annotated[Text, "Its entry in the glossary."] = EMPTY
    reminder: Annotated[Text, "What it means, for the glossary and for cards that have room."] = EMPTY
    forms: Annotated[dict[Text, Text], "Further forms by name, such as `genitive`."] = field(
        default_factory=dict
    )
    not_: Annotated[Names, "Spellings to report."] = ()


@dataclass(frozen=True, kw_only=True)
class Wording:
    """A verb's shared phrase, for clauses that give no wording of their own."""

    full: Annotated[Text, "The full wording."] = EMPTY
    short: Annotated[Text, "The short wording."] = EMPTY


@dataclass(frozen=True, kw_only=True)
class Clause(Wording):
    """One effect, and its wordings."""

    do: Annotated[Text | Names, "One of the game's verbs, several in order, or `manual`."]
    with_: Annotated[Map, "The verb's arguments."] = field(default_factory=Map)
    short_omits: Annotated[
        Text | dict[Text, Text],
        "Why the short wording leaves something out, or each argument that it omits and why.",
    ] = EMPTY
    ruling: Annotated[Text, "How a gap in the source is read."] = EMPTY
    run_on: Annotated[bool, "Continue the paragraph before."] = False
    span: Span = NOWHERE

    @property
    def verbs(self) -> Names:
        return (self.do,) if isinstance(self.do, Text) else self.do or (Text("", self.span),)


@dataclass(frozen=True, kw_only=True)
class Quote:
    """The text of a card or rule, printed again elsewhere."""

    of: Annotated[Text, "The id of a card or rule."]
    variant: Annotated[Text, "Quote what this variant changes in it."] = EMPTY
    clauses: Annotated[Names, "Only these clauses."] = ()


@dataclass(frozen=True, kw_only=True)
class DeckOptions(Conditional, PieceOptions):
    """How a deck's cards are printed. What is left out is as for the game."""

    # Each option is None unless it is set, so that a card can fall back on its deck, and that on the game.
    size: Annotated[CardSize | None, "A named card size, or WxH."] = None
    landscape: Annotated[bool | None, "Lay it out with the long side across."] = None
    min_text: Annotated[Points | None, "The smallest size to which its text may shrink."] = None
    overflow: Annotated[Overflow | None, "What to do with text that does not fit even then."] = None
    wording: Annotated[Literal["full", "short"] | None, "Which text the face carries."] = None
    summary: Annotated[bool | None, "List it on the summary. Left out: if it has a short text."] = None
    reminders: Annotated[bool | None, "`false` keeps the reminders of keywords off it."] = None


@dataclass(frozen=True, kw_only=True)
class CardOptions(DeckOptions):
    """How one card is printed. What is left out is as for its deck, or else the game."""

    quote: Annotated[tuple[Text | Quote, ...], "Cards or rules whose text follows its own."] = ()

    def within(self, deck: DeckOptions) -> "CardOptions":
        """Returns these options, with the deck's in place of those that are not set."""
        unset = {f.name: getattr(deck, f.name) for f in fields(deck) if getattr(self, f.name) is None}
        return replace(self, **unset, when=(*deck.when, *self.when), unless=(*deck.unless, *self.unless))


@dataclass(frozen=True, kw_only=True)
class Card:
    """A card. Any other key is yours, and reaches the template."""

    id: Annotated[Text, "Its snake_case name. Left out, it is made from the title."] = EMPTY
    title: Annotated[Text, "Its printed name."] = EMPTY
    number: Annotated[Text, "What `Card 12` in prose refers to."] = EMPTY
    count: Annotated[int | Text | None, Parsed(_count, f"^(?!{_ONE_WORD})"), _COUNT] = None
    text: Annotated[Text, "Its full text."] = EMPTY
    short: Annotated[Text, "Its short text."] = EMPTY
    back: Annotated["Text | Card | None", "A face of its own, another card's id, or `none`."] = None
    template: Annotated[Text, "The name of a file in templates/, without .html."] = EMPTY
    clauses: Annotated[dict[Text, Clause], "Its effects, in order."] = field(default_factory=dict)
    print: CardOptions = CardOptions()
    fields: Map = field(default_factory=Map)
    span: Span = NOWHERE
    # Set while composing: the id of its deck and, on a back, the card that it is the back of.
    deck: str = field(default="", metadata=NOT_A_KEY)
    front: "Card | None" = field(default=None, metadata=NOT_A_KEY)


@dataclass(frozen=True, kw_only=True)
class DeckCard(Card):
    """A card in a deck. Any other key is yours, and reaches the template."""

    count: Annotated[int | Text | None, Parsed(_count_in_deck), _COUNT] = None


@dataclass(frozen=True, kw_only=True)
class TableStats:
    """Figures about the game's own cards: counts `by` a field, or the odds of a `draw`."""

    deck: Annotated[Text, "The deck's id. Left out, every card counts."] = EMPTY
    by: Annotated[Text, "The field to count the cards by."] = EMPTY
    where: Annotated[Text, "A condition: the cards to count, or those that a draw should bring."] = EMPTY
    draw: Annotated[tuple[Natural, ...], "How many cards are drawn: a row for each number."] = ()
    at_least: Annotated[Natural, "How many of the drawn cards must meet the condition."] = 1
    span: Span = NOWHERE


@dataclass(frozen=True, kw_only=True)
class Table:
    """A table: typed in as `rows`, borrowed with `of`, or worked out by the engine or from the cards."""

    title: Annotated[Text, "Its caption."] = EMPTY
    head: Annotated[Names, "The column heads."] = ()
    rows: Annotated[tuple[Names, ...], "A list of cells for each row."] = ()
    of: Annotated[Text, "A slot that holds a map or a list: one row for each entry."] = EMPTY
    columns: Annotated[Names, "With `of`: which keys of each entry to print."] = ()
    computed: Annotated[Text, "The name of a table that the engine works out."] = EMPTY
    odds: Annotated[Text, "The card, rule or worked example whose odds it gives."] = EMPTY
    stats: Annotated[TableStats | None, "Counts or odds, worked out from the cards."] = None
    components: Annotated[bool, "List each deck with its number of copies."] = False
    summary: Annotated[bool, "Print it on the summary too."] = True
    wide: Annotated[bool, "Span both columns of a two-column booklet."] = False
    span: Span = NOWHERE


@dataclass(frozen=True, kw_only=True)
class Rule(Conditional):
    """A numbered section of the booklet."""

    id: Annotated[Text, "Its snake_case name, for slots."] = EMPTY
    number: Annotated[Text, "Kept as typed; `none` for no number. Left out, it follows the rule before."] = (
        EMPTY
    )
    title: Annotated[Text, "Its heading."] = EMPTY
    text: Annotated[Text, "Its text, in Markdown."] = EMPTY
    clauses: Annotated[dict[Text, Clause], "Its effects, in order."] = field(default_factory=dict)
    quote: Annotated[tuple[Text | Quote, ...], "Cards or rules whose text follows its own."] = ()
    steps: Annotated[Names, "A numbered sequence, printed on the summary too."] = ()
    tables: tuple[Table, ...] = ()
    figures: Annotated[Names, "Ids of cards to show."] = ()
    examples: Annotated[Names, "Ids of worked examples to print."] = ()
    summary: Annotated[Text, "Its line on the summary; `none` keeps its clauses off it."] = EMPTY
    note: Annotated[Text, "A design note, set apart."] = EMPTY
    ruling: Annotated[Text, "How a gap in the source is read."] = EMPTY
    replaces: Annotated[Names, "Numbers of the base rules that it replaces."] = ()
    adds_to: Annotated[Names, "Numbers of the base rules that it adds to."] = ()
    rules: Annotated[tuple["Rule", ...], "Its subsections."] = ()
    span: Span = NOWHERE


@dataclass(frozen=True, kw_only=True)
class BaseRule:
    """A rule that is cited here and printed in another book."""

    title: Annotated[Text, "What it is about."]
    id: Annotated[Text, "Its snake_case name, for slots."] = EMPTY
    text: Annotated[Text, "What it says, in brief."] = EMPTY


@dataclass(frozen=True, kw_only=True)
class Patch(Conditional):
    """One change, named by a dotted path. Give one of `set`, `replace`, `remove` and `insert`."""

    set: Annotated[Text, "The value, argument or field to set."] = EMPTY
    replace: Annotated[Text, "The clause, card or rule to replace."] = EMPTY
    remove: Annotated[Text, "What to take out."] = EMPTY
    insert: Annotated[Text, "The path of a new value, clause, card or rule."] = EMPTY
    to: Annotated[Node | None, "For `set`: the new value."] = None
    with_: Annotated[Node | None, "For `replace` and `insert`: the new content."] = None
    before: Annotated[Text, "For `insert`: the neighbour that it precedes."] = EMPTY
    after: Annotated[Text, "For `insert`: the neighbour that it follows."] = EMPTY
    span: Span = NOWHERE

    @property
    def path(self) -> Text:
        return self.set or self.replace or self.remove or self.insert


@dataclass(frozen=True, kw_only=True)
class Variant:
    """An optional set of changes."""

    title: Annotated[Text, "Its printed name."]
    short: Annotated[Text, "Its name where room is tight, as on cards."] = EMPTY
    requires: Annotated[Names, "Variants that it needs."] = ()
    excludes: Annotated[Names, "Variants that it cannot be mixed with."] = ()
    after: Annotated[Names, "Variants that are applied before it, where both touch one thing."] = ()
    patches: tuple[Patch, ...] = ()


@dataclass(frozen=True, kw_only=True)
class Example:
    """A run of the engine, and the result that the rules call for."""

    title: Annotated[Text, "Its printed name."] = EMPTY
    text: Annotated[Text, "What it shows."] = EMPTY
    variants: Annotated[Names | None, "Its edition. Left out, the default one."] = None
    play: Annotated[Names, "The ids of the cards and rules to run, in order."]
    state: Annotated[Text | Map, "A name from `states`, or a state."] = EMPTY
    with_: Annotated[Map, "Changes to that state; an entry set to `remove` goes."] = field(
        default_factory=Map
    )
    dice: Annotated[tuple[int, ...], "The rolls, in order."] = ()
    choices: Annotated[dict[str, tuple[str, ...]], "The answers to each question."] = field(
        default_factory=dict
    )
    expect: Annotated[Map, "The parts of the final state to check."] = field(default_factory=Map)
    refused: Annotated[Text, "For an illegal play: words that the reason holds."] = EMPTY
    span: Span = NOWHERE


@dataclass(frozen=True, kw_only=True)
class TuckBox:
    """A box to print, fold and glue, sized for the decks that it holds."""

    holds: Annotated[Names, "The ids of its decks. Left out, every rectangular card."] = ()
    thickness: Annotated[CardThickness, "Of one card: `paper`, `card`, `sleeves` or a length."] = THICKNESSES[
        "card"
    ]
    title: Annotated[Text, "Its printed name. Left out, the game's."] = EMPTY
    text: Annotated[Text, "Text for its back."] = EMPTY
    art: Annotated[Text, "A picture for its front."] = EMPTY
    colour: Annotated[Text, "Its colour. Left out, the theme's."] = EMPTY
    template: Annotated[Text, "The template of its six panels."] = EMPTY
    front: Annotated[Text | Card | None, "A face of its own for the front, or a card's id."] = None
    back: Annotated[Text | Card | None, "A face of its own for the back, or a card's id."] = None
    span: Span = NOWHERE


@dataclass(frozen=True, kw_only=True)
class Font:
    """A font family, as files in the game's folder."""

    regular: Text
    bold: Text = EMPTY
    italic: Text = EMPTY
    bold_italic: Text = EMPTY


@dataclass(frozen=True, kw_only=True)
class Include(TableOptions):
    """A further file, and how to read it."""

    file: Annotated[Text, "A path or glob, from this file's folder."]


@dataclass(frozen=True, kw_only=True)
class Deck:
    """Cards that share a size, a back and a template."""

    title: Annotated[Text, "Its printed name. Left out, it is made from the id."] = EMPTY
    include: Annotated[tuple[Text | Include, ...], "Tables and YAML files that hold its cards."] = ()
    cards: tuple[DeckCard, ...] = ()
    template: Annotated[Text, "The template of its cards that name none."] = EMPTY
    back: Annotated[Text | Card | None, "The back of its cards that name none."] = None
    print: DeckOptions = field(default_factory=DeckOptions)
    each: Annotated[Map, "Fields and their values. Each card is made once for every combination."] = field(
        default_factory=Map
    )
    computed: Annotated[dict[Text, Text], "Fields that an expression works out for each card."] = field(
        default_factory=dict
    )
    span: Span = NOWHERE


@dataclass(frozen=True, kw_only=True)
class GameDefinition:
    """A cardgen game."""

    format: Annotated[Natural, "The version of the file format."] = FORMAT
    id: Annotated[Text, "Names the output folder. Left out, it is the folder's or file's name."] = EMPTY
    title: Annotated[Text, "The game's printed name."] = EMPTY
    subtitle: Annotated[Text, "A second line for the cover."] = EMPTY
    credits: Annotated[Text, "The booklet's credits, in Markdown."] = EMPTY
    language: Annotated[str, "The language of labels and hyphenation, such as `de`."] = "en"
    labels: Annotated[dict[Text, Text], "Your own words for fixed labels."] = field(default_factory=dict)
    translated_columns: Annotated[
        dict[Text, dict[Text, Text]],
        "For each language, the columns that translate a card's keys and fields.",
    ] = field(default_factory=dict)
    engine: Annotated[Text, "The engine that executes the clauses."] = EMPTY
    state: Annotated[Map | None, "What can change in play. With it, the cards' sentences run."] = None
    verbs: Annotated[dict[Text, VerbDefinition], "What cards and rules can do."] = field(default_factory=dict)
    extends: Annotated[
        Text, "The game that this one starts from: a bundled game, or a folder in this one."
    ] = EMPTY
    patches: Annotated[tuple[Patch, ...], "Changes that apply to every edition."] = ()
    include: Annotated[tuple[Text | Include, ...], "Further YAML files, tables and rulebooks."] = ()
    print: PrintOptions = PrintOptions()
    template: Annotated[Text, "The template of cards that name none."] = EMPTY
    back: Annotated[Text | Card | None, "The back of cards that name none."] = None
    icons: Annotated[dict[Text, Text], "Each icon's token, and its image."] = field(default_factory=dict)
    fonts: Annotated[dict[Text, Text | Font], "Your fonts by family name."] = field(default_factory=dict)
    values: Annotated[Map, "Named amounts and tables."] = field(default_factory=Map)
    units: Annotated[dict[Text, Names], "The unit after amounts of a name: one form, or one and many."] = (
        field(default_factory=dict)
    )
    terms: Annotated[dict[Text, Term], "The game's vocabulary."] = field(default_factory=dict)
    phrases: Annotated[dict[Text, Wording], "Each verb's shared phrase."] = field(default_factory=dict)
    cards: tuple[Card, ...] = ()
    decks: Annotated[dict[Text, Deck], "Groups of cards, each with settings of its own."] = field(
        default_factory=dict
    )
    box: TuckBox | None = None
    rules: tuple[Rule, ...] = ()
    base_rules: Annotated[
        dict[Text, Text | BaseRule], "Rules of another book, by number, or that book's file."
    ] = field(default_factory=dict)
    numbering: Annotated[Literal["dotted", "decimal"], "`decimal` sorts 6.11 before 6.4."] = "dotted"
    variants: dict[Text, Variant] = field(default_factory=dict)
    default_variants: Annotated[Names, "The edition to use when none is chosen."] = ()
    states: Annotated[dict[Text, Map], "Start states by name; `play` takes the first."] = field(
        default_factory=dict
    )
    play_order: Annotated[Names, "The cards and rules that `play --through` follows."] = ()
    examples: dict[Text, Example] = field(default_factory=dict)
    source: Map = field(default_factory=Map)


@dataclass(frozen=True, kw_only=True)
class Game:
    """A definition and the files that it came from.

    A `bare` game is a lone table or rulebook, which has no slots. A game is not `complete` if a file that it
    includes could not be read. `inherited` are those of its `files` that belong to a game that it extends.
    """

    id: str
    folder: Path
    files: tuple[Path, ...]
    definition: GameDefinition
    bare: bool = False
    complete: bool = True
    inherited: frozenset[str] = frozenset()
    translation: Translation | None = None
    has_rulebook: bool = False  # some of its rules were read from a rulebook, and not given as keys
    is_chapter: bool = False  # it is one of a rulebook's numbered files, read alone
    base_book: dict[Text, BaseRule] = field(default_factory=dict)  # the rulebook that `base_rules` names
    standard_verbs: Mapping[Text, VerbDefinition] = field(default_factory=dict)

    @property
    def span(self) -> Span:
        return Span(str(self.files[0]))

    @cached_property
    def unreadable_names(self) -> frozenset[str]:
        """The names that the files declare, but that the definition lacks because of an error."""
        return frozenset(_dropped_names(self.definition.source, self.definition))

    @property
    def words(self) -> dict[str, str]:
        """The translations of its templates' words and of its fields' names."""
        return dict(self.translation.words) if self.translation else {}

    def field_label(self, name: str) -> str:
        """Returns how a field's name is printed."""
        label = name.replace("_", " ")
        return self.translation.words.get(label, label) if self.translation else label

    def state_name(self, id_: str) -> str:
        """Returns how an id under `state:` is printed if it is no term."""
        return (self.translation and self.translation.state_names.get(id_)) or id_.replace("_", " ")

    def may_have_lost(self, name: str) -> bool:
        """Tells whether a name may be missing only because of an error that is already reported."""
        return not self.complete or name in self.unreadable_names


def _dropped_names(node: Node | None, value: object) -> Iterator[str]:
    """Yields the keys of maps in `node` that are not in the `value` that was bound from it."""
    if isinstance(node, Map) and node.bound is not None:
        return  # it was bound without an error
    if isinstance(node, Map) and isinstance(value, dict):
        yield from node.keys() - value.keys()
        for key in node.keys() & value.keys():
            yield from _dropped_names(node[key], value[key])
    elif isinstance(node, Map) and is_dataclass(value):
        kind: type = type(value)
        for key, spec in field_specs(kind).items():
            yield from _dropped_names(node.get(key), getattr(value, spec.attribute))
    elif isinstance(node, Seq) and isinstance(value, tuple):
        by_span = {getattr(item, "span", None): item for item in value}
        for item in node:
            yield from _dropped_names(item, by_span.get(item.span))


def all_rules(rules: Iterable[Rule]) -> Iterator[Rule]:
    for rule in rules:
        yield rule
        yield from all_rules(rule.rules)
