"""The stage `ingest`."""

from emolib.base.files import atomic_folder
from emolib.base.progress import say
from emolib.corpora.ingest import ingest as read_corpus
from emolib.workspace import paths
from emolib.workspace.stage.context import Context


def ingest(context: Context) -> None:
    """Read a source into the corpus table, split it and audit it."""
    corpus, audit = read_corpus(context.params.corpora[context.key])
    with atomic_folder(paths.CORPORA / context.key) as folder:
        corpus.write(folder)
        audit.write(folder)
    dropped = "".join(f"; dropped {count:,} ({reason})" for reason, count in audit.dropped.items())
    say(f"{context.key}: {audit.rows:,} rows{dropped}.")
    for note in audit.notes:
        say(f"{context.key}: {note}")
