"""Does labelling the picks of `rasa-nluxfer review` teach more than labelling other messages?

A bot starts with 3 examples an intent. It gets 100 of 1,500 messages labelled, and is scored on 750 others.
"""

import random
import statistics
from collections import defaultdict
from types import SimpleNamespace

from benchmarks.corpora import Corpora, arguments, encode
from rasa_nluxfer.core.examples import Example
from rasa_nluxfer.models.intents.model import IntentModel
from rasa_nluxfer.review.messages import Message
from rasa_nluxfer.review.picking import Guess, pick

CORPUS = "banking77/en.train"
SHOTS, MESSAGES, HELD_OUT, BUDGET = 3, 1500, 750, 100


def picks_by_method(start: list[Example], messages: list[Example]) -> dict[str, list[Example]]:
    model, encodings = IntentModel.fit(start, encode(start)), encode(messages)
    guesses = [
        Guess(Message(row.text), Example(row.text, model.intents[chances.argmax()]), [("", float(chances.max()))], 1)
        for row, chances in zip(messages, model.probabilities(encodings))
    ]
    labelled, encoded = {row.text: row for row in messages}, {encoding.text: encoding for encoding in encodings}
    encoder = SimpleNamespace(encode=lambda texts: [encoded[text] for text in texts])
    chosen = {
        "nothing": [],
        "random": guesses[:BUDGET],
        "most uncertain": sorted(guesses, key=lambda guess: -guess.uncertainty)[:BUDGET],
        "review": pick(guesses, BUDGET, encoder),
    }
    return {method: [labelled[guess.message.text] for guess in found] for method, found in chosen.items()}


def main() -> None:
    options = arguments(__doc__, "review").parse_args()
    corpora, scores = Corpora(options.shared), defaultdict(list)
    rows = corpora.read(CORPUS)
    rows = random.Random(0).sample(rows, HELD_OUT + MESSAGES + SHOTS * len({row.intent for row in rows}))
    held_out, rows = rows[:HELD_OUT], rows[HELD_OUT:]
    for seed in range(options.seeds):
        by_intent, messages = defaultdict(list), []
        for row in random.Random(seed).sample(rows, len(rows)):
            (by_intent[row.intent] if len(by_intent[row.intent]) < SHOTS else messages).append(row)
        start = [row for examples in by_intent.values() for row in examples]
        for method, picks in picks_by_method(start, messages).items():
            scores[method].append(corpora.intent_scores(start + picks, {CORPUS: held_out})[CORPUS])
    for method, found in scores.items():
        print(f"{method}: {statistics.mean(found):.1f} ({min(found):.1f} to {max(found):.1f})")


if __name__ == "__main__":
    main()
