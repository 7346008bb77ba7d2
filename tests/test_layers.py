"""Imports point down the table in docs/architecture.md, never up."""

import ast
from graphlib import TopologicalSorter
from pathlib import Path

import pytest

PACKAGE = Path(__file__).parents[1] / "rasa_nluxfer"
LAYERS = [
    {"__init__"},
    {"cli"},
    {"experiments"},
    {"evaluation"},
    {"components"},
    {"review"},
    {"workbook"},
    {"bot"},
    {"nlu"},
    {"explanation", "model_files"},
    {"selection", "augmentation"},
    {"translation"},
    {"models"},
    {"encoder"},
    {"core", "__version__"},
]
MODULES = sorted(path.relative_to(PACKAGE) for path in PACKAGE.rglob("*.py"))


def depth(name):
    return next(number for number, layer in enumerate(LAYERS) if name.removesuffix(".py") in layer)


def imports(module):
    for node in ast.walk(ast.parse((PACKAGE / module).read_text("utf-8"))):
        if isinstance(node, ast.Import):
            yield from (alias.name.split(".") for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            yield from ([*node.module.split("."), alias.name] for alias in node.names)


@pytest.mark.parametrize("module", MODULES, ids=str)
def test_imports_point_down(module):
    own = module.parts[0]
    for top, *rest in imports(module):
        if top == "rasa_nluxfer" and rest:
            assert depth(rest[0]) >= depth(own), rest
        if top == "rasa":
            assert own in ("components", "evaluation") or (own in ("bot", "core") and rest[0] == "shared"), rest


def test_no_imports_go_in_a_circle():
    names = {".".join(module.with_suffix("").parts): module for module in MODULES if module.stem != "__init__"}
    graph = {
        name: {".".join(path[1:end]) for path in imports(module) if path[0] == "rasa_nluxfer" for end in (-1, None)}
        for name, module in names.items()
    }
    assert len(
        list(TopologicalSorter({name: found & names.keys() for name, found in graph.items()}).static_order())
    ) == len(names)
