"""Filtering and tokenising captions at the paper's scale. Needs av_tweets in EMOLIB_DATA."""

import csv
import random
import sys
import tempfile
from pathlib import Path

import pandas as pd

from benchmarks.harness import record_table, timed
from emolib.base.errors import EmolibError, exit_on_error
from emolib.corpora.ingest import ingest
from emolib.corpora.params import CorpusParams
from emolib.corpus import Corpus
from emolib.posts.hashtags import default_hashtags
from emolib.sources.card import source

SIZES = (110_000, 1_100_000)
TAGGED = 0.7


def write_captions(file: Path, count: int) -> None:
    """Each is a tweet, four words of another, a word of its own, and most often an emotion hashtag."""
    if not (mirrors := source("av_tweets").mirrors()):
        raise EmolibError("This benchmark varies av_tweets. Put its files in DIR/av_tweets and set EMOLIB_DATA=DIR.")
    tweets = [text for table in sorted(mirrors[0].glob("*.csv")) for text in pd.read_csv(table)["tweet"]]
    tags = [tag for tags in default_hashtags().values() for tag in tags]
    rng = random.Random(0)
    with file.open("w", encoding="utf-8", newline="") as out:
        writer = csv.writer(out)
        writer.writerow(["caption"])
        for number in range(count):
            tag = f" #{rng.choice(tags)}" if rng.random() < TAGGED else ""
            writer.writerow([f"{rng.choice(tweets)} {' '.join(rng.choice(tweets).split(' ')[:4])} day{number}{tag}"])


def process(file: Path) -> None:
    """What the stages ingest and preprocess do."""
    params = CorpusParams(reader="posts", path=str(file))
    corpus, _ = ingest(params)
    corpus.write(file.parent)
    params.tokenizer(corpus.rows["text"].tolist()).write(file.parent)


def main() -> None:
    rows = []
    for count in SIZES:
        with tempfile.TemporaryDirectory() as scratch:
            write_captions(file := Path(scratch, "captions.csv"), count)
            rows.append([f"{count:,} captions", *timed("benchmarks.posts", file), len(Corpus.read(file.parent))])
    method = "One run from a CSV of distinct captions, made by varying av_tweets, to the corpus and its tokens on disk."
    record_table("posts", "Filtering and tokenising captions", ["", "seconds", "peak MB", "rows kept"], rows, method)


if __name__ == "__main__":
    with exit_on_error():
        process(Path(sys.argv[1])) if sys.argv[1:] else main()
