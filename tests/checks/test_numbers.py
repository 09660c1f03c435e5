import cardgen
from tests.support import codes, diagnostics_of


def test_a_doubled_number_is_shown_at_both_numbers(tmp_path):
    game = """\
    cards:
      - {title: A, number: 7}
      - {title: B, number: 7}
    rules:
      - title: Tolls
        number: 4.2
      - title: Ports
        number: 4.2
    """
    places = [(each.span[1:3], each.hints[0].span[1:3]) for each in diagnostics_of(tmp_path, game)]
    assert places == [((3, 24), (2, 24)), ((8, 13), (6, 13))]


def test_a_second_part_is_one_warning_and_a_pasted_one_is_errors(tmp_path):
    def part(word):
        return "".join(f"## 1.{n} {word} {'ABCDE'[n]}x\nText.\n" for n in range(1, 5))

    book = tmp_path / "rules.md"
    book.write_text(part("Basic") + part("Advanced"))
    assert [(each.code, each.span.line) for each in cardgen.check(book)] == [("numbering-restarts", 9)]
    book.write_text(part("Basic") * 2)
    assert codes(cardgen.check(book)) == ["duplicate-number"] * 4


def test_a_doubled_number_that_may_be_misread_is_a_warning(tmp_path):
    books = {
        "a.html": "<h2>1.1 Ships</h2>Sail.<h2>1.1 Ports</h2>Pay.",
        "b.md": "## 1.1 Ships\n## 1.1 Ports\nPay.",
    }
    for name, text in books.items():
        (tmp_path / name).write_text(text)
        (found,) = cardgen.check(tmp_path / name)
        assert (found.code, found.severity) == ("duplicate-number", "warning")


def test_a_doubled_number_that_nobody_typed_says_where_it_came_from(tmp_path):
    book = {"rules.md": "## 1 Setup\nDeal.\n\n## 2 Turns\nDraw.\n"}
    for number, explained in (("", True), (", number: 1", False)):
        game = f"include: [rules.md]\nrules: [{{title: Components{number}}}]\n"
        [found] = diagnostics_of(tmp_path, game, book)
        assert (found.code, "`number: none`" in found.hints[-1].message) == ("duplicate-number", explained)
