"""A pretrained PyTorch encoder, taken apart into a tokenizer, a word table and a graph."""

import io
from pathlib import Path

import numpy as np
import onnx
import torch
from sentence_transformers import SentenceTransformer
from tokenizers import Tokenizer, normalizers

DEPTHS = (2 / 3, 1)  # the layers whose sub-word vectors are kept, as shares of the model's depth


class Pretrained(torch.nn.Module):
    """Reads one text's word vectors; gives its sentence vector and its sub-word vectors."""

    def __init__(self, name: str) -> None:
        super().__init__()
        source = str(Path(name).expanduser()) if Path(name).expanduser().is_dir() else name
        # A model that brings no pooling of its own gets the mean of its top layer.
        reader, *pooling = SentenceTransformer(source, device="cpu", model_kwargs={"attn_implementation": "eager"})
        self.body = reader.auto_model.float()
        self.pooling = torch.nn.Sequential(*pooling).float()
        self.tokenizer = _plain_tokenizer(reader.tokenizer.backend_tokenizer)
        probe = self.tokenizer.encode("a")
        first, last = np.flatnonzero(np.array(probe.special_tokens_mask) == 0)[[0, -1]]
        self.words: np.ndarray = self.body.get_input_embeddings().weight.detach().numpy()
        self.opening, self.closing = self.words[probe.ids[:first]], self.words[probe.ids[last + 1 :]]
        # RoBERTa and its kin never use their first two positions.
        self.positions: int = self.body.config.max_position_embeddings - len(self.opening) - len(self.closing) - 2
        self.eval()

    def framed(self, words: np.ndarray) -> np.ndarray:
        return np.concatenate([self.opening, words, self.closing])

    def forward(self, words: torch.Tensor) -> tuple[torch.Tensor, torch.Tensor]:
        layers = self.body(inputs_embeds=words[None], output_hidden_states=True).hidden_states
        features = {"token_embeddings": layers[-1], "attention_mask": torch.ones_like(layers[-1][..., 0]).long()}
        kept = [layers[round(depth * (len(layers) - 1))][0] for depth in DEPTHS]
        return self.pooling(features)["sentence_embedding"][0], torch.cat(kept, dim=1)

    def graph(self) -> onnx.ModelProto:
        stream = io.BytesIO()
        torch.onnx.export(
            self,
            (torch.from_numpy(self.words[:7]),),
            stream,
            input_names=["words"],
            output_names=["sentence", "vectors"],
            dynamic_axes={"words": {0: "length"}, "vectors": {0: "length"}},
            opset_version=17,
            dynamo=False,  # The newer exporter needs a protobuf that Rasa's pins rule out.
        )
        return onnx.load_from_string(stream.getvalue())


def _plain_tokenizer(tokenizer: Tokenizer) -> Tokenizer:
    tokenizer.no_padding()
    tokenizer.no_truncation()
    own = [tokenizer.normalizer] if tokenizer.normalizer else []
    tokenizer.normalizer = normalizers.Sequence([normalizers.NFC(), *own])
    return tokenizer
