"""A fine-tuned encoder that an experiment starts from."""

from __future__ import annotations

import shutil
from dataclasses import dataclass
from pathlib import Path

from emolib.pretrained.backbone import Head


@dataclass(frozen=True)
class BackboneFolder:
    """It names a Hugging Face folder. Writing copies that, so the experiment depends on the weights themselves."""

    path: Path
    head: Head

    def write(self, folder: Path) -> None:
        shutil.copytree(self.path, folder, dirs_exist_ok=True, copy_function=shutil.copyfile)
        self.head.write(folder)

    @classmethod
    def read(cls, folder: Path) -> BackboneFolder:
        return cls(folder, Head.read(folder))
