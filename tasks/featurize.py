"""Make the vectors that methods read."""

from emolib import stages

stages.run("featurize")
