"""How often linking by meaning gives a known value to a new sibling, and to a new wording of that value.

Each bot knows some of a type's values in `values.txt`, and is asked about every wording that it does not list. Settings
are chosen on the first 36 types (`--dev`), and reported on the others. Only bots that link at all are counted.
"""

import random
import statistics
from collections import defaultdict
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import cache
from pathlib import Path
from unittest.mock import patch

from benchmarks.corpora import Corpora, arguments, encode
from rasa_nluxfer.core.options import EncoderOptions
from rasa_nluxfer.core.text import lookup_key
from rasa_nluxfer.encoder.cache import encode_cached
from rasa_nluxfer.encoder.encoder import Encoder
from rasa_nluxfer.encoder.loading import load_encoder
from rasa_nluxfer.models.entities.linking import Linker
from rasa_nluxfer.models.entities.model import EntityModel

DEV_TYPES = 36
Value = list[list[str]]  # its wordings in each language: English, Spanish, German, French, Basque and three more
STYLES: dict[str, Callable[[Value], list[str]]] = {
    "English synonyms": lambda value: value[0],
    "Spanish synonyms": lambda value: value[1],
    "English synonyms and a translation": lambda value: value[0] + value[1][:1],
    "English and Spanish synonyms": lambda value: value[0] + value[1],
    "a synonym or abbreviation, and a translation": lambda value: [value[0][-1], value[1][0]],
    "four languages": lambda value: [wordings[0] for wordings in value[:4]],
    "Spanish and Basque": lambda value: value[1] + value[4],
}


def read_types() -> list[list[Value]]:
    blocks = Path(__file__).with_suffix(".txt").read_text("utf-8").split("\n[")[1:]
    lines = [block.strip().splitlines()[1:] for block in blocks]
    return [[[cell.split(", ") for cell in line.split(" | ")] for line in block] for block in lines]


def bots(types: list[list[Value]]) -> Iterator[tuple[str, list[Value], list[Value]]]:
    """A bot's size, its known values and its new ones. A large one has three types' values under one type."""
    rng = random.Random(0)
    for number, values in enumerate(types):
        pooled = [value for step in range(3) for value in types[number - step]]
        sizes = [("2 values", values, 2), ("3 values", values, 3), ("all values but one", values, len(values) - 1)]
        for size, pool, count in [*sizes, *sizes, ("10 or so values", pooled, len(pooled) * 2 // 3)]:
            shuffled = rng.sample(pool, len(pool))
            yield size, shuffled[:count], shuffled[count:]


def links(types: list[list[Value]], encoder: Encoder) -> dict[str, dict[str, list[bool]]]:
    outcomes: dict[str, dict[str, list[bool]]] = defaultdict(lambda: defaultdict(list))
    for style, listed in STYLES.items():
        for size, known, new in bots(types):
            wordings = {wording: value[0][0] for value in known for wording in [value[0][0], *listed(value)]}
            if not (linker := Linker.fit({"type": wordings}, encoder)):
                continue
            keys = set(map(lookup_key, wordings))
            for value in known + new:
                for language, text in ((n, w) for n, cell in enumerate(value) for w in cell):
                    if lookup_key(text) in keys:
                        continue
                    link = linker.link("type", text, encoder)
                    is_right = bool(link and link.value == value[0][0])
                    kind = "translations" if text == value[language][0] else "paraphrases"
                    found = {kind: is_right, "wrong value": bool(link) and not is_right}
                    for column, outcome in ({"siblings": bool(link)} if value in new else found).items():
                        for row in (style, size, "all"):
                            outcomes[row][column].append(outcome)
    return outcomes


def basco(corpora: Corpora, seed: int, dev: bool) -> list[float]:
    """Value F1 with linking and without."""
    train, tests = corpora.task("basco", seed, dev)
    rows = [row for test in tests.values() for row in test]
    synonyms = {span.text_in(e.text): span.value for e in train for span in e.spans if span.value}
    model = EntityModel.fit(train, encode(train), synonyms, seed=seed)
    return [
        corpora.value_f1(rows, ([entity.span for entity in scored.predict(e)] for e in encode(rows)))
        for scored in (model, replace(model, linker=None))
    ]


def main() -> None:
    parser = arguments(__doc__, "values")
    parser.add_argument("--fast", action="store_true", help="with the encoder of fast.yml, and without BaSCo")
    args = parser.parse_args()
    types = read_types()[:DEV_TYPES] if args.dev else read_types()[DEV_TYPES:]
    encoder = load_encoder(EncoderOptions(layers=3, small_table=True) if args.fast else EncoderOptions())
    texts = [text for values in types for value in values for cell in value for text in cell]
    encode_cached(encoder, texts)
    once = cache(lambda text, encode=encoder.encode: encode([text])[0])
    with patch.object(encoder, "encode", lambda texts: list(map(once, texts))):
        outcomes = links(types, encoder)
    columns = ["siblings", "translations", "paraphrases", "wrong value"]
    print("| % linked |", " | ".join(columns), "|")
    for row, found in sorted(outcomes.items()):
        print(f"| {row} |", " | ".join(f"{100 * statistics.mean(found[column]):.1f}" for column in columns), "|")
    print({column: len(outcomes["all"][column]) for column in columns}, flush=True)
    if not args.fast and args.seeds:
        runs = [basco(Corpora(args.shared), seed, args.dev) for seed in range(1, args.seeds + 1)]
        print("BaSCo's value F1: {:.1f}, and {:.1f} without linking".format(*map(statistics.mean, zip(*runs))))


if __name__ == "__main__":
    main()
