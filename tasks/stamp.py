"""Hash the code behind each stage, so that an edit or an upgrade reruns only the stages that it bears on."""

from emolib import stages

stages.run("stamp")
