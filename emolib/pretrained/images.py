"""From image files to the input of SigLIP or a ResNet, and to its pooled vectors."""

from __future__ import annotations

import struct
import warnings
from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

import numpy as np
from pydantic import Field, model_validator

from emolib.base.errors import EmolibError
from emolib.base.files import write_json
from emolib.base.settings import Settings
from emolib.pretrained.hub import SAVED, HubModel

if TYPE_CHECKING:
    import torch
    from PIL import Image

ENCODER = "encoder.json"

STATE_NAMES = ("read", "none given", "missing", "truncated or not an image", "oversized")
READ, NOT_GIVEN, MISSING, DAMAGED, OVERSIZED = range(len(STATE_NAMES))

VERSION = 1
"""Part of the cache's key: raise it when the same file would get other features."""

MAX_PIXELS = 80_000_000

SIGLIP = HubModel(name="google/siglip-base-patch16-224", revision="7fd15f0689c79d79e38b1c2e2e2370a7bf2761ed")
RESNET = HubModel(name="microsoft/resnet-50", revision="34c2154c194f829b11125337b98c8f5f9965ff19")


@dataclass(frozen=True)
class Preparation:
    """An architecture was pretrained on pictures that were prepared in this way."""

    crop: float | None
    mean: tuple[float, float, float]
    deviation: tuple[float, float, float]


FOR_SIGLIP = Preparation(crop=None, mean=(0.5, 0.5, 0.5), deviation=(0.5, 0.5, 0.5))
FOR_RESNET = Preparation(crop=0.875, mean=(0.485, 0.456, 0.406), deviation=(0.229, 0.224, 0.225))


def read_image(path: str, size: int, crop: float | None = None) -> np.ndarray | int:
    """Return the picture as a viewer shows it, in (size, size, 3), or the state that says why not.

    With `crop`, that is a central square of this share of its shorter side. Without, the whole is squeezed to fit.
    """
    from PIL import Image, ImageOps  # a model that reads no image does without it

    if not path:
        return NOT_GIVEN
    try:
        with warnings.catch_warnings(action="ignore"), Image.open(path) as file:
            if file.width * file.height > MAX_PIXELS:
                return OVERSIZED
            file.draft(None, (2 * size, 2 * size))  # a large JPEG is decoded at a fraction of its size
            image = _rgb(ImageOps.exif_transpose(file))
    except Image.DecompressionBombError:
        return OVERSIZED
    except FileNotFoundError:
        return MISSING
    except (OSError, ValueError, SyntaxError, TypeError, EOFError, struct.error):  # as Pillow's parsers fail
        return DAMAGED
    box = None
    if crop:
        width, height = image.size
        half = crop * min(image.size) / 2
        box = (width / 2 - half, height / 2 - half, width / 2 + half, height / 2 + half)
    return np.asarray(image.resize((size, size), Image.Resampling.BICUBIC, box))


def _rgb(image: Image.Image) -> Image.Image:
    from PIL import Image

    if image.mode.startswith("I"):  # 16-bit grey, which Pillow would clip to white
        image = Image.fromarray((np.asarray(image) >> 8).astype(np.uint8))
    if image.has_transparency_data:
        image = Image.alpha_composite(Image.new("RGBA", image.size, "white"), image.convert("RGBA"))
    return image.convert("RGB")


