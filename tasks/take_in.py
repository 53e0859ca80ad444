"""Take in new versions of the files that were added, or stop the build and say why."""

from emolib import stages

stages.run("take_in")
