"""Converts HTML, DOCX and PDF files to lines of text that remember their page or paragraph."""