class ImageEncoder(Settings):
    """It names one model, under the key of its architecture."""

    siglip: HubModel | None = None
    resnet: HubModel | None = None
    size: int = Field(224, ge=32)
    """The side of the square that the model sees."""

    @model_validator(mode="before")
    @classmethod
    def _one_model(cls, values: Any) -> Any:
        if not isinstance(values, dict):
            return values
        if values.get("siglip") and values.get("resnet"):
            raise ValueError("give `siglip` or `resnet`, not both.")
        return values if values.get("siglip") or values.get("resnet") else {**values, "siglip": SIGLIP}

    @property
    def source(self) -> HubModel:
        return self.resnet or self.siglip or SIGLIP

    def pixels(self, paths: Sequence[str]) -> tuple[torch.Tensor, np.ndarray]:
        """Return (images, 3, size, size) inputs, zero where an image cannot be read, and each image's state."""
        import torch

        preparation = FOR_RESNET if self.resnet else FOR_SIGLIP
        mean = np.array(preparation.mean, np.float32)
        deviation = np.array(preparation.deviation, np.float32)
        batch = np.zeros((len(paths), self.size, self.size, 3), np.float32)
        states = np.full(len(paths), READ, np.int8)
        for i, path in enumerate(paths):
            found = read_image(path, self.size, preparation.crop)
            if isinstance(found, int):
                states[i] = found
            else:
                batch[i] = (found / np.float32(255) - mean) / deviation
        return torch.from_numpy(batch).permute(0, 3, 1, 2), states

    def network(self) -> Any:
        """Load the ResNet, or the half of SigLIP that reads images."""
        import torch

        key = "resnet" if self.resnet else "siglip"
        found = self.source.load("AutoConfig").model_type
        if found.removesuffix("_vision_model") != key:
            raise EmolibError(f"{self.source.name} is a {found} model. `{key}` must name a {key} model.")
        network = self.source.load("AutoModel" if self.resnet else "SiglipVisionModel", dtype=torch.float32)
        return network.eval().to(memory_format=torch.channels_last)

    def write(self, folder: Path) -> None:
        write_json(folder / ENCODER, self.model_dump())

    @classmethod
    def read(cls, folder: Path) -> ImageEncoder:
        return cls.model_validate_json((folder / ENCODER).read_bytes(), context=SAVED)


def _fold_normalisation(resnet: torch.nn.Module) -> None:
    """Fold each batch normalisation into its convolution."""
    import torch

    layer: Any
    for layer in resnet.modules():
        if hasattr(layer, "normalization"):
            layer.convolution = torch.nn.utils.fuse_conv_bn_eval(layer.convolution, layer.normalization)
            layer.normalization = torch.nn.Identity()
        elif isinstance(layer, torch.nn.ReLU):
            layer.inplace = True


class FrozenImageEncoder:
    """It turns image files into the model's pooled vectors."""

    def __init__(self, encoder: ImageEncoder) -> None:
        from emolib.pretrained.device import resolve

        self.encoder = encoder
        self.device = resolve()
        network = encoder.network().to(self.device)
        if encoder.resnet:
            _fold_normalisation(network)
            self.width: int = network.config.hidden_sizes[-1]
            self.network = network
        else:
            self.width = network.config.hidden_size
            self.network = partial(network, interpolate_pos_encoding=encoder.size != network.config.image_size)

    def __call__(self, paths: Sequence[str]) -> ImageFeatures:
        import torch

        found = ImageFeatures(np.zeros((len(paths), self.width), np.float16), np.zeros(len(paths), np.int8))
        step = 4 if self.device.type == "cpu" else 64  # a larger batch falls out of a processor's cache
        for start in range(0, len(paths), step):
            pixels, states = self.encoder.pixels(paths[start : start + step])
            found.states[start : start + step] = states
            read = np.flatnonzero(states == READ)
            if len(read):
                with torch.inference_mode():
                    pooled = self.network(pixels[read].to(self.device, memory_format=torch.channels_last)).pooler_output
                found.values[start + read] = pooled.flatten(1).cpu().numpy()
        return found


@dataclass(frozen=True)
class ImageFeatures:
    values: np.ndarray  # (rows, width), zero where the state is not READ
    states: np.ndarray


def tally(states: np.ndarray) -> dict[str, int]:
    return {name: int(count) for name, count in zip(STATE_NAMES, np.bincount(states), strict=False) if count}


def summary(states: np.ndarray) -> str:
    return "Images: " + ", ".join(f"{count:,} {name}" for name, count in tally(states).items()) + "."
