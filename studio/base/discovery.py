"""Finds the modules of a package, so that adding a file is enough to add what is in it."""

import pkgutil
from importlib import import_module
from types import ModuleType


def module_names(package: str) -> list[str]:
    """Of the package's own modules and subpackages, in order. None of them is imported."""
    # Not a listing of the folder: the self-contained app keeps its modules in an archive, which pkgutil sees.
    return sorted(found.name for found in pkgutil.iter_modules(import_module(package).__path__))


def modules_of(package: str) -> list[ModuleType]:
    return [import_module(f"{package}.{name}") for name in module_names(package)]
