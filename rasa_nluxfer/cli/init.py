"""`rasa-nluxfer init`: prepare a bot for more languages, or write the example bot."""

import shlex
from pathlib import Path
from typing import Any

import click

from rasa_nluxfer.bot.example_bot import write_example_bot
from rasa_nluxfer.cli.console import next_step, print_diff, progress, say
from rasa_nluxfer.cli.options import bot_options, language_code, path_arguments
from rasa_nluxfer.core.config import PRESETS


@click.command("init", options_metavar="[OPTIONS] --languages CODE")
@click.option("--languages", metavar="CODE...", help="The bot's language, then the new ones: es eu.")
@click.argument("more", nargs=-1, metavar="[CODE]...")
@click.option(
    "--preset", type=click.Choice(list(PRESETS)), help="The models to use.  [default: ours in place, or else default]"
)
@click.option("--yes", "-y", is_flag=True, help="Write without asking.")
@click.option(
    "--example", type=click.Path(file_okay=False, path_type=Path), help="Write the example bot there instead."
)
@bot_options("endpoints")
def command(
    languages: str | None, more: tuple[str, ...], preset: str | None, yes: bool, example: Path | None, **paths: Any
) -> None:
    """Put our pipeline and the language slot into the bot, and label its examples."""
    if example:
        if languages or more or preset or path_arguments(paths):
            raise click.UsageError("--example writes a finished bot, so it takes no other option.")
        write_example_bot(example)
        say(f"Wrote the example bot to {example}.")
        next_step(f"cd {shlex.quote(str(example))} && python serve.py")
    elif languages is None:
        raise click.UsageError("Name the bot's language and the new one: --languages es eu. Or try --example DIR.")
    else:
        codes = [language_code(code) for code in " ".join([languages, *more]).replace(",", " ").split() or [""]]
        _prepare(codes, preset, yes, paths)


def _prepare(codes: list[str], preset: str | None, yes: bool, paths: dict[str, Any]) -> None:
    from rasa_nluxfer.bot.bot import Bot
    from rasa_nluxfer.bot.initialising import initialise

    with progress("Reading the bot"):
        plan = initialise(Bot(**paths), codes, preset)
    if diff := plan.changes.diff():
        print_diff(diff)
        say("\n".join(plan.notes))
        if not yes and not click.confirm("Write these changes?", err=True):
            raise click.ClickException("Nothing was written. Answer y, or pass --yes.")
        say(f"Wrote {', '.join(map(str, plan.changes.commit()))}.")
    else:
        say("\n".join([*plan.notes, "The bot is set up for these languages already. Nothing changed."]))
    paths.pop("endpoints")
    new = next((code for code in reversed(codes) if code != plan.main_language), "LANGUAGE")
    next_step(f"rasa-nluxfer export --to {new}{path_arguments(paths)}")
