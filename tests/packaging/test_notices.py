"""The notices of the self-contained app, and the dependencies that they are made from."""

import ast
import runpy
import sys
import tomllib
from importlib.metadata import distribution, packages_distributions
from pathlib import Path

from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

ROOT = Path(__file__).parents[2]
OWN = ("studio", "ui", "assets", "presets")
DECLARED = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]["dependencies"]
NAMES = [Requirement(each).name for each in DECLARED]


def imported_packages():
    for file in (file for package in OWN for file in (ROOT / package).rglob("*.py")):
        if not file.is_relative_to(ROOT / "assets/sources"):
            for node in ast.walk(ast.parse(file.read_bytes())):
                if isinstance(node, ast.Import):
                    yield from (alias.name.partition(".")[0] for alias in node.names)
                elif isinstance(node, ast.ImportFrom):
                    yield node.module.partition(".")[0]
    yield "qtawesome"  # Its font is read without importing it.


def test_the_dependencies_are_exactly_what_is_imported():
    declared, providers = set(map(canonicalize_name, NAMES)), packages_distributions()
    needed = {
        package: declared & set(map(canonicalize_name, providers[package]))
        for package in set(imported_packages()) - sys.stdlib_module_names - set(OWN)
    }
    assert [package for package, found in needed.items() if not found] == []
    assert set().union(*needed.values()) == declared


def test_the_notices_hold_each_packages_own_licence_and_name_the_copyleft_parts():
    text = runpy.run_path(ROOT / "packaging/notices.py")["notices"](NAMES)
    for name in (*NAMES, "QtPy"):  # QtPy comes only through QtAwesome.
        assert f"\n{distribution(name).name} {distribution(name).version}\n" in text
    assert distribution("jinja2").read_text("licenses/LICENSE.txt").strip() in text
    assert all(word in text for word in ("x264", "(GPL)", "(LGPL)"))
    assert "\npytest " not in text
