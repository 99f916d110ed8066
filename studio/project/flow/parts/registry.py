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


@cache
def installed_parts() -> dict[str, PartSpec]:
    from importlib.metadata import entry_points  # It reads every installed package's metadata.

    return {each.name: each.load() for each in entry_points(group=ENTRY_POINTS)}
