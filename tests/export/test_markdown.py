from markdown_it import MarkdownIt

from cardgen.diagnostics import Report
from cardgen.export.markdown import card_markdown, export_markdown, rule_markdown
from cardgen.model.engine_results import EngineResults, Grid, WorkedExample
from cardgen.model.prose import literal
from tests.markup.helpers import Page
from tests.render.booklet.books import edition, png
from tests.support import codes

HOSTILE = "<script>x</script> [a](javascript:b) 2*3*4 a|b"
GAME = {
    "title": HOSTILE,
    "values": {"toll": 3},
    "base_rules": {"9.4": {"title": "Ending", "text": "Ten rounds."}},
    "examples": {"e": {"play": ["aim"]}},
    "cards": [{"id": "fog", "number": 12, "title": "Fog", "text": "- 2 VP\nPay $toll.", "short": "Stay."}],
    "rules": [
        {
            "id": "aim",
            "title": "Aim",
            "text": "Win, as rule 9.4 says.",
            "summary": "Win.",
            "steps": ["Sail.", "Pay."],
            "rules": [{"id": "tie", "text": "Ties stand.", "note": "Why not?"}],
        },
        {
            "title": HOSTILE,
            "text": "See $tie and $fog.\n\n![Map](art/a.png)",
            "replaces": ["9.4"],
            "examples": ["e"],
            "tables": [{"computed": "odds"}],
        },
    ],
}
WORKINGS = EngineResults(
    {"e": WorkedExample(id="e", title=literal("Toll"), text=literal(""), changes=((HOSTILE, "3", "0"),))},
    {"odds": Grid(("Roll", "Chance"), (("+1", "50%"),))},
)


def test_a_card_for_someones_own_page(tmp_path):
    (card,) = edition(tmp_path, GAME).cards
    assert card_markdown(card) == "**12 Fog**\n\n\\- 2 VP\\\nPay **3**."
    assert card_markdown(card, short=True) == "**12 Fog**\n\nStay."


def test_a_rule_for_someones_own_page(tmp_path):
    composed = edition(tmp_path, GAME)
    full, short = (rule_markdown(composed.rules[0], composed, WORKINGS, short) for short in (False, True))
    assert full == (
        "**1 Aim**\n\nWin, as rule 9.4 says.\n\n1. Sail.\n2. Pay.\n\n"
        "**1.1** Ties stand.\n\n> **Design note**\n>\n> Why not?"
    )
    assert short == "**1 Aim**\n\nWin.\n\n1. Sail.\n2. Pay."
    assert rule_markdown(composed.by_id["tie"], composed, WORKINGS, short=True) == "**1.1**\n\nTies stand."


def test_the_export_as_another_reader_sees_it(tmp_path):
    composed = edition(tmp_path, GAME, {"art/a.png": png("red")})
    text, picture = export_markdown(composed, WORKINGS, tmp_path / "out", Report())
    html = MarkdownIt("commonmark").enable("table").render(text.read_text(encoding="utf-8"))
    page = Page(html.replace(" />", ">"))
    names, links, sources = (
        [v for name, v in page.attributes if name == key] for key in ("name", "href", "src")
    )
    assert "script" not in page.tags
    assert page.text.count(HOSTILE) == 3
    assert all(part in page.text for part in ("Replaces base rule 9.4 Ending: Ten rounds.", "9.4†", "50%"))
    assert len(links) == 3
    assert set(links) <= {f"#{name}" for name in names}
    assert [text.parent / source for source in sources] == [picture]
    assert picture.read_bytes() == png("red")


def test_a_missing_picture_writes_nothing(tmp_path):
    report = Report()
    assert export_markdown(edition(tmp_path, GAME), WORKINGS, tmp_path / "out", report) == []
    assert codes(report) == ["missing-file"]
