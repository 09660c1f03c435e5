import json

import pytest
import yaml
from hypothesis import assume, given
from hypothesis import strategies as st

import cardgen
from cardgen.diagnostics import CardgenError, Report
from cardgen.model.tree import to_data
from cardgen.read.encoding import compose_accents
from cardgen.read.yaml_tree import parse_yaml
from tests.support import codes, diagnostics_of, told, write_game


def parsed(text):
    report = Report()
    try:
        return [to_data(document) for document in parse_yaml(text, "game.yaml", report)], list(report)
    except CardgenError as error:
        return None, list(error.diagnostics)


@pytest.mark.parametrize(
    "typed", ["+1", "3:1", "No", "6.10", "007", "010", "1_000", "2026-01-02", ".5", "on"]
)
def test_values_stay_as_typed(typed):
    assert parsed(f"cost: {typed}") == ([{"cost": typed}], [])


@pytest.mark.parametrize(
    ("line", "column", "fix"),
    [("text: Draw card #3 now", 17, '"Draw card #3 now"'), ("colour: #c00", 9, '"#c00"')],
)
def test_text_that_yaml_cuts_off_is_an_error_with_the_quoted_form(line, column, fix):
    _, [found] = parsed(f"title: A\n{line}\n")
    assert (found.code, found.span.line, found.span.column) == ("yaml-cut", 2, column)
    assert fix in told([found])


def test_comments_are_fine():
    assert parsed("#top\ntext: Draw # a comment\nback: ## another\n  title: B") == (
        [{"text": "Draw", "back": {"title": "B"}}],
        [],
    )


@pytest.mark.parametrize(
    "value",
    [
        "Effect: draw two",
        "*Bold* start",
        "[coin][gem]",
        "@home",
        "- 2 VP",
        "> 5 votes",
        "{{ 7*7 }}",
        '"Hi" he said',
        "!!! Boom",
        "% of it",
        "Choose:",
    ],
)
def test_text_that_needs_quotes_is_told_so_at_its_line(value):
    _, found = parsed(f"cards:\n  - title: A\n    text: {value}\n    cost: 1\n")
    assert [(each.code, each.span.line) for each in found] == [("yaml-syntax", 3)]
    assert json.dumps(value) in told(found)


def test_one_run_finds_several_syntax_errors_and_reads_the_rest():
    documents, found = parsed("cards:\n  - title: A: B\n  - title: *C*\n  - title: D\n")
    assert [each.span.line for each in found] == [2, 3]
    assert [card["title"] for card in documents[0]["cards"]] == ["A: B", "*C*", "D"]


def test_a_tab_is_named():
    _, [found] = parsed("cards:\n\t- title: A\n")
    assert found.span.line == 2
    assert "tab" in found.message


@pytest.mark.parametrize("line", ["  title:\xa0A", "\xa0\xa0title: A", "-\xa0title: A"])
def test_a_pasted_no_break_space_is_named(line):
    _, [found] = parsed(f"cards:\n{line}\n")
    assert (found.span.line, found.span.column) == (2, line.index("\xa0") + 1)
    assert "no-break" in found.message


def test_a_key_given_twice_shows_both_places():
    _, [found] = parsed("title: A\ntext: B\ntitle: C\n")
    assert (found.code, found.span.line, found.hints[0].span.line) == ("duplicate-key", 3, 1)


def test_a_comma_inside_braces_is_not_silently_a_key():
    assert codes(parsed("card: {text: Draw 1, discard 2}")[1]) == ["yaml-cut"]


def test_a_symbol_in_braces_is_not_blamed_on_a_comma():
    _, [found] = parsed("cost: {T}")
    assert found.message.startswith("Braces start a map")


def test_the_hint_for_an_apostrophe_drops_the_single_quotes():
    _, [found] = parsed("text: 'It's gone'")
    assert found.hints[0].message.endswith('text: "It\'s gone"')


def test_an_anchor_that_eats_a_word_is_reported():
    assert codes(parsed("text: &then draw")[1]) == ["yaml-cut"]


def test_aliases_and_merges_work():
    documents, found = parsed("a: &base {cost: 1, type: X}\nb: {<<: *base, cost: 2}\n")
    assert (documents[0]["b"], found) == ({"cost": "2", "type": "X"}, [])


BOMB = "a0: &a0 [x, x]\n" + "".join(f"a{n + 1}: &a{n + 1} [{', '.join([f'*a{n}'] * 9)}]\n" for n in range(12))


@pytest.mark.parametrize(
    ("text", "code"),
    [
        (BOMB, "over-limit"),
        ("a: " + "[" * 100_000, "over-limit"),
        ("a: " + "x" * 300_000, "over-limit"),
        ("a: &a [*a]", "yaml-syntax"),
        ("a: !!python/object/apply:os.getcwd []", "yaml-syntax"),
        ("a: b\x07", "yaml-syntax"),
    ],
    ids=["aliases", "nesting", "length", "cycle", "tag", "control"],
)
def test_hostile_yaml_is_refused(text, code):
    assert code in codes(parsed(text)[1])


