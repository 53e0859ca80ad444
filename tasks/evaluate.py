"""Score an experiment's test predictions, publish the metrics and the run record, and keep details to report."""

from emolib import stages

stages.run("evaluate")
