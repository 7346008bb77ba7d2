"""The options that `select` and `export` share. Their names are the keywords of `selection.methods.select`."""

from collections.abc import Callable
from typing import Any, TypeVar

import click

from rasa_nluxfer.selection.settings import CLASSES, DEFAULT_BUDGET, METHODS, REPRESENTATIONS, Settings

Command = TypeVar("Command", bound=Callable[..., Any])


def _choice(name: str, known: tuple[str, ...], text: str) -> Callable[[Command], Command]:
    kind = click.Choice(known, case_sensitive=False)
    return click.option(f"--{name}", type=kind, default=getattr(Settings, name), help=text)


def selection_options(command: Command) -> Command:
    """Adds `budget`, `method`, `representation`, `classes`, `vectors`, `model` and `seed`."""
    options = [
        click.option("--budget", type=click.IntRange(min=0), default=DEFAULT_BUDGET, help="How many more to pick."),
        _choice("method", METHODS, "How to pick. With coverage, the translator can stop at any row."),
        _choice("representation", REPRESENTATIONS, "What kmeans and hybrid cluster."),
        _choice("classes", CLASSES, "What class and hybrid share the budget between."),
        click.option("--vectors", metavar="FILE", help="A fastText .vec or .bin file; else trained on the examples."),
        click.option("--model", default=Settings.model, help="The encoder of coverage and sbert: a name or a folder."),
        click.option("--seed", default=Settings.seed, help="The same seed gives the same picks."),
    ]
    for option in reversed(options):
        command = option(command)
    return command
