import re
from pathlib import Path

import openpyxl
import pytest

from rasa_nluxfer.core.errors import UserError
from rasa_nluxfer.core.training_data import read_nlu


def sources(project, sheet):
    return [row[3] for row in project.rows(sheet)]


def test_the_workbook_has_every_part(exported):
    exported.export("--budget 8 --test-rows 4")
    assert openpyxl.load_workbook("eu.xlsx").sheetnames == ["Instructions", "Examples", "Replies", "Glossary", "Tests"]
    examples, tests = sources(exported, "Examples"), sources(exported, "Tests")
    assert (len(examples), len(tests), len({*examples, *tests})) == (8, 4, 12)
    assert len({row[1] for row in exported.rows("Tests")}) == 4
    assert len(sources(exported, "Replies")) == 11
    assert {"Ver plazas", "Abrimos de 8 a 22.", "Reservado: {sport}.\nGracias."} < set(sources(exported, "Replies"))
    glossary = {row[3]: row[2] for row in exported.rows("Glossary")}
    assert glossary.keys() == {"tenis", "natación", "pádel", "Getxo", "Tolosa", "San Sebastián"}
    assert glossary["natación"] == "Also: nadar"


def test_marks_need_no_json(exported):
    assert "cámbiame de [Tolosa](city from) a [San Sebastián](city to)" in sources(exported, "Examples")
    assert "pista de [pádel](sport #1) o de [tenis](sport #2) para hoy" in sources(exported, "Examples")


def test_names_numbers_and_long_tables_stay_out_of_the_glossary(spanish):
    table = "".join(f"    - Calle {chr(97 + n % 26) * (1 + n // 26)}\n" for n in range(60))
    examples = "    - soy [Ane](name), socia [1234](card)\n    - soy [Jon](name), de [Calle a](street)\n"
    Path("data/more.yml").write_text(
        f"nlu:\n- intent: a\n  examples: |\n{examples}- lookup: street\n  examples: |\n{table}"
    )
    assert "Before importing, run: rasa-nluxfer init --languages es eu" in spanish.export()
    assert len(spanish.rows("Glossary")) == 6


def test_a_second_round_continues_the_first(exported):
    exported.export("--budget 6 --test-rows 2")
    plain = [source for source in sources(exported, "Examples") if "[" not in source]
    prompts = sources(exported, "Tests")
    sentences = {source: f"esaldia {number}" for number, source in enumerate(plain + prompts)}
    exported.translate(sentences | {"¿Qué deporte?": "Zer kirol?", "tenis": "tenisa"})
    exported.run("import eu.xlsx")
    exported.export()
    assert len(sources(exported, "Examples")) == 19 - len(sentences)
    assert sentences.keys().isdisjoint(sources(exported, "Examples"))
    assert "tenis" not in sources(exported, "Glossary")
    assert exported.rows("Replies")[-1][3:] == ("¿Qué deporte?", "Zer kirol?")
    assert "Nothing was written" in exported.run("import eu.xlsx")


def test_with_no_budget_every_intent_gets_enough_for_check(english):
    blocks = (
        f"- intent: i{i}\n  examples: |\n" + "".join(f"    - tell me about {i} {n}\n" for n in range(5))
        for i in range(30)
    )
    Path("data/nlu.yml").write_text("nlu:\n" + "".join(blocks))
    english.run("init --languages en de --yes")
    english.run("export --to de --method random --words 0")
    rows = [row for sheet in ("Examples", "Replies") for row in english.rows(sheet, "de.xlsx")]
    english.translate({row[3]: f"erzähl mir etwas über {n}" for n, row in enumerate(rows)}, "de.xlsx")
    english.run("import de.xlsx")
    english.run("check --strict")


def test_a_short_intent_asks_for_native_wordings_in_a_few_rows(exported):
    ways = "".join(f"    - {way}\n" for way in ("sí", "vale", "claro", "de acuerdo", "eso es", "por supuesto que sí"))
    Path("data/more.yml").write_text(f"nlu:\n- intent: afirmar\n  examples: |\n{ways}", "utf-8")
    exported.export()
    asking = [row[1] for row in exported.rows("Examples") if "really say" in (row[2] or "")]
    assert sorted(asking) == ["afirmar"] * 3 + ["saludar"] * 3
    assert [row[1] for row in exported.rows("Examples")].count("afirmar") == 3


