"""A field that no template prints and nothing uses is named in a note."""

import pytest

import cardgen
from cardgen.diagnostics import Report
from cardgen.render.file_checks import check_files
from tests.support import edition_of

pytestmark = pytest.mark.slow

CARD = "cards:\n- {id: a, template: own, Question: Why, Right Answer: Because}\n"
QUESTION = "{{ card.question }}"


@pytest.mark.parametrize(
    ("template", "more", "is_lost"),
    [
        (QUESTION, "", True),
        (QUESTION + '<p class="right_answer">{# card.right_answer #}</p>', "", True),
        (QUESTION, "- {id: b, text: Give the right answer.}", True),
        (QUESTION + "{{ card['Right Answer'] }}", "", False),
        (QUESTION + "{% include 'parts/foot.html' %}", "", False),
        ("{% for field in face.fields %}{{ field.value }}{% endfor %}", "", False),
        (QUESTION, "- {id: b, text: Say $cards.a.right_answer}", False),
        (QUESTION, "- {id: b, Right Answer: So}", False),
    ],
)
def test_a_field_that_is_printed_nowhere_is_named(tmp_path, template, more, is_lost):
    files = {"templates/own.html": template, "templates/parts/foot.html": "{{ card.right_answer }}"}
    check_files(edition_of(tmp_path, CARD + more, files), report := Report())
    found = [(each.code, each.severity, each.span.line, "`Right Answer`" in each.message) for each in report]
    assert found == [("unprinted-field", "note", 2, True)] * is_lost


def test_a_build_names_the_fields_and_the_addresses_that_it_does_not_print(tmp_path):
    game = "include: [q.csv]\ntemplate: own\nrules:\n- text: See [it](http://example.org).\n"
    files = {
        "q.csv": "Name,Question,Answer\nRain,Why?,Clouds\n",
        "templates/own.html": QUESTION + "{{ game.title }}",
    }
    edition_of(tmp_path, game, files)
    [built] = cardgen.build(tmp_path, output=tmp_path / "out")
    said = [each.message for each in built.diagnostics if each.code in ("unprinted-field", "left-out")]
    for name, message in zip(["`http://example.org`", "`title`", "`Answer`"], said, strict=True):
        assert name in message
