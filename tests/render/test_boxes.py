"""The contract with WeasyPrint: each attribute of the adapter, against a real layout with known answers."""

import io
import math
import re
from pathlib import Path

import pdfplumber
import pikepdf
import pytest

from cardgen.render import boxes, weasy
from cardgen.render.boxes import Box, Document, Page, Raster, Rectangle, Transform
from tests.render.printing import SQUARE, picture

pytestmark = pytest.mark.slow

HTML = """
<style>
  @page {size: 400px 900px; margin: 10px; background: red; @top-left {content: "Head"}}
  body, p {margin: 0; font: 10px/20px serif}
  #framed {position: absolute; left: 5px; top: 7px; width: 100px; height: 50px;
           margin: 1px; border: 2px solid; padding: 4px; overflow: hidden}
  #generated::before {content: "x"}
  img {display: block}
</style>
<div id="plain" class="one two"><p id="words">One <b id="bold">two</b><br>three</p>
<p id="framed">Far</p></div>
<p id="generated"></p>
<div id="flex" style="display: flex"><p id="item">a</p></div>
<div style="display: grid"><p id="cell">a</p></div>
<table id="table"><tr><td>a</td></tr></table>
<p id="float" style="float: right; letter-spacing: -0.2em">a</p>
<p id="capped" style="max-height: 30px; white-space: nowrap; hyphens: auto; visibility: hidden">a</p>
<p id="stretched" style="position: absolute; top: 0; bottom: 0">a</p>
<p id="turned" style="transform: translate(3px, 4px) scale(2); transform-origin: -10px 0; columns: 2">a</p>
<p id="ellipsis" style="width: 9px; white-space: nowrap; overflow: hidden; text-overflow: ellipsis">Longer</p>
<p id="clamped" style="width: 9px; max-lines: 1">a b c d e f</p>
<img id="raster" src="a.png" style="width: 40px; height: 40px; object-fit: contain">
<img id="drawing" src="a.svg" style="width: 8px">
<svg id="lettered" width="9" height="9"><text y="9">a</text></svg>
<p id="ground" style="background: url(a.png) 0 0 / 20px">a</p>
<p id="masked" style="mask-border: url(a.png) 1">a</p>
<p id="edged" style="border: 1px solid; border-image: url(a.png) 1">a</p>
<h2 id="marked" style="bookmark-state: closed"><a href="#plain">In</a></h2>
<p><a href="https://example.invalid/a">a</a> <a href="https://example.invalid/b">b</a> \U0010fffd</p>
<p style="break-before: page">Second<i style="float: footnote">Note</i></p>
"""


@pytest.fixture(scope="module")
def document(tmp_path_factory):
    return lay_out(tmp_path_factory.mktemp("boxes"))


def lay_out(folder):
    (folder / "a.png").write_bytes(picture((80, 60)))
    (folder / "a.svg").write_text(SQUARE.format("red"))
    return Document(weasy.load().HTML(string=HTML, base_url=f"{folder}/").render())


def find(page, name):
    if name.startswith('"'):
        return next(box for box in page.box.descendants() if box.text == name.strip('"'))
    name, *path = name.split("/")
    box = next(box for box in page.content.descendants() if box.element.get("id") == name)
    for place in path:
        box = box.children[int(place)]
    return box


