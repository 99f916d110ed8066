"""Imports by name, which import-linter cannot see, keep to its layers too."""

import re
import tomllib
from pathlib import Path

ROOT = Path(__file__).parents[2]


def test_a_module_named_in_a_string_is_in_the_same_folder_or_a_lower_layer():
    contracts = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["tool"]["importlinter"][
        "contracts"
    ]
    (layers,) = (each["layers"] for each in contracts if each.get("containers") == ["ui"])
    depth = {name: number for number, layer in enumerate(layers) for name in layer.split(" | ")}
    named = [
        (path.relative_to(ROOT).parts[1].removesuffix(".py"), other)
        for path in (ROOT / "ui").rglob("*.py")
        for other in re.findall(r'"ui\.(\w+)[\w.:]*"', path.read_text("utf-8"))
    ]
    assert ("window", "panels") in named
    assert [(own, other) for own, other in named if own != other and depth[own] >= depth[other]] == []
