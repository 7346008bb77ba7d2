"""`rasa-nluxfer tune`: search for the heads' options, and write a config with the best."""

import math
import shlex
from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from rasa_nluxfer.cli.compare import RAY_ADDRESS_OPTION, print_comparison
from rasa_nluxfer.cli.console import next_step, print_table, progress, warn
from rasa_nluxfer.cli.options import (
    JSON_OPTION,
    PATH,
    STANDARD_OUTPUT,
    Output,
    bot_options,
    path_arguments,
    quiet_rasa,
    refuse_to_replace,
    response_paths,
    write_json,
)
from rasa_nluxfer.core.errors import UserError
from rasa_nluxfer.core.files import cache_folder, replace_file
from rasa_nluxfer.evaluation.names import TUNING_EPOCHS

if TYPE_CHECKING:
    from rasa_nluxfer.core.yaml_file import YamlFile
    from rasa_nluxfer.experiments.search_space import SearchResult


@click.command("tune")
@bot_options()
@click.option("--out", type=Output(".yml", ".yaml"), default="tuned/config.yml", help="The config to write.")
@click.option("--force", is_flag=True, help="Replace that file if it exists.")
@click.option(
    "--minutes",
    type=click.FloatRange(0, 100_000, min_open=True),
    default=30.0,
    help="The time budget of the search. Scoring the winner takes two trainings more.",
)
@click.option("--trials", type=click.IntRange(2, 1000), default=8, help="Settings to try for each component.")
@click.option(
    "--epochs",
    type=(click.IntRange(1, 99), click.IntRange(1, 99)),
    default=TUNING_EPOCHS,
    metavar="LEAST MOST",
    help="The range of epochs in fine-tuning.",
)
@click.option(
    "--test",
    "tests",
    type=PATH,
    multiple=True,
    help="Score the winner on this file or folder. Repeatable.  [default: a fifth of the examples, set aside]",
)
@click.option("--seed", type=click.IntRange(0, 2**31), default=0, help="Seeds the splits and the search.")
@JSON_OPTION
@click.option("--cpus", type=click.IntRange(min=1), help="Cores of this machine to use.  [default: all]")
@RAY_ADDRESS_OPTION
@click.option(
    "--storage",
    type=click.Path(file_okay=False, path_type=Path),
    help="For checkpoints during the search. A cluster's machines must share it.  [default: the user's cache]",
)
def command(
    config: Path,
    domain: Path | None,
    data: Path,
    out: Path,
    force: bool,
    tests: tuple[Path, ...],
    json_path: Path | None,
    ray_address: str | None,
    storage: Path | None,
    **limits: Any,
) -> None:
    """Search for the best options of the classifier and the extractor."""
    if math.isnan(limits["minutes"]):
        raise click.UsageError("--minutes takes a number.")
    if limits["epochs"][0] > limits["epochs"][1]:
        raise click.UsageError("--epochs takes the smaller number first.")
    if ray_address and limits["cpus"]:
        raise click.UsageError("--cpus is for this machine, and --ray-address names a cluster. Leave out one of them.")
    if out.resolve() == config.resolve():
        raise UserError(f"{out} is the config that the winner is compared with. Give --out another file.")
    if out.exists() and not force:
        raise UserError(f"{out} exists. Give --out another file, or add --force to replace it.")

    with quiet_rasa():
        from rasa_nluxfer.core.training_data import read_nlu
        from rasa_nluxfer.core.yaml_file import YamlFile
        from rasa_nluxfer.evaluation.config import Config
        from rasa_nluxfer.evaluation.splits import find_overlap, read_tests
        from rasa_nluxfer.experiments.search import Search, refuse_too_few, set_aside

        with progress("Reading the examples"):
            responses = response_paths(domain, data)
            start, file, examples = Config.read(config, responses), YamlFile.read(config), read_nlu(data)
            refuse_too_few(examples)
            seen, unseen = (examples, read_tests(tests)) if tests else set_aside(examples, limits["seed"])
        for path in (out, json_path):
            refuse_to_replace(path, examples, unseen)
        if overlap := find_overlap(seen, unseen):
            warn(f"Test examples that the search will see in training: {len(overlap)}. `evaluate --test` lists them.")
        search = Search(start, seen, storage=storage or cache_folder(), address=ray_address, **limits)
        with progress("Searching"):
            findings = search.run()
        replace_file(out, _with_findings(file, findings).encode())
        with progress(f"Wrote {out}. Scoring it on {len(unseen.examples)} examples that the search never saw"):
            comparison = search.score(Config.read(out, responses), unseen)

    if json_path != STANDARD_OUTPUT:
        _print_findings(findings)
        shown = comparison.measured(["intent_accuracy", "slot_f1"])
        print_comparison(comparison, shown, "On examples that the search never saw, with 95% intervals")
    write_json(json_path, {**comparison.to_json(), "found": [asdict(finding) for finding in findings]})
    for finding in findings:
        if not finding.finished:
            warn(f"Time ran out for {finding.component}, which got the best so far. Raise --minutes or lower --trials.")
    paths = path_arguments({"domain": domain, "data": data})
    next_step(f"if it is better, run: rasa train --config {shlex.quote(str(out))}{paths}")


def _with_findings(file: "YamlFile", findings: list["SearchResult"]) -> str:
    """The user's own text, with its comments and variables."""
    from rasa_nluxfer.bot.yaml_editing import copy_of, rewritten

    data = copy_of(file.data)
    for finding in findings:
        data["pipeline"][finding.place] |= finding.options
    return rewritten(file, data)


def _print_findings(findings: list["SearchResult"]) -> None:
    rows = []
    for finding in findings:
        options = "; ".join(f"{option}: {value}" for option, value in finding.options.items())
        rows.append(
            [finding.component, finding.trials, finding.exchanges if finding.lineage else "-", options or "as before"]
        )
    print_table(["Component", "Trials", "Checkpoints taken over", "Best options"], rows)
    click.echo()
