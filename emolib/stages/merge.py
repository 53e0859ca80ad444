"""The stage `merge`."""

from emolib.base.files import atomic_folder
from emolib.base.progress import say
from emolib.lexicons.merge import side_by_side, union
from emolib.lexicons.table import Lexicon
from emolib.workspace import paths
from emolib.workspace.stage.context import Context


def merge(context: Context) -> None:
    """Join word lists into one lexicon."""
    spec = context.params.lexicons[context.key]
    parts = {name: Lexicon.read(paths.WORDLISTS / name) for name in spec.wordlists}
    lexicon = union(parts) if spec.combine == "union" else side_by_side(parts)
    with atomic_folder(paths.LEXICONS / context.key) as folder:
        lexicon.write(folder)
    say(f"{context.key}: {lexicon.summary()}.")
