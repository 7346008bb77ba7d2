"""`rasa-nluxfer check`: list what each language lacks."""

from collections import Counter
from pathlib import Path
from typing import Any

import click

from rasa_nluxfer.cli.console import next_step, printable, progress, say
from rasa_nluxfer.cli.options import bot_options, path_arguments
from rasa_nluxfer.selection.options import MIN_EXAMPLES

_FIXED_BY_EXPORT = ("no examples", "few examples", "missing reply", "missing button", "out of date")


@click.command("check")
@click.option("--min-examples", type=click.IntRange(min=1), default=MIN_EXAMPLES, help="Warn of an intent with fewer.")
@click.option("--strict", is_flag=True, help="Fail on warnings too.")
@bot_options("tests", "endpoints")
def command(min_examples: int, strict: bool, **paths: Any) -> None:
    """List missing examples and replies, out-of-date translations and clashes. Exits with 1 on a fault."""
    from rasa_nluxfer.bot.bot import Bot
    from rasa_nluxfer.bot.checks import FAULT, LEVELS, NOTE, WARNING, check_bot

    with progress("Checking the bot"):
        bot = Bot(**paths)
        findings = check_bot(bot, min_examples)
    for language in dict.fromkeys([*bot.languages, *(finding.language for finding in findings)]):
        found = sorted((f for f in findings if f.language == language), key=lambda f: (LEVELS.index(f.level), f.kind))
        examples = sum(bot.language_of(example) == language for example in bot.nlu.examples)
        counts = Counter(finding.level for finding in found)
        summary = f"{language}: examples {examples}, faults {counts[FAULT]}, warnings {counts[WARNING]}"
        click.secho(printable(summary), bold=True)
        for finding in found:
            level = click.style(finding.level, {FAULT: "red", WARNING: "yellow", NOTE: "cyan"}[finding.level])
            click.echo(f"  {level} " + printable(f"({finding.kind}) {finding.place}: {finding.message}"))

    counts = Counter(finding.level for finding in findings)
    failed = bool(counts[FAULT] or (strict and counts[WARNING]))
    lacking = [f.language for f in findings if f.kind in _FIXED_BY_EXPORT and f.language != bot.languages[0]]
    if not failed:
        say(f"No faults, but read the warnings: {counts[WARNING]}." if counts[WARNING] else "No faults.")
        domain = None if bot.domain_path == Path("domain.yml") else bot.domain_path  # Rasa looks for no folder.
        next_step(f"rasa train{path_arguments({'config': paths['config'], 'domain': domain, 'data': paths['data']})}")
    elif lacking:
        paths.pop("endpoints")
        next_step(f"rasa-nluxfer export --to {lacking[0]}{path_arguments(paths)}")
    else:
        next_step("fix these, and run this again.")
    click.get_current_context().exit(int(failed))
