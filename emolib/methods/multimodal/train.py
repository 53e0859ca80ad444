"""One network for each variant. Variants that come to the same design on this corpus share one."""

from collections.abc import Iterator

import numpy as np
import torch

from emolib.base.errors import EmolibError
from emolib.methods.multimodal.design import Design
from emolib.methods.multimodal.inputs import Embedding, Posts, cached, from_files
from emolib.methods.multimodal.model import MultimodalModel, probabilities
from emolib.methods.multimodal.network import Dense, MultimodalNet
from emolib.methods.multimodal.params import BRANCHES, Caption, Params, Variant
from emolib.methods.multimodal.resources import Resources
from emolib.nn.loop import fit
from emolib.pretrained.device import resolve
from emolib.training.job import Job, Outcome

CHUNK = 4096
LENGTHS = {"text": 2.0, "emoji": 2.0, "image": 1.0}
"""The typical length of each dense layer's input. The image's is short, so that it fits no sooner than the LSTM."""


def train(job: Job[Params]) -> Iterator[Outcome]:
    resources = Resources(job)
    designs = _designs(job.params, resources)
    for design in designs.values():
        resources.check(design.caption)
    done: dict[Design, tuple[np.ndarray, dict]] = {}
    for variant, design in designs.items():
        if design not in done:
            embedding = resources.embedding(design.caption)
            network, posts = _prepare(job, resources, design, embedding)
            curves = _fit(job, network, posts, variant)
            done[design] = probabilities(network, posts, job.fold.held_out), curves
            if job.model and design == designs.get(job.params.headline):
                MultimodalModel(design, network, embedding).write(job.model)
        values, curves = done[design]
        yield Outcome(
            variant, values, curves=curves, exhibits=resources.exhibits() if job.model_folder(variant) else ()
        )


def _designs(params: Params, resources: Resources) -> dict[str, Design]:
    def lacks(variant: Variant) -> str | None:
        """The full model reads whatever there is. An ablation needs the modality that it measures."""
        branches = BRANCHES[variant]
        if variant != "multimodal" and branches.image and resources.images is None:
            return "readable images"
        return "emoji" if variant != "multimodal" and branches.emoji and not resources.has_emoji else None

    def design(variant: Variant, caption: Caption) -> Design:
        if lacking := lacks(variant):
            raise EmolibError(f"params.yaml: the variant {variant} needs {lacking}, and {params.corpus} has none.")
        branches, shared = BRANCHES[variant], {"caption": caption, "network": params.network}
        if branches.image and resources.images:
            width = resources.images.values.shape[1]
            return Design(branches=branches, encoder=resources.encoder, image_width=width, **shared)
        return Design(branches=branches.model_copy(update={"image": False}), **shared)

    variants = params.variants or [variant for variant in BRANCHES if not lacks(variant)]
    designs: dict[str, Design] = {variant: design(variant, params.caption) for variant in variants}
    for sweep in params.sweeps:
        for name, changes in sweep.points().items():
            designs[name] = design(sweep.of, params.caption.model_copy(update=changes))
    return designs


def _prepare(
    job: Job[Params], resources: Resources, design: Design, embedding: Embedding
) -> tuple[MultimodalNet, Posts]:
    torch.manual_seed(job.seed)
    device, rows = resolve(job.params.training.device), job.fold.train
    network = design.build(embedding.words.width, job.corpus.targets.shape[1]).to(device)
    features = resources.images if design.branches.image else None
    posts = Posts(design, job.tokens, embedding.table(job.tokens).to(device), cached(features) if features else None)
    for name, branch in network.branches.items():
        if isinstance(branch, Dense):
            chunks = (posts.batch(name, rows[start : start + CHUNK]) for start in range(0, len(rows), CHUNK))
            branch.standardise(chunks, LENGTHS[name])
    if design.trains_resnet:
        posts.images = from_files(design.encoder, job.corpus.rows["image"].tolist())
    return network, posts


def _fit(job: Job[Params], network: MultimodalNet, posts: Posts, variant: str) -> dict[str, list[float]]:
    rows = job.fold.train
    wanted = torch.from_numpy(job.corpus.targets[rows]).float().to(posts.table.device)
    history = fit(
        network,
        lambda batch: network.loss(posts.batches(rows[batch]), wanted[batch]),
        lambda: job.validate(probabilities(network, posts, job.fold.validation)),
        posts.costs[rows],
        job.params.training,
        seed=job.seed,
        state=job.checkpoint(variant),
    )
    return vars(history)
