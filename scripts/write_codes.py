"""Writes docs/codes.md from the registry in cardgen/codes/. With --check, only says whether it is stale."""

import argparse
import sys
from pathlib import Path

from cardgen.codes.registry import REGISTRY

PAGE = Path(__file__).parents[1] / "docs" / "codes.md"
INTRODUCTION = """\
# Diagnostic codes

Every error, warning and note has a code, shown in brackets: `error[unknown-rule]`. Codes are stable, so
scripts may rely on them. An error stops the command, a warning stops it only with `--strict`, and a note
never does. [Checking](checking.md#silencing-a-diagnostic) tells how to silence one.

`make docs` writes this page from `cardgen/codes/`.
"""


def page_text() -> str:
    sections: dict[str, list[str]] = {}
    for code, entry in REGISTRY.items():
        cells = (f"`{code}`", entry.severities, entry.meaning, entry.example)
        row = " | ".join(cell.replace("|", "\\|") for cell in cells)
        sections.setdefault(entry.section, []).append(f"| {row} |\n")
    head = "| Code | Severity | Meaning | Example |\n|---|---|---|---|\n"
    return INTRODUCTION + "".join(
        f"\n## {title}\n\n{head}{''.join(rows)}" for title, rows in sections.items()
    )


def main(arguments: list[str], page: Path = PAGE) -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--check", action="store_true", help="write nothing, and exit 1 if the page is stale")
    if not parser.parse_args(arguments).check:
        page.write_text(page_text(), encoding="utf-8", newline="\n")
    elif not page.is_file() or page.read_text("utf-8") != page_text():
        print(f"{page} is stale. Run `make docs`.", file=sys.stderr)
        return 1
    return 0


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
