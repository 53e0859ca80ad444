"""Label enhancement on a DataFrame."""

import tempfile
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from emolib.api.sources import as_source, named_columns, part_options
from emolib.base.errors import EmolibError
from emolib.base.progress import say
from emolib.base.settings import NONE, parse
from emolib.corpora import ingest
from emolib.corpora.inspection import labelled_rows
from emolib.corpora.label_hashtags import remove_label_hashtags
from emolib.corpora.params import SMALL, SplitParams
from emolib.enhancement.enhance import enhance as run_enhancers
from emolib.enhancement.params import TargetParams
from emolib.lexicons.merge import union
from emolib.lexicons.params import WordlistParams
from emolib.lexicons.readers import table
from emolib.lexicons.table import Lexicon
from emolib.methods.linear.train import teach
from emolib.ready.teacher import read_corpus
from emolib.sources import card
from emolib.sources.fetch import fetch
from emolib.studies import enhancing
from emolib.tables import open_table
from emolib.text.tokenizer import Tokenizer
from emolib.training.job import Inputs


def enhance(
    frame: pd.DataFrame,
    enhancer: str,
    lexicon: pd.DataFrame | str | Path | None,
    keywords: dict[str, Any],
) -> pd.DataFrame:
    """`emolib.enhance` explains the arguments. `keywords` are the reader `table`'s and the enhancer's."""
    if not isinstance(frame, pd.DataFrame):
        raise EmolibError(f"enhance takes a pandas DataFrame, not a {type(frame).__name__}.")
    options, settings = part_options(keywords)
    rows, _ = labelled_rows(as_source(frame, named_columns(options)), options)
    with ingest.about("DataFrame"):
        rows = remove_label_hashtags(ingest.identify(rows))
        corpus = ingest.assemble(rows, SplitParams(), SMALL)
    settings = enhancing.defaults(corpus.meta.language, enhancer) | settings
    for note in enhancing.check(corpus, enhancer, lexicon is not None, settings):
        say(note)
    uses_lexicon = enhancer in enhancing.WITH_LEXICON
    entry = {"corpus": "frame", "lexicon": "given" if uses_lexicon else NONE, "enhancers": {enhancer: settings}}
    params = parse(TargetParams, entry, "enhance")
    if params.variants[enhancer].fitted:
        ingest.check_trainable(corpus)
    words = _lexicon(enhancing.LEXICONS[0] if lexicon is None else lexicon) if uses_lexicon else None
    targets = run_enhancers(corpus, Inputs.of(corpus, Tokenizer()).tokens, words, params, teach, read_corpus)
    if uses_lexicon and not targets.exhibits:
        say("No text has a word of the lexicon, so it has changed nothing.")

    labels = targets.table.columns[3:].str.removeprefix("share_")
    values = np.full((len(frame), len(labels)), np.nan)
    values[corpus.rows["line"].to_numpy(int) - 1] = targets.for_reading(enhancer, corpus)
    if dropped := +rows.dropped:
        say(f"Rows without a distribution: {', '.join(f'{n:,} ({reason})' for reason, n in dropped.items())}.")
    return pd.DataFrame(values, frame.index, labels)


def _lexicon(given: pd.DataFrame | str | Path) -> Lexicon:
    if isinstance(given, str | Path) and not Path(given).expanduser().is_file():
        if given not in enhancing.LEXICONS:
            raise enhancing.no_such_lexicon(given)
        return _ready_made(str(given))
    source = as_source(given)
    if isinstance(source, Path):
        lexicon = table.read(source, table.Options())
    else:
        named_index = source.reset_index() if pd.api.types.is_string_dtype(source.index) else source
        lexicon = table.from_table(open_table(named_index).read(), table.Options())
    enhancing.check_lexicon(lexicon, source if isinstance(source, Path) else "lexicon")
    return lexicon


@cache
def _ready_made(name: str) -> Lexicon:
    """Fetch, parse and merge as the stages do, in a folder that is gone afterwards."""
    entries = enhancing.lexicon_entries(name)
    with tempfile.TemporaryDirectory() as root:
        for source in map(card.source, entries["sources"]):
            fetch(source, Path(root, source.path))
        moved = {key: entry | {"path": str(Path(root, entry["path"]))} for key, entry in entries["wordlists"].items()}
        return union({key: WordlistParams(**entry).read() for key, entry in moved.items()})
