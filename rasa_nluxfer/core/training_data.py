"""Reading a bot's NLU data, with the place of each example. Rasa's reader loses places and is far slower."""

import logging
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace
from importlib.util import find_spec
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, Any

from rasa_nluxfer.core.errors import UserError
from rasa_nluxfer.core.examples import Example, from_metadata, refuse_overlapping_spans, to_metadata, to_span
from rasa_nluxfer.core.limits import MAX_CHARACTERS, MAX_EXAMPLES
from rasa_nluxfer.core.markup import parse_annotated
from rasa_nluxfer.core.options import is_name
from rasa_nluxfer.core.yaml_file import Place, YamlFile, files_under, read_yaml_files

if TYPE_CHECKING:
    from rasa.shared.nlu.training_data.message import Message
    from rasa.shared.nlu.training_data.training_data import TrainingData

_log = logging.getLogger(__name__)

DEFAULT_DATA = Path("data")
BLOCK_KINDS = ("intent", "synonym", "regex", "lookup")
_BLOCK_START = "start the block with intent, synonym, regex or lookup, and a name that is text."


@dataclass(frozen=True)
class LocatedExample:
    """An example as it stands in a file."""

    example: Example
    place: Place
    metadata: Any = None  # its own, without its block's
    position: tuple[int, int] | None = None  # of its block under `nlu`, and of itself in that block; None in JSON


@dataclass
class NluData:
    entries: list[LocatedExample] = field(default_factory=list)
    synonyms: dict[str, str] = field(default_factory=dict)  # text to value, as in Rasa
    listed_synonyms: dict[str, str] = field(default_factory=dict)  # the same, without those given in examples
    lookups: dict[str, list[str]] = field(default_factory=dict)
    regexes: dict[str, list[str]] = field(default_factory=dict)

    @classmethod
    def of(cls, examples: Iterable[Example]) -> "NluData":
        """From a list that a program gives."""
        data = cls()
        for number, given in enumerate(examples, 1):
            if not (isinstance(given, Example) and isinstance(given.text, str) and is_name(given.intent)):
                raise UserError(f"Example {number} is {given!r}. Give each as Example(text, intent).")
            if not all(0 <= span.start < span.end <= len(given.text) for span in given.spans):
                raise UserError(f"Example {number}, {given.text!r}, has a span outside its text. Correct its offsets.")
            spans = sorted(given.spans, key=lambda span: span.range)
            example = from_metadata(given.text, given.intent, spans, to_metadata(given))
            data.entries.append(LocatedExample(example, Place(Path("examples"), number)))
            data.synonyms |= {span.text_in(given.text): span.value for span in spans if span.value is not None}
        if not data.entries:
            raise UserError("There are no examples. Give at least one Example(text, intent).")
        return data

    def changed(self, added: Iterable[Example], dropped: Iterable[Example]) -> "NluData":
        gone = {(example.id, example.language) for example in dropped}
        kept = [entry for entry in self.entries if (entry.example.id, entry.example.language) not in gone]
        return replace(self, entries=kept + [LocatedExample(example, Place(Path())) for example in added])

    @property
    def examples(self) -> list[Example]:
        """In the files' order, without exact repeats."""
        return list(dict.fromkeys(entry.example for entry in self.entries))

    @property
    def places(self) -> dict[Example, Place]:
        return {entry.example: entry.place for entry in reversed(self.entries)}


def read_nlu(path: Path = DEFAULT_DATA) -> NluData:
    """All the NLU data in a file or folder, which must hold at least one example."""
    if not path.exists():
        raise UserError(f"{path} does not exist. Run this in the bot's folder, or name its NLU data with --data.")
    data = parse_nlu(read_yaml_files(path, "nlu"), files_under(path, ".json"))
    if not data.entries:
        raise UserError(f"{path} has no examples. Name a file or folder with intents under `nlu:`, using --data.")
    return data


