"""Apertium in the translator's chair. It translates around the marks, so its sentences are rougher than a person's."""

import re
import subprocess
from pathlib import Path

import openpyxl

KEPT = re.compile(r"(\]\([^)]*\)|[\[\]\n]|\{[^}]*\}|https?://\S+)")


def fill_workbook(path: Path, pair: str) -> None:
    book = openpyxl.load_workbook(path)
    rows = [row[-2:] for sheet in book.worksheets[1:] for row in sheet.iter_rows(min_row=2)]
    pieces = sorted({piece.strip() for source, _ in rows for piece in KEPT.split(source.value)[::2]} - {""})
    done = subprocess.run(
        ["apertium", "-u", pair], input="\n\n".join(pieces), capture_output=True, text=True, check=True
    )
    translated = dict(zip(pieces, map(str.strip, done.stdout.split("\n\n")), strict=True))
    for source, translation in rows:
        parts = KEPT.split(source.value)
        parts[::2] = [part.replace(part.strip(), translated.get(part.strip(), "")) for part in parts[::2]]
        translation.value = "".join(parts)
    book.save(path)


def empty_rows(path: Path, places: list[tuple[str, str]]) -> None:
    """Give up on these rows, each named by its sheet and number."""
    book = openpyxl.load_workbook(path)
    for sheet, row in places:
        book[sheet][int(row)][-1].value = None
    book.save(path)
