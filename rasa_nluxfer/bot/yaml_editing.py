"""Giving a YAML file new data while every line that need not change stays as its author wrote it."""

import re
from difflib import SequenceMatcher
from typing import Any

from ruamel.yaml.nodes import MappingNode, Node, ScalarNode, SequenceNode

from rasa_nluxfer.core.errors import UserError
from rasa_nluxfer.core.yaml_file import YamlFile, as_rasa_reads, compose, dump_yaml

Edit = tuple[int, int, str]  # lines[start:end] become this text

_LINE = re.compile(r"[^\r\n\x85\u2028\u2029]*(?:\r\n|[\r\n\x85\u2028\u2029])")  # YAML's line ends
_DASH = re.compile(r" *-\s")


def copy_of(data: Any) -> Any:
    """Unlike `deepcopy`, this separates the parts that YAML aliases share."""
    if isinstance(data, dict):
        return {key: copy_of(value) for key, value in data.items()}
    return [copy_of(item) for item in data] if isinstance(data, list) else data


def rewritten(file: YamlFile, data: dict[str, Any]) -> str:
    """The file's text, changed to hold `data`."""
    if data == file.data:
        return file.text
    editor = _Editor(as_rasa_reads(file.text))
    text = "\ufeff" * file.text.startswith("\ufeff") + editor.apply(file.data, data)
    try:
        if YamlFile(file.path, text).data == data:
            return text
    except UserError:
        pass
    raise UserError(
        f"{file.path}: editing this file would also change other parts of it, so nothing was written. "
        "Write out the parts that it shares through YAML anchors (`&name`, `*name`), and run this again."
    )


class _Editor:
    def __init__(self, text: str) -> None:
        self.line_end = "\r\n" if "\r\n" in text else "\n"
        self.text = text + self.line_end if text and not text.endswith("\n") else text
        self.lines: list[str] = _LINE.findall(self.text)
        first_list = re.search(r"^( *)\w+:\s*\n\1( *)- ", text, re.MULTILINE)
        self.dash_offset = len(first_list[2]) if first_list else 0

    def apply(self, old: dict[str, Any], new: dict[str, Any]) -> str:
        root = compose(self.text)
        edits = self.within(root, old, new)
        if edits is None:
            edits = [(0 if old else len(self.lines), len(self.lines), self.render(new, ""))]
        parts, position = [], 0
        for start, end, text in sorted(edits, key=lambda edit: edit[:2]):
            parts += [*self.lines[position:start], text]
            position = end
        return "".join(parts + self.lines[position:])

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
                    text = self.render({key: value}, self.lines[start][:column], self.comment_after(child, start))
                    edits += [(start, position, text)] if inner is None else inner
            elif changed:
                edits.append((position, position, self.render({key: value}, " " * column)))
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
                    edits += [(start, end, self.render([item], indent))] if inner is None else inner
            edits += [(*extent, "") for extent in extents[first + len(items) : last]]
            if added := items[last - first :]:
                position = extents[last - 1][1] if last else starts[0]
                edits.append((position, position, self.render(added, indent)))
        return edits

    def extents(self, node: Node, starts: list[int], children: list[Node]) -> list[tuple[int, int]]:
        """The lines of each child, without the comments and empty lines that lead to the next one."""
        extents = []
        for start, end, child in zip(starts, [*starts[1:], node.end_mark.line], children):
            while not isinstance(child, ScalarNode) and child.value:
                child = child.value[-1][1] if isinstance(child, MappingNode) else child.value[-1]
            # Inside text, a line that starts with # is no comment.
            text_end = child.end_mark.line + bool(child.end_mark.column)
            while end > start + 1 and self.lines[end - 1].lstrip()[:1] in ("", "#" if end > text_end else ""):
                end -= 1
            extents.append((start, end))
        return extents

    def comment_after(self, node: Node, line: int) -> str:
        rest = self.lines[line][node.end_mark.column :].rstrip() if node.end_mark.line == line else ""
        return rest if rest.lstrip().startswith("#") else ""

    def render(self, data: Any, prefix: str, comment: str = "") -> str:
        """`prefix` starts the first line, and may hold a list's dash."""
        margin = self.dash_offset if isinstance(data, list) else 0
        first, *others = (line[margin:] for line in dump_yaml(data, self.dash_offset).split("\n")[:-1])
        lines = [prefix + first + comment, *(line and " " * len(prefix) + line for line in others)]
        return "".join(line + self.line_end for line in lines)


def _identity(item: Any) -> str:
    """What tells that an item of a list is still the same one: its name if it has one, or else all of it."""
    names = [item[key] for key in ("intent", "name") if key in item] if isinstance(item, dict) else []
    return repr(names or item)
