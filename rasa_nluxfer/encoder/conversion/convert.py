"""Makes the small encoder that is served. Run as a program, with the arguments of `load_encoder` and a file."""

import sys
import warnings
from collections import defaultdict
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

import numpy as np
import torch
import transformers

from rasa_nluxfer.core import storage
from rasa_nluxfer.core.errors import UserError
from rasa_nluxfer.encoder.conversion.graph import GraphWriter, QuantizedLinear
from rasa_nluxfer.encoder.conversion.pretrained import Block, Pretrained, as_array
from rasa_nluxfer.encoder.encoder import DEPTHS, Layers, probes
from rasa_nluxfer.encoder.tokenization import split_into_windows
from rasa_nluxfer.encoder.word_table import WordTable

LEAST_COSINE = 0.985  # to the float model, as a mean over sentence vectors and over sub-word vectors
LEAST_TABLE_COSINE = 0.996  # with the packed word table and float layers
GROUPS = (3, 2, 1)  # numbers to a byte in the word table: the first that is faithful enough
SMALL_GROUP = 6

# For `distil`
LENGTHS = range(2, 9)  # of the random texts, in sub-words
BATCHES, BATCH = 56, 64
ZIPF_OFFSET = 300  # Sub-words are drawn by Zipf's law, with this many at the top about equally often.
RIDGE = 0.3

Outputs = list[list[np.ndarray]]  # for each text, the same few arrays


@torch.no_grad()
def convert_model(model: Pretrained, small_table: bool = False) -> dict[str, Any]:
    """The fields of an `Encoder`. The model ends up on the CPU."""
    model.cpu().eval()
    texts = [split_into_windows(model.tokenizer, line, model.window_size).ids[0] for line in probes()]
    calibration, checks = texts[::2], texts[1::2]
    outputs = [0, *(1 + round(share * len(model.layers)) for share in DEPTHS)]
    exact, positions = model.word_embeddings, as_array(model.position_embeddings)
    prefix, suffix = exact[model.prefix], exact[model.suffix]

    def run(words: np.ndarray) -> list[np.ndarray]:
        found = model(torch.from_numpy(words)[None])
        return [as_array(found[number][0]) for number in outputs]

    def packed(ids: list[int]) -> np.ndarray:
        return np.concatenate([prefix, table.look_up(ids[len(prefix) : len(ids) - len(suffix)]), suffix])

    expected = [run(exact[ids]) for ids in checks]
    for group in (SMALL_GROUP,) if small_table else GROUPS:
        table = WordTable.pack(exact, group)
        from_table = [run(packed(ids)) for ids in checks]
        if _lowest_cosine(expected, from_table) >= LEAST_TABLE_COSINE:
            break
    linears = _linears(model.blocks, lambda: [run(exact[ids]) for ids in calibration])
    graph = _smallest_faithful(
        linears,
        lambda in_float: GraphWriter(model, in_float).whole(linears),
        lambda layers: [layers.run(packed(ids) + positions[: len(ids)], outputs) for ids in checks],
        from_table if small_table else expected,
    )
    return {
        "name": model.name,
        "depth": len(model.layers),
        "is_cut": model.is_cut,
        "sentence_width": len(expected[0][0]),
        "layer_width": model.body.config.hidden_size,
        "graph": graph,
        "tokenizer": np.frombuffer(model.tokenizer.to_str().encode(), np.uint8),
        "places": positions,
        "opening": prefix,
        "closing": suffix,
        **vars(table),
    }


@torch.no_grad()
def convert_layers(model: Pretrained, first: int, samples: Sequence[np.ndarray]) -> np.ndarray:
    """The graph, for `Layers`, of all but the `first` layers. `samples` are (tokens, width) states that they read."""
    model.cpu().eval()

    def run(window: np.ndarray) -> list[np.ndarray]:
        # Each family calls its layers in its own way, so the model runs whole and its states are swapped.
        state = torch.tensor(window, dtype=torch.float32)[None]
        with model.layers[first].register_forward_pre_hook(lambda _, given: (state, *given[1:])):
            return [as_array(model(torch.zeros(1, len(window), model.position_embeddings.shape[1]))[-1][0])]

    expected: Outputs = []
    linears = _linears(model.blocks[first:], lambda: expected.extend(map(run, samples)))
    return _smallest_faithful(
        linears,
        lambda in_float: GraphWriter(model, in_float).top(linears),
        lambda layers: [[layers(window.astype(np.float32))] for window in samples],
        expected,
    )


