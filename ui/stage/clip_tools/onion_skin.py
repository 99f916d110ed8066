"""Ghosts of what moves: red where it has just been, and green where it is about to be."""

from operator import attrgetter

from studio.base.time import MS
from studio.project.changes.clip_layers import family
from studio.timeline.nodes import Node, Particles
from ui.stage.picking import is_scenery
from ui.workbench import Workbench

_APART = 80 * MS
_ALPHAS = {3: 0.12, 2: 0.22, 1: 0.35}
_PAST, _FUTURE = 0xFF6A5A, 0x5AFF8A


def with_ghosts(bench: Workbench, nodes: list[Node]) -> list[Node]:
    """Of the selected layers, or else of all. Each lies just behind the first of them."""
    editing = bench.clip_editing
    if not (editing.onion_skin and editing.on_show) or bench.transport.playing or not editing.showing:
        return nodes
    drawing, time = editing.showing
    clip, now = drawing.run.clip, drawing.nodes(time)
    members = set(family(clip, editing.layers) if editing.layers else clip.layers)
    ghosts = [
        node._replace(id=f"ghost{way * steps}:{node.id}", alpha=node.alpha * alpha, tint=tint)
        for steps, alpha in _ALPHAS.items()
        for way, tint in ((-1, _PAST), (1, _FUTURE))
        if 0 <= (then := time + way * steps * _APART) <= drawing.run.length
        for node in drawing.nodes(then)
        if drawing.layer_of(node) in members and node not in now
        if not (isinstance(node.content, Particles) or is_scenery(node, drawing.run.stage.size))
    ]
    haunted = {ghost.id.partition(":")[2] for ghost in ghosts}
    first = next((place for place, node in enumerate(nodes) if node.id in haunted), len(nodes))
    return sorted([*nodes[:first], *ghosts, *nodes[first:]], key=attrgetter("depth"))
