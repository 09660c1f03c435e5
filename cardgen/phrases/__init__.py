"""Phrases that work in both directions: from a sentence to its verbs, and from verbs to a sentence."""
