"""The intent classifier as a Rasa component."""

from typing import Any

import numpy as np
from rasa.engine.recipes.default_recipe import DefaultV1Recipe
from rasa.nlu.classifiers import classifier
from rasa.nlu.classifiers.fallback_classifier import FallbackClassifier
from rasa.shared.nlu.training_data.message import Message
from rasa.shared.nlu.training_data.training_data import TrainingData

from rasa_nluxfer.components.encoder import ENCODING
from rasa_nluxfer.components.learner import Learner
from rasa_nluxfer.errors import UserError
from rasa_nluxfer.examples import Example
from rasa_nluxfer.intents.model import IntentModel
from rasa_nluxfer.threads import one_numpy_thread


@DefaultV1Recipe.register(DefaultV1Recipe.ComponentType.INTENT_CLASSIFIER, is_trainable=True)
class IntentClassifier(Learner, classifier.IntentClassifier):
    model_type = IntentModel
    model: IntentModel | None

    @staticmethod
    def get_default_config() -> dict[str, Any]:
        return {"ranking_length": 10}

    @classmethod
    def check_options(cls, config: dict[str, Any]) -> None:
        super().check_options(config)
        if config["ranking_length"] < 0:
            raise cls.bad_option("ranking_length", config["ranking_length"], "a count, or 0 for every intent")

    def fit(self, examples: list[Example], messages: list[Message], data: TrainingData) -> IntentModel:
        return IntentModel.fit(examples, [message.get(ENCODING) for message in messages])

    def restore(self) -> None:
        # Rasa trains no FallbackClassifier, so its place first shows when the model is loaded.
        classes = [node.uses for node in self.context.graph_schema.nodes.values()]
        if FallbackClassifier in classes and classes.index(FallbackClassifier) < classes.index(type(self)):
            raise UserError("config.yml: FallbackClassifier comes before IntentClassifier. Move it to the end.")
        super().restore()

    def process(self, messages: list[Message]) -> list[Message]:
        for message in messages:
            encoding, ranking = message.get(ENCODING), []
            if self.model and encoding:
                with one_numpy_thread():
                    [chances] = self.model.probabilities([encoding])
                best = np.argsort(-chances, kind="stable")[: self.config["ranking_length"] or None]
                ranking = [{"name": self.model.intents[n], "confidence": float(chances[n])} for n in best]
            message.set("intent", dict(ranking[0]) if ranking else {"name": None, "confidence": 0.0}, True)
            message.set("intent_ranking", ranking, add_to_output=True)
        return messages
