"""The stage `measure`."""

from emolib.base.files import write_json
from emolib.base.progress import say
from emolib.corpora.audit import Audit
from emolib.corpus import Corpus
from emolib.evaluation.transfer import MEAN
from emolib.packages import measuring
from emolib.workspace import git, paths
from emolib.workspace.stage.context import Context


def measure(context: Context) -> None:
    """Score a package on other corpora than its own, and publish the figures."""
    name = context.key
    spec = context.params.packages[name]
    folder = paths.PACKAGES / name
    source = paths.CORPORA / spec.corpus
    measures = measuring.measure(folder, spec)
    record = measuring.PackageRecord.of(
        folder,
        Corpus.read(source),
        Audit.read(source),
        params=context.params.behind(name, "packages"),
        commit=git.head(),
        measures=measures,
    )
    write_json(paths.MEASURES / f"{name}.json", measures.model_dump(mode="json"))
    write_json(paths.PACKAGE_RECORDS / f"{name}.json", record.model_dump(mode="json"))
    if measures.transfer:
        say(f"{name}: the mean macro F1 of transfer is {measures.transfer[MEAN].value} on {spec.measure_on} rows.")
