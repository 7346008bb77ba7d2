"""Damaged and oversized workbooks are refused with a message, and never crash or hang the reader."""

import random
import re
import struct
import warnings
import zipfile
from pathlib import Path

import openpyxl
import pytest

from rasa_nluxfer.core.errors import UserError
from rasa_nluxfer.workbook import tables
from rasa_nluxfer.workbook.files import read_workbook
from rasa_nluxfer.workbook.rows import MAX_FILE_BYTES, MAX_ROWS

STORED = sorted(Path(__file__).parent.glob("format_1*"))
SHEET = "xl/worksheets/sheet2.xml"
HEADER = "id (v1),source (es),translation (eu)\n"
BYTES = [b"", b'"', b"\0", b"9", b"<", b"\xff", b"\n", b",", b";", b"&#0;", b"_xD800_"]
VALUES = [b"", b"-1", b"0", b"99999", b"1e999", b"nan", b"A0", b"ZZZZ1", b"../x", b"s", b"b", b"d", b"e", b"str", b"n"]
ATTEMPTS = 150


def parts_of(path):
    with zipfile.ZipFile(path) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def packed(path, parts):
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        for name, content in parts.items():
            archive.writestr(name, content)
    return path


def with_more(path, name, end, more):
    parts = parts_of(Path(__file__).with_name("format_1.xlsx"))
    assert end in parts[name]
    return packed(path, parts | {name: parts[name].replace(end, more + end)})


def spoilt(content, rng):
    values = list(re.finditer(rb'(?<==")[^"]*|(?<=>)[^<]+|<\w+ [^>]*/>', content))
    if values and rng.random() < 0.7:
        value = rng.choice(values)
        return content[: value.start()] + rng.choice(VALUES) + content[value.end() :]
    position = rng.randrange(len(content))
    return content[:position] + rng.choice(BYTES) + content[position + rng.choice([0, 1, 3, 40, 10**6]) :]


@pytest.mark.parametrize("stored", STORED, ids=lambda path: path.name)
def test_a_damaged_file_is_read_or_refused(tmp_path, stored):
    path, rng, outcomes = tmp_path / stored.name, random.Random(0), set()
    for attempt in range(ATTEMPTS):
        if stored.suffix == ".xlsx" and attempt % 5:
            parts = parts_of(stored)
            victim = rng.choice([SHEET, rng.choice(list(parts))])
            content = parts.pop(victim)
            packed(path, parts if rng.random() < 0.05 else parts | {victim: spoilt(content, rng)})
        else:
            path.write_bytes(spoilt(stored.read_bytes(), rng))
        try:
            with warnings.catch_warnings():
                warnings.simplefilter("error", UserWarning)
                repr(read_workbook(path)).encode()
            outcomes.add("read")
        except UserError as error:
            assert str(error).startswith(str(path))
            outcomes.add("refused")
    assert outcomes == {"read", "refused"}


def test_half_an_emoji_is_not_passed_on(tmp_path):
    texts = (b"ex-1", b"a", b"a", b"a", b"_xD83C__xDFCA_ _xD83C_")
    row = b"<row>%s</row>" % b"".join(b'<c t="inlineStr"><is><t>%s</t></is></c>' % text for text in texts)
    assert (
        read_workbook(with_more(tmp_path / "eu.xlsx", SHEET, b"</sheetData>", row)).rows[-1].translation == "🏊 \ufffd"
    )


def test_limits_of_any_file(tmp_path):
    (path := tmp_path / "eu.csv").write_text(HEADER + "help\n" * MAX_ROWS)
    with pytest.raises(UserError, match="may have 50,000 rows"):
        read_workbook(path)
    path.write_text(f"{HEADER}ex-1,a,{chr(39) * 100_000}a")
    assert "over 10,000 characters" in read_workbook(path).faults[0]
    with path.open("wb") as stream:
        stream.truncate(MAX_FILE_BYTES + 1)
    with pytest.raises(UserError, match="is over 20 MB"):
        read_workbook(path)


@pytest.mark.parametrize(
    ("name", "end", "piece", "count", "cause"),
    [
        (SHEET, b"</sheetData>", b" ", 101_000_000, "unpacks to over 100 MB"),
        (SHEET, b"</sheetData>", b"<row/>", 3_000_000, "too many cells"),
        ("xl/styles.xml", b"</fonts>", b"<font/>", 3_000_000, "too many cells"),
        ("xl/workbook.xml", b"</sheets>", b'<sheet name="a" sheetId="2" r:id="rId2"/>', 100, "over 100 sheets"),
        (SHEET, b"<worksheet", b'<!DOCTYPE a [<!ENTITY a "aaaa">]>', 1, "XML entities"),
    ],
)
def test_a_small_archive_that_holds_too_much_is_never_parsed(tmp_path, monkeypatch, name, end, piece, count, cause):
    monkeypatch.delattr(openpyxl, "load_workbook")
    with pytest.raises(UserError, match=cause):
        read_workbook(with_more(tmp_path / "eu.xlsx", name, end, piece * count))


def test_an_archive_that_understates_its_size_is_refused(tmp_path):
    path = packed(tmp_path / "eu.xlsx", {SHEET: bytes(10**7)})
    path.write_bytes(path.read_bytes().replace(struct.pack("<I", 10**7), struct.pack("<I", 100)))
    with pytest.raises(UserError, match="not a readable XLSX"):
        read_workbook(path)


def test_an_empty_range_is_passed_over_unless_it_has_no_end(tmp_path, monkeypatch):
    def ending_at(row):
        cell = f'<row r="{row}"><c r="XFD{row}" s="1"/></row>'.encode()
        return with_more(tmp_path / "eu.xlsx", SHEET, b"</sheetData>", cell)

    assert len(read_workbook(ending_at(1_048_576)).rows) == 4
    monkeypatch.setattr(tables, "MAX_LINES", 1000)
    with pytest.raises(UserError, match="empty rows"):
        read_workbook(ending_at(10**12))
