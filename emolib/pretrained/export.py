"""A trained network as an ONNX graph from token ids to its outputs, in float32 or in 8-bit integers."""

import logging
import warnings
from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
import onnx_ir as ir
import torch
from onnx_ir.passes.common import ClearMetadataAndDocStringPass, NameFixPass, RemoveUnusedNodesPass

from emolib.base.errors import EmolibError
from emolib.pretrained.device import device_of
from emolib.pretrained.int8 import Int8Linear, quantise
from emolib.pretrained.runtime import GRAPH, WEIGHTS, open_session
from emolib.text.tokens import Tokens

OPSET = 20
TOP = 63
"""Weights have 7 bits. With 8, sums overflow on processors without VNNI, and a model's scores would differ there."""
SAMPLE = (32, 32)
"""The integers' ranges are taken from this many rows and tokens."""


def sample_of(tokens: Tokens, shuffled: np.ndarray, max_tokens: int) -> np.ndarray:
    """Return rows of ids from the first of those texts, from which to take the integers' ranges."""
    ids = tokens.take(shuffled[: np.prod(SAMPLE)]).ids
    return np.ascontiguousarray(np.resize(ids, SAMPLE)[:, :max_tokens])


def save_encoder(model: torch.nn.Module, sample: np.ndarray, folder: Path) -> None:
    """Save a model from transformers in 8-bit integers. Its one output is the mean of its last states."""
    _save_quantised(MeanStates(model), sample, folder)


def save_compact(
    backbone: torch.nn.Module,
    head: torch.nn.Module,
    sample: np.ndarray,
    folder: Path,
    token_head: torch.nn.Module | None = None,
) -> None:
    """Save a network in 8-bit integers with two outputs: the head's logits, and the backbone's pooled vectors.

    A `token_head` reads the token ids themselves, and its logits are added to the head's.
    """
    _save_quantised(_WithVectors(backbone, head, token_head), sample, folder)


def _save_quantised(network: torch.nn.Module, sample: np.ndarray, folder: Path) -> None:
    with TemporaryDirectory() as scratch:
        save_float(network, sample, Path(scratch))
        save_int8(Path(scratch), sample, folder)


class MeanStates(torch.nn.Module):
    """It gives the mean states of those layers of a model from transformers, side by side, for unpadded token ids."""

    def __init__(self, model: torch.nn.Module, layers: Sequence[int] = (-1,)) -> None:
        super().__init__()
        self.model = model
        self.layers = layers

    def forward(self, ids: torch.Tensor) -> torch.Tensor:
        states = self.model(input_ids=ids, output_hidden_states=True).hidden_states
        return torch.cat([states[layer].mean(1) for layer in self.layers], 1)


class _WithVectors(torch.nn.Module):
    def __init__(self, backbone: torch.nn.Module, head: torch.nn.Module, token_head: torch.nn.Module | None) -> None:
        super().__init__()
        self.backbone = backbone
        self.head = head
        self.token_head = token_head

    def forward(self, ids: torch.Tensor) -> tuple[torch.Tensor, torch.Tensor]:
        vectors = self.backbone(ids)
        logits = self.head(vectors)
        if self.token_head is not None:
            logits = logits + self.token_head(ids)
        return logits, vectors


class LogitsOf(torch.nn.Module):
    """It makes a classifier from transformers take token ids, and return its logits alone."""

    def __init__(self, model: torch.nn.Module) -> None:
        super().__init__()
        self.model = model

    def forward(self, ids: torch.Tensor) -> torch.Tensor:
        return self.model(input_ids=ids).logits


def save_float(network: torch.nn.Module, sample: np.ndarray, folder: Path) -> None:
    """Export a network that takes unpadded (texts, length) token ids. `sample` holds at least two such rows."""
    logging.getLogger("torch.onnx").setLevel(logging.ERROR)
    free = torch.export.Dim.DYNAMIC
    try:
        with warnings.catch_warnings(action="ignore"), torch.no_grad():
            program = torch.onnx.export(
                network.cpu().eval(),
                (torch.from_numpy(sample[:2]),),
                input_names=["ids"],
                output_names=["logits", "vectors"] if isinstance(network, _WithVectors) else ["logits"],
                dynamic_shapes=({0: free, 1: free},),
                opset_version=OPSET,
                verbose=False,
            )
    except torch.onnx.OnnxExporterError as error:
        reason = str(error.__cause__ or error).partition("\n")[0]
        raise EmolibError(f"This encoder cannot be saved for ONNX Runtime: {reason} Choose another.") from None
    assert program
    _save(program.model, folder)


def check_exportable(backbone: torch.nn.Module) -> None:
    """Refuse a backbone that cannot be exported, or that ONNX Runtime cannot run."""
    device = device_of(backbone)
    with TemporaryDirectory() as scratch:
        save_float(backbone, np.full((2, 8), 5, np.int64), Path(scratch))
        try:
            open_session(Path(scratch, GRAPH))
        except ValueError as error:
            raise EmolibError(f"ONNX Runtime cannot run this encoder ({error}). Choose another.") from None
    backbone.to(device)


