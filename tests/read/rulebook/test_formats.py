"""HTML, DOCX and PDF rulebooks, sound and unsound."""

import html
import re
from base64 import b64encode

import pikepdf
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from cardgen import files, limits
from cardgen.diagnostics import CardgenError
from cardgen.markup.html import to_html
from tests.read.rulebook.books import Checked, check, docx, paragraph, pdf, png
from tests.support import run, write_game


def test_html(tmp_path):
    (tmp_path / "ship.png").write_bytes(png())
    book = check(
        tmp_path,
        "<!doctype html><title>Tab</title><style>p {}</style><h1>Orchard</h1><h2 id=pick>1.1 Picking</h2>\n"
        "<p>Pick <b>one</b> &amp;\n   go (see 1.4).<img src=ship.png>"
        "<ol start=3><li>Look<ul><li>up</ul><li>Take</ol>"
        "<h2>1.2 Selling</h2><table><tr><th>Kind<th>Price<tr><td>Red<td>2|3</table><a href=#pick>Pick</a>",
        "rules.html",
    )
    assert (book.edition.title, book.numbers) == ("Orchard", ["1.1", "1.2"])
    assert [each.span[1:3] for each in book.diagnostics] == [(3, 12)]
    first, second = (to_html(rule.text) for rule in book.rules.values())
    assert "Pick <b>one</b> &amp; go" in first and "ship.png" in first and first.count("<li") == 3
    assert re.findall(r"<t[hd][^<>]*>([^<]*)", second)[-2:] == ["Red", "2|3"]
    assert book.rules["1.2"].text.runs[-1].target == book.rules["1.1"].anchor


@pytest.mark.parametrize(
    ("name", "typed"), [("a.md", "![Map]({}) See 9.9."), ("a.html", "<img src={}> See 9.9.")]
)
def test_a_picture_in_a_data_address(tmp_path, name, typed):
    typed = typed.format("data:image/png;base64," + b64encode(png()).decode())
    book = check(tmp_path, typed, name)
    stored = re.search(r"\((.*)\)", book.edition.rules[0].text.typed)[1]
    assert files.read_bytes(files.resolve_in_folder(tmp_path, stored, None)) == png()
    assert typed.index("9.9") + 1 in [each.span.column for each in book.diagnostics]


def test_html_reaches_nothing_outside_its_folder(tmp_path):
    (tmp_path / "secret.png").write_bytes(png())
    (folder := tmp_path / "book").mkdir()
    (folder / "link.png").symlink_to(tmp_path / "secret.png")
    sources = ["../secret.png", tmp_path / "secret.png", "link.png", "https://example.org/a.png"]
    page = "".join(f'<img src="{source}" alt="Map">' for source in sources)
    book = check(
        folder, f"<h2>1.1 Ships</h2>{page}<a href='javascript:go()'>Go</a><script>x</script>", "a.html"
    )
    assert to_html(book.rules["1.1"].text) == "<p>MapMapMapMapGo</p>"
    assert book.of("warning")[0].message.startswith("4 pictures left out")


SIGNS = [*"*_`#>|\\[]()!<&~-+=$: a", "<!--", "-->", "![a](b.png)", "[^1]", "&amp;", "$toll", "<b>", "[!NOTE]"]
SIGNS += ["$x^2$", "::: "]


@settings(max_examples=60)
@given(st.lists(st.sampled_from(SIGNS), max_size=10).map("".join), st.sampled_from(["html", "docx"]))
def test_text_stays_text(tmp_path_factory, typed, suffix):
    typed, folder = f"{typed} ends here.", tmp_path_factory.mktemp("text")
    page = f"<h2>1.1 Ships</h2><p>Sail on.<p>{html.escape(typed)}"
    body = "".join(
        f"<w:p><w:r><w:t>{t}</w:t></w:r></w:p>" for t in ("1.1 Ships", "Sail on.", html.escape(typed))
    )
    write_game(folder, f"include: [a.{suffix}]", {"a.html": page, "a.docx": docx(body)})
    for book in (Checked(folder), Checked(folder / f"a.{suffix}")):
        assert (
            html.unescape(re.sub("</?p>", " ", to_html(book.rules["1.1"].text))).split()[2:] == typed.split()
        )


