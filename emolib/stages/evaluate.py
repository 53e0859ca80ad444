"""The stage `evaluate`."""

from emolib.base.files import atomic_folder, write_json
from emolib.base.progress import say
from emolib.corpora.audit import Audit
from emolib.corpus import Corpus
from emolib.evaluation.details import Evaluation
from emolib.evaluation.scored_rows import ScoredRows
from emolib.training.predictions import Predictions
from emolib.training.record import RunRecord
from emolib.workspace import paths
from emolib.workspace.stage.context import Context


def evaluate(context: Context) -> None:
    """Score an experiment's test predictions, publish the metrics and the run record, and keep details to report."""
    name = context.key
    record = RunRecord.read(paths.RUNS / f"{name}.json")
    source = paths.CORPORA / record.corpus
    corpus = Corpus.read(source)
    predictions = Predictions.read(paths.PREDICTIONS / name)
    found = Evaluation.of(corpus, Audit.read(source), predictions, record)
    with atomic_folder(paths.EVALUATIONS / name) as folder:
        found.write(folder)
        ScoredRows.of(corpus, predictions).write(folder)
    write_json(paths.METRICS / f"{name}.json", found.metrics)
    found.published_record(record.seconds).write(paths.RECORDS / f"{name}.json")
    score = found.metrics[record.headline][record.metric]
    figure = "undefined" if score is None else f"{score:z.2f}"
    say(f"{name}: {record.metric} is {figure} on rows that it has not seen.")
