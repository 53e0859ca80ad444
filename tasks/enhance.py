"""Turn a corpus's single labels into emotion distributions."""

from emolib import stages

stages.run("enhance")
