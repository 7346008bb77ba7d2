"""`rasa-nluxfer evaluate`: score a model or a config in each language."""

from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from rasa_nluxfer.cli.console import next_step, print_table, progress, say, warn
from rasa_nluxfer.cli.options import (
    JSON_OPTION,
    PATH,
    STANDARD_OUTPUT,
    Output,
    bot_options,
    is_given,
    quiet_rasa,
    refuse_to_replace,
    response_paths,
    write_json,
)
from rasa_nluxfer.core.errors import UserError
from rasa_nluxfer.core.files import find_archive, replace_file
from rasa_nluxfer.evaluation.names import Floor

if TYPE_CHECKING:
    from rasa_nluxfer.evaluation.report import EvaluationReport

OVERLAP_SHOWN = 20


def _floor(text: str) -> Floor:
    try:
        return Floor.parse(text)
    except UserError as error:
        raise click.BadParameter(str(error)) from error


@click.command("evaluate")
@click.option("--model", type=PATH, help="A trained model, or a folder whose newest model is scored.")
@click.option("--test", "tests", type=PATH, multiple=True, help="Test files or folders.  [with --model: tests]")
@click.argument("more_tests", type=PATH, nargs=-1, metavar="")
@bot_options()
@click.option("--folds", type=click.IntRange(min=2), default=5, help="Folds of cross-validation.")
@click.option("--seed", type=click.IntRange(min=0), default=0, help="Seeds the folds and the intervals.")
@click.option(
    "--wrong-cost",
    type=click.FloatRange(0.01, 100),
    default=1.0,
    help="For the fallback threshold: how many right answers one wrong answer cancels.",
)
@JSON_OPTION
@click.option("--html", type=Output(".html", ".htm"), help="Write a page with the mistakes behind the scores.")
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
    with quiet_rasa():
        report = _evaluate(floors, json_path, **options)

    if json_path != STANDARD_OUTPUT:
        _print_scores(report)
    write_json(json_path, report.to_json())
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
) -> "EvaluationReport":
    if more_tests and not tests:
        raise click.UsageError(f"Put --test before {more_tests[0]}, if it holds test examples.")
    if model and is_given("config"):
        raise click.UsageError("--model is trained already, so it takes no --config. Leave out one of them.")
    if (model or tests) and is_given("folds"):
        raise click.UsageError("--folds is for cross-validation, which takes neither --model nor --test.")
    responses = response_paths(domain, data)

    from rasa_nluxfer.core.training_data import NluData, read_nlu
    from rasa_nluxfer.evaluation import runs
    from rasa_nluxfer.evaluation.config import Config
    from rasa_nluxfer.evaluation.report import EvaluationReport
    from rasa_nluxfer.evaluation.splits import read_tests

    with progress("Reading the examples"):
        test_paths = [*tests, *more_tests] or ([Path("tests")] if model else [])
        test_data = read_tests(test_paths) if test_paths else None
        training = read_nlu(data) if not model or data.exists() or is_given("data") else None
    refuse_to_replace(json_path, training, test_data)
    for floor in floors:
        floor.check_language({example.language for example in (test_data or training or NluData()).examples})
    named = ", ".join(map(str, test_paths))

    if model and test_data:
        archive = find_archive(model)
        with progress(f"Scoring {archive}"):
            results, language = runs.score_archive(archive, training, test_data)
        return EvaluationReport(f"{archive} on {named}", results, language, training, test_data, seed, wrong_cost)

    assert training is not None
    setup = Config.read(config, responses)
    if test_data:
        with progress(f"Training {config} on {data}"):
            results = runs.score_config(setup, training, test_data)
        subject = f"{config}, trained on {data}, on {named}"
    else:
        with progress(f"Cross-validating {config}"):
            results = runs.cross_validate(setup, training, folds, seed, noisy=True)
        subject = f"{config} on {data}, in {folds} folds"
    return EvaluationReport(subject, results, setup.language, training, test_data, seed, wrong_cost)


def _print_scores(report: "EvaluationReport") -> None:
    columns, rows = report.table()
    cells = [[title, *(str(score) if score else "-" for score in scores)] for title, scores in rows]
    print_table(["Score (95% interval)", *columns], cells, report.subject)
    click.echo(f"\n{report.recommendation()}")
