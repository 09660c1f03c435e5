import json
import re
import shutil
from pathlib import Path

import polib
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import cardgen
from cardgen.model.grammar import plural_categories, plural_forms_header
from tests.support import files_in, pdf_text, run, write_game

GAME = """\
title: Harbour
values: {toll: 3, ports: [Hull, Leith, The Hague]}
units: {toll: [coin, coins], coins: [coin, coins]}
terms:
  master: {name: Harbour Master, article: the}
cards:
  - {title: Fog, type: Weather, text: Pay $master.the $toll., short: Pay $toll.}
  - {title: Gale, type: Weather, text: Sail 2 spaces to $ports.or.}
  - title: Customs
    clauses: {fine: {do: manual, with: {to: master, coins: 1}, full: $to takes $coins.}}
rules: [{title: Tolls, text: See $fog.}]
variants:
  dear: {title: Dear, patches: [{set: toll, to: 5}, {set: gale.text, to: Stay.}]}
"""
GERMAN = {
    "title": "Hafen",
    "cards.fog.title": "Nebel",
    "fields.type": "Art",
    "cards.fog.type": "Wetter",
    "cards.fog.text": "Zahle $master.dative $toll.",
    "cards.fog.short": "Zahle $toll.",
    "cards.gale.title": "Sturm",
    "cards.gale.text": "Segle 2 Felder nach $ports.or.",
    "cards.customs.title": "Zoll",
    "cards.customs.fine.full": "$to nimmt $coins.",
    "rules.tolls.title": "Zölle",
    "rules.tolls.text": "Siehe $fog.",
    "terms.master.name": "Hafenmeister | article: der | dative: dem Hafenmeister",
    "variants.dear.title": "Teuer",
    "units.toll": ["Münze", "Münzen"],
    "units.coins": ["Münze", "Münzen"],
    "values.ports.1": "Hull",
    "values.ports.2": "Leith",
    "values.ports.3": "Den Haag",
    "variants.dear.cards.gale.text": "Bleib.",
}


def fill(words, language="de"):
    """Runs `translate`, fills in entries as a translator would, and returns every entry's path."""
    assert (result := run("translate", "--to", language)).exit_code == 0, result.output
    po = polib.pofile(f"locale/{language}.po")
    for entry in po:
        if isinstance(given := words.get(entry.msgctxt), list):
            entry.msgstr_plural = dict(enumerate(given))
        elif given:
            entry.msgstr = given
    po.save()
    return [entry.msgctxt for entry in po]


def shown(*flags, language="de"):
    result = run("show", "--format", "json", "--language", language, *flags)
    assert result.exit_code == 0, result.output
    return json.loads(result.stdout)


def checked(*languages):
    flags = [word for language in languages or ["de"] for word in ("--language", language)]
    return [
        each
        for each in json.loads(run("check", "--format", "json", *flags).stdout)
        if each["severity"] != "note"
    ]


def edit(file, old, new):
    text = Path(file).read_text("utf-8")
    assert old in text
    Path(file).write_text(text.replace(old, new), "utf-8")


def line_of(words):
    return next(
        n for n, line in enumerate(Path("locale/de.po").read_text("utf-8").split("\n"), 1) if words in line
    )


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return tmp_path


@pytest.fixture
def german(folder):
    write_game(folder, GAME)
    assert sorted(fill(GERMAN)) == sorted(GERMAN)


def test_a_whole_translation_prints_in_every_edition(german):
    game = shown()
    assert [card["text"] for card in game["cards"]] == [
        "Zahle dem Hafenmeister 3 Münzen.",
        "Segle 2 Felder nach Hull, Leith oder Den Haag.",
        "Der Hafenmeister nimmt 1 Münze.",
    ]
    assert (game["title"], game["cards"][1]["id"], game["cards"][1]["fields"]) == (
        "Hafen",
        "gale",
        {"type": "Wetter"},
    )
    assert game["rules"][0]["text"] == "Siehe Nebel."
    assert [card["text"] for card in shown("--variant", "dear")["cards"][:2]] == [
        "Zahle dem Hafenmeister 5 Münzen.",
        "Bleib.",
    ]
    assert checked() == [] and "20 done, 0 stale, 0 missing" in run("translate", "--to", "de").output


