"""Holds docs/architecture.md against the code."""

import re
from pathlib import Path

ROOT = Path(__file__).parents[1]
PAGE = (ROOT / "docs" / "architecture.md").read_text("utf-8")
NAMED = set(re.findall(r"`([\w./-]+(?:/|\.py|\.yaml|\.md))`", PAGE))


def test_every_path_that_it_names_exists():
    folders = (ROOT, ROOT / "cardgen", ROOT / "cardgen" / "render")
    assert [name for name in NAMED if "/" in name and not any((f / name).exists() for f in folders)] == []


def test_every_package_has_a_row_in_the_table():
    table = PAGE.partition("## The packages")[2].partition("\n## ")[0]
    first_cells = "".join(re.findall(r"^\|(.*?)\|", table, re.MULTILINE))
    packages = [f"`{path.parent.name}/`" for path in ROOT.glob("cardgen/*/__init__.py")]
    assert [package for package in packages if package not in first_cells] == []
