"""A pretrained PyTorch encoder, taken apart into a tokenizer, a word table, layers and pooling.

Sentence Transformers' files are read here as data. That library imports any class that a model names, and its versions
that work beside Rasa's `transformers` cannot read what its newer ones save.
"""

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np
import torch
import transformers
from safetensors.torch import load_file
from tokenizers import Tokenizer, normalizers, pre_tokenizers, processors
from torch import nn
from torch.nn.utils.rnn import pad_sequence

from rasa_nluxfer.core.errors import UserError
from rasa_nluxfer.encoder.loading import model_folder, model_prompt, read_config
from rasa_nluxfer.encoder.tokenization import WINDOW


class Block(NamedTuple):
    """The parts of one transformer layer."""

    query: nn.Linear
    key: nn.Linear
    value: nn.Linear
    attention_output: nn.Linear
    attention_norm: nn.LayerNorm
    feed_forward_in: nn.Linear
    feed_forward_out: nn.Linear
    feed_forward_norm: nn.LayerNorm


# By model type: where its layers are, and where each layer keeps the parts of a `Block`.
_FEED_FORWARD = "intermediate.dense output.dense output.LayerNorm"
_BERT = (
    "encoder.layer",
    "attention.self.query attention.self.key attention.self.value "
    f"attention.output.dense attention.output.LayerNorm {_FEED_FORWARD}",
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
        f"attention.attn.q attention.attn.k attention.attn.v attention.attn.o attention.LayerNorm {_FEED_FORWARD}",
    ),
}


class Pretrained(nn.Module):
    """`depth` keeps only that many layers. A model with no pooling of its own gets the mean of its top layer."""

    def __init__(self, name: str, depth: int = 0) -> None:
        super().__init__()
        kind = read_config(model_folder(name, weights=False) / "config.json").get("model_type")
        if kind not in FAMILIES:
            raise UserError(f"The encoder {name!r} is of type {kind!r}. Set `model` to one of: {', '.join(FAMILIES)}.")
        folder, prompt = model_folder(name), model_prompt(name)
        self.name = str(folder.resolve()) if Path(name).expanduser().is_dir() else name
        self.pooling, pools_prompt, self.dense = _read_modules(folder)
        transformers.logging.set_verbosity_error()  # Its report of unused pretraining weights reads like a fault.
        options = {"trust_remote_code": False, "local_files_only": True}
        self.body = transformers.AutoModel.from_pretrained(folder, attn_implementation="eager", **options)
        self.tokenizer: Tokenizer = transformers.AutoTokenizer.from_pretrained(folder, **options).backend_tokenizer
        lower_case = read_config(folder / "sentence_bert_config.json").get("do_lower_case")
        self.prefix, self.suffix = _prepare_tokenizer(self.tokenizer, prompt, lower_case)
        self.pool_from = len(self.prefix) if prompt and not pools_prompt else 0
        self.float().eval()
        self.window_size = len(self.position_embeddings) - len(self.prefix) - len(self.suffix)
        self.is_cut = False
        if 0 < depth < len(self.layers):
            self.cut(depth)

    def cut(self, depth: int) -> None:
        """Keep the lowest layers. The mean of the last of them is then the sentence vector."""
        del self.layers[depth:]
        self.body.config.num_hidden_layers, self.is_cut = depth, True
        self.pooling, self.pool_from, self.dense = "mean", 0, nn.Sequential()

    @property
    def layers(self) -> nn.ModuleList:
        return self.body.get_submodule(FAMILIES[self.body.config.model_type][0])

    @property
    def blocks(self) -> list[Block]:
        parts = FAMILIES[self.body.config.model_type][1].split()
        return [Block(*map(layer.get_submodule, parts)) for layer in self.layers]

    @property
    def projection(self) -> nn.Linear | None:
        """From embeddings to the first layer, where the layers are wider, as in ELECTRA-small."""
        return getattr(self.body, "embeddings_project", None)

    @property
    def word_embeddings(self) -> np.ndarray:
        return as_array(self.body.get_input_embeddings().weight)

    @property
    def position_embeddings(self) -> torch.Tensor:
        """What is added to the word at each position of the longest window."""
        embeddings = self.body.embeddings
        unused = embeddings.position_embeddings.padding_idx  # RoBERTa and its kin count from the one after it.
        rows = embeddings.position_embeddings.weight[0 if unused is None else unused + 1 :]
        rows = rows[: len(self.prefix) + WINDOW + len(self.suffix)]
        types = getattr(embeddings, "token_type_embeddings", None)
        return rows if types is None else rows + types.weight[0]

    def attention_bias(self, length: int) -> torch.Tensor | None:
        """(1, heads, length, length). Only MPNet has one, for the distance between two tokens."""
        is_mpnet = self.body.config.model_type == "mpnet"
        return self.body.encoder.compute_position_bias(torch.zeros(1, length)).detach() if is_mpnet else None

    def forward(self, words: torch.Tensor, mask: torch.Tensor | None = None) -> tuple[torch.Tensor, ...]:
        """From (texts, tokens, width) word vectors: the sentence vectors, then the states after 0, 1, 2... layers."""
        mask = torch.ones_like(words[..., 0]).long() if mask is None else mask
        states = self.body(inputs_embeds=words, attention_mask=mask, output_hidden_states=True).hidden_states
        top, counted = states[-1][:, self.pool_from :], mask[:, self.pool_from :, None]
        if self.pooling == "mean":
            pooled = (top * counted).sum(dim=1) / counted.sum(dim=1)
        else:
            pooled = top[:, 0] if self.pooling == "cls" else top.masked_fill(counted == 0, -torch.inf).amax(dim=1)
        return self.dense(pooled), *states


