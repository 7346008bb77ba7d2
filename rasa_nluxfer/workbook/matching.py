"""Telling which part of the bot each row is about, by its id alone, and whether that part has changed."""

import difflib
from collections import defaultdict
from collections.abc import Iterable

from rasa_nluxfer.workbook.contents import word_row
from rasa_nluxfer.workbook.merging import SKIPPED, Merge
from rasa_nluxfer.workbook.rows import ID, WORD, Row, same_text


def usable_rows(rows: list[Row], expected: Iterable[Row], merge: Merge, skip_outdated: bool) -> list[Row]:
    """The filled rows that still fit the bot, whose own rows are `expected`. The others are reported."""
    catalogue, neighbours = defaultdict(list), defaultdict(list)
    for row in [*expected, *(word_row(row.source) for row in rows if row.kind == WORD)]:
        catalogue[row.key].append(row)
        neighbours[row.kind, row.about].append(row.source)
    sharing = defaultdict(list)
    for row in rows:
        sharing[row.key].append(row.place)
    usable = []
    for row in rows:
        fits = catalogue.get(row.key, [])
        now = _current_source(row, fits, neighbours[row.kind, row.about])
        if row.id and len(sharing[row.key]) > 1:
            other = next(place for place in sharing[row.key] if place != row.place)
            merge.refuse(row, f"it shares its id with {other}. Delete one row, or undo the change to its id.")
        elif not ID.fullmatch(row.id) or (not fits and now is not None and same_text(now, row.source)):
            cause = f"its id, {row.id}, is unknown" if row.id else "it has no id"
            merge.refuse(row, f"{cause}. Put back the id from the exported file, or delete the row.")
        elif now is None or not same_text(now, row.source):
            _report_outdated(row, now, merge, skip_outdated)
        elif fault := lost_letters(row.translation, row.source):
            merge.refuse(row, fault)
        elif row.translation:
            usable.append(row)
    return usable


def _current_source(row: Row, fits: list[Row], neighbours: list[str]) -> str | None:
    sources = [fit.source for fit in fits]
    sources = sources or difflib.get_close_matches(row.source, neighbours, 1, 0.5 if len(neighbours) > 1 else 0)
    return min(sources, key=lambda source: not same_text(source, row.source), default=None)


def _report_outdated(row: Row, now: str | None, merge: Merge, skip: bool) -> None:
    change = "the bot has no such text (the id is unknown)" if now is None else f"the bot now has “{now}”"
    message = f"out of date: the workbook's source is “{row.source}”, and {change}."
    if row.translation and not skip:
        merge.refuse(row, f"{message} Pass --skip-outdated to import the rest, then export again.")
    else:
        merge.warn(row, message)
        if row.translation:
            merge.record(row, SKIPPED)


def lost_letters(text: str, source: str) -> str | None:
    """Saving in an encoding that lacks the language's letters leaves question marks or U+FFFD in their place."""
    letters, source_letters = (sum(c.isalpha() for c in each) for each in (text, source))
    lost = text.count("?") - source.count("?") > max(letters, 1) and source_letters
    if lost or "\ufffd" in text:
        return f"“{text}” has lost letters. Save the workbook as .xlsx or “CSV UTF-8”, and type it again."
    return None
