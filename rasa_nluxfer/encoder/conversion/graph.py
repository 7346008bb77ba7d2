"""Writes a pretrained model's layers as an 8-bit ONNX graph. It has a third of the steps that tracing would give."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
import torch
from onnx import TensorProto, helper, numpy_helper

from rasa_nluxfer.encoder.conversion.pretrained import Block, Pretrained, as_array
from rasa_nluxfer.encoder.tokenization import LONGEST_WINDOW

WEIGHT_LIMIT = 63  # Seven bits: with eight, the sum of two products overflows on processors without VNNI.
SMOOTHING = 0.5  # the share of each input's range that moves into the weights (SmoothQuant)

FUSED = {"DynamicQuantizeMatMul", "Gelu", "MultiHeadAttention"}  # ONNX Runtime's own


@dataclass(frozen=True, eq=False)
class Product:
    weights: np.ndarray  # (inputs, outputs)
    bias: np.ndarray
    seen: list[np.ndarray]  # its inputs for a few texts, each (tokens, inputs)

    @cached_property
    def rounded(self) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
        """`shrink`, `levels` and `scale`, such that `rows * shrink @ levels * scale` is about `rows @ weights`."""
        reach = np.abs(np.concatenate(self.seen)).max(axis=0)
        # An input that the samples happened to leave quiet must not be amplified.
        reach = np.maximum(reach, np.median(reach) + 1e-6)
        shrink = (reach / np.median(reach)) ** -SMOOTHING
        smoothed = self.weights / shrink[:, None]
        scale = np.abs(smoothed).max(axis=0) / WEIGHT_LIMIT + 1e-12
        return shrink, np.rint(smoothed / scale).astype(np.int8), scale

    @cached_property
    def error(self) -> float:
        """What rounding costs on the inputs seen, as a share of the result."""
        shrink, levels, scale = self.rounded
        steps = [np.ptp(text * shrink) / 255 + 1e-12 for text in self.seen]
        rows = np.concatenate([np.rint(text * shrink / step) * step for text, step in zip(self.seen, steps)])
        exact = np.concatenate(self.seen) @ self.weights
        error = rows @ levels.astype(np.float32) * scale - exact
        return float(np.mean(np.linalg.norm(error, axis=1) / (np.linalg.norm(exact, axis=1) + 1e-12)))


class GraphWriter:
    """Every state is (1, tokens, width). `exact` are the products that stay in float."""

    def __init__(self, model: Pretrained, exact: Collection[Product]) -> None:
        self.model, self.exact = model, exact
        self.nodes: list[Any] = []
        self.arrays: list[Any] = []

    def whole(self, products: Sequence[Sequence[Product]]) -> bytes:
        """From words with their places added, to the sentence vector and the states after 0, 1, 2... layers."""
        first = self._norm("input", self.model.body.embeddings.LayerNorm)
        states = [first, *self._layers(first, products)]
        return self._finish([self._pooling(states[-1]), *states])

    def top(self, products: Sequence[Sequence[Product]]) -> bytes:
        """Only as many of the top layers as there are `products` for."""
        return self._finish(self._layers("input", products)[-1:])

    def _layers(self, state: str, products: Sequence[Sequence[Product]]) -> list[str]:
        distances, states = self._distances(), []
        for block, own in zip(self.model.blocks[-len(products) :], products):
            states.append(state := self._layer(state, block, own, distances))
        return states

    def _layer(self, state: str, block: Block, products: Sequence[Product], distances: list[str]) -> str:
        attend, mix, widen, narrow = products
        together = self._product(state, attend)
        apart = [f"{together}.{part}" for part in ("query", "key", "value")]
        self.nodes.append(helper.make_node("Split", [together], apart, axis=2))
        heads = self.model.body.config.num_attention_heads
        attended = self._step("MultiHeadAttention", *apart, *distances, num_heads=heads)
        state = self._norm(self._step("Add", self._product(attended, mix), state), block.mix_norm)
        wide = self._step("Gelu", self._product(state, widen))
        return self._norm(self._step("Add", self._product(wide, narrow), state), block.norm)

    def _product(self, rows: str, product: Product) -> str:
        if product in self.exact:
            return self._step("Add", self._step("MatMul", rows, product.weights), product.bias)
        shrink, levels, scale = product.rounded
        return self._step("DynamicQuantizeMatMul", self._step("Mul", rows, shrink), levels, scale, "", product.bias)

    def _norm(self, state: str, norm: torch.nn.LayerNorm) -> str:
        return self._step("LayerNormalization", state, norm.weight, norm.bias, epsilon=norm.eps)

    def _distances(self) -> list[str]:
        """The further inputs of attention. Only MPNet has one: a bias for the distance between two tokens."""
        if self.model.body.config.model_type != "mpnet":
            return []
        biases = self.model.body.encoder.compute_position_bias(torch.zeros(1, LONGEST_WINDOW))
        length = self._step("Shape", "input", start=1, end=2)
        ends = self._step("Concat", length, length, axis=0)
        return ["", "", self._step("Slice", biases, np.zeros(2, np.int64), ends, np.array([2, 3], np.int64))]

    def _pooling(self, state: str) -> str:
        pooling, *later = self.model.pooling
        if pooling.pooling_mode == "cls":
            sentence = self._step("Gather", state, np.array(0, np.int64), axis=1)
        else:
            sentence = self._step(
                "ReduceMax" if pooling.pooling_mode == "max" else "ReduceMean", state, axes=[1], keepdims=0
            )
        for dense in (module for module in later if hasattr(module, "linear")):
            sentence = self._step("MatMul", sentence, dense.linear.weight.T)
            if dense.bias:
                sentence = self._step("Add", sentence, dense.linear.bias)
            if isinstance(dense.activation_function, torch.nn.Tanh):
                sentence = self._step("Tanh", sentence)
        return sentence

    def _step(self, operator: str, *inputs: Any, **attributes: Any) -> str:
        """Add a node, whose inputs are earlier nodes' names or weights. Give its name."""
        name = f"{operator}{len(self.nodes)}"
        names = [value if isinstance(value, str) else f"{name}.{place}" for place, value in enumerate(inputs)]
        for own, value in zip(names, inputs):
            if not isinstance(value, str):
                self.arrays.append(numpy_helper.from_array(as_array(torch.as_tensor(value)), own))
        domain = "com.microsoft" if operator in FUSED else ""
        self.nodes.append(helper.make_node(operator, names, [name], domain=domain, **attributes))
        return name

    def _finish(self, outputs: list[str]) -> bytes:
        shape = [1, "tokens", self.model.body.config.hidden_size]
        given = [helper.make_tensor_value_info("input", TensorProto.FLOAT, shape)]
        wanted = [helper.make_tensor_value_info(name, TensorProto.FLOAT, None) for name in outputs]
        graph = helper.make_graph(self.nodes, "encoder", given, wanted, self.arrays)
        opsets = [helper.make_opsetid("", 17), helper.make_opsetid("com.microsoft", 1)]
        return helper.make_model(graph, opset_imports=opsets, ir_version=8).SerializeToString()
