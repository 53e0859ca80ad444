"""The stages' bodies. Each reads params and files, calls the library, and writes files."""

import sys
from importlib import import_module

from emolib.base.errors import exit_on_error
from emolib.base.imports import without_collection
from emolib.stage_table import BUILDING
from emolib.workspace.stage.watchdog import follow_dvc


def run(name: str) -> None:
    """Run a stage as DVC's command, for the entry of params.yaml that the command line names."""
    follow_dvc()  # before the slow imports
    with without_collection():
        body = getattr(import_module(f"emolib.stages.{name}"), name)
    if name in BUILDING:
        with import_module("emolib.base.progress").heartbeat(" ".join([name, *sys.argv[1:]])):
            import_module("emolib.workspace.stage.context").main(body)
    else:  # it has no entry to check, and must start quickly
        with exit_on_error():
            body()
