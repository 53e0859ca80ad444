"""Scoring a folder of tables a file at a time, so that the work can be shared out and taken up again."""

from __future__ import annotations

import hashlib
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path

from emolib.base.errors import EmolibError
from emolib.base.files import delete_partials, digest, files_under, write_text
from emolib.base.parallel import cores, spread
from emolib.base.privacy import joined, redacting
from emolib.base.progress import say
from emolib.corpora.user_table.columns import Roles
from emolib.prediction.bulk import score_file
from emolib.prediction.inputs import InputTable
from emolib.prediction.model import Model
from emolib.tables.archives import unpacked_suffix
from emolib.tables.writers import check_format
from emolib.training.card import ModelCard

TABLES = (".csv", ".tsv", ".txt", ".json", ".jsonl", ".ndjson", ".parquet", ".xlsx")
RECEIPTS = ".scored"
"""In the output folder: what each output was made from, and its hash."""


@dataclass(frozen=True)
class ScoringConfig:
    """All that decides an output, but for its input."""

    model: Path
    version: str
    """The hash of the model's folder."""
    named: Roles
    sees_images: bool
    card: ModelCard

    @classmethod
    def of(cls, folder: Path, model: Model, named: Roles) -> ScoringConfig:
        """`model` was loaded from that folder, so a bad one has been refused once, and is not for each file."""
        return cls(folder.resolve(), digest(folder), named, model.sees_images, model.card)


@dataclass(frozen=True)
class Shard:
    file: Path
    output: Path
    receipt: Path
    scoring: ScoringConfig
    force: bool = False
    """Whether the output may replace a file that is no earlier output."""

    def is_done(self) -> bool:
        try:
            return self.output.is_file() and self.receipt.read_text("utf-8") == self._fingerprint()
        except (OSError, EmolibError):  # scoring it will say what is wrong
            return False

    def score(self) -> int:
        """Score the file, and return its number of rows. Doing it twice, or after a kill, gives the same output."""
        fingerprint = self._fingerprint()
        source = self._source()
        self.receipt.unlink(missing_ok=True)
        model = _loaded(self.scoring.model, self.scoring.version, self.scoring.card.variant)
        rows = score_file(model, source, self.output, force=self.force, receipts=self.receipt.parent).rows
        if self._fingerprint() != fingerprint:
            raise EmolibError("It changed while it was being scored. Run again once it is complete.")
        write_text(self.receipt, fingerprint)
        return rows

    def tidy(self) -> None:
        """Delete what a killed worker left half written."""
        for path in (self.output, self.receipt):
            delete_partials(path)

    def _source(self) -> InputTable:
        return InputTable.open(self.file, self.scoring.card, self.scoring.named)

    def _fingerprint(self) -> str:
        scoring = self.scoring
        roles = (scoring.named.model_dump_json(), scoring.card.columns.model_dump_json())
        images = [_images_digest(self._source())] if scoring.sees_images else []
        return "\n".join([digest(self.file), scoring.version, scoring.card.variant, *roles, *images])


def _images_digest(source: InputTable) -> str:
    """Hash the files that a table names. One that is lacking counts too, since it may arrive later."""
    together = hashlib.sha256()
    if source.image:
        image = source.getter(source.image)
        for row in source.rows():
            path = Path(source.image_path(image(row)))
            with suppress(OSError):
                together.update(digest(path).encode() if path.is_file() else b"")
            together.update(b"\n")
    return together.hexdigest()


@lru_cache(maxsize=1)
def _loaded(folder: Path, version: str, variant: str) -> Model:
    """Load the model once in each process."""
    model = Model.load(folder, variant)
    if digest(folder) != version:
        raise EmolibError(f"The model in {folder} has changed since the run began. Run again, or name a revision.")
    say(f"Loaded {model.card.experiment}.")
    return model


def plan(folder: Path, output: Path, suffix: str, scoring: ScoringConfig, force: bool = False) -> list[Shard]:
    """Make a shard of each table under `folder`, the largest first. `a/b.csv` is scored into `a/b.csv<suffix>`."""
    folder, output = folder.expanduser().resolve(), output.expanduser().resolve()
    if not folder.is_dir():
        raise EmolibError(f"{folder} is not a folder. `emolib predict` scores a single file.")
    if output.is_relative_to(folder) or folder.is_relative_to(output) or output.is_file():
        raise EmolibError(f"{output}: the output must be a folder that neither holds the input nor lies in it.")
    check_format(Path(f"scored{suffix}"))
    names = [file.relative_to(folder) for file in files_under(folder)]
    names = [name for name in names if not any(part.startswith((".", "~$")) for part in name.parts)]
    tables = [name for name in names if unpacked_suffix(folder / name) in TABLES]
    if not tables:
        raise EmolibError(f"{folder} holds no file whose name ends in {', '.join(TABLES)}.")
    if others := len(names) - len(tables):
        say(f"Files that are no tables, and are left alone: {others:,}.")
    tables.sort(key=lambda name: -(folder / name).stat().st_size)
    scored = {name: f"{name}{suffix}" for name in tables}
    return [Shard(folder / name, output / to, output / RECEIPTS / to, scoring, force) for name, to in scored.items()]


Results = list[int | BaseException]
"""Each shard's number of rows, or what went wrong with it."""


def score_missing(
    shards: list[Shard], output: Path, score: Callable[[list[Shard]], Results], log: Callable[[str], None] = say
) -> int:
    """Have `score` do the shards that are not done, and return their rows. A file that fails stops no other."""
    missing = [shard for shard in shards if not shard.is_done()]
    log(f"Files: {len(missing):,} to score, {len(shards) - len(missing):,} already scored.")
    results = dict(zip((str(shard.file) for shard in missing), score(missing), strict=True)) if missing else {}
    for shard in shards:
        shard.tidy()
    rows = sum(result for result in results.values() if isinstance(result, int))
    log(f"Scored {rows:,} rows into {output}.")
    if failures := {file: result for file, result in results.items() if not isinstance(result, int)}:
        raise joined(failures, "These files were not scored:")
    return rows


def on_this_machine(shards: list[Shard], workers: int | None = None) -> Results:
    """Score shards in worker processes, by default one for each core."""
    return list(spread(_attempt, shards, min(workers or cores(), len(shards))))


def _attempt(shard: Shard) -> int | BaseException:
    try:
        return redacting(shard.score)()
    except EmolibError as error:
        return error
