"""What either game shows while it reconnects."""

from collections.abc import Sequence

from studio.flow.hud import Meters
from studio.timeline.director import Director
from studio.timeline.nodes import Node
from studio.timeline.phases import Draw

_KEPT_LAYERS = {"background", "hud_bar", *Meters._fields}


def draw_recovery(show: Director, last_frame: Sequence[Node]) -> Draw:
    """The meters stay as they were. Popups, the game itself and its buttons all go."""
    kept = [node for node in last_frame if node.layer in _KEPT_LAYERS or node.roles]
    return lambda elapsed: (*kept, *show.drawing("recovery").looped(elapsed))
