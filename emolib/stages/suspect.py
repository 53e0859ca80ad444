"""The stage `suspect`."""

from pathlib import Path

from emolib.base.progress import say
from emolib.corpora import corrections
from emolib.corpus import Corpus
from emolib.evaluation import suspects
from emolib.methods.linear.train import teach
from emolib.text.tokens import Tokens
from emolib.workspace import paths
from emolib.workspace.stage.context import Context


def suspect(context: Context) -> None:
    """List the rows of a corpus that are most likely mislabelled, as a spreadsheet."""
    source = paths.TOKENS / context.key
    sheet = paths.SUSPECTS / f"{context.key}.xlsx"
    corpus = Corpus.read(source)
    table = suspects.suspects(corpus, suspects.out_of_fold(teach, corpus, Tokens.read(source)))
    table = suspects.with_corrections(table, corpus, corrections.read(Path(context.params.corpora[context.key].path)))
    suspects.write(table, sheet)
    say(f"{context.key}: {sheet.as_posix()} lists the {(table['correction'] == '').sum():,} most doubtful labels.")
