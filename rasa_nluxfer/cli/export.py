"""`rasa-nluxfer export`: write the translator's workbook."""

import shlex
from collections import Counter
from pathlib import Path
from typing import Any

import click

from rasa_nluxfer.cli.console import next_step, print_table, progress, say, warn
from rasa_nluxfer.cli.options import bot_options, language_code, path_arguments, selection_options
from rasa_nluxfer.core.errors import UserError

_FILE = click.Path(dir_okay=False, path_type=Path)


@click.command("export")
@click.option("--to", "language", type=language_code, metavar="CODE", required=True, help="The language to add.")
@click.option("--out", type=_FILE, help="An .xlsx, .csv or .xlf (XLIFF).  [default: CODE.xlsx]")
@click.option("--force", is_flag=True, help="Replace that file if it exists.")
@click.option("--test-rows", type=click.IntRange(min=0), default=10, help="How many test sentences to ask for.")
@click.option("--words", type=click.IntRange(min=0), default=20, help="How many common words to add to the glossary.")
@click.option(
    "--draft",
    is_flag=False,
    flag_value="",
    metavar="[TRANSLATOR]",
    help="Fill the rows by machine: auto, apertium, chat, stored or a model.  [default: the config's, or else auto]",
)
@click.option("--chat-url", metavar="URL", help="For --draft chat: the server that the bot's texts are sent to.")
@click.option("--chat-model", metavar="NAME", help="Its model. The key is read from NLUXFER_CHAT_KEY.")
@click.option("--budget", type=click.IntRange(min=0), help="How many examples.  [default: enough for `check`]")
@selection_options
@bot_options("tests")
def command(
    language: str, out: Path | None, force: bool, test_rows: int, words: int, draft: str | None, **options: Any
) -> None:
    """Write a workbook with the examples, replies and terms to translate."""
    from rasa_nluxfer.bot.bot import Bot
    from rasa_nluxfer.core.config import EXAMPLE_SOURCES, encoder_of, options_in
    from rasa_nluxfer.translation.options import TranslatorOptions, chosen_encoder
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
    given = {name: value for name in ("chat_url", "chat_model") if (value := options.pop(name))}
    if draft is not None:
        in_config = {k: v for name in EXAMPLE_SOURCES for k, v in (options_in(bot.config, name) or {}).items() if v}
        given |= {"translator": draft} if draft else {}
        translator = TranslatorOptions.pick({"translator": "auto"} | in_config | given)
    elif given:
        raise UserError("--chat-url and --chat-model are for drafts. Add --draft chat, or leave them out.")
    with progress("Choosing what to translate"):
        workbook = build_workbook(bot, language, test_rows, words, **options)
    if draft is not None:
        from rasa_nluxfer.workbook.drafting import with_drafts

        with progress("Drafting"):
            workbook = with_drafts(bot, workbook, translator, chosen_encoder(options["model"], encoder_of(bot.config)))
    write_workbook(out, workbook)

    totals = Counter(SHEETS[row.kind] for row in workbook.rows)
    empty = Counter(SHEETS[row.kind] for row in workbook.rows if not row.translation)
    drafts = Counter(SHEETS[row.kind] for row in workbook.rows if row.is_draft)
    columns = {"Rows": totals, "To translate": empty} | ({"Drafts to check": drafts} if drafts else {})
    print_table(["Sheet", *columns], [(sheet, *(counts[sheet] for counts in columns.values())) for sheet in totals])
    say(f"Wrote {out}.")
    if not bot.is_set_up_for(language):
        warn(f"Before importing, run: {bot.init_command(language)}")
    next_step(f"have it translated, then run: rasa-nluxfer import {shlex.quote(str(out))}{path_arguments(paths)}")
