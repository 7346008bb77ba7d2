"""The options that name a translator, shared by the components and the command line."""

from collections.abc import Mapping
from dataclasses import dataclass, fields
from typing import Any, TypeVar
from urllib.parse import urlsplit

from rasa_nluxfer.core.errors import UserError
from rasa_nluxfer.core.languages import CODE
from rasa_nluxfer.core.options import is_name
from rasa_nluxfer.translation.apertium import Apertium
from rasa_nluxfer.translation.chat import KEY_VARIABLE, Chat
from rasa_nluxfer.translation.seq2seq import Seq2Seq, default_model
from rasa_nluxfer.translation.translator import Translator

Subclass = TypeVar("Subclass", bound="TranslatorOptions")

TRANSLATORS = "auto, apertium, chat, stored, or the name or folder of a Hugging Face model"


@dataclass(frozen=True)
class TranslatorOptions:
    translator: str | dict[str, str] | None = None  # a mapping gives one for each direction, such as `es>eu`
    translation_file: str = "translations.jsonl"
    chat_url: str | None = None
    chat_model: str | None = None

    def __post_init__(self) -> None:
        if not is_name(self.translation_file):
            raise bad_option("translation_file", self.translation_file, "a file's path")
        if self.chat_url is not None:
            _check_url(self.chat_url)
        if isinstance(self.translator, dict):
            for direction, name in self.translator.items():
                if [bool(CODE.fullmatch(code)) for code in str(direction).split(">")] != [True, True]:
                    raise bad_option("translator", self.translator, "a mapping by direction, like {eu>es: apertium}")
                self.check_name("translator", name)
        elif self.translator is not None:
            self.check_name("translator", self.translator)

    @classmethod
    def from_options(cls: type[Subclass], options: Mapping[str, Any]) -> Subclass:
        return cls(**{field.name: options[field.name] for field in fields(cls) if field.name in options})

    def check_name(self, option: str, name: Any) -> None:
        if not is_name(name):
            raise bad_option(option, name, TRANSLATORS)
        if name == "chat" and not (self.chat_url and is_name(self.chat_model)):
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


def bad_option(option: str, value: Any, remedy: str) -> UserError:
    return UserError(f"Cannot use `{option}: {value}`. Set it to {remedy}.")


def _check_url(url: Any) -> None:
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
