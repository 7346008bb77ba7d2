"""Examples as Rasa YAML. Labels go on each example, because Rasa's own tools mix up those of blocks."""

from collections.abc import Iterable, Mapping, Sequence
from itertools import groupby
from typing import Any

from rasa_nluxfer.bot.changes import Changes
from rasa_nluxfer.core.errors import UserError
from rasa_nluxfer.core.examples import Example, to_metadata
from rasa_nluxfer.core.markup import annotate, is_writable
from rasa_nluxfer.core.training_data import LocatedExample, block_items
from rasa_nluxfer.core.yaml_file import RASA_FORMAT, YamlFile, dump_yaml


def example_item(example: Example, **more_metadata: Any) -> dict[str, Any]:
    """An item of a block's `examples`."""
    if not is_writable(example):
        raise UserError(f"Rasa would read {example.text!r} back differently. Remove its brackets or outer spaces.")
    metadata = to_metadata(example) | more_metadata
    return {"text": annotate(example)} | ({"metadata": metadata} if metadata else {})


def dashed(lines: Iterable[str]) -> str:
    """The value of `examples: |`."""
    return "".join(f"- {line}\n" for line in lines)


def dump_nlu(
    examples: Iterable[Example],
    synonyms: Mapping[str, str] | None = None,
    lookups: Mapping[str, Sequence[str]] | None = None,
    regexes: Mapping[str, Sequence[str]] | None = None,
) -> str:
    """A whole NLU file in the given order, with a block for each run of one intent."""
    blocks: list[dict[str, Any]] = [
        {"intent": intent, "examples": [example_item(example) for example in run]}
        for intent, run in groupby(examples, lambda example: example.intent)
    ]
    texts_by_value: dict[str, list[str]] = {}
    for text, value in (synonyms or {}).items():
        texts_by_value.setdefault(value, []).append(text)
    for kind, tables in (("synonym", texts_by_value), ("lookup", lookups), ("regex", regexes)):
        blocks += [{kind: name, "examples": dashed(lines)} for name, lines in (tables or {}).items()]
    return dump_yaml({"version": RASA_FORMAT, "nlu": blocks})


def block_in(data: dict[str, Any], kind: str, name: str) -> dict[str, Any]:
    """The block of an NLU file's data that new items of that name go to, added if there is none."""
    if not data:
        data["version"] = RASA_FORMAT
    blocks = data["nlu"] = data.get("nlu") or []
    shape = list if kind == "intent" else str
    for block in blocks:
        if block.get(kind) == name and isinstance(block.get("examples"), shape) and "metadata" not in block:
            if shape is str and block["examples"]:
                block["examples"] = block["examples"].removesuffix("\n") + "\n"  # so that lines can be added
            return block
    blocks.append({kind: name, "examples": shape()})
    return blocks[-1]


class ExampleDraft:
    """An example among the pending changes. Its block gets the list form, the only one that can hold metadata."""

    def __init__(self, changes: Changes, file: YamlFile, entry: LocatedExample) -> None:
        if entry.position is None:
            raise UserError(f"{entry.place} is not YAML, so it cannot be edited. Run `rasa data convert nlu` on it.")
        index, number = entry.position
        self.blocks = changes.edit(file)["nlu"]
        self.block = self.blocks[index]
        if not isinstance(self.block["examples"], list):
            self.block["examples"] = [{"text": text} for text, _, _ in block_items(file, index)]
        self.item: dict[str, Any] = self.block["examples"][number]
        self.metadata = entry.metadata if isinstance(entry.metadata, dict) else {}

    def remove(self) -> None:
        self.block["examples"] = [item for item in self.block["examples"] if item is not self.item]
        if not self.block["examples"]:
            self.blocks.remove(self.block)
