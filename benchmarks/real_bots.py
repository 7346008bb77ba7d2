"""Any English bot, with its own pipeline and then with ours and Spanish: test stories, intents and entities.

python -m benchmarks.real_bots own WORK BOT...
python -m benchmarks.real_bots ours WORK BOT...

Each BOT is a Rasa 3 project, which is only read. Copies, logs and a JSON file for each run go into WORK.
"""

import argparse
import json
import multiprocessing
import os
import random
import re
import resource
import shlex
import shutil
import sys
from collections import defaultdict
from importlib.util import find_spec
from pathlib import Path

import rasa.__main__
import rasa.engine.recipes.default_components
import tensorflow

from benchmarks.machine_translator import empty_rows, fill_workbook
from rasa_nluxfer.bot.nlu_writing import dump_nlu
from rasa_nluxfer.cli.main import main
from rasa_nluxfer.core.markup import parse_annotated
from rasa_nluxfer.core.text import normalized_words
from rasa_nluxfer.core.training_data import read_nlu
from rasa_nluxfer.core.yaml_file import YamlFile, dump_yaml, read_yaml_files

HELD_OUT = Path("held_out.yml")
HELD_OUT_SHARE = 0.2
NEEDS_MORE_THAN_RASA = ("Duckling",) if find_spec("spacy") else ("Duckling", "Spacy")
LOG = Path("last.log")


def run(command: str, check: bool = True) -> str:
    """The real command, in a fork, so that TensorFlow is imported once."""

    def start() -> None:
        with LOG.open("w") as log:
            for stream in (1, 2):
                os.dup2(log.fileno(), stream)
        # Tracing Rasa's networks takes longer than the few predictions that they make here.
        tensorflow.config.run_functions_eagerly(command.startswith(("rasa test", "rasa-nluxfer evaluate --model")))
        sys.argv = shlex.split(command)
        (rasa.__main__.main if sys.argv[0] == "rasa" else main)()

    before = resource.getrusage(resource.RUSAGE_CHILDREN).ru_utime
    process = multiprocessing.get_context("fork").Process(target=start)
    process.start()
    process.join()
    seconds = resource.getrusage(resource.RUSAGE_CHILDREN).ru_utime - before
    print(f"  {command}: status {process.exitcode}, {seconds:.0f} CPU s", flush=True)
    with Path("all.log").open("a") as log:
        log.write(f"$ {command}\n{LOG.read_text()}\n")
    if check and process.exitcode:
        raise RuntimeError(LOG.read_text()[-2000:])
    return LOG.read_text()


def make_offline(most_epochs: int, most_policy_epochs: int) -> None:
    def capped(steps: list[dict] | None, most: int) -> list[dict] | None:
        return steps and [step | {"epochs": min(step["epochs"], most)} if "epochs" in step else step for step in steps]

    config = YamlFile.read(Path("config.yml"))
    steps = config.data.get("pipeline")
    steps = capped(steps and [step for step in steps if not step["name"].startswith(NEEDS_MORE_THAN_RASA)], most_epochs)
    policies = capped(config.data.get("policies"), most_policy_epochs)
    data = config.data | {"pipeline": steps, "policies": policies and [p for p in policies if p.get("epochs") != 0]}
    if data != config.data:
        config.path.write_text(dump_yaml(data))


