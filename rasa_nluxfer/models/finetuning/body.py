"""The part of an encoder that is being tuned."""

import gc
from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple

import numpy as np
import torch
import transformers
from torch import nn
from torch.nn.utils.rnn import pad_sequence

from rasa_nluxfer.core.errors import UserError
from rasa_nluxfer.core.options import EncoderOptions
from rasa_nluxfer.encoder.conversion.convert import convert_layers, convert_model
from rasa_nluxfer.encoder.conversion.pretrained import Pretrained
from rasa_nluxfer.encoder.encoder import Encoder, LayerStates, probes
from rasa_nluxfer.encoder.loading import load_encoder
from rasa_nluxfer.encoder.tokenization import split_into_windows
from rasa_nluxfer.models.finetuning.options import TuningOptions
from rasa_nluxfer.models.finetuning.serving import TunedEncoder

ROW = 256  # sub-words that go through the layers side by side. Attention takes the square of this.


class Output(NamedTuple):
    sentence: torch.Tensor  # the top layer at [CLS]
    vectors: torch.Tensor  # and at each sub-word
    offsets: np.ndarray


class Body(nn.Module):
    """Reads only the `texts` that it was made for: what the frozen layers make of them is computed once."""

    def __init__(
        self, settings: TuningOptions, shared: Encoder | None, texts: Iterable[str], word_ids: Iterable[int] = ()
    ):
        """`word_ids` are further rows of the word table to tune."""
        super().__init__()
        self.own = bool(settings.model)
        # What computes the layers below the tuned ones, if there are any.
        self.frozen = frozen = (
            load_encoder(EncoderOptions(settings.model)) if settings.model and settings.tune_layers else shared
        )
        name = settings.model or (shared.name if shared else "")
        if frozen and settings.tune_layers > frozen.depth:
            raise UserError(
                f"config.yml: `tune_layers` is {settings.tune_layers}, but {name} has {frozen.depth} layers."
            )
        transformers.logging.set_verbosity_error()  # Its report of unused pretraining weights reads like a fault.
        gc.collect()  # An earlier tuning's model sits in reference cycles, and Python does not see its size.
        source = Pretrained(name, frozen.depth if frozen else 0)
        self.__dict__["source"] = source  # As a submodule, all its weights would be tuned and moved.
        self.width: int = source.body.config.hidden_size
        self.first = len(source.layers) - settings.tune_layers if settings.tune_layers else 0
        self.layers = source.layers[self.first :]
        self.readings = {text: self._read(text) for text in dict.fromkeys(texts)}

        # A row of the word table that no text uses has no gradient, so the optimiser is spared it.
        used = () if self.frozen else (n for reading in self.readings.values() for ids in reading.ids for n in ids)
        self.word_ids = np.unique(np.fromiter((*used, *word_ids), np.int64))
        if not self.frozen:
            self.embeddings = source.body.embeddings
            self.__dict__["table"] = self.embeddings.word_embeddings
            del self.embeddings.word_embeddings
            self.words = nn.Parameter(self.table.weight.detach()[self.word_ids])

    def _read(self, text: str) -> LayerStates:
        if self.frozen is None:
            return LayerStates(*split_into_windows(self.source.tokenizer, text, self.source.positions), windows=[])
        reading = self.frozen.read(text, self.first)
        return reading._replace(windows=[window.astype(np.float16) for window in reading.windows])

    def forward(self, texts: list[str]) -> list[Output]:
        readings = [self.readings[text] for text in texts]
        tops = (window for row in _rows(self._inputs(readings)) for window in self._run(row))
        outputs = []
        for reading in readings:
            windows = [next(tops) for _ in reading.kept]
            parts = [window[kept] for window, kept in zip(windows, reading.kept)]
            sentence = sum(window[0] * len(part) for window, part in zip(windows, parts)) / len(reading.offsets)
            outputs.append(Output(sentence, torch.cat(parts), reading.offsets))
        return outputs

    def _inputs(self, readings: list[LayerStates]) -> list[torch.Tensor]:
        device = next(self.parameters()).device
        if self.frozen:
            return [torch.from_numpy(w).to(device, torch.float32) for reading in readings for w in reading.windows]
        rows = [torch.from_numpy(self.word_ids.searchsorted(ids)) for reading in readings for ids in reading.ids]
        words = nn.functional.embedding(pad_sequence(rows, batch_first=True).to(device), self.words)
        return [states[: len(row)] for states, row in zip(self.embeddings(input_ids=None, inputs_embeds=words), rows)]

    def _run(self, windows: list[torch.Tensor]) -> tuple[torch.Tensor, ...]:
        """The windows go end to end, each attending only to itself, which spares all padding."""
        lengths, states = [len(window) for window in windows], torch.cat(windows)[None]
        owner = torch.repeat_interleave(torch.tensor(lengths, device=states.device))
        mask = torch.where(owner == owner[:, None], 0.0, -torch.inf)[None, None]
        if is_mpnet := self.source.body.config.model_type == "mpnet":  # It adds a bias by distance, which stays frozen.
            mask = mask + self.source.body.encoder.compute_position_bias(torch.zeros(1, len(owner))).detach().to(mask)
        for layer in self.layers:
            states = layer(states, mask)[0] if is_mpnet else layer(states, mask)
        return states[0].float().split(lengths)

    def for_serving(self) -> TunedEncoder:
        """Converts the tuned weights. The body cannot be used afterwards."""
        self.cpu().eval().zero_grad()
        stored: dict[str, Any]
        if not self.frozen:
            self.table.weight.data[self.word_ids] = self.words.data
            self.embeddings.word_embeddings = self.table
        if self.frozen and not self.own:
            samples = [window for text in probes() for window in self.frozen.read(text, self.first).windows]
            stored = {"first": self.first, "layers": convert_layers(self.source, self.first, samples)}
        else:
            stored = convert_model(self.source)
        return TunedEncoder(stored, to_be_saved=True)


def _rows(windows: list[torch.Tensor]) -> Iterator[list[torch.Tensor]]:
    """Runs of about equal size, of `ROW` sub-words or a little more."""
    ends = np.cumsum([len(window) for window in windows])
    places = (ends - 1) * max(1, round(ends[-1] / ROW)) // ends[-1]
    for place in np.unique(places):
        yield [windows[number] for number in np.flatnonzero(places == place)]
