import csv
import datetime
import io
import shutil
import subprocess
from pathlib import Path

import openpyxl
import pytest

from rasa_nluxfer.core.errors import UserError
from rasa_nluxfer.workbook.files import read_workbook, write_layout, write_workbook
from rasa_nluxfer.workbook.layout import review_layout
from rasa_nluxfer.workbook.rows import MessageRow, Row, Workbook

FORMULA_LIKE = ["=precio", "+65 urte", "-10 %", "@kiroldegia", "'=precio"]
NUMBER_LIKE = ["007", "10:30", "1/2", "NA", "no", "1E5", "TRUE", "#N/A"]
AWKWARD = ['Natación; niños, "nivel 2"\ntardes', "'s morgens", "a;=1+1", "¿Cuánto? 🏊", "مسبح", "游泳池"]
HEADER = ["id (v1)", "about", "note", "source (es)", "translation (eu)"]
every_kind = pytest.mark.parametrize("suffix", [".xlsx", ".csv", ".xlf"])
both_kinds = pytest.mark.parametrize("suffix", [".xlsx", ".csv"])


def workbook_of(texts):
    return Workbook("es", "eu", [Row(f"ex-{n:012}", "intent", "", text, text) for n, text in enumerate(texts)])


PLAIN = workbook_of(["hola", "¿qué tal?", "Natación", "uno, dos; tres"])
TRICKY = workbook_of(FORMULA_LIKE + NUMBER_LIKE + AWKWARD)
DRAFTED = Workbook(
    "es",
    "eu",
    [
        Row(f"ex-{1:012}", "plazas", "", "en [Getxo](city)").drafted("[Getxo](city)n"),
        Row(f"ex-{2:012}", "saludar", "", "hola", "kaixo\naupa"),
        Row(f"re-{3:012}.{4:012}", "utter_plazas", "", "Libres: {plazas}").drafted("Libre: {plazas}"),
    ],
)
REVIEW = [
    MessageRow(f"me-{1:012}.{2:012}", "es", "soy ••••••••¤, de [Getxo](city)", "plazas", "x"),
    MessageRow(f"me-{3:012}.{4:012}", "eu", "=precio", "faq/precio"),
]


def save(path, lines, encoding="utf-8", delimiter=","):
    """As another program would."""
    if path.suffix == ".csv":
        with path.open("w", encoding=encoding, newline="") as stream:
            csv.writer(stream, delimiter=delimiter).writerows(lines)
    else:
        book = openpyxl.Workbook()
        for line in lines:
            book.active.append(line)
        book.save(path)
    return path


def lines_of(workbook):
    return [HEADER, *(row.cells[:5] for row in workbook.rows)]


@every_kind
def test_any_text_comes_back_identical(tmp_path, suffix):
    write_workbook(tmp_path / f"eu{suffix}", TRICKY)
    assert read_workbook(tmp_path / f"eu{suffix}") == TRICKY


@both_kinds
def test_a_workbook_of_format_1_still_opens(suffix):
    workbook = read_workbook(Path(__file__).with_name(f"format_1{suffix}"))
    assert (workbook, workbook.format) == (PLAIN, 1)


@every_kind
def test_a_workbook_of_format_2_still_opens(suffix):
    workbook = read_workbook(Path(__file__).with_name(f"format_2{suffix}"))
    assert (workbook, workbook.format) == (DRAFTED, 2)
    assert [row.is_draft for row in workbook.rows] == [True, False, True]


def test_every_xlsx_cell_is_text_and_stays_so_when_typed_in(tmp_path):
    write_workbook(tmp_path / "eu.xlsx", workbook_of([*FORMULA_LIKE, *NUMBER_LIKE, "", "bell\x07"]))
    cells = [cell for row in openpyxl.load_workbook(tmp_path / "eu.xlsx")["Examples"]["A2:E16"] for cell in row]
    assert {cell.data_type for cell in cells if cell.value} == {"s"}
    assert {cell.number_format for cell in cells} == {"@"}


def test_csv_has_a_byte_order_mark_and_guards_formulas(tmp_path):
    write_workbook(tmp_path / "eu.csv", workbook_of(FORMULA_LIKE))
    content = (tmp_path / "eu.csv").read_bytes()
    assert content.startswith(b"\xef\xbb\xbf")
    assert [line[3] for line in csv.reader(io.StringIO(content.decode()))][-5:] == [f"'{t}" for t in FORMULA_LIKE]


@pytest.mark.parametrize("delimiter", ",;\t")
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "cp1252", "utf-16"])
def test_csv_reads_the_same_however_it_was_saved(tmp_path, encoding, delimiter):
    assert read_workbook(save(tmp_path / "eu.csv", lines_of(PLAIN), encoding, delimiter)) == PLAIN


