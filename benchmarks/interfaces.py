"""Everything that users call, with its time and peak memory. Name parts to run only those."""

import argparse
import compileall
import os
import shutil
import statistics
import tempfile
import time
from collections import defaultdict
from collections.abc import Callable
from contextlib import chdir
from functools import cache
from pathlib import Path

import pandas as pd

import emolib
from benchmarks.harness import record, record_table, timed
from benchmarks.reviews import LARGE, SMALL, list_every_stage, reviews
from emolib.base.files import write_text
from emolib.base.progress import say
from emolib.workspace import git, params, paths
from emolib.workspace.add import studies
from emolib.workspace.stage import graph
from emolib.workspace.template import create

NAME = "interfaces"
CHECKOUT = Path(__file__).resolve().parent.parent
ROUNDS = 3
ROWS = "The rows are halves of GoEmotions comments joined at random, with 7 labels."
MEMORY = "Memory is the peak of the command and its children together, sampled every 50 ms."

Steps = dict[str, tuple[float, float]]


def workspace(folder: Path, study: str | None = None) -> chdir:
    if not folder.exists():
        create.init(folder)
        with chdir(folder):
            if study:
                studies.add(study)
    return chdir(folder)


def _by_size(title: str, steps: Callable[[int], Steps], method: str, large: int = LARGE) -> None:
    """Record the small size at once, and again with the large one beside it."""
    columns = [""]
    rows = defaultdict(list)
    for size in (SMALL, large):
        columns += [f"seconds, {size:,} rows", "MB"]
        for step, figures in steps(size).items():
            rows[step] += figures
        table = [[step, *figures] for step, figures in rows.items()]
        record_table(NAME, title, columns, table, f"One run each. {method} {ROWS} {MEMORY}")


def commands(scratch: Path) -> None:
    def steps(rows: int) -> Steps:
        with workspace(scratch / f"commands{rows}"):
            table = reviews()[["text", "label"]][:rows].copy()
            table.to_csv("reviews.csv", index=False)
            found = {"emolib inspect": timed("emolib", "inspect", "reviews.csv")}
            found["emolib add"] = timed("emolib", "add", "reviews.csv", "--method", "linear")
            found["dvc repro"] = timed("dvc", "repro")
            found["dvc repro, idle"] = timed("dvc", "repro")
            found["emolib report"] = timed("emolib", "report", env={"BROWSER": "true"})
            git.commit("The first version", ".")
            table.loc[::50, "label"] = "joy"
            table.to_csv("reviews.csv", index=False)
            found["emolib run, with its own server"] = timed("emolib", "run")
            found["emolib diff"] = timed("emolib", "diff")
        return found

    _by_size("From a file to a diff", steps, "The method is `linear`. `emolib run` builds again with 2% relabelled.")


@cache
def _every_stage(scratch: Path, rows: int) -> Steps:
    """Of stages that differ only in their entry's name, the first is timed."""
    found: Steps = {}
    with workspace(scratch / f"stages{rows}"):
        list_every_stage(rows)
        for stage in graph.stages(params.document()):
            verb, _, key = stage.partition("@")
            step = f"{verb} {key}" if verb in ("featurize", "train") else verb
            if step not in found or verb != "suspect":
                found.setdefault(step, timed("dvc", "repro", "--single-item", stage))
    return found


def stages(scratch: Path) -> None:
    method = (
        "Each is `dvc repro --single-item`, so DVC's start is included. Networks have their default sizes and learn "
        "for one epoch, and the encoder is the frozen MiniLM. `multimodal` and `baselines` train only their headline "
        "variants. The word list has an entry for each row. `fetch` copies the starter, whatever the size."
    )
    _by_size("Each stage", lambda rows: _every_stage(scratch, rows), method)


def predict(scratch: Path) -> None:
    _every_stage(scratch, SMALL)
    by_command = []
    from_python = []
    texts = reviews()["text"]
    with workspace(scratch / f"stages{SMALL}"):
        for rows in (1, SMALL, LARGE):
            texts[:rows].to_csv(f"{rows}.csv", index=False)
        for name in params.params().experiments:
            runs = [timed("emolib", "predict", name, f"{rows}.csv", "-o", "out.csv") for rows in (1, SMALL, LARGE)]
            by_command.append([name, *(seconds for seconds, _ in runs), runs[0][1], runs[-1][1]])
            model = emolib.load(paths.MODELS / name)
            row = [name]
            model.predict("The first call may load more.")
            for rows in (1, SMALL, LARGE):
                started = time.perf_counter()
                model.predict(texts[:rows])
                row.append(time.perf_counter() - started)
            from_python.append(row)
    columns = ["", "seconds, one text", f"{SMALL:,} rows", f"{LARGE:,} rows"]
    method = f"One run each, with the models that the stages above make from {SMALL:,} rows."
    with_memory = [*columns, "MB, one text", f"MB, {LARGE:,} rows"]
    record_table(NAME, "emolib predict, from a cold start", with_memory, by_command, f"{method} {MEMORY}")
    record_table(NAME, "Predicting from Python, once loaded", columns, from_python, method)


def starter(scratch: Path) -> None:
    with workspace(scratch / "starter", "starter"):
        rows = [["dvc repro, from nothing", *timed("dvc", "repro")]]
        for name, command in {"dvc repro, idle": ("dvc", "repro"), "emolib --help": ("emolib", "--help")}.items():
            rows.append([name, *sorted(timed(*command) for _ in range(5))[2]])
    method = f"The encoder is already downloaded. The short commands' figures are the median of five. {MEMORY}"
    record_table(NAME, "The starter", ["", "seconds", "MB"], rows, method)


