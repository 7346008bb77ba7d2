"""What each of a bot's languages lacks."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from rasa_nluxfer.bot.action_texts import action_texts
from rasa_nluxfer.bot.bot import Bot
from rasa_nluxfer.bot.labelling import in_another_language
from rasa_nluxfer.bot.phrases import address_warning, link_fault, payload_of, placeholder_fault, texts_without_rows
from rasa_nluxfer.bot.provenance import translations_into
from rasa_nluxfer.bot.replies import REPLY_GENERATOR, Pair, Variation, needs_generator, pair_up, responses_of
from rasa_nluxfer.core.config import (
    EXAMPLE_SOURCES,
    MOVE_FALLBACK,
    class_name,
    is_step,
    misplaced_fallback,
    options_in,
    pipeline_of,
)
from rasa_nluxfer.core.duckling import DUCKLING, MOVE_DUCKLING, has_rules, misplaced_duckling
from rasa_nluxfer.core.markup import annotate
from rasa_nluxfer.core.text import normalized_accented_words
from rasa_nluxfer.core.training_data import LocatedExample, example_faults, regex_faults
from rasa_nluxfer.core.yaml_file import Place, read_yaml_files
from rasa_nluxfer.models.language import ENOUGH_WORDS, LanguageIdentifier
from rasa_nluxfer.translation.options import TranslatorOptions
from rasa_nluxfer.translation.store import read_entries

LEVELS = FAULT, WARNING, NOTE = "fault", "warning", "note"  # A note may be a false alarm, so it never fails a check.
_COMPARISONS = (
    ("placeholder", placeholder_fault, FAULT),
    ("broken link", link_fault, FAULT),
    ("other address", address_warning, WARNING),
)


@dataclass(frozen=True)
class Finding:
    language: str
    kind: str
    place: Place
    message: str
    level: str = FAULT


def check_bot(bot: Bot, few: int) -> list[Finding]:
    """`few` is the least number of examples that an intent needs in each language to pass without a warning."""
    main, *others = bot.languages
    responses = responses_of(bot)
    findings = [
        *_set_up(bot, responses),
        *_bad_data(bot),
        *_example_counts(bot, few),
        *_clashes(bot),
        *_tests_among_machine_translations(bot),
        *(_language_detection(bot) if others else ()),
        *(_duckling(bot) if others else ()),
        *(_texts_outside_responses(bot, responses) if others else ()),
    ]
    for variations in responses:
        findings += check_response(variations, main, others)
    for language in others:
        findings += _outdated_examples(bot, language)
    return list(dict.fromkeys(findings))


def _set_up(bot: Bot, responses: list[list[Variation]]) -> Iterator[Finding]:
    main, *others = bot.languages
    if (index := misplaced_fallback(bot.config)) is not None:
        yield Finding(main, "wrong order", bot.config.place("pipeline", index), MOVE_FALLBACK)
    if bot.listed_languages[:1] not in ([], [main]):
        message = f"LanguageDetector's `languages` must start with the main language. Run: {bot.init_command(main)}"
        yield Finding(main, "wrong order", Place(bot.config.path), message, WARNING)
    for language in others:
        if not bot.is_set_up_for(language):
            message = f"The bot cannot tell when to reply in it. Run: {bot.init_command(language)}"
            yield Finding(language, "not set up", Place(bot.config.path), message)
    labels = {v.language: v.place for variations in responses for v in variations if v.language}
    labels |= {entry.example.language: entry.place for entry in bot.nlu.entries if entry.example.language}
    for label, place in labels.items():
        if label not in bot.languages:
            message = f"`{label}` is not one of the bot's languages. Correct it, or run: {bot.init_command(label)}"
            yield Finding(label, "unknown language", place, message)
    for variations in filter(needs_generator, responses):
        if not bot.endpoints.data.get("nlg"):
            message = (
                f"{variations[0].response} depends on both the language and another slot, so Rasa picks at random. "
                f"Add `nlg: {{type: {REPLY_GENERATOR}}}` to {bot.endpoints.path}."
            )
            yield Finding(main, "ambiguous reply", variations[0].place, message)


def _bad_data(bot: Bot) -> Iterator[Finding]:
    labels = [f"({name})" for name in bot.entities] + ['{"entity"']
    for entry in bot.nlu.entries:
        text, language = entry.example.text, bot.language_of(entry.example)
        for fault in example_faults(entry.example):
            yield Finding(language, "cannot train", entry.place, fault)
        if set(text) & set("[]") and any(label in text for label in labels):
            message = f"“{text}” is trained on with its brackets. Mark an entity like [Getxo](city)."
            yield Finding(language, "broken annotation", entry.place, message, WARNING)
    for name, patterns in bot.nlu.regexes.items():
        for fault in regex_faults(name, patterns):
            yield Finding(bot.languages[0], "cannot train", Place(bot.data_path), fault)


def _example_counts(bot: Bot, few: int) -> Iterator[Finding]:
    counts = Counter((e.intent, bot.language_of(e)) for e in bot.nlu.examples if not e.made_by)
    places = {entry.example.intent: entry.place for entry in reversed(bot.nlu.entries)}
    for intent, place in reversed(places.items()):
        for language in bot.languages:
            if not (count := counts[intent, language]):
                yield Finding(language, "no examples", place, f"{intent} has no example in `{language}`.")
            elif count < few:
                yield Finding(language, "few examples", place, f"{intent} has {count} in `{language}`.", WARNING)


def _clashes(bot: Bot) -> Iterator[Finding]:
    for entry, first in under_two_intents(bot.nlu.entries):
        example = entry.example
        message = f"“{example.text}” is under {example.intent}, and under {first.example.intent} in {first.place}."
        yield Finding(bot.language_of(example), "two intents", entry.place, f"{message} Keep one.")
    for test, entry in tests_in_training(bot.tests.entries, bot.nlu.entries):
        message = f"“{test.example.text}” is also trained on, in {entry.place}. Keep one."
        yield Finding(bot.language_of(test.example), "test in training", test.place, message)


def _tests_among_machine_translations(bot: Bot) -> Iterator[Finding]:
    """A warning only, because training may well drop that translation."""
    adders = (options_in(bot.config, name) for name in EXAMPLE_SOURCES)
    names = {
        options.get("translation_file", TranslatorOptions.translation_file) for options in adders if options is not None
    }
    for name in sorted(map(str, names)):
        stored = {normalized_accented_words(text) for entry in read_entries(Path(name)) for text in entry.translations}
        for test in bot.tests.entries:
            if normalized_accented_words(test.example.text) in stored:
                message = (
                    f"“{test.example.text}” is also a translation in {name}, which training uses. Reword the test."
                )
                yield Finding(bot.language_of(test.example), "test in training", test.place, message, WARNING)


def _language_detection(bot: Bot) -> Iterator[Finding]:
    for code in LanguageIdentifier.fit(bot.nlu.examples, bot.languages).unknown if bot.detector is not None else ():
        message = f"Not all of the languages are built in, so `{code}` needs examples with {ENOUGH_WORDS} words."
        yield Finding(code, "cannot train", Place(bot.config.path), message)
    for entry, code in in_another_language(bot):
        message = f"“{entry.example.text}” looks like `{code}`. If it is, label it so, or remove it."
        yield Finding(bot.language_of(entry.example), "other language", entry.place, message, NOTE)


def _duckling(bot: Bot) -> Iterator[Finding]:
    main, steps = bot.languages[0], pipeline_of(bot.config)
    for index, step in enumerate(steps):
        place = bot.config.place("pipeline", index)
        if index == misplaced_duckling(steps):
            yield Finding(main, "wrong order", place, MOVE_DUCKLING)
        if class_name(step) == "DucklingEntityExtractor":
            message = f"It reads every message in one language. Run: {bot.init_command(main)}"
            yield Finding(main, "Duckling", place, message, WARNING)
        for code in bot.languages if is_step(step, DUCKLING) else ():
            wanted = step.get("dimensions") or ["time", "amount-of-money", "number"]
            if lacking := ", ".join(f"`{name}`" for name in wanted if not has_rules(code, name)):
                message = (
                    f"Duckling has no rules for {lacking} in `{code}`, so it misses what is written in words. "
                    "Annotate those in the examples, and read them in an action."
                )
                yield Finding(code, "Duckling", place, message, NOTE if has_rules(code) else WARNING)


def _texts_outside_responses(bot: Bot, responses: list[list[Variation]]) -> Iterator[Finding]:
    main, actions = bot.languages[0], bot.declared("actions")
    shown = {name for group in responses for v in group for name in re.findall(r"{([\w-]+)}", str(v.content))}
    for place, text in action_texts(bot.config.path.parent, bot.languages, shown):
        message = f"“{text}” is sent in every language. Move it to a response, send that, and export again."
        yield Finding(main, "text in an action", place, message, WARNING)
    if "action_default_ask_affirmation" in actions:
        return
    uses = re.compile(r"^[^#\n]*\baction_(two_stage_fallback|default_ask_affirmation)\b", re.MULTILINE)
    for file in [*read_yaml_files(bot.data_path, "rules", "stories"), bot.config]:
        if use := uses.search(file.text):
            message = (
                "Rasa asks “Did you mean '…'?”, with the buttons “Yes” and “No”, always in English. Write a custom "
                "action named action_default_ask_affirmation that sends a response, and list it in the domain."
            )
            place = Place(file.path, file.text.count("\n", 0, use.end()) + 1)
            yield Finding(main, "built-in text", place, message, WARNING)


def _outdated_examples(bot: Bot, language: str) -> Iterator[Finding]:
    for translation in translations_into(bot, language):
        if translation.is_outdated:
            entry, source = translation.entry, translation.source
            then = f"“{translation.source_then}”" if translation.source_then else "an example"
            now = f"is now “{annotate(source)}” under {source.intent}" if source else "is gone"
            remedy = "Export again" if source else "Delete it too"
            message = f"“{entry.example.text}” translates {then}, which {now}. {remedy}, or remove its `source`."
            yield Finding(language, "out of date", entry.place, message)


def under_two_intents(entries: list[LocatedExample]) -> Iterator[tuple[LocatedExample, LocatedExample]]:
    """Each example whose text another intent had first, with that first one."""
    by_text: dict[str, dict[str, LocatedExample]] = defaultdict(dict)
    for entry in entries:
        by_text[normalized_accented_words(entry.example.text)].setdefault(entry.example.intent, entry)
    for first, *others in (by_intent.values() for by_intent in by_text.values()):
        yield from ((other, first) for other in others)


def tests_in_training(
    tests: list[LocatedExample], training: list[LocatedExample]
) -> Iterator[tuple[LocatedExample, LocatedExample]]:
    trained = {normalized_accented_words(entry.example.text): entry for entry in training}
    return (
        (test, trained[text]) for test in tests if (text := normalized_accented_words(test.example.text)) in trained
    )


def check_response(variations: list[Variation], main: str, others: list[str]) -> Iterator[Finding]:
    if variations and all(variation.language not in (None, main) for variation in variations):
        first = variations[0]
        yield Finding(main, "missing reply", first.place, f"{first.response} has no variation for `{main}`.")
    for language in others:
        yield from _translations(variations, main, language)
        yield from _texts_without_rows(variations, main, language)


def _texts_without_rows(variations: list[Variation], main: str, language: str) -> Iterator[Finding]:
    translated = [texts_without_rows(variation.content) for variation in variations if variation.language == language]
    for source in (variation for variation in variations if variation.language in (None, main)):
        for text in texts_without_rows(source.content):
            if not translated or any(text in texts for texts in translated):
                message = f"“{text}” gets no row. If users see it, translate it in the variation for `{language}`."
                yield Finding(language, "text with no row", source.place, f"{source.response}: {message}", WARNING)


def _translations(variations: list[Variation], main: str, language: str) -> Iterator[Finding]:
    pairs, orphans = pair_up(variations, main, language)
    by_situation = defaultdict(list)
    for pair in pairs:
        by_situation[pair.source.situation].append(pair)
    for situation, alike in by_situation.items():
        if not any(pair.translated for pair in alike):
            source, when = alike[0].source, situation and f" when {situation}"
            message = f"{source.response} has no variation for `{language}`{when}."
            yield Finding(language, "missing reply", source.place, message)
    for pair in pairs:
        if pair.translated:
            for kind, message, level in _differences(pair, pair.translated, pairs):
                yield Finding(language, kind, pair.translated.place, f"{pair.source.response}: {message}", level)
    for orphan in orphans:
        message = f"{orphan.response}: its source is gone. Delete it too, or remove `imported` from its metadata."
        yield Finding(language, "out of date", orphan.place, message)


def _differences(pair: Pair, translated: Variation, pairs: list[Pair]) -> Iterator[tuple[str, str, str]]:
    for phrase in pair.phrases:
        if pair.is_missing(phrase):
            yield "missing button" if phrase.target else "missing reply", f"“{phrase.source}” is not translated.", FAULT
        elif pair.is_outdated(phrase):
            yield "out of date", f"the source of “{phrase.translation}” is now “{phrase.source}”. Export again.", FAULT
        else:
            # A translation with no record of its source may belong to any variation.
            alike = [other.source for each in pairs for other in each.phrases if other.target == phrase.target]
            for kind, compare, level in _COMPARISONS:
                message = compare(phrase.source, text := phrase.translation or "")
                if message and (pair.imported or all(compare(source, text) for source in alike)):
                    yield kind, message, level
    wanted, found = ([payload_of(b) for b in v.content.get("buttons") or []] for v in (pair.source, translated))
    for payload in found:
        if payload not in wanted:
            message = f"a button sends {payload}, which no button of the source does."
            yield "other payload", message, FAULT if pair.imported else WARNING
