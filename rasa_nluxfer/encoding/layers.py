"""Runs converted layers with ONNX Runtime."""

from collections.abc import Sequence

import numpy as np
import onnxruntime

from rasa_nluxfer.threads import thread_count


class Layers:
    def __init__(self, graph: np.ndarray | bytes, threads: int = 0) -> None:
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = threads or thread_count()
        options.log_severity_level = 3
        # The graph is fused as written, and each processor should do the same arithmetic.
        options.graph_optimization_level = onnxruntime.GraphOptimizationLevel.ORT_DISABLE_ALL
        # Idle threads would otherwise keep a core busy between messages.
        options.add_session_config_entry("session.force_spinning_stop", "1")
        self._session = onnxruntime.InferenceSession(bytes(graph), options, providers=["CPUExecutionProvider"])
        self._session._model_bytes = None  # a second copy of the weights, kept for a change of provider
        self._input = self._session.get_inputs()[0].name
        self._outputs = [output.name for output in self._session.get_outputs()]

    def __call__(self, window: np.ndarray) -> np.ndarray:
        """From (tokens, width) states to those of the top layer."""
        return self.run(window, [-1])[0]

    def run(self, window: np.ndarray, outputs: Sequence[int]) -> list[np.ndarray]:
        """The graph's outputs with these numbers."""
        names = list(dict.fromkeys(self._outputs[number] for number in outputs))
        found = dict(zip(names, self._session.run(names, {self._input: window[None]})))
        return [found[self._outputs[number]][0] for number in outputs]
