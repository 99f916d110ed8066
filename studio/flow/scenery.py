"""What lies behind the game."""

from studio.base.time import Ticks
from studio.timeline.director import Director
from studio.timeline.nodes import Node


def background(show: Director, time: Ticks, clip: str = "background") -> list[Node]:
    return show.idling(show.drawing(clip, width=show.size.width, height=show.size.height), time)
