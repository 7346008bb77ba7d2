"""The literal texts that a bot's custom actions send. The code is parsed, and never run."""

import ast
import logging
import os
import re
from collections import defaultdict
from collections.abc import Collection, Iterator
from pathlib import Path

from rasa_nluxfer.bot.phrases import is_readable, is_technical_key
from rasa_nluxfer.core.yaml_file import Place

_log = logging.getLogger(__name__)

_SENDERS = ("utter_message", "BotUttered")
_PASS_TEXT_ON = ("format", "join", "choice", "str", "dedent", "strftime")
_NUMBER_FORMATS = re.compile(r"%[-.\d]*[^aAbB\s]")  # %A and %B stay: they write the names of days and months

Scope = ast.AST | None  # a function, or None for all modules and classes


def action_texts(folder: Path, languages: list[str], shown_slots: Collection[str] = ()) -> list[tuple[Place, str]]:
    """Each text that may reach a message, at the place where it is written. Responses show `shown_slots`."""
    code = _Code(languages)
    for path in _python_files(folder):
        try:
            code.add(ast.parse(path.read_bytes()), path, None)
        except (SyntaxError, ValueError, RecursionError, OSError) as error:
            _log.warning("%s cannot be read as Python (%s), so its texts are not listed.", path, error)
    code.bind_arguments()
    sent = [value for call in code.calls if _name(call.func) in _SENDERS for value in _shown_arguments(call)]
    found = {text for value in sent + [v for key, v in code.named if key in shown_slots] for text in code.texts(value)}
    return sorted(found, key=lambda item: (item[0].path, item[0].line, item[1]))


def _python_files(folder: Path) -> Iterator[Path]:
    for parent, folders, names in os.walk(folder):
        is_environment = "pyvenv.cfg" in names or "conda-meta" in folders
        folders[:] = [f for f in folders if not (is_environment or f[0] == "." or f in ("tests", "node_modules"))]
        yield from (Path(parent, name) for name in names if name.endswith(".py"))


def _name(node: ast.AST) -> str:
    return getattr(node, "id", None) or getattr(node, "attr", "")


def _shown_arguments(call: ast.Call) -> list[ast.expr]:
    return [*call.args, *(keyword.value for keyword in call.keywords if not is_technical_key(keyword.arg or ""))]


class _Code:
    """What each name may hold. Names outside functions are matched across files, which follows imports."""

    def __init__(self, languages: list[str]) -> None:
        self.languages = set(languages)
        self.calls: list[ast.Call] = []
        self.named: list[tuple[object, ast.AST]] = []  # from dictionaries and SlotSet, the ways to fill a slot
        self.functions: dict[str, ast.FunctionDef | ast.AsyncFunctionDef] = {}
        self.values: dict[tuple[Scope, str], list[ast.AST]] = defaultdict(list)
        self.homes: dict[ast.AST, tuple[Path, Scope]] = {}
        self.seen: set[ast.AST] = set()

    def add(self, node: ast.AST, path: Path, scope: Scope) -> None:
        self.homes[node] = path, scope
        match node:
            case ast.FunctionDef() | ast.AsyncFunctionDef():
                scope = self.functions[node.name] = node
            case ast.Return(value=ast.AST() as value):
                self.values[None, f"{getattr(scope, 'name', '')}()"].append(value)
            case ast.Assign():
                for target in node.targets:
                    self._assign(target, node.value, scope)
            case ast.AugAssign(value=value) | ast.AnnAssign(value=ast.AST() as value) | ast.For(iter=value):
                self._assign(node.target, value, scope)
            case ast.Call(func=ast.Attribute(value=target, attr="append" | "extend"), args=[value]):
                self._assign(target, value, scope)
            case ast.Call(func=ast.Name(id="SlotSet"), args=[ast.Constant(value=key), value]):
                self.named.append((key, value))
            case ast.Dict():
                self.named += [(k.value, v) for k, v in zip(node.keys, node.values) if isinstance(k, ast.Constant)]
            case ast.Call():
                self.calls.append(node)
        for child in ast.iter_child_nodes(node):
            self.add(child, path, scope)

    def _assign(self, target: ast.AST, value: ast.AST, scope: Scope) -> None:
        if isinstance(target, ast.Subscript):
            self.named += [(target.slice.value, value)] if isinstance(target.slice, ast.Constant) else []
            target = target.value
        if name := _name(target):
            self.values[scope if isinstance(target, ast.Name) else None, name].append(value)

    def bind_arguments(self) -> None:
        """So that a text is followed into the bot's own helper functions."""
        for call in self.calls:
            if function := self.functions.get(_name(call.func)):
                names = [parameter.arg for parameter in function.args.args if parameter.arg not in ("self", "cls")]
                for name, value in [*zip(names, call.args), *((k.arg or "", k.value) for k in call.keywords)]:
                    self.values[function, name].append(value)

    def texts(self, start: ast.AST) -> Iterator[tuple[Place, str]]:
        """The literals that `start` is built from, leaving out those that an earlier call gave."""
        pending = [start]
        while pending:
            if (node := pending.pop()) in self.seen:
                continue
            self.seen.add(node)
            parts = node.values if isinstance(node, ast.JoinedStr) else [node]
            text = "".join(
                str(p.value) if isinstance(p, ast.Constant) and isinstance(p.value, str) else "{…}" for p in parts
            )
            if is_readable(_NUMBER_FORMATS.sub("", text)) and isinstance(node, ast.expr):
                yield Place(self.homes[node][0], node.lineno), " ".join(text.split())
            pending += self._sources(node)

    def _sources(self, node: ast.AST) -> list[ast.AST]:
        """The expressions whose text may end up in this one."""
        match node:
            case ast.Name() | ast.Attribute():
                scope = self.homes[node][1] if isinstance(node, ast.Name) else None
                return self.values[scope, _name(node)] or self.values[None, _name(node)]
            case ast.Dict():
                keys = [str(getattr(key, "value", "")) for key in node.keys]
                is_translated = self.languages <= set(keys)
                return [value for key, value in zip(keys, node.values) if not (is_translated or is_technical_key(key))]
            case ast.Call(func=function):
                owner = [function.value] if isinstance(function, ast.Attribute) else []
                passed = _shown_arguments(node) if _name(function) in _PASS_TEXT_ON else []
                return [*owner, *passed, *self.values[None, f"{_name(function)}()"]]
            case ast.JoinedStr():
                return [part.value for part in node.values if isinstance(part, ast.FormattedValue)]
            case ast.Subscript(value=value) | ast.ListComp(elt=value) | ast.GeneratorExp(elt=value):
                return [value]
            case ast.IfExp():
                return [node.body, node.orelse]
            case ast.BinOp() | ast.BoolOp() | ast.List() | ast.Tuple() | ast.Await():
                return list(ast.iter_child_nodes(node))
        return []