def test_places_are_true_inside_folded_and_quoted_text(tmp_path):
    game = """\
    title: Ünï 😀
    cards:
      - title: "A \\"😀\\" $nope"
        text: >
          First line,
          then $wrong here.
    """
    assert [each.span[1:4] for each in diagnostics_of(tmp_path, game)] == [(3, 21, 5), (6, 12, 6)]


@pytest.mark.parametrize(
    "text",
    [
        "- {title: Fox, count: 2}\n- {title: Owl}",
        "Fox: {qty: 2}\nOwl: {qty: 1}",
        "cards:\n  - {name: Fox, qty: 2}\n  - {name: Owl}",
        "cards:\n  - {title: Fox, Copies: 2}\n  - {title: Owl}",
        "title: Fox\ncount: 2\n---\ntitle: Owl",
    ],
)
def test_loose_shapes_give_the_same_cards(tmp_path, text):
    (tmp_path / "deck.yaml").write_text(text)
    assert [(card.title, card.count) for card in cardgen.load(tmp_path / "deck.yaml").cards] == [
        ("Fox", 2),
        ("Owl", 1),
    ]


def test_a_newer_format_is_refused(tmp_path):
    [found] = diagnostics_of(tmp_path, "format: 2\nnovelty: 1")
    assert found.code == "unknown-format"
    assert "Upgrade" in told([found])


def test_cards_with_one_title_get_distinct_ids(tmp_path):
    game = write_game(tmp_path, "cards: [{title: Fox}, {title: Fox}, {id: fox_2, title: Vixen}, {text: x}]")
    assert [card.id for card in cardgen.load(game).cards] == ["fox", "fox_3", "fox_2", "card_1"]


words = st.text(st.characters(codec="utf-8", categories=["L", "N", "P", "S", "Zs"]), min_size=1, max_size=12)
plain = words.filter(lambda word: word not in ("~", "null", "<<"))
trees = st.recursive(
    plain, lambda inner: st.lists(inner, max_size=3) | st.dictionaries(plain, inner, max_size=3)
)


@given(st.dictionaries(plain, trees, min_size=1, max_size=4), st.booleans())
def test_what_pyyaml_writes_is_read_back(data, flow):
    text = yaml.safe_dump(json.loads(json.dumps(data)), allow_unicode=True, default_flow_style=flow)
    assume(compose_accents(text) == text)
    assert parsed(text) == ([data], [])


@given(
    st.lists(
        st.sampled_from([*"-:[]{},#&*!|>'\"\t\n\n  ?%", "a", "cards", ": ", "- ", "---\n", "\u2028"])
    ).map("".join)
)
def test_any_text_is_read_as_pyyaml_reads_it_or_gets_a_diagnostic_in_the_file(text):
    documents, found = parsed(text)
    for each in found:
        assert each.code in ("yaml-syntax", "yaml-cut", "duplicate-key")
        assert each.hints
        assert 1 <= each.span.line <= text.count("\n") + text.count("\u2028") + 1
    if not found:
        loader = getattr(yaml, "CBaseLoader", yaml.BaseLoader)
        assert documents == [document for document in yaml.load_all(text, loader) if document != ""]


@pytest.mark.parametrize("quote", "\"'")
@pytest.mark.parametrize("later", ["{0}Owl{0}", "{0}#1 fan{0}", "Move 12{0}", "no quote at all"])
def test_an_unclosed_quote_is_one_error_where_it_opens(quote, later):
    cards = "  - title: Elk\n    text: Run.\n" * 32
    text = f"cards:\n  - title: Fox\n    text: {quote}Draw a card.\n{cards}  - title: {later.format(quote)}\n"
    documents, found = parsed(text)
    assert documents is None
    assert [(each.code, each.span.line, each.span.column) for each in found] == [("yaml-syntax", 3, 11)]
    assert "quote" in found[0].message


def test_quoted_text_may_run_over_several_lines():
    assert parsed('text: "Choose.\n  cost: 2\nNote: run."\n') == (
        [{"text": "Choose. cost: 2 Note: run."}],
        [],
    )


@pytest.mark.parametrize(
    "broken",
    [
        "cards:\n  - id: fox\n   title: Fox\n",
        "cards:\n  - id: fox\n\ttitle: Fox\n    text: Run.\n",
        "cards:\n  - id: fox\n    print: size: tarot\n",
        'cards:\n  - id: fox\n    title: "Fox\n    text: "Run."\n',
    ],
)
def test_a_syntax_error_brings_no_other_diagnostic(tmp_path, broken):
    game = """\
    include: [more.yaml]
    default_variants: [short]
    cards: [{title: Owl, back: fox, text: "Pay $toll [coin]."}]
    """
    more = broken + "values: {toll: 1}\nvariants: {short: {title: Short}}\n"
    assert [(each.code, each.span.line) for each in diagnostics_of(tmp_path, game, {"more.yaml": more})] == [
        ("yaml-syntax", 3)
    ]


def test_deep_brackets_are_refused_without_parsing_them_again(monkeypatch):
    parses = []
    monkeypatch.setattr(
        yaml, "parse", lambda text, *rest, parse=yaml.parse: parses.append(rest) or parse(text, *rest)
    )
    assert codes(parsed("values: {a: " + "[" * 5000 + "]" * 5000 + "}")[1]) == ["over-limit"]
    assert len(parses) == 1
