"""Giving a YAML file new data while every line that need not change stays as its author wrote it."""

import re
from contextlib import suppress
from difflib import SequenceMatcher
from itertools import islice
from typing import Any

from ruamel.yaml import YAML, YAMLError
from ruamel.yaml.events import AliasEvent
from ruamel.yaml.nodes import MappingNode, Node, ScalarNode, SequenceNode

from rasa_nluxfer.core.errors import UserError
from rasa_nluxfer.core.yaml_file import YamlFile, as_rasa_reads, compose, dump_yaml, is_large

Edit = tuple[int, int, str]  # lines[start:end] become this text

_LINE = re.compile(r"[^\r\n\x85\u2028\u2029]*(?:\r\n|[\r\n\x85\u2028\u2029])")  # YAML's line ends
_DASH = re.compile(r" *-\s")
_MAX_PASSES = 5


def copy_of(data: Any) -> Any:
    """Unlike `deepcopy`, this separates the parts that YAML aliases share."""
    if isinstance(data, dict):
        return {key: copy_of(value) for key, value in data.items()}
    return [copy_of(item) for item in data] if isinstance(data, list) else data


def rewritten(file: YamlFile, data: dict[str, Any]) -> str:
    """The file's text, changed to hold `data`.

    An edit can change other values too: those that share it through an alias, and a block of text that ended the file
    with no line end. So the result is read back, and edited again where it differs.
    """
    current, is_large_file = file, is_large(data)
    with suppress(UserError, YAMLError):
        for _ in range(_MAX_PASSES):
            if current.data == data:
                return current.text
            editor = _Editor(as_rasa_reads(current.text), is_large_file)
            text = _without_broken_aliases(editor.apply(current.data, data))
            current = YamlFile(file.path, "\ufeff" * file.text.startswith("\ufeff") + text)
    raise UserError(
        f"{file.path}: rasa_nluxfer could not edit this file without changing other parts of it, so nothing was "
        "written. This is our fault: please report it, with the file."
    )


def _without_broken_aliases(text: str) -> str:
    """An alias whose anchor was edited away becomes `{}`, which the next pass replaces with its value."""
    anchors, broken = set(), []
    for event in YAML(typ="safe").parse(text) if "*" in text else ():
        if not isinstance(event, AliasEvent):
            anchors.add(getattr(event, "anchor", None))
        elif event.anchor not in anchors:
            broken.append(event)
    for event in reversed(broken):
        text = text[: event.start_mark.index] + "{}" + text[event.end_mark.index :]
    return text


