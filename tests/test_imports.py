"""Imports run one way along the flow, and never in a circle."""

import ast
from graphlib import TopologicalSorter
from pathlib import Path

import vsqa_ml

ROOT = Path(vsqa_ml.__file__).parent
FLOW = ["text", "data", "reading", "reasoning", "features", "drawing", "models", "evaluation", "cli"]
MODULES = {".".join(path.relative_to(ROOT.parent).with_suffix("").parts): path for path in ROOT.rglob("*.py")}


def imported(path):
    """Late imports count too. A package's `__init__` only gathers names, so it is left out."""
    found = set()
    for node in ast.walk(ast.parse(path.read_text("utf-8"))):
        if isinstance(node, ast.ImportFrom):
            found |= {node.module, *(f"{node.module}.{alias.name}" for alias in node.names)}
        elif isinstance(node, ast.Import):
            found |= {alias.name for alias in node.names}
    return found & MODULES.keys()


IMPORTS = {name: imported(path) for name, path in MODULES.items()}


def stage(module):
    package = module.split(".")[1]
    return FLOW.index(package) if package in FLOW else None


def test_there_is_no_cycle():
    assert len(list(TopologicalSorter(IMPORTS).static_order())) == len(IMPORTS)


def test_nothing_imports_a_later_stage():
    pairs = [(name, other) for name, others in IMPORTS.items() for other in others]
    staged = [pair for pair in pairs if None not in map(stage, pair)]
    assert [(name, other) for name, other in staged if stage(other) > stage(name)] == []


def test_reasoning_knows_nothing_of_the_parser():
    used = {other for name, others in IMPORTS.items() if name.startswith("vsqa_ml.reasoning") for other in others}
    assert {name for name in used if name.startswith("vsqa_ml.reading")} == {
        "vsqa_ml.reading.meaning",
        "vsqa_ml.reading.scene",
    }
