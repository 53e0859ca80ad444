"""Read a source into the corpus table, split it and audit it."""

from emolib import stages

stages.run("ingest")