def test_the_instructions_fit_the_language_and_placeholders_have_samples(exported):
    exported.export(to="de")
    instructions = " ".join(text for _, text in exported.rows("Instructions", "de.xlsx"))
    assert "Sie or du" in instructions and ")ko" not in instructions
    notes = {row[2] for row in exported.rows("Replies", "de.xlsx")}
    assert {"{plazas} may be “3”", "{sport} may be “tenis”"} < notes


@pytest.mark.slow
def test_the_glossary_has_no_typos_brands_or_function_words(english):
    intents = {
        "send": ["transfer money to my mum", "please transfer it with paypal", "transfer the rent", "trasnfer it"],
        "spent": [f"what did I spend at [{shop}](shop)" for shop in ("starbucks", "Walmart", "nike")] * 2,
        "balance": [f"{a} my [savings](account) balance" for a in ("show", "what is", "check", "tell me")],
        "branch": ["a branch in [Munich](city)", "any [Munich](city) branch", "branch for [savngs](account)"],
    }
    blocks = (f"- intent: {i}\n  examples: |\n" + "".join(f"    - {t}\n" for t in ts) for i, ts in intents.items())
    Path("data/nlu.yml").write_text("nlu:\n" + "".join(blocks))
    english.run("export --to de --method class")
    terms = {row[3] for row in english.rows("Glossary", "de.xlsx")}
    assert {"savings", "Munich", "transfer", "balance", "spend"} < terms
    assert terms.isdisjoint({"starbucks", "Walmart", "nike", "paypal", "trasnfer", "savngs", "my", "the", "at", "what"})


def test_words_that_the_model_relies_on_reach_the_glossary(exported, tiny_encoder):
    exported.export(f"--method coverage --words 5 --model {tiny_encoder}")
    words = [row[3] for row in exported.rows("Glossary") if row[1] == "common word"]
    known = re.findall(r"\w+", " ".join(example.text for example in read_nlu().examples))
    assert len(words) == 5 and set(words) < set(known)
    exported.translate({max(words, key=len): "hitza"})
    exported.run("import eu.xlsx")
    assert exported.yaml("glossary.yml")["terms"][0]["translations"] == ["hitza"]
    assert not Path("data/nlu_eu.yml").exists()


def test_what_import_would_refuse_shows_before_the_encoder_loads(exported):
    command = "export --to eu --force --model nowhere"
    assert "Rasa would train on data/tests" in exported.refused(f"{command} --tests data/tests")
    Path("data/nlu_eu.yml").mkdir()
    assert "data/nlu_eu.yml" in exported.refused(command)


@pytest.mark.parametrize("most_tried", [3, 2_000])
def test_a_row_that_no_translation_could_pass_is_left_out_and_named(exported, monkeypatch, most_tried):
    monkeypatch.setattr("rasa_nluxfer.workbook.exporting.MOST_TRIED", most_tried)
    Path("data/more.yml").write_text("nlu:\n- intent: saludar\n  examples: |\n    - hola [a] (b)\n")
    assert "Left out “hola [a] (b)” of saludar" in exported.export()
    assert "hola [a] (b)" not in sources(exported, "Examples")


def test_oddities_of_the_bots_own_text_are_not_taken_for_damage(exported):
    Path("data/more.yml").write_text("nlu:\n- intent: saludar\n  examples: |\n    - quÃ© tal?amigo\n", "utf-8")
    exported.export()
    exported.translate({"quÃ© tal?amigo": "zer moduz"})
    assert "data/nlu_eu.yml" in exported.run("import eu.xlsx")


def test_it_reads_with_the_bots_encoder(exported, monkeypatch):
    def refuse(options):
        raise UserError(f"asked for {options.layers} layers")

    config = re.sub(r"( *)- name: \S*MultilingualEncoder\n", r"\g<0>\1  layers: 3\n", exported.text("config.yml"))
    Path("config.yml").write_text(config)
    for module, options in ("selection.coverage", ""), ("workbook.glossary_rows", "--method class"):
        monkeypatch.setattr(f"rasa_nluxfer.{module}.load_encoder", refuse)
        assert "asked for 3 layers" in exported.refused(f"export --to eu --force --budget 5 {options}")


def test_it_never_replaces_a_translators_file_unasked(exported):
    assert "may hold someone's work" in exported.refused("export --to eu")


def test_bad_options_are_refused_before_the_encoder_loads(exported):
    assert ".xlsx or .csv" in exported.refused("export --to eu --out eu.ods --model nowhere")
    assert "main language" in exported.refused("export --to es --model nowhere")
