"""Giving each unlabelled example its language."""

from collections import Counter, defaultdict

from rasa_nluxfer.bot.bot import Bot
from rasa_nluxfer.bot.changes import Changes
from rasa_nluxfer.bot.nlu_writing import ExampleDraft
from rasa_nluxfer.core.text import TOKEN
from rasa_nluxfer.core.training_data import LocatedExample
from rasa_nluxfer.models.language import SURE, LanguageIdentifier

MIN_WORDS = 3
# Loanwords and names make some sentences of any bot look foreign.
MIN_SHARE = 0.1
MIN_SENTENCES = 3


def guess_languages(entries: list[LocatedExample], languages: list[str]) -> dict[str, str]:
    """The language of each text. All get the same one, unless several are clearly there."""
    texts = list(dict.fromkeys(entry.example.text for entry in entries))
    sure = _detect(texts, languages)
    votes = Counter(code for text, code in sure.items() if len(TOKEN.findall(text)) >= MIN_WORDS)
    present = [code for code in languages if votes[code] >= max(MIN_SENTENCES, MIN_SHARE * votes.total())]
    if len(present) < 2:
        return dict.fromkeys(texts, (present or languages)[0])
    guesses = {text: code for text, code in sure.items() if code in present}
    for block in _by_block(entries):  # Short texts follow their block, where that has one language.
        found = {guesses[entry.example.text] for entry in block if entry.example.text in guesses}
        if len(found) == 1:
            guesses = dict.fromkeys((entry.example.text for entry in block), *found) | guesses
    return guesses


def _detect(texts: list[str], languages: list[str]) -> dict[str, str]:
    """Empty when the languages cannot be told apart: a language that lingua lacks would pass for its neighbour."""
    model = LanguageIdentifier.fit([], languages)
    if model.unknown or len(languages) < 2:
        return {}
    return {text: code for text in texts for code, chance in model.probabilities(text).items() if chance >= SURE}


def _by_block(entries: list[LocatedExample]) -> list[list[LocatedExample]]:
    blocks = defaultdict(list)
    for entry in entries:
        if entry.position:
            blocks[entry.place.path, entry.position[0]].append(entry)
    return list(blocks.values())


def label_examples(bot: Bot, guesses: dict[str, str], main: str, changes: Changes) -> int:
    """Returns how many were labelled.

    Only the main language goes on blocks, where it takes one line and covers later additions. `rasa data split`
    spreads a block's label over the whole intent, so the other languages go on each example.
    """
    count = 0
    for entries in _by_block([entry for entry in bot.nlu.entries if not entry.example.language]):
        file = bot.file_at(entries[0].place.path)
        index, _ = entries[0].position or (0, 0)
        block = changes.edit(file)["nlu"][index]
        metadata = block.get("metadata") or {}
        if isinstance(metadata, dict) and all(guesses.get(entry.example.text) == main for entry in entries):
            block["metadata"] = metadata | {"language": main}
            block["examples"] = block.pop("examples")
            count += len(entries)
            continue
        for entry in entries:
            if (language := guesses.get(entry.example.text)) and isinstance(entry.metadata, dict | None):
                draft = ExampleDraft(changes, file, entry)
                draft.item["metadata"] = draft.metadata | {"language": language}
                count += 1
    return count
