"""Where a network runs, and in which precision."""

import torch

from emolib.base.device import VARIABLE, requested
from emolib.base.errors import EmolibError


def resolve(name: str = "auto") -> torch.device:
    """Return the device that is `requested`. `auto` is CUDA or else the CPU, since no method has been run on MPS."""
    name = requested(name)
    if name == "auto":
        return torch.device("cuda" if torch.cuda.is_available() else "cpu")
    device = torch.device(name)
    counts = {"cuda": torch.cuda.device_count(), "mps": int(torch.backends.mps.is_available()), "cpu": 1}
    if (device.index or 0) >= counts[device.type]:
        raise EmolibError(f"This machine lacks the device {name}. Set `device: auto`, and unset {VARIABLE}.")
    return device


def device_of(network: torch.nn.Module) -> torch.device:
    return next(network.parameters()).device


def describe(device: torch.device) -> str:
    return f"cuda ({torch.cuda.get_device_name(device)})" if device.type == "cuda" else device.type


def half_precision(device: torch.device, on_cpu: bool = False) -> torch.dtype | None:
    """Return the type for mixed precision, or None where it is not used."""
    if device.type == "cuda":
        return torch.bfloat16 if torch.cuda.is_bf16_supported(including_emulation=False) else torch.float16
    if on_cpu and device.type == "cpu" and torch.cpu._is_avx512_bf16_supported():
        return torch.bfloat16
    return None


def mixed_precision(device: torch.device, on_cpu: bool = False) -> torch.autocast:
    half = half_precision(device, on_cpu)
    return torch.autocast(device.type, half, enabled=half is not None)
