"""Measures how well real rulebooks are read and checked. docs/rulebooks.md gives the method."""
