"""The parts that a flow can use. A studio's own is a package that it installs, never a file in a project."""

from functools import cache

from studio.project.flow.parts import cards, game, reels
from studio.project.flow.parts.spec import PartSpec

ENTRY_POINTS = "winstage.parts"
GAME, REELS, CARDS = "game", "reels", "cards"
"""Every flow has the first."""
BUILT_IN: dict[str, PartSpec] = {GAME: game.PART, REELS: reels.PART, CARDS: cards.PART}


def find_part(name: str) -> PartSpec | None:
    return BUILT_IN.get(name) or installed_parts().get(name)


def installed_parts() -> dict[str, PartSpec]:
    return {name: each for name, each in _entries().items() if isinstance(each, PartSpec)}


def why_missing(name: str) -> str:
    cause = _entries().get(name)
    return f"the part {name!r} cannot be loaded: {cause}" if cause else f"the part {name!r} is not installed"


@cache
def _entries() -> dict[str, PartSpec | str]:
    """Each part, or why it cannot be used."""
    from importlib.metadata import entry_points  # It reads every installed package's metadata.

    found: dict[str, PartSpec | str] = {}
    for entry in entry_points(group=ENTRY_POINTS):
        try:
            spec = entry.load()
        except Exception as error:  # A package may fail in any way, and must spoil only its own steps.
            found[entry.name] = f"{type(error).__name__}: {error}"
        else:
            is_part = isinstance(spec, PartSpec) and spec.player
            found[entry.name] = spec if is_part else f"{entry.value} is not a PartSpec with a player"
    return found
