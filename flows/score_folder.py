"""Scoring a folder of tables on Dask, a task a file."""

import logging
from pathlib import Path
from typing import Any

from prefect import flow, task
from prefect.cache_policies import NO_CACHE

from emolib.base.errors import EmolibError
from emolib.base.parallel import cores
from emolib.base.privacy import joined, redacting
from emolib.corpora.user_table.columns import Roles
from emolib.orchestration.logs import private, relayed, tell
from emolib.prediction.shards import Scoring, Shard, plan
from emolib.workspace.history import models
from emolib.workspace.history.accepted import ACCEPTED

# The library's own function, so that a Dask worker needs emolib and no workspace.
score_shard = task(name="score", cache_policy=NO_CACHE, persist_result=False)(redacting(Shard.score))


@flow(persist_result=False)
@private
def score_folder(
    model: str,
    folder: Path,
    output: Path,
    format: str = "csv",
    text: str | None = None,
    variant: str | None = None,
    rev: str | None = ACCEPTED,
    address: str | None = None,
    workers: int | None = None,
    force: bool = False,
) -> int:
    """Score each table of a folder that has not been scored with this model. Returns the number of rows scored.

    Args:
        model: An experiment's name, or a saved model's folder.
        folder: What to score.
        output: The folder that gets one file for each.
        format: csv, tsv, jsonl, parquet or xlsx.
        text: The column of texts, if it cannot be told.
        variant: Another variant that the experiment saved.
        rev: The git revision whose model to use, or none for the working tree's.
        address: A Dask scheduler whose workers see the same paths. By default a cluster is started on this machine.
        workers: The processes of that local cluster. By default one for each core.
        force: Whether to replace files that are no earlier outputs.
    """
    with relayed():
        saved = models.find(model, rev)
        scoring = Scoring.of(saved.folder, variant, Roles(text=text), saved.columns)
        shards = plan(folder, output, f".{format}", scoring, force)
    missing = [shard for shard in shards if not shard.is_done()]
    tell(f"Files: {len(missing):,} to score, {len(shards) - len(missing):,} already scored.")
    results = _on_dask(missing, address, min(workers or cores(), len(missing))) if missing else []
    for shard in shards:
        shard.tidy()
    rows = sum(result for result in results if isinstance(result, int))
    tell(f"Scored {rows:,} rows into {output}.")
    if failed := {str(s.file): r for s, r in zip(missing, results, strict=True) if not isinstance(r, int)}:
        raise joined(failed, "These files were not scored:")
    return rows


def _on_dask(shards: list[Shard], address: str | None, workers: int) -> list[Any]:
    """Each shard's rows, or what went wrong. Dask gives a lost worker's shards to the others."""
    try:
        from prefect_dask import DaskTaskRunner
    except ImportError:
        raise EmolibError('Scoring a folder needs the extra `dask`: pip install "path/to/emolib[dask]".') from None
    local = {"n_workers": workers, "threads_per_worker": 1, "host": "127.0.0.1", "dashboard_address": None}
    local["silence_logs"] = logging.CRITICAL  # its workers print tracebacks about heartbeats as it closes
    with DaskTaskRunner(address=address) if address else DaskTaskRunner(cluster_kwargs=local) as runner:
        try:
            futures = [runner.submit(score_shard, {"self": shard}) for shard in shards]
        except OSError as error:
            raise EmolibError(f"Dask cannot be reached ({error}). Check the scheduler's address.") from None
        return [_result(future) for future in futures]


def _result(future: Any) -> Any:
    try:
        return future.result(raise_on_failure=False)
    except Exception as error:  # Dask's own, such as for a file that has killed every worker that took it
        return error
