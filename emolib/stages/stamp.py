"""The stage `stamp`."""

from pathlib import Path

from ruamel.yaml import YAML

from emolib.workspace import paths
from emolib.workspace.stage import stamps


def stamp() -> None:
    """Hash the code behind each stage, so that an edit or an upgrade reruns only the stages that it bears on."""
    stamps.check_pin(Path(YAML(typ="safe").load(paths.PARAMS)["code"]))
    stamps.write()
