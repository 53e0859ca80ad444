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
from emolib.corpora.params import READERS, SplitParams
from emolib.corpora.rows import Rows
from emolib.corpora.user_table.columns import image_column, text_column
from emolib.corpora.user_table.dataset import Dataset
from emolib.corpora.user_table.guess import NoLabelsError
from emolib.corpora.user_table.options import TableOptions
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

    def map(self, change: Callable[[Path], Path]) -> Request:
        """Return the same request, with each of its paths changed."""
        dev, test = (change(file) if file else None for file in (self.dev, self.test))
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


def inspect(request: Request) -> Inspection:
    """A table without labels is labelled by hashtag if enough of its texts have one for an emotion."""
    if request.path.is_dir() or request.hashtags:
        return _by_hashtag(request)
    options = parse(TableOptions, request.options, str(request.path))
    try:
        dataset = Dataset.read(request.files, options, propose=True)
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
    reader, options, file = READERS.load("posts"), dict(request.options), None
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
        corpus = ingest.assemble(rows, SplitParams())
    return Inspection(reader, options, file, corpus, audit(corpus, rows), _problem(path, reader, corpus, rows))


def _problem(path: Path, reader: str, corpus: Corpus, rows: Rows) -> str | None:
    try:
        checks.check_ragged(rows)
        ingest.check_trainable(corpus)
        checks.check_labels_trained(reader, corpus, rows)
    except EmolibError as error:
        return f"{path}: {error}"
    return None
