import json
import logging
import re
import shutil
from dataclasses import asdict
from pathlib import Path

import pytest
from rasa.engine.graph import ExecutionContext, GraphSchema
from rasa.engine.storage.local_model_storage import LocalModelStorage
from rasa.engine.storage.resource import Resource
from rasa.shared.exceptions import InvalidConfigException
from rasa.shared.nlu.training_data.message import Message
from rasa.shared.nlu.training_data.training_data import TrainingData

from rasa_nluxfer.bot.nlu_writing import dump_nlu
from rasa_nluxfer.components.base import to_message
from rasa_nluxfer.components.selector import ExampleSelector
from rasa_nluxfer.core.errors import UserError
from rasa_nluxfer.core.options import EncoderOptions
from rasa_nluxfer.core.training_data import labelled_messages, to_example
from rasa_nluxfer.encoder.loading import encoder_file, encoder_key, load_encoder
from rasa_nluxfer.selection import coverage
from rasa_nluxfer.translation.options import TranslatorOptions

pytestmark = pytest.mark.slow

BASQUE = {
    "quiero reservar una pista de tenis": ("book", "tenis pista bat erreserbatu nahi dut"),
    "cuánto cuesta el abono anual": ("price", "zenbat balio du urteko abonuak"),
    "a qué hora abre la piscina": ("hours", "zer ordutan irekitzen da igerilekua"),
}


def store(folder, texts):
    rows = [{"from": "es", "to": "eu", "text": text, "translations": [BASQUE[text][1]], "by": "test"} for text in texts]
    (folder / "translations.jsonl").write_text("\n".join(map(json.dumps, rows)), "utf-8")


@pytest.fixture
def spanish(example):
    return [example(text, intent) for text, (intent, _) in BASQUE.items()]


@pytest.fixture
def run(tmp_path, monkeypatch, caplog):
    """Train one instance and apply another, as Rasa does."""
    monkeypatch.chdir(tmp_path)
    caplog.set_level(logging.INFO)
    Path("storage").mkdir()

    def run(data, node_name="run_selector", **options):
        config = {**ExampleSelector.get_default_config(), **options}
        context = ExecutionContext(GraphSchema({}), node_name=node_name)
        arguments = config, LocalModelStorage(Path("storage")), Resource("selector"), context
        ExampleSelector.create(*arguments).train(data)
        return ExampleSelector.load(*arguments).process_training_data(data)

    return run


def data_of(examples, *more_messages, **tables):
    return TrainingData([*map(to_message, examples), *more_messages], **tables)


def examples_of(data):
    return [to_example(message) for message in labelled_messages(data)]


def test_without_a_translator_it_reports_what_waits(run, pool, translated, encoded, caplog):
    examples = pool + translated(pool[:2])
    assert examples_of(run(data_of(examples), target_language="eu", budget=10, seed=4)) == examples
    assert "picked 10 examples for eu: 2 translated by people, 0 by machine, 8 waiting" in caplog.text
    assert "rasa-nluxfer export --to eu --budget 8 --seed=4" in caplog.text


def test_a_persons_translation_replaces_the_machines(run, spanish, example, tmp_path, caplog):
    store(tmp_path, BASQUE)
    own = example("tenis pista bat behar dut", "book", "eu", source=spanish[0].id)
    added = examples_of(run(data_of([*spanish, own]), target_language="eu"))[4:]
    assert {(e.text, e.intent, e.language, e.source, e.made_by) for e in added} == {
        (BASQUE[source.text][1], source.intent, "eu", source.id, "translation") for source in spanish[1:]
    }
    assert "1 translated by people, 2 by machine, 0 waiting" in caplog.text
    assert "rasa-nluxfer export" not in caplog.text


@pytest.mark.skipif(not shutil.which("apertium"), reason="needs apertium and apertium-eng-spa")
def test_a_translator_gets_only_the_picks_and_they_stay(run, example):
    texts = {"reservar una [pista](room)": "book", "reservar la [sala](room)": "book", "el precio anual": "price"}
    data = data_of([example(text, intent) for text, intent in texts.items()])
    added = examples_of(run(data, target_language="en", translator="apertium", budget=2))[3:]
    assert sorted((e.intent, e.language) for e in added) == [("book", "en"), ("price", "en")]
    assert len(Path("translations.jsonl").read_text("utf-8").splitlines()) == 1 + 2

    more = [example(f"precio de [{sport}](sport) en [Getxo](city)", "price") for sport in ("tenis", "yoga", "remo")]
    grown = examples_of(run(data_of(examples_of(data) + more), target_language="en", translator="apertium", budget=2))
    assert {e.source for e in grown[6:]} == {e.source for e in added}


