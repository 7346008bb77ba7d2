"""The augmenter's own processor time on 1,000 Spanish examples whose round trips are all stored.

Every sentence's vectors are cached, as they are from a bot's second training on.
"""

import random
import time

from benchmarks.corpora import Corpora, arguments, interval
from rasa_nluxfer.augmentation.augment import augmentation_report
from rasa_nluxfer.augmentation.options import AugmentationOptions

EXAMPLES = 1000


def main() -> None:
    args = arguments(__doc__, "augmentation").parse_args()
    examples = random.Random(0).sample(Corpora(args.shared).read("fmtod/es.train"), EXAMPLES)
    stored = str(args.results.with_name("translations.jsonl"))
    for name, pivots in {"no options": None, "1 pivot": ["en"], "3 pivots": ["en", "ca", "gl"]}.items():
        options = AugmentationOptions("apertium" if pivots else None, stored, pivots=pivots)
        seconds = []
        for _ in range(1 + args.seeds):
            started = time.process_time()
            report = augmentation_report(examples, options)
            seconds.append(time.process_time() - started)
        print(f"{name}: {interval(seconds[1:])} s (first run {seconds[0]:.1f} s); {report.summary()}", flush=True)


if __name__ == "__main__":
    main()
