"""List the rows of a corpus that are most likely mislabelled, as a spreadsheet."""

from emolib import stages

stages.run("suspect")