@pytest.mark.parametrize(
    "text", ["ñ", "É", "¿¡«Ü»!? ½", "🏊🏊🏊", "مسبح؟", "游泳池", "สระว่ายน้ำ", "ΩЖאक", "a\u200b\u00a0b"]
)
@pytest.mark.parametrize("rows", [1, 200])
def test_utf_8_with_no_mark_is_never_taken_for_windows_1252(tmp_path, text, rows):
    for workbook in workbook_of([text] * rows), workbook_of(["abc"] * rows + [text]):
        assert read_workbook(save(tmp_path / "eu.csv", lines_of(workbook))) == workbook


@both_kinds
def test_an_untidy_sheet_reads_like_a_clean_one(tmp_path, suffix):
    header = ["Notas", "Source", *(f" {title.upper()}" for title in HEADER)]
    rows = [line for row in PLAIN.rows for line in (["=1+1", "mía", *row.cells[:5]], [])]
    workbook = read_workbook(save(tmp_path / f"eu{suffix}", [["Traducción; enero"], [], header, *rows, ["fin"]]))
    assert workbook == PLAIN
    assert workbook.rows[1].place.endswith("row 6")


@pytest.mark.parametrize(
    ("value", "kind"),
    [("=1/2", "a formula"), (datetime.date(2026, 2, 1), "a date"), (7, "a number"), (True, "a truth")],
)
def test_a_cell_that_is_no_longer_text_is_a_fault(tmp_path, value, kind):
    path = save(tmp_path / "eu.xlsx", [*lines_of(PLAIN), ["ex-000000000009", "", "", "1/2", value]])
    (fault,) = read_workbook(path).faults
    assert fault.startswith(f"{path}, sheet Sheet, row 6: the translation cell is not text but {kind}")


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("id (v3),source (es),translation (eu)", "this workbook is v3"),
        ("id,source,translation", "no longer names the languages"),
        ("id,source (es),translation (eu),translation (eu)", "two columns"),
        ("ex-000000000001,hola,kaixo", "row 1 has no header above it"),
        ("text,intent", "has no header row"),
        ("", "has no header row"),
        ('id,source (es),translation (eu)\nex-1,a,"b\nex-2,c,d', "row 2: this is not valid CSV"),
    ],
)
def test_a_file_that_cannot_be_understood_is_refused(tmp_path, content, message):
    (tmp_path / "eu.csv").write_text(content)
    with pytest.raises(UserError, match=message):
        read_workbook(tmp_path / "eu.csv")


def test_an_unquoted_comma_does_not_cut_a_translation_short(tmp_path):
    (tmp_path / "eu.csv").write_text("id,source (es),translation (eu)\nex-1,hola,kaixo, egun on")
    assert "row 2: it has more cells than the header" in read_workbook(tmp_path / "eu.csv").faults[0]


@both_kinds
def test_a_review_comes_back_identical_and_one_of_format_1_still_opens(tmp_path, suffix):
    write_layout(path := tmp_path / f"review{suffix}", review_layout(REVIEW, {"plazas": "=1+1"}, {"city": "Getxo"}))
    for each in (path, *(Path(__file__).with_name(f"format_{n}_review{suffix}") for n in (1, 2))):
        assert read_workbook(each) == Workbook("", "", [], REVIEW)


@both_kinds
def test_an_untidy_review_reads_like_a_clean_one(tmp_path, suffix):
    header = ["Source", "ID (v1)", " Language", "MESSAGE", "Intent", "Checked?"]
    lines = [["Revisión"], header, [], *(["chat", *row.cells[:5]] for row in REVIEW), ["fin"]]
    if suffix == ".xlsx":
        lines[4][3] = "'=precio"  # as a spreadsheet keeps the guard of our CSV
    assert read_workbook(save(tmp_path / f"review{suffix}", lines, "cp1252", ";")).messages == REVIEW


@pytest.mark.slow
@pytest.mark.skipif(not shutil.which("soffice"), reason="LibreOffice is not installed")
def test_round_trip_through_libreoffice(tmp_path):
    def convert(path, kind, *options):
        profile, folder = f"-env:UserInstallation={(tmp_path / 'profile').as_uri()}", tmp_path / f"from {path.name}"
        command = ["soffice", profile, "--headless", *options, "--convert-to", kind, "--outdir", folder, path]
        subprocess.run(command, check=True, capture_output=True, timeout=120)
        return folder / f"eu.{kind}"

    for name in ("eu.xlsx", "eu.csv"):
        write_workbook(tmp_path / name, TRICKY)
    assert read_workbook(convert(convert(tmp_path / "eu.xlsx", "ods"), "xlsx")) == TRICKY
    assert read_workbook(convert(tmp_path / "eu.csv", "xlsx", "--infilter=CSV:44,34,76")) == TRICKY
