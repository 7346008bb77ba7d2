"""`ExampleSelector`: choose what to translate inside `rasa train`."""

import logging
from dataclasses import asdict, fields
from pathlib import Path
from typing import Any

from rasa.engine.recipes.default_recipe import DefaultV1Recipe
from rasa.shared.nlu.training_data.training_data import TrainingData

from rasa_nluxfer.augmentation.augment import translate_examples
from rasa_nluxfer.components.example_source import ExampleSource
from rasa_nluxfer.core.errors import UserError
from rasa_nluxfer.core.examples import Example
from rasa_nluxfer.core.languages import CODE
from rasa_nluxfer.selection.methods import outside_inputs
from rasa_nluxfer.selection.options import DEFAULT_BUDGET, SelectionOptions, export_command
from rasa_nluxfer.selection.plan import plan_translations, surplus
from rasa_nluxfer.selection.pool import split_by_language
from rasa_nluxfer.translation.memory import revision
from rasa_nluxfer.translation.options import TranslatorOptions
from rasa_nluxfer.translation.store import read_entries

logger = logging.getLogger(__name__)


@DefaultV1Recipe.register(DefaultV1Recipe.ComponentType.MESSAGE_FEATURIZER, is_trainable=True)
class ExampleSelector(ExampleSource):
    """Adds machine translations of a few well-chosen examples, and can thin a large source language."""

    @staticmethod
    def get_default_config() -> dict[str, Any]:
        own = {"target_language": None, "source_language": None, "budget": DEFAULT_BUDGET, "source_limit": None}
        return {**own, **asdict(SelectionOptions()), "model": None, **asdict(TranslatorOptions())}

    @classmethod
    def check_options(cls, config: dict[str, Any]) -> None:
        super().check_options(config)
        config = {**cls.get_default_config(), **config}
        target, limit = config["target_language"], config["source_limit"]
        for key in ("target_language", "source_language"):
            if config[key] is not None and not (isinstance(config[key], str) and CODE.fullmatch(config[key])):
                raise cls.bad_option(key, config[key], "a language code in lower case, such as eu")
        if target is None and limit is None:
            raise UserError("config.yml: ExampleSelector needs the language to add. Set `target_language: eu`, say.")
        if target is not None and target == config["source_language"]:
            raise cls.bad_option("target_language", target, "a language other than `source_language`")
        if config["budget"] < 0:
            raise cls.bad_option("budget", config["budget"], "the number of examples to translate")
        if limit is not None and (type(limit) is not int or limit < 1):
            raise cls.bad_option("source_limit", limit, "the number of source examples to train on")
        try:
            _settings(config)
            TranslatorOptions.from_options(config)
        except UserError as error:
            raise UserError(f"config.yml, ExampleSelector: {error}") from error

    @classmethod
    def outside_inputs(cls, config: dict[str, Any]) -> str:
        cls.check_options(config)
        return f"{outside_inputs(_settings(config))} {revision(Path(config['translation_file']))}"

    def changes(self, examples: list[Example], data: TrainingData) -> tuple[list[Example], list[Example]]:
        target, source, limit = (self.config[key] for key in ("target_language", "source_language", "source_limit"))
        settings = _settings({**self.config, "model": self.encoder_name()})
        pool, existing = split_by_language(examples, target, source)
        if not pool:
            logger.warning("ExampleSelector has no example to choose from. Check its languages against the data's.")
            return [], []
        picks, added = self._translate(pool, existing, examples, data, settings) if target else ([], [])
        if limit is None:
            return added, []
        dropped = surplus(pool, limit, picks, settings, source)
        logger.info("ExampleSelector keeps %d of %d source examples.", len(pool) - len(dropped), len(pool))
        return added, dropped

    def _translate(
        self,
        pool: list[Example],
        existing: list[Example],
        known: list[Example],
        data: TrainingData,
        settings: SelectionOptions,
    ) -> tuple[list[Example], list[Example]]:
        """All the picks, and machine translations of those that no person has translated."""
        target, source = self.config["target_language"], self.config["source_language"]
        translator, synonyms = TranslatorOptions.from_options(self.config), data.entity_synonyms
        stored = {entry.text for entry in read_entries(Path(translator.translation_file)) if entry.target == target}
        done, rest = plan_translations(pool, existing, stored, self.config["budget"], settings)
        report = translate_examples(
            rest, target, translator, known=known, synonyms=synonyms, source_language=source, model=settings.model
        )
        waiting = len(rest) - len({example.family for example in report.kept})
        message = "ExampleSelector picked %d examples for %s: %d translated by people, %d by machine, %d waiting."
        logger.info(message, len(done) + len(rest), target, len(done), len(rest) - waiting, waiting)
        if report.candidates:
            logger.info("Machine translations: %s", report.summary())
        if waiting:
            logger.info("To have them translated, run: %s", export_command(target, len(rest), settings))
        return done + rest, report.kept


def _settings(config: dict[str, Any]) -> SelectionOptions:
    return SelectionOptions(**{field.name: config[field.name] for field in fields(SelectionOptions)})
