"""A layer's matrix products, and their weights rounded for 8-bit arithmetic."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

WEIGHT_LIMIT = 63  # Seven bits: with eight, the sum of two products overflows on processors without VNNI.
SMOOTHING = 0.5  # the share of each input's range that moves into the weights (SmoothQuant)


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
