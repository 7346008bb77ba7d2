"""What the heads share. `NLU` and Rasa's components train, store and call the very same ones."""

from abc import ABC, abstractmethod
from collections.abc import Mapping
from pathlib import Path
from typing import Any, ClassVar

from rasa_nluxfer.core import storage
from rasa_nluxfer.core.examples import Example
from rasa_nluxfer.core.limits import within_limit
from rasa_nluxfer.core.training_data import NluData
from rasa_nluxfer.encoder.encoder import Encoding
from rasa_nluxfer.encoder.tokenization import is_readable
from rasa_nluxfer.models.finetuning.serving import Input

MODEL_FILE = "model.safetensors"
PROGRESS_FILE = "tuning.safetensors"  # read only by `rasa train --finetune`


class EncoderHead(ABC):
    """A head that reads the shared encoder's encodings, or with the option `model` has an encoder of its own."""

    OPTIONS: ClassVar[Any]

    def __init__(self, options: Any) -> None:
        self.options = options
        self.model: Any = None  # stays None when the bot has no examples

    def fit(self, data: NluData, encodings: Mapping[str, Encoding], earlier: Path | None = None) -> None:
        """`encodings` are by text. A tuning goes on from the head that was saved in the folder `earlier`."""
        examples = [example for example in data.examples if is_readable(example.text)]
        inputs = [example.text if self.options.model else encodings.get(example.text, "") for example in examples]
        progress = storage.load(earlier / PROGRESS_FILE) if earlier and self.options.tunes else {}
        self.model = None  # An earlier one takes room.
        if examples:
            self.model = self._fit(examples, inputs, data, progress)

    def save(self, folder: Path) -> None:
        storage.save(folder / MODEL_FILE, self.model.to_fields() if self.model else {})
        if self.options.tunes:
            storage.save(folder / PROGRESS_FILE, self.model.progress if self.model else {})

    def load(self, folder: Path) -> None:
        stored = storage.load(folder / MODEL_FILE)
        self.model = self._model_type().from_fields(stored) if stored else None

    def input_for(self, text: str, encoding: Encoding | None) -> tuple[str, Input]:
        """The part of a message that is read, and the model's input for it. Both are empty if there is none."""
        if self.options.model:
            text = within_limit(text) if is_readable(text) else ""
            return text, text
        return (encoding.text, encoding) if encoding else ("", "")

    @abstractmethod
    def _model_type(self) -> Any:
        """The class that the options ask for."""

    @abstractmethod
    def _fit(self, examples: list[Example], inputs: list[Any], data: NluData, progress: dict[str, Any]) -> Any: ...
