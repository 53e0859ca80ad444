"""Everything that users call, with its time and peak memory. Name parts to run only those: see `PARTS`.

The rows are halves of GoEmotions comments joined at random, so that no two are alike and nothing was tuned to them.
"""

import os
import sys
import tempfile
import time
from contextlib import chdir
from functools import cache
from pathlib import Path

import numpy as np
import pandas as pd

import emolib
from benchmarks.harness import record, record_table, timed
from benchmarks.ready_made import corpus_and_tokens
from emolib.studies import catalog
from emolib.workspace import create, git, graph, params, paths, studies

NAME = "interfaces"
SMALL, LARGE = 1_000, 100_000
"""The second is ten times a usual corpus."""
MEMORY = "Memory is the peak of the command and its children together, sampled every 50 ms."


@cache
def reviews() -> pd.DataFrame:
    corpus, rng = corpus_and_tokens("goemotions_ekman")[0], np.random.default_rng(0)
    words = [text.split() for text in corpus.rows["text"]]
    first, second = rng.integers(len(words), size=(2, LARGE))
    halves = zip(first, second, strict=True)
    texts = [" ".join(words[a][: len(words[a]) // 2 + 1] + words[b][len(words[b]) // 2 :]) for a, b in halves]
    return pd.DataFrame({"text": texts, "label": np.array(corpus.tasks.targets)[corpus.targets.argmax(1)[first]]})


def workspace(folder: Path, study: str | None = None) -> chdir:
    if not folder.exists():
        create.init(folder)
        with chdir(folder):
            if study:
                studies.add(study)
    return chdir(folder)


def own_file(scratch: Path) -> None:
    found: dict[str, list[float]] = {}
    for rows in (SMALL, LARGE):
        with workspace(scratch / f"own{rows}"):
            table = reviews()[:rows].copy()
            table.to_csv("reviews.csv", index=False)
            steps = {"emolib inspect": timed("emolib", "inspect", "reviews.csv")}
            steps["emolib add"] = timed("emolib", "add", "reviews.csv", "--method", "linear")
            for stage in graph.stages(params.document()):
                steps[f"dvc repro {stage.partition('@')[0]}"] = timed("dvc", "repro", "--single-item", stage)
            steps["dvc repro, idle"] = timed("dvc", "repro")
            git.commit("The first version", ".")
            table.loc[::50, "label"] = "joy"
            table.to_csv("inputs/reviews/reviews.csv", index=False)
            steps["emolib run evaluate, with its own server"] = timed("emolib", "run", "evaluate")
            steps["emolib diff"] = timed("emolib", "diff")
        for step, figures in steps.items():
            found.setdefault(step, []).extend(figures)
    columns = ["", f"seconds, {SMALL:,} rows", "MB", f"seconds, {LARGE:,} rows", "MB"]
    method = f"One run each, with `linear` and 7 labels. The second version relabels one row in 50. {MEMORY}"
    record_table(NAME, "From a file to a diff", columns, [[step, *found[step]] for step in found], method)


def starter(scratch: Path) -> None:
    with workspace(scratch / "starter", "starter"):
        rows = [["dvc repro, from nothing", *timed("dvc", "repro")]]
        for name, command in {"dvc repro, idle": ("dvc", "repro"), "emolib --help": ("emolib", "--help")}.items():
            rows.append([name, *sorted(timed(*command) for _ in range(3))[1]])
    method = f"The encoder is already downloaded. The short commands' figures are the median of three. {MEMORY}"
    record_table(NAME, "The starter", ["", "seconds", "MB"], rows, method)


def predict(scratch: Path) -> None:
    if not (scratch / "starter").exists():
        starter(scratch)
    entries, by_command, from_python = catalog.entries()["experiments"], [], []
    with workspace(scratch / "starter"):
        for rows in (1, SMALL, LARGE):
            reviews()[:rows].to_csv(f"{rows}.csv", index=False)
        for method, name in {entries[name]["method"]: name for name in catalog.experiments("starter")}.items():
            runs = [
                timed("emolib", "predict", name, f"{n}.csv", "--text", "text", "-o", "o.csv") for n in (1, SMALL, LARGE)
            ]
            by_command.append([method, *(seconds for seconds, _ in runs), runs[0][1], runs[-1][1]])
            model, row = emolib.load(paths.MODELS / name), [method]
            model.predict("The first call may load more.")
            for rows in (1, SMALL, LARGE // 10):
                started = time.perf_counter()
                model.predict(reviews()["text"][:rows])
                row.append(time.perf_counter() - started)
            from_python.append(row)
    sizes = ["", "seconds, one text", f"{SMALL:,} rows"]
    method = "One run each with the starter's models, of which the papers' are narrower than a study's."
    columns = [*sizes, f"{LARGE:,} rows", "MB, one text", f"MB, {LARGE:,} rows"]
    record_table(NAME, "emolib predict, from a cold start", columns, by_command, f"{method} {MEMORY}")
    record_table(NAME, "Predicting from Python, once loaded", [*sizes, f"{LARGE // 10:,} rows"], from_python, method)


def orchestration(scratch: Path) -> None:
    from flows.server import started

    seconds = {}
    with started(lasting=True) as url:
        for module, verb in (("emolib", "run"), ("dvc", "repro")):
            with workspace(scratch / module, "goemotions"):
                seconds[f"{module} {verb}"] = timed(module, verb, env={"PREFECT_API_URL": url})[0]
    method = "The study `goemotions` from nothing, one run each, with Prefect's server running on the same cores."
    record(NAME, "Building a study", "seconds", seconds, method)


PARTS = {part.__name__: part for part in (own_file, starter, predict, orchestration)}

if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        os.environ["PREFECT_HOME"] = str(Path(folder, "prefect"))
        for part in sys.argv[1:] or PARTS:
            PARTS[part](Path(folder))
