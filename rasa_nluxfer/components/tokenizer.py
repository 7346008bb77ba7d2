"""Rasa's tokenizer, without its seconds of work on a huge message that the encoder will not read."""

from rasa.engine.recipes.default_recipe import DefaultV1Recipe
from rasa.nlu.tokenizers.tokenizer import Token
from rasa.nlu.tokenizers.whitespace_tokenizer import WhitespaceTokenizer
from rasa.shared.nlu.training_data.message import Message

from rasa_nluxfer.core.limits import MAX_CHARACTERS


@DefaultV1Recipe.register(DefaultV1Recipe.ComponentType.MESSAGE_TOKENIZER, is_trainable=False)
class BoundedTokenizer(WhitespaceTokenizer):
    @staticmethod
    def not_supported_languages() -> None:
        """Our classifier and extractor read sub-words, so they need no spaces."""

    def tokenize(self, message: Message, attribute: str) -> list[Token]:
        return [Token("", 0)] if len(message.get(attribute)) > MAX_CHARACTERS else super().tokenize(message, attribute)
