"""Training the tagger. The gradient is written out: PyTorch takes longer to import than this takes to train."""

import logging
from collections.abc import Callable
from dataclasses import replace
from itertools import islice

import numpy as np

from rasa_nluxfer.core.progress import Pacer
from rasa_nluxfer.models.entities.batches import BATCH, Sentence, batches, standard_scale
from rasa_nluxfer.models.entities.tagger import Decoder, Tagger, gate_scales, linear, lstm
from rasa_nluxfer.models.entities.tokens import Label, shared_parts

WIDTH = 128
LEARNING_RATE, CRF_LEARNING_RATE = 5e-3, 2e-2
MEAN_DECAY, SQUARE_DECAY, MAX_GRADIENT_NORM = 0.9, 0.999, 5.0  # Adam's usual settings
FEATURE_DROPOUT, DROPOUT, WORD_DROPOUT = 0.3, 0.2, 0.12
EMBEDDING_SCALE = 0.2  # Scales down the wide embedding input, which would otherwise dominate Adam's first steps.
SENTENCE_SHIFT = 0.3  # All of a sentence's embeddings move together, as they do in another language.
HINT_DROPOUT = 0.5  # Half the time a sentence has no hints, so that unlisted names are still found.
HINTED_WORD_DROPOUT = 0.5  # A hinted token often loses its embedding, so that listed names are found anywhere.

logger = logging.getLogger(__name__)


