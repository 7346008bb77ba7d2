from itertools import product

import numpy as np
import pytest
import torch
from hypothesis import given
from hypothesis import strategies as st

from rasa_nluxfer.models.entities.batches import Sentence
from rasa_nluxfer.models.entities.tagger import Decoder
from rasa_nluxfer.models.entities.tokens import shared_parts, to_runs
from rasa_nluxfer.models.entities.training import Network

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


def sentence(length):
    rng = np.random.default_rng(length)
    vectors, shapes, hints = (rng.normal(size=(length, width)).astype(np.float16) for width in (16, 6, 2))
    return Sentence(vectors, shapes, hints, rng.choice([OUTSIDE, B_CITY, B_SPORT], length))


@pytest.fixture
def network():
    torch.manual_seed(0)
    network = Network([sentence(30)], shared_parts(LABELS)).eval().requires_grad_(False)
    network.shortcut.normal_(0, 0.1)
    return network


def test_padding_adds_nothing(network):
    short, long = sentence(1), sentence(30)
    assert network.log_likelihoods([short])[0] == pytest.approx(network.log_likelihoods([long, short])[1], abs=1e-5)
    assert torch.allclose(network([short])[0][0], network([long, short])[0][1, :1], atol=1e-5)


@pytest.mark.parametrize("length", [1, 4, 40])
def test_the_served_tagger_equals_the_trained_one(network, length):
    one, tagger = sentence(length), network.for_serving()
    scores, trained = (
        tagger.scores(np.hstack([one.embeddings, one.shapes, one.hints]).astype(np.float32)),
        network([one])[0],
    )
    assert np.allclose(scores, trained[0], atol=1e-4)
    assert Decoder(tagger.start, tagger.transitions, tagger.end).best_tags(scores) == network.crf.decode(trained)[0]
