import pytest

from tests.support import pdf_text, run


@pytest.mark.slow
def test_harbours_translations_are_whole():
    result = run("check", "harbour", "--strict", "--language", "de", "--language", "pl", "--variant", "none")
    assert result.exit_code == 0, result.output


@pytest.mark.slow
def test_a_kremlin_card_prints_in_german_with_german_instructions(tmp_path):
    flags = ["--language", "de", "--variant", "none", "--only", "gorbachev", "--strict", "--jobs", "1"]
    result = run("build", "kremlin", "-o", tmp_path, *flags)
    assert result.exit_code == 0 and "Originalgröße" in result.output, result.output
    [cards] = tmp_path.glob("*-de/cards.pdf")
    assert all(
        word in pdf_text(cards).lower() for word in ("gorbatschow", "stark", "außenminister", "bogen 1")
    )
