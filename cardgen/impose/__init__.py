"""Imposition: arranging finished faces and pages on sheets of paper, for cutting or folding."""
