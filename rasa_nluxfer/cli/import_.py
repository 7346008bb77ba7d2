"""`rasa-nluxfer import`: take a translator's workbook into the bot."""

from collections import defaultdict
from pathlib import Path
from typing import Any

import click

from rasa_nluxfer.cli.bot_options import bot_options, path_arguments
from rasa_nluxfer.cli.console import next_step, print_diff, print_table, progress, say, warn


@click.command("import")
@click.argument("path", metavar="WORKBOOK", type=click.Path(exists=True, dir_okay=False, path_type=Path))
@click.option("--dry-run", is_flag=True, help="Check the workbook and show the changes, but write nothing.")
@click.option("--overwrite", is_flag=True, help="Take the workbook's text where someone has edited the bot's.")
@click.option("--skip-outdated", is_flag=True, help="Leave out the rows whose source has changed since the export.")
@bot_options("tests", "endpoints")
def command(path: Path, dry_run: bool, overwrite: bool, skip_outdated: bool, **paths: Any) -> None:
    """Check a translated workbook, then write all of it to the bot, or nothing."""
    from rasa_nluxfer.project.bot import Bot
    from rasa_nluxfer.workbook.files import read_workbook
    from rasa_nluxfer.workbook.importing import merge_workbook
    from rasa_nluxfer.workbook.merging import OUTCOMES
    from rasa_nluxfer.workbook.rows import SHEETS

    with progress(f"Checking {path}"):
        workbook = read_workbook(path)
        merge = merge_workbook(Bot(**paths), workbook, overwrite, skip_outdated)
    if dry_run:
        print_diff(merge.changes.diff())
    written = [] if dry_run else merge.changes.commit()

    for note in dict.fromkeys(merge.notes):
        say(note)
    for warning in dict.fromkeys(merge.warnings):
        warn(warning)
    sheets = defaultdict(list)
    for row in workbook.rows:
        sheets[SHEETS[row.kind]].append(row)
    counts = {sheet: merge.counts(rows) for sheet, rows in sheets.items()}
    print_table(
        ["Sheet", *map(str.title, OUTCOMES)], [(s, *(found[o] for o in OUTCOMES)) for s, found in counts.items()]
    )
    for line in _untranslated([row.place for row in workbook.rows if not row.translation]):
        say(line)
    say(f"Wrote {', '.join(map(str, written))}." if written else "Nothing was written.")
    if dry_run:
        next_step("run this again without --dry-run.")
    else:
        next_step(f"rasa-nluxfer check{path_arguments(paths)}, then rasa train")


def _untranslated(places: list[str]) -> list[str]:
    """A line for each sheet, with its runs of empty rows."""
    runs: dict[str, list[list[int]]] = defaultdict(list)
    for sheet, _, text in (place.rpartition(", row ") for place in places):
        number = int(text)
        if runs[sheet] and runs[sheet][-1][-1] == number - 1:
            runs[sheet][-1][1:] = [number]
        else:
            runs[sheet].append([number])
    spans = {sheet: ", ".join("-".join(map(str, run)) for run in found) for sheet, found in runs.items()}
    return [f"Untranslated in {sheet}: row{'s' * (not text.isdigit())} {text}." for sheet, text in spans.items()]