@pytest.mark.slow
def test_a_build_has_its_own_folder_and_the_languages_labels_and_template_words(german, folder):
    template = '<div style="padding: 4mm">{{ _("Strong") }} {{ card.text }}</div>'
    write_game(
        folder,
        GAME.replace("{title: Gale,", "{title: Gale, template: own,").replace(
            "Fog, type", "Fog, wind: 4, type"
        ),
        {"templates/own.html": template},
    )
    fill({"templates.Strong": "Stark", "fields.wind": "Windstärke"})
    assert run("build", "--language", "de", "--strict").exit_code == 0
    [built] = Path("output").iterdir()
    cards = pdf_text(built / "cards.pdf").lower()
    assert built.name.endswith("-de") and "stark segle" in cards and "windstärke" in cards
    assert "spielregeln" in pdf_text(built / "rules.pdf").lower()


def test_a_changed_text_is_stale_and_a_new_one_untranslated_and_the_source_prints(german):
    edit("game.yaml", "Sail 2", "Row 2")
    edit("game.yaml", "rules: [", "rules: [{title: Ports}, ")
    edit("game.yaml", "toll: 3", "toll: 4")
    for _ in ("before", "after"):
        assert sorted(each["code"] for each in checked()) == ["stale-translation", "untranslated"]
        assert shown()["cards"][1]["text"].startswith("Row 2 spaces")
        assert "19 done, 1 stale, 1 missing" in run("translate", "--to", "de").output
    [stale] = polib.pofile("locale/de.po").fuzzy_entries()
    assert (stale.msgstr, stale.previous_msgid) == (GERMAN["cards.gale.text"], "Sail 2 spaces to $ports.or.")
    assert run("check", "--strict").exit_code == 0


def test_a_translators_work_survives_moves_and_removals(german):
    edit("locale/de.po", 'msgctxt "cards.gale.text"', '# Ask Ann.\nmsgctxt "cards.gale.text"')
    edit("locale/de.po", '"Language: de', '"Last-Translator: Bo\\n"\n"Language: de')
    run("translate", "--to", "de")
    before = Path("locale/de.po").read_text("utf-8")
    assert "# Ask Ann." in before and "Last-Translator: Bo" in before
    edit("game.yaml", "{title: Fog,", "{id: mist, title: Fog,")
    edit("game.yaml", "See $fog.", "")
    assert checked() == [] and shown()["cards"][0]["title"] == "Nebel"
    run("translate", "--to", "de")
    assert [entry.msgstr for entry in polib.pofile("locale/de.po").obsolete_entries()] == ["Siehe $fog."]
    Path("game.yaml").write_text(GAME, "utf-8")
    run("translate", "--to", "de")
    assert Path("locale/de.po").read_text("utf-8") == before


@pytest.mark.parametrize(
    ("old", "new", "code"),
    [
        ("Zahle $toll.", "Zahle $zoll.", "unknown-slot"),
        ("Zahle $toll.", "Zahle.", "translation-differs"),
        ("Siehe $fog.", "Siehe $fog und $toll.", "translation-differs"),
        ("Segle 2", "Segle 3", "translation-differs"),
        ("$to nimmt $coins.", "$to nimmt.", "unprinted-argument"),
        ("Zahle $master.dative", "Zahle $master.dativ", "unknown-slot"),
        ("| article: der", "| der", "bad-value"),
        ('"Nebel"', '"Nebel', "bad-po-file"),
        ('"Nebel"', '"Ne"bel"', "bad-po-file"),
        ('msgstr "Nebel"', '=======\nmsgstr "Nebel"', "bad-po-file"),
        ('msgstr "Nebel"', 'msgctxt "Nebel"', "bad-po-file"),
    ],
)
def test_a_mistake_is_an_error_at_its_line_in_the_po_file(german, old, new, code):
    line = line_of(old)
    edit("locale/de.po", old, new)
    errors = [
        (each["code"], Path(each["file"]).name, each["line"])
        for each in checked()
        if each["severity"] == "error"
    ]
    assert (code, "de.po", line) in errors and (len(errors) == 1 or code == "bad-value")
    if code == "bad-po-file":
        damaged = Path("locale/de.po").read_bytes()
        assert run("translate", "--to", "de").exit_code == 1 and Path("locale/de.po").read_bytes() == damaged


