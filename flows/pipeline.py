"""The whole chain, and its named parts. Each is a selection of the one graph in dvc.yaml."""

from prefect import flow

from emolib.workspace import lock, paths
from emolib.workspace.build import Build
from flows.logs import tell
from flows.stages import run_all


@flow(persist_result=False)
def pipeline(stages: list[str] | None = None, record: bool = False, gate: bool = False) -> None:
    """Build what params.yaml lists."""
    paths.enter()
    with lock.held(tell):
        run_all(Build(stages or ()))
