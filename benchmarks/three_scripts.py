"""An English bot learns Arabic and Chinese through the commands, with xSID's translators filling in the workbooks."""

import argparse
import json
import os
import tempfile
from dataclasses import replace
from itertools import accumulate
from pathlib import Path

import openpyxl

from benchmarks.real_bots import import_what_fits, run
from rasa_nluxfer.bot.nlu_writing import dump_nlu
from rasa_nluxfer.core.examples import Example, Span
from rasa_nluxfer.core.markup import is_writable
from rasa_nluxfer.core.training_data import read_nlu
from rasa_nluxfer.core.yaml_file import dump_yaml
from rasa_nluxfer.workbook.marks import marked

ADDED = ("ar", "zh")


def read_conll(folder: Path, language: str, split: str) -> list[Example]:
    """Chinese words are joined with no space, as people write them."""
    gap, examples = "" if language == "zh" else " ", []
    for block in (folder / f"{language}.{split}.conll").read_text("utf-8").strip().split("\n\n"):
        rows = [line.replace("/", "_").split("\t") for line in block.splitlines() if not line.startswith("# ")]
        spans: list[Span] = []
        for (_, word, _, tag), start in zip(rows, accumulate((len(row[1] + gap) for row in rows), initial=0)):
            if tag.startswith("I-") and spans:
                spans[-1] = replace(spans[-1], end=start + len(word))
            elif tag != "O":
                spans.append(Span(start, start + len(word), tag[2:]))
        examples.append(Example(gap.join(row[1] for row in rows), rows[0][2], tuple(spans), language))
    return examples


def write_bot(english: list[Example], tests: list[Example]) -> None:
    entities = sorted({span.entity for example in english for span in example.spans})
    Path("domain.yml").write_text(dump_yaml({"intents": sorted({e.intent for e in english}), "entities": entities}))
    Path("config.yml").write_text("recipe: default.v1\nlanguage: en\n")
    Path("data").mkdir()
    for path, examples in (("data/nlu.yml", english), ("held_out.yml", tests)):
        Path(path).write_text(dump_nlu(filter(is_writable, examples)), "utf-8")


def translate(language: str, translations: dict[str, str]) -> None:
    run(f"rasa-nluxfer export --to {language} --test-rows 0 --words 0")
    book = openpyxl.load_workbook(f"{language}.xlsx")
    for *_, source, translation in book["Examples"].iter_rows(min_row=2):
        translation.value = translations[source.value]
    book.save(f"{language}.xlsx")
    import_what_fits(language)


def show_scores() -> None:
    run("rasa-nluxfer evaluate --test held_out.yml --json scores.json")
    scores, examples = json.loads(Path("scores.json").read_text()), read_nlu().examples
    for code in ("en", *ADDED):
        figures = (f"{name} {100 * scores[code][name]['value']:.1f}" for name in ("intent_accuracy", "slot_f1"))
        print(f"{code}, {sum(e.language == code for e in examples)} examples:", ", ".join(figures), flush=True)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("xsid", type=lambda text: Path(text).resolve(), help="data/xSID-0.7 of mainlp/xsid")
    xsid = parser.parse_args().xsid
    valid = {code: read_conll(xsid, code, "valid") for code in ("en", *ADDED)}
    with tempfile.TemporaryDirectory() as bot:
        os.chdir(bot)
        write_bot(valid["en"], [example for code in valid for example in read_conll(xsid, code, "test")])
        run(f"rasa-nluxfer init --languages {' '.join(valid)} --yes")
        show_scores()
        for code in ADDED:
            translate(code, {marked(source): marked(target) for source, target in zip(valid["en"], valid[code])})
        show_scores()
