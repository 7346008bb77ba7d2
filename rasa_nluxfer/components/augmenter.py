"""`BackTranslationAugmenter`: more examples from the ones that a bot has, inside `rasa train`."""

import hashlib
from pathlib import Path

from rasa.engine.recipes.default_recipe import DefaultV1Recipe

from rasa_nluxfer.augmentation.augment import apply_augmenter
from rasa_nluxfer.augmentation.options import AugmentationOptions
from rasa_nluxfer.components.example_source import ExampleSource
from rasa_nluxfer.core.examples import Example
from rasa_nluxfer.core.options import EncoderOptions
from rasa_nluxfer.core.training_data import NluData
from rasa_nluxfer.translation.memory import revision


@DefaultV1Recipe.register(DefaultV1Recipe.ComponentType.MESSAGE_FEATURIZER, is_trainable=True)
class BackTranslationAugmenter(ExampleSource):
    """Adds round trips, translations, paraphrases, mixed-language sentences and value swaps."""

    OPTIONS = AugmentationOptions

    @classmethod
    def outside_inputs(cls, options: AugmentationOptions) -> str:
        path = options.glossary_path()
        glossary = hashlib.sha256(path.read_bytes()).hexdigest() if path and path.is_file() else ""
        model = super().outside_inputs(options)
        return f"{glossary} {model} {revision(Path(options.translation_file)) if options.translates else ''}"

    def changes(self, data: NluData, encoder: EncoderOptions) -> tuple[list[Example], list[Example]]:
        return apply_augmenter(data, self.options, encoder, under_rasa=True)
