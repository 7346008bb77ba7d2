"""A pretrained PyTorch encoder, taken apart into a tokenizer, a word table, layers and pooling."""

from pathlib import Path
from typing import NamedTuple

import numpy as np
import torch
from sentence_transformers import SentenceTransformer
from sentence_transformers.sentence_transformer.modules import Pooling
from tokenizers import Tokenizer, normalizers
from transformers import PreTrainedConfig

from rasa_nluxfer.core.errors import UserError
from rasa_nluxfer.encoder.loading import refuse_foreign_code


class Block(NamedTuple):
    """The parts of one transformer layer."""

    query: torch.nn.Linear
    key: torch.nn.Linear
    value: torch.nn.Linear
    mix: torch.nn.Linear
    mix_norm: torch.nn.LayerNorm
    widen: torch.nn.Linear
    narrow: torch.nn.Linear
    norm: torch.nn.LayerNorm


# By model type: where its layers are, and where each layer keeps the parts of a `Block`.
_FEED = "intermediate.dense output.dense output.LayerNorm"
_BERT = (
    "encoder.layer",
    "attention.self.query attention.self.key attention.self.value "
    f"attention.output.dense attention.output.LayerNorm {_FEED}",
)
FAMILIES = {
    **dict.fromkeys(("bert", "camembert", "electra", "roberta", "xlm-roberta"), _BERT),
    "distilbert": (
        "transformer.layer",
        "attention.q_lin attention.k_lin attention.v_lin attention.out_lin sa_layer_norm "
        "ffn.lin1 ffn.lin2 output_layer_norm",
    ),
    "mpnet": (
        "encoder.layer",
        f"attention.attn.q attention.attn.k attention.attn.v attention.attn.o attention.LayerNorm {_FEED}",
    ),
}


class Pretrained(torch.nn.Module):
    def __init__(self, name: str, depth: int = 0) -> None:
        super().__init__()
        folder = Path(name).expanduser()
        self.name = str(folder.resolve()) if folder.is_dir() else name
        reader, *pooling = _load(self.name)
        self.body = reader.auto_model.float()
        self.pooling = torch.nn.Sequential(*pooling).float()
        self.is_cut = False
        if 0 < depth < len(self.layers):
            self.cut(depth)
        self.tokenizer = _plain_tokenizer(reader.tokenizer.backend_tokenizer)
        probe = self.tokenizer.encode("a")
        first, last = np.flatnonzero(np.array(probe.special_tokens_mask) == 0)[[0, -1]]
        self.opening, self.closing = probe.ids[:first], probe.ids[last + 1 :]  # the special tokens around a text
        self.positions: int = len(self.places) - len(self.opening) - len(self.closing)
        self.eval()

    def cut(self, depth: int) -> None:
        """Keep the lowest layers. The mean of the last of them is then the sentence vector."""
        del self.layers[depth:]
        self.body.config.num_hidden_layers, self.is_cut = depth, True
        self.pooling = torch.nn.Sequential(Pooling(self.body.config.hidden_size, "mean"))

    @property
    def layers(self) -> torch.nn.ModuleList:
        return self.body.get_submodule(FAMILIES[self.body.config.model_type][0])

    @property
    def blocks(self) -> list[Block]:
        parts = FAMILIES[self.body.config.model_type][1].split()
        return [Block(*map(layer.get_submodule, parts)) for layer in self.layers]

    @property
    def words(self) -> np.ndarray:
        return as_array(self.body.get_input_embeddings().weight)

    @property
    def places(self) -> np.ndarray:
        """What is added to the word at each position."""
        embeddings = self.body.embeddings
        unused = embeddings.position_embeddings.padding_idx  # RoBERTa and its kin count from the one after it.
        places = as_array(embeddings.position_embeddings.weight)[0 if unused is None else unused + 1 :]
        types = getattr(embeddings, "token_type_embeddings", None)
        return places if types is None else places + as_array(types.weight[0])

    def forward(self, words: torch.Tensor, mask: torch.Tensor | None = None) -> tuple[torch.Tensor, ...]:
        """From (texts, tokens, width) word vectors: the sentence vectors, then the states after 0, 1, 2... layers."""
        mask = torch.ones_like(words[..., 0]).long() if mask is None else mask
        states = self.body(inputs_embeds=words, attention_mask=mask, output_hidden_states=True).hidden_states
        return self.pooling({"token_embeddings": states[-1], "attention_mask": mask})["sentence_embedding"], *states


def as_array(tensor: torch.Tensor) -> np.ndarray:
    return tensor.detach().cpu().numpy()


def _load(source: str) -> SentenceTransformer:
    """Runs none of the model's own code, and unpickles nothing but tensors."""
    kind = PreTrainedConfig.get_config_dict(source)[0].get("model_type")
    if kind not in FAMILIES:
        raise UserError(f"The encoder {source!r} is of type {kind!r}. Set `model` to one of: {', '.join(FAMILIES)}.")
    refuse_foreign_code(source)
    options = {"attn_implementation": "eager", "weights_only": True}
    # A model that brings no pooling of its own gets the mean of its top layer.
    return SentenceTransformer(source, device="cpu", trust_remote_code=False, model_kwargs=options)


def _plain_tokenizer(tokenizer: Tokenizer) -> Tokenizer:
    tokenizer.no_padding()
    tokenizer.no_truncation()
    tokenizer.encode_special_tokens = True  # A user's "[SEP]" is text.
    own = [tokenizer.normalizer] if tokenizer.normalizer else []
    tokenizer.normalizer = normalizers.Sequence([normalizers.NFC(), *own])
    return tokenizer
