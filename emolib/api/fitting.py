"""The pipeline's steps from a corpus to a trained model, on values in memory."""

from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from emolib.api.trained import HeldOut, TrainedModel
from emolib.base.errors import EmolibError
from emolib.base.settings import parse
from emolib.corpora import checks, ingest
from emolib.corpora.audit import audit
from emolib.corpora.label_hashtags import remove_label_hashtags
from emolib.corpora.params import SMALL, SplitParams
from emolib.corpora.rows import Rows
from emolib.corpus import Corpus
from emolib.evaluation.details import Evaluation
from emolib.methods import METHODS
from emolib.studies import recipes
from emolib.text.tokenizer import Tokenizer
from emolib.training.job import Inputs
from emolib.training.runner import Runner

CORPUS = "data"
WHERE = "emolib.train"


def fit(rows: Rows, method: str, params: dict[str, Any], split: dict[str, Any]) -> TrainedModel:
    """Train on usable rows, whose column `line` has each one's place in its source."""
    name = f"{method}-{CORPUS}"
    rows = remove_label_hashtags(ingest.identify(rows))
    places = rows.frame.set_index("id")["line"]
    rows = replace(rows, frame=rows.frame.drop(columns="line"))
    corpus = ingest.assemble(rows, parse(SplitParams, split, f"{WHERE}: split"), SMALL)
    ingest.check_trainable(corpus)
    checks.check_labels_trained("table", corpus, rows)

    usable = [each for each in METHODS.names() if recipes.suits(each, corpus) and each not in recipes.NOT_PREDICTING]
    if method not in usable:
        raise EmolibError(f"method={method!r}: the methods that suit these labels are {', '.join(usable)}.")
    entries = {section: made[name] for section, made in recipes.entries(method, CORPUS, corpus).items()}
    spec = parse(METHODS.load(method, "params").Params, entries["experiments"] | params, WHERE)
    runner = Runner(name, spec, METHODS.load(method, "train").train, _inputs(corpus, entries))
    with TemporaryDirectory(prefix="emolib-", ignore_cleanup_errors=True) as folder:
        predictions, record = runner.run(Path(folder))
        evaluation = Evaluation.of(corpus, audit(corpus, rows), predictions, record)
        return TrainedModel.of(Path(folder), HeldOut.of(evaluation, predictions, places))


def _inputs(corpus: Corpus, entries: dict[str, Any]) -> Inputs:
    """Build what a method's recipe asks for. A step is imported only then, since some need torch."""
    inputs = Inputs.of(corpus, Tokenizer())
    if "features" in entries:
        from emolib.featurize.featurize import featurize
        from emolib.featurize.params import FeatureParams

        inputs = replace(inputs, features=featurize(corpus, inputs.tokens, FeatureParams(**entries["features"])))
    if "mined_lexicons" in entries:
        from emolib.lexicons.mining import mine
        from emolib.lexicons.params import MinedParams

        inputs = replace(inputs, lexicons=mine(corpus, inputs.tokens, MinedParams(**entries["mined_lexicons"])))
    if "targets" in entries:
        from emolib.enhancement.enhance import enhance
        from emolib.enhancement.params import TargetParams
        from emolib.methods.linear.train import teach

        inputs = replace(
            inputs, targets=enhance(corpus, inputs.tokens, None, TargetParams(**entries["targets"]), teach)
        )
    return inputs
