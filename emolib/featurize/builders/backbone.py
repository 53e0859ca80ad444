"""The model of an experiment with `method: backbone`, which `vectors` names, for another to start from."""

from emolib.base.errors import EmolibError
from emolib.base.settings import Settings
from emolib.features.backbone import BackboneFolder
from emolib.featurize.params import BuildRequest


def build(options: Settings, request: BuildRequest) -> BackboneFolder:
    from emolib.pretrained.backbone import ENCODER, Backbone

    if request.vectors is None:
        raise EmolibError("The builder `backbone` reads the model that `vectors` names, as in data/models/NAME.")
    backbone = Backbone.read(request.vectors)
    return BackboneFolder(backbone.folder / ENCODER, backbone.head)
