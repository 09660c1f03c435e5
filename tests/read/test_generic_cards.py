import pytest

from cardgen.read.generic_cards import generic_cards
from cardgen.read.yaml_tree import parse_yaml
from tests.read.tables.sheets import options_of, outcome

CARDS = [{"title": "Fox", "count": "2", "text": "Draw."}, {"title": "Owl", "text": "Look."}]
LIST = "[{title: Fox, count: 2, text: Draw.}, {title: Owl, text: Look.}]"
KEYED = "{Fox: {qty: 2, text: Draw.}, Owl: {text: Look.}}"


def read(text, **options):
    return outcome(
        lambda report: generic_cards(parse_yaml(text, "deck.yaml", report)[0], options_of(**options), report)
    )


@pytest.mark.parametrize(
    "text",
    [
        LIST,
        KEYED,
        f"cards: {LIST}",
        f"Data: {{My deck: {KEYED}}}",
        "- :title: Fox\n  :qty: 2\n  :text: Draw.\n- :title: Owl\n  :qty:\n  :text: Look.",
        "[{NAME: Fox, Copies: 2.0, Effect: Draw.}, {title: Owl, effect: [Look.]}]",
        "- Fox: {qty: 2, text: Draw.}\n- Owl: {text: Look.}",
        "[[Name, Qty, Text], [Fox, 2, Draw.], [Owl, '', Look.]]",
        "{name: [Fox, Owl], qty: [2, null], text: [Draw., Look.]}",
    ],
)
def test_every_shape_gives_the_same_cards(text):
    result = read(text)
    assert (result.cards, result.codes) == (CARDS, [])
    assert result.note.startswith("Read 2 cards, 3 copies")


@pytest.mark.parametrize(
    "text",
    [
        "{Beasts: {Fox: {qty: 2, text: Draw.}}, Birds: {Owl: {text: Look.}}}",
        "{Beasts: [{name: Fox, qty: 2, text: Draw.}], Birds: [{name: Owl, text: Look.}]}",
        "- {name: Beasts, cards: [{name: Fox, qty: 2, text: Draw.}]}\n"
        "- {name: Birds, cards: {Owl: {text: Look.}}}",
        "{Beasts: {cards: [{name: Fox, qty: 2, text: Draw.}]}, Birds: {cards: {Owl: {text: Look.}}}}",
    ],
)
def test_a_group_gives_its_cards_their_type(text):
    assert read(text).cards == [CARDS[0] | {"type": "Beasts"}, CARDS[1] | {"type": "Birds"}]


@pytest.mark.parametrize(
    ("text", "cards"),
    [
        ("[Fox, Owl]", [{"title": "Fox"}, {"title": "Owl"}]),
        ("{Fox: Draw., Owl: }", [{"title": "Fox", "text": "Draw."}, {"title": "Owl"}]),
        ("{Fox: 2, Owl: 1}", [{"title": "Fox", "count": "2"}, {"title": "Owl", "count": "1"}]),
        (
            "- Fox: Draw.\n- Owl: Look.",
            [{"title": "Fox", "text": "Draw."}, {"title": "Owl", "text": "Look."}],
        ),
        ("{name: Fox, legs: 4}", [{"title": "Fox", "legs": "4"}]),
        ("{f1: {name: Fox}}", [{"id": "f1", "title": "Fox"}]),
        (
            "{Fox: {cost: {gold: 2}}, Art: {text: a}}",
            [{"title": "Fox", "Cost": {"gold": "2"}}, {"title": "Art", "text": "a"}],
        ),
        (
            "{Fox: {stats: {hp: 2}}, Owl: {text: a}}",
            [{"title": "Fox", "stats": {"hp": "2"}}, {"title": "Owl", "text": "a"}],
        ),
        ("{Deck: {text: Shuffle.}, Owl: {}}", [{"title": "Deck", "text": "Shuffle."}, {"title": "Owl"}]),
        ("[{name: Fox, items: [a, b]}]", [{"title": "Fox", "items": ["a", "b"]}]),
        ("[{name: Fox, tags: [a, b], print: yes}]", [{"title": "Fox", "tags": ["a", "b"], "Print": "yes"}]),
        ("[{name: Fox, print: {size: tarot}}]", [{"title": "Fox", "print": {"size": "tarot"}}]),
        ("[{name: Fox, back: {Name: Wild}}]", [{"title": "Fox", "back": {"title": "Wild"}}]),
        (
            "{A: [{name: Fox, type: x}], B: [Owl]}",
            [{"title": "Fox", "type": "x", "group": "A"}, {"title": "Owl", "group": "B"}],
        ),
    ],
)
def test_other_shapes(text, cards):
    result = read(text)
    assert (result.cards, result.codes) == (cards, [])


def test_what_stands_beside_the_cards_is_named():
    result = read(f"name: Zoo\nversion: 2\ncards: {LIST}")
    assert result.cards == CARDS
    assert "`name`, `version`" in result.only("unread-key").message


def test_roles_can_be_stated():
    result = read("[{eläin: Kettu, kpl: 2, name: x}]", columns={"title": "eläin", "count": "kpl"})
    assert result.cards == [{"title": "Kettu", "count": "2", "name": "x"}]


def test_a_bad_count_is_reported_at_its_place():
    result = read("- name: Fox\n  qty: two\n- name: Owl")
    assert (result.titles, result.only("bad-count").span[1:3]) == (["Owl"], (2, 8))


@pytest.mark.parametrize("text", ["[]", "{}", "just words", "[[], []]"])
def test_data_without_cards_is_refused(text):
    assert read(text).codes == ["no-cards"]


@pytest.mark.parametrize(
    "text",
    [
        "[{name: Base, white: [{text: A cat.}], black: [{text: 'Why not?'}]},"
        " {name: More, white: [{text: A hat.}]}]",
        "packs: [{pack: Base, white: [A cat.], black: ['Why not?']}, "
        "{pack: More, white: [A hat.], black: []}]",
    ],
)
def test_a_list_of_packs_gives_their_cards(text):
    result = read(text)
    assert [(card["text"], card["type"]) for card in result.cards] == [
        ("A cat.", "Base, white"),
        ("Why not?", "Base, black"),
        ("A hat.", "More, white"),
    ]
    assert result.codes == []


def test_a_pack_may_list_titles_and_what_else_it_holds_is_named_once():
    text = "[{name: A, year: 1, cards: [Fox]}, {name: B, year: 2, cards: [Owl]}]"
    result = read(text)
    assert result.cards == [{"title": "Fox", "type": "A"}, {"title": "Owl", "type": "B"}]
    assert result.codes == ["unread-key"]
    assert read(text, columns={"ignore": "year"}).codes == []


@pytest.mark.parametrize(
    "text", ["[{name: Fox, attacks: [{name: Bite, text: Hurt.}]}]", "[{title: Fox, answers: [a, b]}]"]
)
def test_a_card_with_a_list_is_no_pack(text):
    assert read(text).titles == ["Fox"]
