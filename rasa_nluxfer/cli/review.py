"""`rasa-nluxfer review`: write the real messages most worth labelling to a workbook."""

import shlex
from pathlib import Path
from typing import Any

import click

from rasa_nluxfer.cli.console import next_step, print_table, progress, say, warn
from rasa_nluxfer.cli.options import bot_options, path_arguments, quiet_rasa
from rasa_nluxfer.core.errors import UserError


@click.command("review")
@click.argument("source", required=False)
@click.option("--out", type=click.Path(dir_okay=False, path_type=Path), default="review.xlsx", help="An .xlsx or .csv.")
@click.option("--force", is_flag=True, help="Replace that file if it exists.")
@click.option("--budget", type=click.IntRange(min=1), default=50, help="How many messages to pick in each language.")
@click.option("--model", type=click.Path(path_type=Path), default="models", help="A trained model, or their folder.")
@click.option("--no-mask", is_flag=True, help="Leave e-mail addresses and long numbers as they were typed.")
@bot_options("tests", "endpoints")
def command(source: str | None, out: Path, force: bool, budget: int, model: Path, no_mask: bool, **paths: Any) -> None:
    """Write a workbook of real messages to label, with the model's guesses.

    SOURCE is a database's URL, an SQLite file, or a text file with a message on each line. Without it, the SQL tracker
    store in endpoints.yml is read.
    """
    from rasa_nluxfer.bot.bot import Bot
    from rasa_nluxfer.core.files import find_archive
    from rasa_nluxfer.review.messages import MOST_KEPT, MOST_READ, gather
    from rasa_nluxfer.review.picking import build_review
    from rasa_nluxfer.review.sources import open_source
    from rasa_nluxfer.workbook.files import check_destination, write_layout

    check_destination(out, force, is_review=True)
    with progress("Reading the bot"):
        bot, archive = Bot(**paths), find_archive(model)
    name, said = open_source(source, bot)
    with progress(f"Reading {name}"):
        inbox = gather(said, bot, mask=not no_mask)
    left_out = ", ".join(f"{count:,} {cause}" for cause, count in inbox.left_out.most_common())
    say(f"Read {inbox.read:,} messages. Left out: {left_out or 'none'}.")
    if inbox.read == MOST_READ or MOST_KEPT in map(len, inbox.by_language.values()):
        say(f"Only the newest count: {MOST_KEPT:,} different ones a language, among {MOST_READ:,} at most.")
    if not any(inbox.by_language.values()):
        raise UserError(f"{name} has no new message to label. Run this again when the bot has had more conversations.")

    with progress(f"Loading {archive}"), quiet_rasa():
        from rasa_nluxfer.evaluation.graphs import loaded

        with loaded(archive) as (parser, _):
            layout = build_review(bot, inbox, parser.parse, budget)
    write_layout(out, layout)

    counts = {language: len(messages) for language, messages in inbox.by_language.items()}
    print_table(["Language", "New messages", "Picked"], [(code, n, min(n, budget)) for code, n in counts.items()])
    say(f"Wrote {out}.")
    unmasked = "Nothing is masked" if no_mask else "Names, addresses and passwords are not masked"
    warn(f"{unmasked}, so share it only with people who may read the conversations.")
    next_step(f"have it checked, then run: rasa-nluxfer import {shlex.quote(str(out))}{path_arguments(paths)}")
