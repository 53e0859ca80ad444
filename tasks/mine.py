"""Mine an emotion lexicon from each fold's training rows."""

from emolib import stages

stages.run("mine")
