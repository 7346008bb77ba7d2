import numpy as np
import pytest
import torch
from transformers import AutoModel, AutoTokenizer, MPNetConfig, MPNetModel

from rasa_nluxfer.core import storage
from rasa_nluxfer.core.errors import UserError
from rasa_nluxfer.core.options import EncoderOptions
from rasa_nluxfer.encoder.encoder import Encoder
from rasa_nluxfer.encoder.loading import load_encoder
from rasa_nluxfer.models.finetuning.heads import IntentHead
from rasa_nluxfer.models.finetuning.options import TuningOptions
from rasa_nluxfer.models.finetuning.training import Training

INTENTS = ["book", "greet", "swim"]


def start(examples, shared=None, **options):
    return Training(IntentHead(INTENTS), examples, TuningOptions(**options), shared)


def test_it_takes_the_steps_of_a_plain_padded_fine_tuning(tiny_encoder, examples, monkeypatch):
    """In float32 and without dropout, packing and the pruned word table change no weight."""
    monkeypatch.setattr(torch.cpu, "_is_avx512_bf16_supported", lambda: False)
    monkeypatch.setattr(torch.nn.functional, "dropout", lambda values, *_, **__: values)
    monkeypatch.setattr("rasa_nluxfer.encoder.conversion.gpu.device", lambda: None)
    monkeypatch.setattr("rasa_nluxfer.models.finetuning.body.ROW", 100)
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


def test_packed_sentences_keep_an_mpnets_bias_by_distance(tiny_encoder, examples, tmp_path):
    tokenizer = AutoTokenizer.from_pretrained(tiny_encoder)
    sizes = {"hidden_size": 64, "intermediate_size": 64, "num_hidden_layers": 2, "num_attention_heads": 2}
    plain = MPNetModel(MPNetConfig(vocab_size=len(tokenizer), **sizes)).eval()
    plain.encoder.relative_attention_bias.weight.data.normal_(0, 3)
    plain.save_pretrained(tmp_path)
    tokenizer.save_pretrained(tmp_path)
    texts = [example.text for example in examples[:3]]
    for text, output in zip(texts, start(examples, model=str(tmp_path)).body.eval()(texts)):
        words = plain.embeddings.word_embeddings(tokenizer(text, return_tensors="pt").input_ids)
        torch.testing.assert_close(output.vectors, plain(inputs_embeds=words)[0][0, 1:-1], atol=1e-4, rtol=0)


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
