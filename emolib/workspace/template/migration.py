"""Writing out the defaults of release 0.1.0 that have changed since, so that its workspaces build what they built."""

from emolib.base.progress import say
from emolib.pretrained.images import RESNET
from emolib.studies.entries import Document


def is_first_release(given: dict[str, str]) -> bool:
    """Tell that from the files that emolib last gave the workspace. Every later release has the stage `stamp`."""
    return bool(given) and "tasks/stamp.py" not in given


def keep_resnet(document: Document) -> None:
    """Name ResNet-50 in each `images` builder that names no model."""
    for name, entry in document["features"].items():
        match entry:
            case {"build": {"images": None | {} as options}} if not {"resnet", "siglip"} & set(options or {}):
                entry["build"]["images"] = {**(options or {}), "resnet": RESNET.model_dump()}
                say(f"features.{name} keeps {RESNET.name}. Delete its `resnet` to read images with SigLIP instead.")
