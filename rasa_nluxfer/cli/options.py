"""Options that several commands share."""

import json
import os
import shlex
import warnings
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar

import click
from click.core import ParameterSource

from rasa_nluxfer.core.errors import UserError
from rasa_nluxfer.core.files import replace_file
from rasa_nluxfer.core.languages import CODE
from rasa_nluxfer.selection.options import CLASSES, METHODS, REPRESENTATIONS, SelectionOptions

if TYPE_CHECKING:
    from rasa_nluxfer.core.training_data import NluData
    from rasa_nluxfer.core.yaml_file import YamlFile

Command = TypeVar("Command", bound=Callable[..., Any])

# Their names are the keywords of `Bot`.
_PATHS = {
    "config": ("config.yml", "The bot's config."),
    "domain": (None, "The domain file or folder.  [default: domain.yml, or else domain]"),
    "data": ("data", "The training data, a folder or a file."),
    "tests": ("tests", "The folder with test sentences."),
    "endpoints": ("endpoints.yml", "The bot's endpoints."),
}

STANDARD_OUTPUT = Path("-")
PATH = click.Path(path_type=Path)


def bot_options(*names: str) -> Callable[[Command], Command]:
    """Adds `config`, `domain`, `data` and those named."""

    def decorate(command: Command) -> Command:
        for name in reversed(("config", "domain", "data", *names)):
            default, text = _PATHS[name]
            command = click.option(f"--{name}", type=click.Path(path_type=Path), default=default, help=text)(command)
        return command

    return decorate


def path_arguments(paths: dict[str, Path | None]) -> str:
    """The options that a next command needs to find the same bot."""
    given = {name: path for name, path in paths.items() if path and str(path) != _PATHS[name][0]}
    return "".join(f" --{name} {shlex.quote(str(path))}" for name, path in given.items())


def language_code(text: str) -> str:
    code = text.strip().lower().replace("_", "-")
    if not CODE.fullmatch(code):
        raise click.BadParameter(f"{text!r} is not a language code. Use one such as es, eu or pt-br.")
    return code


def _choice(name: str, known: tuple[str, ...], text: str) -> Callable[[Command], Command]:
    kind = click.Choice(known, case_sensitive=False)
    return click.option(f"--{name}", type=kind, default=getattr(SelectionOptions, name), help=text)


def selection_options(command: Command) -> Command:
    """Adds `method`, `representation`, `classes`, `vectors`, `model` and `seed`."""
    options = [
        _choice("method", METHODS, "How to pick. With coverage, the translator can stop at any row."),
        _choice("representation", REPRESENTATIONS, "What kmeans and hybrid cluster."),
        _choice("classes", CLASSES, "What class and hybrid share the budget between."),
        click.option("--vectors", metavar="FILE", help="A fastText .vec or .bin file; else trained on the examples."),
        click.option("--model", metavar="NAME", help="The encoder of coverage and sbert.  [default: the bot's]"),
        click.option("--seed", default=SelectionOptions.seed, help="The same seed gives the same picks."),
    ]
    for option in reversed(options):
        command = option(command)
    return command


class Output(click.Path):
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


JSON_OPTION = click.option(
    "--json",
    "json_path",
    type=Output(".json"),
    is_flag=False,
    flag_value="-",
    metavar="[FILE]",
    help="Print JSON in place of the table, or write it to a file.",
)


def write_json(path: Path | None, content: object) -> None:
    text = json.dumps(content, indent=2) + "\n"
    if path == STANDARD_OUTPUT:
        click.echo(text, nl=False)
    elif path:
        replace_file(path, text.encode())


def refuse_to_replace(output: Path | None, *parts: "NluData | None") -> None:
    read = {entry.place.path for part in parts if part for entry in part.entries}
    if output and output.resolve() in {path.resolve() for path in read}:
        raise UserError(f"{output} holds examples. Name another file to write.")


def response_paths(domain: Path | None, data: Path) -> list[Path]:
    if domain and not domain.exists():
        raise UserError(f"{domain} does not exist. Give --domain the bot's domain file or folder.")
    return [*([domain] if domain else [Path("domain.yml"), Path("domain")]), data]


def read_config(path: Path | None) -> "YamlFile":
    """For a command that also works on NLU data alone: only the default file may be absent."""
    from rasa_nluxfer.core.config import DEFAULT_CONFIG
    from rasa_nluxfer.core.yaml_file import YamlFile

    if path and not path.is_file():
        raise UserError(f"{path} does not exist. Name the bot's config file, or leave --config out.")
    return YamlFile.read_or_start(path or DEFAULT_CONFIG)


def is_given(option: str) -> bool:
    return click.get_current_context().get_parameter_source(option) != ParameterSource.DEFAULT


@contextmanager
def quiet_rasa() -> Iterator[None]:
    """Rasa warns of its own dependencies, and of gaps in a fold that the bot's data does not have."""
    os.environ.setdefault("TF_CPP_MIN_LOG_LEVEL", "3")
    with warnings.catch_warnings(record=True):
        yield
