"""The git and DVC folder that a pipeline lives in."""
