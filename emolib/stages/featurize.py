"""The stage `featurize`."""

from emolib.base.files import atomic_folder
from emolib.corpus import Corpus
from emolib.featurize.params import build
from emolib.text.tokens import Tokens
from emolib.workspace import paths
from emolib.workspace.stage.context import Context


def featurize(context: Context) -> None:
    """Make the vectors that methods read."""
    spec = context.params.features[context.key]
    source = paths.TOKENS / spec.corpus
    with atomic_folder(paths.FEATURES / context.key) as folder:
        build(spec, Corpus.read(source), Tokens.read(source), paths.CACHE, folder)
