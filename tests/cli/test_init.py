from pathlib import Path

import pytest
from rasa.shared.core.domain import Domain
from rasa.shared.nlu.training_data.loading import load_data

from rasa_nluxfer.core.config import PRESETS
from rasa_nluxfer.core.training_data import read_nlu
from rasa_nluxfer.core.yaml_file import dump_yaml

INIT = "init --languages es eu --yes"
OURS = ["MultilingualEncoder", "IntentClassifier", "SlotExtractor"]


def pipeline(project):
    return [step["name"].removeprefix("rasa_nluxfer.") for step in project.yaml("config.yml")["pipeline"]]


def set_pipeline(*names):
    Path("config.yml").write_text("language: es\npipeline:\n" + "".join(f"- name: {name}\n" for name in names))


def test_ours_replace_the_models_and_the_featurizers_that_only_those_used(spanish):
    spanish.run(INIT)
    rest = ["EntitySynonymMapper", "LanguageDetector", "ResponseSelector", "FallbackClassifier"]
    assert pipeline(spanish) == ["BoundedTokenizer", "CountVectorsFeaturizer", *OURS, *rest]
    steps = spanish.yaml("config.yml")["pipeline"]
    assert steps[-3]["languages"] == ["es", "eu"]
    assert steps[-2]["featurizers"] == ["words", steps[2]["alias"]]
    assert steps[-1]["threshold"] == 0.1


def test_comments_and_all_other_lines_stay(spanish):
    before = spanish.files()
    spanish.run(INIT)
    after = spanish.files()
    assert after.keys() == before.keys()
    for path, content in before.items():
        lines = iter(after[path].splitlines())
        assert all(line in lines for line in content.splitlines() if path != "config.yml" or b"#" in line), path


def test_rasa_reads_the_slot_and_the_entity_from_the_split_domain(spanish):
    spanish.run(INIT)
    domain = Domain.load("domain")
    slot = next(slot for slot in domain.slots if slot.name == "language")
    assert (slot.initial_value, slot.influence_conversation) == ("es", False)
    assert "language" in domain.entity_properties.default_ignored_entities


def test_it_shows_a_diff_and_asks(spanish):
    before = spanish.files()
    assert "-  - name: DIETClassifier" in spanish.run("init --languages es eu", status=1, typed="n\n")
    assert spanish.files() == before
    assert "Next: rasa-nluxfer export --to eu" in spanish.run("init --languages es,eu", typed="y\n")
    assert {example.language for example in read_nlu().examples} == {"es"}


def test_a_second_run_changes_nothing_and_a_third_language_only_the_detector(spanish):
    spanish.run(INIT)
    before = spanish.files()
    assert "Nothing changed" in spanish.run(INIT)
    assert spanish.files() == before
    spanish.run("init --languages ar --yes")
    assert [path for path, content in spanish.files().items() if content != before[path]] == ["config.yml"]
    assert spanish.yaml("config.yml")["pipeline"][-3]["languages"] == ["es", "eu", "ar"]


def test_a_lost_detector_is_put_back_without_a_second_slot(spanish):
    spanish.run(INIT)
    before = spanish.files()
    spanish.edit("config.yml", "  - name: rasa_nluxfer.LanguageDetector\n    languages:\n      - es\n      - eu\n", "")
    spanish.run(INIT)
    assert spanish.files() == before


def test_languages_in_the_wrong_order_do_not_mislabel_the_bot(spanish):
    assert "main language is `es`" in spanish.run("init --languages eu es --yes")
    assert {example.language for example in read_nlu().examples} == {"es"}


def test_a_language_that_cannot_be_detected_is_taken_on_trust(spanish):
    spanish.run("init --languages gl pt --yes")
    assert {example.language for example in read_nlu().examples} == {"gl"}


def test_a_bot_that_mixes_languages_is_labelled_by_example(spanish):
    basque = ["igerilekua erreserbatu nahi dut", "pista bat behar dut biharko", "erreserba egin nahiko nuke gaur"]
    line = "      - quiero hacer una reserva\n"
    spanish.edit("data/nlu/examples.yml", line, line + "".join(f"      - {text}\n" for text in basque))
    spanish.run(INIT)
    examples = read_nlu().examples
    assert [example.text for example in examples if example.language == "eu"] == basque
    assert next(example.language for example in examples if example.text == "quiero hacer una reserva") == "es"


