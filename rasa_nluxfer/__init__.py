"""Rasa components that add a second language to a bot with few examples."""

from importlib import import_module

__version__ = "0.1.0"

# Resolved on use: importing a component loads TensorFlow, which the command line does not need.
_MODULES = {
    "BackTranslationAugmenter": "augmenter",
    "BoundedTokenizer": "tokenizer",
    "ExampleSelector": "selector",
    "IntentClassifier": "intent_classifier",
    "LanguageDetector": "language_detector",
    "MultilingualEncoder": "encoder",
    "ReplyGenerator": "reply_generator",
    "SlotExtractor": "slot_extractor",
}
__all__ = list(_MODULES)


def __getattr__(name: str) -> type:
    if name not in _MODULES:
        raise AttributeError(f"rasa_nluxfer has no component {name!r}. Use one of: {', '.join(_MODULES)}.")
    return getattr(import_module(f"{__name__}.components.{_MODULES[name]}"), name)
