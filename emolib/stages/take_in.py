"""The stage `take_in`."""

from emolib.workspace.add import provenance


def take_in() -> None:
    """Take in new versions of the files that were added, or stop the build and say why."""
    if provenance.settled():
        return
    from emolib.workspace.add import originals  # slow to import, and this stage is part of every `dvc repro`

    originals.take_in_changed(strict=True)
