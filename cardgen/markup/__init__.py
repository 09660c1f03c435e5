"""Reads the markup in composed prose, and writes it as plain text, HTML or Markdown."""
