"""The stage `enhance`."""

from functools import partial

from emolib.base.files import atomic_folder
from emolib.base.progress import say
from emolib.corpus import Corpus
from emolib.enhancement.enhance import enhance as run_enhancers
from emolib.enhancement.tables import write_tables
from emolib.lexicons.table import Lexicon
from emolib.methods.linear.train import teach
from emolib.ready.teacher import read_corpus
from emolib.text.tokens import Tokens
from emolib.workspace import paths
from emolib.workspace.stage.context import Context


def enhance(context: Context) -> None:
    """Turn a corpus's single labels into emotion distributions."""
    spec = context.params.targets[context.key]
    source = paths.TOKENS / spec.corpus
    lexicon = Lexicon.read(paths.LEXICONS / spec.lexicon) if spec.lexicon else None
    corpus = Corpus.read(source)
    targets = run_enhancers(corpus, Tokens.read(source), lexicon, spec, teach, partial(read_corpus, cache=paths.CACHE))
    with atomic_folder(paths.TARGETS / context.key) as folder:
        targets.write(folder)
        if spec.tables:
            write_tables(targets, corpus, folder)
    if spec.tables:
        files = (paths.TARGETS / context.key / f"{variant}.csv" for variant in targets.variants)
        say(f"The distributions are in {', '.join(file.as_posix() for file in files)}.")
