"""Tokenise a corpus. The output holds the corpus too, so later stages need only one folder."""

from emolib import stages

stages.run("preprocess")
