"""Finds a part by its name: among Winstage's own, or else among the entry points of installed packages.

Either is a plug-in: it may import all that plays a flow, and is imported only once something names it.
A project never holds one, so opening a project runs no code of its own.
"""

from functools import cache
from importlib import import_module

from studio.base.discovery import module_names
from studio.project.flow.parts.spec import PartSpec

PACKAGE, ENTRY_POINTS = "studio.flow.parts", "winstage.parts"
GAME, REELS, CARDS = "game", "reels", "cards"
"""Every flow has the first."""


@cache
def built_in_names() -> list[str]:
    return module_names(PACKAGE)


def find_part(name: str) -> PartSpec | None:
    spec = import_module(f"{PACKAGE}.{name}").PART if name in built_in_names() else _installed().get(name)
    return spec if isinstance(spec, PartSpec) else None


def every_part() -> dict[str, PartSpec]:
    return {name: spec for name in (*built_in_names(), *_installed()) if (spec := find_part(name))}


def why_missing(name: str) -> str:
    cause = _installed().get(name)
    return f"the part {name!r} cannot be loaded: {cause}" if cause else f"the part {name!r} is not installed"


@cache
def _installed() -> dict[str, PartSpec | str]:
    """Each part, or why it cannot be used."""
    from importlib.metadata import entry_points  # It reads every installed package's metadata.

    found: dict[str, PartSpec | str] = {}
    for entry in entry_points(group=ENTRY_POINTS):
        try:
            spec = entry.load()
            is_part = isinstance(spec, PartSpec) and spec.player_class
        except Exception as error:  # A package may fail in any way, and must spoil only its own steps.
            found[entry.name] = f"{type(error).__name__}: {error}"
        else:
            found[entry.name] = spec if is_part else f"{entry.value} is not a PartSpec"
    return found
