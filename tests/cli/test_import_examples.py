from pathlib import Path

import openpyxl
import pytest
from rasa.shared.nlu.training_data.loading import load_data

from rasa_nluxfer.core.examples import Example, Span
from rasa_nluxfer.core.glossary import read_glossary
from rasa_nluxfer.core.training_data import read_nlu

IMPORT = "import eu.xlsx"
EXAMPLES, BASQUE = "data/nlu/examples.yml", "data/nlu_eu.yml"
POOL = "¿quedan plazas en la piscina de [Getxo](city)?"
MOVE = "cámbiame de [Tolosa](city from) a [San Sebastián](city to)"
TENNIS = "quiero reservar una pista de [tenis](sport)"
SWIM = "resérvame una calle de [natación](sport)"


def basque(path="data"):
    return [example for example in read_nlu(Path(path)).examples if example.language == "eu"]


def edit_sheet(change, sheet="Examples"):
    book = openpyxl.load_workbook("eu.xlsx")
    change(book[sheet])
    book.save("eu.xlsx")


def test_roles_and_values_follow_their_marks_in_any_order(exported):
    exported.translate({MOVE: "[Donostia](city to)ra, [Tolosa] (City From)tik"})
    exported.run(IMPORT)
    spans = Span(0, 8, "city", "San Sebastián", "to"), Span(12, 18, "city", None, "from")
    source = Example("cámbiame de Tolosa a San Sebastián", "cambiar").id
    assert basque() == [Example("Donostiara, Tolosatik", "cambiar", spans, "eu", source)]
    assert load_data(BASQUE).entity_synonyms == {"Donostia": "San Sebastián"}


def test_a_translated_entity_gets_the_value_that_actions_know(exported):
    both = "pista de [pádel](sport #1) o de [tenis](sport #2) para hoy"
    exported.translate({SWIM: "[igeriketa](sport) kalea", both: "[tenisa](sport #2) edo [padela](sport #1) gaur"})
    exported.run(IMPORT)
    assert load_data(BASQUE).entity_synonyms == {"igeriketa": "swimming", "tenisa": "tenis", "padela": "pádel"}


def test_a_swapped_name_never_becomes_a_synonym(exported):
    exported.translate({POOL: "[Tolosa](city)n lekurik?"})
    assert "“Tolosa” stands for the value “Tolosa” already, so it cannot also give “Getxo”" in exported.refused(IMPORT)


@pytest.mark.parametrize(
    "translations",
    [
        {TENNIS: "[Pádel](sport) pista"},  # another value
        {TENNIS: "[NADAR](sport) pista"},  # another value's synonym
        {TENNIS: "[getxo](sport) pista"},  # a value of another entity
        {"pádel": "padela; Tenis"},
        {"pádel": "erraketa", TENNIS: "[erraketa](sport) pista"},  # one new word for two values
    ],
)
def test_a_word_that_means_another_value_is_refused(exported, translations):
    exported.translate(translations)
    assert "Use another word or a longer phrase" in exported.refused(IMPORT)


def test_a_word_keeps_its_meaning_in_a_third_language_and_in_a_slot(exported):
    block = "nlu:\n- intent: reservar\n  metadata: {language: fr}\n  examples: |\n    - du [volant](sport)\n"
    Path("data/fr.yml").write_text(block)
    Path("domain/size.yml").write_text("slots:\n  size: {type: categorical, values: [mini], mappings: []}\n")
    exported.translate({"tenis": "Volant", "pádel": "mini"})
    assert "Faults to fix first: 2" in exported.refused(IMPORT)


def test_the_glossary_gives_synonyms_and_lookup_entries_and_can_be_corrected(exported):
    exported.translate({"natación": "igeriketa; igeri", "San Sebastián": "Donosti"})
    exported.run(IMPORT)
    exported.translate({"San Sebastián": "Donostia"})
    exported.run(IMPORT)
    data = read_nlu(Path())
    added = {"igeriketa": "swimming", "igeri": "swimming", "Donostia": "San Sebastián"}
    assert data.synonyms == {"natación": "swimming", "nadar": "swimming", **added}
    assert data.lookups["city"] == ["Getxo", "San Sebastián", "Tolosa", "Donostia"]
    assert read_glossary()["eu"]["natación"] == ["igeriketa", "igeri"]


