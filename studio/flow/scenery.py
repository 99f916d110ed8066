"""What covers the whole stage: the background, and veils over it."""

from studio.timeline.director import Director
from studio.timeline.nodes import Art, Fill, Node

DISPLAY_FONT = "display_font"
GOLD = 0xF3CD6B


def background(show: Director, key: str = "background") -> Node:
    """It covers the stage whatever its size, and the layer's scale is a zoom on top of that."""
    art = Art(f"{key}_{show.take.orientation}", show.size.width, show.size.height, fit="cover")
    return show.spots["background"].node("picture", art)


def veil(show: Director, layer: str, alpha: float) -> Node:
    """Darkness over everything below the layer."""
    width, height = show.size.width, show.size.height
    spot = show.spots[layer]._replace(x=width / 2, y=height / 2, scale=1)
    return spot.node("veil", Fill(width, height, 0x020604), alpha=alpha)