def as_array(tensor: torch.Tensor) -> np.ndarray:
    return tensor.detach().cpu().numpy()


def padded(rows: Sequence[torch.Tensor]) -> torch.Tensor:
    return pad_sequence(rows, batch_first=True)


def _read_modules(folder: Path) -> tuple[str, bool, nn.Sequential]:
    """The kind of pooling, whether it includes the prompt, and the dense layers that follow it."""
    pooling, dense = {}, nn.Sequential()
    for module in read_config(folder / "modules.json"):
        library, kind, place = module["type"].split(".")[0], module["type"].split(".")[-1], folder / module["path"]
        if library != "sentence_transformers" or kind not in ("Transformer", "Pooling", "Dense", "Normalize"):
            raise UserError(f"The encoder in {folder} would run the code of {module['type']}. Choose another `model`.")
        if kind == "Pooling":
            pooling = read_config(place / "config.json")
        elif kind == "Dense":
            config, file = read_config(place / "config.json"), place / "model.safetensors"
            read = load_file if file.exists() else transformers.modeling_utils.load_state_dict
            weights = read(str(file if file.exists() else place / "pytorch_model.bin"))
            dense.append(nn.Linear(config["in_features"], config["out_features"], config["bias"]))
            dense[-1].load_state_dict({key.removeprefix("linear."): value for key, value in weights.items()})
            dense.append(getattr(nn, config["activation_function"].split(".")[-1])())
    older = [key.removeprefix("pooling_mode_") for key, on in pooling.items() if on and key.startswith("pooling_mode_")]
    mode = "+".join(name.split("_")[0] for name in np.ravel(pooling.get("pooling_mode") or older or "mean"))
    if mode not in ("cls", "max", "mean"):
        raise UserError(f"The encoder in {folder} pools by {mode}. Choose a `model` that pools by cls, max or mean.")
    return mode, pooling.get("include_prompt", True), dense


def _prepare_tokenizer(tokenizer: Tokenizer, prompt: str, lower_case: bool) -> tuple[list[int], list[int]]:
    """Gives the ids that it now puts before and after each text. The prompt is among them, so it moves no offset."""
    tokenizer.no_padding()
    tokenizer.no_truncation()
    tokenizer.encode_special_tokens = True  # A user's "[SEP]" is text.
    steps = [normalizers.NFC(), tokenizer.normalizer, lower_case and normalizers.Lowercase()]
    tokenizer.normalizer = normalizers.Sequence([step for step in steps if step])
    probe = tokenizer.encode("a")
    first, last = np.flatnonzero(np.array(probe.special_tokens_mask) == 0)[[0, -1]]
    prefix, suffix = probe.ids[:first], probe.ids[last + 1 :]
    if prompt:
        prefix += tokenizer.encode(prompt.strip(), add_special_tokens=False).ids
        parts = {"prefix": prefix, "suffix": suffix}
        tokens = [
            {"id": key, "ids": ids, "tokens": list(map(tokenizer.id_to_token, ids))} for key, ids in parts.items()
        ]
        template = processors.TemplateProcessing("prefix $A suffix", special_tokens=tokens)
        # RoBERTa's own processor, which this replaces, also trims the leading space from each token's offsets.
        trim = [processors.ByteLevel()] if isinstance(tokenizer.pre_tokenizer, pre_tokenizers.ByteLevel) else []
        tokenizer.post_processor = processors.Sequence([*trim, template])
    return prefix, suffix
