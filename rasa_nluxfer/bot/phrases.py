"""The texts that a user reads in a reply, each beside its translation."""

import json
import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from typing import Any

from rasa_nluxfer.bot.yaml_editing import copy_of
from rasa_nluxfer.core.yaml_file import EnvText

SETTINGS = ("condition", "channel", "id", "metadata")  # of a variation; users never see them
_RASA_TEXT_KEYS = ("text", "title", "subtitle")
# Custom payloads name their parts freely, so a key is judged by its last word: `altText`, `button_labels`.
_TEXT_KEY = re.compile("(text|title|subtitle|caption|label|heading|placeholder|tooltip)s?")
# Under these, one word in lower case may be an id.
_TEXT_OR_ID_KEY = re.compile(
    "(description|message|header|footer|body|content|question|prompt|hint|alt|button|keyboard|option|choice"
    "|suggestion|reply|replie)s?"
)
_TECHNICAL_KEY = re.compile(
    "(id|payload|postback|data|intent|action|command|event|url|uri|link|href|src|image|icon|type|mode|style|class"
    "|colou?r|format|template|token|key|response)s?"
)
# A button's payload, an address, or one word that is written like code: `drop_down`, `dropDown`, `a.png`.
_TECHNICAL_VALUE = re.compile(r"(/|\w+://).*|(?=[!-~]*$).*(\w[_./:=@]\w|[a-z][A-Z]|[a-z]-?\d|^#).*", re.DOTALL)
_BRACES = re.compile(r"{{|}}|{[^\n{}]+}|[{}]")  # as `str.format` reads them: doubled ones are literal
_JSON_STRING = r'("(?:\\.|[^"\\])*")'
LINK_END = r'\]\((?:[^\s()]|\([^\s()]*\))+(?: "[^"]*")?\)'
_LINK = re.compile(rf"\[[^\]]*{LINK_END}")
_ADDRESS = re.compile(r"(?:https?://|(?<=\]\())[\w#%&+,./:;=?@~{}-]*[\w/}]", re.ASCII)


@dataclass(frozen=True)
class Phrase:
    source: str
    translation: str | None
    target: str | None  # the payload or address of the button that it is the title of
    holder: Any  # `holder[key] = text` writes the translation
    key: str | int
    has_row: bool  # False for text that users may see, under a key that does not say so


@dataclass(frozen=True)
class _InJson:
    """A part of the data in a JSON string. Writing to it also rewrites the string."""

    part: Any
    save: Callable[[], None]

    def __setitem__(self, key: str | int, text: str) -> None:
        self.part[key] = text
        self.save()


def phrases_of(source: Any, translated: Any, complete: bool = False) -> Iterator[Phrase]:
    """With `complete`, the parts with text that `translated` lacks are first copied into it from `source`."""
    return (phrase for phrase in _phrases(source, translated, "", complete) if phrase.has_row)


def texts_without_rows(content: Any) -> list[str]:
    return [phrase.source for phrase in _phrases(content, None, "", False) if not phrase.has_row]


def _phrases(source: Any, translated: Any, name: str, complete: bool) -> Iterator[Phrase]:
    """`name` is the nearest key above `source`."""
    if isinstance(source, list):
        translated = translated if isinstance(translated, list) else []
        for item, index in zip(source, _counterparts(source, translated)):
            if index is None and complete and _has_row(item, name):
                index = len(translated)
                translated.append(copy_of(item))
            yield from _phrases_at(item, translated, index, name, None, complete)
    elif isinstance(source, dict):
        translated = translated if isinstance(translated, dict) else {}
        target = source.get("payload") or source.get("url")
        order = {key: (key not in _RASA_TEXT_KEYS, not isinstance(source[key], str), str(key)) for key in source}
        for key in sorted(source.keys() - set(SETTINGS), key=order.__getitem__):  # The reply's own text comes first.
            if complete and key not in translated and _has_row(source[key], str(key)):
                translated[key] = copy_of(source[key])
            is_title = target and key in ("text", "title")
            yield from _phrases_at(source[key], translated, key, str(key), str(target) if is_title else None, complete)


