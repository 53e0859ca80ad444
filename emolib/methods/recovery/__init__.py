"""Scores label enhancers themselves against a corpus's true distributions."""

READS = ("targets",)
