"""Writes a pretrained model's layers as an 8-bit ONNX graph. It has a third of the steps that tracing would give."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
import torch
from onnx import TensorProto, helper, numpy_helper

from rasa_nluxfer.encoder.conversion.pretrained import Block, Pretrained, as_array

WEIGHT_LIMIT = 63  # Seven bits: with eight, the sum of two products overflows on processors without VNNI.
SMOOTHING = 0.5  # the share of each input's range that moves into the weights (SmoothQuant)
FUSED = {"DynamicQuantizeMatMul", "Gelu", "MultiHeadAttention"}  # ONNX Runtime's own


@dataclass(frozen=True, eq=False)
class QuantizedLinear:
    """A linear layer, and its weights rounded for 8-bit arithmetic."""

    weights: np.ndarray  # (inputs, outputs)
    bias: np.ndarray
    samples: list[np.ndarray]  # its inputs for a few texts, each (tokens, inputs)

    @cached_property
    def quantized(self) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
        """`smoothing`, `integers` and `scale`: `rows * smoothing @ integers * scale` is about `rows @ weights`."""
        peaks = np.abs(np.concatenate(self.samples)).max(axis=0)
        # An input that happens to be small in the samples must not be amplified.
        peaks = np.maximum(peaks, np.median(peaks) + 1e-6)
        smoothing = (peaks / np.median(peaks)) ** -SMOOTHING
        smoothed = self.weights / smoothing[:, None]
        scale = np.abs(smoothed).max(axis=0) / WEIGHT_LIMIT + 1e-12
        return smoothing, np.rint(smoothed / scale).astype(np.int8), scale

    @cached_property
    def error(self) -> float:
        """The relative error that rounding causes on the samples."""
        smoothing, integers, scale = self.quantized
        steps = [np.ptp(text * smoothing) / 255 + 1e-12 for text in self.samples]
        rows = np.concatenate([np.rint(text * smoothing / step) * step for text, step in zip(self.samples, steps)])
        exact = np.concatenate(self.samples) @ self.weights
        error = rows @ integers.astype(np.float32) * scale - exact
        return float(np.mean(np.linalg.norm(error, axis=1) / (np.linalg.norm(exact, axis=1) + 1e-12)))


class GraphWriter:
    """Every state is (1, tokens, width). The linear layers `in_float` are not quantized."""

    def __init__(self, model: Pretrained, in_float: Collection[QuantizedLinear]) -> None:
        self.model, self.in_float = model, in_float
        self.nodes: list[Any] = []
        self.arrays: list[Any] = []

    def whole(self, linears: Sequence[Sequence[QuantizedLinear]]) -> bytes:
        """From word plus position embeddings, to the sentence vector and the states after 0, 1, 2... layers."""
        first = self._norm("input", self.model.body.embeddings.LayerNorm)
        if self.model.projection:
            first = self._dense(first, self.model.projection)
        states = [first, *self._layers(first, linears)]
        return self._finish([self._pooling(states[-1]), *states], self.model.position_embeddings.shape[1])

    def top(self, linears: Sequence[Sequence[QuantizedLinear]]) -> bytes:
        """Only as many of the top layers as there are `linears` for."""
        return self._finish(self._layers("input", linears)[-1:], self.model.body.config.hidden_size)

    def _layers(self, state: str, linears: Sequence[Sequence[QuantizedLinear]]) -> list[str]:
        bias, states = self._attention_bias(), []
        for block, own in zip(self.model.blocks[-len(linears) :], linears):
            states.append(state := self._layer(state, block, own, bias))
        return states

    def _layer(self, state: str, block: Block, linears: Sequence[QuantizedLinear], bias: list[str]) -> str:
        query_key_value, attention_output, feed_forward_in, feed_forward_out = linears
        together = self._linear(state, query_key_value)
        apart = [f"{together}.{part}" for part in ("query", "key", "value")]
        self.nodes.append(helper.make_node("Split", [together], apart, axis=2))
        heads = self.model.body.config.num_attention_heads
        attended = self._step("MultiHeadAttention", *apart, *bias, num_heads=heads)
        state = self._norm(self._step("Add", self._linear(attended, attention_output), state), block.attention_norm)
        hidden = self._step("Gelu", self._linear(state, feed_forward_in))
        return self._norm(self._step("Add", self._linear(hidden, feed_forward_out), state), block.feed_forward_norm)

    def _linear(self, rows: str, linear: QuantizedLinear) -> str:
        if linear in self.in_float:
            return self._step("Add", self._step("MatMul", rows, linear.weights), linear.bias)
        smoothing, integers, scale = linear.quantized
        return self._step("DynamicQuantizeMatMul", self._step("Mul", rows, smoothing), integers, scale, "", linear.bias)

    def _dense(self, rows: str, dense: torch.nn.Linear) -> str:
        rows = self._step("MatMul", rows, dense.weight.T)
        return rows if dense.bias is None else self._step("Add", rows, dense.bias)

    def _norm(self, state: str, norm: torch.nn.LayerNorm) -> str:
        return self._step("LayerNormalization", state, norm.weight, norm.bias, epsilon=norm.eps)

    def _attention_bias(self) -> list[str]:
        """The attention node's optional inputs."""
        if (biases := self.model.attention_bias(len(self.model.position_embeddings))) is None:
            return []
        length = self._step("Shape", "input", start=1, end=2)
        ends = self._step("Concat", length, length, axis=0)
        return ["", "", self._step("Slice", biases, np.zeros(2, np.int64), ends, np.array([2, 3], np.int64))]

    def _pooling(self, state: str) -> str:
        if self.model.pool_from:
            state = self._step("Slice", state, *(np.array([n], np.int64) for n in (self.model.pool_from, 2**31, 1)))
        if self.model.pooling == "cls":
            sentence = self._step("Gather", state, np.array(0, np.int64), axis=1)
        else:
            sentence = self._step(
                "ReduceMax" if self.model.pooling == "max" else "ReduceMean", state, axes=[1], keepdims=0
            )
        for module in self.model.dense:
            if isinstance(module, torch.nn.Linear):
                sentence = self._dense(sentence, module)
            elif isinstance(module, torch.nn.Tanh):
                sentence = self._step("Tanh", sentence)
        return sentence

    def _step(self, operator: str, *inputs: Any, **attributes: Any) -> str:
        """Add a node, whose inputs are earlier nodes' names or weights. Give its name."""
        name = f"{operator}{len(self.nodes)}"
        names = [value if isinstance(value, str) else f"{name}.{index}" for index, value in enumerate(inputs)]
        for own, value in zip(names, inputs):
            if not isinstance(value, str):
                self.arrays.append(numpy_helper.from_array(as_array(torch.as_tensor(value)), own))
        domain = "com.microsoft" if operator in FUSED else ""
        self.nodes.append(helper.make_node(operator, names, [name], domain=domain, **attributes))
        return name

    def _finish(self, outputs: list[str], input_width: int) -> bytes:
        given = [helper.make_tensor_value_info("input", TensorProto.FLOAT, [1, "tokens", input_width])]
        wanted = [helper.make_tensor_value_info(name, TensorProto.FLOAT, None) for name in outputs]
        graph = helper.make_graph(self.nodes, "encoder", given, wanted, self.arrays)
        opsets = [helper.make_opsetid("", 17), helper.make_opsetid("com.microsoft", 1)]
        return helper.make_model(graph, opset_imports=opsets, ir_version=8).SerializeToString()
