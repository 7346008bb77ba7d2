"""Rewriting a graph's matrix products for 8-bit arithmetic."""

from collections.abc import Iterator

import numpy as np
import onnx
from onnx import helper, numpy_helper

from rasa_nluxfer.encoding.encoder import start_session

WEIGHT_LIMIT = 63  # Seven bits: with eight, the sum of two products overflows on processors without VNNI.
SMOOTHING = 0.5  # the share of each input's range that moves into the weights (SmoothQuant)


def quantised_graphs(model: onnx.ModelProto, samples: list[np.ndarray]) -> Iterator[bytes]:
    """Ever more faithful versions of `model`: each leaves more of the products that round worst in float."""
    stored = {tensor.name: tensor for tensor in model.graph.initializer}
    products = [node for node in model.graph.node if node.op_type == "MatMul" and node.input[1] in stored]
    inputs = _observe(model, sorted({node.input[0] for node in products}), samples)
    rounded = {
        node.name: _round(numpy_helper.to_array(stored[node.input[1]]), inputs[node.input[0]]) for node in products
    }
    worst_first = sorted(rounded, key=lambda name: -rounded[name][0])
    for share in (0, 1 / 16, 1 / 4, 1):
        chosen = worst_first[round(share * len(products)) :]
        yield _rewrite(model, {name: rounded[name][1] for name in chosen})


def _observe(model: onnx.ModelProto, names: list[str], samples: list[np.ndarray]) -> dict[str, list[np.ndarray]]:
    watched = onnx.ModelProto()
    watched.CopyFrom(model)
    watched.graph.output.extend(onnx.ValueInfoProto(name=name) for name in names)
    session = start_session(watched.SerializeToString())
    runs = [session.run(names, {"words": words}) for words in samples]
    return {name: [rows.reshape(-1, rows.shape[-1]) for rows in seen] for name, seen in zip(names, zip(*runs))}


def _round(weights: np.ndarray, seen: list[np.ndarray]) -> tuple[float, dict[str, np.ndarray]]:
    """The relative error on the inputs seen, and the arrays of the 8-bit product."""
    rows = np.concatenate(seen)
    reach = np.abs(rows).max(axis=0)
    # An input that the samples happened to leave quiet must not be amplified.
    reach = np.maximum(reach, np.median(reach) + 1e-6)
    shrink = (reach / np.median(reach)) ** -SMOOTHING
    smoothed = weights / shrink[:, None]
    scale = np.abs(smoothed).max(axis=0) / WEIGHT_LIMIT + 1e-12
    levels = np.rint(smoothed / scale)
    steps = np.concatenate([np.full((len(text), 1), np.ptp(text * shrink) / 255 + 1e-12, np.float32) for text in seen])
    exact = rows @ weights
    error = (np.rint(rows * shrink / steps) * steps) @ levels * scale - exact
    relative = np.linalg.norm(error, axis=1) / (np.linalg.norm(exact, axis=1) + 1e-12)
    return float(relative.mean()), {"shrink": shrink, "levels": levels.astype(np.int8), "scale": scale}


def _rewrite(model: onnx.ModelProto, rounded: dict[str, dict[str, np.ndarray]]) -> bytes:
    nodes, arrays, shrunk = [], [], set()
    for node in model.graph.node:
        if node.name not in rounded:
            nodes.append(node)
            continue
        source, parts = node.input[0], rounded[node.name]
        if source not in shrunk:  # Query, key and value share their input.
            shrunk.add(source)
            arrays.append(numpy_helper.from_array(parts["shrink"], f"{source}.shrink"))
            nodes.append(helper.make_node("Mul", [source, f"{source}.shrink"], [f"{source}.shrunk"]))
        arrays += [numpy_helper.from_array(parts[part], f"{node.name}.{part}") for part in ("levels", "scale")]
        inputs = [f"{source}.shrunk", f"{node.name}.levels", f"{node.name}.scale"]
        nodes.append(helper.make_node("DynamicQuantizeMatMul", inputs, node.output, domain="com.microsoft"))
    used = {name for node in nodes for name in node.input}
    arrays += [tensor for tensor in model.graph.initializer if tensor.name in used]
    graph = helper.make_graph(nodes, "encoder", model.graph.input, model.graph.output, arrays)
    opsets = [*model.opset_import, helper.make_opsetid("com.microsoft", 1)]
    return helper.make_model(graph, opset_imports=opsets, ir_version=model.ir_version).SerializeToString()
