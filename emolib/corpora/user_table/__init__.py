"""A user's table as a corpus: which columns hold what, and what the labels mean."""
