"""The stage `preprocess`."""

from emolib.base.files import atomic_folder
from emolib.corpus import Corpus
from emolib.workspace import paths
from emolib.workspace.stage.context import Context


def preprocess(context: Context) -> None:
    """Tokenise a corpus. The output holds the corpus too, so later stages need only one folder."""
    tokenizer = context.params.corpora[context.key].tokenizer
    corpus = Corpus.read(paths.CORPORA / context.key)
    with atomic_folder(paths.TOKENS / context.key) as folder:
        corpus.write(folder)
        tokenizer.write(folder)
        tokenizer(corpus.rows["text"].tolist()).write(folder)
