"""Scoring predictions and comparing them."""
