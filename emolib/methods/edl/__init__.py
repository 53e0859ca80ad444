"""Emotion distribution learning: a multi-task CNN trained on enhanced labels (EWLLE)."""

READS = ("features", "targets")
