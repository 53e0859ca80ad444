"""Where a network runs, and in which precision."""

import torch

from emolib.base.errors import EmolibError


def resolve(name: str = "auto") -> torch.device:
    """Return the device of that name. `auto` is CUDA, else MPS, else the CPU."""
    present = {"cuda": torch.cuda.is_available(), "mps": torch.backends.mps.is_available(), "cpu": True}
    device = torch.device(next(kind for kind in present if present[kind]) if name == "auto" else name)
    if not present[device.type]:
        raise EmolibError(f"params.yaml asks for the device {name}, which this machine lacks. Set `device: auto`.")
    return device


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
