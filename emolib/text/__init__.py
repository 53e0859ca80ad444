"""Cleaning and tokenising, English and Chinese."""
