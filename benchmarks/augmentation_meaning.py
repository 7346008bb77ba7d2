"""The share of a translator's answers that count as unrelated to their source, for sound and broken translators."""

import random

from benchmarks.corpora import Corpora, arguments
from rasa_nluxfer.core.options import DEFAULT_ENCODER, EncoderOptions
from rasa_nluxfer.translation.apertium import Apertium
from rasa_nluxfer.translation.meaning import related_versions

SENTENCES = 100
ENCODERS = {
    "LaBSE": DEFAULT_ENCODER,
    "`fast`": EncoderOptions(layers=3, small_table=True),
    "mBERT": EncoderOptions("google-bert/bert-base-multilingual-cased"),
}


def main() -> None:
    corpora, rng = Corpora(arguments(__doc__, "augmentation_meaning").parse_args().shared), random.Random(1)
    english, turkish = ([e.text for e in corpora.read(f"xsid/{code}.valid")][-SENTENCES:] for code in ("en", "tr"))
    basque = rng.sample([example.text for example in corpora.read("fmtod/eu.dev")], SENTENCES)
    words = " ".join(example.text for example in corpora.read("basco/eu.train")).split()
    answers = {
        "People, English to Turkish": {source: [text] for source, text in zip(english, turkish)},
        "Apertium, Basque to English": dict(Apertium().translate(basque, "eu", "en", 1)),
        "Random words": {source: [" ".join(rng.sample(words, 6))] for source in english},
        "One word repeated": {source: [f"{rng.choice(words)} " * 8] for source in english},
        "A refusal": {source: ["I'm sorry, but I can't help with that."] for source in basque},
    }
    print(f"| Answers | {' | '.join(ENCODERS)} |\n{'| --- ' * (len(ENCODERS) + 1)}|")
    columns = [[related_versions(results, encoder) for results in answers.values()] for encoder in ENCODERS.values()]
    for name, *row in zip(answers, *columns):
        shares = (f"{sum(not versions for versions in related.values()) / len(related):.0%}" for related in row)
        print(f"| {name} | {' | '.join(shares)} |")


if __name__ == "__main__":
    main()
