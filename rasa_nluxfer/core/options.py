"""Typed options, validated alike for config.yml, the commands and the library."""

import difflib
import os
from collections.abc import Mapping
from dataclasses import dataclass, fields
from typing import Annotated, Any, ClassVar, TypeVar, get_type_hints

import msgspec
from msgspec import Meta

from rasa_nluxfer.core.errors import UserError

DEFAULT_MODEL = "sentence-transformers/LaBSE"
Count = Annotated[int, Meta(ge=0, lt=2**32)]
Name = Annotated[str, Meta(pattern=r"\S")]
Self = TypeVar("Self", bound="Options")


@dataclass(frozen=True)
class Options:
    """A field is `Annotated[its type, "what to set it to"]`. Rules between fields go in `__post_init__`."""

    COMPONENT: ClassVar[str]  # whose options these are, for errors

    def __post_init__(self) -> None:
        for name, kind in _types(type(self)).items():
            try:
                msgspec.convert(getattr(self, name), kind)
            except msgspec.ValidationError as error:
                hints = [hint for hint in getattr(kind, "__metadata__", ()) if isinstance(hint, str)]
                usual = f"a value like the default, {getattr(type(self), name)!r}"
                raise self.bad_option(name, hints[-1] if hints else usual) from error

    @classmethod
    def defaults(cls) -> dict[str, Any]:
        return {field.name: field.default for field in fields(cls) if field.repr}

    @classmethod
    def parse(cls: type[Self], given: Mapping[str, Any]) -> Self:
        """Refuses unknown keys, which Rasa would ignore."""
        known = list(cls.defaults())
        for key in (key for key in given if key not in _types(cls)):
            hint = "".join(f" Did you mean `{near}`?" for near in difflib.get_close_matches(str(key), known, 1))
            raise UserError(f"{cls.COMPONENT} has no option `{key}`.{hint} Its options are: {', '.join(known)}.")
        return cls(**given)

    @classmethod
    def pick(cls: type[Self], given: Mapping[str, Any]) -> Self:
        """From a mapping that holds other keys too."""
        return cls(**{key: value for key, value in given.items() if key in _types(cls)})

    def changed(self, *names: str) -> list[str]:
        """Those of these options that differ from their defaults."""
        return [name for name in names if getattr(self, name) != getattr(type(self), name)]

    def bad_option(self, name: str, remedy: str) -> UserError:
        return UserError(f"{self.COMPONENT} cannot use `{name}: {getattr(self, name)}`. Set it to {remedy}.")


@dataclass(frozen=True)
class EncoderOptions(Options):
    """Names one converted encoder."""

    COMPONENT = "MultilingualEncoder"

    model: Annotated[Name, "a Hugging Face name or a folder"] = DEFAULT_MODEL
    layers: Annotated[Count, "a count, or 0 for every layer"] = 0
    small_table: bool = False


def _types(cls: type) -> dict[str, Any]:
    hints = get_type_hints(cls, include_extras=True)
    return {field.name: hints[field.name] for field in fields(cls)}


def environment_count(variable: str) -> int:
    """0 if it is not set."""
    value = os.environ.get(variable) or "0"
    if not value.isdecimal():
        raise UserError(f"The environment variable {variable} is {value!r}. Set it to a whole number, or unset it.")
    return int(value)


def is_name(value: Any) -> bool:
    return isinstance(value, str) and bool(value.strip())


DEFAULT_ENCODER = EncoderOptions()
