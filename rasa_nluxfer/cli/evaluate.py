"""`rasa-nluxfer evaluate`: score a model or a config in each language."""

import json
import os
import warnings
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click
from click.core import ParameterSource

from rasa_nluxfer.cli.bot_options import bot_options
from rasa_nluxfer.cli.console import next_step, print_table, progress, say, warn
from rasa_nluxfer.errors import UserError
from rasa_nluxfer.evaluation.gate import Floor
from rasa_nluxfer.files import replace_file

if TYPE_CHECKING:
    from rasa_nluxfer.evaluation.report import Report

STANDARD_OUTPUT = Path("-")
OVERLAP_SHOWN = 20
_PATH = click.Path(path_type=Path)


def _floor(text: str) -> Floor:
    try:
        return Floor.parse(text)
    except UserError as error:
        raise click.BadParameter(str(error)) from error


class _Output(click.Path):
    """A file of this kind only, so that a slip cannot replace the bot's data. It is checked before the slow work."""

    def __init__(self, *suffixes: str) -> None:
        super().__init__(dir_okay=False, writable=True, path_type=Path)
        self.suffixes = suffixes

    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> Any:
        path = Path(value)
        if path == STANDARD_OUTPUT and ".json" in self.suffixes:
            return path
        if path.suffix.lower() not in self.suffixes:
            self.fail(f"{path} must end in {self.suffixes[0]}.", param, ctx)
        folder = next(parent for parent in path.absolute().parents if parent.exists())
        if not (folder.is_dir() and os.access(folder, os.W_OK)):
            self.fail(f"{folder} is not a folder that you can write to.", param, ctx)
        return super().convert(value, param, ctx)


@click.command("evaluate")
@click.option("--model", type=_PATH, help="A trained model, or a folder whose newest model is scored.")
@click.option("--test", "tests", type=_PATH, multiple=True, help="Test files or folders.  [with --model: tests]")
@click.argument("more_tests", type=_PATH, nargs=-1, metavar="")
@bot_options()
@click.option("--folds", type=click.IntRange(min=2), default=5, help="Folds of cross-validation.")
@click.option("--seed", type=click.IntRange(min=0), default=0, help="Seeds the folds and the intervals.")
@click.option(
    "--wrong-cost",
    type=click.FloatRange(0.01, 100),
    default=1.0,
    help="For the fallback threshold: how many right answers one wrong answer cancels.",
)
@click.option(
    "--json",
    "json_path",
    type=_Output(".json"),
    is_flag=False,
    flag_value="-",
    metavar="[FILE]",
    help="Print JSON in place of the table, or write it to a file.",
)
@click.option("--html", type=_Output(".html", ".htm"), help="Write a page with the mistakes behind the scores.")
@click.option(
    "--fail-under",
    "floors",
    type=_floor,
    multiple=True,
    metavar="[LANGUAGE:][SCORE=]FLOOR",
    help="Exit with 1 below this. A bare number is the intent accuracy of every language. Repeatable.",
)
def command(json_path: Path | None, html: Path | None, floors: tuple[Floor, ...], **options: Any) -> None:
    """Score a model on test files, or a config by cross-validation, in each language."""
    os.environ.setdefault("TF_CPP_MIN_LOG_LEVEL", "3")
    # Rasa warns of its own dependencies, and of gaps in a fold that the bot's data does not have.
    with warnings.catch_warnings(record=True):
        report = _evaluate(floors, json_path, **options)

    scores = json.dumps(report.to_json(), indent=2) + "\n"
    if json_path == STANDARD_OUTPUT:
        click.echo(scores, nl=False)
    else:
        _print_scores(report)
        if json_path:
            replace_file(json_path, scores.encode())
    for note in report.warnings():
        warn(note)
    for overlap in report.overlap[:OVERLAP_SHOWN]:
        say(str(overlap))
    if len(report.overlap) > OVERLAP_SHOWN:
        say(f"The page that --html writes lists the other {len(report.overlap) - OVERLAP_SHOWN}.")
    if html:
        from rasa_nluxfer.evaluation.page import render_page

        replace_file(html, render_page(report))
    next_step(f"open {html}" if html else "add --html report.html to see the mistakes behind these scores.")
    if failures := [failure for floor in floors for failure in floor.failures(report.scores)]:
        raise UserError("\n".join(["--fail-under is not met.", *failures]))


def _evaluate(
    floors: tuple[Floor, ...],
    json_path: Path | None,
    model: Path | None,
    tests: tuple[Path, ...],
    more_tests: tuple[Path, ...],
    config: Path,
    domain: Path | None,
    data: Path,
    folds: int,
    seed: int,
    wrong_cost: float,
) -> "Report":
    if more_tests and not tests:
        raise click.UsageError(f"Put --test before {more_tests[0]}, if it holds test examples.")
    if model and _is_given("config"):
        raise click.UsageError("--model is trained already, so it takes no --config. Leave out one of them.")
    if (model or tests) and _is_given("folds"):
        raise click.UsageError("--folds is for cross-validation, which takes neither --model nor --test.")
    if domain and not domain.exists():
        raise UserError(f"{domain} does not exist. Give --domain the bot's domain file or folder.")

    from rasa_nluxfer.evaluation import runs
    from rasa_nluxfer.evaluation.corpus import read_tests
    from rasa_nluxfer.evaluation.report import Report
    from rasa_nluxfer.project.nlu import NluData, read_nlu

    with progress("Reading the examples"):
        test_paths = [*tests, *more_tests] or ([Path("tests")] if model else [])
        test_data = read_tests(test_paths) if test_paths else None
        training = read_nlu(data) if not model or data.exists() or _is_given("data") else None
    read = {entry.place.path for part in (training, test_data) if part for entry in part.entries}
    if json_path and json_path.resolve() in {path.resolve() for path in read}:
        raise UserError(f"{json_path} holds examples. Give --json another file.")
    for floor in floors:
        floor.check_language({example.language for example in (test_data or training or NluData()).examples})
    named = ", ".join(map(str, test_paths))

    if model and test_data:
        archive = runs.find_archive(model)
        with progress(f"Scoring {archive}"):
            results, language = runs.score_archive(archive, training, test_data)
        return Report(f"{archive} on {named}", results, language, training, test_data, seed, wrong_cost)

    assert training is not None
    setup = runs.Config.read(config, [*([domain] if domain else [Path("domain.yml"), Path("domain")]), data])
    if test_data:
        with progress(f"Training {config} on {data}"):
            results = runs.score_config(setup, training, test_data)
        subject = f"{config}, trained on {data}, on {named}"
    else:
        with progress(f"Cross-validating {config}"):
            results = runs.cross_validate(setup, training, folds, seed)
        subject = f"{config} on {data}, in {folds} folds"
    return Report(subject, results, setup.language, training, test_data, seed, wrong_cost)


def _is_given(option: str) -> bool:
    return click.get_current_context().get_parameter_source(option) != ParameterSource.DEFAULT


def _print_scores(report: "Report") -> None:
    columns, rows = report.table()
    cells = [
        [title, *(f"{s.value:.3f} ({s.low:.2f}-{s.high:.2f}) n={s.count}" if s else "-" for s in scores)]
        for title, scores in rows
    ]
    print_table(["Score (95% interval)", *columns], cells, report.subject)
    click.echo(f"\n{report.recommendation()}")
