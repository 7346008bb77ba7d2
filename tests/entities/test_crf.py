from itertools import product

import numpy as np
import pytest
import torch
from hypothesis import given
from hypothesis import strategies as st
from torchcrf import CRF

from rasa_nluxfer.models.entities.tagger import Decoder, Tagger
from rasa_nluxfer.models.entities.tokens import barriers, shared_parts, to_runs
from rasa_nluxfer.models.entities.training import MAX_GRADIENT_NORM, Adam, gradient

LABELS = [("city", None, None), ("sport", None, None)]
OUTSIDE, B_CITY, I_CITY, B_SPORT, I_SPORT = TAGS = range(5)


def legal_paths(scores, start, transitions, end):
    for path in product(TAGS, repeat=len(scores)):
        if all(tag not in (I_CITY, I_SPORT) or before in (tag, tag - 1) for before, tag in zip((0, *path), path)):
            steps = sum(transitions[pair] for pair in zip(path, path[1:]))  # noqa: RUF007
            yield list(path), start[path[0]] + scores[range(len(path)), path].sum() + steps + end[path[-1]]


@given(st.integers(0, 10**6), st.integers(1, 4))
def test_tags_and_confidences_equal_a_brute_force_search(seed, length):
    rng = np.random.default_rng(seed)
    scores, *crf = (rng.normal(0, 3, shape) for shape in ((length, 5), 5, (5, 5), 5))
    paths, decoder = list(legal_paths(scores, *crf)), Decoder(*crf)
    best = decoder.best_tags(scores)
    assert best == max(paths, key=lambda path: path[1])[0]
    total = sum(np.exp(score) for _, score in paths)
    exact = [sum(np.exp(score) for path, score in paths if run in to_runs(path)) / total for run in to_runs(best)]
    assert decoder.confidences(scores, best, to_runs(best)) == pytest.approx(exact)


@pytest.mark.parametrize("favoured", [[OUTSIDE, I_CITY], [B_SPORT, I_CITY], [I_CITY]])
def test_illegal_tags_never_come_out(favoured):
    scores = 50 * np.eye(5)[favoured] + np.random.default_rng(0).random((len(favoured), 5))
    crf = np.zeros(5), np.zeros((5, 5)), np.zeros(5)
    assert Decoder(*crf).best_tags(scores) == max(legal_paths(scores, *crf), key=lambda path: path[1])[0] != favoured


def torch_scores(weights, features, kept_in, kept_out):
    """One sentence's logits, by PyTorch's own LSTM."""
    projected = (features @ weights.projection[:-1] + weights.projection[-1]) * kept_in
    given = {}
    for gates, recurrence, way in zip(weights.gates, weights.recurrence, ("l0", "l0_reverse")):
        given |= {f"weight_ih_{way}": gates[:-1].T, f"weight_hh_{way}": recurrence.T}
        given |= {f"bias_ih_{way}": gates[-1], f"bias_hh_{way}": 0 * gates[-1]}
    hidden = torch.func.functional_call(torch.nn.LSTM(6, 3, bidirectional=True), given, projected)[0] * kept_out
    return hidden @ weights.output[:-1] + weights.output[-1] + features[:, -2:] @ weights.shortcut


@pytest.mark.parametrize("lengths", [[1], [4], [3, 1, 9, 2]])
def test_scores_and_gradient_equal_pytorchs(lengths):
    rng, parts = np.random.default_rng(0), shared_parts(LABELS).astype(float)
    shapes = (11, 6), (2, 7, 12), (2, 3, 12), (7, len(parts)), (2, len(parts)), 5, (5, 5), 5
    tagger = Tagger(*(rng.normal(0, 0.5, shape) for shape in shapes))
    features, kept = rng.normal(size=(sum(lengths), 10)), rng.integers(0, 2, (2, sum(lengths), 6)) * 2.0
    tags = [np.resize([B_CITY, I_CITY, OUTSIDE, B_SPORT], length) for length in lengths]

    weights = Tagger(*(torch.tensor(each, requires_grad=True) for each in vars(tagger).values()))
    first, later = map(torch.tensor, barriers(5))
    crf = {"start_transitions": weights.start + first, "transitions": weights.transitions + later}
    for own, *inputs in zip(tags, *(torch.tensor(each).split(lengths) for each in (features, *kept))):
        logits = torch_scores(weights, *inputs) @ torch.tensor(parts)
        arguments = logits[:, None], torch.tensor(own)[:, None], torch.ones(len(own), 1, dtype=torch.bool)
        loss = -torch.func.functional_call(CRF(5), crf | {"end_transitions": weights.end}, arguments)
        (loss / len(lengths)).backward()

    found = gradient(tagger, parts, features, tags, lambda *shape: kept)
    for name, expected in vars(weights).items():
        assert np.allclose(getattr(found, name), 0 if expected.grad is None else expected.grad), name
    assert np.allclose(tagger.scores(features), torch_scores(weights, torch.tensor(features), 1, 1).detach())


def test_the_optimiser_equals_pytorchs():
    rng = np.random.default_rng(0)
    theirs = torch.tensor(ours := rng.normal(size=(3, 4)), requires_grad=True)
    adam, reference = Adam([ours], [0.2]), torch.optim.Adam([theirs], 0.1)
    for size in (1, 10, 0.1, 1):
        theirs.grad = torch.tensor(slope := rng.normal(0, size, (3, 4)))
        torch.nn.utils.clip_grad_norm_([theirs], MAX_GRADIENT_NORM)
        reference.step()
        adam.step([slope], 0.5)
    assert np.allclose(ours, theirs.detach(), atol=1e-6)
