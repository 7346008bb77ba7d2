import re
import subprocess
import sys
from pathlib import Path

import pytest

from rasa_nluxfer.bot.bot import main_language_of
from rasa_nluxfer.core.yaml_file import YamlFile, dump_yaml

GENERAL, EXAMPLES = "domain/general.yml", "data/nlu/examples.yml"
IN_BASQUE = "      condition: [{type: slot, name: language, value: eu}]\n"


@pytest.fixture
def finished(exported):
    rows = [row for sheet in ("Examples", "Replies") for row in exported.rows(sheet)]
    exported.translate({row[3]: f"eu {row[3]}" for row in rows})
    exported.run("import eu.xlsx")
    return exported


def test_a_finished_bot_passes_and_few_examples_only_warn(finished):
    assert "eu: examples 19, faults 0, warnings 0" in finished.run("check --strict")
    assert "saludar has 3 in `eu`" in finished.run("check --min-examples 4")
    finished.run("check --min-examples 4 --strict", status=1)


def test_the_next_step_names_what_rasa_would_not_find(finished):
    assert finished.run("check").endswith("Next: rasa train --domain domain\n")


def test_the_example_bot_passes(in_folder):
    assert "No faults" in in_folder(Path(__file__).parents[2] / "example_bot").run("check")


def test_missing_replies_and_examples_name_the_file_and_the_language(exported):
    output = exported.run("check", status=1)
    assert "(missing reply) domain/reserva.yml, line 28: utter_ask_sport has no variation for `eu`" in output
    assert "utter_cambiar has no variation for `eu` when the channel is slack" in output
    assert "(no examples) data/nlu/faq.yml, line 8: faq/horario has no example in `eu`" in output
    assert "Next: rasa-nluxfer export --to eu" in output


def test_replies_written_by_hand_are_checked_for_placeholders_and_buttons(exported):
    exported.edit(GENERAL, "  utter_plazas:\n", '  utter_plazas:\n    - text: "Leku libreak: {lekuak}"\n' + IN_BASQUE)
    one_button = "    - text: Kaixo\n      buttons: [{title: Lekuak, payload: /plazas}]\n"
    exported.edit(GENERAL, "  utter_saludar:\n", f"  utter_saludar:\n{one_button}{IN_BASQUE}")
    output = exported.run("check", status=1)
    assert "utter_plazas: {plazas} missing, {lekuak} unknown" in output
    assert "utter_saludar: “Reservar” is not translated" in output
    assert "Ver plazas" not in output


@pytest.mark.parametrize(
    ("path", "old", "new", "expected"),
    [
        (EXAMPLES, "buenos días", "muy buenos días", "translates “buenos días”, which is now “muy buenos días”"),
        (EXAMPLES, "      - hola\n", "", "“eu hola” translates “hola”, which is gone"),
        (EXAMPLES, "de [Getxo](city)?", "de Getxo?", "which is now “¿quedan plazas en la piscina de Getxo?”"),
        (
            EXAMPLES,
            "      - hola\n",
            "      - hola\n      - ¡Dime los precios!\n",
            "is under faq/precio, and under saludar",
        ),
        (EXAMPLES, "language: es", "language: spa", "`spa` is not one of the bot's languages"),
        (GENERAL, "    - text: Te cambio de centro.\n", "", "utter_cambiar: its source is gone"),
        (GENERAL, "payload: /plazas", "payload: /faq", "a button sends /plazas, which no button of the source does"),
        ("config.yml", "pipeline:\n", "pipeline:\n  - name: FallbackClassifier\n", "FallbackClassifier comes before"),
        (EXAMPLES, "de [Getxo](city)?", 'de [Getxo][{"entity": "city"}, {"entity": "club"}]?', "overlaps club"),
        (EXAMPLES, "de [Getxo](city)?", "de [Getxo(city)?", "warning (broken annotation) data/nlu/examples.yml"),
        (EXAMPLES, "nlu:\n", "nlu:\n  - regex: code\n    examples: |\n      - (a\n", "The regex code has a pattern"),
        ("domain/reserva.yml", "  language:", "  idioma:", "Run: rasa-nluxfer init --languages es eu"),
    ],
)
def test_each_fault_fails_the_check(finished, path, old, new, expected):
    finished.edit(path, old, new)
    assert expected in finished.run("check", status=1)


def test_a_test_sentence_in_training_is_a_fault(finished):
    Path("tests").mkdir()
    Path("tests/nlu.yml").write_text("nlu:\n- intent: saludar\n  examples: |\n    - Hola.\n")
    assert "tests/nlu.yml, line 4: “Hola.” is also trained on" in finished.run("check", status=1)


