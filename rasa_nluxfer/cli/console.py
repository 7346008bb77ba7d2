"""What the commands print: results on stdout, all else on stderr, and users' text never read as markup."""

import logging
import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager

import click

# A bot's text must not move the cursor or recolour the terminal.
_CONTROL = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f]")


def printable(text: object) -> str:
    return _CONTROL.sub(lambda match: repr(match[0])[1:-1], str(text))


def say(message: str) -> None:
    click.echo(printable(message), err=True)


def warn(message: str) -> None:
    click.secho(printable(f"Warning: {message}"), err=True, fg="yellow")


def next_step(message: str) -> None:
    click.secho(printable(f"Next: {message}"), err=True, bold=True)


class _LogLines(logging.Handler):
    def emit(self, record: logging.LogRecord) -> None:
        (warn if record.levelno >= logging.WARNING else say)(record.getMessage())


@contextmanager
def progress(message: str) -> Iterator[None]:
    """Name a step, and show what the package logs while it runs."""
    say(f"{message}...")
    logger, handler = logging.getLogger("rasa_nluxfer"), _LogLines()
    before = logger.level, logger.handlers, logger.propagate
    logger.setLevel(logging.INFO)
    logger.handlers, logger.propagate = [handler], False
    try:
        yield
    finally:
        level, logger.handlers, logger.propagate = before
        logger.setLevel(level)


def print_table(headers: Sequence[str], rows: Iterable[Sequence[object]], title: str | None = None) -> None:
    """Cells are wrapped on a terminal, left whole in a pipe, and never cut."""
    from rich import box
    from rich.console import Console
    from rich.table import Column, Table
    from rich.text import Text

    columns = (Column(Text(printable(header)), overflow="fold") for header in headers)
    table = Table(*columns, box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False)
    for row in rows:
        table.add_row(*(Text(printable(cell)) for cell in row))
    console = Console()
    if not console.is_terminal:
        console.width = 10_000
    if title:
        console.print(Text(printable(title), style="bold"))
    console.print(table)


def print_diff(lines: Iterable[str]) -> None:
    for line in lines:
        click.secho(printable(line), fg={"+": "green", "-": "red", "@": "cyan"}.get(line[:1]))
