"""Converts HTML, DOCX and PDF files to lines of text that remember their page or paragraph."""

from pathlib import Path


def place_texts(path: Path) -> list[str]:
    """The text of each page of a PDF, or each paragraph of a DOCX file, for excerpts under diagnostics."""
    if path.suffix.lower() == ".pdf":
        from cardgen.read.rulebook.convert.pdf import page_texts

        return page_texts(path)
    from cardgen.read.rulebook.convert.docx import paragraph_texts

    return paragraph_texts(path)
