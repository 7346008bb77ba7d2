"""`rasa-nluxfer augment`: see what the augmenter would add, and store its translations."""

import json
from collections import defaultdict
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from rasa_nluxfer.cli.console import next_step, print_table, progress, say, warn
from rasa_nluxfer.cli.options import read_config
from rasa_nluxfer.core.errors import UserError
from rasa_nluxfer.core.examples import Example

if TYPE_CHECKING:
    from rasa_nluxfer.augmentation.report import AugmentationReport

COMPONENT = "BackTranslationAugmenter"
HEADER = "# Made by `rasa-nluxfer augment`, which replaces this file.\n"
_FILE = click.Path(dir_okay=False, path_type=Path)


def _codes(context: click.Context, parameter: click.Parameter, given: tuple[str, ...]) -> list[str] | None:
    return [code for item in given for code in item.lower().replace(",", " ").split()] or None


def _languages(*names: str, text: str) -> Callable[..., Any]:
    return click.option(*names, multiple=True, metavar="LANG", callback=_codes, help=f"{text} Repeat for more.")


@click.command()
@click.option("--data", type=click.Path(path_type=Path), default="data", help="The NLU data: a file or a folder.")
@click.option("--config", type=_FILE, help="Where the augmenter's options are.  [default: config.yml, if it exists]")
@click.option("--translator", metavar="NAME", help="auto, apertium, chat, stored, or a Hugging Face name or folder.")
@_languages("--pivot", "pivots", text="Translate into this language and back.")
@_languages("--to", "translate_to", text="Translate into this language.")
@click.option("--paraphraser", metavar="NAME", help="chat, or a Hugging Face name or folder.")
@click.option("--n", "-n", type=int, help="Versions from each round trip or paraphraser, 1 to 10.")
@click.option("--min-lead", type=float, help="How clearly a rewording must keep its intent, 0 to 1.")
@click.option("--swaps", type=int, help="Versions of each example with other entity values, 0 to 10.")
@click.option("--glossary", metavar="FILE", help="Translated words, for mixed-language sentences.")
@click.option("--source-language", metavar="LANG", help="The language of examples that have no label.")
@click.option("--translation-file", metavar="FILE", help="Where translations are stored.")
@click.option("--chat-url", metavar="URL", help="The chat server that your examples are sent to.")
@click.option("--chat-model", metavar="NAME", help="Its model. The key is read from NLUXFER_CHAT_KEY.")
@click.option("--model", metavar="NAME", help="The encoder that aligns and checks.  [default: the pipeline's]")
@click.option("--seed", type=int, help="The same seed gives the same swaps.")
@click.option("--out", type=_FILE, help="Write the added examples to this Rasa YAML file.")
@click.option("--json", "as_json", is_flag=True, help="Print one added example a line, in place of the table.")
def command(data: Path, config: Path | None, out: Path | None, as_json: bool, **given: Any) -> None:
    """Show what augmentation keeps and drops.

    Options default to those of BackTranslationAugmenter in config.yml. With none, it only swaps entity values and
    uses the glossary. New translations are stored in the bot, where `rasa train` finds them.
    """
    from rasa_nluxfer.augmentation.augment import augmentation_report
    from rasa_nluxfer.augmentation.options import AugmentationOptions
    from rasa_nluxfer.core.config import encoder_of, options_in
    from rasa_nluxfer.core.training_data import read_nlu
    from rasa_nluxfer.translation.translator import TranslatorFailed

    file = read_config(config)
    flags = {option: value for option, value in given.items() if value is not None}
    options, encoder = AugmentationOptions.parse((options_in(file, COMPONENT) or {}) | flags), encoder_of(file)
    if out:
        _check_out(out)
    nlu = read_nlu(data)
    # An earlier output is about to be replaced, so its examples are no reason to drop their twins.
    examples = [e for e, place in nlu.places.items() if not out or place.path.resolve() != out.resolve()]
    try:
        with progress("Augmenting"):
            report = augmentation_report(examples, options, encoder, nlu.synonyms, nlu.lookups)
    except TranslatorFailed as error:
        raise UserError(f"{nlu.places[error.example]}: {error}" if error.example else str(error)) from error
    if out:
        _write(out, report.kept)
    (_print_json if as_json else _print_table)(report, nlu.examples)
    say(f"Examples: {report.summary()}.")
    if out:
        next_step(f"review {out}. Put it under data/ only if config.yml has no {COMPONENT}.")
    else:
        next_step(f"run `rasa train`, with rasa_nluxfer.{COMPONENT} and these options before the tokenizer.")


def _check_out(out: Path) -> None:
    if out.suffix not in (".yml", ".yaml"):
        raise UserError(f"{out}: Rasa reads YAML from .yml and .yaml files. Give --out such a name.")
    if out.exists() and out.stat().st_size and not out.read_bytes().startswith(HEADER.strip().encode()):
        raise UserError(f"{out} exists, and this command did not write it. Give --out another name, or delete it.")


def _write(out: Path, examples: list[Example]) -> None:
    from rasa_nluxfer.bot.nlu_writing import dump_nlu
    from rasa_nluxfer.core.files import replace_file
    from rasa_nluxfer.core.markup import is_writable

    writable = [example for example in examples if is_writable(example)]
    if len(writable) < len(examples):
        warn(f"{len(examples) - len(writable)} examples are not in {out}: Rasa would misread their brackets.")
    replace_file(out, (HEADER + dump_nlu(writable)).encode())


def _print_json(report: "AugmentationReport", sources: list[Example]) -> None:
    from rasa_nluxfer.core.examples import to_entity

    order = {source: position for position, source in enumerate(sources)}
    for candidate in sorted((c for c in report.candidates if not c.cause), key=lambda c: order[c.source]):
        example = candidate.example
        entities = [to_entity(span, example.text) for span in example.spans]
        row = {"text": example.text, "intent": example.intent, "entities": entities, "language": example.language}
        click.echo(json.dumps(row | {"source": candidate.source.text}, ensure_ascii=False))


def _print_table(report: "AugmentationReport", sources: list[Example]) -> None:
    from rasa_nluxfer.core.markup import annotate

    rows = defaultdict(list)
    for candidate in report.candidates:
        method = f"{candidate.example.made_by} ({candidate.route})".removesuffix(" ()")
        result = f"dropped: {candidate.cause} ({candidate.detail})".removesuffix(" ()") if candidate.cause else "kept"
        rows[candidate.source].append((annotate(candidate.example), result, method))
    lines = [("" if i else annotate(source), *row) for source in sources for i, row in enumerate(rows[source])]
    if lines:
        print_table(("Source", "Version", "Result", "Method"), lines)
