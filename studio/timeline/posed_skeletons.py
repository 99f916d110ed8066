"""Skeletons as they are drawn: posed, with their riders in place, or else as labelled placeholders.

A frame's nodes know nothing of bones, so that a round can be laid out and a reference judged with no runtime.
"""

from collections.abc import Collection, Sequence
from typing import NamedTuple, TypeVar

from studio.base.errors import InputError
from studio.base.time import Ticks
from studio.project.media import Media
from studio.skeletons.rig import Pose, Rig, posed
from studio.skeletons.stance import Stance
from studio.timeline.clips.drawing import Drawing, Posed
from studio.timeline.clips.transform import Affine, Transform
from studio.timeline.nodes import Art, Node, Ride, Stencil

Placed = TypeVar("Placed", Node, Stencil)


class Drawable(NamedTuple):
    nodes: Sequence[Node]
    poses: dict[Stance, tuple[Rig, Pose]]


def with_skeletons_posed(nodes: Sequence[Node], media: Media) -> Drawable:
    stances = {node.content for node in nodes if isinstance(node.content, Stance)}
    stances |= {node.ride.stance for node in nodes if node.ride}
    poses, drawn = _poses(stances, media), []
    for node in nodes:
        if isinstance(node.content, Stance) and node.content not in poses:
            node = _placeholder(node, node.content, media)
        if node.ride and node.ride.stance in poses:
            node = _riding(node, node.ride, poses[node.ride.stance][1], media)
        drawn.append(node)
    return Drawable(drawn, poses)


def _poses(stances: Collection[Stance], media: Media) -> dict[Stance, tuple[Rig, Pose]]:
    """Of those that can be posed."""
    wanted = [(rig, each) for each in stances if (rig := media.rig(each.key)) and not rig.obstacle]
    try:
        return {stance: (rig, pose) for (rig, stance), pose in zip(wanted, posed(wanted), strict=True)}
    except InputError:  # The rig to blame now has it as its obstacle.
        return _poses(stances, media)


def seated(drawing: Drawing, layer: str, time: Ticks, media: Media) -> Posed:
    """Where a layer really is, for the editor's handles."""
    own = drawing.pose_of(layer, time)
    if not (own.rides and (ride := drawing.ride_of(own, own.transform, time))):
        return own
    found = _poses([ride.stance], media).get(ride.stance)
    if not (found and (seat := _seat_of(ride, found[1], media))):
        return own
    move = _carrying(own.rides[1].affine, seat[0])
    return own._replace(transform=own.transform.moved(move), parent=own.parent.moved(move))


def _carrying(skeleton: Affine, seat: Affine) -> Affine:
    return skeleton.after(seat).after(skeleton.undone)


def _seat_of(ride: Ride, pose: Pose, media: Media) -> tuple[Affine, float] | None:
    """In the skeleton's pixels, with the alpha that it gives. None if the skeleton has no such seat."""
    facts = media.facts(ride.stance.key)
    names, table = (
        (facts.slots, pose.slots) if facts and ride.is_slot else (facts.bones if facts else (), pose.bones)
    )
    if ride.seat not in names[: len(table)]:
        return None
    bone, alpha = pose.slots[names.index(ride.seat)] if ride.is_slot else (names.index(ride.seat), 1)
    a, b, c, d, x, y = pose.bones[int(bone)].tolist()
    return Affine(complex(a, b), complex(c, d), complex(x, y)), float(alpha)


def _riding(node: Node, ride: Ride, pose: Pose, media: Media) -> Node:
    if (seat := _seat_of(ride, pose, media)) is None:
        return node
    move = _carrying(_transform(node).affine.after(Affine.of(ride.local).undone), seat[0])
    stencils = tuple(_moved(each, move) for each in node.stencils)
    return _moved(node, move)._replace(alpha=node.alpha * seat[1], stencils=stencils)


def _transform(placed: Node | Stencil) -> Transform:
    return Transform(
        complex(placed.x, placed.y), placed.zoom, placed.scale_x, placed.scale_y, placed.angle, placed.shear
    )


def _moved(placed: Placed, move: Affine) -> Placed:
    to = _transform(placed).moved(move)
    return placed._replace(
        x=to.place.real,
        y=to.place.imag,
        scale_x=to.scale_x,
        scale_y=to.scale_y,
        angle=to.angle,
        shear=to.shear,
    )


def _placeholder(node: Node, stance: Stance, media: Media) -> Node:
    facts = media.facts(stance.key)
    lowest = min(reversed(stance.stints), key=lambda each: each.track, default=None)
    left, top, width, height = (
        facts.box_of(lowest.animation if lowest else "") if facts else (-50, -50, 100, 100)
    )
    at = _transform(node).carried(complex(left + width / 2, top + height / 2))
    # No asset can have a space in its key, so this is drawn as a labelled tile.
    zoom = min(node.zoom, 1000 / max(width, height)) or 1
    tile = Art(f"{stance.key} placeholder", max(round(width * zoom), 1), max(round(height * zoom), 1))
    return node._replace(content=tile, x=at.real, y=at.imag, zoom=node.zoom / zoom, alpha=0.85 * node.alpha)
