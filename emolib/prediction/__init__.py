"""Scoring new texts with a saved model."""
