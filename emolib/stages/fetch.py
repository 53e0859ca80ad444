"""The stage `fetch`."""

from emolib.sources.card import source
from emolib.sources.fetch import fetch as fetch_source
from emolib.workspace import paths, stage


def fetch(context: stage.Context) -> None:
    """Lay out a source's files, from a mirror or from the network."""
    fetch_source(source(context.key), paths.RAW / context.key)
