"""Write one HTML page about every experiment that params.yaml lists, and the tables behind `dvc plots`."""

from emolib import stages

stages.run("report")
