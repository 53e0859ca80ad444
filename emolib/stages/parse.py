"""The stage `parse`."""

from emolib.base.files import atomic_folder
from emolib.base.progress import say
from emolib.workspace import paths
from emolib.workspace.stage.context import Context


def parse(context: Context) -> None:
    """Read one published word list into the lexicon table."""
    lexicon = context.params.wordlists[context.key].read()
    with atomic_folder(paths.WORDLISTS / context.key) as folder:
        lexicon.write(folder)
    say(f"{context.key}: {lexicon.summary()}.")
