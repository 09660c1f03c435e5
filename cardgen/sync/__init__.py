"""Keeps marked regions of Markdown, HTML and BBCode files in step with a game."""
