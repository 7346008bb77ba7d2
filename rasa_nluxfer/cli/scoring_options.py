"""What `evaluate` and `compare` share: their inputs, their outputs, and keeping Rasa quiet."""

import json
import os
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click
from click.core import ParameterSource

from rasa_nluxfer.errors import UserError
from rasa_nluxfer.files import replace_file

if TYPE_CHECKING:
    from rasa_nluxfer.project.nlu import NluData

STANDARD_OUTPUT = Path("-")
PATH = click.Path(path_type=Path)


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


def is_given(option: str) -> bool:
    return click.get_current_context().get_parameter_source(option) != ParameterSource.DEFAULT


@contextmanager
def quiet_rasa() -> Iterator[None]:
    """Rasa warns of its own dependencies, and of gaps in a fold that the bot's data does not have."""
    os.environ.setdefault("TF_CPP_MIN_LOG_LEVEL", "3")
    with warnings.catch_warnings(record=True):
        yield
