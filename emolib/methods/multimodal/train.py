"""One network for each variant. Variants that come to the same config on this corpus share one."""

from collections.abc import Iterator

import numpy as np
import torch

from emolib.base.errors import EmolibError
from emolib.methods.multimodal.config import MultimodalConfig
from emolib.methods.multimodal.inputs import CaptionVectors, Posts, cached, from_files
from emolib.methods.multimodal.model import MultimodalModel, probabilities
from emolib.methods.multimodal.network import Dense, MultimodalNetwork
from emolib.methods.multimodal.params import BRANCHES, Caption, Params, Variant
from emolib.methods.multimodal.resources import Resources
from emolib.nn.loop import fit
from emolib.pretrained.device import resolve
from emolib.pretrained.images import RESNET
from emolib.training.job import Job, Outcome

CHUNK = 4096
LENGTHS = {"text": 2.0, "emoji": 2.0, "image": 1.0}
"""The typical length of each dense layer's input. The image's is short, so that it fits no sooner than the LSTM."""


def train(job: Job[Params]) -> Iterator[Outcome]:
    resources = Resources(job)
    configs = _configs(job.params, resources)
    for config in configs.values():
        resources.check(config.caption)
    done: dict[MultimodalConfig, tuple[np.ndarray, dict]] = {}
    for variant, config in configs.items():
        if config not in done:
            embedding = resources.embedding(config.caption)
            network, posts = _prepare(job, resources, config, embedding)
            curves = _fit(job, network, posts, variant)
            done[config] = probabilities(network, posts, job.fold.held_out), curves
            if job.model and config == configs.get(job.params.headline):
                MultimodalModel(config, network, embedding).write(job.model)
        values, curves = done[config]
        tables = resources.report_tables() if job.model_folder(variant) else ()
        yield Outcome(variant, values, curves=curves, exhibits=tables)


def _configs(params: Params, resources: Resources) -> dict[str, MultimodalConfig]:
    def lacks(variant: Variant) -> str | None:
        """The full model reads whatever there is. An ablation needs the modality that it measures."""
        if variant == "multimodal":
            return None
        if BRANCHES[variant].image and resources.images is None:
            return "readable images"
        return "emoji" if BRANCHES[variant].emoji and not resources.has_emoji else None

    def configure(variant: Variant, caption: Caption) -> MultimodalConfig:
        if lacking := lacks(variant):
            raise EmolibError(f"params.yaml: the variant {variant} needs {lacking}, and {params.corpus} has none.")
        branches, shared = BRANCHES[variant], {"caption": caption, "network": params.network}
        if branches.image and resources.images:
            if params.network.train_resnet and not resources.encoder.resnet:
                raise EmolibError(
                    f"params.yaml: `train_resnet` needs a ResNet. In features.{params.features}, set "
                    f"`images: {{resnet: {{name: {RESNET.name}, revision: {RESNET.revision}}}}}`."
                )
            width = resources.images.values.shape[1]
            return MultimodalConfig(branches=branches, encoder=resources.encoder, image_width=width, **shared)
        return MultimodalConfig(branches=branches.model_copy(update={"image": False}), **shared)

    variants = params.variants or [variant for variant in BRANCHES if not lacks(variant)]
    configs: dict[str, MultimodalConfig] = {variant: configure(variant, params.caption) for variant in variants}
    for sweep in params.sweeps:
        for name, changes in sweep.points().items():
            configs[name] = configure(sweep.of, params.caption.model_copy(update=changes))
    return configs


def _prepare(
    job: Job[Params], resources: Resources, config: MultimodalConfig, embedding: CaptionVectors
) -> tuple[MultimodalNetwork, Posts]:
    torch.manual_seed(job.seed)
    device, rows = resolve(job.params.training.device), job.fold.train
    network = config.build(embedding.words.width, job.corpus.targets.shape[1]).to(device)
    features = resources.images if config.branches.image else None
    posts = Posts(config, job.tokens, embedding.table(job.tokens).to(device), cached(features) if features else None)
    for name, branch in network.branches.items():
        if isinstance(branch, Dense):
            chunks = (posts.batch(name, rows[start : start + CHUNK]) for start in range(0, len(rows), CHUNK))
            branch.scaler.fit_length((chunk.values[chunk.counts > 0] for chunk in chunks), LENGTHS[name])
    if config.trains_resnet:
        posts.images = from_files(config.encoder, job.corpus.rows["image"].tolist())
    return network, posts


def _fit(job: Job[Params], network: MultimodalNetwork, posts: Posts, variant: str) -> dict[str, list[float]]:
    rows = job.fold.train
    labels = torch.from_numpy(job.corpus.targets[rows]).float().to(posts.table.device)
    history = fit(
        network,
        lambda batch: network.loss(posts.batches(rows[batch]), labels[batch]),
        lambda: job.validate(probabilities(network, posts, job.fold.validation)),
        posts.costs[rows],
        job.params.training,
        seed=job.seed,
        state=job.checkpoint(variant),
        epochs=job.tuned(variant),
    )
    return vars(history)
