"""Dialogue acts: greetings, yes and no, bare values and refusals, which people word alike for any bot.

Kernel ridge regression learns them from built-in phrases and from the bot's own examples. An intent whose examples are
mostly of one act is given that act's messages, so three examples of `affirm` do the work of hundreds.
"""

import re
from collections import Counter, defaultdict
from dataclasses import dataclass
from functools import cache, cached_property
from pathlib import Path

import numpy as np

from rasa_nluxfer.core.examples import Example
from rasa_nluxfer.encoder.cache import encode_cached
from rasa_nluxfer.encoder.encoder import Encoding, l2_normalize

COURTESIES = ("greeting", "thanks", "goodbye", "courtesy")
ANSWERS = YES, NO, HESITATION = "yes", "no", "hesitation"
VALUES = ("amount", "time", "name")
ASIDE, REFUSAL, REQUEST = "aside", "refusal", "request"
ACTS = (*COURTESIES, *ANSWERS, *VALUES, ASIDE, REFUSAL, REQUEST)
SOCIAL = np.isin(ACTS, COURTESIES + ANSWERS)
UNWILLING = np.isin(ACTS, (NO, HESITATION, REFUSAL))

GAMMA, RIDGE = 2.0, 0.07  # of the RBF kernel over unit vectors
INVERSE_TEMPERATURE = 14.0
REQUEST_FLOOR = 0.2  # the least score of `request`, so that a text like nothing known is left to the classifier
REQUEST_BONUS = 0.4  # and its gain when the classifier is sure of a task
LEAST_ACCURACY = 0.6  # on the built-in phrases, each left out. An encoder below it cannot tell acts apart.
CLEAR_SCORE = 0.5  # of an example that counts as being of an act
LONGEST_VALUE = 4  # words. A longer example asks for something too.
MOST_EXAMPLES = 600  # of the bot's own
OWNING_SHARE, NEGATIVE_SHARE = 0.5, 0.25  # of an intent's examples


@cache
def phrases(language: str = "") -> dict[str, list[str]]:
    """The built-in phrases of each act, and the conjunctions, in one language or in all."""
    _, *sections = re.split(r"^\[(\w+)\]$", Path(__file__).with_name("acts.txt").read_text("utf-8"), flags=re.MULTILINE)
    pattern = re.compile(rf"^{re.escape(language) or '[a-z]+'} (.*)", re.MULTILINE)
    return {
        name: [phrase for line in pattern.findall(lines) for phrase in line.split(" | ")]
        for name, lines in zip(sections[::2], sections[1::2])
    }


