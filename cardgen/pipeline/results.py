"""What a build gives back."""

from dataclasses import dataclass
from pathlib import Path

from cardgen.diagnostics import Diagnostic


@dataclass(frozen=True)
class WrittenDocument:
    """A written PDF. `about` says what it holds, and `instructions` how to print it."""

    path: Path
    pages: int
    about: str
    instructions: str


@dataclass(frozen=True, kw_only=True)
class BuildResult:
    """One game's finished folder. `diagnostics` are its warnings and notes."""

    title: str
    folder: Path
    documents: tuple[WrittenDocument, ...]
    diagnostics: tuple[Diagnostic, ...]
    unchanged: bool = False
    coverage: str = ""  # for a game with a rulebook: how many rules and references were read