# An attribute, a box, and the value that it must have there.
VALUES = [
    ("text", "bold/0", "two"),
    ("text", "bold", ""),
    ("tag", "bold", "b"),
    ("tag", "generated/0/0", "p::before"),
    ("x", "framed", 5 + 10),
    ("y", "framed", 7 + 10),
    ("width", "framed", 100),
    ("height", "framed", 50),
    ("margin_width", "framed", 114),
    ("max_height", "capped", 30),
    ("max_height", "plain", math.inf),
    ("baseline", '"two"', pytest.approx(23.5, abs=1.5)),
    ("content_area", "framed", (22, 24, 122, 74)),
    ("padding_area", "framed", (18, 20, 126, 78)),
    ("border_area", "framed", (16, 18, 128, 80)),
    ("transform", "plain", None),
    ("font_size", '"two"', 10),
    ("letter_spacing", "plain", 0),
    ("letter_spacing", "float", -2),
    ("font_family", '"two"', "serif"),
    ("white_space", "capped", "nowrap"),
    ("white_space", "plain", "normal"),
]
# A question, a box of which it is true, and one of which it is false.
QUESTIONS = [
    ("is_text", '"two"', "bold"),
    ("is_line", "words/0", "words"),
    ("is_inline", "bold", "words/0"),
    ("is_block", "framed", "flex"),
    ("is_flex", "flex", "plain"),
    ("is_table", "table/0", "table"),
    ("is_table_cell", "table/0/0/0/0", "table/0/0/0"),
    ("is_table_wrapper", "table", "table/0"),
    ("is_picture", "raster", "ground"),
    ("is_lettered_drawing", "lettered", "drawing"),
    ("is_absolute", "framed", "float"),
    ("is_floated", "float", "framed"),
    ("is_flex_or_grid_item", "item", "flex"),
    ("is_flex_or_grid_item", "cell", "plain"),
    ("hyphenates", "capped", "plain"),
    ("is_visible", "plain", "capped"),
    ("clips", "framed", "plain"),
    ("has_columns", "turned", "plain"),
    ("has_own_height", "framed", "capped"),
    ("has_own_height", "stretched", "plain"),
    ("is_truncated", "ellipsis", "framed"),
    ("is_truncated", "clamped", "words"),
]


@pytest.mark.parametrize(("attribute", "name", "expected"), VALUES)
def test_a_box_has_the_value_that_its_style_gives(document, attribute, name, expected):
    assert getattr(find(document.pages[0], name), attribute) == expected


@pytest.mark.parametrize(("attribute", "yes", "no"), QUESTIONS)
def test_a_box_says_what_it_is(document, attribute, yes, no):
    page = document.pages[0]
    assert (getattr(find(page, yes), attribute), getattr(find(page, no), attribute)) == (True, False)


def test_the_tree_holds_positioned_boxes_too(document):
    plain = find(document.pages[0], "plain")
    assert [child.element.get("id") for child in plain.children] == ["words", "framed"]
    assert [child.element.get("id") for child in plain.in_flow] == ["words"]
    assert [box.text for box in plain.descendants() if box.text] == ["One ", "two", "three", "Far"]
    assert plain.all_text() == "One two three Far"
    assert plain.has_class("two") and not plain.has_class("tw")


def test_a_transform_maps_points_as_css_does(document):
    box = find(document.pages[0], "turned")
    assert box.transform.apply(5, box.y + 1) == pytest.approx((13, box.y + 6))
    quarter_turn = Transform(0, 1, -1, 0, 0, 0)
    assert Transform(1, 0, 0, 1, 2, 0).then(quarter_turn).apply(1, 0) == (0, 3)
    assert Rectangle(0, 0, 2, 1).through(quarter_turn) == (-1, 0, 0, 2)


def test_images_have_their_pixels_and_their_size_on_the_page(document):
    names = ("raster", "ground", "drawing", "edged")
    [raster], [ground], [drawing], [edge] = (find(document.pages[0], name).images for name in names)
    assert (raster.pixels, raster.size, ground.size) == ((80, 60), (40, 30), (20, 15))
    assert raster.identity == ground.identity == edge.identity != drawing.identity
    assert find(document.pages[0], "masked").images == [edge]
    assert drawing.pixels is None and find(document.pages[0], "plain").images == []


def test_a_page_has_its_size_margins_and_anchors(document):
    first, second = document.pages
    assert (first.width, first.height, first.box.content_area) == (400, 900, (10, 10, 390, 890))
    assert second.content.all_text() == "Second1" and not second.content.is_page_margin
    assert [box.all_text() for box in second.box.children if box.is_page_margin] == ["Head"]
    assert second.footnotes.all_text() == "1. Note" and first.footnotes is None
    assert first.anchors["framed"] == (16, 18, 128, 80)


def test_one_box_can_have_a_page_to_itself(document):
    first = document.pages[0]
    alone = document.with_pages([first.with_only(find(first, "words"), 200, 100)])
    with pdfplumber.open(io.BytesIO(alone.write())) as pdf:
        [page] = pdf.pages
        assert (page.width, page.height, page.extract_text().split()) == (150, 75, ["One", "two", "three"])
        assert page.rects == page.annots == []


