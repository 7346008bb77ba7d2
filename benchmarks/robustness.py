"""Messages as people write them: small talk, typos, refusals, short answers and two requests at once.

The text under benchmarks/messages is model-written, apart from the product's. `--dev` uses its other half.
"""

import random
import re
import statistics
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Any

from ruamel.yaml import YAML

from benchmarks.corpora import Corpora, Results, arguments, trained
from rasa_nluxfer import NLU, Example, Parse
from rasa_nluxfer.core.text import duplicate_key
from rasa_nluxfer.evaluation import noise
from rasa_nluxfer.evaluation.noise import with_typos
from rasa_nluxfer.models.intents.acts import phrases

ROWS = 300  # of each test set


def read(name: str, dev: bool) -> dict[str, Any]:
    return YAML(typ="safe").load(Path(__file__).with_name("messages") / f"{name}_{'dev' if dev else 'test'}.yml")


def percent(values: Iterable[bool]) -> float:
    return round(100 * statistics.mean(values), 1)


def guess(parse: Parse) -> str | None:
    return parse.intent_ranking[parse.is_fallback].name


def with_small_talk(example: Example, talk: dict[str, Any], punctuated: bool = True) -> Example:
    sides = (talk[example.language][side] for side in ("before", "after"))
    before, after = ((text if punctuated else re.sub(r"[^\w'| ]", "", text).lower()).split(" | ") for text in sides)
    return noise.with_small_talk(example, before, after, ",." * punctuated)


def noisy(corpora: Corpora, task: str, seed: int, dev: bool, **options: Any) -> dict[str, Any]:
    """Intent accuracy, the share answered and slot F1 on a corpus, clean and with each kind of noise."""
    train, tests = corpora.task(task, seed, dev)
    nlu, talk, found = trained(train, **options), read("small_talk", dev), {}
    kinds: dict[str, Callable[[Example], Example]] = {
        "clean": lambda example: example,
        "small talk": lambda example: with_small_talk(example, talk),
        "small talk, unpunctuated": lambda example: with_small_talk(example, talk, punctuated=False),
        "typos": with_typos,
    }
    for name, rows in tests.items():
        rows = [row for row in rows if row.intent != "oos" and row.language in talk]
        rows = random.Random(0).sample(rows, min(len(rows), ROWS))
        for kind, change in kinds.items() if rows else ():
            changed = list(map(change, rows))
            parses = nlu.parse([example.text for example in changed])
            # On BaSCo, a greeting rightly turns `a` into the bot's own `greeting+a`.
            right = (set(e.intent.split("+")) <= set(str(guess(p)).split("+")) for e, p in zip(changed, parses))
            scores = [percent(right), percent(not parse.is_fallback for parse in parses)]
            if any(example.spans for example in changed) and any(parse.entities for parse in parses):
                scores.append(round(corpora.slot_f1(changed, (parse.entities for parse in parses)), 1))
            found[f"{name}, {kind}"] = scores
    plain = nlu.parse([re.sub(r"[^\w\s]", "", example.text.lower()) for example in train])
    found["examples without capitals and punctuation"] = percent(
        p.intent.name == e.intent for e, p in zip(train, plain)
    )
    texts = [text for code in {e.language for e in train} for text in talk[code]["no_entity"].split(" | ")]
    found["entities in text that has none"] = percent(bool(parse.entities) for parse in nlu.parse(texts))
    combined = [row for rows in tests.values() for row in rows if "+" in row.intent]
    if combined:
        parts = ({i for part in nlu.parse(row.text).parts for i in part.intent.name.split("+")} for row in combined)
        found[f"of {len(combined)} combined intents, in the parts"] = percent(
            set(row.intent.split("+")) <= names for row, names in zip(combined, parts)
        )
    return found


def kinds_of_message(
    dev: bool, show: Callable[[str, Parse], object] = lambda *_: None, **options: Any
) -> dict[str, Any]:
    """On a small bot, the percentage of each kind of message that gets the right result."""
    bot = read("bot", dev)

    def rows(kind: str) -> list[tuple[str, str, str]]:
        sections = ((code, own[kind]) for code, own in bot.items())
        keyed = ((code, *pair) for code, s in sections for pair in (s.items() if isinstance(s, dict) else [("", s)]))
        return [(text, key, code) for code, key, texts in keyed for text in texts.split(" | ")]

    nlu = trained([Example(text, intent, language=code) for text, intent, code in rows("train")], **options)
    amounts = next(iter(bot.values()))["long_values"]["intent"]
    rules: dict[str, Callable[[Parse, str], bool]] = {
        **dict.fromkeys(("plain", "short", "negative", "instead"), lambda parse, intent: parse.intent.name == intent),
        "short, not built in": lambda parse, intent: parse.intent.name == intent,
        "refused": lambda parse, intent: parse.intent.name != intent,
        "taken_back": lambda parse, _: parse.intent.name != "affirm",
        "kept": lambda parse, _: parse.intent.name == "affirm",
        "two": lambda p, key: set(key.split("+")) <= {x.intent.name for x in p.parts if x.intent.confidence >= 0.5},
        "two, answered": lambda parse, key: parse.intent.name in key.split("+"),
        "long_values, short": lambda parse, _: parse.intent.name == amounts,
        "long_values, long": lambda parse, _: parse.intent.name == amounts,
    }
    found, built_in = {}, {duplicate_key(text) for texts in phrases().values() for text in texts}
    for name, is_right in rules.items():
        kind, _, side = name.partition(", ")
        texts = [(text, key) for text, key, _ in rows(kind) if kind != "long_values" or key == side]
        chosen = [(nlu.parse(t), key) for t, key in texts if side != "not built in" or duplicate_key(t) not in built_in]
        for parse, key in chosen:
            if not is_right(parse, key):
                show(f"{name} {key}", parse)
        found[name] = [percent(is_right(*pair) for pair in chosen), len(chosen)]
    return found


def nearby_requests(corpora: Corpora, seed: int, dev: bool, **options: Any) -> dict[str, float]:
    """With a quarter of banking77's intents left out of training."""
    train, tests = corpora.task("banking77", seed, dev)
    names = sorted({example.intent for example in train})
    absent = set(random.Random(seed).sample(names, len(names) // 4))
    nlu: NLU = trained([example for example in train if example.intent not in absent], **options)
    rows = random.Random(0).sample(next(iter(tests.values())), 4 * ROWS)
    parses = list(zip(rows, nlu.parse([row.text for row in rows])))
    new = [parse for row, parse in parses if row.intent in absent]
    return {
        "fall back": percent(parse.is_fallback for parse in new),
        "above 0.9": percent(parse.intent.confidence > 0.9 for parse in new),
        "known ones answered": percent(not parse.is_fallback for row, parse in parses if row.intent not in absent),
    }


def main() -> None:
    parser = arguments(__doc__, "robustness")
    parser.add_argument("--preset", default="default")
    parser.add_argument("--tasks", nargs="+", default=["bot", "small", "hint3", "basco", "banking77"])
    args = parser.parse_args()
    corpora, results = Corpora(args.shared), Results(args.results)
    for task in args.tasks:
        measure, given = {"bot": (kinds_of_message, ()), "banking77": (nearby_requests, (corpora, 1))}.get(
            task, (noisy, (corpora, task, 1))
        )
        found = results.get(f"{args.preset} {task} {args.dev}", measure, *given, args.dev, preset=args.preset)
        print(*(f"{args.preset}, {task}, {name}: {scores}" for name, scores in found.items()), sep="\n", flush=True)


if __name__ == "__main__":
    main()