def level(place, text, form="decimal", more=""):
    values = f'<w:start w:val="1"/><w:numFmt w:val="{form}"/><w:lvlText w:val="{text}"/>{more}'
    return f'<w:lvl w:ilvl="{place}">{values}</w:lvl>'


NUMBERING = (
    '<w:abstractNum w:abstractNumId="0">'
    + level(0, "Article %1", "upperRoman", '<w:pStyle w:val="H"/>')
    + level(1, "%1.%2", more="<w:isLgl/>")
    + level(2, "(%3)", "lowerLetter")
    + '</w:abstractNum><w:num w:numId="1"><w:abstractNumId w:val="0"/></w:num><w:num w:numId="2">'
    '<w:abstractNumId w:val="0"/><w:lvlOverride w:ilvl="1">'
    '<w:startOverride w:val="4"/></w:lvlOverride></w:num>'
)
STYLES = (
    '<w:style w:styleId="H"><w:name w:val="heading 1"/>'
    '<w:pPr><w:numPr><w:numId w:val="1"/></w:numPr></w:pPr></w:style>'
)


def item(text, place, list_id=1):
    return paragraph(text, f'<w:numPr><w:ilvl w:val="{place}"/><w:numId w:val="{list_id}"/></w:numPr>')


def word_book():
    def row(*cells):
        return "<w:tr>" + "".join(f"<w:tc>{paragraph(cell)}</w:tc>" for cell in cells) + "</w:tr>"

    changed = (
        "<w:r><w:t>Pay </w:t></w:r><w:del><w:r><w:delText>two</w:delText></w:r></w:del>"
        "<w:ins><w:r><w:rPr><w:b/></w:rPr><w:t>three</w:t></w:r></w:ins>"
        '<w:r><w:footnoteReference w:id="2"/></w:r>'
    )
    body = [
        paragraph("Ships", '<w:pStyle w:val="H"/>'),
        *(item("Sail first.", 1), item("Tack;", 2), item("Run.", 2), item("Rest, but see 2.9.", 1)),
        paragraph("Ports", '<w:pStyle w:val="H"/>'),
        item(changed, 1),
        item("Load by this table.", 1, list_id=2),
        f"<w:tbl>{row('Roll', 'Load')}{row('1-3', 'Fish')}</w:tbl>",
        paragraph('<w:r><w:drawing><a:blip r:embed="image"/></w:drawing></w:r>'),
    ]
    notes = f'<w:footnote w:id="2">{paragraph("Not in fog.")}</w:footnote>'
    return docx("".join(body), numbering=NUMBERING, styles=STYLES, footnotes=notes)


def test_docx(tmp_path):
    book = check(tmp_path, word_book(), "rules.docx")
    assert book.numbers == ["I", "1.1", "1.1a", "1.1b", "1.2", "II", "2.1", "2.4"]
    assert [rule.number for rule in book.edition.rules] == ["I", "II"]
    assert book.rules["2.1"].text.typed == "Pay **three**[^1]"
    text = book.rules["2.4"].text.typed
    assert "| 1-3 | Fish |" in text and "[^1]: Not in fog." in text
    assert (
        files.read_bytes(files.resolve_in_folder(tmp_path, re.search(r"!\[\]\((.*)\)", text)[1], None))
        == png()
    )
    output = run("check", tmp_path / "rules.docx").stdout
    assert "rules.docx:paragraph 5: error[unknown-rule]" in output and "1.2 Rest, but see 2.9." in output


def test_a_book_is_saved_as_markdown_to_carry_on_from(tmp_path):
    before = check(tmp_path, word_book(), "rules.docx")
    assert run("export", tmp_path / "rules.docx", "--to", "markdown", "-o", tmp_path).exit_code == 0
    after = Checked(tmp_path / "rules/markdown/rules.md")
    assert (after.numbers, after.unknown()) == (before.numbers, ["2.9"])
    assert "Not in fog." in after.edition.game.files[0].read_text("utf-8")
    assert [path.read_bytes() for path in (tmp_path / "rules/markdown").rglob("*.png")] == [png()]


def two_columns(number):
    """A page that is drawn row by row across both columns."""
    texts = [(40, 30, "Harbour, Rules of Play"), (290, 780, f"Page {number}")]
    for row in range(3):
        for side, left in enumerate((40, 310)):
            rule = f"{number}.{side * 3 + row + 1}"
            texts.append(
                (left, 80 + 40 * row, f"{rule} Every ship that is in port number {rule[::2]} must pay its")
            )
            texts.append(
                (left, 92 + 40 * row, f"toll, as rule {'9.9' if rule == '2.5' else '1.1'} says in full.")
            )
    return sorted(texts, key=lambda text: text[1])


