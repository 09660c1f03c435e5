"""Gapless grids of faces, as Screentop and other virtual tables take them, with an index of what is where."""

import json
from collections import Counter
from collections.abc import Sequence
from pathlib import Path

from cardgen.export.images import safe_name
from cardgen.export.piles import Pile, grids_of


def export_grid(piles: Sequence[Pile], folder: Path) -> list[Path]:
    """Writes each pile's fronts and backs, and grid.json."""
    folder.mkdir(parents=True, exist_ok=True)
    written, index, numbers = [], [], Counter[str]()
    for pile in piles:
        name = safe_name(pile.title, "deck")
        for grid in grids_of(pile, cut_out=True):
            numbers[name] += 1
            fronts, backs = (folder / f"{name}-{numbers[name]}-{side}.png" for side in ("fronts", "backs"))
            grid.write_fronts(fronts)
            written.append(fronts)
            if has_backs := any(grid.backs):
                grid.write_backs(backs)
                written.append(backs)
            index.append(
                {
                    "deck": pile.title,
                    "fronts": fronts.name,
                    "backs": backs.name if has_backs else None,
                    "one_back": has_backs and grid.has_one_back,
                    "columns": grid.columns,
                    "rows": grid.rows,
                    "cell": list(grid.fronts[0].pixels),
                    "cards": [
                        {"id": card.id, "title": card.title, "count": card.count} for card in grid.cards
                    ],
                }
            )
    (folder / "grid.json").write_text(json.dumps(index, ensure_ascii=False, indent=2) + "\n", "utf-8")
    return [*written, folder / "grid.json"]
