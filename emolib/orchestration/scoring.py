"""Scoring within a flow: one file in this process, or a folder of tables on Dask, a task a file."""

import logging
from pathlib import Path
from typing import Any

from prefect import task
from prefect.cache_policies import NO_CACHE

from emolib.base.errors import EmolibError
from emolib.base.parallel import cores
from emolib.base.privacy import joined, redacting
from emolib.corpora.user_table.columns import Roles
from emolib.orchestration.logs import log, stderr_logged
from emolib.prediction import bulk
from emolib.prediction.inputs import InputTable
from emolib.prediction.shards import ScoringConfig, Shard, plan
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
    """Score the shards that are not done, and return their rows. A file that fails stops no other."""
    missing = [shard for shard in shards if not shard.is_done()]
    log(f"Files: {len(missing):,} to score, {len(shards) - len(missing):,} already scored.")
    results = _on_dask(missing, address, min(workers or cores(), len(missing))) if missing else {}
    for shard in shards:
        shard.tidy()
    failures = {file: result for file, result in results.items() if not isinstance(result, int)}
    rows = sum(result for file, result in results.items() if file not in failures)
    log(f"Scored {rows:,} rows into {output}.")
    if failures:
        raise joined(failures, "These files were not scored:")
    return rows


def _on_dask(shards: list[Shard], address: str | None, workers: int) -> dict[str, Any]:
    """Return each file's rows, or what went wrong. Dask gives a lost worker's shards to the others."""
    try:
        from prefect_dask import DaskTaskRunner
    except ImportError:
        raise EmolibError('Scoring a folder needs the extra `dask`: pip install "path/to/emolib[dask]".') from None
    local = {"n_workers": workers, "threads_per_worker": 1, "host": "127.0.0.1", "dashboard_address": None}
    local["silence_logs"] = logging.CRITICAL  # its workers print tracebacks about heartbeats as it closes
    with DaskTaskRunner(address=address) if address else DaskTaskRunner(cluster_kwargs=local) as runner:
        try:
            futures = {str(shard.file): runner.submit(_score_shard, {"self": shard}) for shard in shards}
        except OSError as error:
            raise EmolibError(f"Dask cannot be reached ({error}). Check the scheduler's address.") from None
        return {file: _result(future) for file, future in futures.items()}


def _result(future: Any) -> Any:
    try:
        return future.result(raise_on_failure=False)
    except Exception as error:  # Dask's own, such as for a file that has killed every worker that took it
        return error
