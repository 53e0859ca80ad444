from emolib.base.files import write_json
from emolib.base.progress import say
from emolib.corpus import Corpus
from emolib.evaluation.summary import summarise
from emolib.training.predictions import Predictions
from emolib.training.record import RunRecord
from emolib.workspace import paths, stage


def evaluate(context: stage.Context) -> None:
    """Score an experiment's test predictions, and publish the metrics and the run record."""
    name = context.key
    record = RunRecord.read(paths.RUNS / f"{name}.json")
    summary = summarise(Corpus.read(paths.CORPORA / record.corpus), Predictions.read(paths.PREDICTIONS / name), record)
    write_json(paths.METRICS / f"{name}.json", summary)
    record.write(paths.RECORDS / f"{name}.json")
    say(f"{name}: {record.headline} has test {record.metric} {summary[record.headline][record.metric]}.")


if __name__ == "__main__":
    stage.main(evaluate)
