"""Each edition's text holds its own rules, and no other edition's."""

import re

import pytest

from cardgen.compose.variants import legal_editions
from cardgen.markup.plain import to_plain
from tests.games.kremlin.politburos import EDITIONS, label
from tests.support import bundled_game, bundled_rules


def plain(prose):
    return " ".join(to_plain(prose).split())


def edition_for(variants):
    return bundled_rules("kremlin", variants).edition


def test_there_are_36_legal_editions():
    legal, complete = legal_editions(bundled_game("kremlin").definition.variants)
    assert complete and len(legal) == 36
    assert set(legal) == set(map(frozenset, EDITIONS))


@pytest.mark.slow
@pytest.mark.parametrize("variants", EDITIONS, ids=label)
def test_both_cards_say_what_the_edition_does(variants):
    v1, v2, v3, v4, v5 = (f"variation_{number}" in variants for number in range(1, 6))
    historical = "historical" in variants
    expected = {
        "On a 20": v1,
        r"tr(y the|ies) KGB": v2,
        r"vote (freely|as their factions)": v3,
        r"must vote Guilty": not v3 and not historical,
        r"\beven\b.*\bodd\b": v4,
        "One faction must control": v5,
        r"\bd6\b": historical,
        "closes for good": historical,
        "Alibi": not historical,
        "first choice": not historical,
        "goes to (the )?People.{0,32}keeps (his declared )?IP": not historical,
        "Siberia.{0,30}(losing|loses?) (all |declared IP|it|theirs)": True,
        r"before (a Purge Phase roll|the die)": True,
        "3 SP.*1 cross.*1 SP.*10 SP.*5 SP": True,
    }
    cards = edition_for(variants).by_id
    for text in (plain(cards["card_68"].wording), plain(cards["card_68_reference"].wording)):
        assert {pattern: bool(re.search(pattern, text)) for pattern in expected} == expected
    assert plain(cards["card_text"].text) == plain(cards["card_68_reference"].wording)


@pytest.mark.parametrize("variants", EDITIONS[1:], ids=label)
def test_a_chosen_edition_offers_no_other_rules(variants):
    edition = edition_for(variants)
    parts = [part for r in edition.all_rules for part in (r.title, r.text, r.note, r.short, *r.rulings)]
    text = " ".join(map(plain, [*parts, *(card.wording for card in edition.cards)]))
    assert "variation" not in text.casefold()
    assert ("Presidents" in text) == ("closed_office" in edition.by_id) == ("historical" in variants)


def test_the_short_card_is_short_and_the_reference_card_has_its_key():
    assert len(to_plain(edition_for(()).by_id["card_68"].wording)) <= 400
    for variants in EDITIONS:
        cards = edition_for(variants).by_id
        initials = set(re.findall(r"\b[A-Z][CM]\b", plain(cards["card_68"].wording)))
        assert initials == set(
            re.findall(r"\b[A-Z][CM]\b", plain(cards["card_68_reference"].fields["footnote"]))
        )


@pytest.mark.parametrize("variants", EDITIONS, ids=label)
def test_each_reading_of_ours_has_a_ruling_wherever_it_is_printed(variants):
    rulings = " ".join(plain(ruling) for rule in edition_for(variants).all_rules for ruling in rule.rulings)
    readings = {
        "the rest of the card then does nothing": {"variation_1"},
        "they still age, once": {"variation_2"},
        "only a convicted man dies|only if he was": {"variation_2", "variation_4"},
        "is silent on his “\\?”": {"historical"},
    }
    for words, needs in readings.items():
        assert bool(re.search(words, rulings)) == (needs <= set(variants) or not variants), words


def test_no_variation_repeats_the_plotters_ageing():
    for number in range(1, 6):
        assert "10 SP" not in plain(edition_for(()).by_id[f"variation_{number}_card"].wording)


def test_the_default_edition_covers_everything():
    edition = edition_for(())
    titles = " ".join(plain(rule.title) for rule in edition.all_rules)
    assert re.findall(r"Variation (\d)", titles) == list("12345")
    assert re.findall(r"Step (\d)", titles) == list("1234567")
    assert all(rule.text or rule.note or rule.rules or rule.examples for rule in edition.all_rules)
    assert sum(not card.deck for card in edition.cards) == 14


@pytest.mark.parametrize(
    ("card", "strong", "weak"),
    [
        ("gorbachev", ["Foreign Minister"], ["Economy Minister"]),
        ("yeltsin", ["Economy Minister"], ["Ideology Chief", "Foreign Minister"]),
        ("yeltsin_after", ["Economy Minister", "Foreign Minister"], ["KGB Head", "Defense Minister"]),
    ],
)
def test_the_politicians_are_the_articles(card, strong, weak):
    fields = edition_for(()).by_id[card].fields
    assert plain(fields["age"]) == "51"
    assert [list(map(plain, fields[key])) for key in ("strong", "weak")] == [strong, weak]
