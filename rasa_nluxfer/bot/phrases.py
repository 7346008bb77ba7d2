"""The texts that a user reads in a reply, each beside its translation."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from rasa_nluxfer.bot.yaml_editing import copy_of
from rasa_nluxfer.core.yaml_file import EnvText

# At any depth, which covers buttons, quick replies, cards and most custom payloads.
TEXT_KEYS = ("text", "title", "subtitle")
SETTINGS = ("condition", "channel", "id", "metadata")
_PLACEHOLDER = re.compile(r"{[^\n{}]+}")


@dataclass(frozen=True)
class Phrase:
    source: str
    target: str | None  # the payload or address of the button that it is the title of
    key: str
    holder: dict[str, Any]  # the part of the translated variation that has it under `key`, or lacks it

    @property
    def translation(self) -> str | None:
        text = self.holder.get(self.key)
        return text if isinstance(text, str) else None


def phrases_of(source: Any, translated: Any, complete: bool = False) -> Iterator[Phrase]:
    """With `complete`, the parts with text that `translated` lacks are first copied into it from `source`."""
    if isinstance(source, list):
        translated = translated if isinstance(translated, list) else []
        for item, counterpart in zip(source, _counterparts(source, translated)):
            if counterpart is None and complete and any(phrases_of(item, None)):
                translated.append(counterpart := copy_of(item))
            yield from phrases_of(item, counterpart, complete)
    elif isinstance(source, dict):
        translated = translated if isinstance(translated, dict) else {}
        for key in sorted(source.keys() - set(SETTINGS), key=lambda key: (key not in TEXT_KEYS, str(key))):
            value = source[key]
            is_text = key in TEXT_KEYS and isinstance(value, str) and has_words(value)
            if complete and key not in translated and (is_text or any(phrases_of(value, None))):
                translated[key] = copy_of(value)
            if is_text:
                target = source.get("payload") or source.get("url")
                yield Phrase(value, str(target) if target and key != "subtitle" else None, key, translated)
            else:
                yield from phrases_of(value, translated.get(key), complete)


def _counterparts(source: list[Any], translated: list[Any]) -> list[Any]:
    """Buttons are paired by payload, so their order may differ. All else is paired in order."""
    left = list(translated)
    found = []
    for item in source:
        same = (i for i, other in enumerate(left) if payload_of(item) and payload_of(other) == payload_of(item))
        index = next(same, None)
        found.append(None if index is None else left.pop(index))
    return [left.pop(0) if item is None and left else item for item in found]


def payload_of(item: Any) -> Any:
    return item.get("payload") if isinstance(item, dict) else None


def has_words(text: str) -> bool:
    return any(character.isalpha() for character in _PLACEHOLDER.sub("", text))


def placeholder_fault(source: str, translation: str) -> str | None:
    """Why Rasa could not fill in the translation as it does the source."""
    pattern = re.compile(rf"\$?{_PLACEHOLDER.pattern}|\$\w+") if isinstance(source, EnvText) else _PLACEHOLDER
    wanted, found = (dict.fromkeys(pattern.findall(text)) for text in (source, translation))
    causes = [f"{name} missing" for name in wanted if name not in found]
    causes += [f"{name} unknown" for name in found if name not in wanted]
    spare = [[_PLACEHOLDER.sub("", text).count(brace) for brace in "{}"] for text in (source, translation)]
    if spare[1] not in (spare[0], [0, 0]):
        causes.append("a curly bracket has no partner")
    return f"{', '.join(causes)}. Copy each {{placeholder}} of the source unchanged." if causes else None
