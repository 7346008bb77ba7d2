"""The intent classifier as a Rasa component."""

from typing import Any

import numpy as np
from rasa.engine.recipes.default_recipe import DefaultV1Recipe
from rasa.engine.storage.resource import Resource
from rasa.nlu.classifiers import classifier
from rasa.nlu.classifiers.fallback_classifier import FallbackClassifier
from rasa.shared.nlu.training_data.message import Message
from rasa.shared.nlu.training_data.training_data import TrainingData

from rasa_nluxfer.components.learner import Learner
from rasa_nluxfer.core.config import MOVE_FALLBACK
from rasa_nluxfer.core.errors import UserError
from rasa_nluxfer.core.examples import Example
from rasa_nluxfer.core.threads import one_numpy_thread
from rasa_nluxfer.core.training_data import labelled_messages, to_example
from rasa_nluxfer.models.finetuning.intents import TopIntents, TunedIntents
from rasa_nluxfer.models.finetuning.options import TuningOptions
from rasa_nluxfer.models.intents.discriminant import SHRINKAGE
from rasa_nluxfer.models.intents.features import SPELLING_WEIGHT
from rasa_nluxfer.models.intents.model import IntentModel, is_small_number, number_stand_in

Model = IntentModel | TopIntents | TunedIntents

STAND_INS = "stand_ins.safetensors"
FROZEN = {"spelling_weight": SPELLING_WEIGHT, "shrinkage": SHRINKAGE}


@DefaultV1Recipe.register(DefaultV1Recipe.ComponentType.INTENT_CLASSIFIER, is_trainable=True)
class IntentClassifier(Learner, classifier.IntentClassifier):
    model: Model | None

    @staticmethod
    def get_default_config() -> dict[str, Any]:
        return {"ranking_length": 10, **FROZEN, **Learner.get_default_config(), "held_out": TuningOptions.held_out}

    @classmethod
    def check_options(cls, config: dict[str, Any]) -> None:
        super().check_options(config)
        if config["ranking_length"] < 0:
            raise cls.bad_option("ranking_length", config["ranking_length"], "a count, or 0 for every intent")
        for key, least, most in (("spelling_weight", 0, 2), ("shrinkage", 0.0001, 1), ("held_out", 0, 0.5)):
            if not least <= config[key] <= most:
                raise cls.bad_option(key, config[key], f"a number from {least} to {most}")
        for key, default in FROZEN.items():
            if config["model"] and config[key] != default:
                raise UserError(f"config.yml: `{key}` has no effect on a `model` of IntentClassifier's own. Remove it.")
        for key in ("epochs", "held_out"):
            if config[key] != getattr(TuningOptions, key):
                cls.require_tuning(config, key)

    @property
    def model_type(self) -> type:
        return TunedIntents if self.settings.model else TopIntents if self.settings.tunes else IntentModel

    def fit(self, examples: list[Example], inputs: list[Any], data: TrainingData) -> Model:
        if self.settings.model:
            return TunedIntents.fit(examples, self.settings, self.earlier())
        frozen = {key: self.config[key] for key in FROZEN}
        if self.settings.tunes:
            return TopIntents.fit(examples, inputs, self.settings, self.earlier(), **frozen)
        return IntentModel.fit(examples, inputs, **frozen)

    def train(self, training_data: TrainingData) -> Resource:
        self.store({"number": number_stand_in(map(to_example, labelled_messages(training_data)))}, STAND_INS)
        return super().train(training_data)

    def restore(self) -> None:
        # Rasa trains no FallbackClassifier, so in a config of another name its place first shows now.
        classes = [node.uses for node in self.context.graph_schema.nodes.values()]
        if FallbackClassifier in classes and classes.index(FallbackClassifier) < classes.index(type(self)):
            raise UserError(f"config.yml: {MOVE_FALLBACK}")
        super().restore()
        self.stand_in: str | None = self.stored(STAND_INS)["number"]
        self._number_chances: np.ndarray | None = None

    def process(self, messages: list[Message]) -> list[Message]:
        for message in messages:
            given, ranking = self.input_of(message), []
            if self.model and given:
                is_number = self.stand_in and is_small_number(message.get("text"))
                chances = self._chances_of_a_number(given) if is_number else self._chances(given)
                best = np.argsort(-chances, kind="stable")[: self.config["ranking_length"] or None]
                ranking = [{"name": self.model.intents[n], "confidence": float(chances[n])} for n in best]
            message.set("intent", dict(ranking[0]) if ranking else {"name": None, "confidence": 0.0}, True)
            message.set("intent_ranking", ranking, add_to_output=True)
        return messages

    def _chances(self, given: Any) -> np.ndarray:
        assert self.model
        with one_numpy_thread():
            return self.model.probabilities([given])[0].clip(max=1)  # A sum of parts can round past it.

    def _chances_of_a_number(self, given: Any) -> np.ndarray:
        """They are the same for every number, so the stand-in is read once."""
        if self._number_chances is None:
            stand_in = self.stand_in if self.config["model"] else given.encoder.encode([self.stand_in])[0]
            self._number_chances = self._chances(stand_in)
        return self._number_chances
