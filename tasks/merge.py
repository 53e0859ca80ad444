"""Join word lists into one lexicon."""

from emolib import stages

stages.run("merge")
