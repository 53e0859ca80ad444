"""The stage `mine`."""

from emolib.base.files import atomic_folder
from emolib.base.progress import say
from emolib.corpus import Corpus
from emolib.lexicons import by_fold, mining
from emolib.text.tokens import Tokens
from emolib.workspace import paths
from emolib.workspace.stage.context import Context


def mine(context: Context) -> None:
    """Mine an emotion lexicon from each fold's training rows."""
    spec = context.params.mined_lexicons[context.key]
    source = paths.TOKENS / spec.corpus
    folds = mining.mine(Corpus.read(source), Tokens.read(source), spec)
    with atomic_folder(paths.LEXICONS / context.key) as folder:
        by_fold.write(folds, spec.corpus, folder)
    say(f"{context.key}: {folds[0].whole.summary()}.")
