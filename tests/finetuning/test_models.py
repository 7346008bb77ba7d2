import numpy as np
import pytest

from rasa_nluxfer.core import storage
from rasa_nluxfer.core.examples import Example
from rasa_nluxfer.core.options import EncoderOptions
from rasa_nluxfer.encoder.encoder import l2_normalize
from rasa_nluxfer.encoder.loading import load_encoder
from rasa_nluxfer.models.finetuning.entities import TunedEntities
from rasa_nluxfer.models.finetuning.intents import TopIntents, TunedIntents
from rasa_nluxfer.models.finetuning.options import hold_out
from rasa_nluxfer.models.finetuning.training import Training
from rasa_nluxfer.models.intents.calibration import Calibration
from rasa_nluxfer.models.options import IntentOptions

QUICK = {"learning_rate": 3e-3, "batch_size": 6, "epochs": 20, "held_out": 0}


@pytest.fixture
def way(request, tiny_encoder):
    """The settings, and a function from texts to inputs."""
    if request.param == "top layers":
        return IntentOptions(tune_layers=1, **QUICK), load_encoder(EncoderOptions(tiny_encoder)).encode
    return IntentOptions(model=tiny_encoder, tune_layers=int(request.param == "own top layers"), **QUICK), list


def saved(model, folder):
    storage.save(folder / "model", model.to_fields())
    return type(model).from_fields(storage.load(folder / "model"))


@pytest.mark.parametrize("way", ["top layers", "own model", "own top layers"], indirect=True)
def test_intents_are_learnt_and_saved(way, examples, tmp_path):
    settings, read = way
    inputs = read([example.text for example in examples])
    model = TunedIntents.fit(examples, settings) if settings.model else TopIntents.fit(examples, inputs, settings)
    chances = model.classify(inputs)[0]
    assert [model.intents[best] for best in chances.argmax(axis=1)] == [example.intent for example in examples]
    tuned = l2_normalize(np.stack([model.encoder.encode(given).sentence for given in inputs]))
    nearest = (tuned @ tuned.T - 2 * np.eye(len(tuned))).argmax(axis=1)
    assert [examples[other].intent for other in nearest] == [example.intent for example in examples]
    assert (chances.sum(axis=1) <= 1 + 1e-6).all()
    np.testing.assert_array_equal(saved(model, tmp_path).classify(inputs)[0], chances)
    if settings.model:  # Random frozen weights know nothing of topics.
        assert chances.max(axis=1).min() > 0.4 > model.classify(["¿Wzx 4711 jyf?"])[0].max()
    assert not model.classify(read(["", "\u200b", "a" * 6000]))[0].any()


@pytest.mark.parametrize("way", ["top layers", "own model"], indirect=True)
def test_entities_are_learnt_inside_words_and_past_the_first_window(way, examples, example, tmp_path):
    settings, read = way
    examples = [*examples, example("hola " * 130 + "quiero nadar en [Getxo](city)", "swim")]
    inputs = read([example.text for example in examples])
    model = TunedEntities.fit(examples, inputs, settings, synonyms={"Bilbao": "Bilbo"})
    found = list(map(saved(model, tmp_path).predict, inputs))
    assert [(p.span, p.confidence) for p in found[0]] == [
        (p.span, pytest.approx(p.confidence)) for p in model.predict(inputs[0])
    ]
    assert [[each.span.range for each in row] for row in found] == [[s.range for s in e.spans] for e in examples]
    assert {each.span.value for row in found for each in row} == {None, "Bilbo"}
    assert model.predict(read([" "])[0]) == []


def test_a_lookup_table_finds_a_name_that_only_it_has(tiny_encoder, example):
    places, others = ["Getxo", "Eibar", "Irun", "Oion", "Lezo", "Bera"], ["Gorka", "Eider", "Iker", "Oier", "Leire"]
    examples = [example(f"de [{name}](city)") for name in places] + [example(f"de {name}") for name in others]
    settings = IntentOptions(model=tiny_encoder, epochs=30, batch_size=4)  # at a rate too low to learn any name
    model = TunedEntities.fit(examples, [], settings, lookups={"city": ["Zumaia"]})
    [found] = model.predict("de Zumaia")
    assert found.span.range == (3, 9)
    assert all(other.confidence < found.confidence - 0.2 for other in model.predict("de Zuriñe"))


def test_a_bot_without_entities_stores_no_encoder(tiny_encoder, examples, tmp_path):
    model = TunedEntities.fit([e for e in examples if not e.spans], [], IntentOptions(model=tiny_encoder))
    assert saved(model, tmp_path).predict("hola") == []
    assert (tmp_path / "model").stat().st_size < 2000


def test_calibration_sees_only_what_no_weights_have_learnt(tiny_encoder, examples, monkeypatch):
    learnt, asked, run = set(), [], Training.run
    monkeypatch.setattr(Training, "run", lambda self: learnt.update(e.text for e in self.examples) or run(self))
    monkeypatch.setattr(
        "rasa_nluxfer.models.finetuning.intents.Calibration.fit", lambda _, right, *__: asked.append(len(right))
    )
    first = TunedIntents.fit(examples, IntentOptions(model=tiny_encoder, epochs=1, held_out=0.2))
    assert (len(learnt), asked) == (15, [3])
    # A larger share finds no more examples, since the first tuning has learnt the others.
    TunedIntents.fit(examples, IntentOptions(model=tiny_encoder, epochs=1, held_out=0.5), first.progress)
    assert (len(learnt), asked) == (15, [3, 3])


def test_the_classifier_on_top_layers_calibrates_only_on_what_they_have_not_learnt(tiny_encoder, examples, monkeypatch):
    asked, fit = [], Calibration.fit
    monkeypatch.setattr(Calibration, "fit", lambda scores, *rest: asked.append(len(scores)) or fit(scores, *rest))
    encodings = load_encoder(EncoderOptions(tiny_encoder)).encode([example.text for example in examples])
    TopIntents.fit(examples, encodings, IntentOptions(tune_layers=1, epochs=1, held_out=0.2))
    assert asked == [len(examples), 3]


def test_a_family_is_held_out_whole_and_a_few_translations_are_kept():
    sources = [Example(f"frase {number}", "a", language="es") for number in range(22)]
    translations = [Example(f"esaldi {e.id}", "a", language="eu", source=e.id) for e in sources[:2]]
    copies = [Example(f"otra {e.id}", "a", language="es", source=e.id, made_by="swap") for e in sources]
    learnt, held = hold_out(sources + translations + copies, 0.2)
    assert len(held) == 4 and set(held) < set(sources)
    assert not {example.family for example in learnt} & {example.family for example in held}
    assert set(translations) < set(learnt)


@pytest.mark.parametrize("kind", [TunedIntents, TunedEntities])
def test_a_second_tuning_goes_on_from_the_first(kind, tiny_encoder, examples, example):
    def answers(model):
        if kind is TunedEntities:
            return [[each.span for each in model.predict(text)] for text in texts]
        return model.classify(texts)[0].argmax(axis=1).tolist()

    def fit(some, settings, **more):
        return kind.fit(some, [], settings, **more) if kind is TunedEntities else kind.fit(some, settings, **more)

    texts = [example.text for example in examples]
    first = fit(examples, IntentOptions(model=tiny_encoder, **QUICK))
    more, idle = (
        [*examples, example("¡JWX!?", "greet")],
        IntentOptions(model=tiny_encoder, epochs=1, learning_rate=1e-9),
    )
    assert answers(fit(more, idle, earlier=first.progress)) == answers(first)
    assert answers(fit(more, idle)) != answers(first)
