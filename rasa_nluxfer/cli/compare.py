"""`rasa-nluxfer compare`: several configs and regimes over the same folds and seeds."""

import re
from importlib.util import find_spec
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from rasa_nluxfer.cli.console import print_table, progress, warn
from rasa_nluxfer.cli.options import (
    JSON_OPTION,
    PATH,
    STANDARD_OUTPUT,
    Output,
    bot_options,
    is_given,
    language_code,
    quiet_rasa,
    refuse_to_replace,
    response_paths,
    write_json,
)
from rasa_nluxfer.core.config import PRESETS
from rasa_nluxfer.core.errors import UserError, missing_extra
from rasa_nluxfer.core.files import replace_file
from rasa_nluxfer.evaluation.names import BILINGUAL, COMPARED, REGIMES, TITLES
from rasa_nluxfer.selection.options import METHODS

if TYPE_CHECKING:
    from rasa_nluxfer.experiments.comparison import Comparison
    from rasa_nluxfer.experiments.experiment import Experiment

RAY_ADDRESS_OPTION = click.option("--ray-address", metavar="HOST:PORT", help="Run on this Ray cluster.")


def _budgets(text: str) -> list[int]:
    if not re.fullmatch(r" *[1-9]\d{0,8}([ ,]+[1-9]\d{0,8})* *", text):
        raise click.BadParameter(f"{text!r} is not a list of numbers from 1 up. Write 12,24,48.")
    return sorted({int(number) for number in re.findall(r"\d+", text)})


@click.command("compare")
@click.argument("configs", nargs=-1)
@bot_options()
@click.option("--test", "tests", type=PATH, multiple=True, help="Score on this file or folder. Repeatable.")
@click.option("--folds", type=click.IntRange(min=2), default=5, help="Folds of cross-validation.")
@click.option("--seeds", type=click.IntRange(1, 100), default=3, help="How often to deal the folds and train anew.")
@click.option("--regime", "regimes", type=click.Choice(REGIMES), multiple=True, default=[BILINGUAL], help="Repeatable.")
@click.option("--augment", is_flag=True, help="Train each with and without BackTranslationAugmenter.")
@click.option("--to", "target", type=language_code, metavar="CODE", help="Score only this language.")
@click.option("--budgets", type=_budgets, metavar="N,N,...", help="Train on only so many examples of that language.")
@click.option("--method", "methods", type=click.Choice(METHODS), multiple=True, help="How to pick them. Repeatable.")
@click.option(
    "--score",
    "scores",
    type=click.Choice(COMPARED),
    multiple=True,
    default=["intent_accuracy", "slot_f1"],
    help="The scores to show. Repeatable. JSON has them all.",
)
@JSON_OPTION
@click.option("--plot", type=Output(".png", ".svg"), help="Draw the curve over --budgets.")
@click.option("--fresh", is_flag=True, help="Train again what an earlier run has finished.")
@click.option(
    "--jobs", type=click.IntRange(min=1), help="Trainings at once, on Ray.  [default: 1, or a cluster's CPUs]"
)
@RAY_ADDRESS_OPTION
def command(
    scores: tuple[str, ...],
    json_path: Path | None,
    plot: Path | None,
    fresh: bool,
    jobs: int | None,
    ray_address: str | None,
    **options: Any,
) -> None:
    """Compare configs, and say which differences are noise.

    CONFIGS are files, or presets by name, such as `fast`. With none, it compares regimes of the bot's own config.
    """
    if options["budgets"] and not options["target"]:
        raise click.UsageError("--budgets limits the examples of one language. Name it with --to.")
    if (options["methods"] or plot) and not options["budgets"]:
        raise click.UsageError("--method and --plot are for a curve. Add one with --budgets 12,24,48.")
    if options["tests"] and is_given("folds"):
        raise click.UsageError("--folds is for cross-validation, which takes no --test.")
    if plot and not find_spec("matplotlib"):
        raise UserError(missing_extra("--plot", "plots"))

    with quiet_rasa():
        from rasa_nluxfer.experiments.comparison import Comparison
        from rasa_nluxfer.experiments.ledger import Ledger

        with progress("Reading the examples"):
            experiment = _plan(**options)
        refuse_to_replace(json_path, experiment.data, experiment.tests)
        with progress(f"Comparing {len(experiment.variants)} variants. If stopped, the same command resumes"):
            comparison = Comparison(experiment.run(Ledger(), not fresh, jobs, ray_address))

    shown = comparison.measured(scores) or ["intent_accuracy"]
    if json_path != STANDARD_OUTPUT:
        print_comparison(comparison, shown, experiment.describe())
    write_json(json_path, comparison.to_json())
    if plot:
        from rasa_nluxfer.experiments.curve import draw_curve

        replace_file(plot, draw_curve(comparison, options["target"], shown, plot.suffix))
    for note in experiment.warnings():
        warn(note)


def _plan(
    configs: tuple[str, ...],
    config: Path,
    domain: Path | None,
    data: Path,
    tests: tuple[Path, ...],
    regimes: tuple[str, ...],
    augment: bool,
    methods: tuple[str, ...],
    budgets: list[int] | None,
    **design: Any,
) -> "Experiment":
    from rasa_nluxfer.core.training_data import read_nlu
    from rasa_nluxfer.evaluation.config import Config
    from rasa_nluxfer.evaluation.splits import read_tests
    from rasa_nluxfer.experiments.experiment import Experiment
    from rasa_nluxfer.experiments.variants import combine

    paths = {name: _config_path(name) for name in configs} or {str(config): config}
    variants = combine(list(paths), regimes, augment, methods, budgets or [])
    if len(variants) < 2:
        raise click.UsageError(
            "There is nothing to compare. Name two configs, or add --regime, --augment or --budgets."
        )
    read = {name: Config.read(path, response_paths(domain, data)) for name, path in paths.items()}
    # A preset cannot know the language of the bot's unlabelled examples.
    own = Config.read(config) if config.exists() or is_given("config") else next(iter(read.values()))
    return Experiment(read, variants, read_nlu(data), read_tests(tests) if tests else None, own.language, **design)


def _config_path(name: str) -> Path:
    if Path(name).is_file():
        return Path(name)
    if (preset := PRESETS.get(name.removesuffix(".yml"))) is None:
        raise UserError(
            f"{name} is neither a file nor a preset. Name a config's file, or one of: {', '.join(PRESETS)}."
        )
    return preset


def print_comparison(comparison: "Comparison", shown: list[str], title: str) -> None:
    rows = []
    for code in comparison.languages:
        for variant, name in comparison.names.items():
            found = map(comparison.scores(variant, code).get, shown)
            rows.append([code, name, *(str(score) if score else "-" for score in found)])
    print_table(["Language", "Variant", *(TITLES[name] for name in shown)], rows, title)
    differences = [difference for difference in comparison.differences if difference.score in shown]
    rows = [
        [
            d.variant,
            d.against,
            d.language,
            TITLES[d.score],
            f"{d.value:+.3f} ({d.low:+.3f} to {d.high:+.3f})",
            d.explained_verdict,
        ]
        for d in differences
    ]
    click.echo()
    print_table(["Variant", "Against", "Language", "Score", "Difference (95% interval)", "Verdict"], rows)
    click.echo(f"\n{comparison.summary(shown)}")
