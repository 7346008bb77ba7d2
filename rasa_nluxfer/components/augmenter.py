"""`BackTranslationAugmenter`: more examples from the ones that a bot has, inside `rasa train`."""

import hashlib
import logging
from dataclasses import asdict
from pathlib import Path
from typing import Any

from rasa.engine.recipes.default_recipe import DefaultV1Recipe
from rasa.shared.nlu.training_data.training_data import TrainingData

from rasa_nluxfer.augmentation.augment import augment
from rasa_nluxfer.augmentation.options import AugmentationOptions
from rasa_nluxfer.components.example_source import ExampleSource
from rasa_nluxfer.core.errors import UserError
from rasa_nluxfer.core.examples import Example
from rasa_nluxfer.core.glossary import read_glossary
from rasa_nluxfer.core.options import EncoderOptions
from rasa_nluxfer.core.training_data import lookups_of
from rasa_nluxfer.encoder.loading import encoder_key
from rasa_nluxfer.translation.memory import revision

logger = logging.getLogger(__name__)


@DefaultV1Recipe.register(DefaultV1Recipe.ComponentType.MESSAGE_FEATURIZER, is_trainable=True)
class BackTranslationAugmenter(ExampleSource):
    """Adds round trips, translations, paraphrases, mixed-language sentences and value swaps."""

    @staticmethod
    def get_default_config() -> dict[str, Any]:
        return {**asdict(AugmentationOptions()), "model": None}

    @classmethod
    def check_options(cls, config: dict[str, Any]) -> None:
        super().check_options({key: value for key, value in config.items() if (key, value) != ("glossary", None)})
        try:
            AugmentationOptions.from_options(config).glossary_path()
        except UserError as error:
            raise UserError(f"config.yml, {cls.__name__}: {error}") from error

    @classmethod
    def outside_inputs(cls, config: dict[str, Any]) -> str:
        cls.check_options(config)
        options = AugmentationOptions.from_options(config)
        path = options.glossary_path()
        glossary = hashlib.sha256(path.read_bytes()).hexdigest() if path and path.is_file() else ""
        model = encoder_key(EncoderOptions(config["model"])) if config["model"] else ""
        return f"{glossary} {model} {revision(Path(options.translation_file)) if options.translates else ''}"

    def changes(self, examples: list[Example], data: TrainingData) -> tuple[list[Example], list[Example]]:
        options = AugmentationOptions.from_options(self.config)
        path = options.glossary_path()
        report = augment(
            examples,
            options,
            synonyms=data.entity_synonyms,
            lookups=lookups_of(data),
            glossary=read_glossary(path) if path else None,
            model=self.encoder_name(),
        )
        logger.info("%s: %s.", type(self).__name__, report.summary())
        return report.kept, []