def test_thinning_leaves_all_else_alone(run, pool, translated, encoded):
    basque, story = translated(pool[:2]), Message({"action_name": "action_listen"})
    tables = {
        "entity_synonyms": {"padel": "pádel"},
        "regex_features": [{"name": "card", "pattern": r"\d{8}"}],
        "lookup_tables": [{"name": "city", "elements": ["Eibar"]}],
        "responses": {"utter_faq/lockers": [{"text": "Sí."}]},
    }
    before = data_of(pool + basque, story, **tables)
    after = run(before, target_language="eu", budget=0, source_limit=10)
    assert len(examples_of(after)) == 10 + 2
    assert {*pool[:2], *basque} < set(examples_of(after))
    assert story in after.training_examples
    assert {name: getattr(after, name) for name in tables} == tables
    assert len(examples_of(before)) == len(pool) + 2


def test_end_to_end_stories_pass_unchanged(run, pool):
    data = data_of(pool)
    assert run(data, node_name="e2e_run_selector", source_limit=5, method="class") is data


def test_languages_that_match_nothing_are_pointed_out(run, pool, caplog):
    assert examples_of(run(data_of(pool), target_language="eu", source_language="fr", source_limit=1)) == pool
    assert "no example to choose from" in caplog.text


def test_a_fault_while_selecting_has_no_traceback(run, spanish):
    with pytest.raises(InvalidConfigException, match="No example has an entity"):
        run(data_of(spanish), target_language="eu", method="class", classes="slots")


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"target_language": None}, "needs the language to add"),
        ({"target_language": "Basque"}, "a language code"),
        ({"source_language": "eu"}, "a language other than"),
        ({"budget": -1}, "budget: -1"),
        ({"budget": "many"}, "budget: many"),
        ({"source_limit": 0.5}, "source_limit: 0.5"),
        ({"method": "best"}, "ExampleSelector cannot use `method: best`"),
        ({"translator": "chat"}, "needs `chat_url`"),
        ({"buget": 3}, "Did you mean `budget`"),
    ],
)
def test_bad_options_are_refused(options, message):
    with pytest.raises(UserError, match=message):
        ExampleSelector.check_options({"target_language": "eu", **options})


def test_the_manual_lists_every_option_with_its_default():
    manual = (Path(__file__).parents[2] / "docs" / "selection.md").read_text("utf-8").partition("## ExampleSelector")[2]
    table = dict(re.findall(r"^\| `(\w+)` \| `(\w+)` \|", manual.partition("## Results")[0], re.MULTILINE))
    defaults = ExampleSelector.get_default_config()
    own = defaults.keys() - (asdict(TranslatorOptions()).keys() - {"source_language"})
    assert table == {key: "null" if defaults[key] is None else str(defaults[key]) for key in own}


def test_the_pipelines_encoder_is_used_and_another_option_picks_anew(
    train_nlu, spanish, tiny_encoder, tmp_path, monkeypatch
):
    loaded = []
    monkeypatch.setattr(coverage, "load_encoder", lambda options: loaded.append(options) or load_encoder(options))
    selector = {"name": "rasa_nluxfer.ExampleSelector", "target_language": "eu"}
    for layers in (0, 1):
        encoder = {"name": "rasa_nluxfer.MultilingualEncoder", "model": tiny_encoder, "layers": layers}
        pipeline = [selector, {"name": "WhitespaceTokenizer"}, encoder, {"name": "rasa_nluxfer.IntentClassifier"}]
        train_nlu(pipeline, dump_nlu(spanish), tmp_path)
    assert loaded == [EncoderOptions(tiny_encoder), EncoderOptions(tiny_encoder, 1)]
    encoder_file(encoder_key(loaded[1])).unlink()


def test_a_changed_vector_file_is_noticed(tmp_path):
    options = {"source_limit": 9, "method": "kmeans", "representation": "fasttext", "vectors": str(tmp_path / "es.vec")}
    keys = set()
    for content in ("1 1\na 1", "1 1\na 0.5"):
        (tmp_path / "es.vec").write_text(content)
        keys.add(ExampleSelector.fingerprint_addon(options))
    assert len(keys) == 2


def test_inside_rasa_train(train_nlu, spanish, tmp_path, caplog):
    caplog.set_level(logging.INFO)
    # Keywords know only the very sentences that they were trained on.
    pipeline = [{"name": "rasa_nluxfer.ExampleSelector", "target_language": "eu"}, {"name": "KeywordIntentClassifier"}]
    first, second = (basque for _, basque in list(BASQUE.values())[:2])

    def train():
        caplog.clear()
        return train_nlu(pipeline, dump_nlu(spanish), tmp_path)

    store(tmp_path, list(BASQUE)[:1])
    bot = train()
    assert [bot.parse(text)["intent"]["name"] for text in (first, second)] == ["book", None]
    assert "1 by machine, 2 waiting" in caplog.text

    train()
    assert "ExampleSelector picked" not in caplog.text

    store(tmp_path, BASQUE)
    assert train().parse(second)["intent"]["name"] == "price"
