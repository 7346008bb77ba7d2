"""The reply's language in whole conversations: first messages, neutral answers, switches and named languages.

The bank bot and its messages, in data/conversations.yml, are model-written. People wrote the corpora's messages.
"""

import random
from collections import defaultdict
from functools import cache
from pathlib import Path

from ruamel.yaml import YAML

from benchmarks.corpora import Corpora, arguments
from rasa_nluxfer.core.examples import Example
from rasa_nluxfer.core.markup import parse_annotated
from rasa_nluxfer.core.training_data import NluData, read_nlu
from rasa_nluxfer.encoder.cache import encode_cached
from rasa_nluxfer.encoder.loading import load_encoder
from rasa_nluxfer.models.entity_head import EntityHead, synonym_table, with_synonyms
from rasa_nluxfer.models.language_head import Conversation, LanguageHead
from rasa_nluxfer.models.options import EntityOptions, LanguageOptions

DATA = YAML(typ="safe").load(Path(__file__).with_name("data") / "conversations.yml")
WORKBOOK = 80  # examples in each language of a corpus
MESSAGES = 150  # in each language of a corpus
encoder = cache(load_encoder)


def half(line, dev):
    return line.split(" | ")[not dev :: 2]


def tagger(data):
    """A function from a text to its encoding and entities."""
    head, texts = EntityHead(EntityOptions()), [example.text for example in data.examples]
    head.fit(data, dict(zip(texts, encode_cached(encoder(), texts))))

    @cache
    def read(text):
        [encoding] = encode_cached(encoder(), [text])
        return encoding, [e.to_dict() for e in with_synonyms(head.predict(text, encoding), synonym_table(data))]

    return read


class Bot:
    def __init__(self, examples, languages, read):
        examples = [example for example in examples if example.language in languages]
        self.head, self.languages, self.read = LanguageHead(LanguageOptions(languages)), languages, read
        texts = [example.text for example in examples]
        self.head.fit(examples, languages[0], dict(zip(texts, encode_cached(encoder(), texts))))

    def choose(self, text, before):
        encoding, entities = self.read(text)
        return self.head.predict(text, None, entities, before, encoding)

    def reply(self, text, before):
        return self.choose(text, before).reply or before.language


def converse(bot, messages, neutral):
    """For each measure, each trial with whether it went right."""
    trials = defaultdict(dict)
    for code in bot.languages:
        for text in messages[code]:
            trials["first"][text, code] = bot.reply(text, Conversation(bot.languages[0])) == code
        before = Conversation(code, is_settled=True, has_begun=True)
        for text in neutral:
            trials["neutral"][text, code] = bot.reply(text, before) == code
        for other in bot.languages:
            for text in messages[other]:
                trials["same language" if other == code else "switch"][text, code] = bot.reply(text, before) == other
        for text in messages.get("mixed", ()):
            trials["mixed stays"][text, code] = bot.reply(text, before) == code
    return trials


def requests(dev):
    data = read_nlu(Path("example_bot/data"))
    bot, trials = Bot(data.examples, ["es", "eu"], tagger(data)), defaultdict(dict)
    for wanted, line in DATA["mentions"].items():
        for text in half(line, dev):
            found = bot.choose(text, Conversation()).requested or "none"
            trials["only mentioned" if wanted == "none" else "asked for"][text, found] = found == wanted
    return trials


def bots(corpora, dev):
    """Each bot's name, examples, sets of languages, and messages by language."""
    examples = [
        Example(text, intent, spans, code)
        for intent, lines in DATA["examples"].items()
        for code, line in lines.items()
        for text, spans in map(parse_annotated, line.split(" | "))
    ]
    messages = {code: half(line, dev) for code, line in DATA["messages"].items()}
    yield "bank", examples, [list(messages), ["en", "es", "de"], ["es", "pt"]], messages
    files = {
        "xsid": ({code: f"xsid/{code}.valid" for code in ("en", "de", "it", "tr", "zh")}, "test"),
        "fmtod": ({code: f"fmtod/{code}.train" for code in ("es", "eu")}, "test"),
        "basco": ({code: f"basco/{code}.train" for code in ("es", "eu")}, "test"),
    }
    for name, (sources, tests) in files.items() if corpora else ():
        examples, messages = [], {}
        for code, source in sources.items():
            rows = corpora.read(source, code)
            random.Random(code).shuffle(rows)
            examples += rows[:WORKBOOK]
            held_out = rows[WORKBOOK:] if dev else corpora.read(f"{name}/{code}.{tests}")
            texts = sorted({example.text for example in held_out})
            messages[code] = random.Random(0).sample(texts, min(MESSAGES, len(texts)))
        if name == "basco" and not dev:
            messages["mixed"] = sorted({example.text for example in corpora.read("basco/mixed.test")})[::5]
        yield name, examples, [list(sources)], messages


def show(name, trials, mistakes):
    for measure, results in trials.items():
        wrong = [trial for trial, is_right in results.items() if not is_right]
        print(f"{name:24} {measure:18} {1 - len(wrong) / len(results):7.1%}  {len(wrong)} wrong of {len(results)}")
        if mistakes and wrong:
            print("   ", sorted({trial[0] for trial in wrong})[:30])


def neutral_answers(dev):
    written = [text for line in DATA["neutral"].values() for text in half(line, dev)]
    return list(dict.fromkeys(case(text) for text in written for case in (str, str.lower, str.upper)))


def main():
    parser = arguments(__doc__, "conversations")
    parser.add_argument("--mistakes", action="store_true", help="list the messages that went wrong")
    options = parser.parse_args()
    corpora = Corpora(options.shared) if options.shared.exists() else None
    for name, examples, sets, messages in bots(corpora, options.dev):
        read = tagger(NluData.of(examples))
        for languages in sets:
            trials = converse(Bot(examples, languages, read), messages, neutral_answers(options.dev))
            show(f"{name} {' '.join(languages)}", trials, options.mistakes)
    show("example bot", requests(options.dev), options.mistakes)


if __name__ == "__main__":
    main()
