"""Spans carried from xSID's English onto its human translations, which have no markers.

The settings of `augmentation/projection.py` were chosen on the even rows of the validation files; `--dev` scores those.
Nothing here is random, so the seeds only draw the resamples of the 95% bootstrap interval.
"""

from functools import partial

import numpy as np

from benchmarks.corpora import Corpora, arguments
from rasa_nluxfer.augmentation.projection import Alignment, project
from rasa_nluxfer.augmentation.values import EntityValues
from rasa_nluxfer.core.config import PRESETS, encoder_of
from rasa_nluxfer.core.examples import Example, Span
from rasa_nluxfer.core.yaml_file import YamlFile
from rasa_nluxfer.encoder.cache import encode_cached
from rasa_nluxfer.encoder.encoder import Encoder
from rasa_nluxfer.encoder.loading import load_encoder

RESAMPLES_FOR_EACH_SEED = 100


def projected(sources: list[Example], targets: list[Example], encoder: Encoder) -> list[list[Span | None]]:
    values = EntityValues(sources)
    encodings = (encode_cached(encoder, [example.text for example in side]) for side in (sources, targets))
    return [
        project(
            source,
            Example(target.text, "", (), target.language),
            (),
            values,
            partial(Alignment, a, source.spans, b, encoder),
        )
        for source, target, a, b in zip(sources, targets, *encodings, strict=True)
    ]


def score(corpora: Corpora, gold: list[Example], found: list[list[Span | None]], seeds: int) -> str:
    spans = [[span for span in row if span] for row in found]
    draws = [
        np.random.default_rng([seed, draw]).integers(len(gold), size=len(gold))
        for seed in range(seeds)
        for draw in range(RESAMPLES_FOR_EACH_SEED)
    ]
    low, high = np.percentile(
        [corpora.slot_f1([gold[i] for i in d], [spans[i] for i in d]) for d in draws], [2.5, 97.5]
    )
    return f"{corpora.slot_f1(gold, spans):.1f} ({low:.1f} to {high:.1f})"


def main() -> None:
    parser = arguments(__doc__, "projection")
    parser.add_argument("--preset", choices=PRESETS, default="default", help="Whose encoder aligns.")
    args = parser.parse_args()
    encoder = load_encoder(encoder_of(YamlFile.read(PRESETS[args.preset])))
    corpora = Corpora(args.shared)
    parts = {"even rows": slice(0, None, 2)} if args.dev else {"odd rows": slice(1, None, 2), "all rows": slice(None)}
    print(f"| Into | {' | '.join(parts)} | sentences with a lost entity |\n{'| --- ' * (len(parts) + 2)}|")
    for language in ("de", "it", "tr", "zh"):
        gold = corpora.read(f"xsid/{language}.valid")
        found = projected(corpora.read("xsid/en.valid"), gold, encoder)
        scores = [score(corpora, gold[rows], found[rows], args.seeds) for rows in parts.values()]
        print(f"| {language} | {' | '.join(scores)} | {np.mean([None in row for row in found]):.0%} |")


if __name__ == "__main__":
    main()
