"""Text reads as it was typed, or is refused with the encoding's name. The sentences are model-written."""

import csv

import openpyxl
import pytest

from rasa_nluxfer.core.errors import UserError
from rasa_nluxfer.review.sources import read_lines
from rasa_nluxfer.workbook.encodings import damage, has_lost_letters
from rasa_nluxfer.workbook.files import read_workbook

WESTERN = [
    ("es", "¿Abrís mañana?"),
    ("es", "buen día"),
    ("fr", "où est l’école"),
    ("de", "schöne Grüße"),
    ("pt", "não há vagas"),
    ("it", "perché no"),
    ("sv", "när öppnar ni"),
    ("en", "don’t be late"),
]
OTHERS = [
    ("ru", "где мой заказ", "Windows-1251"),
    ("ru", "где мой заказ", "KOI8-R"),
    ("pl", "jeden dzień", "Windows-1250"),
    ("cs", "děkuji", "Windows-1250"),
    ("hu", "első nap", "Windows-1250"),
    ("el", "καλημέρα", "Windows-1253"),
    ("tr", "teşekkürler", "Windows-1254"),
    ("he", "בוקר טוב", "Windows-1255"),
    ("ar", "صباح الخير", "Windows-1256"),
    ("lt", "ačiū", "Windows-1257"),
    ("vi", "đi chơi", "Windows-1258"),
    ("th", "สวัสดีครับ", "CP874"),
    ("ja", "予約したいです", "CP932"),
    ("ko", "안녕하세요", "CP949"),
    ("zh", "我想订一个房间", "GBK"),
    ("zh-tw", "我想訂一個房間", "Big5"),
    *((language, text, "Mac Roman") for language, text in WESTERN),
]
every_kind = pytest.mark.parametrize("suffix", [".txt", ".csv", ".xlsx"])


@pytest.fixture
def read(tmp_path):
    """Saves one text with nothing else outside ASCII, and reads it back."""

    def save_and_read(suffix, language, text, encoding="utf-8"):
        path = tmp_path / f"file{suffix}"
        lines = [["id (v1)", "source (en)", f"translation ({language})"], [f"ex-{0:012}", "hello", text]]
        if suffix == ".txt":
            path.write_bytes(text.encode(encoding, "replace"))
            return "\n".join(read_lines(path, ["en", language]))
        if suffix == ".csv":
            with path.open("w", encoding=encoding, newline="") as stream:
                csv.writer(stream).writerows(lines)
        else:
            book = openpyxl.Workbook()
            for line in lines:
                book.active.append(line)
            book.save(path)
        (row,) = read_workbook(path).rows
        if fault := damage(row.translation, row.source, [language]):
            raise UserError(fault)
        return row.translation

    return save_and_read


@pytest.mark.parametrize("suffix", [".txt", ".csv"])
@pytest.mark.parametrize(("language", "text"), WESTERN)
def test_windows_1252_serves_western_languages(read, suffix, language, text):
    assert read(suffix, language, text, "cp1252") == text


@pytest.mark.parametrize("suffix", [".txt", ".csv"])
@pytest.mark.parametrize(("language", "text", "encoding"), OTHERS)
def test_another_code_page_is_named(read, suffix, language, text, encoding):
    with pytest.raises(UserError, match=f"{encoding}.*UTF-8"):
        read(suffix, language, text, encoding)


@every_kind
@pytest.mark.parametrize(("language", "text"), [*dict.fromkeys(case[:2] for case in OTHERS), ("en", "ok 👍")])
def test_utf_8_is_read_unless_it_was_opened_as_windows_1252_and_saved(read, suffix, language, text):
    assert read(suffix, language, text) == text
    shown = "".join(bytes([byte]).decode("cp1252", "ignore") or chr(byte) for byte in text.encode())
    with pytest.raises(UserError, match="UTF-8 that was opened as Windows-1252"):
        read(suffix, language, shown)


@every_kind
def test_a_code_page_that_was_opened_as_windows_1252_and_saved_is_named(read, suffix):
    with pytest.raises(UserError, match=r"Windows-1251.* that was opened as Windows-1252"):
        read(suffix, "ru", "где мой заказ".encode("cp1251").decode("cp1252"))


def test_a_code_page_of_none_of_the_bots_languages_is_refused(read):
    with pytest.raises(UserError, match="UTF-8"):
        read(".txt", "es", "где мой заказ", "cp1251")


def test_a_western_code_page_may_have_dropped_accents_without_a_trace(read):
    with pytest.raises(UserError, match="may have lost Polish letters"):
        read(".csv", "pl", "pózniej", "cp1252")


@pytest.mark.parametrize(
    "text", ["ma?ana", "?wietnie", "jeden dzie? temu", "Cze??, Aniu", "Cze??", "???? ???", "[??](city)"]
)
def test_letters_lost_as_question_marks_are_noticed(text):
    assert has_lost_letters(text, "some words", ["es", "pl"])


@pytest.mark.parametrize(
    "text",
    [
        "jak leci?",
        "¿qué? ¿cómo?",
        "Serio?? Tak.",
        "ça va ?",
        "cześć? jak leci",
        "ok?Gracias",
        "在吗?我想订房",
        "example.org/a?b=1",
    ],
)
def test_real_question_marks_pass(text):
    assert not has_lost_letters(text, "some words", ["es", "pl"])


def test_users_question_marks_are_suspect_only_in_a_file_that_may_have_lost_letters(read):
    assert read(".txt", "es", "hola?abrís? gracias", "cp1252") == "hola?abrís? gracias"
    assert read(".txt", "en", "open?thanks") == "open?thanks"
    assert read(".txt", "pl", "are you open? thanks\n???") == "are you open? thanks\n???"
    with pytest.raises(UserError, match="line 2 has lost letters"):
        read(".txt", "pl", "który\njeden dzień temu", "cp1252")
