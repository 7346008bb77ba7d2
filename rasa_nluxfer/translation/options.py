"""The options that name a translator, shared by the selector and the augmenter."""

from dataclasses import dataclass
from typing import Annotated
from urllib.parse import urlsplit

from msgspec import Meta

from rasa_nluxfer.core.errors import UserError
from rasa_nluxfer.core.languages import CODE
from rasa_nluxfer.core.options import EncoderOptions, Name, Options
from rasa_nluxfer.translation.apertium import Apertium
from rasa_nluxfer.translation.chat import KEY_VARIABLE, Chat
from rasa_nluxfer.translation.seq2seq import Seq2Seq, default_model
from rasa_nluxfer.translation.translator import Translator

Code = Annotated[str, Meta(pattern=rf"^{CODE.pattern}\Z")]
Direction = Annotated[str, Meta(pattern=rf"^{CODE.pattern}>{CODE.pattern}\Z")]
Language = Annotated[Code | None, "a language code in lower case, such as eu"]


@dataclass(frozen=True)
class TranslatorOptions(Options):
    COMPONENT = "Translation"

    translator: Annotated[
        Name | dict[Direction, Name] | None,
        "auto, apertium, chat, stored, the name or folder of a Hugging Face model, "
        "or a mapping by direction, like {eu>es: apertium}",
    ] = None
    translation_file: Annotated[Name, "a file's path"] = "translations.jsonl"
    chat_url: str | None = None
    chat_model: Annotated[Name | None, "the name of a model on that server"] = None
    source_language: Language = None  # of the examples that have no label

    def __post_init__(self) -> None:
        if self.chat_url is not None:
            _check_url(self.chat_url)
        super().__post_init__()
        if "chat" in (self.translator.values() if isinstance(self.translator, dict) else [self.translator]):
            self.require_chat_server("translator")

    def require_chat_server(self, option: str) -> None:
        if not (self.chat_url and self.chat_model):
            raise UserError(
                f"`{option}: chat` needs `chat_url` and `chat_model`. There is no default server, "
                "because your examples are sent to it. Name one, such as http://127.0.0.1:8080/v1."
            )

    def for_direction(self, source: str, target: str) -> Translator | None:
        name = self.translator.get(f"{source}>{target}") if isinstance(self.translator, dict) else self.translator
        return self.named(name, source, target)

    def named(self, name: str | None, source: str, target: str) -> Translator | None:
        """None means that only stored translations are used."""
        if name is None or name == "stored":
            return None
        if name == "apertium":
            return Apertium()
        if name == "chat":
            return Chat(self.chat_url or "", self.chat_model or "")
        return Seq2Seq(default_model(source, target) if name == "auto" else name)


def chosen_encoder(model: str | None, bots: EncoderOptions) -> EncoderOptions:
    """The bot's encoder, unless the option `model` names another, which is then used whole."""
    return EncoderOptions(model) if model else bots


def _check_url(url: object) -> None:
    """The message never repeats the address, which may hold a secret."""
    try:
        parts = urlsplit(str(url))
        usable = parts.scheme in ("http", "https") and parts.hostname and parts.port != 0
    except ValueError:
        usable = False
    if not usable:
        raise UserError("Cannot use that `chat_url`. Set it to an address such as http://127.0.0.1:8080/v1.")
    if "@" in parts.netloc or parts.query:
        raise UserError(
            "`chat_url` must hold no password and no query, because Rasa copies options into the model archive. "
            f"Put the key in the environment variable {KEY_VARIABLE}."
        )