@pytest.mark.slow
@settings(max_examples=20)
@given(st.text(st.characters(blacklist_categories=["Cs"], blacklist_characters="$[<0123456789"), min_size=1))
def test_any_translation_survives_an_update(tmp_path_factory, words):
    with pytest.MonkeyPatch.context() as patch:
        patch.chdir(write_game(tmp_path_factory.mktemp("po"), "title: Harbour"))
        fill({"title": f"x{words}"})
        assert run("translate", "--to", "de").exit_code == 0
        assert polib.pofile("locale/de.po")[0].msgstr == f"x{words}"


def test_check_takes_several_languages(german):
    run("translate", "--to", "pl")
    assert {(each["code"], Path(each["file"]).name) for each in checked("all")} == {("untranslated", "pl.po")}
    assert [each["code"] for each in checked("de", "fr")] == ["missing-file"]
    assert run("translate", "--to", "../x").exit_code == 1


@pytest.mark.parametrize(
    ("language", "forms", "printed"),
    [
        (
            "ru",
            "монета, монеты, монет",
            {1: "монета", 2: "монеты", 5: "монет", 11: "монет", 21: "монета", "1-3": "монеты"},
        ),
        ("pl", "moneta, monety, monet", {1: "moneta", 22: "monety", 21: "monet", 0: "monet", 1.5: "monety"}),
        ("fr", "pièce, pièces", {0: "pièce", 1: "pièce", 2: "pièces"}),
        ("en", "coin, coins", {0: "coins", -1: "coin", 21: "coins"}),
    ],
)
def test_units_take_the_languages_plural_forms(folder, language, forms, printed):
    amounts = ", ".join(map(str, printed))
    write_game(
        folder,
        f"language: {language}\nunits: {{n: [{forms}]}}\nvalues: {{n: [{amounts}]}}\ncards: [{{short: $n}}]",
    )
    assert re.findall(r"\d (\w+)", shown(language=language)["cards"][0]["short"]) == list(printed.values())


@pytest.mark.parametrize("language", ["de", "pl", "ru", "fr", "ja", "ar", "lv", "cy", "pt-BR", "xx"])
def test_the_plural_header_has_as_many_forms_as_an_entry(language):
    assert plural_forms_header(language).startswith(f"nplurals={len(plural_categories(language))};")


def test_generated_cards_keep_their_ids_and_expressions_see_the_source(folder):
    game = """\
    decks:
      suits:
        each: {suit: [Oars, Nets], rank: 1}
        computed: {worth: '2 if suit == "Oars" else 1'}
        cards: [{title: $rank of $suit}]
    """
    write_game(folder, game)
    fill(
        {
            "cards.1_of_oars.title": "$suit $rank",
            "cards.1_of_oars.suit": "Ruder",
            "cards.1_of_nets.suit": "Netze",
        }
    )
    assert [(card["id"], card["title"], card["fields"]["worth"]) for card in shown()["cards"]] == [
        ("1_of_oars", "Ruder 1", "2"),
        ("1_of_nets", "Netze 1", "1"),
    ]


