"""What either game shows while it reconnects."""

from collections.abc import Sequence

from studio.flow.hud import Meters
from studio.flow.scenery import GOLD, veil
from studio.timeline.director import Director
from studio.timeline.nodes import Label, Node
from studio.timeline.phases import Draw

_KEPT_LAYERS = {"background", "hud_bar", *Meters._fields}


def draw_recovery(show: Director, last_frame: Sequence[Node]) -> Draw:
    """The meters stay as they were. Popups, the game itself and its buttons all go."""
    middle = show.spots["logo"]
    nodes = [
        *(node for node in last_frame if node.layer in _KEPT_LAYERS),
        veil(show, "curtain", 0.6),
        middle.node("recovery", Label("RECONNECTING…", 34, GOLD, bold=True)),
        middle.moved(0, 44).node("reassurance", Label("Your round is safe, and will go on from here.", 19)),
    ]
    return lambda _: nodes