def test_a_test_sentence_among_machine_translations_is_a_warning(finished):
    Path("tests").mkdir()
    Path("tests/nlu.yml").write_text("nlu:\n- intent: saludar\n  examples: |\n    - Kaixo!\n")
    Path("translations.jsonl").write_text(
        '{"from": "es", "to": "eu", "text": "hola", "translations": ["kaixo"], "by": "a"}'
    )
    finished.edit("config.yml", "pipeline:\n", "pipeline:\n  - name: rasa_nluxfer.BackTranslationAugmenter\n")
    assert "“Kaixo!” is also a translation in translations.jsonl" in finished.run("check")


def test_help_loads_no_heavy_library():
    heavy = "{'rasa', 'numpy', 'torch', 'openpyxl'} & set(sys.modules)"
    code = (
        f"import sys; from rasa_nluxfer.cli.main import main; main(['--help'], standalone_mode=False); print({heavy})"
    )
    output = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True).stdout
    assert "export" in output and output.endswith("set()\n")


def test_the_slot_decides_the_main_language_and_a_detector_that_disagrees_is_named(finished):
    finished.edit("config.yml", "      - es\n      - eu\n", "      - eu\n      - es\n")
    assert "must start with the main language. Run: rasa-nluxfer init --languages es eu" in finished.run("check")
    assert main_language_of(YamlFile.read(Path("config.yml"))) == "es"
    finished.run("init --languages eu es --yes")
    finished.run("check --strict")


def test_a_language_that_training_could_not_detect_is_a_fault(english):
    english.run("init --languages en gl --yes")
    assert "(cannot train) config.yml: Not all of the languages are built in" in english.run("check", status=1)


def test_norwegian_survives_a_tool_that_reads_yaml_1_1(english):
    english.run("init --languages en no --yes")
    before = english.run("check", status=1)
    english.edit("config.yml", '"no"', "false")
    assert english.run("check", status=1) == before


def test_an_example_in_another_language_is_a_note(finished):
    finished.edit(EXAMPLES, "      - hola\n", "      - hola\n      - egun on, zer moduz zaude gaur\n")
    assert "“egun on, zer moduz zaude gaur” looks like `eu`" in finished.run("check --strict")


def test_one_stray_word_is_found_by_the_other_languages_examples(english):
    english.run("init --languages en it --yes")
    english.edit("data/nlu.yml", "    - I would", "    - ciao\n    - I would")
    Path("data/it.yml").write_text("nlu:\n- intent: book\n  metadata: {language: it}\n  examples: '- ciao a tutti'\n")
    assert re.findall("“(.*)” looks like `it`", english.run("check", status=1)) == ["ciao"]


def test_a_broken_link_is_a_fault_and_another_address_a_warning(exported):
    source = "  utter_web:\n    - text: Mira [la web](https://a.org/es)\n"
    exported.edit(
        GENERAL, "responses:\n", f"responses:\n{source}    - text: Ikusi [hau] (https://a.org/eu)\n{IN_BASQUE}"
    )
    output = exported.run("check", status=1)
    assert "fault (broken link)" in output and "warning (other address)" in output


def test_text_that_the_workbook_cannot_reach_is_listed_until_it_is_translated(finished):
    card = "    - custom: {card: {name: %s}}\n"
    finished.edit(GENERAL, "responses:\n", "responses:\n  utter_card:\n" + card % "Abono de verano")
    assert "utter_card: “Abono de verano” gets no row" in finished.run("check --strict", status=1)
    finished.edit(GENERAL, "  utter_card:\n", "  utter_card:\n" + card % "Udako abonua" + IN_BASQUE)
    finished.run("check --strict")


def test_a_caption_that_an_earlier_import_only_copied_is_missing(finished):
    data = finished.yaml(GENERAL)
    for variation in data["responses"]["utter_plazas"]:
        variation["custom"] = {"caption": "La piscina"}
    Path(GENERAL).write_text(dump_yaml(data), encoding="utf-8")
    assert "“La piscina” is not translated" in finished.run("check", status=1)
    finished.export()
    finished.translate({"La piscina": "Igerilekua"})
    finished.run("import eu.xlsx")
    assert finished.yaml(GENERAL)["responses"]["utter_plazas"][-1]["custom"] == {"caption": "Igerilekua"}


def test_texts_of_actions_and_of_rasa_itself_are_listed(finished):
    Path("actions.py").write_text('def run(dispatcher):\n    dispatcher.utter_message("Ya está")\n', encoding="utf-8")
    Path("data/fallback.yml").write_text("rules:\n- rule: a\n  steps:\n  - action: action_two_stage_fallback\n")
    output = finished.run("check")
    assert "actions.py, line 2: “Ya está” is sent in every language" in output
    assert "data/fallback.yml, line 4: Rasa asks “Did you mean" in output
    Path("domain/own.yml").write_text("actions: [action_default_ask_affirmation]\n")
    assert "Did you mean" not in finished.run("check")
