"""The stage `package`."""

from emolib.base.files import atomic_folder
from emolib.corpus import Corpus
from emolib.packages.build import build
from emolib.pretrained.backbone import Backbone
from emolib.workspace import paths
from emolib.workspace.stage.context import Context


def package(context: Context) -> None:
    """Export a fine-tuned backbone as a small, calibrated model."""
    spec = context.params.packages[context.key]
    backbone = Backbone.read(paths.MODELS / spec.trained_by)
    with atomic_folder(paths.PACKAGES / context.key) as folder:
        build(context.key, spec, backbone, Corpus.read(paths.CORPORA / spec.corpus), folder)
