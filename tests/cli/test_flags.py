"""No shared flag is accepted and then ignored."""

from pathlib import Path

import pytest

from cardgen.cli import options

VALUES = {
    "size": "tarot",
    "shape": "circle",
    "min_text": "7pt",
    "overflow": "short",
    "ink": "low",
    "paper": "letter",
    "margin": "7mm",
    "bleed": "2mm",
    "backs": "fold",
    "flip": "short",
    "back_offset": "1mm,0",
    "marks": "none",
    "booklet": "full",
    "summary": "cards",
    "column": ["title=Nom"],
    "chapters": [Path("two.md")],
    **dict.fromkeys(("variant", "languages", "only", "deck", "sheet"), ("x",)),
    **dict.fromkeys(("language", "template", "encoding", "numbering", "delimiter", "header"), "1"),
    **dict.fromkeys(("landscape", "draft", "cover", "contents", "index", "strict", "no_cache"), True),
    **dict.fromkeys(("players", "jobs"), 3),
}


@pytest.mark.parametrize("name", options._FLAGS)
def test_each_flag_changes_the_request(name):
    assert options._request({name: VALUES[name]}) != options._request({})