def test_a_tables_columns_are_its_translation(folder):
    page = (Path(__file__).parents[2] / "docs/translating.md").read_text("utf-8")
    table = "Name,Text,Flavour,Name DE,Text DE,Flavour DE\n"
    table += "Fog,Pay 2.,Grey.,Nebel,Zahle 2.,Grau.\nGale,Go.,,Sturm,,\n"
    write_game(
        folder, "title: T\n" + re.findall(r"```yaml\n(.*?)```", page, re.DOTALL)[-1], {"deck.csv": table}
    )
    assert shown(language="en")["cards"][0]["fields"] == {"flavour": "Grey."}
    fog, gale = shown()["cards"]
    assert (fog["title"], fog["text"], fog["fields"], gale["text"]) == (
        "Nebel",
        "Zahle 2.",
        {"flavour": "Grau."},
        "Go.",
    )
    assert fill({}) == ["title", "fields.flavour", "cards.gale.text"]
    edit("deck.csv", "Zahle 2", "Zahle 3")
    assert [(e["code"], e["line"]) for e in checked() if e["severity"] == "error"] == [
        ("translation-differs", 2)
    ]


def test_a_game_that_extends_uses_its_bases_translation(german, folder, monkeypatch):
    (base := folder / "ours/base").mkdir(parents=True)
    for name in ("game.yaml", "locale"):
        Path(name).rename(base / name)
    monkeypatch.chdir(write_game(folder / "ours", "extends: base\ncards: [{title: Calm}]"))
    assert fill({"cards.calm.title": "Flaute"}) == ["cards.calm.title"]
    assert [card["title"] for card in shown()["cards"]] == ["Nebel", "Sturm", "Zoll", "Flaute"]


def test_the_manuals_example(folder):
    page = (Path(__file__).parents[2] / "docs/translating.md").read_text("utf-8")
    write_game(folder, re.findall(r"```yaml\n(.*?)```", page, re.DOTALL)[0])
    assert run("translate", "--to", "de").output.replace("\\", "/") in page
    entry = re.findall(r"```po\n(.*?)```", page, re.DOTALL)[0]
    edit("locale/de.po", entry.replace("Zahle $toll.", ""), entry)
    assert shown()["cards"][0]["text"] == "Zahle 3 coins."


RUNNING = """\
title: Harbour
units: {coins: [coin, coins]}
terms: {high: {name: high tide, kind: tide}, low: {name: low tide, kind: tide}}
state:
  tide: {one_of: tide, start: high}
  players: {each: [red, blue], has: {coins: {start: 5, min: 0}}}
verbs:
  at_tide:
    takes: {tide: tide, then: effect}
    full: At $tide, $then.
    short: "$tide: $then."
    does: |
      require(this.type == "Ship", "Only a ship can do this.")
      if state.tide == tide:
          then()
cards:
  - {title: Levy, type: Ship, text: "Gain 2 coins. At high tide, gain a coin."}
  - {title: Raft, type: Wreck, text: "At low tide, gain 5 coins."}
  - {title: Song, text: Gain 1 coin. Sing.}
rules: [{title: Levies, quote: levy}]
"""
POLISH = {
    "cards.levy.type": "Statek",
    "cards.song.text": "Zyskaj 1 monetę. Zaśpiewaj.",
    "terms.high.name": "przypływ | genitive: przypływu",
    "terms.low.name": "odpływ | genitive: odpływu",
    "state.red": "czerwony",
    "state.coins": "monety",
    "units.coins": ["moneta | accusative: monetę", "monety", "monet"],
    "verbs.at_tide.full": "Podczas $tide.genitive $then.",
    "verbs.at_tide.short": "$tide: $then.",
    "verbs.at_tide.does.1": 'To potrafi tylko "statek".',
    "verbs.gain.full": "Zyskaj $amounts.accusative.",
    "events.changed": "$part: z $before na $after.",
    "events.part": "$part ($owner)",
    "events.left_to_players": "Dla graczy: $text",
}


