"""One mistake gives one diagnostic."""

import pytest
import yaml

from tests.support import codes, diagnostics_of

GAME = {
    "values": {"toll": 3, "fees": {"barge": 1}},
    "terms": {"harbour_master": {"name": "Harbour Master"}},
    "icons": {"coin": "coin.svg"},
    "phrases": {"manual": {"full": "Pay $to.", "short": "Pay $to."}},
    "base_rules": {"6.4": {"title": "The end"}},
    "default_variants": ["dear"],
    "variants": {
        "dear": {
            "title": "Dear",
            "patches": [{"set": "toll", "to": 5}, {"set": "fog.fine.to", "to": "harbour_master"}],
        }
    },
    "back": "gale",
    "cards": [
        {
            "title": "Fog",
            "number": 12,
            "text": "Pay $toll [coin] to $harbour_master (see 2.1 and 6.4).",
            "clauses": {"fine": {"do": "manual", "with": {"to": "harbour_master"}}},
            "print": {"when": "dear"},
        }
    ],
    "decks": {"sea": {"cards": [{"title": "Gale", "text": "As in $variants.dear."}]}},
    "rules": [
        {
            "number": "2.1",
            "text": "Card 12 is $fog, for $fog.fine.to. See $decks.sea.",
            "when": "dear",
            "replaces": "6.4",
            "figures": "gale",
            "quote": {"of": "fog", "clauses": "fine"},
            "tables": [{"of": "fees"}],
        }
    ],
}
COIN = {"coin.svg": '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 1 1"/>'}


def test_the_game_itself_is_clean(tmp_path):
    assert diagnostics_of(tmp_path, yaml.dump(GAME), COIN) == []


@pytest.mark.parametrize("key", GAME)
def test_a_syntax_error_in_any_included_part_is_the_only_diagnostic(tmp_path, key):
    rest = {name: value for name, value in GAME.items() if name != key} | {"include": "part.yaml"}
    part = yaml.dump({key: GAME[key]}) + "subtitle: a: b\n"
    assert codes(diagnostics_of(tmp_path, yaml.dump(rest), COIN | {"part.yaml": part})) == ["yaml-syntax"]


@pytest.mark.parametrize("line", ["name: Harbour Master", "title: Dear", "title: The end", "do: manual"])
def test_an_entry_that_lacks_a_key_is_not_reported_again_where_it_is_used(tmp_path, line):
    game = yaml.dump(GAME).replace(line, line.split()[0])
    assert codes(diagnostics_of(tmp_path, game, COIN)) == ["missing-key"]


def test_another_mistake_beside_such_an_entry_is_still_reported(tmp_path):
    game = yaml.dump(GAME).replace("name: Harbour Master", "name:").replace("$toll", "$tol")
    assert sorted(codes(diagnostics_of(tmp_path, game, COIN))) == ["missing-key", "unknown-slot"]
