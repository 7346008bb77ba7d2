"""The edits that prepare a bot for more languages."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from rasa_nluxfer.bot.bot import Bot
from rasa_nluxfer.bot.changes import Changes
from rasa_nluxfer.bot.labelling import guess_languages, label_examples, languages_in, romanised
from rasa_nluxfer.bot.phrases import phrases_of
from rasa_nluxfer.bot.pipeline import cautions, with_our_components
from rasa_nluxfer.bot.replies import name_generator, own_language_conditions, responses_of
from rasa_nluxfer.core.config import find, pipeline_of
from rasa_nluxfer.core.errors import UserError
from rasa_nluxfer.core.yaml_file import read_yaml_files

MAX_LISTED = 20


@dataclass(frozen=True)
class Plan:
    changes: Changes
    main_language: str
    notes: list[str]  # what the user should know before agreeing


def initialise(bot: Bot, languages: list[str], preset: str | None = None) -> Plan:
    """A bot keeps the languages that it has."""
    recipe = bot.config.data.get("recipe", "default.v1")
    if recipe != "default.v1":
        raise UserError(f"{bot.config.path} uses the recipe {recipe}. Our components need `recipe: default.v1`.")
    if unmapped := next((name for name, slot in bot.slots.items() if "mappings" not in slot), None):
        raise UserError(f"The slot {unmapped} has no `mappings`, as in Rasa 2. First run: rasa data migrate")
    labelled = [example.language for example in bot.nlu.examples if example.language]
    has_slot = bot.language_slot in bot.slots
    languages = list(
        dict.fromkeys([*(bot.languages if has_slot else []), *languages, *bot.listed_languages, *labelled])
    )
    main = languages[0] if has_slot else _main_language(bot, languages)
    languages.sort(key=lambda code: code != main)
    changes, notes = Changes(), [f"The main language is `{main}`: the bot's present replies count as written in it."]
    if bot.detector is None and not has_slot:
        if own := _reusable_slot(bot, languages):
            bot.language_slot = own
            notes.append(f"The bot's slot `{own}` chooses its replies. It now also follows each message's language.")
        elif bot.language_slot != "language":
            notes.append(f"The bot uses the name `language` already, so the slot and entity are `{bot.language_slot}`.")
    _edit_config(bot, languages, preset, changes)
    _edit_domain(bot, main, changes)
    if bot.endpoints.path.exists():  # The generator logs each reply that lacks the user's language.
        name_generator(bot, changes)
    notes += _label(bot, languages, changes)
    return Plan(changes, main, [*notes, *cautions(changes.edit(bot.config)["pipeline"])])


def _main_language(bot: Bot, languages: list[str]) -> str:
    """The first one named, unless neither the examples nor the replies are in it."""
    examples = languages_in([example.text for example in bot.nlu.examples], languages)
    variations = (variation for variations in responses_of(bot) for variation in variations)
    replies = languages_in([p.source for v in variations for p in phrases_of(v.content, None)], languages)
    return next((code for code in languages if code in (*examples, *replies)), languages[0])


def _reusable_slot(bot: Bot, languages: list[str]) -> str | None:
    """A slot that selects replies by language code already, and that no story, form or entity depends on."""
    forms = (form or {} for _, section in bot.domain_sections("forms", dict) for form in section.values())
    taken = {*bot.entities, *(name for form in forms for name in form.get("required_slots") or ())}
    for (name, value), code in own_language_conditions(bot, languages).items():
        slot = bot.slots.get(name, {})
        is_free = slot.get("influence_conversation") is False or slot.get("type") == "any"
        if value == code and is_free and name not in taken and slot.get("initial_value") in (None, languages[0]):
            return name
    return None


def _label(bot: Bot, languages: list[str], changes: Changes) -> Iterator[str]:
    """Labels the examples, and tells of those that are left."""
    entries, main = [entry for entry in bot.nlu.entries if not entry.example.language], languages[0]
    guesses = guess_languages(entries, languages)
    if doubtful := romanised(entries, languages):
        guesses = {text: code for text, code in guesses.items() if not text.isascii()}
        yield f"{len(doubtful)} examples may be another language in Latin letters, which cannot be detected:"
        yield from (f"  {entry.place}: {entry.example.text}" for entry in doubtful[:MAX_LISTED])
        yield "Move such examples to blocks with `metadata: {language: CODE}`, and run this again to label the rest."
    if left := len(entries) - label_examples(bot, guesses, main, changes):
        yield f"Examples left unlabelled, being in JSON or of unclear language: {left}. They count as `{main}`."


def _edit_config(bot: Bot, languages: list[str], preset: str | None, changes: Changes) -> None:
    has_retrieval_intents = any("/" in example.intent for example in bot.nlu.examples)
    steps = with_our_components(pipeline_of(bot.config), preset, has_retrieval_intents, _has_text_in_stories(bot))
    detector = find(steps, "LanguageDetector") or {}
    if detector.get("languages") != languages:
        detector["languages"] = languages
    if bot.detector is None and bot.language_slot != "language":
        detector["entity"] = bot.language_slot
    changes.edit(bot.config)["pipeline"] = steps


def _has_text_in_stories(bot: Bot) -> bool:
    """Policies then read the featurizers' output too."""
    files = read_yaml_files(bot.data_path, "stories", "rules")
    return any(re.search(r"^[ -]*(user|bot):", file.text, re.MULTILINE) for file in files)


def _edit_domain(bot: Bot, main: str, changes: Changes) -> None:
    name = bot.language_slot
    # Neither may influence the conversation, or the bot's stories and rules would stop matching.
    if name not in bot.entities:
        _section(bot, "entities", list, changes).append({name: {"influence_conversation": False}})
    mapping = {"type": "from_entity", "entity": name}
    if name not in bot.slots:
        slot = {"type": "text", "initial_value": main, "influence_conversation": False, "mappings": [mapping]}
        _section(bot, "slots", dict, changes)[name] = slot
    for file, slots in bot.domain_sections("slots", dict):
        if name in slots and bot.detector is None:
            slot = changes.edit(file)["slots"][name]
            slot["mappings"] = [*(other for other in slot["mappings"] or () if other != mapping), mapping]
            slot["initial_value"] = main


def _section(bot: Bot, key: str, kind: type, changes: Changes) -> Any:
    """In a split domain, that of the file with the most items."""
    data = changes.edit(max(bot.domain_files, key=lambda file: (len(file.data.get(key) or ()), "intents" in file.data)))
    data[key] = data.get(key) or kind()
    return data[key]
