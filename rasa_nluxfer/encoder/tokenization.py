"""What the model is shown of a text: which characters, and in which windows."""

import re
import unicodedata
from typing import NamedTuple

import numpy as np
from tokenizers import Tokenizer

from rasa_nluxfer.core.limits import MAX_CHARACTERS

WINDOW = 128  # sub-words read at once, so that time grows with a text's length and not its square


class Windows(NamedTuple):
    offsets: np.ndarray  # (sub-words, 2), in characters
    ids: list[list[int]]  # for each window, with its special tokens and the model's prompt
    kept: list[slice]  # Windows overlap. These parts of them, end to end, line up with `offsets`.


def is_readable(text: str) -> bool:
    return len(text) <= MAX_CHARACTERS and any(unicodedata.category(c)[0] not in "CZ" for c in text)


def preprocess(text: str) -> str:
    """The text as the model sees it. No character changes its offset."""
    if not is_readable(text):
        return ""
    text = text.encode(errors="replace").decode()  # JSON can carry half an emoji.
    if text.isupper() and len(text.lower()) == len(text):
        text = text.lower()  # A cased vocabulary splits words in capitals into single letters.
    # Two card numbers mean the same to a bot, and quite different things to an encoder.
    return re.sub(r"\d{5,}", lambda number: "1".ljust(len(number[0]), "0"), text)


def split_into_windows(tokenizer: Tokenizer, text: str, longest: int) -> Windows:
    """`longest` is the most sub-words that the model can read. A text with nothing to read has no window."""
    tokens = tokenizer.encode(preprocess(text))
    ids, own = tokens.ids, [index for index, sequence in enumerate(tokens.sequence_ids) if sequence is not None]
    first, last = (own[0], own[-1] + 1) if own else (0, 0)
    size = min(WINDOW, longest)
    margin, done, windows, kept = size // 16, first, [], []
    while done < last:
        start = max(first, done - margin)
        end = min(last, start + size)
        until = end if end == last else end - margin
        windows.append(ids[:first] + ids[start:end] + ids[last:])
        kept.append(slice(first + done - start, first + until - start))
        done = until
    return Windows(np.array(tokens.offsets[first:last], np.int32).reshape(-1, 2), windows, kept)