def test_importing_twice_changes_nothing(exported):
    exported.translate(
        {SWIM: "[igeri](sport) kalea", "natación": "igeriketa", "Reservar": "Erreserbatu", "hola": "kaixo"}
    )
    exported.run(IMPORT)
    before = exported.files()
    assert "Nothing was written" in exported.run(IMPORT)
    assert exported.files() == before


def test_each_line_of_a_cell_is_an_example_and_follows_the_cell(exported):
    exported.translate({"hola": "kaixo\r\n\n- aupa\nepa\nkaixo"})
    exported.run(IMPORT)
    assert [example.text for example in basque()] == ["kaixo", "aupa", "epa"]
    assert "Nothing was written" in exported.run(IMPORT)
    exported.translate({"hola": "iepa\nkaixo"})
    assert "“epa” has left the cell" in exported.run(IMPORT)
    assert [example.text for example in basque()] == ["kaixo", "iepa"]
    exported.edit(BASQUE, "iepa", "ieup")
    exported.translate({"hola": "kaixo"})
    assert "kept “ieup”" in exported.run(IMPORT)


def test_every_line_of_an_outdated_translation_is_replaced(exported):
    exported.translate({"quiero cambiar de centro": "zentroz aldatu\naldatu nahi dut"})
    exported.run(IMPORT)
    exported.edit(EXAMPLES, "quiero cambiar de centro", "quiero cambiar de centro ya")
    exported.edit(BASQUE, "aldatu nahi dut", "aldatu nahi nuke")
    exported.export("--budget 0")
    exported.translate({"quiero cambiar de centro ya": "orain aldatu"})
    exported.run(IMPORT)
    assert [example.text for example in basque()] == ["orain aldatu"]


def test_in_format_1_a_cell_is_still_one_example(exported):
    exported.export("--out eu.csv")
    exported.edit("eu.csv", "id (v2)", "id (v1)")
    exported.edit("eu.csv", '"hola",""', '"hola","kaixo\nlagun"')
    assert "all the lines of a cell are one example" in exported.run("import eu.csv")
    assert [example.text.split() for example in basque()] == [["kaixo", "lagun"]]


@pytest.mark.parametrize(("cell", "warns"), [("kaixo; aupa", True), ("kaixo / aupa", True), ("τι κάνεις;", False)])
def test_a_list_on_one_line_gets_a_warning(exported, cell, warns):
    exported.translate({"hola": cell})
    assert ("put each on a line of its own" in exported.run(IMPORT)) == warns


def test_a_translator_can_add_rows(exported):
    exported.export("--budget 9")
    edit_sheet(lambda sheet: sheet.append([None, "Reservar", None, None, "[igeri](sport = nadar) nahi\npista bat"]))
    edit_sheet(lambda sheet: sheet.append([None, "plazas", None, None, "lekurik bai?"]), "Tests")
    exported.run(IMPORT)
    added = [(example.intent, example.text, example.spans) for example in basque()]
    assert added == [("reservar", "igeri nahi", (Span(0, 5, "sport", "swimming"),)), ("reservar", "pista bat", ())]
    assert [test.text for test in basque("tests")] == ["lekurik bai?"]
    exported.edit(BASQUE, "pista bat", "pista bat nahi dut")
    assert "Nothing was written" in exported.run(IMPORT)
    edit_sheet(lambda sheet: sheet.append([None, "resevar", None, None, "beste bat"]))
    assert "no intent “resevar”. Write reservar" in exported.refused(IMPORT)


def test_a_translation_may_lack_an_entity_until_it_is_marked(exported):
    exported.translate({SWIM: "igerilekuko kalea"})
    assert "lacks (sport), so it teaches only its intent" in exported.run(IMPORT)
    assert [(example.spans, example.spans_known) for example in basque()] == [((), False)]
    exported.translate({SWIM: "[igeri](sport) kalea"})
    exported.run(IMPORT)
    assert [example.spans_known for example in basque()] == [True]


