"""The encoder's word vectors, which are most of its weights, at a few bits each."""

from dataclasses import dataclass

import numpy as np

# By bits: the spacing of levels, in standard deviations, that loses least of a bell-shaped row.
SPACING = {4: 0.35, 8: 0.04}
ROWS_AT_ONCE = 4096


@dataclass(frozen=True)
class WordTable:
    codes: np.ndarray  # (words, bits, bytes): one plane for each bit
    steps: np.ndarray  # (words,)
    centre: np.ndarray  # (width,)
    spread: np.ndarray  # (width,)

    @classmethod
    def pack(cls, vectors: np.ndarray, bits: int) -> "WordTable":
        sample = vectors[:: max(1, len(vectors) // ROWS_AT_ONCE)]
        centre, spread = sample.mean(axis=0), sample.std(axis=0) + 1e-8
        codes, steps = [], []
        for start in range(0, len(vectors), ROWS_AT_ONCE):
            rows = (vectors[start : start + ROWS_AT_ONCE] - centre) / spread
            # Rows with a few huge values, such as those of special tokens, need wider steps than a bell.
            widest = np.abs(rows).max(axis=1) / 2**bits
            step = np.maximum(np.sqrt((rows**2).mean(axis=1)) * SPACING[bits], 1.5 * widest) + 1e-8
            levels = np.clip(rows / step[:, None] + 2 ** (bits - 1), 0, 2**bits - 1).astype(np.uint8)
            codes.append(np.stack([np.packbits(levels & (1 << bit), axis=1) for bit in range(bits)], axis=1))
            steps.append(step)
        return cls(np.concatenate(codes), np.concatenate(steps), centre, spread)

    def look_up(self, ids: list[int]) -> np.ndarray:
        bits = self.codes.shape[1]
        planes = np.unpackbits(self.codes[ids], axis=2, count=len(self.centre))
        levels = (planes << np.arange(bits, dtype=np.uint8)[:, None]).sum(axis=1, dtype=np.uint8)
        rows = (levels.astype(np.float32) - (2 ** (bits - 1) - 0.5)) * self.steps[ids, None]
        return rows * self.spread + self.centre