def read_examples(path: str | PathLike[str] = DEFAULT_DATA) -> list[Example]:
    """The examples in a file or folder of Rasa's YAML."""
    return read_nlu(Path(path)).examples


def parse_nlu(files: Iterable[YamlFile], json_paths: Iterable[Path] = ()) -> NluData:
    blocks = [(file, index, block) for file in files for index, block in enumerate(_blocks(file))]
    refuse_too_many(sum(_example_count(block) for _, _, block in blocks))
    data = NluData()
    for file, index, _ in blocks:
        _read_block(file, index, data)
    for path in json_paths:
        _read_json(path, data)
    return data


def _blocks(file: YamlFile) -> list[Any]:
    blocks = file.data.get("nlu") or []
    if not isinstance(blocks, list):
        raise UserError(f"{file.place('nlu')}: `nlu` must be a list. Start each block with `- intent:`.")
    return blocks


def _example_count(block: Any) -> int:
    items = block.get("examples") if isinstance(block, dict) and "intent" in block else None
    return len(items) if isinstance(items, list) else f"\n{items}".count("\n-")


def _read_block(file: YamlFile, index: int, data: NluData) -> None:
    block = file.data["nlu"][index]
    kind = next((kind for kind in BLOCK_KINDS if isinstance(block, dict) and kind in block), None)
    name = block[kind] if kind else None
    if not isinstance(block, dict) or not isinstance(name, str | None):
        raise UserError(f"{file.place('nlu', index)}: {_BLOCK_START}")
    if not name:
        _log.warning("%s: Rasa skips this block, and so do we. To use it, %s", file.place("nlu", index), _BLOCK_START)
        return
    for number, (text, metadata, place) in enumerate(block_items(file, index)):
        if kind == "synonym":
            data.synonyms[text] = data.listed_synonyms[text] = name
        elif kind != "intent":
            (data.lookups if kind == "lookup" else data.regexes).setdefault(name, []).append(text)
        elif text:
            example = _example(text, name, block.get("metadata"), metadata, place)
            data.entries.append(LocatedExample(example, place, metadata, (index, number)))
            data.synonyms |= {s.text_in(example.text): s.value for s in example.spans if s.value is not None}


def block_items(file: YamlFile, index: int) -> Iterator[tuple[str, Any, Place]]:
    """The annotated text, metadata and place of each item in a block's `examples`."""
    items = file.data["nlu"][index].get("examples") or ""
    first = file.place("nlu", index, "examples")
    if isinstance(items, str):
        for offset, line in enumerate(items.splitlines(), 1):
            place = Place(file.path, (first.line or 0) + offset)
            if line.startswith("-"):
                yield line[1:].strip("\r\n "), None, place
            elif line.strip() and not line.lstrip().startswith("#"):
                _log.warning("%s: Rasa skips %r, and so do we. Start it with `- `, like its neighbours.", place, line)
    elif isinstance(items, list) and all(isinstance(i, dict) and isinstance(i.get("text", ""), str) for i in items):
        for number, item in enumerate(items):
            yield (
                item.get("text", "").strip("\r\n "),
                item.get("metadata"),
                file.place("nlu", index, "examples", number),
            )
    else:
        raise UserError(f"{first}: Rasa cannot read these examples. Write `examples: |`, then a `- ` line for each.")


def _example(annotated: str, intent: str, block_metadata: Any, metadata: Any, place: Place) -> Example:
    try:
        text, spans = parse_annotated(annotated)
    except UserError as error:
        raise UserError(f"{place}: {error}") from error
    if intent.count("/") > 1:
        raise UserError(f"{place}: the intent name {intent!r} cannot contain more than one '/'. Rename it.")
    return from_metadata(text, intent.strip(), spans, metadata, block_metadata)


