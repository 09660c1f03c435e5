"""Pictures in a workbook, and a cell's bold and italics. XlsxWriter writes the XLSX files as Excel does."""

import base64
import io

import pdfplumber
import pypdfium2
import pytest
import xlsxwriter
import xlwt
from PIL import Image

from cardgen import files
from tests.read.tables.sheets import ods, ods_cell, ods_row, read, unzipped, zipped
from tests.read.tables.test_workbooks import xls
from tests.support import run

RED, GREEN, BLUE = (255, 0, 0), (0, 255, 0), (0, 0, 255)


def png(colour):
    Image.new("RGB", (600, 600), colour).save(saved := io.BytesIO(), "PNG")
    return saved.getvalue()


def image(colour, **options):
    return "a.png", {"image_data": io.BytesIO(png(colour)), "x_scale": 0.1, "y_scale": 0.1, **options}


def workbook(rows, edit):
    with xlsxwriter.Workbook(saved := io.BytesIO(), {"in_memory": True}) as book:
        sheet = book.add_worksheet("Deck")
        for number, row in enumerate(rows):
            sheet.write_row(number, 0, row)
        edit(sheet, book)
    return saved.getvalue()


def colours(result, folder, side=lambda card: card):
    def colour(name):
        with Image.open(files.resolve_in_folder(folder, name, None)) as picture:
            return picture.getpixel((0, 0))

    return [colour(name) if (name := side(card).get("art")) else None for card in result.cards]


ROWS = [["Name", "Art", "Text"], ["Fox", None, "Run."], ["Elk", None, "Eat."], ["Owl", None, "Look."]]


@pytest.mark.parametrize("how", ["insert_image", "embed_image"])
@pytest.mark.parametrize("heading", ["Art", "Sketch", None])
def test_a_picture_in_a_cards_row_is_its_art(tmp_path, how, heading):
    def place(sheet, book):
        getattr(sheet, how)("B4", *image(BLUE))
        getattr(sheet, how)("B2", *image(RED))

    result = read(tmp_path, workbook([["Name", heading, "Text"], *ROWS[1:]], place))
    assert (colours(result, tmp_path), result.codes) == ([RED, None, BLUE], [])
    assert [set(card) - {"art"} for card in result.cards] == [{"title", "text"}] * 3


def test_loosely_placed_pictures_find_their_rows(tmp_path):
    def place(sheet, book):
        sheet.set_default_row(60)
        sheet.insert_image("A2", *image(RED, x_offset=60))  # begins over the title
        sheet.insert_image("B2", *image(GREEN, y_offset=76))  # juts into the row above
        sheet.insert_image("E4", *image(BLUE, y_offset=45))  # hangs into the row below

    result = read(tmp_path, workbook(ROWS, place))
    assert (colours(result, tmp_path), result.codes) == ([RED, GREEN, BLUE], [])


def test_cards_may_be_only_pictures_with_pictures_on_their_backs(tmp_path):
    def place(sheet, book):
        for cell, colour in (("A2", RED), ("B2", BLUE), ("A3", GREEN), ("B3", BLUE)):
            sheet.embed_image(cell, *image(colour))

    result = read(tmp_path, workbook([["Front", "Back"]], place))
    assert (colours(result, tmp_path), result.codes) == ([RED, GREEN], [])
    assert colours(result, tmp_path, lambda card: card["back"]) == [BLUE, BLUE]


def test_every_picture_and_text_box_that_is_not_printed_is_named(tmp_path):
    def place(sheet, book):
        for cell in ("D1", "B2", "E2", "B9"):
            sheet.insert_image(cell, *image(RED))
        sheet.insert_textbox("G3", "Too strong?")

    result = read(tmp_path, workbook(ROWS, place))
    assert [each.span.position for each in result.found if each.code == "unread-picture"] == [
        "Deck!E2",
        "Deck!B9",
    ]
    assert "above the header are not printed: D1." in result.note
    assert "Text boxes are not printed: G3." in result.note


@pytest.mark.parametrize("content", [b"\1\0\0\0 EMF", b""])
def test_a_picture_that_cannot_be_printed_is_reported(tmp_path, content):
    parts = unzipped(workbook(ROWS, lambda sheet, book: sheet.insert_image("B2", *image(RED))))
    assert read(tmp_path, zipped(parts | {"xl/media/image1.png": content})).codes == ["unread-picture"]


def frame(inside):
    drawn = f'<draw:frame svg:y="0.1cm" svg:height="2cm">{inside}</draw:frame>'
    return f"<table:table-cell>{drawn}</table:table-cell>"


def test_pictures_in_ods_and_flat_ods(tmp_path):
    inline = (
        f"<office:binary-data>{base64.encodebytes(png(BLUE) + bytes(300_000)).decode()}</office:binary-data>"
    )
    rows = (
        ods_row("Name", "Art"),
        ods_row("Fox", frame('<draw:image xlink:href="Pictures/1.png"><text:p/></draw:image>' * 2)),
        ods_row("Owl", frame(f"<draw:image>{inline}</draw:image>")),
    )
    result = read(tmp_path, zipped(unzipped(ods(*rows)) | {"Pictures/1.png": png(RED)}))
    assert (colours(result, tmp_path), result.codes) == ([RED, BLUE], [])
    on_page = f"<table:shapes><draw:frame><draw:image>{inline}</draw:image></draw:frame></table:shapes>"
    assert read(tmp_path, ods(on_page, rows[0], rows[2])).codes == ["unread-picture"]


