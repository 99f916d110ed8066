"""What plays each part."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from studio.flow.arguments import charged
from studio.flow.cards.part import Cards
from studio.flow.functions import FUNCTIONS
from studio.flow.game_part import Game
from studio.flow.part import Part
from studio.flow.performance import Performance
from studio.flow.reels.part import Reels
from studio.project.flow.outline import Outline
from studio.project.flow.parts.registry import CARDS, GAME, REELS

_BUILT_IN: dict[str, type[Part]] = {GAME: Game, REELS: Reels, CARDS: Cards}


def players_of(outline: Outline) -> dict[str, Any]:
    """Each a subclass of `Part`."""
    return {name: spec.player or _BUILT_IN[name] for name, spec in outline.parts.items()}


def functions_of(outline: Outline) -> dict[str, Callable[..., Any]]:
    """All that its expressions can use. Each one's docstring is its help."""
    own = {
        name: _of_part(part, function)
        for part, player in players_of(outline).items()
        for name, function in player.functions.items()
    }
    return FUNCTIONS | own


def _of_part(part: str, function: Callable[..., Any]) -> Callable[..., Any]:
    @wraps(function)
    def call(playing: Performance, /, *arguments: Any) -> Any:
        playing.spend(10)
        for each in arguments:
            if isinstance(each, list | tuple):
                charged(playing, each)
        return function(playing.parts[part], *arguments)

    return call
