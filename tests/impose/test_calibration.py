"""Plays a printer whose backs drift, and a user who holds the sheet to the light."""

import math
import re

import pdfplumber
import pytest
from PIL import ImageChops

from cardgen.diagnostics import CardgenError, Report
from cardgen.impose.calibration import write_calibration
from cardgen.impose.sheets import write_sheets
from cardgen.model.options import PrintOptions
from cardgen.model.sizes import PAPERS, POINTS_PER_MM, Size, parse_offset
from tests.impose.faces import picture, poker_cards, read_pages

pytestmark = pytest.mark.slow


def seen_from_behind(x, y, page, flip):
    if (page.height > page.width) == (flip == "long"):
        return page.width - x, y
    return x, page.height - y


def labels(path):
    """The numbers on side 2, each with the place where it starts."""
    found, previous = [], None
    with pdfplumber.open(path) as pdf:
        page = pdf.pages[1]
        for char in page.chars:
            a, b, _, _, x, y = char["matrix"]
            if previous is None or math.dist((x, y), previous) > 0.1:
                found.append(["", (x / POINTS_PER_MM, (page.height - y) / POINTS_PER_MM)])
            found[-1][0] += char["text"]
            previous = x + a * char["adv"], y + b * char["adv"]
    return [(text, place) for text, place in found if re.fullmatch(r"-?[\d.]+", text)]


def read_against_the_light(path, flip, drift):
    front, back = read_pages(path)
    readings = []
    for axis in (0, 1):
        line = max(front.black_lines, key=lambda line: line[3 - axis] - line[1 - axis])
        ends = [seen_from_behind(*end, front, flip) for end in (line[:2], line[2:])]
        steps = [step for step in back.black_lines if step[axis] == step[axis + 2]]
        step = min(steps, key=lambda step: abs(step[axis] + drift[axis] - ends[0][axis]))
        middle = (step[0] + step[2]) / 2, (step[1] + step[3]) / 2
        assert min(end[1 - axis] for end in ends) < middle[1 - axis] < max(end[1 - axis] for end in ends)
        readings.append(min(labels(path), key=lambda label: math.dist(label[1], middle))[0])
    return "{}mm,{}mm".format(*readings)


@pytest.mark.parametrize("flip", ["long", "short"])
@pytest.mark.parametrize("bleed", [None, 3], ids=["portrait", "landscape"])
@pytest.mark.parametrize("drift", [(1.5, -0.75), (-3.9, 2.1)])
def test_the_number_read_off_cancels_the_drift(tmp_path, flip, bleed, drift):
    test_sheet, sheets = tmp_path / "calibration.pdf", tmp_path / "cards.pdf"
    assert f"{flip} edge" in write_calibration(PrintOptions(flip=flip, bleed=bleed), test_sheet)
    typed = parse_offset(read_against_the_light(test_sheet, flip, drift))
    options = PrintOptions(flip=flip, bleed=bleed, back_offset=typed)

    write_sheets(poker_cards(tmp_path, "abcd"), options, sheets, Report(), title="")
    front, back = read_pages(sheets)
    assert read_pages(test_sheet)[0][:2] == front[:2]
    for near, far in zip(front.faces, back.faces, strict=True):
        printed = far.x + drift[0], far.y + drift[1]
        assert printed == pytest.approx(seen_from_behind(near.x, near.y, front, flip), abs=0.125)

    write_calibration(options, test_sheet)
    assert read_against_the_light(test_sheet, flip, drift) == "0mm,0mm"


@pytest.mark.parametrize("paper", PAPERS)
def test_the_rulers_are_true_and_all_is_inside_the_margin(tmp_path, paper):
    path = tmp_path / "calibration.pdf"
    write_calibration(PrintOptions(paper=PAPERS[paper]), path)
    assert {100, 101.6} <= {round(right - left, 2) for left, _, right, _ in read_pages(path)[0].black_lines}
    for number in (0, 1):
        image = picture(path, number, 2)
        left, top, right, bottom = ImageChops.invert(image).getbbox()
        assert min(left, top, image.width - right, image.height - bottom) >= 5 * 2 - 1


def test_small_paper_is_refused(tmp_path):
    with pytest.raises(CardgenError, match="paper-too-small"):
        write_calibration(PrintOptions(paper=Size(100, 150)), tmp_path / "calibration.pdf")
