"""Hugging Face sequence-to-sequence models: Marian, NLLB, M2M-100 and T5."""

import logging
import warnings
from collections.abc import Container, Iterator, Sequence
from functools import lru_cache
from importlib.util import find_spec
from pathlib import Path
from typing import Any

from rasa_nluxfer.core.errors import UserError, missing_extra
from rasa_nluxfer.core.languages import base_code
from rasa_nluxfer.translation.markers import mark, unmark
from rasa_nluxfer.translation.translator import NotInstalled, TranslatorFailed, english_name, model_codes

_log = logging.getLogger(__name__)

MIN_BEAMS = 3
BEAMS_PER_BATCH = {"cpu": 120, "cuda": 480}
# Marian's own decoder uses this. With the 1.0 of transformers, HiTZ's es>eu is reported to invent continuations.
MARIAN_LENGTH_PENALTY = 0.6


def default_model(source: str, target: str) -> str:
    pair = base_code(source), base_code(target)
    return ("HiTZ/mt-hitz-{}-{}" if set(pair) == {"es", "eu"} else "Helsinki-NLP/opus-mt-{}-{}").format(*pair)


class Seq2Seq:
    may_refuse = False

    def __init__(self, name: str) -> None:
        self.name = name

    def is_installed(self, source: str, target: str) -> bool:
        return find_spec("sentencepiece") is not None and _is_on_disk(self.name)

    def translate(self, texts: Sequence[str], source: str, target: str, n: int) -> Iterator[tuple[str, list[str]]]:
        tokenizer, model = _load(self.name)
        prefix, options = self._direction(tokenizer, model.config.model_type, source, target)
        beams = max(n, MIN_BEAMS)
        size = BEAMS_PER_BATCH[model.device.type] // beams
        texts = sorted(texts, key=len)  # Similar lengths waste less on padding.
        for first in range(0, len(texts), size):
            batch = texts[first : first + size]
            try:
                prompts = [prefix + _brackets_only(text) for text in batch]
                inputs = tokenizer(prompts, return_tensors="pt", padding=True, return_token_type_ids=False)
                outputs = model.generate(
                    **inputs.to(model.device),
                    **options,
                    do_sample=False,
                    num_beams=beams,
                    early_stopping=True,
                    num_return_sequences=n,
                    max_length=2 * inputs["input_ids"].shape[1] + 8,
                    # Decoding drops the unknown token, which would turn `mañana` into `maana`.
                    suppress_tokens=[tokenizer.unk_token_id],
                )
            except (RuntimeError, ValueError, IndexError) as error:
                raise TranslatorFailed(self.name, batch[0], error) from error
            opening = 2 if "forced_bos_token_id" in options else 1  # the decoder's start, and the language's token
            versions = tokenizer.batch_decode(outputs[:, opening:], skip_special_tokens=True)
            yield from ((text, versions[i * n : (i + 1) * n]) for i, text in enumerate(batch))

    def _direction(self, tokenizer: Any, family: str, source: str, target: str) -> tuple[str, dict[str, Any]]:
        """The prefix that tells this family of models the direction, and its options for `generate`."""
        if family == "marian":
            # Only a model with several target languages has such tokens.
            known = {token for token in tokenizer.get_vocab() if token.startswith(">>") and token.endswith("<<")}
            prefix = self._language_token(target, known, ">>{}<<") + " " if known else ""
            return prefix, {"length_penalty": MARIAN_LENGTH_PENALTY}
        if hasattr(tokenizer, "src_lang"):
            m2m = getattr(tokenizer, "lang_token_to_id", None)
            known = m2m or {token for token in tokenizer.get_vocab() if "_" in token}
            first, second = (self._language_token(code, known, "__{}__" if m2m else "{}") for code in (source, target))
            tokenizer.src_lang = first.strip("_")
            return "", {"forced_bos_token_id": tokenizer.convert_tokens_to_ids(second)}
        if source == target:
            return ("paraphrase: " if "t5" in family else ""), {}
        names = (english_name(base_code(code)) for code in (source, target))  # T5 was trained on plain names.
        return ("translate {} to {}: ".format(*names) if "t5" in family else ""), {}

    def _language_token(self, language: str, known: Container[str], pattern: str) -> str:
        token = next((token for token in map(pattern.format, model_codes(language)) if token in known), None)
        if token is None:
            raise UserError(f"The translator {self.name} does not know {language!r}. Name another `translator`.")
        return token


