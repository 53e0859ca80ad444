"""Finding out before training whether an encoder can be saved after it."""

from emolib.nn.backbone import TransformerBackbone
from emolib.pretrained.export import check_exportable
from emolib.pretrained.texts import FrozenEncoder
from emolib.training.job import Job

KNOWN_TO_EXPORT = ("bert", "mpnet", "roberta", "xlm-roberta")


def refuse_unexportable(job: Job, pretrained: FrozenEncoder) -> None:
    """Export an encoder of an untried architecture, once in each process."""
    source = pretrained.source
    if source.load("AutoConfig").model_type not in KNOWN_TO_EXPORT:
        job.once(f"export {source.name}", lambda: check_exportable(TransformerBackbone(pretrained.model, 0, False)))