def test_a_bot_with_its_own_language_entity_keeps_it(spanish):
    spanish.edit("domain/general.yml", "  - sport\n", "  - sport\n  - language\n")
    spanish.run(INIT)
    assert spanish.yaml("config.yml")["pipeline"][-3]["entity"] == "conversation_language"
    spanish.export()
    spanish.translate({"¿Qué deporte?": "Zer kirol?"})
    spanish.run("import eu.xlsx")
    variation = spanish.yaml("domain/reserva.yml")["responses"]["utter_ask_sport"][1]
    assert variation["condition"] == [{"type": "slot", "name": "conversation_language", "value": "eu"}]


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("", "BoundedTokenizer * EntitySynonymMapper LanguageDetector ResponseSelector FallbackClassifier"),
        (
            "SpacyNLP WhitespaceTokenizer SpacyFeaturizer CRFEntityExtractor SklearnIntentClassifier",
            "BoundedTokenizer * EntitySynonymMapper LanguageDetector",
        ),
        (
            "SpacyNLP SpacyTokenizer SpacyFeaturizer DIETClassifier DucklingEntityExtractor",
            "SpacyNLP SpacyTokenizer * EntitySynonymMapper LanguageDetector MultilingualDuckling",
        ),
        (
            "WhitespaceTokenizer DIETClassifier RegexEntityExtractor EntitySynonymMapper",
            "BoundedTokenizer RegexEntityExtractor * EntitySynonymMapper LanguageDetector",
        ),
        (
            "WhitespaceTokenizer RegexEntityExtractor EntitySynonymMapper DIETClassifier",
            "BoundedTokenizer RegexEntityExtractor * EntitySynonymMapper LanguageDetector",
        ),
        (
            "JiebaTokenizer RegexFeaturizer DIETClassifier mine.DIETClassifier",
            "JiebaTokenizer RegexFeaturizer * EntitySynonymMapper LanguageDetector mine.DIETClassifier",
        ),
    ],
)
def test_other_pipelines(spanish, before, after):
    set_pipeline(*before.split())
    spanish.run(INIT)
    assert pipeline(spanish) == after.replace("*", " ".join(OURS)).split()


@pytest.mark.parametrize(
    ("text", "nlg"), [("# none yet\n", {"type": "rasa_nluxfer.ReplyGenerator"}), ("nlg: {url: own}\n", {"url": "own"})]
)
def test_endpoints_get_our_reply_generator_unless_they_have_one(spanish, text, nlg):
    Path("endpoints.yml").write_text(text)
    spanish.run(INIT)
    assert spanish.yaml("endpoints.yml") == {"nlg": nlg}


def test_a_high_fallback_threshold_stays_with_a_note(spanish):
    assert "fallback threshold" not in spanish.run("init --languages es eu", status=1, typed="n\n")
    spanish.edit("config.yml", "threshold: 0.1", "threshold: 0.7")
    assert "The fallback threshold stays at 0.7" in spanish.run(INIT)


def test_steps_that_may_clash_with_ours_are_named(spanish):
    set_pipeline("WhitespaceTokenizer", "mine.BertClassifier", "SpacyEntityExtractor")
    output = spanish.run(INIT)
    assert "mine.BertClassifier stays" in output and "SpacyEntityExtractor still reads" in output


def test_duckling_keeps_its_options_and_check_names_a_language_that_it_lacks(spanish):
    Path("config.yml").write_text("language: es\npipeline:\n- name: DucklingEntityExtractor\n  locale: es_MX\n")
    spanish.run(INIT)
    assert spanish.yaml("config.yml")["pipeline"][-1] == {
        "name": "rasa_nluxfer.MultilingualDuckling",
        "locale": "es_MX",
    }
    output = " ".join(spanish.run("check", status=1).split())
    assert "`number` in `eu`" in output and "`time`" in output and "in `es`, so" not in output


@pytest.mark.parametrize("preset", PRESETS)
def test_a_preset_gives_its_models_whatever_was_there_before(spanish, preset):
    def models(path):
        return [step for step in spanish.yaml(path)["pipeline"] if step["name"].endswith(tuple(OURS[1:]))]

    for other in [*PRESETS, preset]:
        spanish.run(f"{INIT} --preset {other}")
    assert models("config.yml") == models(PRESETS[preset])
    assert len(set(pipeline(spanish))) == len(pipeline(spanish))
    assert "Nothing changed" in spanish.run(INIT)
    assert "Nothing changed" in spanish.run(f"{INIT} --preset {preset}")


def test_the_example_bot_is_written_without_what_running_it_leaves(spanish):
    assert "cd 'my bot' && python serve.py" in spanish.run("init --example 'my bot'")
    written = {str(Path(path).relative_to("my bot")) for path in spanish.files() if path.startswith("my bot")}
    assert {"config.yml", "serve.py", "actions/forms/booking.py", "page/index.html"} <= written
    assert not [name for name in written if name.startswith((".", "models")) or name.endswith((".pyc", ".db"))]


def test_the_example_bot_finishes_its_own_copy_and_replaces_nothing_else(spanish):
    assert "is not empty" in spanish.refused("init --example .")
    spanish.run("init --example bot")
    whole = spanish.files()
    Path("bot/domain.yml").unlink()
    spanish.run("init --example bot")
    assert spanish.files() == whole
    spanish.edit("bot/config.yml", "pipeline:", "pipeline: # mine")
    assert "it has config.yml" in spanish.refused("init --example bot")


