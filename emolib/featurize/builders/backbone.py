"""The encoder of an experiment with `method: backbone`, whose model `vectors` names, for `encoder` to start from."""

from emolib.base.errors import EmolibError
from emolib.base.settings import Settings
from emolib.features.backbone import BackboneFolder
from emolib.featurize.params import BuildRequest


def build(options: Settings, request: BuildRequest) -> BackboneFolder:
    from emolib.pretrained.backbone import ENCODER, Backbone

    if request.vectors is None:
        raise EmolibError("The builder `backbone` reads the model that `vectors` names, as in data/models/NAME.")
    return BackboneFolder(Backbone.read(request.vectors).folder / ENCODER)