def save_int8(source: Path, sample: np.ndarray, folder: Path) -> None:
    """Save the float graph in `source` with its products by weights in integers, each token scaled on its own."""
    model = ir.load(source / GRAPH)
    products = defaultdict(list)
    for node in model.graph:
        first = node.inputs[0] if node.inputs else None
        if first is None:
            continue
        if node.op_type == "MatMul" and _constant(node.inputs[1]) and len(first.shape or ()) == 3:
            products[first].append(node)
        elif node.op_type == "Gather" and _constant(first) and first.dtype == ir.DataType.FLOAT:
            _quantise_table(node)
    for nodes, typical in zip(products.values(), _observe(source, list(products), sample), strict=True):
        _quantise(nodes, typical)
    model.opset_imports["com.microsoft"] = 1
    _save(model, folder)


def _constant(value: ir.Value | None) -> bool:
    return value is not None and value.const_value is not None


def _save(model: ir.Model, folder: Path) -> None:
    for tidy in (RemoveUnusedNodesPass, NameFixPass, ClearMetadataAndDocStringPass):  # metadata holds source paths
        tidy()(model)
    folder.mkdir(parents=True, exist_ok=True)
    ir.save(model, folder / GRAPH, external_data=WEIGHTS)


def _observe(source: Path, values: list[ir.Value], sample: np.ndarray) -> list[np.ndarray]:
    """Return what those values hold for the sample, as (tokens, width)."""
    model = ir.load(source / GRAPH)
    probe = source / "observed.onnx"
    by_name = ir.convenience.create_value_mapping(model.graph)
    model.graph.outputs.extend(by_name[str(value.name)] for value in values)
    ir.save(model, probe)
    found = open_session(probe).run([value.name for value in values], {"ids": sample})
    probe.unlink()
    return [array.reshape(-1, array.shape[-1]) for array in found]


class _Builder:
    """It puts new nodes before an old one."""

    def __init__(self, node: ir.Node) -> None:
        assert node.graph is not None
        self.node = node
        self.graph = node.graph

    def __call__(self, op: str, *inputs: ir.Value | np.ndarray | None, domain: str = "", **attributes: int) -> ir.Value:
        node = ir.node(op, [self._value(each) for each in inputs], attributes, domain=domain)
        self.graph.insert_before(self.node, node)
        return node.outputs[0]

    def _value(self, given: ir.Value | np.ndarray | None) -> ir.Value | None:
        if not isinstance(given, np.ndarray):
            return given
        name = f"constant_{len(self.graph.initializers)}"
        value = ir.val(name, const_value=ir.tensor(given, name=name))
        self.graph.register_initializer(value)
        return value


def _quantise_table(gather: ir.Node) -> None:
    """Store a table of embeddings in 8-bit integers, with one scale a row."""
    op = _Builder(gather)
    table, index = gather.inputs
    if _array(table).ndim != 2 or gather.attributes.get_int("axis", 0) != 0:
        return
    integers, scale = quantise(torch.tensor(_array(table)))
    rows = op("Cast", op("Gather", integers.numpy(), index), to=int(ir.DataType.FLOAT))
    gather.outputs[0].replace_all_uses_with(op("Mul", rows, op("Gather", scale.numpy(), index)))


def _array(value: ir.Value | None) -> np.ndarray:
    assert value is not None and value.const_value is not None
    return value.const_value.numpy()


def _quantise(products: list[ir.Node], typical: np.ndarray) -> None:
    """Products that share their input, as a layer's queries, keys and values do, share its integers too."""
    op = _Builder(products[0])
    weights = [_array(node.inputs[1]) for node in products]
    layer = Int8Linear(torch.from_numpy(np.hstack(weights)).T, None, torch.from_numpy(typical), TOP)
    zero = np.array(128, np.uint8)
    unit = np.array(1 / 127, np.float32)
    last = np.array([-1])
    rows = op("Add", op("Mul", products[0].inputs[0], layer.gain.numpy()), layer.shift.numpy())
    reach = op("Max", op("ReduceMax", rows, last), op("Neg", op("ReduceMin", rows, last)), np.array(1e-12, np.float32))
    scaled = op("Mul", rows, op("Reciprocal", reach))
    integers = op("QuantizeLinear", scaled, unit, zero)
    ends = np.cumsum([weight.shape[1] for weight in weights])
    for node, start, end in zip(products, [0, *ends], ends, strict=False):
        own, scale = (np.ascontiguousarray(array.numpy()[:, start:end]) for array in (layer.integers, layer.scale))
        sums = op("MatMulIntegerToFloat", integers, own, unit, scale[0], zero, domain="com.microsoft")
        result = node.outputs[0]
        bias = layer.bias.numpy()[start:end]
        user, *more = result.consumers()
        if not more and user.op_type == "Add" and _constant(user.inputs[1]):
            result = user.outputs[0]
            bias = bias + _array(user.inputs[1])
        result.replace_all_uses_with(op("Add", op("Mul", sums, reach), bias))
