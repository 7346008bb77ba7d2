"""The edits that prepare a bot for more languages."""

import re
from dataclasses import dataclass
from typing import Any

from rasa_nluxfer.bot.bot import Bot
from rasa_nluxfer.bot.changes import Changes
from rasa_nluxfer.bot.labelling import guess_languages, label_examples
from rasa_nluxfer.bot.pipeline import cautions, with_our_components
from rasa_nluxfer.bot.replies import name_generator
from rasa_nluxfer.core.config import find, pipeline_of
from rasa_nluxfer.core.errors import UserError
from rasa_nluxfer.core.yaml_file import read_yaml_files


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
    is_set_up = bot.detector is not None and bot.language_slot in bot.slots
    languages = list(
        dict.fromkeys([*(bot.languages if is_set_up else []), *languages, *bot.listed_languages, *labelled])
    )
    unlabelled = [entry for entry in bot.nlu.entries if not entry.example.language]
    guesses = guess_languages(unlabelled, languages) if unlabelled else {}
    spoken = {*labelled, *guesses.values()}
    main = languages[0] if is_set_up else next(code for code in languages if code in spoken)

    changes = Changes()
    _edit_config(bot, [main, *(code for code in languages if code != main)], preset, changes)
    _edit_domain(bot, main, changes)
    if bot.endpoints.path.exists():  # The generator logs each reply that lacks the user's language.
        name_generator(bot, changes)
    left = len(unlabelled) - label_examples(bot, guesses, main, changes)
    notes = [f"The main language is `{main}`: the bot's present replies count as written in it."]
    if left:
        notes.append(f"Examples left unlabelled, being in JSON or of unclear language: {left}. They count as `{main}`.")
    if bot.language_slot != "language" and not is_set_up:
        notes.append(f"The bot uses the name `language` already, so the slot and entity are `{bot.language_slot}`.")
    return Plan(changes, main, [*notes, *cautions(changes.edit(bot.config)["pipeline"])])


def _edit_config(bot: Bot, languages: list[str], preset: str | None, changes: Changes) -> None:
    has_retrieval_intents = any("/" in example.intent for example in bot.nlu.examples)
    steps = with_our_components(pipeline_of(bot.config), preset, has_retrieval_intents, _has_text_in_stories(bot))
    detector = find(steps, "LanguageDetector") or {}
    if set(bot.listed_languages) != set(languages):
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
    if name not in bot.slots:
        mappings = [{"type": "from_entity", "entity": name}]
        slot = {"type": "text", "initial_value": main, "influence_conversation": False, "mappings": mappings}
        _section(bot, "slots", dict, changes)[name] = slot


def _section(bot: Bot, key: str, kind: type, changes: Changes) -> Any:
    """In a split domain, that of the file with the most items."""
    data = changes.edit(max(bot.domain_files, key=lambda file: (len(file.data.get(key) or ()), "intents" in file.data)))
    data[key] = data.get(key) or kind()
    return data[key]