def test_pictures_are_read_where_the_cache_cannot_be_written(tmp_path, monkeypatch):
    (tmp_path / "file").touch()
    monkeypatch.setenv("CARDGEN_CACHE", str(tmp_path / "file"))
    monkeypatch.setenv("CARDGEN_PICTURE_STORE", "")
    result = read(tmp_path, workbook(ROWS, lambda sheet, book: sheet.insert_image("B2", *image(RED))))
    assert colours(result, tmp_path)[0] == RED


def test_emphasis_in_xlsx(tmp_path):
    def style(sheet, book):
        bold, italic = book.add_format({"bold": True}), book.add_format({"italic": True})
        struck = book.add_format({"font_strikeout": True})
        sheet.write_row(0, 0, ["Name", "Text", "Power", "Rarity"], bold)
        sheet.write_column(1, 0, ["Fox", "Elk", "Owl", "Yak"], bold)
        sheet.write_rich_string("B2", bold, "Flying: ", "draw ", struck, "one", " two.")
        sheet.write("B3", "Slow.\n\nVery slow.", italic)
        sheet.write_rich_string("B4", "Pay [", bold, "coin", "] or ", italic, "un", "tap.")
        sheet.write("B5", "Plain.")
        sheet.write("C2", 3, bold)
        sheet.write("D2", "Rare", bold)
        sheet.write("D3", "Common")

    assert read(tmp_path, workbook([], style)).cards == [
        {"title": "Fox", "text": "<b>Flying:</b> draw <s>one</s> two.", "Power": "3", "Rarity": "Rare"},
        {"title": "Elk", "text": "<i>Slow.</i>\n\n<i>Very slow.</i>", "Rarity": "Common"},
        {"title": "Owl", "text": "Pay [coin] or <i>un</i>tap."},
        {"title": "Yak", "text": "Plain."},
    ]


def test_emphasis_in_ods(tmp_path):
    styles = "".join(
        f'<style:style style:name="{name}" {parent}><style:text-properties {text}/></style:style>'
        for name, parent, text in [
            ("b", "", 'fo:font-weight="bold"'),
            ("i", "", 'fo:font-style="italic"'),
            ("child", 'style:parent-style-name="i"', ""),
            ("upright", "", 'fo:font-style="normal"'),
        ]
    )
    rows = (
        ods_row("Name", "Text"),
        ods_row("Fox", '<text:span text:style-name="b">Run</text:span> now.'),
        ods_row(
            "Owl",
            ods_cell('So <text:span text:style-name="upright">wise</text:span>', 'table:style-name="child"'),
        ),
    )
    assert [card["text"] for card in read(tmp_path, ods(*rows, before=styles)).cards] == [
        "<b>Run</b> now.",
        "<i>So</i> wise",
    ]


def test_emphasis_in_xls(tmp_path):
    def style(sheet):
        sheet.write_rich_text(1, 1, ["Do ", ("not", xlwt.easyfont("bold on")), (" run.", xlwt.Font())])
        sheet.write(2, 1, "Look.", xlwt.easyxf("font: italic on"))

    cards = read(tmp_path, xls([["Name", "Text"], ["Fox"], ["Owl"]], style)).cards
    assert [card["text"] for card in cards] == ["Do <b>not</b> run.", "<i>Look.</i>"]


@pytest.mark.slow
def test_the_pdf_has_the_picture_and_the_bold_word_and_follows_a_new_picture(tmp_path):
    for colour in (RED, BLUE):

        def fill(sheet, book, colour=colour):
            sheet.embed_image("B2", *image(colour))
            sheet.write_rich_string("C2", book.add_format({"bold": True}), "Q", " runs.")

        (tmp_path / "deck.xlsx").write_bytes(workbook(ROWS[:2], fill))
        assert run("build", tmp_path / "deck.xlsx", "-o", tmp_path / "out", "--strict").exit_code == 0
        (path,) = (tmp_path / "out").rglob("cards.pdf")
        with pypdfium2.PdfDocument(path) as pdf:
            counts = {rgb: n for n, rgb in pdf[0].render(1).to_pil().convert("RGB").getcolors(10**6)}
        assert counts[colour] > 2000
    with pdfplumber.open(path) as pdf:
        fonts = {char["text"]: char["fontname"] for char in pdf.pages[0].chars}
    assert "Bold" in fonts["Q"] and "<" not in fonts


def test_a_picture_at_an_impossible_offset_is_damage(tmp_path):
    parts = unzipped(workbook(ROWS, lambda sheet, book: sheet.insert_image("B2", *image(RED))))
    drawing = parts["xl/drawings/drawing1.xml"].replace(b"rowOff>0<", b"rowOff>" + b"9" * 400 + b"<")
    assert read(tmp_path, zipped(parts | {"xl/drawings/drawing1.xml": drawing})).codes == ["bad-workbook"]
