"""The whole chain, and its named parts. Each is a selection of the one graph in dvc.yaml."""

from prefect import Flow, flow
from prefect.exceptions import CancelledRun
from prefect.states import Cancelled, State

from emolib.orchestration import steps


@flow(persist_result=False)
@steps.private
def pipeline(
    stages: list[str] | None = None,
    record: bool = False,
    gate: bool = False,
    min_drop: float = 0.0,
    pool: str | None = None,
) -> State | None:
    """Build what params.yaml lists, and publish the metrics and the diff.

    Args:
        stages: Only these, and the stages that they rest on.
        record: Commit what was built, and push it if DVC has a remote.
        gate: Record, then accept this version, or fail if it does not hold up against what was accepted.
        min_drop: The least drop in a headline metric that counts as a regression.
        pool: A work pool whose workers do the trainings, each in a clone of its own.
    """
    if gate and stages:
        raise steps.EmolibError("The gate judges the whole pipeline. Name no stages, or leave the gate out.")
    with steps.workspace():
        before = steps.run_before()
        steps.take_in()
        try:
            if pool:
                steps.train_on(pool, stages or ())
            build = steps.build(stages or ())
        except CancelledRun as cancelled:
            return Cancelled(message=str(cancelled))
        decision = steps.judge(min_drop) if gate else None
        if record or gate:
            steps.record(build, decision)
        steps.publish(before)
        if record or gate:
            steps.push(build)
        if decision:
            steps.enforce(decision)
    return None


def _part(name: str) -> Flow:
    def part(record: bool = False) -> State | None:
        return pipeline.fn([name], record)

    part.__name__ = part.__qualname__ = name  # a deployment finds its flow by this name
    description = f"The stages {', '.join(steps.GROUPS[name])}, and those that they rest on."
    return flow(name=name, description=description, persist_result=False)(steps.private(part))


ingestion = _part("ingestion")
preprocessing = _part("preprocessing")
lexicons = _part("lexicons")
enhancement = _part("enhancement")
training = _part("training")
reporting = _part("reporting")
