"""The part of an encoder that is being tuned."""

import gc
from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple

import numpy as np
import torch
from torch import nn

from rasa_nluxfer.core.errors import UserError
from rasa_nluxfer.core.options import EncoderOptions
from rasa_nluxfer.encoder.conversion.convert import convert_layers, convert_model
from rasa_nluxfer.encoder.conversion.pretrained import Block, Pretrained, padded
from rasa_nluxfer.encoder.encoder import Encoder, LayerStates, probes
from rasa_nluxfer.encoder.loading import load_encoder
from rasa_nluxfer.encoder.tokenization import split_into_windows
from rasa_nluxfer.models.finetuning.options import TuningOptions
from rasa_nluxfer.models.finetuning.serving import TunedEncoder

PACK = 256  # sub-words that go through the layers as one sequence. Attention's cost grows with its square.


class Output(NamedTuple):
    sentence: torch.Tensor  # the top layer at [CLS]
    vectors: torch.Tensor  # and at each sub-word
    offsets: np.ndarray


class Body(nn.Module):
    """Reads only the `texts` that it was made for: what the frozen layers make of them is computed once."""

    def __init__(
        self, options: TuningOptions, shared: Encoder | None, texts: Iterable[str], word_ids: Iterable[int] = ()
    ):
        """`word_ids` are further rows of the word table to tune."""
        super().__init__()
        self.has_own_model = bool(options.model)
        # What computes the layers below the tuned ones, if there are any.
        self.frozen = frozen = (
            load_encoder(EncoderOptions(options.model)) if options.model and options.tune_layers else shared
        )
        name = options.model or (shared.name if shared else "")
        if frozen and options.tune_layers > frozen.depth:
            raise UserError(
                f"config.yml: `tune_layers` is {options.tune_layers}, but {name} has {frozen.depth} layers."
            )
        gc.collect()  # An earlier tuning's model sits in reference cycles, and Python does not see its size.
        source = Pretrained(name, frozen.depth if frozen else 0)
        self.__dict__["source"] = source  # As a submodule, all its weights would be tuned and moved.
        self.width: int = source.body.config.hidden_size
        self.first = len(source.layers) - options.tune_layers if options.tune_layers else 0
        self.layers = source.layers[self.first :]
        self.encoded = {text: self._read(text) for text in dict.fromkeys(texts)}

        # A row of the word table that no text uses has no gradient, so the optimiser is spared it.
        used = () if self.frozen else (n for encoded in self.encoded.values() for ids in encoded.ids for n in ids)
        self.word_ids = np.unique(np.fromiter((*used, *word_ids), np.int64))
        if not self.frozen:
            self.embeddings = source.body.embeddings
            self.projection = source.projection or nn.Identity()
            self.__dict__["table"] = self.embeddings.word_embeddings
            del self.embeddings.word_embeddings
            self.words = nn.Parameter(self.table.weight.detach()[self.word_ids])

    def _read(self, text: str) -> LayerStates:
        if self.frozen is None:
            return LayerStates(*split_into_windows(self.source.tokenizer, text, self.source.window_size), windows=[])
        encoded = self.frozen.read(text, self.first)
        return encoded._replace(windows=[window.astype(np.float16) for window in encoded.windows])

    def forward(self, texts: list[str]) -> list[Output]:
        batch = [self.encoded[text] for text in texts]
        tops = (window for pack in _packs(self._inputs(batch)) for window in self._run(pack))
        outputs = []
        for encoded in batch:
            windows = [next(tops) for _ in encoded.kept]
            parts = [window[kept] for window, kept in zip(windows, encoded.kept)]
            sentence = sum(window[0] * len(part) for window, part in zip(windows, parts)) / len(encoded.offsets)
            outputs.append(Output(sentence, torch.cat(parts), encoded.offsets))
        return outputs

    def _inputs(self, batch: list[LayerStates]) -> list[torch.Tensor]:
        device = next(self.parameters()).device
        if self.frozen:
            return [torch.from_numpy(w).to(device, torch.float32) for encoded in batch for w in encoded.windows]
        rows = [torch.from_numpy(self.word_ids.searchsorted(ids)) for encoded in batch for ids in encoded.ids]
        words = nn.functional.embedding(padded(rows).to(device), self.words)
        embedded = self.embeddings.LayerNorm(words + self.source.position_embeddings[: words.shape[1]])
        embedded = self.projection(self.embeddings.dropout(embedded))
        return [states[: len(row)] for states, row in zip(embedded, rows)]

    def _run(self, windows: list[torch.Tensor]) -> tuple[torch.Tensor, ...]:
        """The windows go end to end, each attending only to itself, which spares all padding."""
        lengths, states = [len(window) for window in windows], torch.cat(windows)[None]
        owner = torch.repeat_interleave(torch.tensor(lengths, device=states.device))
        mask = torch.where(owner == owner[:, None], 0.0, -torch.inf)[None, None]
        if (bias := self.source.attention_bias(len(owner))) is not None:  # It stays frozen.
            mask = mask + bias.to(mask)
        for layer, block in zip(self.layers, self.source.blocks[self.first :]):
            dropouts = [module for module in layer.modules() if isinstance(module, nn.Dropout)]
            states = _layer(block, states, mask, self.source.body.config.num_attention_heads, dropouts[0], dropouts[-1])
        return states[0].float().split(lengths)

    def for_serving(self) -> TunedEncoder:
        """Converts the tuned weights. The body cannot be used afterwards."""
        self.cpu().eval().zero_grad()
        stored: dict[str, Any]
        if not self.frozen:
            self.table.weight.data[self.word_ids] = self.words.data
            self.embeddings.word_embeddings = self.table
        if self.frozen and not self.has_own_model:
            samples = [window for text in probes() for window in self.frozen.read(text, self.first).windows]
            stored = {"first": self.first, "layers": convert_layers(self.source, self.first, samples)}
        else:
            stored = convert_model(self.source)
        return TunedEncoder(stored, to_be_saved=True)


def _layer(
    block: Block, states: torch.Tensor, mask: torch.Tensor, heads: int, attention_dropout: nn.Module, dropout: nn.Module
) -> torch.Tensor:
    """Written out, because the layers of `transformers` take other masks in each family and version."""
    query, key, value = (linear(states).unflatten(2, (heads, -1)).transpose(1, 2) for linear in block[:3])
    attention = attention_dropout((query @ key.mT * query.shape[-1] ** -0.5 + mask).softmax(dim=-1))
    attended = block.attention_output((attention @ value).transpose(1, 2).flatten(2))
    states = block.attention_norm(states + dropout(attended))
    hidden = nn.functional.gelu(block.feed_forward_in(states))
    return block.feed_forward_norm(states + dropout(block.feed_forward_out(hidden)))


def _packs(windows: list[torch.Tensor]) -> Iterator[list[torch.Tensor]]:
    """Groups of about equal size, of `PACK` sub-words or a little more."""
    ends = np.cumsum([len(window) for window in windows])
    packs = (ends - 1) * max(1, round(ends[-1] / PACK)) // ends[-1]
    for pack in np.unique(packs):
        yield [windows[number] for number in np.flatnonzero(packs == pack)]
