"""`ExampleSelector`: choose what to translate inside `rasa train`."""

from pathlib import Path

from rasa.engine.recipes.default_recipe import DefaultV1Recipe

from rasa_nluxfer.components.example_source import ExampleSource
from rasa_nluxfer.core.examples import Example
from rasa_nluxfer.core.options import EncoderOptions
from rasa_nluxfer.core.training_data import NluData
from rasa_nluxfer.selection.options import SelectorOptions
from rasa_nluxfer.selection.plan import apply_selector
from rasa_nluxfer.translation.memory import revision


@DefaultV1Recipe.register(DefaultV1Recipe.ComponentType.MESSAGE_FEATURIZER, is_trainable=True)
class ExampleSelector(ExampleSource):
    """Adds machine translations of a few well-chosen examples, and can thin a large source language."""

    OPTIONS = SelectorOptions

    @classmethod
    def outside_inputs(cls, options: SelectorOptions) -> str:
        path = options.vectors_path()
        vectors = (path.stat().st_size, path.stat().st_mtime_ns) if path else ""  # Too large to hash.
        model = super().outside_inputs(options)
        return f"{vectors} {model} {revision(Path(options.translation_file))}"

    def changes(self, data: NluData, encoder: EncoderOptions) -> tuple[list[Example], list[Example]]:
        return apply_selector(data, self.options, encoder, under_rasa=True)