def hold_out(most_examples: int) -> None:
    """Move a fifth of each intent's sentences out of the data, but none that a test story says. Thin the rest."""
    stories = [story for file in read_yaml_files(Path("tests"), "stories") for story in file.data["stories"]]
    said = {
        normalized_words(parse_annotated(step["user"])[0])
        for story in stories
        for step in story["steps"]
        if "user" in step
    }
    entries, by_intent = read_nlu().entries, defaultdict(set)
    for entry in entries:
        by_intent[entry.example.intent].add(normalized_words(entry.example.text))
    held, unused = set(), set()
    for texts in by_intent.values():
        free = sorted(texts - said)
        chosen = random.Random(0).sample(free, min(len(free), round(len(texts) * HELD_OUT_SHARE)))
        rest = sorted(set(free) - set(chosen))
        held |= set(chosen[: max(1, most_examples // 4)])
        unused |= {*chosen, *random.Random(0).sample(rest, max(0, len(rest) - most_examples))}
    HELD_OUT.write_text(dump_nlu(entry.example for entry in entries if normalized_words(entry.example.text) in held))
    for path in {entry.place.path for entry in entries}:
        gone = {
            entry.place.line
            for entry in entries
            if entry.place.path == path and normalized_words(entry.example.text) in unused
        }
        path.write_text("".join(text for n, text in enumerate(path.read_text().splitlines(True), 1) if n not in gone))


def add_spanish() -> None:
    run("rasa-nluxfer init --languages en es --yes")
    run(f"rasa-nluxfer export --to es --budget {3 * len({e.intent for e in read_nlu().examples})} --test-rows 0")
    fill_workbook(Path("es.xlsx"), "eng-spa")
    import_what_fits("es")
    run("rasa-nluxfer check", check=False)


def import_what_fits(language: str) -> None:
    path = Path(f"{language}.xlsx")
    while refused := re.findall(rf"^{path}, sheet (\w+), row (\d+)", run(f"rasa-nluxfer import {path}", False), re.M):
        empty_rows(path, refused)
    if not Path(f"data/nlu_{language}.yml").exists():
        raise RuntimeError(LOG.read_text())


def take_our_domain() -> None:
    """With the language slot on both sides, Rasa's cache gives both the same dialogue policies."""
    config = Path("config.yml").read_bytes()
    run("rasa-nluxfer init --languages en es --yes")
    Path("config.yml").write_bytes(config)


def measure(with_stories: bool) -> dict:
    stories, model = {}, ""
    if with_stories:
        run("rasa train --augmentation 0")
        model = "--model models"
        # A bot with no test stories is tested on its training stories.
        run(f"rasa test core --no-plot --successes --stories {'tests --e2e' if Path('tests').is_dir() else 'data'}")
        for outcome in ("successful", "failed"):
            listed = Path(f"results/{outcome}_test_stories.yml").read_text()
            stories[outcome] = re.findall(r"^- story: (.*)", listed, re.MULTILINE)
    run(f"rasa-nluxfer evaluate {model} --test {HELD_OUT} --json scores.json --html report.html")
    shutil.rmtree("models", ignore_errors=True)
    return {"stories": stories, "scores": json.loads(Path("scores.json").read_text())["overall"]}


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("pipeline", choices=["own", "ours"])
    parser.add_argument("work", type=lambda text: Path(text).resolve())
    parser.add_argument("bots", nargs="+", type=lambda text: Path(text).resolve())
    parser.add_argument("--most-epochs", type=int, default=sys.maxsize, help="For each NLU component.")
    parser.add_argument("--most-policy-epochs", type=int, default=sys.maxsize, help="0 leaves TEDPolicy out.")
    parser.add_argument("--most-examples", type=int, default=sys.maxsize, help="For each intent.")
    parser.add_argument("--no-stories", action="store_true", help="Only score intents and entities.")
    parser.add_argument("--same-policies", action="store_true", help="Train each dialogue policy once, not twice.")
    arguments = parser.parse_args()
    for bot in arguments.bots:
        print(bot.name, flush=True)
        folder = arguments.work / f"{bot.name}.{arguments.pipeline}"
        shutil.rmtree(folder, ignore_errors=True)
        os.chdir(shutil.copytree(bot, folder))
        os.environ["RASA_CACHE_DIRECTORY"] = str(arguments.work / "caches" / bot.name)
        make_offline(arguments.most_epochs, arguments.most_policy_epochs)
        hold_out(arguments.most_examples)
        try:
            if arguments.pipeline == "ours":
                add_spanish()
            elif arguments.same_policies:
                take_our_domain()
            result = measure(not arguments.no_stories)
        except RuntimeError as error:
            print(error, flush=True)
            continue
        Path(f"{folder}.json").write_text(json.dumps(result, indent=1))
        scores = {name: round(score["value"], 3) for name, score in result["scores"].items()}
        print(" ", {outcome: len(names) for outcome, names in result["stories"].items()}, scores, flush=True)