def _brackets_only(marked: str) -> str:
    """These models copy brackets well, but they drop or translate what follows one."""
    text, markers = unmark(marked)
    return mark(text, (marker._replace(number=None) for marker in markers))


def _is_on_disk(name: str) -> bool:
    from huggingface_hub import try_to_load_from_cache

    from rasa_nluxfer.encoder.loading import WEIGHTS

    try:
        return Path(name).is_dir() or any(isinstance(try_to_load_from_cache(name, file), str) for file in WEIGHTS)
    except ValueError:  # a path, and no model's name
        return False


@lru_cache(maxsize=1)
def _load(name: str) -> tuple[Any, Any]:
    if find_spec("sentencepiece") is None:
        raise NotInstalled(missing_extra(name, "seq2seq"))
    import torch
    from transformers import AutoModelForSeq2SeqLM, AutoTokenizer, NllbTokenizer, PretrainedConfig

    from rasa_nluxfer.encoder.conversion.gpu import supports_bfloat16, torch_device

    on_disk = _is_on_disk(name)
    _log.info("%s the translator %s.", "Loading" if on_disk else "Downloading", name)
    options = {"trust_remote_code": False, "local_files_only": on_disk}
    try:
        with warnings.catch_warnings():
            warnings.filterwarnings("ignore", "Recommended: pip install sacremoses")  # Encoding never calls it.
            tokenizer = AutoTokenizer.from_pretrained(name, **options)
        if "<2en>" in tokenizer.get_vocab():  # Some releases of transformers also load its embeddings wrongly.
            raise UserError(f"{name} is a MADLAD-400 model, which is not supported. Name a Marian or NLLB model.")
        config, _ = PretrainedConfig.get_config_dict(name, local_files_only=on_disk)
        # NLLB shares M2M-100's class, so AutoTokenizer may give it a plain tokenizer that reads all text as English.
        if config["model_type"] == "m2m_100" and not hasattr(tokenizer, "src_lang"):
            tokenizer = NllbTokenizer.from_pretrained(name, **options)
        if config["model_type"] == "marian" and config.get("tie_word_embeddings", True):
            model = _load_tied_marian(name, options)
        else:
            model = AutoModelForSeq2SeqLM.from_pretrained(name, **options)
    except UserError:
        raise
    except Exception as error:  # The hub, the tokenizers and the weights' readers share no class of errors.
        cause = str(error).strip().partition("\n")[0]
        if on_disk:
            raise UserError(f"Cannot load the translator {name} ({cause}). Fetch it again, or name another.") from error
        raise NotInstalled(
            f"{name} is no folder here and did not download ({cause}). Check the name, and run: hf download {name}"
        ) from error
    device = torch_device()
    is_faster = device.type == "cpu" and supports_bfloat16(device)
    return tokenizer, model.to(device, torch.bfloat16 if is_faster else torch.float32)


def _load_tied_marian(name: str, options: dict[str, Any]) -> Any:
    """Marian's output layer is its embedding matrix, but some files also hold a stale `lm_head`.

    transformers 5 would use that as the output layer, and 4.36 would overwrite the embeddings with it.
    """
    from transformers import MarianMTModel

    model, info = MarianMTModel.from_pretrained(name, tie_word_embeddings=False, output_loading_info=True, **options)
    shared = ["model.shared", "model.encoder.embed_tokens"] * model.config.share_encoder_decoder_embeddings
    layers = [*shared, "model.decoder.embed_tokens", "lm_head"]
    stored = next(layer for layer in layers if f"{layer}.weight" not in info["missing_keys"])
    for layer in layers:
        model.get_submodule(layer).weight = model.get_submodule(stored).weight
    return model


def unload() -> None:
    """Give the memory back before the rest of the pipeline trains."""
    _load.cache_clear()