def orchestration(scratch: Path) -> None:
    from emolib.orchestration.server import started

    seconds = {}
    with started(lasting=True) as url:
        for module, verb in (("emolib", "run"), ("dvc", "repro")):
            with workspace(scratch / module, "goemotions"):
                seconds[f"{module} {verb}"] = timed(module, verb, env={"PREFECT_API_URL": url})[0]
    method = "The study `goemotions` from nothing, one run each, with Prefect's server running on the same cores."
    record(NAME, "Building a study", "seconds", seconds, method)


def without_workspace(scratch: Path) -> None:
    def steps(rows: int) -> Steps:
        folder = scratch / f"new{rows}"
        (folder / "posts").mkdir(parents=True)
        table = reviews()[["text", "label"]][:rows]
        table = table.assign(
            shop=table.index % 20, day=pd.to_datetime(table.index % 365, unit="D", origin="2026-01-01")
        )
        with chdir(folder):
            table.to_csv("reviews.csv", index=False)
            table.sample(min(rows, 300), random_state=0).to_csv("checked.csv", index=False)
            for number in range(4):
                table[number::4].to_csv(f"posts/{number}.csv", index=False)
            columns = "text='text', label='label'"
            frame = "import emolib, pandas; frame = pandas.read_csv('reviews.csv')"
            calls = {
                "emolib.train, linear": f"emolib.train(frame, {columns}, method='linear').save('linear')",
                "emolib.train": f"emolib.train(frame, {columns}).save('encoder')",
                "emolib.enhance": f"emolib.enhance(frame, {columns}, enhancer='mwle')",
            }
            lines = {
                "emolib predict emotions-en": "predict emotions-en reviews.csv -o scored.csv",
                "emolib score emotions-en, 4 files": "score emotions-en posts -o scored",
                "emolib evaluate --against": "evaluate emotions-en reviews.csv --label label --against linear",
                "emolib summarize --by --time": "summarize scored.csv --by shop --time day --every month",
                "emolib summarize --labelled": "summarize scored.csv --by shop --labelled checked.csv --label label",
            }
            found = {}
            for name, call in calls.items():
                write_text(Path("call.py"), f"{frame}; {call}")
                found[name] = timed("call")
            return found | {name: timed("emolib", *line.split()) for name, line in lines.items()}

    method = "Each starts a new process, and the calls read the file with pandas."
    _by_size("Without a workspace", steps, method, large=10 * SMALL)  # encoding LARGE would take minutes a step


def run(scratch: Path) -> None:
    """Time `emolib run` with no server running against `dvc repro`, on a small file with the default methods."""
    reviews()[["text", "label"]][:SMALL].to_csv(scratch / "small.csv", index=False)
    with workspace(scratch / "database"):
        timed("emolib", "run")  # Prefect makes its database once for each user
    with workspace(scratch / "run-emolib"):
        timed("emolib", "add", scratch / "small.csv")
    shutil.copytree(scratch / "run-emolib", scratch / "run-dvc")
    for state, rounds in {"from nothing": 1, "idle": ROUNDS}.items():
        seconds = defaultdict(list)
        for _ in range(rounds):
            for module, verb in (("emolib", "run"), ("dvc", "repro")):
                with chdir(scratch / f"run-{module}"):
                    seconds[f"{module} {verb}"].append(timed(module, verb)[0])
        method = (
            f"`run`: a file of {SMALL:,} rows with the default methods, and no Prefect server running. One build each, "
            f"and the median of {ROUNDS} idle runs. {ROWS}"
        )
        medians = {name: statistics.median(found) for name, found in seconds.items()}
        record(NAME, f"emolib run, {state}", "seconds", medians, method)


def release(scratch: Path, clone: Path, rows: int) -> None:
    """Time the default build of a large file against that of an earlier release, which is checked out in `clone`."""
    reviews()[["text", "label"]][:rows].to_csv(scratch / "large.csv", index=False)
    commit = git.run("rev-parse", "--short", "HEAD", cwd=clone).strip()
    seconds = {}
    for name, code in {"emolib": CHECKOUT, f"the release at {commit}": clone}.items():
        env = {"PYTHONPATH": str(code)}
        with chdir(scratch):
            timed("emolib", "init", "large", env=env)
        with chdir(scratch / "large"):
            seconds[name] = timed("emolib", "add", "../large.csv", env=env)[0] + timed("dvc", "repro", env=env)[0]
        say(f"{name}: {seconds[name]:.1f} s in all.")
        shutil.rmtree(scratch / "large")
    method = f"`--against CLONE`: `emolib add` and `dvc repro` with their defaults, on {rows:,} rows; one run each."
    record(NAME, "The default build against an earlier release", "seconds", seconds, f"{method} {ROWS}")


def tests(_: Path) -> None:
    with chdir(CHECKOUT):
        rows = [["pytest", *timed("pytest", "--numprocesses", "auto", "--dist", "worksteal")]]
    record_table(NAME, "The tests", ["", "seconds", "MB"], rows, f"One run, as `scripts/test` makes it. {MEMORY}")


PARTS = {
    part.__name__: part for part in (commands, without_workspace, stages, predict, starter, run, orchestration, tests)
}

if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", metavar="PART", help=", ".join(PARTS))
    parser.add_argument("--against", type=Path, metavar="CLONE", help="only race the default build of that release")
    parser.add_argument("--rows", type=int, default=LARGE, help="the rows of that race")
    arguments = parser.parse_args()
    compileall.compile_dir(CHECKOUT / "emolib", quiet=1)  # as pip does, even where Python is told to write no bytecode
    with tempfile.TemporaryDirectory() as folder:
        os.environ["PREFECT_HOME"] = str(Path(folder, "prefect"))
        if arguments.against:
            release(Path(folder), arguments.against.resolve(), arguments.rows)
        else:
            for part in arguments.parts or PARTS:
                PARTS[part](Path(folder))
