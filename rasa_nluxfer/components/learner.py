"""What the components that learn a model share: the options of fine-tuning, storing the model, and reading it back."""

from abc import abstractmethod
from collections.abc import Callable
from typing import Any

from rasa.engine.storage.resource import Resource
from rasa.shared.nlu.training_data.message import Message
from rasa.shared.nlu.training_data.training_data import TrainingData

from rasa_nluxfer.components.base import Component, check_training_data, plain_errors
from rasa_nluxfer.components.encoder import ENCODING
from rasa_nluxfer.core.errors import UserError
from rasa_nluxfer.core.examples import Example
from rasa_nluxfer.core.options import EncoderOptions, is_name
from rasa_nluxfer.core.training_data import labelled_messages, to_example
from rasa_nluxfer.encoder.loading import encoder_key
from rasa_nluxfer.encoder.tokenization import is_readable
from rasa_nluxfer.models.finetuning.options import TuningOptions

PROGRESS = "tuning.safetensors"  # read only by `rasa train --finetune`
RULES: dict[str, tuple[Callable[[Any], bool], str]] = {
    "learning_rate": (lambda v: type(v) is float and 0 < v < 1, "a number between 0 and 1, such as 2.0e-5"),
    "batch_size": (lambda v: type(v) is int and v > 0, "a whole number from 1 up"),
    "weight_decay": (lambda v: type(v) in (int, float) and 0 <= v <= 1, "a number from 0 to 1"),
}


class Learner(Component):
    model: Any = None  # stays None when the bot has no examples

    @staticmethod
    def get_default_config() -> dict[str, Any]:
        return {"model": None, "tune_layers": 0, **dict.fromkeys(RULES), "epochs": 0, "seed": 0}

    @classmethod
    def check_options(cls, config: dict[str, Any]) -> None:
        super().check_options(config)
        for key in ("tune_layers", "epochs", "seed"):
            if not 0 <= config[key] < 2**32:
                raise cls.bad_option(key, config[key], "a whole number from 0 up")
        if config["model"] is not None and not is_name(config["model"]):
            raise cls.bad_option("model", config["model"], "a Hugging Face name or a folder")
        for key, (is_valid, remedy) in RULES.items():
            if (value := config[key]) is not None:
                if not all(map(is_valid, value if isinstance(value, list) and value else [value])):
                    raise cls.bad_option(key, value, f"{remedy}, or a list of them")
                cls.require_tuning(config, key)

    @classmethod
    def require_tuning(cls, config: dict[str, Any], key: str) -> None:
        if not TuningOptions.of(config).tunes:
            raise UserError(
                f"config.yml: {cls.__name__} tunes nothing, so `{key}` would have no effect. "
                "Remove it, or set `tune_layers` or `model`."
            )

    @classmethod
    def outside_inputs(cls, config: dict[str, Any]) -> str:
        return encoder_key(EncoderOptions(str(config["model"]))) if config["model"] else ""

    @property
    def settings(self) -> TuningOptions:
        return TuningOptions.of(self.config)

    @property
    @abstractmethod
    def model_type(self) -> Any:
        """The class that the options ask for. It has `to_fields` and `from_fields`."""

    @abstractmethod
    def fit(self, examples: list[Example], inputs: list[Any], data: TrainingData) -> Any:
        """A `model_type`. There is at least one example, and each has its input."""

    def input_of(self, message: Message) -> Any:
        """The shared encoding, or for a `model` of our own the text. Either is empty if there is nothing to read."""
        if not self.config["model"]:
            return message.get(ENCODING)
        return text if is_readable(text := message.get("text") or "") else ""

    def train(self, training_data: TrainingData) -> Resource:
        messages = [message for message in labelled_messages(training_data) if is_readable(message.get("text"))]
        self.model = None  # With --finetune the old one has been loaded, and takes room.
        with plain_errors():
            if self.config["model"]:  # There may be no MultilingualEncoder to have done it.
                check_training_data(training_data)
            if examples := list(map(to_example, messages)):
                self.model = self.fit(examples, list(map(self.input_of, messages)), training_data)
        if self.settings.tunes:
            self.store(self.model.progress if self.model else {}, PROGRESS)
        return self.store(self.model.to_fields() if self.model else {})

    def earlier(self) -> dict[str, Any]:
        """Where the tuning stood, if this is `rasa train --finetune`."""
        return self.stored(PROGRESS) if self.context.is_finetuning else {}

    def frozen_epochs(self) -> int:
        """A frozen head always starts anew, so this undoes Rasa's --epoch-fraction."""
        return round(self.config["epochs"] / (self.settings.finetuning_epoch_fraction or 1))

    def restore(self) -> None:
        stored = self.stored()
        self.model = self.model_type.from_fields(stored) if stored else None