def _phrases_at(source: Any, holder: Any, key: Any, name: str, target: str | None, complete: bool) -> Iterator[Phrase]:
    """The phrases of one value, whose translation is `holder[key]` if that exists."""
    current = dict(enumerate(holder) if isinstance(holder, list) else holder).get(key)
    if not isinstance(source, str):
        yield from _phrases(source, current, name, complete)
        return
    translation = current if isinstance(current, str) else None
    if key in _RASA_TEXT_KEYS and has_words(source):
        yield Phrase(source, translation, target, holder, key, True)
    elif data := _from_json(source):
        translated = _from_json(translation or "") or (copy_of(data) if complete else None)

        def save() -> None:
            holder[key] = type(source)(_to_json(translated, doubled=_has_doubled_braces(source)))

        for phrase in _phrases(data, translated, name, complete):
            yield replace(phrase, holder=_InJson(phrase.holder, save))
    elif is_readable(source):
        is_prose = " " in source.strip() or source[0].isupper() or not source.isascii()
        may_be_text = bool(_TEXT_OR_ID_KEY.fullmatch(_last_word(name)))
        has_row = bool(_TEXT_KEY.fullmatch(_last_word(name))) or (may_be_text and is_prose)
        if has_row or may_be_text or (is_prose and not is_technical_key(name)):
            yield Phrase(source, translation, None, holder, key, has_row)


def _has_row(value: Any, name: str) -> bool:
    return any(phrases_of({name: value}, None))


def _counterparts(source: list[Any], translated: list[Any]) -> list[int | None]:
    """Each item's index in `translated`. Buttons are paired by payload, so their order may differ."""
    left = list(range(len(translated)))
    found = []
    for item in source:
        index = next((i for i in left if payload_of(item) and payload_of(translated[i]) == payload_of(item)), None)
        found.append(index)
        left = [i for i in left if i != index]
    return [left.pop(0) if index is None and left else index for index in found]


def _has_doubled_braces(text: str) -> bool:
    return text.lstrip("[ \n").startswith("{{")


def _from_json(text: str) -> Any:
    if _has_doubled_braces(text):
        text = re.sub(_JSON_STRING + "|{{|}}", lambda match: match[1] or match[0][0], text)
    try:
        return json.loads(text) if text.lstrip().startswith(("{", "[")) else None
    except (ValueError, RecursionError):
        return None


def _to_json(data: Any, doubled: bool) -> str:
    text = json.dumps(data, ensure_ascii=False)
    return re.sub(_JSON_STRING + "|[{}]", lambda match: match[1] or match[0] * (1 + doubled), text)


def payload_of(item: Any) -> Any:
    return item.get("payload") if isinstance(item, dict) else None


def _last_word(key: str) -> str:
    return re.split(r"[\W_]|(?<=[a-z])(?=[A-Z])", key.rstrip("0123456789_"))[-1].lower()


def is_technical_key(key: str) -> bool:
    return bool(_TECHNICAL_KEY.fullmatch(_last_word(key)))


def is_readable(text: str) -> bool:
    return has_words(text) and not _TECHNICAL_VALUE.fullmatch(text.strip())


def has_words(text: str) -> bool:
    return any(character.isalpha() for character in re.sub(r"{[^\n{}]+}", "", text))


def placeholder_fault(source: str, translation: str) -> str | None:
    """Why Rasa could not fill in the translation as it does the source."""
    pattern = re.compile(rf"\${{[^\n{{}}]+}}|\$\w+|{_BRACES.pattern}") if isinstance(source, EnvText) else _BRACES
    before, after = (
        [part for part in pattern.findall(text) if part not in ("{{", "}}")] for text in (source, translation)
    )
    wanted, found = (dict.fromkeys(part for part in parts if len(part) > 1) for parts in (before, after))
    causes = [f"{name} missing" for name in wanted if name not in found]
    causes += [f"{name} unknown" for name in found if name not in wanted]
    if [after.count(brace) for brace in "{}"] not in ([before.count(brace) for brace in "{}"], [0, 0]):
        causes.append("a curly bracket has no partner")
    return f"{', '.join(causes)}. Copy each {{placeholder}} of the source unchanged." if causes else None


def link_fault(source: str, translation: str) -> str | None:
    """Why a Markdown link of the source would not show as a link in the translation."""
    links = _LINK.findall(source)
    if len(_LINK.findall(translation)) >= len(links):
        return None
    return f"a link is broken or missing. Write it like {links[0]}, with no space between ] and ( or in the address."


def address_warning(source: str, translation: str) -> str | None:
    """Only a warning, because a translation may point to a page in its own language."""
    wanted, found = _ADDRESS.findall(source), _ADDRESS.findall(translation)
    if set(wanted) == set(found):
        return None
    return (
        f"the source links to {', '.join(wanted) or 'nothing'}, and the translation to {', '.join(found) or 'nothing'}."
    )
