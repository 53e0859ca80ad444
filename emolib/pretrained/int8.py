"""An encoder's linear layers in 8-bit integers, scaled token by token.

The usual dynamic quantisation scales a whole batch by its largest value, so a text's vector changes with its
neighbours. Here each token has its own scale and the sums are exact, so nothing passes between texts.

A transformer keeps a few very large values in fixed channels, which would leave the others few of the 255 levels. So
each channel is centred, and half of its spread is moved into the weights (SmoothQuant, Xiao et al. 2023).
"""

import torch
from torch import nn


def is_fast() -> bool:
    """Say whether this processor has AVX-512 VNNI. Without it, torch's integer products are slower than floats."""
    return torch.backends.mkldnn.is_available() and torch.cpu._is_vnni_supported()


def quantise(rows: torch.Tensor, top: int = 127) -> tuple[torch.Tensor, torch.Tensor]:
    """Return integers within ±top and one scale a row, whose product is about `rows`. This overwrites `rows`."""
    scale = torch.maximum(rows.amax(1, keepdim=True), -rows.amin(1, keepdim=True)).clamp_(min=1e-12) / top
    return rows.mul_(scale.reciprocal()).round_().to(torch.int8), scale


class Int8Linear(nn.Module):
    def __init__(self, weight: torch.Tensor, bias: torch.Tensor | None, sample: torch.Tensor, top: int = 127) -> None:
        """`sample` holds typical inputs, one a row. The weights become integers within ±top."""
        super().__init__()
        weight = weight.detach()
        centre = sample.mean(0)
        spread = sample.std(0, correction=0)
        self.gain = ((weight.square().mean(0).sqrt() + 1e-6) / (spread + 0.1 * spread.mean() + 1e-6)).sqrt()
        self.shift = -centre * self.gain
        integers, scale = quantise(weight / self.gain, top)
        self.integers = integers.T.contiguous()
        self.scale = scale.T
        self.bias = nn.functional.linear(centre, weight, bias).detach()

    def forward(self, inputs: torch.Tensor) -> torch.Tensor:
        integers, scale = quantise(torch.addcmul(self.shift, inputs.reshape(-1, inputs.shape[-1]), self.gain))
        sums = torch._int_mm(integers, self.integers).float().mul_(scale)
        return torch.addcmul(self.bias, sums, self.scale, out=sums).view(*inputs.shape[:-1], -1)


@torch.no_grad()
def convert(model: nn.Module, ids: torch.Tensor) -> None:
    """Replace the linear layers that `model` runs on the token ids `ids`, which serve as the sample."""
    samples: dict[nn.Module, torch.Tensor] = {}
    layers = {name: layer for name, layer in model.named_modules() if isinstance(layer, nn.Linear)}
    for layer in layers.values():
        layer.register_forward_pre_hook(lambda module, inputs: samples.update({module: inputs[0].flatten(0, -2)}))
    threads = torch.get_num_threads()
    torch.set_num_threads(1)  # the last bits of the scales decide roundings, and must not depend on the threads
    try:
        model(ids)
        for name, layer in layers.items():
            if layer in samples:
                model.set_submodule(name, Int8Linear(layer.weight, layer.bias, samples[layer]))
    finally:
        torch.set_num_threads(threads)