def _read_json(path: Path, data: NluData) -> None:
    """Rasa's older format, and those of other platforms, which only Rasa can read."""
    if not find_spec("rasa"):
        _log.warning("%s is skipped: reading JSON needs Rasa. Convert it with `rasa data convert nlu`.", path)
        return
    from rasa.shared.exceptions import RasaException
    from rasa.shared.nlu.training_data import loading  # Few bots have JSON, and this import is slow.

    if loading.guess_format(str(path)) == loading.UNK:
        return
    try:
        loaded = to_nlu_data(loading.load_data(str(path)), path)
    except (RasaException, ValueError, OSError) as error:
        raise UserError(f"{path}: {error}") from error
    data.entries += loaded.entries
    data.synonyms |= loaded.synonyms
    data.listed_synonyms |= loaded.synonyms
    for tables, more in ((data.lookups, loaded.lookups), (data.regexes, loaded.regexes)):
        for name, items in more.items():
            tables.setdefault(name, []).extend(items)


def check_data(data: NluData) -> None:
    """Stops a training before its slow part."""
    refuse_too_many(sum(not entry.example.made_by for entry in data.entries))
    faults = [fault for example in data.examples for fault in example_faults(example)]
    faults += [fault for name, patterns in data.regexes.items() for fault in regex_faults(name, patterns)]
    if faults:
        raise UserError("\n".join(faults))


def refuse_too_many(count: int) -> None:
    if count > MAX_EXAMPLES:
        raise UserError(
            f"The NLU data has over {MAX_EXAMPLES:,} examples, which is the limit. Keep a sample of any that were "
            "generated, and list entity values in a lookup table."
        )


def example_faults(example: Example) -> Iterator[str]:
    if len(example.text) > MAX_CHARACTERS:
        yield (
            f"The example {example.text[:40]!r}… of intent {example.intent} has {len(example.text):,} "
            f"characters, and the limit is {MAX_CHARACTERS:,}. Shorten it or remove it."
        )
    try:
        refuse_overlapping_spans([example])
    except UserError as error:
        yield str(error).replace("\n", " ")


def regex_faults(name: str, patterns: Iterable[str]) -> Iterator[str]:
    for pattern in patterns:
        try:
            re.compile(pattern)
        except (re.error, OverflowError) as error:
            yield (
                f"The regex {name} has a pattern that Python cannot read, {pattern!r}: {error}. "
                "Correct it in the NLU data."
            )


def labelled_messages(data: "TrainingData") -> list["Message"]:
    """The messages with a text and an intent, without those that Rasa makes from stories and actions."""
    return [m for m in data.training_examples if not m.is_core_or_domain_message() and m.get("text")]


def lookups_of(data: "TrainingData") -> dict[str, list[str]]:
    """In JSON data, a table may name a file with an entry on each line."""
    lookups: dict[str, list[str]] = {}
    for table in data.lookup_tables:
        entries = table["elements"]
        if not isinstance(entries, list):
            entries = [line.strip() for line in Path(entries).read_text("utf-8").splitlines() if line.strip()]
        lookups.setdefault(table["name"], []).extend(entries)
    return lookups


def to_example(message: "Message") -> Example:
    text, metadata = message.get("text"), message.get("metadata") or {}
    spans = sorted((to_span(entity, text) for entity in message.get("entities") or []), key=lambda span: span.range)
    return from_metadata(text, message.get_full_intent(), spans, metadata.get("example"), metadata.get("intent"))


def to_nlu_data(data: "TrainingData", path: Path = DEFAULT_DATA) -> NluData:
    """Rasa keeps no example's place, so all get `path`."""
    regexes: dict[str, list[str]] = {}
    for feature in data.regex_features:
        regexes.setdefault(feature["name"], []).append(feature["pattern"])
    synonyms = {str(text): str(value) for text, value in data.entity_synonyms.items()}
    entries = [LocatedExample(to_example(message), Place(path)) for message in labelled_messages(data)]
    return NluData(entries, synonyms, dict(synonyms), lookups_of(data), regexes)