def _linears(blocks: list[Block], run: Callable[[], object]) -> list[list[QuantizedLinear]]:
    """Each block's four linear layers, with their inputs during `run`. Query, key and value make one."""
    groups = [
        [(b.query, b.key, b.value), (b.attention_output,), (b.feed_forward_in,), (b.feed_forward_out,)] for b in blocks
    ]
    seen = defaultdict(list)
    hooks = [
        parts[0].register_forward_pre_hook(lambda part, given: seen[part].append(as_array(given[0][0])))
        for group in groups
        for parts in group
    ]
    run()
    for hook in hooks:
        hook.remove()

    def linear(parts: Sequence[torch.nn.Linear]) -> QuantizedLinear:
        weights, biases = ([getattr(part, name) for part in parts] for name in ("weight", "bias"))
        return QuantizedLinear(as_array(torch.cat(weights).T), as_array(torch.cat(biases)), seen[parts[0]])

    return [list(map(linear, group)) for group in groups]


def _smallest_faithful(
    linears: list[list[QuantizedLinear]],
    write: Callable[[list[QuantizedLinear]], bytes],
    run: Callable[[Layers], Outputs],
    expected: Outputs,
) -> np.ndarray:
    """Leaves ever more of the linear layers that round worst in float, until the graph gives what is expected."""
    flat = [linear for own in linears for linear in own]
    for share in (0, 1 / 16, 1 / 4, 1):
        graph = write(sorted(flat, key=lambda linear: -linear.error)[: round(share * len(flat))] if share else [])
        cosine = _lowest_cosine(expected, run(Layers(graph)))
        if cosine >= LEAST_COSINE:
            return np.frombuffer(graph, np.uint8)
    raise UserError(
        f"The converted encoder's vectors differ from the original's (cosine {cosine:.3f}), "
        "so its design is not one that can be converted. Choose another `model`."
    )


def _lowest_cosine(expected: Outputs, found: Outputs) -> float:
    cosines = []
    for exact, rounded in zip(zip(*expected), zip(*found)):
        a, b = np.vstack(exact), np.vstack(rounded)
        cosines.append(np.mean((a * b).sum(axis=1) / np.linalg.norm(a, axis=1) / np.linalg.norm(b, axis=1)))
    return float(min(cosines))


@torch.no_grad()
def distil(model: Pretrained, depth: int) -> None:
    """Cut the model, and fit a linear map from its mean state to the sentence vector that it gave before.

    Low layers tell languages apart more than meanings, and the map undoes much of that. It is fitted on random strings
    of the model's own vocabulary, so it needs no corpus and favours no topic.
    """
    vocabulary = model.tokenizer.get_vocab()
    # A vocabulary lists its single letters, and then the rest from common to rare.
    pieces = np.sort([number for piece, number in vocabulary.items() if piece[-2:].isalpha() and len(piece) > 1])
    frequencies = 1 / (np.arange(len(pieces)) + ZIPF_OFFSET)
    random, means, sentences = np.random.default_rng(0), [], []
    for batch in range(BATCHES):
        texts = random.choice(pieces, (BATCH, LENGTHS[batch % len(LENGTHS)]), p=frequencies / frequencies.sum())
        ids = [[*model.prefix, *text, *model.suffix] for text in texts]
        sentence, *states = model(torch.from_numpy(model.word_embeddings[np.array(ids)]))
        means.append(states[depth].mean(dim=1))
        sentences.append(torch.nn.functional.normalize(sentence))
    given, wanted = torch.cat(means), torch.cat(sentences)
    centred = given - given.mean(dim=0)
    covariance = centred.T @ centred
    weights = torch.linalg.solve(
        covariance + RIDGE * covariance.diag().mean() * torch.eye(len(covariance)), centred.T @ wanted
    )
    bias = wanted.mean(dim=0) - given.mean(dim=0) @ weights
    model.cut(depth)
    model.dense.append(torch.nn.Linear(*weights.shape))
    model.dense[0].load_state_dict({"weight": weights.T, "bias": bias})


if __name__ == "__main__":
    warnings.simplefilter("ignore")
    transformers.logging.disable_progress_bar()
    name, depth, small, path = sys.argv[1:]
    try:
        pretrained = Pretrained(name)
        if 0 < int(depth) < len(pretrained.layers):
            distil(pretrained, int(depth))
        storage.save(Path(path), convert_model(pretrained, small == "True"))
    except UserError as error:
        sys.exit(str(error))
    except Exception as error:
        sys.exit(f"{name}: {type(error).__name__}: {error}")
