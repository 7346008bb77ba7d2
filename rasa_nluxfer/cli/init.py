"""`rasa-nluxfer init`: prepare a bot for more languages."""

from typing import Any

import click

from rasa_nluxfer.cli.bot_options import bot_options, language_code, path_arguments
from rasa_nluxfer.cli.console import next_step, print_diff, progress, say


@click.command("init", options_metavar="[OPTIONS] --languages CODE")
@click.option("--languages", metavar="CODE...", required=True, help="The bot's language, then the new ones: es eu.")
@click.argument("more", nargs=-1, metavar="[CODE]...")
@click.option("--yes", "-y", is_flag=True, help="Write without asking.")
@bot_options()
def command(languages: str, more: tuple[str, ...], yes: bool, **paths: Any) -> None:
    """Put our pipeline and the language slot into the bot, and label its examples."""
    codes = [language_code(code) for code in " ".join([languages, *more]).replace(",", " ").split() or [""]]
    from rasa_nluxfer.project.bot import Bot
    from rasa_nluxfer.project.initialising import initialise

    with progress("Reading the bot"):
        plan = initialise(Bot(**paths), codes)
    if diff := plan.changes.diff():
        print_diff(diff)
        say("\n".join(plan.notes))
        if not yes and not click.confirm("Write these changes?", err=True):
            raise click.ClickException("Nothing was written. Answer y, or pass --yes.")
        say(f"Wrote {', '.join(map(str, plan.changes.commit()))}.")
    else:
        say("The bot is set up for these languages already. Nothing changed.")
    new = next((code for code in reversed(codes) if code != plan.main_language), "LANGUAGE")
    next_step(f"rasa-nluxfer export --to {new}{path_arguments(paths)}")
