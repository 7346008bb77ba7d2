"""A YAML file's data, with the line that each part stands on."""

import io
import logging
import os
import re
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from ruamel.yaml import YAML, YAMLError
from ruamel.yaml.constructor import SafeConstructor
from ruamel.yaml.nodes import MappingNode, Node, ScalarNode, SequenceNode
from ruamel.yaml.representer import RoundTripRepresenter, SafeRepresenter
from ruamel.yaml.resolver import VersionedResolver

from rasa_nluxfer.core.errors import UserError
from rasa_nluxfer.core.limits import MAX_YAML_BYTES

_log = logging.getLogger(__name__)

RASA_FORMAT = "3.1"
# Rasa expands `${...}` in unquoted text and reads `\u` as an escape. YAML 1.1 takes these words for booleans.
_NEEDS_QUOTES = re.compile(r"\$\{|\\u|^(yes|no|on|off)$", re.IGNORECASE)
# Each unquoted text that starts like a number, a boolean or null, as the key `text` does, slows Rasa's reading of all
# later ones: its pattern for `${...}` is added to ruamel.yaml's list again. That tells from a few thousand examples.
_SLOWS_RASA = re.compile(r"(?!nlu$)[-+.0-9tTfFnN]")  # Rasa skips a file whose `nlu` is in quotes.
_LARGE = 200_000  # characters of NLU data


@dataclass(frozen=True)
class Place:
    path: Path
    line: int | None = None

    def __str__(self) -> str:
        return f"{self.path}, line {self.line}" if self.line else str(self.path)


class EnvText(str):
    """Unquoted text with `${NAME}`, which Rasa expands. We never do, so no secret is copied into a file."""


class _Resolver(VersionedResolver):
    def add_version_implicit_resolver(self, version: Any, tag: str, regexp: Any, first: Any) -> None:
        # Rasa registers this one for the whole process, and with it ruamel.yaml takes quadratic time.
        if tag != "!env_var":
            super().add_version_implicit_resolver(version, tag, regexp, first)


class _Constructor(SafeConstructor):
    def construct_text(self, node: ScalarNode) -> str:
        text = self.construct_scalar(node)
        return EnvText(text) if node.tag == "!env_var" or (not node.style and "${" in text) else text

    def check_mapping_key(self, node: Any, key_node: Any, mapping: Any, key: Any, value: Any) -> bool:
        if key in mapping:
            first = next((other for other, _ in node.value if other.value == key_node.value), key_node)
            lines = f"lines {first.start_mark.line + 1} and {key_node.start_mark.line + 1}"
            raise UserError(
                f"{lines}: the key `{key}` is there twice, which Rasa refuses. Merge the two, or rename one."
            )
        return True


_Constructor.add_constructor("!env_var", _Constructor.construct_text)
_Constructor.add_constructor("tag:yaml.org,2002:str", _Constructor.construct_text)


class _Representer(RoundTripRepresenter):
    blocks, is_large = True, False

    def ignore_aliases(self, data: Any) -> bool:
        return True

    def represent_text(self, text: str) -> ScalarNode:
        is_block = "\n" in text and not text[0].isspace() and not text.endswith("\n\n") and "\\u" not in text.lower()
        is_slow = self.is_large and _SLOWS_RASA.match(text)
        style = '"' if is_slow or _NEEDS_QUOTES.search(text) or not text.isprintable() else None
        if self.blocks and is_block and text.replace("\n", "").isprintable():
            style = "|"
        return self.represent_scalar("tag:yaml.org,2002:str", text, style=style)


_Representer.add_representer(str, _Representer.represent_text)
_Representer.add_representer(EnvText, lambda representer, text: representer.represent_scalar("!env_var", str(text)))
_Representer.add_representer(type(None), SafeRepresenter.represent_none)


def as_rasa_reads(text: str) -> str:
    """In a file of ASCII only, Rasa resolves `\\u` escapes anywhere, also the surrogate pairs that YAML forbids."""
    if text.isascii():
        return text.encode().decode("raw_unicode_escape").encode("utf-16", "surrogatepass").decode("utf-16")
    return text.removeprefix("\ufeff")


def compose(text: str) -> Node | None:
    yaml = YAML(typ="safe")
    yaml.Resolver = _Resolver
    return yaml.compose(text)


