"""Finds the modules of a package, so that adding a file is enough to add what is in it."""

import pkgutil
from importlib import import_module
from types import ModuleType


def modules_of(package: str) -> list[ModuleType]:
    """Imports the package's own modules and subpackages, and gives them in the order of their names."""
    # Not a listing of the folder: the self-contained app keeps its modules in an archive, which pkgutil sees.
    names = sorted(found.name for found in pkgutil.iter_modules(import_module(package).__path__))
    return [import_module(f"{package}.{name}") for name in names]
