"""The stage `fetch`."""

from emolib.sources.card import source
from emolib.sources.fetch import fetch as fetch_source
from emolib.workspace import paths
from emolib.workspace.stage.context import Context


def fetch(context: Context) -> None:
    """Lay out a source's files, from a mirror or from the network."""
    fetch_source(source(context.key), paths.RAW / context.key)