class _Editor:
    def __init__(self, text: str, is_large: bool) -> None:
        self.is_large = is_large
        self.line_end = "\r\n" if "\r\n" in text else "\n"
        self.lacks_line_end = bool(text) and not text.endswith(("\n", "\r"))
        self.text = text + self.line_end * self.lacks_line_end
        self.lines: list[str] = _LINE.findall(self.text)
        first_list = re.search(r"^( *)\w+:\s*\n\1( *)- ", text, re.MULTILINE)
        self.dash_offset = len(first_list[2]) if first_list else 0

    def apply(self, old: dict[str, Any], new: dict[str, Any]) -> str:
        root = compose(self.text)
        edits = self.within(root, old, new)
        if edits is None:
            start = root.start_mark.line if root and root.start_mark.index < root.end_mark.index else len(self.lines)
            edits = [self.edit(start, len(self.lines), new, "")]
        parts, position = [], 0
        for start, end, text in sorted(edits, key=lambda edit: edit[:2]):
            parts += [*self.lines[position:start], text]
            position = end
        rest = "".join(self.lines[position:])
        return "".join(parts) + (rest.removesuffix(self.line_end) if self.lacks_line_end else rest)

    def within(self, node: Node | None, old: Any, new: Any) -> list[Edit] | None:
        """The edits inside a block collection, or None when it must be written anew."""
        if not isinstance(node, MappingNode | SequenceNode) or node.flow_style or not new or type(old) is not type(new):
            return None
        return self.in_mapping(node, old, new) if isinstance(new, dict) else self.in_sequence(node, old, new)

    def in_mapping(self, node: Node, old: dict[Any, Any], new: dict[Any, Any]) -> list[Edit] | None:
        if old.keys() - new.keys():
            return None
        column = node.value[0][0].start_mark.column
        starts = [key.start_mark.line for key, _ in node.value]
        extents = self.extents(node, starts, [value for _, value in node.value])
        written = {key.value: (value, *extent) for (key, value), extent in zip(node.value, extents)}
        edits, position = [], extents[-1][1]
        for key, value in new.items():
            changed = key not in old or old[key] != value
            if str(key) in written:
                child, start, position = written[str(key)]
                if changed:
                    inner = self.within(child, old[key], value) if child.start_mark.line >= start else None
                    prefix, comment = self.lines[start][:column], self.comment_after(child, start)
                    edits += [self.edit(start, position, {key: value}, prefix, comment)] if inner is None else inner
            elif changed:
                edits.append(self.edit(position, position, {key: value}, " " * column))
        return edits

    def in_sequence(self, node: Node, old: list[Any], new: list[Any]) -> list[Edit] | None:
        lines = range(node.start_mark.line, min(node.end_mark.line, len(self.lines)))
        dashes = {number: self.lines[number].index("-") for number in lines if _DASH.match(self.lines[number])}
        column = min(dashes.values(), default=0)
        starts = [number for number, dash in dashes.items() if dash == column]
        is_nested = node.start_mark.line in starts and node.start_mark.column > column + 1  # as in `- - item`
        if len(starts) != len(old) or is_nested:
            return None
        extents, indent = self.extents(node, starts, node.value), " " * column
        matcher = SequenceMatcher(None, [_identity(i) for i in old], [_identity(i) for i in new], autojunk=False)
        edits: list[Edit] = []
        for _, first, last, new_first, new_last in matcher.get_opcodes():
            items = new[new_first:new_last]
            for index, item in zip(range(first, last), items):
                if old[index] != item:
                    child, (start, end) = node.value[index], extents[index]
                    inner = self.within(child, old[index], item) if child.start_mark.line >= start else None
                    edits += [self.edit(start, end, [item], indent)] if inner is None else inner
            edits += [(*extent, "") for extent in extents[first + len(items) : last]]
            if added := items[last - first :]:
                position = extents[last - 1][1] if last else starts[0]
                edits.append(self.edit(position, position, added, indent))
        return edits

    def extents(self, node: Node, starts: list[int], children: list[Node]) -> list[tuple[int, int]]:
        """The lines of each child, without the comments and empty lines that lead to the next one."""
        extents = []
        for start, end, child in zip(starts, [*starts[1:], node.end_mark.line], children):
            while not isinstance(child, ScalarNode) and child.value:
                child = child.value[-1][1] if isinstance(child, MappingNode) else child.value[-1]
            # Lines that start with # may be a part of the text, and so may blank lines at the end of a block.
            text_end = child.end_mark.line + bool(child.end_mark.column)
            is_block = getattr(child, "style", None) in ("|", ">")
            ends_blank = is_block and not child.value.removesuffix("\n").rpartition("\n")[2].strip()
            while end > start + 1:
                first = self.lines[end - 1].lstrip()[:1]
                if first not in ("", "#") or (end <= text_end and (first or ends_blank)):
                    break
                end -= 1
            extents.append((start, end))
        return extents

    def comment_after(self, node: Node, line: int) -> str:
        rest = self.lines[line][node.end_mark.column :].rstrip() if node.end_mark.line == line else ""
        return rest if rest.lstrip().startswith("#") else ""

    def edit(self, start: int, end: int, data: Any, prefix: str, comment: str = "") -> Edit:
        """Put `data` in place of these lines. `prefix` starts the first line, and may hold a list's dash."""
        # A block of text would take in the deeper comments and spaces that follow it.
        following = next((line for line in islice(self.lines, end, None) if line.strip("\r\n")), "")
        blocks = not following.startswith(" " * (len(prefix) + 1))
        margin = self.dash_offset if isinstance(data, list) else 0
        dumped = dump_yaml(data, self.dash_offset, blocks, self.is_large)
        first, *others = (line[margin:] for line in dumped.split("\n")[:-1])
        lines = [prefix + first + comment, *(line and " " * len(prefix) + line for line in others)]
        return start, end, "".join(line + self.line_end for line in lines)


def _identity(item: Any) -> str:
    """Matches a list's old items with its new ones: by name if they have one, or else by content."""
    names = [item[key] for key in ("intent", "name") if key in item] if isinstance(item, dict) else []
    return repr(names or item)
