"""A tiny encoder, and real Rasa training in this process."""

import asyncio
import json
import os
import shutil
import string
from contextlib import contextmanager
from pathlib import Path

import pytest
from hypothesis import settings

from rasa_nluxfer.core.options import EncoderOptions

os.environ["RASA_TELEMETRY_ENABLED"] = "false"
settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


def write_tiny_encoder(folder, seed=0):
    """A BERT with random weights that reads a few whole words, and all others letter by letter."""
    import torch
    from transformers import BertConfig, BertModel, BertTokenizerFast

    letters = [*string.ascii_letters, *"áéíóúñüÁÉÍÓÚÑ"]
    words = ["Ei", "##barren", "en", "de", "hola", "quiero", "nahi", "dut"]
    specials = ["[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]"]
    pieces = [*specials, *words, *string.punctuation, "¿", "¡"]
    pieces += [f"{mark}{character}" for mark in ("", "##") for character in [*letters, *string.digits]]
    Path(folder).mkdir(parents=True, exist_ok=True)
    Path(folder, "vocab.txt").write_text("\n".join(pieces), "utf-8")
    BertTokenizerFast.from_pretrained(folder, do_lower_case=False).save_pretrained(folder)
    torch.manual_seed(seed)
    shape = {"hidden_size": 64, "num_hidden_layers": 2, "num_attention_heads": 2, "intermediate_size": 128}
    BertModel(BertConfig(vocab_size=len(pieces), max_position_embeddings=128, **shape)).save_pretrained(folder)
    return str(folder)


@pytest.fixture(scope="session")
def make_encoder():
    return write_tiny_encoder


@pytest.fixture(scope="session")
def tiny_encoder(tmp_path_factory):
    from rasa_nluxfer.encoder.loading import encoder_file, encoder_key

    folder = write_tiny_encoder(tmp_path_factory.mktemp("tiny_encoder"))
    converted = encoder_file(encoder_key(EncoderOptions(folder)))
    yield folder
    for path in (converted, converted.with_suffix(".lock")):
        path.unlink(missing_ok=True)


@pytest.fixture
def model_of(tiny_encoder, tmp_path):
    """A folder with a tiny model of some type, whose every weight and bias matters. ELECTRA's embeddings are narrow."""
    import torch
    from transformers import AutoConfig, AutoModel

    def make(kind, **options):
        shutil.copytree(tiny_encoder, tmp_path, dirs_exist_ok=True)
        shape = {"hidden_size": 64, "num_hidden_layers": 3, "num_attention_heads": 2, "intermediate_size": 128}
        shape |= {"embedding_size": 48, "hidden_dim": 128, "vocab_size": 300, "max_position_embeddings": 80}
        torch.manual_seed(0)
        model = AutoModel.from_config(AutoConfig.for_model(kind, **shape | options))
        for name, weights in model.named_parameters():
            weights.data += torch.randn_like(weights) * (2 if "relative" in name else 0.08)
        model.save_pretrained(tmp_path)
        return str(tmp_path)

    return make


def approximately(parses):
    """Sums of floats differ in their last digits with where the arrays lie in memory."""
    return json.loads(json.dumps(parses), parse_float=lambda text: pytest.approx(float(text), abs=1e-4))


class Bot:
    def __init__(self, archive):
        self.archive = Path(archive)
        self._agent = None

    @property
    def agent(self):
        from rasa.core.agent import Agent

        self._agent = self._agent or Agent.load(str(self.archive))
        return self._agent

    def parse(self, text):
        return asyncio.run(self.agent.parse_message(text))


@contextmanager
def inside(folder):
    with pytest.MonkeyPatch.context() as patch:
        patch.chdir(folder)
        yield


@pytest.fixture(scope="session")
def train_nlu(tmp_path_factory):
    """Trains in `folder`, whose Rasa cache a second call reuses."""

    def train(pipeline, nlu_yaml, folder=None, language="es"):
        from rasa.model_training import train_nlu
        from rasa.shared.utils.io import write_yaml

        folder = Path(folder or tmp_path_factory.mktemp("bot"))
        config = {"recipe": "default.v1", "assistant_id": "test", "language": language, "pipeline": pipeline}
        write_yaml(config, folder / "config.yml")
        (folder / "nlu.yml").write_text(nlu_yaml, "utf-8")
        with inside(folder):
            return Bot(folder / train_nlu("config.yml", "nlu.yml", "models"))

    return train


@pytest.fixture(scope="session")
def labse():
    from rasa_nluxfer.encoder.loading import load_encoder

    return load_encoder()


@pytest.fixture(scope="session")
def example():
    """Makes an example from Rasa's markup."""
    from rasa_nluxfer.core.examples import Example
    from rasa_nluxfer.core.markup import parse_annotated

    def make(markup, intent="any", **fields):
        text, spans = parse_annotated(markup)
        return Example(text, intent, tuple(spans), **fields)

    return make
