"""Cutting a model down to its lowest layers, while keeping what it can of the whole model's sentence vector."""

import numpy as np
import torch
from sentence_transformers.sentence_transformer.modules import Dense

from rasa_nluxfer.encoding.pretrained import Pretrained

LENGTHS = range(2, 9)  # of the made-up texts, in sub-words
BATCHES, BATCH = 56, 64
COMMONEST = 300  # Sub-words are drawn by Zipf's law, with this many at the top about equally often.
RIDGE = 0.3


@torch.no_grad()
def distil(model: Pretrained, depth: int) -> None:
    """Cut the model, and fit a linear map from its mean state to the sentence vector that it gave before.

    Low layers tell languages apart more than meanings, and the map undoes much of that. It is fitted on random strings
    of the model's own vocabulary, so it needs no corpus and favours no topic.
    """
    vocabulary = model.tokenizer.get_vocab()
    # A vocabulary lists its single letters, and then the rest from common to rare.
    pieces = np.sort([number for piece, number in vocabulary.items() if piece[-2:].isalpha() and len(piece) > 1])
    odds = 1 / (np.arange(len(pieces)) + COMMONEST)
    random, means, sentences = np.random.default_rng(0), [], []
    for batch in range(BATCHES):
        texts = random.choice(pieces, (BATCH, LENGTHS[batch % len(LENGTHS)]), p=odds / odds.sum())
        ids = [[*model.opening, *text, *model.closing] for text in texts]
        sentence, *states = model(torch.from_numpy(model.words[np.array(ids)]))
        means.append(states[depth].mean(dim=1))
        sentences.append(torch.nn.functional.normalize(sentence))
    given, wanted = torch.cat(means), torch.cat(sentences)
    centred = given - given.mean(dim=0)
    square = centred.T @ centred
    weights = torch.linalg.solve(square + RIDGE * square.diag().mean() * torch.eye(len(square)), centred.T @ wanted)
    bias = wanted.mean(dim=0) - given.mean(dim=0) @ weights
    model.cut(depth)
    model.pooling.append(Dense(*weights.shape, activation_function=None, init_weight=weights.T, init_bias=bias))
