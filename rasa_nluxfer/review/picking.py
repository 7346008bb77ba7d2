"""The messages most worth labelling: each pick is doubtful, and stands for doubtful ones that no earlier pick does."""

from collections import Counter

import numpy as np

from rasa_nluxfer.encoding.encoder import Encoder
from rasa_nluxfer.review.guesses import Guess
from rasa_nluxfer.selection.aims import Nearness
from rasa_nluxfer.selection.view import View

SHORTLIST = 10  # of the most doubtful messages, for each pick
LEAST_DOUBT = 1e-3  # Some classifiers are always certain, and then variety alone decides.


def pick(guesses: list[Guess], budget: int, encoder: Encoder) -> list[Guess]:
    """Best first."""
    guesses = sorted(guesses, key=lambda guess: (-_need(guess), guess.example.id))[: SHORTLIST * budget]
    if not guesses:
        return []
    examples = [guess.example for guess in guesses]
    # Not through the vector cache: nothing of a user's message may outlive this run.
    encodings = encoder.encode([example.text for example in examples])
    view = View.of(examples, encodings, len(examples), Counter(example.intent for example in examples))
    needs = np.array([_need(guess) for guess in guesses], np.float32)
    nearness = Nearness(view, [(np.arange(len(guesses)), needs)], 1 / needs)
    picks: list[int] = []
    for _ in range(min(budget, len(guesses))):
        gains = nearness.gains()
        gains[picks] = -np.inf
        picks.append(int(gains.argmax()))
        nearness.add(picks[-1:])
    return [guesses[position] for position in picks]


def _need(guess: Guess) -> float:
    """A common message matters more, but one user who repeats a word must not outweigh the rest."""
    return max(guess.doubt, LEAST_DOUBT) * (1 + np.log10(guess.message.times))
