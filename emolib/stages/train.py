"""The stage `train`."""

from emolib.base.files import atomic_folder
from emolib.methods import METHODS
from emolib.training.job import Inputs
from emolib.training.record import Provenance, library_versions
from emolib.training.runner import Runner
from emolib.workspace import git, paths
from emolib.workspace.stage.context import Context


def train(context: Context) -> None:
    """Train every variant of an experiment on each fold and seed, and save the headline model."""
    name, spec = context.key, context.params.experiments[context.key]
    inputs = Inputs(
        tokens=paths.TOKENS / spec.corpus,
        lexicon=paths.LEXICONS / spec.lexicon,
        features=paths.FEATURES / spec.features,
        targets=paths.TARGETS / spec.targets,
        cache=paths.CACHE,
    )
    runner = Runner(name, spec, METHODS.load(spec.method, "train").train, inputs, context.state())
    provenance = Provenance(
        params=context.params.behind(name), inputs=context.hashes, commit=git.head(), versions=library_versions()
    )
    with atomic_folder(paths.MODELS / name) as model, atomic_folder(paths.PREDICTIONS / name) as folder:
        predictions, record = runner.run(provenance, model)
        predictions.write(folder)
    record.write(paths.RUNS / f"{name}.json")
