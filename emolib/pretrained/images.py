"""From image files to a ResNet's input, and to its pooled features."""

from __future__ import annotations

import struct
import warnings
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Any

import numpy as np
from PIL import Image, ImageOps
from pydantic import Field

from emolib.base.errors import EmolibError
from emolib.base.files import write_json
from emolib.base.settings import Settings
from emolib.pretrained.hub import SAVED, HubModel

if TYPE_CHECKING:
    import torch

ENCODER = "encoder.json"

STATE_NAMES = ("read", "none given", "missing", "truncated or not an image", "oversized")
READ, NOT_GIVEN, MISSING, DAMAGED, OVERSIZED = range(len(STATE_NAMES))

VERSION = 1
"""Part of the cache's key: raise it when the same file would get other features."""

MAX_PIXELS = 80_000_000
CROP = 0.875
IMAGENET_MEAN = np.array([0.485, 0.456, 0.406], np.float32)
IMAGENET_STD = np.array([0.229, 0.224, 0.225], np.float32)


def read_image(path: str, size: int) -> np.ndarray | int:
    """Return the (size, size, 3) centre of the picture as a viewer shows it, or the state that says why not."""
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
    width, height = image.size
    half = CROP * min(image.size) / 2
    box = (width / 2 - half, height / 2 - half, width / 2 + half, height / 2 + half)
    return np.asarray(image.resize((size, size), Image.Resampling.BICUBIC, box))


def _rgb(image: Image.Image) -> Image.Image:
    if image.mode.startswith("I"):  # 16-bit grey, which Pillow would clip to white
        image = Image.fromarray((np.asarray(image) >> 8).astype(np.uint8))
    if image.has_transparency_data:
        image = Image.alpha_composite(Image.new("RGBA", image.size, "white"), image.convert("RGBA"))
    return image.convert("RGB")


class ImageEncoder(Settings):
    resnet: HubModel = HubModel(name="microsoft/resnet-50", revision="34c2154c194f829b11125337b98c8f5f9965ff19")
    size: int = Field(224, ge=32)
    """The side of the square that the ResNet sees."""

    def pixels(self, paths: Sequence[str]) -> tuple[torch.Tensor, np.ndarray]:
        """Return (images, 3, size, size) inputs, zero where an image cannot be read, and each image's state."""
        import torch

        batch = np.zeros((len(paths), self.size, self.size, 3), np.float32)
        states = np.full(len(paths), READ, np.int8)
        for i, path in enumerate(paths):
            found = read_image(path, self.size)
            if isinstance(found, int):
                states[i] = found
            else:
                batch[i] = (found / np.float32(255) - IMAGENET_MEAN) / IMAGENET_STD
        return torch.from_numpy(batch).permute(0, 3, 1, 2), states

    def network(self) -> Any:
        import torch

        network = self.resnet.load("AutoModel", dtype=torch.float32)
        if network.config.model_type != "resnet":
            raise EmolibError(
                f"{self.resnet.name} is a {network.config.model_type} model. `resnet` must name a ResNet."
            )
        return network.eval().to(memory_format=torch.channels_last)

    def write(self, folder: Path) -> None:
        write_json(folder / ENCODER, self.model_dump())

    @classmethod
    def read(cls, folder: Path) -> ImageEncoder:
        return cls.model_validate_json((folder / ENCODER).read_bytes(), context=SAVED)


class FrozenResNet:
    """The frozen image encoder has each batch normalisation folded into its convolution."""

    def __init__(self, encoder: ImageEncoder) -> None:
        import torch

        from emolib.pretrained.device import resolve

        self.encoder = encoder
        self.network = encoder.network()
        self.width: int = self.network.config.hidden_sizes[-1]
        for layer in self.network.modules():
            if hasattr(layer, "normalization"):
                layer.convolution = torch.nn.utils.fuse_conv_bn_eval(layer.convolution, layer.normalization)
                layer.normalization = torch.nn.Identity()
            elif isinstance(layer, torch.nn.ReLU):
                layer.inplace = True
        self.device = resolve()
        self.network.to(self.device)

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
