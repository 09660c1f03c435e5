"""Reads the cut files back with other people's libraries, and holds them against the PDF's pixels."""

from dataclasses import replace

import ezdxf
import pytest
from ezdxf.path import make_path
from PIL import ImageChops
from shapely import LineString, Polygon, box, union_all
from svgelements import SVG, Path

from cardgen.diagnostics import Report
from cardgen.export.cut import write_cut_files
from cardgen.impose.box import BoxSize, plan_box
from cardgen.impose.sheets import plan_sheets, write_sheets
from cardgen.model.options import PrintOptions
from cardgen.model.outlines import Outline
from cardgen.model.sizes import Size
from tests.impose.faces import picture, piece_cards, read_pages

pytestmark = pytest.mark.slow
SHAPES = ["square", "circle", "hex", "triangle", "rounded", "divider"]


def read_svg(path):
    """Each layer's lines, in millimetres from the top left."""
    svg, scale = SVG.parse(str(path), ppi=96), 25.4 / 96
    return {
        name: [
            LineString(
                [
                    tuple(scale * part for part in segment.point(step / 24))
                    for segment in list(shape)[1:]
                    for step in range(25)
                ]
            )
            for shape in svg.get_element_by_id(name)
            if isinstance(shape, Path)
        ]
        for name in ("cut", "fold")
    }


def read_dxf(path, height):
    drawing = ezdxf.readfile(path)
    assert (drawing.audit().errors, drawing.header["$INSUNITS"]) == ([], ezdxf.units.MM)
    return {
        name: [
            LineString([(point.x, height - point.y) for point in make_path(entity).flattening(0.002)])
            for entity in drawing.modelspace().query(f'*[layer=="{name}"]')
        ]
        for name in ("cut", "fold")
    }


def read_both(folder, stem, page):
    svg, dxf = read_svg(folder / f"{stem}.svg"), read_dxf(folder / f"{stem}.dxf", page.height)
    for name in svg:
        assert all(a.hausdorff_distance(b) < 0.02 for a, b in zip(svg[name], dxf[name], strict=True))
    return svg


def exported(folder, cards, options):
    write_sheets(cards, options, folder / "pieces.pdf", Report(), title="")
    write_cut_files(plan_sheets([card.item for card in cards], options, Report()), folder, "pieces")
    [page] = read_pages(folder / "pieces.pdf")
    return page, read_both(folder, "pieces-1", page)


@pytest.mark.parametrize("shape", SHAPES)
def test_cuts_are_true_to_size_and_lie_on_the_printed_pieces(tmp_path, shape):
    outline = Outline.of(shape, Size(30, 30), tab="left")
    cards = piece_cards(tmp_path, ("a", outline, 7, False))
    page, layers = exported(tmp_path, cards, PrintOptions(marks="silhouette", bleed=1))
    cuts = [Polygon(line.coords) for line in layers["cut"]]
    assert layers["fold"] == []
    for cut, face in zip(cuts, page.faces, strict=True):
        assert cut.area == pytest.approx(Polygon(outline.cut.points()).area, rel=0.002)
        assert box(*cut.bounds).centroid.coords[0] == pytest.approx((face.x, face.y), abs=0.02)
    image = picture(tmp_path / "pieces.pdf", pixels_per_mm=8)
    for cut in cuts:  # the bleed follows the cut
        inked = cut.buffer(0.7).exterior
        points = (inked.interpolate(step / 40, normalized=True) for step in range(40))
        assert all(image.getpixel((int(p.x * 8), int(p.y * 8))) != (255, 255, 255) for p in points)


def test_a_sheet_carries_silhouettes_marks_clear_of_the_pieces(tmp_path):
    cards = piece_cards(tmp_path, ("a", Outline.of("square", Size(40, 40)), 20, False))
    page, layers = exported(tmp_path, cards, PrintOptions(marks="silhouette"))
    image = ImageChops.invert(picture(tmp_path / "pieces.pdf", pixels_per_mm=10))

    def ink(*area):
        left, top, right, bottom = image.crop([round(10 * side) for side in area]).getbbox()
        return [area[0] + left / 10, area[1] + top / 10, area[0] + right / 10, area[1] + bottom / 10]

    right, bottom = page.width - 10, page.height - 10
    assert ink(0, 0, 16, 16) == pytest.approx([10, 10, 15, 15], abs=0.15)
    assert ink(right - 25, 0, page.width, 11) == pytest.approx([right - 20, 9.85, right + 0.15, 11], abs=0.2)
    assert ink(0, bottom - 25, 11, page.height) == pytest.approx(
        [9.85, bottom - 20, 11, bottom + 0.15], abs=0.2
    )
    assert box(13, 13, right - 3, bottom - 3).contains(union_all(layers["cut"]))


def test_folds_are_on_a_layer_of_their_own(tmp_path):
    [card] = piece_cards(tmp_path, ("a", Outline.of("standee", Size(25, 36)), 1, False))
    page, layers = exported(tmp_path, [replace(card, count=2)], PrintOptions())
    assert (len(layers["cut"]), len(layers["fold"])) == (2, 6)
    for fold in layers["fold"]:
        assert any(line == pytest.approx(fold.bounds, abs=0.02) for line in page.black_lines)


def test_the_box_has_the_same_arcs_in_both_formats(tmp_path):
    [section] = plan_box(BoxSize(65, 90, 20), PrintOptions(), None, Report())
    write_cut_files([section], tmp_path, "box")
    layers = read_both(tmp_path, "box-1", section.paper.page)
    assert Polygon(layers["cut"][0].coords).area == pytest.approx(
        Polygon(section.sheets[0].layout.cuts[0].points()).area, rel=1e-4
    )
    assert len(layers["fold"]) == 12
