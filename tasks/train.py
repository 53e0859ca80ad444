"""Train every variant of an experiment on each fold and seed, and save the headline model."""

from emolib import stages

stages.run("train")
