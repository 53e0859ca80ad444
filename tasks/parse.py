"""Read one published word list into the lexicon table."""

from emolib import stages

stages.run("parse")
