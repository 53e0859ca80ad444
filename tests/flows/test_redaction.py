"""Nothing that a row holds reaches Prefect's server or results/, while the terminal says all."""

import pkgutil
from importlib import import_module
from pathlib import Path

from prefect import Flow, Task, flow
from prefect.client.schemas.filters import FlowRunFilter, LogFilter

from emolib.base.errors import describe
from emolib.orchestration.logs import private
from flows.pipeline import pipeline
from tests.corpora.test_label_hashtags import NAMES, tagged
from tests.flows.conftest import until
from tests.flows.test_stages import graph
from tests.versions import SLOTS


def stored(client, state, tasks=0):
    """A finished run's log, and the messages of its own and its tasks' states."""
    run = {"any_": [state.state_details.flow_run_id]}

    def logs():
        return client.read_logs(LogFilter(flow_run_id=run))

    def task_states():
        return [task.state for task in client.read_task_runs(flow_run_filter=FlowRunFilter(id=run))]

    until(lambda: any("Finished in state" in log.message and not log.task_run_id for log in logs()))
    until(lambda: sum(bool(each and each.is_final()) for each in task_states()) >= tasks)
    return "\n".join(each.message or "" for each in (state, *logs(), *task_states()) if each)


def test_notes_and_errors_about_rows_are_whole_only_at_the_terminal(workspace, prefect_api, monkeypatch, capsys):
    monkeypatch.setenv("PREFECT_LOGGING_HANDLERS_CONSOLE_LEVEL", "CRITICAL")
    frame = tagged(NAMES, 0)[["text", "label"]].assign(id=[f"canary{row}@mail.example" for row in range(300)])
    frame.loc[0, "text"] = "Zoë Canary's scan came back clear"
    Path("inputs/good").mkdir(parents=True)
    frame.to_csv("inputs/good/rows.csv", index=False, encoding="cp1252")
    Path("inputs/good/corrections.csv").write_text("id,correction\ncanary-gone,joy\n")
    frame.assign(id="canary@mail.example").to_csv("inputs/bad.csv", index=False)
    workspace.set(
        corpora={
            "good": {"reader": "table", "path": "inputs/good", "options": {"file": "rows.csv", "id": "id"}},
            "bad": {"reader": "table", "path": "inputs/bad.csv", "options": {"id": "id"}},
        }
    )
    state = pipeline(["ingest"], return_state=True)
    shared = stored(prefect_api, state, tasks=2)
    assert "canary" not in shared.lower()
    assert "cp1252" in shared and "inputs/bad.csv: ids must be unique, but [hidden] is on lines 2, 3" in state.message
    assert "Canary's scan" in capsys.readouterr().err
    assert "'canary@mail.example'" in describe(state.result(raise_on_failure=False))

    workspace.set(experiments={"linear-good": {"method": "linear", "corpus": "good", **SLOTS}})
    workspace.build("preprocess@good", "train", "evaluate")
    results = [file.read_text("utf-8").lower() for file in Path("results").rglob("*.json")]
    assert len(results) >= 2 and not any("canary" in text for text in results)


def test_a_stage_that_crashes_leaves_only_its_exception_s_type_and_frames(workspace, prefect_api):
    graph(ingest=["good"])
    Path("toy.py").write_text("import pydantic\npydantic.TypeAdapter(int).validate_python('can' + 'ary')")
    state = pipeline(return_state=True)
    shared = stored(prefect_api, state, tasks=1)
    assert "canary" not in shared and "toy.py" in shared and "ValidationError" in state.message


def test_a_flow_that_crashes_does_likewise(prefect_api):
    cell = "canary"

    @flow(persist_result=False)
    @private
    def crash():
        raise ValueError(cell)

    shared = stored(prefect_api, crash(return_state=True))
    assert "canary" not in shared and "ValueError" in shared


def test_every_flow_and_task_redacts_its_errors():
    packages = [import_module(name) for name in ("flows", "emolib.orchestration")]
    modules = [import_module(f"{p.__name__}.{m.name}") for p in packages for m in pkgutil.iter_modules(p.__path__)]
    found = {
        name: value for module in modules for name, value in vars(module).items() if isinstance(value, Flow | Task)
    }
    assert len(found) > 10
    assert [name for name, value in found.items() if value.fn.__code__ is not private(print).__code__] == []
