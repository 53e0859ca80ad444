"""How a user's file or folder would be read, and what it would give."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

from emolib.base.errors import EmolibError
from emolib.base.settings import parse
from emolib.corpora import checks, ingest
from emolib.corpora.audit import Audit, audit
from emolib.corpora.label_hashtags import remove_label_hashtags
from emolib.corpora.params import READERS, SMALL, SplitParams
from emolib.corpora.rows import Rows
from emolib.corpora.user_table.class_folders import holds_posts
from emolib.corpora.user_table.columns import image_column
from emolib.corpora.user_table.dataset import Dataset, Source
from emolib.corpora.user_table.guess import NoLabelsError, WhichLabelsError
from emolib.corpora.user_table.options import TableOptions
from emolib.corpora.user_table.text_column import text_column
from emolib.corpus import Corpus
from emolib.tables import Layout, TableFile, open_table

_SAMPLE = 5000


@dataclass(frozen=True)
class Request:
    path: Path
    options: dict[str, Any] = field(default_factory=dict)
    """Those of the reader `table` that the user gave."""
    dev: Path | None = None
    test: Path | None = None
    hashtags: bool = False
    """Label the texts by their hashtags, even if a column has labels."""

    @property
    def files(self) -> dict[str, Path]:
        return {split: file for split, file in (("train", self.path), ("dev", self.dev), ("test", self.test)) if file}

    @property
    def is_posts(self) -> bool:
        return self.path.is_dir() and holds_posts(self.path)

    def map(self, change: Callable[[Path], Path]) -> Request:
        """Return the same request, with each of its paths changed."""
        dev = change(self.dev) if self.dev else None
        test = change(self.test) if self.test else None
        return replace(self, path=change(self.path), dev=dev, test=test)


@dataclass(frozen=True)
class Inspection:
    reader: str
    options: dict[str, Any]
    """The user's, and what was worked out, for params.yaml."""
    file: TableFile | None
    corpus: Corpus
    audit: Audit
    problem: str | None
    """Why no model can be trained on it."""

    @property
    def kind(self) -> str:
        return self.corpus.tasks[0].kind if len(self.corpus.tasks) == 1 else "mixed"


def labelled_rows(
    source: Source,
    options: dict[str, Any],
    dev: Source | None = None,
    test: Source | None = None,
    written: bool = False,
) -> tuple[Rows, TableOptions]:
    """Read a file, a folder of classes or a DataFrame as `emolib add` does, and return the options as worked out too.

    `options` are those of the reader `table`, such as `text`, `labels` and `kind`. The rows are cleaned and in their
    source's order. Their column `line` has the line in a file, or the place in a DataFrame from 1. To train on them,
    go on with `ingest.identify`, `remove_label_hashtags` and `ingest.assemble`. `written` is as for `Dataset.rows`.
    """
    where = str(source) if isinstance(source, Path) else "DataFrame"
    sources = {split: each for split, each in (("train", source), ("dev", dev), ("test", test)) if each is not None}
    dataset = Dataset.read(sources, parse(TableOptions, options, where), propose=True)
    rows = dataset.rows(lines=True, written=written)
    with ingest.about(where):
        checks.check_ragged(rows)
        return ingest.usable(rows), dataset.options


def inspect(request: Request) -> Inspection:
    """A table without labels is labelled by hashtag if enough of its texts have one for an emotion."""
    if request.is_posts or request.hashtags:
        return _by_hashtag(request)
    options = parse(TableOptions, request.options, str(request.path))
    try:
        dataset = Dataset.read(request.files, options, propose=True)
    except WhichLabelsError:
        raise
    except NoLabelsError:
        if len(request.files) > 1 or options.kind or not _has_hashtags(open_table(request.path, options), options):
            raise
        return _by_hashtag(request)
    file = dataset.tables["train"].file
    found = dataset.options.model_dump(mode="json", exclude_defaults=True)
    if file.layout.sheet and len(request.files) == 1:  # so that a sheet added later changes nothing
        found["sheet"] = file.layout.sheet
    first = {key: found[key] for key in ("text", "labels", "kind")}
    return _assess(request.path, "table", first | found, file, dataset.rows())


def _has_hashtags(file: TableFile, options: TableOptions) -> bool:
    from emolib.posts.hashtags import default_hashtags
    from emolib.text.captions import HASHTAG, spelling

    known = {spelling(tag) for tags in default_hashtags().values() for tag in tags}
    table = file.read(_SAMPLE)
    texts = table.frame[text_column(table, options.text)]
    return sum(not known.isdisjoint(map(spelling, HASHTAG.findall(text))) for text in texts) > 0.05 * len(texts)


def _by_hashtag(request: Request) -> Inspection:
    allowed = () if request.path.is_dir() else ("text", "image", *Layout.model_fields)
    if unfit := [key for key in (*request.options, *request.files) if key not in (*allowed, "train")]:
        raise EmolibError(f"{request.path} is labelled by hashtag, so --{unfit[0].removesuffix('s')} does not apply.")
    reader = READERS.load("posts")
    options = dict(request.options)
    file = None
    if request.path.is_file():
        file = open_table(request.path, parse(TableOptions, options, str(request.path)))
        table = file.read(_SAMPLE)
        options["text"] = text_column(table, options.get("text"))
        if image := options.get("image") or image_column(table):
            options["image"] = file.column(image, "--image")
    return _assess(request.path, "posts", options, file, reader.read(request.path, reader.Options(**options)))


def _assess(path: Path, reader: str, options: dict[str, Any], file: TableFile | None, rows: Rows) -> Inspection:
    with ingest.about(path):
        rows = ingest.identify(ingest.usable(rows))
        if reader == "table":
            rows = remove_label_hashtags(rows)
        corpus = ingest.assemble(rows, SplitParams(), SMALL if reader == "table" else 0)
    return Inspection(reader, options, file, corpus, audit(corpus, rows), _problem(path, reader, corpus, rows))


def _problem(path: Path, reader: str, corpus: Corpus, rows: Rows) -> str | None:
    try:
        checks.check_ragged(rows)
        ingest.check_trainable(corpus)
        checks.check_labels_trained(reader, corpus, rows)
    except EmolibError as error:
        return f"{path}: {error}"
    return None
