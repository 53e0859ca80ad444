"""The ready models, one folder each, and the format in which a finished text classifier is saved."""
