"""The stage `featurize`."""

from emolib.base.device import using
from emolib.base.files import atomic_folder
from emolib.corpus import Corpus
from emolib.featurize.featurize import featurize as run_builders
from emolib.text.tokens import Tokens
from emolib.workspace import paths
from emolib.workspace.stage.context import Context


def featurize(context: Context) -> None:
    """Make the vectors that methods read."""
    spec = context.params.features[context.key]
    source = paths.TOKENS / spec.corpus
    with using(context.params.features_device(context.key)):
        features = run_builders(Corpus.read(source), Tokens.read(source), spec, paths.CACHE)
    with atomic_folder(paths.FEATURES / context.key) as folder:
        features.write(folder)