def test_featurizers_stay_for_end_to_end_stories(spanish):
    set_pipeline("WhitespaceTokenizer", "CountVectorsFeaturizer", "DIETClassifier")
    Path("data/stories.yml").write_text("stories:\n- story: a\n  steps:\n  - user: hola\n  - bot: buenas\n")
    spanish.run(INIT)
    assert "CountVectorsFeaturizer" in pipeline(spanish)


def test_bad_input_is_named(spanish):
    assert "'basque' is not a language code" in spanish.run("init --languages es basque", status=2)
    spanish.edit("domain/reserva.yml", "    mappings:\n      - type: custom\n", "")
    assert "First run: rasa data migrate" in spanish.refused(INIT)
    spanish.edit("config.yml", "default.v1", "graph.v1")
    assert "recipe graph.v1" in spanish.refused(INIT)
    Path("config.yml").unlink()
    assert "Run this in the bot's folder" in spanish.refused(INIT)


def add_block(*texts):
    with Path("data/nlu.yml").open("a", encoding="utf-8") as file:
        file.write("\n- intent: book\n  examples: |" + "".join(f"\n    - {text}" for text in texts))


def labels():
    return {example.text: example.language for example in read_nlu().examples}


GERMAN = ["ich möchte einen Tisch", "haben Sie heute noch etwas frei", "bitte für zwei Personen reservieren"]


def test_the_first_language_named_is_the_main_one_though_it_has_fewer_examples(english):
    add_block(*GERMAN, "wir würden gerne morgen kommen")
    assert "main language is `en`" in english.run("init --languages en de --yes")
    assert list(labels().values()) == ["en"] * 2 + ["de"] * 4


def test_rasa_still_drops_a_repeated_example(english):
    add_block("I would like a table", *GERMAN)
    english.run("init --languages en de --yes")
    assert len(load_data("data/nlu.yml").training_examples) == 5


def test_a_language_in_latin_letters_is_listed_and_not_labelled(english):
    russian = [
        "ya hochu zakazat stolik",
        "mozhno stolik na dvoih",
        "u vas est mesta segodnya",
        "nam nuzhen stol na zavtra",
    ]
    add_block(*russian)
    output = english.run("init --languages en ru --yes")
    assert f"data/nlu.yml, line 8: {russian[0]}" in output and "I would like a table" not in output
    assert set(labels().values()) == {None}
    english.edit("data/nlu.yml", "tonight\n- intent: book\n", "tonight\n- intent: book\n  metadata: {language: ru}\n")
    english.run("init --languages en ru --yes")
    assert list(labels().values()) == ["en"] * 2 + ["ru"] * 4


def with_own_slot(value, text, influence):
    condition = [{"type": "slot", "name": "lang", "value": value}]
    slot = {"type": "text", "influence_conversation": influence, "mappings": [{"type": "custom"}]}
    variations = [{"text": "It is booked"}, {"condition": condition, "text": text}]
    Path("domain.yml").write_text(dump_yaml({"slots": {"lang": slot}, "responses": {"utter_book": variations}}))


def test_a_slot_that_selects_replies_by_language_becomes_the_language_slot(english):
    with_own_slot("de", "Der Tisch ist reserviert", influence=False)
    english.run("init --languages en de --yes")
    (slot,) = english.yaml("domain.yml")["slots"].values()
    assert (slot["initial_value"], [mapping["type"] for mapping in slot["mappings"]]) == (
        "en",
        ["custom", "from_entity"],
    )
    assert "Nothing changed" in english.run("init --languages en de --yes")
    english.export(to="de")
    assert [row[-2:] for row in english.rows("Replies", "de.xlsx")] == [("It is booked", "Der Tisch ist reserviert")]


@pytest.mark.parametrize(
    ("value", "text", "is_exported"),
    [
        ("de", "Der Tisch ist reserviert", False),
        ("Deutsch", "Der Tisch ist reserviert", False),
        ("german", "Your course is booked for next week", True),
    ],
)
def test_a_slot_that_stories_read_is_left_alone_and_its_replies_keep_their_language(english, value, text, is_exported):
    with_own_slot(value, text, influence=True)
    before = english.yaml("domain.yml")["slots"]["lang"]
    english.run("init --languages en de --yes")
    assert english.yaml("domain.yml")["slots"]["lang"] == before
    english.export(to="de")
    assert (text in [row[-2] for row in english.rows("Replies", "de.xlsx")]) == is_exported


def test_an_invalid_file_in_a_domain_folder_is_skipped_as_rasa_does(spanish):
    Path("domain/old.yml").write_text("responses:\n  utter_a: []\n  utter_a: []\n")
    assert "domain/old.yml, lines 2 and 3: the key `utter_a` is there twice" in spanish.run(INIT)
