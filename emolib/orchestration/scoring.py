"""Scoring within a flow: one file, or a folder of tables in worker processes or on Dask."""

from functools import partial
from pathlib import Path
from typing import Any

from prefect import task
from prefect.cache_policies import NO_CACHE

from emolib.base.errors import EmolibError
from emolib.base.privacy import redacting
from emolib.corpora.user_table.columns import Roles
from emolib.orchestration.logs import log, stderr_logged
from emolib.prediction import bulk
from emolib.prediction.inputs import InputTable
from emolib.prediction.shards import Results, ScoringConfig, Shard, on_this_machine, plan, score_missing
from emolib.workspace.history import models

# The task wraps a function of `prediction`, so that a Dask worker needs no workspace.
_score_shard = task(name="score", cache_policy=NO_CACHE, persist_result=False)(redacting(Shard.score))


def score_file(model: str, file: Path, output: Path, *, text: str | None, rev: str | None, force: bool) -> int:
    """Score a table or a folder of saved posts, and return the number of rows. The flow `score` has the arguments."""
    with stderr_logged():
        loaded = models.find(model, rev).load()
        source = InputTable.open(file, loaded.card, Roles(text=text))
        return bulk.score_file(loaded, source, output, force=force).rows


def plan_shards(
    model: str,
    folder: Path,
    output: Path,
    *,
    format: str,
    text: str | None,
    variant: str | None,
    rev: str | None,
    force: bool,
) -> list[Shard]:
    """Return a shard for each table of a folder. The flow `score_folder` has the arguments."""
    with stderr_logged():
        found = models.find(model, rev)
        scoring = ScoringConfig.of(found.folder, found.load(variant), Roles(text=text))
        return plan(folder, output, f".{format}", scoring, force)


def score_shards(shards: list[Shard], output: Path, *, address: str | None, workers: int | None) -> int:
    """Score the shards that are not done, here or on Dask, and return their rows."""
    if address:
        return score_missing(shards, output, partial(_on_dask, address=address), log)
    return score_missing(shards, output, partial(on_this_machine, workers=workers), log)


def _on_dask(shards: list[Shard], address: str) -> Results:
    """Dask gives a lost worker's shards to the others."""
    try:
        from prefect_dask import DaskTaskRunner
    except ImportError:
        raise EmolibError("A Dask scheduler needs emolib's extra `dask`: `pip install prefect-dask`.") from None
    with DaskTaskRunner(address=address) as runner:
        try:
            futures = [runner.submit(_score_shard, {"self": shard}) for shard in shards]
        except OSError as error:
            raise EmolibError(f"Dask cannot be reached ({error}). Check the scheduler's address.") from None
        return [_result(future) for future in futures]


def _result(future: Any) -> Any:
    try:
        return future.result(raise_on_failure=False)
    except Exception as error:  # Dask's own, such as for a file that has killed every worker that took it
        return error