def test_a_dry_run_shows_the_changes_only(exported):
    exported.translate({"hola": "kaixo"})
    before = exported.files()
    assert "+  - text: kaixo" in exported.run(f"{IMPORT} --dry-run")
    assert exported.files() == before


def test_corrections_replace_but_later_edits_stay(exported):
    exported.translate({"hola": "kaxo"})
    exported.run(IMPORT)
    exported.translate({"hola": "kaixo"})
    assert "“kaixo” replaces “kaxo”" in exported.run(IMPORT)
    exported.edit(BASQUE, "kaixo", "aupa")
    assert "kept “aupa”, a later edit" in exported.run(IMPORT)
    exported.translate({"hola": "epa"})
    assert "the workbook has “epa”, but someone wrote “aupa” in data/nlu_eu.yml" in exported.refused(IMPORT)
    exported.run(f"{IMPORT} --overwrite")
    assert [example.text for example in basque()] == ["epa"]


def test_a_translation_that_someone_moved_to_another_intent_stays_there(exported):
    exported.translate({"hola": "kaixo"})
    exported.run(IMPORT)
    exported.edit(BASQUE, "saludar", "plazas")
    assert "kept under plazas" in exported.run(IMPORT)
    assert [example.intent for example in basque()] == ["plazas"]


def test_a_translation_follows_its_source_to_another_intent(exported):
    exported.translate({"buenos días": "egun on"})
    exported.run(IMPORT)
    exported.edit(EXAMPLES, "      - buenos días\n", "")
    exported.edit(EXAMPLES, "      - ¿hay sitio", "      - buenos días\n      - ¿hay sitio")
    exported.run(IMPORT)
    assert [example.intent for example in basque()] == ["plazas"]


def test_sorted_rows_are_matched_by_id_and_a_blank_one_is_listed(exported):
    plain = [row for row in exported.rows("Examples") if "[" not in row[3]][:9]

    def sort(sheet):
        sheet.delete_rows(2, 99)
        for number, row in enumerate(sorted(plain), 2):
            sheet.append([*row[:4], None if number == 9 else f"eu {row[3]}"])

    edit_sheet(sort)
    assert "Untranslated in eu.xlsx, sheet Examples: row 9." in exported.run(IMPORT)
    texts = {example.id: example.text for example in read_nlu().examples}
    assert [example.text for example in basque()] == [f"eu {texts[example.source]}" for example in basque()]
    assert len(basque()) == 8


def test_bad_ids_are_listed_in_one_refusal(exported):
    def spoil(sheet):
        sheet["A8"], sheet["A11"] = sheet["A3"].value, "ex-0123456789ab"
        sheet.append([None, None, None, None, "nire esaldia"])

    exported.translate({"¿Qué deporte?": "Zer kirol?"})
    edit_sheet(spoil)
    output = exported.refused(IMPORT)
    assert "row 3: it shares its id with eu.xlsx, sheet Examples, row 8" in output
    assert "row 8: it shares its id with eu.xlsx, sheet Examples, row 3" in output
    assert "row 11: its id, ex-0123456789ab, is unknown" in output
    assert "row 21: it has no id" in output


def test_every_fault_is_reported_at_once_by_sheet_and_row(exported):
    faults = {
        POOL: ("[Getxo(city)ko igerilekua", "unclosed bracket"),
        TENNIS: ("tenis(sport) pista nahi dut", "no [square brackets] before (sport)"),
        SWIM: ("[igeriketa](kirola)", "(kirola) unknown"),
        "hola": ("=A1", "the translation cell is not text but a formula"),
        "buenos días": ("???? ????", "“???? ????” has lost letters"),
        "dime los precios": ("Quiero cambiar de centro.", "“Quiero cambiar de centro.” is also an example of cambiar"),
        "Plazas libres: {plazas}": ("Leku libreak: {lekuak}", "{plazas} missing, {lekuak} unknown"),
    }
    places = {source: exported.translate({source: text})[0] for source, (text, _) in faults.items()}
    exported.translate({"cuál es el horario": "zein da ordutegia"})
    output = exported.refused(IMPORT)
    assert "Faults to fix first: 7" in output
    for source, (_, cause) in faults.items():
        assert f"{places[source]}: {cause}" in output


