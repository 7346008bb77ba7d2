import re
from pathlib import Path

import openpyxl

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


def test_words_that_the_model_relies_on_reach_the_glossary(exported, tiny_encoder):
    exported.export(f"--method coverage --words 5 --model {tiny_encoder}")
    words = [row[3] for row in exported.rows("Glossary") if row[1] == "common word"]
    known = re.findall(r"\w+", " ".join(example.text for example in read_nlu().examples))
    assert len(words) == 5 and set(words) < set(known)
    exported.translate({words[0]: "hitza"})
    exported.run("import eu.xlsx")
    assert exported.yaml("glossary.yml")["terms"][0]["translations"] == ["hitza"]
    assert not Path("data/nlu_eu.yml").exists()


def test_what_import_would_refuse_shows_before_the_encoder_loads(exported):
    command = "export --to eu --force --model nowhere"
    assert "Rasa would train on data/tests" in exported.refused(f"{command} --tests data/tests")
    Path("data/nlu_eu.yml").mkdir()
    assert "data/nlu_eu.yml" in exported.refused(command)


def test_a_row_that_no_translation_could_pass_is_left_out_and_named(exported):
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
    for module, options in ("selection.coverage", ""), ("augmentation.glossary", "--method class"):
        monkeypatch.setattr(f"rasa_nluxfer.{module}.load_encoder", refuse)
        assert "asked for 3 layers" in exported.refused(f"export --to eu --force --budget 5 {options}")


def test_it_never_replaces_a_translators_file_unasked(exported):
    assert "may hold someone's work" in exported.refused("export --to eu")


def test_bad_options_are_refused_before_the_encoder_loads(exported):
    assert ".xlsx or .csv" in exported.refused("export --to eu --out eu.ods --model nowhere")
    assert "main language" in exported.refused("export --to es --model nowhere")
