"""Lay out a source's files, from a mirror or from the network."""

from emolib import stages

stages.run("fetch")