def test_a_source_edited_after_export_is_out_of_date(exported):
    (place,) = exported.translate({"quiero cambiar de centro": "zentroz aldatu nahi dut"})
    exported.translate({"hola": "kaixo"})
    exported.edit(EXAMPLES, "quiero cambiar de centro", "no quiero cambiar de centro")
    both = "the workbook's source is “quiero cambiar de centro”, and the bot now has “no quiero cambiar de centro”"
    assert f"{place}: out of date: {both}" in exported.refused(IMPORT)
    assert both in exported.run(f"{IMPORT} --skip-outdated")
    assert [example.text for example in basque()] == ["kaixo"]


def test_a_source_edited_in_the_sheet_is_out_of_date_too(exported):
    edit_sheet(lambda sheet: [sheet.cell(7, column, "otra cosa") for column in (4, 5)])
    assert "row 7: out of date: the workbook's source is “otra cosa”, and the bot now has" in exported.refused(IMPORT)


def test_an_outdated_translation_is_exported_again_and_replaced(exported):
    exported.translate({"quiero cambiar de centro": "zentroz aldatu nahi dut"})
    exported.run(IMPORT)
    exported.edit(EXAMPLES, "quiero cambiar de centro", "quiero cambiar de centro ya")
    exported.export("--budget 0")
    (row,) = exported.rows("Examples")
    assert "zentroz aldatu nahi dut" in row[2]
    exported.translate({"quiero cambiar de centro ya": "orain zentroz aldatu nahi dut"})
    exported.run(IMPORT)
    assert [example.text for example in basque()] == ["orain zentroz aldatu nahi dut"]
    assert "out of date" not in exported.run("check", status=1)


def test_test_sentences_stay_out_of_training(exported):
    exported.export("--budget 6 --test-rows 1")
    prompt = exported.rows("Tests")[0][3]
    example = next(row[3] for row in exported.rows("Examples") if "[" not in row[3])
    exported.translate({prompt: "[Igeri](sport) egin nahi dut", "natación": "igeri"})
    exported.run(IMPORT)
    assert basque() == []
    assert [test.spans for test in basque("tests")] == [(Span(0, 5, "sport", "swimming"),)]
    exported.translate({example: "igeri egin nahi dut!"})
    assert "a test sentence must stay out of training" in exported.refused(IMPORT)
    Path("tests/nlu_eu.yml").unlink()
    assert "a test sentence must stay out of training" in exported.refused(IMPORT)
    assert "Rasa would train on data/tests" in exported.refused(f"{IMPORT} --tests data/tests")


@pytest.mark.parametrize(("encoding", "name"), [("mac_roman", "Mac Roman"), ("cp1250", "lost letters")])
def test_a_source_that_the_encoding_has_damaged_is_not_taken_for_outdated(exported, encoding, name):
    exported.export("--out eu.csv")
    text = exported.text("eu.csv").lstrip("\ufeff").replace('"¿Qué deporte?",""', '"¿Qué deporte?","Zer kirol?"')
    Path("eu.csv").write_bytes(text.encode(encoding, "replace"))
    assert name in exported.refused("import eu.csv --skip-outdated")


def test_a_bot_that_is_not_set_up_is_told_how(spanish):
    spanish.export()
    assert "First run: rasa-nluxfer init --languages es eu" in spanish.refused(IMPORT)


def test_a_third_language_written_from_right_to_left(exported):
    exported.translate({POOL: "[Getxo](city)ko igerilekua"})
    exported.run(IMPORT)
    exported.run("init --languages ar --yes")
    exported.export(to="ar")
    assert len(exported.rows("Examples", "ar.xlsx")) == 19
    assert openpyxl.load_workbook("ar.xlsx")["Examples"]["E2"].alignment.readingOrder == 2
    exported.translate({POOL: "مسبح [غيتشو]\u200e(city\u200f)؟"}, "ar.xlsx")
    exported.run("import ar.xlsx")
    assert load_data("data/nlu_ar.yml").entity_synonyms == {"غيتشو": "Getxo"}
    assert len(basque()) == 1
