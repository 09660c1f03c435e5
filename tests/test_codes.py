"""The registry of diagnostic codes, and the page that is made from it."""

import re
from pathlib import Path

from cardgen import codes
from cardgen.codes.registry import REGISTRY
from scripts import write_codes

PACKAGE = Path(codes.__file__).parents[1]


def test_every_registered_code_is_used():
    paths = (path for path in PACKAGE.rglob("*.py") if path.parent != PACKAGE / "codes")
    used = {name for path in paths for name in re.findall(r"\bcodes\.([A-Z_]+)", path.read_text("utf-8"))}
    assert set(REGISTRY) - {getattr(codes, name, None) for name in used} == set()


def test_each_constant_is_named_after_its_code():
    assert {code: getattr(codes, code.upper().replace("-", "_"), None) for code in REGISTRY} == {
        code: code for code in REGISTRY
    }


def test_every_code_has_a_meaning_and_an_example():
    assert [code for code, entry in REGISTRY.items() if not (entry.meaning and entry.example)] == []


def test_the_page_lists_every_code_and_a_stale_one_fails_the_check(tmp_path):
    page = tmp_path / "codes.md"
    assert write_codes.main([], page) == 0 and write_codes.main(["--check"], page) == 0
    assert sorted(re.findall(r"^\| `(.*?)` \|", page.read_text("utf-8"), re.MULTILINE)) == sorted(REGISTRY)
    page.write_text(page.read_text("utf-8").replace("unknown-rule", "x"), "utf-8")
    assert write_codes.main(["--check"], page) == 1