def test_writing_drops_the_links_asked_and_finds_missing_characters(document):
    with pikepdf.open(io.BytesIO(document.write(without_links_to=["https://example.invalid/a"]))) as pdf:
        assert [str(link.A.URI) for link in pdf.pages[0].Annots if "/A" in link] == [
            "https://example.invalid/b"
        ]
    assert document.missing_characters == {"\U0010fffd"}


def test_a_picture_can_be_replaced(tmp_path):
    page, small = lay_out(tmp_path).pages[0], Raster("small", picture((8, 6)))
    for box in (find(page, name) for name in ("raster", "ground")):
        box.replace_image(box.images[0].identity, small)
    assert [(each.pixels, each.size) for each in find(page, "raster").images] == [((8, 6), (40, 30))]
    assert [(each.pixels, each.size) for each in find(page, "ground").images] == [((8, 6), (20, 15))]


def test_every_attribute_has_a_contract_test():
    source = Path(__file__).read_text(encoding="utf-8")
    names = {
        name
        for kind in (Box, Page, Document, boxes.FlowStep)
        for name in vars(kind)
        if not name.startswith("_")
    }
    assert {name for name in names if not re.search(rf'[."]{name}\b', source)} == set()


def test_a_renamed_class_raises(document, monkeypatch):
    monkeypatch.delattr("weasyprint.formatting_structure.boxes.LineBox")
    monkeypatch.setattr(boxes, "_classes", boxes._Classes)
    with pytest.raises(AttributeError, match="LineBox"):
        Box(object())


def test_a_renamed_attribute_raises(document, monkeypatch):
    monkeypatch.delattr("weasyprint.formatting_structure.boxes.Box.is_table_wrapper")
    with pytest.raises(AttributeError, match="is_table_wrapper"):
        _ = find(document.pages[0], "plain").is_table_wrapper


def test_links_and_bookmarks(document):
    first = document.pages[0]
    (mark,) = first.bookmarks
    assert (mark.level, mark.label, mark.closed) == (2, "In", True)
    assert (mark.x, mark.y) == first.anchors["marked"][:2]
    assert first.link_targets == ["plain"]
    document.keep_links_to(["elsewhere"])
    assert "elsewhere" in document.pages[-1].anchors


FLOW = """
<style>@page {size: 200px 100px; margin: 0}
body, p {margin: 0; font: 10px/20px serif; orphans: 1; widows: 1}</style>
<div data-flow><p id="a" style="break-after: avoid">a</p><p id="b">b<i style="float: footnote">note</i></p>
<p id="tall" style="break-inside: avoid">1<br>2<br>3<br>4</p><p id="long">5<br>6<br>7</p></div>
"""


def test_a_flow_can_be_laid_out_in_another_order():
    seen, order = [], []

    def lay_out(step):
        if not order:
            a, b, tall, long = step.blocks
            order.extend([a, b, long, tall])
            seen.append((step.element.tag, step.is_trial, step.are_tied(a, b), step.are_tied(b, tall)))
            seen.append(step.attempt(step.blocks))
        seen.append(step.attempt(order))

    with boxes.stepping_into_flows("data-flow", lay_out):
        pages = Document(weasy.load().HTML(string=FLOW).render()).pages
    assert seen[0] == ("div", False, True, False)
    assert seen[1][:3] == (False, 2, False) and 20 < seen[1].gap < 40
    assert seen[2][:3] == (False, 2, True) and seen[-1].stop is None
    assert "".join(page.content.all_text() for page in pages).replace(" ", "") == "ab15671234"
    assert "".join(page.box.all_text() for page in pages).count("note") == 1
    assert Document(weasy.load().HTML(string=FLOW).render()).pages[1].content.all_text().startswith("1 2")


def test_balancing_columns_is_a_trial():
    trials = []

    def lay_out(step):
        trials.append(step.is_trial)
        step.attempt(step.blocks)

    with boxes.stepping_into_flows("data-flow", lay_out):
        weasy.load().HTML(
            string='<div style="columns: 2"><div data-flow><p>a</p><p>b</p></div></div>'
        ).render()
    assert (trials[0], trials[-1]) == (False, True)
