"""Export a fine-tuned backbone as a small, calibrated model."""

from emolib import stages

stages.run("package")
