"""A Hugging Face text classifier as a saved model. It is converted once, and then scores without torch or the hub."""

from __future__ import annotations

from pathlib import Path
from typing import Any
from urllib.parse import quote

import numpy as np
from filelock import FileLock

from emolib.base.errors import EmolibError
from emolib.base.files import atomic_folder, delete_partials, digest
from emolib.base.progress import say
from emolib.corpus import Task
from emolib.pretrained import hub
from emolib.pretrained.runtime import OnnxNetwork
from emolib.pretrained.tokenizer import SubwordTokenizer
from emolib.ready import classifier
from emolib.tables.table import unique

VERSION = 1
"""This is part of the cache's key: raise it when the same repository would be converted differently."""

TOLERANCE = 1e-3
"""A converted model's logits may differ from the original's by this much, or by this share."""

_ANY_NUMBER = (-1e30, 1e30)
_PROBES = (
    "ok",
    "I can't believe they cancelled it again, after we waited for three hours in the rain!",
    "What a wonderful surprise. Thank you all so much for coming 😊",
    "The meeting is at 10:30 in room 4, and the agenda was sent on Monday.",
    "She was afraid to open the letter. When she did, she sat down and cried, and nobody knew what to say. " * 8,
)
"""These texts set the integers' ranges, and show whether the conversion is true to the original."""


def converted(reference: str) -> Path:
    """Return the saved model for `OWNER/NAME`, `OWNER/NAME@REVISION` or a checkpoint's folder."""
    from huggingface_hub.constants import HF_ASSETS_CACHE

    if not reference:
        raise EmolibError("hf: needs the name of a text classifier after it, as in hf:OWNER/NAME.")
    local = Path(reference).expanduser()
    if local.is_dir():
        name = str(local)
        revision = None
        key = digest(local)
    else:
        name, _, revision = reference.partition("@")
        revision = revision or "main"
        key = quote(f"{name}@{revision}", safe="@")
    folder = Path(HF_ASSETS_CACHE, "emolib", f"classifiers-{VERSION}", key)
    if folder.is_dir():
        return folder
    source = hub.HubModel(name=name, revision=hub.commit_of(name, revision) if revision else None)
    folder.parent.mkdir(parents=True, exist_ok=True)
    with FileLock(f"{folder}.lock"):
        if not folder.is_dir():
            say(f"Converting {name} for ONNX Runtime. This is done once, and kept in {folder}.")
            delete_partials(folder)
            with atomic_folder(folder) as partial:
                _convert(source, f"hf:{reference}", partial)
    return folder


def _convert(source: hub.HubModel, name: str, folder: Path) -> None:
    """Save the model in float32, and in 8-bit integers as its variant `int8`."""
    import torch

    from emolib.pretrained.export import LogitsOf, save_float, save_int8

    model, loading = source.load(
        "AutoModelForSequenceClassification", dtype=torch.float32, attn_implementation="eager", output_loading_info=True
    )
    if lacking := sorted(loading["missing_keys"]):
        raise EmolibError(
            f"{source.name} is not a trained text classifier: it has no weights for {lacking[0]}, so its scores would "
            "be random. Name a model whose task on the hub is text classification."
        )
    if getattr(model.config, "pad_token_id", None) is None:
        model.config.pad_token_id = -1  # a decoder refuses batches without one, though ours are never padded
    tokenizer = SubwordTokenizer.verbatim_from(source)
    sample = np.resize(tokenizer(_PROBES).ids, (8, min(32, tokenizer.max_tokens)))
    save_float(LogitsOf(model), sample, folder)

    original = source.load("AutoTokenizer")
    inputs = [original(text, truncation=True, max_length=tokenizer.max_tokens, return_tensors="pt") for text in _PROBES]
    with torch.inference_mode():
        expected = torch.cat([model(**each).logits for each in inputs]).numpy()
    if not np.allclose(OnnxNetwork(folder)(tokenizer(_PROBES)), expected, TOLERANCE, TOLERANCE):
        raise EmolibError(f"{source.name} gives other scores in ONNX Runtime than in transformers, so it is not used.")

    save_int8(folder, sample, folder / "int8")
    task = _task(model.config)
    readout = classifier.Readout(columns=range(len(task.targets)))
    description = f"{source.name} at revision {source.revision}" if source.revision else source.name
    for variant, own in (("int8", folder / "int8"), ("float32", folder)):
        classifier.write(own, name, tokenizer, [classifier.Variant(variant, task, readout)], description)


def _task(config: Any) -> Task:
    """Choose between softmax, sigmoid and neither as `transformers.pipeline` does."""
    labels = unique([str(config.id2label[number]) for number in range(config.num_labels)])
    if config.problem_type == "regression":
        return Task(kind="regression", targets=labels, ranges=[_ANY_NUMBER] * len(labels))
    if config.problem_type == "multi_label_classification" or len(labels) == 1:
        return Task(kind="multi", targets=labels)
    return Task(kind="single", targets=labels)
