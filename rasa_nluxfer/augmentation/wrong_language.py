"""Translations that stayed in the source's language, came back in the pivot's, or slipped into English."""

import re
from collections import defaultdict
from collections.abc import Sequence
from functools import cache

from rasa_nluxfer.augmentation.report import Candidate
from rasa_nluxfer.examples import Example
from rasa_nluxfer.language.model import SURE, LanguageModel

_WORD = re.compile(r"[^\W\d_]+")


def drop_wrong_language(candidates: list[Candidate], known: Sequence[Example], unlabelled: str | None) -> None:
    written = [example for example in known if not example.made_by]
    vocabulary = defaultdict(set)
    for example in written:
        vocabulary[example.language or unlabelled].update(_WORD.findall(example.text.lower()))

    @cache
    def judge(wanted: str, rival: str) -> LanguageModel:
        # The bot's words are a fair witness only when it has both languages.
        both = vocabulary[wanted] and vocabulary[rival]
        return LanguageModel.fit([e for e in written if both and e.language in (wanted, rival)], [wanted, rival])

    for candidate in candidates:
        source, wanted = candidate.source, candidate.example.language or unlabelled
        # Entities pass through translation unchanged, and say nothing of the language around them.
        names = {word for s in source.spans for word in _WORD.findall(s.text_in(source.text).lower())}
        words = [word for word in _WORD.findall(candidate.example.text.lower()) if word not in names]
        if not wanted or 3 * sum(word in vocabulary[wanted] for word in words) >= 2 * len(words):
            continue
        for rival in dict.fromkeys([source.language or unlabelled, candidate.pivot, "en"]):
            if not rival or rival == wanted or judge(wanted, rival).unknown:
                continue
            if judge(wanted, rival).probabilities(" ".join(words))[rival] >= SURE:
                candidate.drop("wrong language", rival)
                break
