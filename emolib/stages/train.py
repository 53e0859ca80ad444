"""The stage `train`."""

from dataclasses import replace

from emolib.base.files import atomic_folder
from emolib.base.progress import say
from emolib.corpus import Corpus
from emolib.methods import METHODS
from emolib.text.tokenizer import Tokenizer
from emolib.text.tokens import Tokens
from emolib.training.job import Inputs
from emolib.training.params import Experiment
from emolib.training.record import Provenance, library_versions
from emolib.training.runner import Runner
from emolib.workspace import git, paths
from emolib.workspace.stage.context import Context


def train(context: Context) -> None:
    """Train every variant of an experiment on each fold and seed, and save the headline model."""
    name = context.key
    spec = context.params.experiments[name]
    method = METHODS.load(spec.method, "train")
    inputs = read_inputs(spec)
    say(f"{name}: training on {spec.device_for(inputs.corpus.meta.language)}.")
    runner = Runner(name, spec, method.train, inputs, context.state(), cache=paths.CACHE)
    provenance = Provenance(
        params=context.params.behind(name), inputs=context.hashes, commit=git.head(), versions=library_versions()
    )
    with atomic_folder(paths.MODELS / name) as model, atomic_folder(paths.PREDICTIONS / name) as folder:
        predictions, record = runner.run(model, provenance)
        predictions.write(folder)
    record.write(paths.RUNS / f"{name}.json")


def read_inputs(spec: Experiment) -> Inputs:
    """Read what an experiment names. A reader is imported only then, so that no other experiment depends on it."""
    source = paths.TOKENS / spec.corpus
    inputs = Inputs(Corpus.read(source), Tokenizer.read(source), Tokens.read(source))
    if spec.lexicon:
        from emolib.lexicons import by_fold

        inputs = replace(inputs, lexicons=by_fold.read(paths.LEXICONS / spec.lexicon, spec.corpus, inputs.corpus))
    if spec.features:
        from emolib.features.bundle import Features

        inputs = replace(inputs, features=Features.read(paths.FEATURES / spec.features))
    if spec.targets:
        from emolib.enhancement.targets import Targets

        inputs = replace(inputs, targets=Targets.read(paths.TARGETS / spec.targets))
    return inputs