def test_translating_the_verbs_translates_the_cards_and_the_trace(folder):
    write_game(folder, RUNNING)
    paths = fill(POLISH, "pl")
    assert set(POLISH) <= set(paths) and "cards.levy.text" not in paths
    game = shown(language="pl")
    assert [(card["text"], card["short"]) for card in game["cards"][:2]] == [
        ("Zyskaj 2 monety. Podczas przypływu zyskaj 1 monetę.", "+2 monety. Przypływ: +1 moneta."),
        ("Podczas odpływu zyskaj 5 monet.", "Odpływ: +5 monet."),
    ]
    assert game["rules"][0]["text"] == game["cards"][0]["text"]
    english, polish = (
        json.loads(run("play", ".", "levy", "song", "--format", "json", *flags).stdout)
        for flags in ([], ["--language", "pl"])
    )
    assert polish["state"] == english["state"] and polish["state"]["players"]["red"]["coins"] == 9
    steps = [step["text"] for step in polish["steps"]]
    assert {"Monety (Czerwony): z 5 na 7.", "Dla graczy: Zaśpiewaj."} <= set(steps)
    assert 'To potrafi tylko "statek".' in run("play", ".", "raft", "--language", "pl").output


def test_a_unit_needs_each_plural_form_unless_its_source_has_only_one(folder):
    write_game(folder, "title: T\nunits: {sp: SP, coins: [coin, coins]}")
    fill({"title": "T", "units.sp": ["PS"], "units.coins": ["moneta", "monety", ""]}, "pl")
    for _ in ("once", "again"):
        assert "2 done, 1 stale, 0 missing" in run("translate", "--to", "pl").output


def test_plain_check_counts_an_unfinished_translation(german):
    def found():
        return [each for each in cardgen.check(".") if "translation" in each.code]

    assert found() == []
    edit("game.yaml", "title: Customs", "id: customs\n    title: Duty\n    type: Law")
    (note,) = found()
    assert (note.severity, Path(note.span.file).name) == ("note", "de.po")
    assert "19 done, 1 stale, 1 missing" in note.message


@pytest.mark.parametrize("damage", ['msgstr "Nebel', '<<<<<<< HEAD\nmsgstr "Nebel"'])
def test_plain_check_reports_a_damaged_file_at_its_line(german, damage):
    line = line_of('msgstr "Nebel"')
    edit("locale/de.po", 'msgstr "Nebel"', damage)
    errors = [each for each in cardgen.check(".") if each.severity == "error"]
    assert [(each.code, each.span.line) for each in errors] == [("bad-po-file", line)]


@pytest.mark.parametrize("target", ["markdown", "bbcode", "html"])
def test_export_writes_the_translation_beside_the_source(german, folder, target):
    assert run("export", "--to", target, "--language", "de").exit_code == 0
    assert run("export", "--to", target).exit_code == 0
    texts = [text.decode(errors="ignore") for text in files_in(folder / "output").values()]
    (translated,) = (text for text in texts if "Zölle" in text)
    assert "dem Hafenmeister" in translated
    assert "Harbour Master" not in translated
    assert any("Harbour Master" in text for text in texts)


def test_sync_quotes_the_translation_in_any_edition(german, folder):
    regions = ("toll", "fog short", "fog short variant=dear", "gale variant=dear")
    notes = folder / "NOTES.md"
    notes.write_text("".join(f"<!-- cardgen: {each} -->\n<!-- /cardgen -->\n\n" for each in regions))
    assert run("sync", notes, "--language", "de").exit_code == 0
    for words in ("Zahle **3 Münzen**.", "Zahle **5 Münzen**.", "Bleib."):
        assert words in notes.read_text("utf-8").replace("\xa0", " ")
    assert run("sync", notes, "--language", "de", "--check").exit_code == 0
    assert run("sync", notes, "--check").exit_code == 1


def test_diff_compares_the_translations_in_every_edition(german, folder, tmp_path_factory):
    old = shutil.copytree(folder, tmp_path_factory.mktemp("old") / "game")
    edit("locale/de.po", "Segle", "Fahre")
    edit("locale/de.po", "Bleib", "Warte")
    assert "No text has changed." in run("diff", old, folder).stdout
    said = run("diff", old, folder, "--language", "de").stdout
    for words in ("[-Segle-]{+Fahre+}", "Sturm (gale), with --variant dear", "{+Warte"):
        assert words in said