@dataclass(frozen=True)
class ActModel:
    centre: np.ndarray
    rows: np.ndarray  # the sentence embeddings that it learnt from, in float16
    weights: np.ndarray  # (rows, acts)
    owners: np.ndarray  # (acts, intents): above 0 where an intent takes an act's messages
    negative: np.ndarray  # for each intent, whether its examples sound like refusals, as an opt-out's do

    @classmethod
    def fit(cls, examples: list[Example], encodings: list[Encoding], intents: list[str]) -> "ActModel | None":
        labels = np.array([number for number, act in enumerate(ACTS) for _ in phrases()[act]])
        built_in = encode_cached(encodings[0].encoder, [text for act in ACTS for text in phrases()[act]], lasting=True)
        centre = np.mean([encoding.sentence for encoding in built_in], axis=0)
        rows, targets = _rows(built_in, centre), np.eye(len(ACTS), dtype=np.float32)[labels]
        inverse = np.linalg.inv(_kernel(rows, rows) + RIDGE * np.eye(len(rows), dtype=np.float32))
        weights = inverse @ targets
        if np.mean((targets - weights / inverse.diagonal()[:, None]).argmax(axis=1) == labels) < LEAST_ACCURACY:
            return None

        chosen = _fair_sample(examples)
        own, examples = _rows([encodings[n] for n in chosen], centre), [examples[n] for n in chosen]
        similarity = _kernel(own, rows)
        scores = similarity @ weights
        scores[:, -1] = np.maximum(scores[:, -1], REQUEST_FLOOR)
        is_long = np.array([len(example.text.split()) > LONGEST_VALUE for example in examples])
        scores[np.ix_(is_long, np.isin(ACTS, VALUES))] = -1
        acts, of_intent = scores.argmax(axis=1), np.array([intents.index(e.base_intent) for e in examples])
        shares = np.zeros((len(ACTS), len(intents)))
        is_clear = scores.max(axis=1) >= CLEAR_SCORE
        np.add.at(shares, (acts, of_intent), is_clear / np.bincount(of_intent)[of_intent])
        owners = _owners(shares, examples, of_intent) * ["+" not in intent for intent in intents]
        # An example of an intent that owns an act teaches that act, and any other is a request.
        owned = owners[:, of_intent].T
        acts = np.where(owned.any(axis=1), np.where(owned > 0, scores, -np.inf).argmax(axis=1), len(ACTS) - 1)

        # The block form of the larger system's solution, which reuses the inverse.
        reach = similarity @ inverse
        square = _kernel(own, own) + RIDGE * np.eye(len(own), dtype=np.float32) - reach @ similarity.T
        added = np.linalg.solve(square, np.eye(len(ACTS), dtype=np.float32)[acts] - similarity @ weights)
        weights = np.vstack([weights - reach.T @ added, added])
        negative = shares[ACTS.index(REFUSAL)] + shares[ACTS.index(NO)] >= NEGATIVE_SHARE
        return cls(centre, np.vstack([rows, own]).astype(np.float16), weights, owners, negative)

    @cached_property
    def is_social(self) -> np.ndarray:
        """For each intent, whether it is a greeting, an answer or the like."""
        return self.owners[SOCIAL].any(axis=0)

    @cached_property
    def is_task(self) -> np.ndarray:
        return ~self.owners.any(axis=0)

    @cached_property
    def _rows(self) -> np.ndarray:
        return self.rows.astype(np.float32)

    def revise(self, encoding: Encoding, probabilities: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """The probabilities of the acts, and those of the intents in the light of them."""
        scores = _kernel(_rows([encoding], self.centre), self._rows)[0] @ self.weights
        scores[-1] = max(scores[-1], REQUEST_FLOOR)
        refusal = ACTS.index(REFUSAL)
        bonus = REQUEST_BONUS * probabilities[self.is_task].sum()
        scores[[refusal, -1]] += bonus  # A refusal names a task too.
        if self.negative[probabilities.argmax()] and self.is_task[probabilities.argmax()]:
            scores[-1], scores[refusal] = scores[[refusal, -1]].max(), -np.inf
        acts = np.exp(INVERSE_TEMPERATURE * (scores - scores.max()), dtype=np.float64)
        acts /= acts.sum()

        # Given each act: its owners share the message. With no owner, at least it is no other social intent.
        owners = self.owners.copy()
        owners[refusal] = owners[ACTS.index(NO)]
        claims = owners * (probabilities + 0.01)
        given = np.where(SOCIAL[:, None] & self.is_social, 0, probabilities)
        given[refusal] = 0
        given = np.where(owners.any(axis=1)[:, None], claims / (claims.sum(axis=1, keepdims=True) + 1e-12), given)
        return acts, acts @ given


def _owners(shares: np.ndarray, examples: list[Example], of_intent: np.ndarray) -> np.ndarray:
    """From the share of each intent's examples that is of each act."""
    owners = np.where(SOCIAL[:, None] & (shares >= OWNING_SHARE), shares, 0)
    values = np.isin(ACTS, VALUES)
    # An example that is only an entity is a bare value too, of a kind that may have no act.
    is_entity = [any(span.range == (0, len(e.text)) for span in e.spans) for e in examples]
    entities = np.bincount(of_intent, is_entity, shares.shape[1]) / np.bincount(of_intent, None, shares.shape[1]).clip(
        1
    )
    answers = ~owners.any(axis=0) & (shares[values].sum(axis=0) + entities >= OWNING_SHARE)
    takes_any = answers & ((shares[values] > 0).sum(axis=0) + (entities > 0) > 1)
    for act in np.flatnonzero(values):
        own = shares[act] * answers
        owners[act] = own if own.any() else takes_any
    return owners


def _fair_sample(examples: list[Example]) -> list[int]:
    """Positions of people's examples. Past the limit, the largest intents and languages give up theirs first."""
    taken: Counter[object] = Counter()
    turns, all_derived = defaultdict(list), all(example.made_by for example in examples)
    for number in sorted(range(len(examples)), key=lambda n: (examples[n].id, examples[n].intent)):
        if not (example := examples[number]).made_by or all_derived:
            turns[taken[example.intent, example.language]].append(number)
            taken[example.intent, example.language] += 1
    return [number for turn in sorted(turns) for number in turns[turn]][
        : max(MOST_EXAMPLES, min(5 * len(taken), 2_000))
    ]


def _rows(encodings: list[Encoding], centre: np.ndarray) -> np.ndarray:
    return l2_normalize(np.stack([encoding.sentence for encoding in encodings]) - centre)


def _kernel(rows: np.ndarray, others: np.ndarray) -> np.ndarray:
    return np.exp(GAMMA * (rows @ others.T - 1))
