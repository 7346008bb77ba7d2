"""The options that say where a bot's files are, and the type of a language's code."""

import shlex
from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar

import click

from rasa_nluxfer.language_codes import CODE

Command = TypeVar("Command", bound=Callable[..., Any])

# Their names are the keywords of `project.bot.Bot`.
_PATHS = {
    "config": ("config.yml", "The bot's config."),
    "domain": (None, "The domain file or folder.  [default: domain.yml, or else domain]"),
    "data": ("data", "The training data, a folder or a file."),
    "tests": ("tests", "The folder with test sentences."),
    "endpoints": ("endpoints.yml", "The bot's endpoints."),
}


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
