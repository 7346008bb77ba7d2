"""Giving each unlabelled example its language."""

from collections import Counter, defaultdict
from collections.abc import Iterator

import lingua
from babel.core import get_global

from rasa_nluxfer.bot.bot import Bot
from rasa_nluxfer.bot.changes import Changes
from rasa_nluxfer.bot.nlu_writing import ExampleDraft
from rasa_nluxfer.core.languages import base_code
from rasa_nluxfer.core.text import TOKEN, normalized_words
from rasa_nluxfer.core.training_data import LocatedExample
from rasa_nluxfer.models.language import LINGUA, SURE, LanguageIdentifier

MIN_WORDS = 3
LIKELY = 0.7  # enough for a sentence, once its language is known to be in the data
# Loanwords and names make some sentences of any bot look foreign, so a language counts from this many.
MIN_SHARE, MIN_SENTENCES = 0.1, 3
# Lingua knows each language in one script. In Latin letters, Hindi or Russian looks more like these than like English.
PHONETIC_SPELLINGS = ("hr", "id", "so", "sw", "tl")


def languages_in(texts: list[str], languages: list[str]) -> list[str]:
    """Those that the texts clearly have, in the given order."""
    votes = Counter(_detect(_sentences(texts), languages).values())
    return [code for code in languages if votes[code] and votes[code] >= MIN_SHARE * votes.total()]


def guess_languages(entries: list[LocatedExample], languages: list[str]) -> dict[str, str]:
    """The language of each text. All get the first, unless another is clearly there."""
    texts = list(dict.fromkeys(entry.example.text for entry in entries))
    sure = _detect(texts, languages)
    votes = Counter(sure[text] for text in _sentences(texts) if text in sure)
    others = [code for code in languages[1:] if _is_enough(votes[code], votes.total())]
    if not others:
        return dict.fromkeys(texts, languages[0])
    guesses = _detect(_sentences(texts), [languages[0], *others], LIKELY)
    guesses |= {text: code for text, code in sure.items() if code in (languages[0], *others)}
    for block in _by_block(entries):  # Short texts follow their block, where that has one language.
        found = {guesses[entry.example.text] for entry in block if entry.example.text in guesses}
        if len(found) == 1:
            short = (entry.example.text for entry in block if not _sentences([entry.example.text]))
            guesses = dict.fromkeys(short, *found) | guesses
    return guesses


def romanised(entries: list[LocatedExample], languages: list[str]) -> list[LocatedExample]:
    """The examples in Latin letters that may be in a language of another script. Empty if there are only a few."""
    scripts = {code: get_global("likely_subtags").get(code, "_Latn") for code in map(base_code, languages)}
    latin = {LINGUA.get(code) for code, script in scripts.items() if "_Latn" in script}
    if not latin or None in latin or all("_Latn" in script for script in scripts.values()):
        return []
    candidates = {*filter(None, latin), *(LINGUA[code] for code in PHONETIC_SPELLINGS)}
    detector = lingua.LanguageDetectorBuilder.from_languages(*candidates).build()
    ratios = {}  # of the best probability among the bot's languages to the best of all
    for text in _sentences([entry.example.text for entry in entries if entry.example.text.isascii()]):
        found = detector.compute_language_confidence_values(text)
        ratios[text] = max(guess.value for guess in found if guess.language in latin) / (found[0].value or 1)
    if not _is_enough(sum(0 < ratio < 0.5 for ratio in ratios.values()), len(ratios)):
        return []
    return [entry for entry in entries if 0 < ratios.get(entry.example.text, 1) < 1]


def in_another_language(bot: Bot) -> Iterator[tuple[LocatedExample, str]]:
    """Lingua must be sure, unless the example's words are otherwise only found in that other language."""
    identifier = LanguageIdentifier.fit([], bot.languages)
    texts = {entry.example: entry.example.without_entities() for entry in bot.nlu.entries if not entry.example.made_by}
    words = {example: set(normalized_words(text).split()) for example, text in texts.items()}
    counts = Counter((bot.language_of(example), word) for example in words for word in words[example])
    for entry in (entry for entry in bot.nlu.entries if words.get(entry.example)):
        own, probabilities = bot.language_of(entry.example), identifier.probabilities(texts[entry.example])
        best = max(probabilities, key=probabilities.__getitem__)
        is_stray = all(counts[own, word] == 1 and counts[best, word] for word in words[entry.example])
        if probabilities[best] > probabilities.get(own, 1) and (is_stray or probabilities[best] >= SURE):
            yield entry, best


def _is_enough(count: int, total: int) -> bool:
    return count >= max(MIN_SENTENCES, MIN_SHARE * total)


def _sentences(texts: list[str]) -> list[str]:
    return [text for text in texts if len(TOKEN.findall(text)) >= MIN_WORDS]


def _detect(texts: list[str], languages: list[str], threshold: float = SURE) -> dict[str, str]:
    """Empty when the languages cannot be told apart: a language that Lingua lacks would pass for its neighbour."""
    identifier = LanguageIdentifier.fit([], languages)
    if identifier.unknown or len(languages) < 2:
        return {}
    return {text: code for text in texts for code, p in identifier.probabilities(text).items() if p >= threshold}


def _by_block(entries: list[LocatedExample]) -> list[list[LocatedExample]]:
    blocks = defaultdict(list)
    for entry in entries:
        if entry.position:
            blocks[entry.place.path, entry.position[0]].append(entry)
    return list(blocks.values())


def label_examples(bot: Bot, guesses: dict[str, str], main: str, changes: Changes) -> int:
    """Returns how many were labelled.

    An intent that is all in the main language gets one label for each block. Any other gets one for each example,
    because `rasa data split` spreads a block's label over the whole intent. Rasa drops a repeated example only if its
    metadata is the same, so all copies of one are labelled alike, or not at all.
    """
    entries = [entry for entry in bot.nlu.entries if not entry.example.language]
    in_json = {entry.example.text for entry in entries if not entry.position}
    guesses = {text: code for text, code in guesses.items() if text not in in_json}
    mixed = {entry.example.intent for entry in entries if guesses.get(entry.example.text) != main}
    count = 0
    for group in _by_block(entries):
        file = bot.file_at(group[0].place.path)
        index, _ = group[0].position or (0, 0)
        block = changes.edit(file)["nlu"][index]
        metadata = block.get("metadata") or {}
        if isinstance(metadata, dict) and group[0].example.intent not in mixed:
            block["metadata"] = metadata | {"language": main}
            block["examples"] = block.pop("examples")
            count += len(group)
            continue
        for entry in group:
            if (language := guesses.get(entry.example.text)) and isinstance(entry.metadata, dict | None):
                draft = ExampleDraft(changes, file, entry)
                draft.item["metadata"] = draft.metadata | {"language": language}
                count += 1
    return count
