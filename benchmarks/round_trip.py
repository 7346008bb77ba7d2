"""Take copies of other people's bots through `init`, `export`, `import` and `check`, and compare what Rasa reads.

python -m benchmarks.round_trip WORK BOTS

BOTS holds a folder for each bot, which is only read. No code of a bot is run. Copies and logs go into WORK.
"""

import argparse
import json
import logging
import os
import re
import shutil
import warnings
from collections import Counter
from pathlib import Path

import lingua
import openpyxl
import structlog
from click.testing import CliRunner
from rasa.shared.core.domain import Domain
from rasa.shared.importers.rasa import RasaFileImporter

from rasa_nluxfer.cli.main import main

LOG = Path("commands.log")
DETECTOR = lingua.LanguageDetectorBuilder.from_all_languages().with_low_accuracy_mode().build()


class Failure(Exception):
    pass


def run(command: str, expected_error: str | None = None) -> str:
    result = CliRunner().invoke(main, command.split())
    with LOG.open("a", encoding="utf-8") as log:
        log.write(f"$ {command}\n{result.output}\n")
    if not isinstance(result.exception, SystemExit | None):
        raise Failure(f"{command.split()[0]} crashed: {result.exception!r}")
    error = result.output.partition("\nError: ")[2]
    if error and not (expected_error and re.search(expected_error, error, re.MULTILINE)):
        raise Failure(f"{command.split()[0]} refused: {error[:300]}")
    return result.output


def read_with_rasa() -> dict:
    """Everything that training would get, as JSON data."""
    domain_path = "domain.yml" if Path("domain.yml").exists() else "domain"
    importer = RasaFileImporter("config.yml", domain_path, ["data"])
    importer.get_config()
    nlu, domain = importer.get_nlu_data(), Domain.load(domain_path)
    if not nlu.intent_examples:
        raise ValueError("no examples")
    importer.get_domain = lambda: domain
    steps = (
        repr([event.as_dict() | {"timestamp": 0, "message_id": 0} for event in step.events])
        for step in importer.get_stories().story_steps
    )
    parts = {
        "examples": [message.data for message in nlu.training_examples],
        "synonyms": nlu.entity_synonyms,
        "lookups": [[table["name"], entry] for table in nlu.lookup_tables for entry in table["elements"]],
        "regexes": nlu.regex_features,
        "responses": domain.responses | nlu.responses,
        "domain": {key: value for key, value in domain.as_dict().items() if key != "responses"},
        "stories": sorted(steps),
    }
    return json.loads(json.dumps(parts, default=str))


def differences(before: dict, after: dict, language: str) -> list[str]:
    """The parts in which anything changed, apart from what the new language adds."""

    def originals(parts: dict) -> Counter:
        own = (e for e in parts["examples"] if "source_text" not in str(e.get("metadata")))
        # As `response`, Rasa copies the text of a retrieval response's last variation, which is now a translation.
        return Counter(json.dumps(example | {"metadata": None, "response": None}, sort_keys=True) for example in own)

    def sources(parts: dict) -> dict:
        return {
            name: [variation for variation in variations if "imported" not in str(variation.get("metadata"))]
            for name, variations in parts["responses"].items()
        }

    def contains(old: object, new: object) -> bool:
        if isinstance(old, dict) and isinstance(new, dict):
            return all(key in new and contains(value, new[key]) for key, value in old.items())
        if isinstance(old, list) and isinstance(new, list):
            return set(map(json.dumps, old)) <= set(map(json.dumps, new))
        return old == new or old is None

    same = {
        "examples": originals(before) == originals(after) and len(after["examples"]) > len(before["examples"]),
        "responses": sources(before) == sources(after),
        **{part: before[part] == after[part] for part in ("regexes", "stories")},
        **{part: contains(before[part], after[part]) for part in ("synonyms", "lookups", "domain")},
    }
    return [part for part, holds in same.items() if not holds]


def fill_workbook(path: str, left_out: set[tuple[str, str]]) -> int:
    """Each translation is its source with a made-up word before it, so it keeps every mark and placeholder."""
    book = openpyxl.load_workbook(path)
    rows = [(sheet.title, *row[-2:]) for sheet in book.worksheets[1:] for row in sheet.iter_rows(min_row=2)]
    for sheet, source, translation in rows:
        translation.value = None if (sheet, str(source.row)) in left_out else f"zü{sheet[0].lower()} {source.value}"
    book.save(path)
    return len(rows)


def add_language(main_language: str, language: str, export_options: str) -> str:
    run(f"init --languages {main_language} {language} --yes")
    path = f"{language}.xlsx"
    run(f"export --to {language} {export_options}")
    rows, left_out = fill_workbook(path, set()), set()
    row_fault = rf"^{path}, sheet (\w+), row (\d+)"
    while "\nError: " in (output := run(f"import {path}", expected_error=row_fault)):
        if not (refused := set(re.findall(row_fault, output, re.MULTILINE)) - left_out):
            raise Failure(f"import refused rows that are empty: {output[-300:]}")
        left_out |= refused
        fill_workbook(path, left_out)
    output = run("check")
    findings = Counter(re.findall(r"^  \w+ \(([\w -]+)\)", output, re.MULTILINE))
    return f"{rows} rows, {len(left_out)} refused; check: {dict(findings)}"


def try_bot(bot: Path, work: Path, export_options: str) -> tuple[str, str]:
    """The outcome, and its details."""
    root = min(
        (path.parent for path in bot.rglob("config.yml")),
        key=lambda path: (not (path / "data").is_dir(), len(path.parts)),
    )
    shutil.rmtree(work / bot.name, ignore_errors=True)
    os.chdir(shutil.copytree(root, work / bot.name, ignore=shutil.ignore_patterns(".*", "models")))
    stored = work / f"{bot.name}.json"  # Rasa takes minutes to read the largest bots.
    try:
        if not stored.exists():
            stored.write_text(json.dumps(read_with_rasa()))
    except Exception as error:
        return "Rasa cannot load", " ".join(f"{error!r} {error}".split())[:200]
    before = json.loads(stored.read_text())
    # Many bots leave `language: en` in their config, whatever their language.
    texts = [example["text"] for example in before["examples"]]
    own = DETECTOR.detect_language_of(" ".join(texts[:: len(texts) // 200 + 1])).iso_code_639_1.name.lower()
    language = "de" if own == "es" else "es"
    try:
        details = f"{own}, {len(before['examples'])} examples, {add_language(own, language, export_options)}"
    except Failure as error:
        return "failed", " ".join(str(error).split())
    if changed := differences(before, read_with_rasa(), language):
        return "failed", f"Rasa reads other {', '.join(changed)}; {details}"
    return "went through", details


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("work", type=lambda text: Path(text).resolve())
    parser.add_argument("bots", type=lambda text: Path(text).resolve())
    parser.add_argument("--only", default="", help="A regex for the names of the bots to try.")
    parser.add_argument("--export", default="--method random --words 0", help="The default needs no encoder.")
    arguments = parser.parse_args()
    warnings.simplefilter("ignore")
    logging.getLogger("rasa").setLevel(logging.CRITICAL)
    structlog.configure(wrapper_class=structlog.make_filtering_bound_logger(logging.CRITICAL))
    outcomes = Counter()
    for folder in sorted(arguments.bots.iterdir()):
        if folder.is_dir() and re.search(arguments.only, folder.name):
            outcome, details = try_bot(folder, arguments.work, arguments.export)
            outcomes[outcome] += 1
            print(folder.name, outcome, details, sep="\t", flush=True)
    print(dict(outcomes))