def train(sentences: list[Sentence], weights: np.ndarray, labels: list[Label], epochs: int | None, seed: int) -> Tagger:
    """With no `epochs`, larger data gets fewer."""
    batches_an_epoch = max(1.0, weights.sum() / BATCH)
    steps = round(epochs * batches_an_epoch if epochs else max(250, 70 * batches_an_epoch**0.5))
    ordered = {number for number, (_, role, group) in enumerate(labels) if role or group}
    rng, parts, pacer = np.random.default_rng(seed), shared_parts(labels), Pacer()
    sample = np.vstack([s.embeddings for s in sentences[:: len(sentences) // 2000 + 1]]).astype(np.float32)
    mean, spread = standard_scale(sample)
    scale = EMBEDDING_SCALE / spread

    def dropout(*shape: int) -> np.ndarray:
        return _dropout(rng, DROPOUT, shape)

    tagger = _initial(sentences[0], parts, rng)
    optimiser = Adam(list(vars(tagger).values()), [LEARNING_RATE] * 4 + [CRF_LEARNING_RATE] * 4)
    for step, batch in enumerate(islice(batches(sentences, weights, ordered, rng), steps)):
        features = np.vstack([_noisy_features(sentence, mean, scale, rng) for sentence in batch])
        slopes = gradient(tagger, parts, features, [sentence.tags for sentence in batch], dropout)
        optimiser.step(list(vars(slopes).values()), min(10 * (step + 1), steps - step) / steps)
        if pacer.is_due():
            logger.info("Training the entity tagger: step %d of %d.", step + 1, steps)
    words = tagger.projection[: len(mean)]  # Serving gives it the embeddings as they are.
    words *= scale[:, None]
    tagger.projection[-1] -= mean @ words
    return replace(tagger, output=tagger.output @ parts, shortcut=tagger.shortcut @ parts)


def gradient(
    tagger: Tagger, parts: np.ndarray, features: np.ndarray, tags: list[np.ndarray], dropout: Callable[..., np.ndarray]
) -> Tagger:
    """Of the mean negative log likelihood, by each weight. The tagger scores the `parts` that tags are made of."""
    lengths = np.array(list(map(len, tags)))
    sentence, at = np.repeat(np.arange(len(tags)), lengths), np.concatenate(list(map(np.arange, lengths)))
    # Each token's place in both directions. Padding comes last in either, so it needs no mask.
    places = np.stack([at, lengths[sentence] - 1 - at]), np.arange(2)[:, None], sentence
    size, hints = tagger.recurrence.shape[1], features[:, features.shape[1] - len(tagger.shortcut) :]
    kept_in, kept_out = dropout(2, len(features), 2 * size)

    projected = linear(features, tagger.projection) * kept_in
    inputs = np.zeros((lengths.max(), 2, len(tags), 4 * size), features.dtype)
    inputs[places] = linear(projected, tagger.gates)
    states, cells, gates = lstm(inputs, tagger.recurrence)
    hidden = np.hstack(states[1:][places]) * kept_out
    logits = np.zeros((lengths.max(), len(tags), parts.shape[1]), features.dtype)
    logits[at, sentence] = (linear(hidden, tagger.output) + hints @ tagger.shortcut) @ parts

    # A CRF's gradient is what it expects to see, less what it saw.
    decoder, right = Decoder(tagger.start, tagger.transitions, tagger.end), np.concatenate(tags)
    marginals, backward, totals = decoder.posterior(logits, lengths)
    pairs = np.tensordot(marginals[:-1] / totals[1:], backward[1:], ((0, 1), (0, 1))) * decoder.potentials
    np.subtract.at(pairs, (right[:-1][at[1:] > 0], right[at > 0]), 1)
    marginals[at, sentence, right] -= 1
    d_logits = (marginals[at, sentence] / len(tags)).astype(features.dtype)

    d_parts, d_states = d_logits @ parts.T, np.zeros_like(states[1:])
    d_states[places] = np.hsplit(d_parts @ tagger.output[:-1].T * kept_out, 2)
    d_inputs = _lstm_gradient(d_states, cells, gates, tagger.recurrence)[places]
    d_projected = (d_inputs @ tagger.gates[:, :-1].swapaxes(1, 2)).sum(axis=0) * kept_in
    return Tagger(
        _linear_gradient(features, d_projected),
        _linear_gradient(projected, d_inputs),
        states[places].swapaxes(1, 2) @ d_inputs,
        _linear_gradient(hidden, d_parts),
        hints.T @ d_parts,
        d_logits[at == 0].sum(axis=0),
        pairs / len(tags),
        d_logits[lengths.cumsum() - 1].sum(axis=0),
    )


def _linear_gradient(rows: np.ndarray, d_outputs: np.ndarray) -> np.ndarray:
    return np.concatenate([rows.T @ d_outputs, d_outputs.sum(axis=-2, keepdims=True)], axis=-2)


def _lstm_gradient(d_states: np.ndarray, cells: np.ndarray, gates: np.ndarray, recurrence: np.ndarray) -> np.ndarray:
    """By its inputs, through time."""
    enter, forget, new, leave = np.split(gates, 4, axis=-1)
    scales, squashed = gate_scales(recurrence.shape[1]), np.tanh(cells[1:])
    d_inputs = np.concatenate([new, cells[:-1], enter, squashed], axis=-1) * (scales**2 - (gates - (1 - scales)) ** 2)
    to_cell, back = leave * (1 - squashed**2), recurrence.swapaxes(1, 2).copy()
    d_state = d_cell = np.zeros_like(d_states[0])
    for at in reversed(range(len(gates))):
        d_state = d_state + d_states[at]
        d_cell = d_cell + d_state * to_cell[at]
        d_inputs[at] *= np.concatenate([d_cell, d_cell, d_cell, d_state], axis=-1)
        d_state, d_cell = d_inputs[at] @ back, d_cell * forget[at]
    return d_inputs


class Adam:
    """Changes the weights in place."""

    def __init__(self, weights: list[np.ndarray], rates: list[float]) -> None:
        self.weights, self.rates, self.steps = weights, rates, 0
        self.moments = [np.zeros((2, *each.shape), each.dtype) for each in weights]

    def step(self, slopes: list[np.ndarray], share_of_rate: float) -> None:
        """It overwrites the slopes."""
        self.steps += 1
        norm = sum(float(np.vdot(slope, slope)) for slope in slopes) ** 0.5
        clipping = MAX_GRADIENT_NORM / max(norm, MAX_GRADIENT_NORM)
        unbiased = (1 - SQUARE_DECAY**self.steps) ** 0.5 / (1 - MEAN_DECAY**self.steps)
        # The moments are kept as decayed sums, which saves two passes over them.
        share = share_of_rate * unbiased * (1 - MEAN_DECAY) / (1 - SQUARE_DECAY) ** 0.5
        for weights, rate, slope, (total, squares) in zip(self.weights, self.rates, slopes, self.moments):
            slope *= clipping
            total *= MEAN_DECAY
            total += slope
            squares *= SQUARE_DECAY
            squares += np.square(slope, out=slope)
            np.sqrt(np.add(squares, 1e-12, out=slope), out=slope)
            weights -= np.multiply(np.divide(total, slope, out=slope), share * rate, out=slope)


def _initial(sentence: Sentence, parts: np.ndarray, rng: np.random.Generator) -> Tagger:
    def drawn(inputs: int, *shape: int) -> np.ndarray:
        return (rng.uniform(-1, 1, shape) / inputs**0.5).astype(np.float32)

    words, hints, (outputs, tags) = sentence.embeddings.shape[1], sentence.hints.shape[1], parts.shape
    flags, size = sentence.shapes.shape[1] + hints, WIDTH // 2
    return Tagger(
        np.vstack([drawn(words, words, WIDTH), drawn(flags, flags + 1, WIDTH)]),
        drawn(size, 2, WIDTH + 1, 4 * size),
        drawn(size, 2, size, 4 * size),
        drawn(WIDTH, WIDTH + 1, outputs),
        *(np.zeros(shape, np.float32) for shape in ((hints, outputs), tags, (tags, tags), tags)),
    )


def _noisy_features(sentence: Sentence, mean: np.ndarray, scale: np.ndarray, rng: np.random.Generator) -> np.ndarray:
    hints = sentence.hints * (rng.random() > HINT_DROPOUT)
    features = np.concatenate([sentence.embeddings, sentence.shapes, hints], axis=1, dtype=np.float32)
    words, scale = features[:, : len(mean)], scale * _dropout(rng, FEATURE_DROPOUT, scale.shape)
    # Uniform noise is quicker to draw than normal noise, and is as good once projected.
    shift = (rng.random(len(mean), np.float32) - 0.5) * (12**0.5 * SENTENCE_SHIFT * EMBEDDING_SCALE)
    words *= scale
    words += shift - mean * scale
    words[rng.random(len(words)) < np.where(hints.any(axis=1), HINTED_WORD_DROPOUT, WORD_DROPOUT)] = 0
    return features


def _dropout(rng: np.random.Generator, share: float, shape: tuple[int, ...]) -> np.ndarray:
    return (rng.random(shape, np.float32) > share).astype(np.float32) / (1 - share)
