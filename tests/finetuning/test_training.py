import numpy as np
import pytest
import torch
from transformers import AutoModel, AutoTokenizer

from rasa_nluxfer.core import storage
from rasa_nluxfer.core.errors import UserError
from rasa_nluxfer.core.options import EncoderOptions
from rasa_nluxfer.encoder.conversion import gpu
from rasa_nluxfer.encoder.conversion.pretrained import FAMILIES
from rasa_nluxfer.encoder.encoder import Encoder
from rasa_nluxfer.encoder.loading import load_encoder
from rasa_nluxfer.models.finetuning.heads import IntentLayer
from rasa_nluxfer.models.finetuning.options import TuningOptions
from rasa_nluxfer.models.finetuning.training import Training

INTENTS = ["book", "greet", "swim"]


def start(examples, shared=None, **options):
    return Training(IntentLayer(INTENTS), examples, TuningOptions(**options), shared)


def test_it_takes_the_steps_of_a_plain_padded_fine_tuning(tiny_encoder, examples, monkeypatch):
    """In float32 and without dropout, packing and the pruned word table change no weight."""
    monkeypatch.setattr(gpu, "supports_bfloat16", lambda device: False)
    monkeypatch.setattr(torch.nn.functional, "dropout", lambda values, *_, **__: values)
    monkeypatch.setattr(gpu, "torch_device", lambda: torch.device("cpu"))
    monkeypatch.setattr("rasa_nluxfer.models.finetuning.body.PACK", 100)
    ours = start(examples, model=tiny_encoder, epochs=4, batch_size=len(examples), learning_rate=1e-3)
    plain, linear = AutoModel.from_pretrained(tiny_encoder), torch.nn.Linear(64, 3)
    linear.load_state_dict(ours.head.linear.state_dict())
    weights = [*plain.parameters(), *linear.parameters()]
    optimiser = torch.optim.AdamW(weights, 1e-3, weight_decay=0)
    schedule = torch.optim.lr_scheduler.LinearLR(optimiser, 1, 0, 4)
    batch = AutoTokenizer.from_pretrained(tiny_encoder)([e.text for e in examples], padding=True, return_tensors="pt")
    for _ in range(4):
        scores = linear(plain(**batch).last_hidden_state[:, 0])
        torch.nn.functional.cross_entropy(scores, torch.tensor([INTENTS.index(e.intent) for e in examples])).backward()
        torch.nn.utils.clip_grad_norm_(weights, 1)
        optimiser.step()
        schedule.step()
        optimiser.zero_grad()

    ours.run()

    words = plain.embeddings.word_embeddings.weight[ours.body.word_ids]
    pairs = [(ours.body.words, words), (ours.head.linear.weight, linear.weight)]
    pairs += [(a.output.dense.weight, b.output.dense.weight) for a, b in zip(ours.body.layers, plain.encoder.layer)]
    for found, expected in pairs:
        torch.testing.assert_close(found, expected, atol=5e-5, rtol=0)


@pytest.mark.parametrize("kind", FAMILIES)
def test_packed_sentences_get_each_familys_own_states_and_are_served(model_of, examples, kind):
    folder, texts = model_of(kind), [example.text for example in examples[:3]]
    plain, tokenizer = AutoModel.from_pretrained(folder), AutoTokenizer.from_pretrained(folder)
    training = start(examples, model=folder, epochs=1, learning_rate=1e-3)
    for text, output in zip(texts, training.body.eval()(texts)):
        words = plain.embeddings.word_embeddings(tokenizer(text, return_tensors="pt").input_ids)
        torch.testing.assert_close(output.vectors, plain(inputs_embeds=words)[0][0, 1:-1], atol=1e-4, rtol=0)
    training.run()
    [tuned] = training.body.eval()(texts[:1])
    served = training.body.for_serving().encode(texts[0])
    assert torch.cosine_similarity(tuned.vectors, torch.tensor(served.vectors)).mean() > 0.98


@pytest.mark.skipif(torch.cuda.is_available(), reason="needs a GPU that does not work")
def test_a_gpu_that_is_listed_but_fails_is_passed_over(tiny_encoder, examples, monkeypatch, caplog):
    monkeypatch.setattr(torch.cuda, "is_available", lambda: True)
    monkeypatch.setattr(gpu, "torch_device", gpu.torch_device.__wrapped__)
    training = start(examples, model=tiny_encoder, epochs=1)
    before = training.head.matrix()
    training.run()
    assert not np.array_equal(training.head.matrix(), before)
    assert "Using the CPU" in caplog.text


def test_frozen_layers_run_once_for_a_text(tiny_encoder, examples, monkeypatch):
    shared, read, texts = load_encoder(EncoderOptions(tiny_encoder)), Encoder.read, []
    monkeypatch.setattr(Encoder, "read", lambda self, text, layer: texts.append(text) or read(self, text, layer))
    training = start(examples, shared, tune_layers=1, epochs=5)
    training.run()
    assert sorted(texts) == sorted(example.text for example in examples)
    assert list(training.body.parameters()) == list(training.body.source.layers[-1].parameters())


def test_a_run_that_is_cut_and_moved_ends_as_its_schedule_would(tiny_encoder, examples, tmp_path):
    common = {"model": tiny_encoder, "epochs": 4, "seed": 3}
    first = start(examples, learning_rate=1e-3, batch_size=4, weight_decay=0.3, **common)
    first.run([0, 1])
    storage.save(tmp_path / "state", first.state())
    second = start(examples, learning_rate=2e-4, batch_size=8, **common)
    second.resume(storage.load(tmp_path / "state"))
    second.run([2, 3])

    whole = start(examples[::-1], learning_rate=[1e-3, 2e-4], batch_size=[4, 8], weight_decay=[0.3, 0], **common)
    whole.run()
    np.testing.assert_equal(second.state(), whole.state())


def test_epochs_follow_the_size_and_the_fraction():
    assert [TuningOptions().epochs_for(count) for count in (20, 200, 50_000)] == [35, 20, 3]
    assert TuningOptions(finetuning_epoch_fraction=0.25).epochs_for(200) == 5
    assert TuningOptions(epochs=7, finetuning_epoch_fraction=0.25).epochs_for(200) == 7


def test_more_layers_than_there_are_is_refused(tiny_encoder, examples):
    with pytest.raises(UserError, match=r"`tune_layers` is 3.* 2 layers"):
        start(examples, load_encoder(EncoderOptions(tiny_encoder)), tune_layers=3)


def test_a_rare_intent_weighs_more_only_on_the_shared_encoder(tiny_encoder, examples):
    uneven = [next(e for e in examples if e.intent == "greet"), *(e for e in examples if e.intent == "book")]
    top = start(uneven, load_encoder(EncoderOptions(tiny_encoder)), tune_layers=1)
    assert top.examples[top.weights.argmax()].intent == "greet" and top.weights.max() > 1
    assert start(uneven, model=tiny_encoder).weights.eq(1).all()
