"""The summary as reference cards and as a stand."""

import re

import pdfplumber
import pytest

import cardgen
from tests.render.booklet.books import SENTENCE, edition

pytestmark = pytest.mark.slow

MM = 72 / 25.4


def built(folder, lines, **options):
    listed = [{"title": "Move", "summary": f"{SENTENCE} m{n}m"} for n in range(lines)]
    cards = [{"title": "Fog", "print": {"size": "tarot"}}]
    edition(folder, {"id": "h", "print": options, "cards": cards, "rules": listed})
    cardgen.build(folder, output=folder / "out", strict=True)
    return folder / "out" / "h"


def test_each_player_gets_every_line_on_two_sided_cards_of_the_decks_size(tmp_path):
    with pdfplumber.open(built(tmp_path, 24, summary="cards", players=2) / "summary-cards.pdf") as pdf:
        fronts, backs = (page.extract_words(extra_attrs=["size"]) for page in pdf.pages)
    marks = [word for word in fronts + backs if re.fullmatch(r"m\d+m", word["text"])]
    assert sorted(word["text"] for word in marks) == sorted(f"m{n}m" for n in [*range(24)] * 2)
    assert min(word["size"] for word in marks) >= 6.5
    first, second = (word for word in fronts if word["text"] == "m0m")
    step = max(abs(first["x0"] - second["x0"]), abs(first["top"] - second["top"]))
    assert step == pytest.approx(70 * MM, abs=1)


def test_a_short_summary_is_on_both_faces_of_the_stand(tmp_path):
    with pdfplumber.open(built(tmp_path, 3, summary="stand") / "summary-stand.pdf") as pdf:
        (page,) = pdf.pages
        near, far = sorted((char for char in page.chars if char["text"] == "0"), key=lambda c: -c["top"])
        folds = sorted(line["top"] / page.height for line in page.lines if line["width"] > 590)
    assert folds == pytest.approx([0.1, 0.5, 0.9], abs=0.001)
    assert near["matrix"][0] == -far["matrix"][0] > 0
    assert near["x0"] + far["x1"] == pytest.approx(page.width, abs=0.5)