class YamlFile:
    """`text` is exactly as stored, with its line ends; `data` is a mapping, empty for an empty file."""

    def __init__(self, path: Path, text: str) -> None:
        self.path = path
        self.text = text
        try:
            self.root = compose(as_rasa_reads(text))
            builder = YAML(typ="safe", pure=True)
            builder.Constructor = _Constructor
            data = builder.constructor.construct_document(self.root) if self.root else None
        except UserError as error:
            raise UserError(f"{path}, {error}") from error
        except UnicodeError as error:
            raise UserError(
                f"{path}: Rasa reads each `\\u` here as an escape, and one is invalid. Correct it."
            ) from error
        except (YAMLError, ValueError, TypeError, RecursionError) as error:
            mark: Any = getattr(error, "problem_mark", None)
            cause = getattr(error, "problem", None) or str(error).splitlines()[0]
            place = Place(path, mark and mark.line + 1)
            remedy = "Quote text that starts with `*`" if "alias" in cause else "Check its indentation and quotes"
            raise UserError(f"{place}: this is not valid YAML ({cause}). {remedy}.") from error
        if not isinstance(data, dict | None):
            raise UserError(f"{path}: expected keys such as `nlu:` or `responses:` at the top of the file.")
        self.data: dict[str, Any] = data or {}

    @classmethod
    def read(cls, path: Path) -> "YamlFile":
        return cls(path, _read_text(path))

    @classmethod
    def read_or_start(cls, path: Path) -> "YamlFile":
        return cls.read(path) if path.exists() else cls(path, "")

    def place(self, *keys: str | int) -> Place:
        """Where `data[keys[0]][keys[1]]...` starts, or as much of that as exists."""
        node = self.root
        for key in keys:
            if isinstance(node, SequenceNode) and isinstance(key, int):
                node = node.value[key]
            elif isinstance(node, MappingNode):
                node = next((value for name, value in node.value if name.value == key), node)
        return Place(self.path, node.start_mark.line + 1 if node else None)


def is_large(data: Any) -> bool:
    return isinstance(data, dict) and len(repr(data.get("nlu"))) > _LARGE


def dump_yaml(data: Any, dash_offset: int = 0, blocks: bool = True, in_large_file: bool = False) -> str:
    """Block style, in the given order, with accents as they are and no line folded.

    Text of several lines is written after `|`, or in quotes without `blocks`.
    """
    yaml = YAML()
    yaml.Representer, yaml.Resolver = _Representer, _Resolver
    yaml.representer.blocks, yaml.representer.is_large = blocks, in_large_file or is_large(data)
    yaml.width = 10**9  # type: ignore[assignment]
    yaml.indent(mapping=2, sequence=2 + dash_offset, offset=dash_offset)
    stream = io.StringIO()
    yaml.dump(data, stream)
    return stream.getvalue()


def files_under(path: Path, *suffixes: str) -> list[Path]:
    """The file itself, or a folder's files in the order that Rasa reads them."""
    found = [Path(folder, name) for folder, _, names in os.walk(path, followlinks=True) for name in names]
    return sorted((file for file in [path, *found] if file.suffix in suffixes and file.is_file()), key=str)


def read_yaml_files(path: Path, *keys: str) -> list[YamlFile]:
    """The files that have one of these keys. Like Rasa, this leaves all other files unparsed."""
    has_key = re.compile(rf"(^\ufeff?|\r)[ \t]*({'|'.join(keys)}) *:", re.MULTILINE).search
    texts = {file: _read_text(file) for file in files_under(path, ".yml", ".yaml")}
    files = (YamlFile(file, text) for file, text in texts.items() if has_key(text))
    return [file for file in files if not is_too_new(file)]


def is_too_new(file: YamlFile) -> bool:
    version = str(file.data.get("version"))
    if not re.fullmatch(r"\d+(\.\d+)*", version) or list(map(int, version.split("."))) <= [3, 1, 0]:
        return False
    _log.warning('Rasa skips %s, and so do we: its `version` is %s. Write "%s".', file.path, version, RASA_FORMAT)
    return True


def _read_text(path: Path) -> str:
    if path.stat().st_size > MAX_YAML_BYTES:
        raise UserError(f"{path} is over {MAX_YAML_BYTES // 10**6} MB, the limit for one of a bot's files. Split it.")
    try:
        return path.read_bytes().decode("utf-8")
    except UnicodeDecodeError as error:
        place = Place(path, error.object.count(b"\n", 0, error.start) + 1)
        raise UserError(f"{place}: this is not UTF-8, which Rasa needs. Save the file as UTF-8.") from error
