"""`rasa-nluxfer import`: take a translator's or a reviewer's workbook into the bot."""

from collections import defaultdict
from pathlib import Path
from typing import Any

import click

from rasa_nluxfer.cli.console import next_step, print_diff, print_table, progress, say, warn
from rasa_nluxfer.cli.options import bot_options, path_arguments


@click.command("import")
@click.argument("path", metavar="WORKBOOK", type=click.Path(exists=True, dir_okay=False, path_type=Path))
@click.option("--dry-run", is_flag=True, help="Check the workbook and show the changes, but write nothing.")
@click.option("--overwrite", is_flag=True, help="Take the workbook's text where someone has edited the bot's.")
@click.option("--skip-outdated", is_flag=True, help="Leave out the rows whose source has changed since the export.")
@click.option("--accept-drafts", is_flag=True, help="Take the drafts that nobody has checked too, as a machine's.")
@bot_options("tests", "endpoints")
def command(path: Path, dry_run: bool, overwrite: bool, skip_outdated: bool, accept_drafts: bool, **paths: Any) -> None:
    """Check a translated or reviewed workbook, then write all of it to the bot, or nothing."""
    from rasa_nluxfer.bot.bot import Bot
    from rasa_nluxfer.workbook.files import read_workbook
    from rasa_nluxfer.workbook.importing import merge_workbook
    from rasa_nluxfer.workbook.merging import OUTCOMES
    from rasa_nluxfer.workbook.rows import SHEETS

    with progress(f"Checking {path}"):
        workbook = read_workbook(path)
        merge = merge_workbook(Bot(**paths), workbook, overwrite, skip_outdated, accept_drafts)
    if dry_run:
        print_diff(merge.changes.diff())
    written = [] if dry_run else merge.changes.commit()

    for note in dict.fromkeys(merge.notes):
        say(note)
    for warning in dict.fromkeys(merge.warnings):
        warn(warning)
    sheets = defaultdict(list)
    for row in (*workbook.rows, *workbook.messages):
        sheets[SHEETS[row.kind]].append(row)
    counts = {sheet: merge.counts(rows) for sheet, rows in sheets.items()}
    print_table(
        ["Sheet", *map(str.title, OUTCOMES)], [(s, *(found[o] for o in OUTCOMES)) for s, found in counts.items()]
    )
    _list_rows("Untranslated", [row.place for row in workbook.rows if not row.translation])
    _list_rows("Not checked, so left out,", [row.place for row in workbook.messages if not row.checked])
    if not accept_drafts and (drafts := [row.place for row in workbook.rows if row.is_draft]):
        _list_rows("Untouched drafts, left out,", drafts)
        warn("Have each draft corrected or checked, or pass --accept-drafts to import them as machine translations.")
    say(f"Wrote {', '.join(map(str, written))}." if written else "Nothing was written.")
    if dry_run:
        next_step("run this again without --dry-run.")
    else:
        next_step(f"rasa-nluxfer check{path_arguments(paths)}, then rasa train")


def _list_rows(state: str, places: list[str]) -> None:
    """A line for each sheet, with its runs of empty rows."""
    runs: dict[str, list[list[int]]] = defaultdict(list)
    for sheet, _, text in (place.rpartition(" ") for place in places):
        number = int(text)
        if runs[sheet] and runs[sheet][-1][-1] == number - 1:
            runs[sheet][-1][1:] = [number]
        else:
            runs[sheet].append([number])
    for sheet, found in runs.items():
        text = ", ".join("-".join(map(str, run)) for run in found)
        name, _, unit = sheet.rpartition(", ")
        say(f"{state} in {name}: {unit}{'s' * (not text.isdigit())} {text}.")
