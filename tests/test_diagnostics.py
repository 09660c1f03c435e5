"""Diagnostics as the caches store them."""

import json
from dataclasses import astuple

import pytest

from cardgen import codes
from cardgen.diagnostics import Diagnostic, Hint, Span


@pytest.mark.parametrize("span", [None, Span("cards.xlsx", 3, 2, 5, "Goals")])
def test_a_stored_diagnostic_comes_back_with_its_places(span):
    hints = (Hint("Shorten it."), Hint("It is set here.", Span("game.yaml", 7)))
    diagnostic = Diagnostic("warning", codes.OVER_LIMIT, "It is long.", span, hints)
    restored = Diagnostic.from_stored(json.loads(json.dumps(astuple(diagnostic))))
    assert restored == diagnostic
    assert str(restored) == str(diagnostic)
