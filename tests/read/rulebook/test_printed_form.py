"""What a book's titles, chapters and text become, where its file was made for another program."""

import pytest

from cardgen.render.booklet.outline import contents
from tests.read.rulebook.books import check, pdf


@pytest.mark.parametrize(
    ("typed", "kept", "named"),
    [
        ("\\newpage", "", "\\newpage"),
        ('<img src="https://example.org/a.png">', "", '<img src="https://example.org/a.png">'),
        ("[[toc]]", "", "[[toc]]"),
        ("<page-break>", "", "<page-break>"),
        ("<style>\np { color: red }\n</style>", "", "<style>"),
        ("<version>Second edition", "Second edition", "<version>"),
        ("Pay <cost>two</cost> coins.", "Pay two coins.", "<cost>"),
    ],
)
def test_another_programs_marks_are_left_out_and_named(tmp_path, typed, kept, named):
    book = check(tmp_path, f"## 1.1 Ships\nSail.\n\n{typed}\n")
    assert book.rules["1.1"].text.typed == f"Sail.\n\n{kept}".strip()
    [note] = book.diagnostics
    assert (note.message, note.span.line) == (f"`{named}` is left out (1 time).", 4)


@pytest.mark.parametrize(
    "typed", ["Roll <d6>.", "<player> moves.", "<name>", "Type `<a-b>x</a-b>`.", "```\n\\newpage\n```"]
)
def test_blanks_and_code_are_kept(tmp_path, typed):
    book = check(tmp_path, f"## 1.1 Ships\n{typed}\n")
    assert (book.rules["1.1"].text.typed, book.diagnostics) == (typed, [])


def test_text_after_a_mark_keeps_its_place(tmp_path):
    line = "Pay <cost>two</cost>, and see 1.2."
    [error] = check(tmp_path, f"## 1.1 Ships\n{line}").of("error")
    assert error.span.column == line.index("1.2") + 1


def test_an_introduction_does_not_hold_the_whole_book(tmp_path):
    chapters = "".join(f"<h2>{n}.0 Part</h2>" for n in (1, 2, 3))
    book = check(tmp_path, f"<title>Harbour</title><h1>Introduction</h1>Hi.{chapters}", "a.html")
    assert book.edition.title == "Harbour"
    assert [rule.number for rule in book.edition.rules] == ["", "1.0", "2.0", "3.0"]


@pytest.mark.parametrize(("outer", "title"), [("Harbour - Rules", "Harbour - Rules"), ("My site", "RULES")])
def test_a_web_pages_title_is_taken_if_it_adds_to_the_heading(tmp_path, outer, title):
    book = check(tmp_path, f"<title>{outer}</title><h1>RULES</h1><h2>1.1 Ships</h2>Sail.", "a.html")
    assert book.edition.title == title


def test_an_empty_table_of_contents_is_left_out(tmp_path):
    book = check(tmp_path, "# Harbour\n## Contents\n[TOC]\n## Ships\nSail.")
    assert [rule.title.typed for rule in book.edition.rules] == ["Ships"]
    assert [each.code for each in book.diagnostics] == ["left-out"] * 2


def test_a_remark_or_half_a_quotation_is_no_title(tmp_path):
    book = check(
        tmp_path, "1.1 Tolls: Pay.\n\n1.2 Exception: Not twice.\n\n1.3 Each play of ‘The Fog\nCard’ is free."
    )
    assert [rule.title.typed for rule in book.rules.values()] == ["Tolls", "", ""]


def test_the_contents_leave_out_titles_that_lie_deep_under_untitled_rules(tmp_path):
    chapters = (
        f"## {n} Part\n{n}.1 Pay it.\n\n{n}.1.1 Sail it.\n\n{n}.1.1.1 Fog: Wait.\n\n" for n in range(1, 5)
    )
    book = check(tmp_path, "".join(chapters))
    assert book.rules["1.1.1.1"].title.typed == "Fog"
    assert [entry.number for entry in contents(book.edition)] == ["1", "2", "3", "4"]


@pytest.mark.slow
def test_a_shadow_is_not_read_as_a_second_word(tmp_path):
    text = [(40, 70, "1.1 Every ship that is in port must pay, pay and pay its toll.")]
    page = [
        (40, 40, "Harbour Rules"),
        *text,
        *((40, 90 + 12 * n, f"Text {n}.") for n in range(8)),
        (41, 41, "Harbour Rules"),
    ]
    book = check(tmp_path, pdf([page]), "rules.pdf")
    assert book.edition.title == "Harbour Rules"
    assert "pay, pay and pay" in book.rules["1.1"].text.typed
