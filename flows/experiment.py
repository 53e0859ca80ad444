"""What a worker does for `emolib run --pool`: one training, in a clone of its own."""

from prefect import flow

from emolib.orchestration import steps


@flow(persist_result=False)
@steps.private
def experiment(stage: str, commit: str, pulse: float) -> None:
    """Pull what a stage rests on, build it, and push it with its entry in the run cache.

    Args:
        stage: Such as train@NAME.
        commit: The snapshot to build.
        pulse: Seconds between signs of life.
    """
    with steps.heartbeat(pulse), steps.workspace(), steps.snapshot(commit):
        steps.pull_inputs(stage)
        steps.build([stage])
        steps.push_outputs(stage)
