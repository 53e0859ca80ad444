"""Score a package on other corpora than its own, and publish the figures."""

from emolib import stages

stages.run("measure")
