"""Multilingual intents and entities from few examples: as a Python library, and as Rasa components."""

from importlib import import_module
from importlib.util import find_spec
from typing import TYPE_CHECKING, Any

from rasa_nluxfer.core.errors import UserError as UserError
from rasa_nluxfer.core.errors import missing_rasa

if TYPE_CHECKING:
    from rasa_nluxfer.augmentation.augment import augment as augment
    from rasa_nluxfer.core.examples import Example as Example
    from rasa_nluxfer.core.examples import Span as Span
    from rasa_nluxfer.core.parse import Parse as Parse
    from rasa_nluxfer.core.training_data import read_examples as read_examples
    from rasa_nluxfer.nlu import NLU as NLU
    from rasa_nluxfer.selection.methods import select as select

__version__ = "0.2.0"

# Resolved on use: a component loads TensorFlow, which neither the library nor the command line needs.
_LIBRARY = {
    "NLU": "nlu",
    "Example": "core.examples",
    "Parse": "core.parse",
    "Span": "core.examples",
    "UserError": "core.errors",
    "augment": "augmentation.augment",
    "read_examples": "core.training_data",
    "select": "selection.methods",
}
_MODULES = _LIBRARY | {
    "BackTranslationAugmenter": "components.augmenter",
    "BoundedTokenizer": "components.tokenizer",
    "ExampleSelector": "components.selector",
    "IntentClassifier": "components.intent_classifier",
    "LanguageDetector": "components.language_detector",
    "MultilingualDuckling": "components.duckling",
    "MultilingualEncoder": "components.encoder",
    "ReplyGenerator": "components.reply_generator",
    "SlotExtractor": "components.slot_extractor",
}
__all__ = list(_LIBRARY)


def __getattr__(name: str) -> Any:
    if name not in _MODULES:
        raise AttributeError(f"rasa_nluxfer has no {name!r}. Use one of: {', '.join(_MODULES)}.")
    if name not in _LIBRARY and not find_spec("rasa"):
        raise ImportError(missing_rasa(f"The component {name}"))
    return getattr(import_module(f"{__name__}.{_MODULES[name]}"), name)
