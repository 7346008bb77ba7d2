"""`rasa-nluxfer export`: write the translator's workbook."""

import shlex
from collections import Counter
from pathlib import Path
from typing import Any

import click

from rasa_nluxfer.cli.console import next_step, print_table, progress, say, warn
from rasa_nluxfer.cli.options import bot_options, language_code, path_arguments, selection_options
from rasa_nluxfer.core.errors import UserError


@click.command("export")
@click.option("--to", "language", type=language_code, metavar="CODE", required=True, help="The language to add.")
@click.option("--out", type=click.Path(dir_okay=False, path_type=Path), help="An .xlsx or .csv.  [default: CODE.xlsx]")
@click.option("--force", is_flag=True, help="Replace that file if it exists.")
@click.option("--test-rows", type=click.IntRange(min=0), default=10, help="How many test sentences to ask for.")
@click.option("--words", type=click.IntRange(min=0), default=20, help="How many common words to add to the glossary.")
@selection_options
@bot_options("tests")
def command(language: str, out: Path | None, force: bool, test_rows: int, words: int, **options: Any) -> None:
    """Write a workbook with the examples, replies and terms to translate."""
    from rasa_nluxfer.bot.bot import Bot
    from rasa_nluxfer.workbook.exporting import build_workbook
    from rasa_nluxfer.workbook.files import check_destination, write_workbook
    from rasa_nluxfer.workbook.rows import SHEETS

    out = out or Path(f"{language}.xlsx")
    check_destination(out, force)
    paths = {name: options.pop(name) for name in ("config", "domain", "data", "tests")}
    with progress("Reading the bot"):
        bot = Bot(**paths)
    if language == bot.languages[0]:
        raise UserError(f"`{language}` is the bot's main language. Set --to to the language that you are adding.")
    with progress("Choosing what to translate"):
        workbook = build_workbook(bot, language, test_rows, words, **options)
    write_workbook(out, workbook)

    totals = Counter(SHEETS[row.kind] for row in workbook.rows)
    empty = Counter(SHEETS[row.kind] for row in workbook.rows if not row.translation)
    print_table(["Sheet", "Rows", "To translate"], [(sheet, count, empty[sheet]) for sheet, count in totals.items()])
    say(f"Wrote {out}.")
    if not bot.is_set_up_for(language):
        warn(f"Before importing, run: {bot.init_command(language)}")
    next_step(f"have it translated, then run: rasa-nluxfer import {shlex.quote(str(out))}{path_arguments(paths)}")
