"""The studies' corpora and word lists, outside a workspace. What EMOLIB_DATA lacks is downloaded."""

import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from emolib.corpora.ingest import ingest
from emolib.corpora.params import CorpusParams
from emolib.corpus import Corpus
from emolib.lexicons.params import WordlistParams
from emolib.lexicons.table import Lexicon
from emolib.sources.card import source_at
from emolib.sources.fetch import fetch
from emolib.studies.catalog import entries
from emolib.text.tokens import Tokens


@contextmanager
def _laid_out(entry: dict) -> Iterator[dict]:
    source = source_at(entry["path"])
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch, source.name)
        if source.access == "by_hand" and source.mirrors():
            folder = source.mirrors()[0]
        else:
            fetch(source, folder)
        yield entry | {"path": str(folder / Path(entry["path"]).relative_to(source.path))}


def corpus_and_tokens(name: str) -> tuple[Corpus, Tokens]:
    with _laid_out(entries()["corpora"][name]) as entry:
        params = CorpusParams(**entry)
        corpus, _ = ingest(params)
    return corpus, params.tokenizer(corpus.rows["text"].tolist())


def wordlists(lexicon: str) -> dict[str, Lexicon]:
    """A lexicon's word lists by name, less the by-hand ones that are lacking."""
    ready = entries()
    found = {}
    for name in sorted(ready["lexicons"][lexicon]["wordlists"]):
        source = source_at(ready["wordlists"][name]["path"])
        if source.access != "by_hand" or source.mirrors():
            with _laid_out(ready["wordlists"][name]) as entry:
                found[name] = WordlistParams(**entry).read()
    return found