@pytest.mark.slow
def test_a_pdf_is_read_column_by_column(tmp_path):
    book = check(tmp_path, pdf([*map(two_columns, (1, 2, 3)), None]), "rules.pdf")
    assert book.numbers == [f"{page}.{rule}" for page in (1, 2, 3) for rule in range(1, 7)]
    for number in ("1.3", "1.6"):
        sentence = (
            f"Every ship that is in port number {number[::2]} must pay its toll, as rule 1.1 says in full."
        )
        assert book.rules[number].text.typed == sentence
    assert [(each.code, each.span.position) for each in book.diagnostics] == [
        *[("left-out", "page 1")] * 2,
        ("unknown-rule", "page 2"),
        ("no-text", "page 4"),
        ("left-out", "page 4"),
    ]


@pytest.mark.slow
def test_numbers_in_the_margin_stay_with_their_rules(tmp_path):
    rows = range(1, 9)
    page = [(90, 40 * row, "Every ship that is in port must pay its toll.") for row in rows]
    book = check(tmp_path, pdf([page + [(40, 40 * row + 1, f"1.{row}") for row in rows]]), "rules.pdf")
    assert {number: rule.text.typed for number, rule in book.rules.items()} == {
        f"1.{row}": page[0][2] for row in rows
    }


@pytest.mark.slow
@pytest.mark.parametrize(
    ("suffix", "content", "said"),
    [
        ("pdf", lambda: pdf([None, None]), "no text layer"),
        (
            "pdf",
            lambda: pdf([two_columns(1)], encryption=pikepdf.Encryption(user="a", owner="b")),
            "password",
        ),
        ("pdf", lambda: b"%PDF-1.7 and no more", "damaged"),
        ("pdf", lambda: pdf([two_columns(1)] * 4), "more pages than the limit"),
        ("docx", lambda: word_book()[:300], "damaged"),
        ("docx", lambda: b"\xd0\xcf\x11\xe0" + bytes(600), "password"),
        ("docx", lambda: docx("<w:p>"), "damaged"),
        ("docx", lambda: docx(""), "no text"),
        ("docx", lambda: docx("<w:p/>" * 2000), "more elements than the limit"),
        ("docx", lambda: docx("<w:sdt>" * 200 + "</w:sdt>" * 200), "nested deeper"),
        ("docx", lambda: docx(" " * 2**20), "unpacks to more"),
        ("html", lambda: "<b>" * 3000, "more elements than the limit"),
        ("html", lambda: "<script>draw()</script>", "no text"),
        ("md", lambda: "a\n" * 3000, "more lines than the limit"),
    ],
)
def test_bad_files_are_refused(tmp_path, monkeypatch, suffix, content, said):
    for name, value in {
        "BOOK_PAGES": 3,
        "BOOK_ELEMENTS": 1000,
        "BOOK_LINES": 1000,
        "FILE_BYTES": 2**19,
    }.items():
        monkeypatch.setattr(limits, name, value)
    with pytest.raises(CardgenError) as raised:
        check(tmp_path, content(), f"rules.{suffix}")
    (error,) = raised.value.diagnostics
    assert said in error.message and error.hints


@settings(max_examples=60)
@given(st.randoms(use_true_random=False))
def test_word_xml_with_any_values_is_read_in_full(tmp_path_factory, random):
    def changed(xml):
        values = ["0", "1", "2", "8", "9", "-1", "", "x", "999999999999", "%9%1", "H", "bullet", "none"]
        return re.sub(
            r'"[^"]*"', lambda old: f'"{random.choice(values)}"' if random.random() < 0.3 else old[0], xml
        )

    body = "".join(item(f"Word{n}x goes on.", random.randrange(3), random.randrange(1, 3)) for n in range(6))
    content = docx(changed(body), numbering=changed(NUMBERING), styles=changed(STYLES))
    edition = check(tmp_path_factory.getbasetemp(), content, "changed.docx").edition
    printed = " ".join([edition.title, *(f"{r.title.typed} {r.text.typed}" for r in edition.all_rules)])
    assert re.findall(r"Word(\d)x", printed) == list("012345")
