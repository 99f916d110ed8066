"""A symbol that idles as a skeleton also gets that pose as its picture, which its other states show."""

from collections.abc import Collection
from pathlib import Path

import numpy as np

from studio.art.picture import Picture
from studio.pairing.pictures import SYMBOLS, with_frames
from studio.project.edits import Changes, edited
from studio.project.intake.skeleton_facts import fresh_facts
from studio.project.media import Media
from studio.project.project import Project
from studio.project.symbols import CELL
from studio.skeletons.rig import posed
from studio.skeletons.stance import Stance
from studio.timeline.clips.drawing import Drawing
from studio.timeline.clips.run import Run, Stage
from studio.timeline.clips.transform import Transform

_DETAIL = 2


def with_new_stills(project: Project, root: Path, changes: Changes, keys: Collection[str]) -> Changes:
    """`changes`, and the picture `symbols` with the stills of these skeletons as they then are."""
    after = edited(project, changes)
    idle = {
        row.frame or row.symbol: after.clips.get(row.clips.get("idle") or "") for row in after.symbols.rows
    }
    rows = [
        row
        for row in after.symbols.rows
        if (row.frame or (row.symbol and not row.has_value)) and (clip := idle[row.frame or row.symbol])
        if any(each.asset in keys for each in clip.skeletons().values())
    ]
    if not (rows and after.reels):
        return changes
    media = Media(root, after.assets.assets)
    stills = {row.frame or row.symbol: _still(after, media, row.clips["idle"] or "") for row in rows}
    return {**changes, **with_frames(after, media, stills)}


def after_saving_over(project: Project, media: Media) -> Changes:
    """What follows from skeletons whose files have changed."""
    facts = fresh_facts(project, media)
    return facts and with_new_stills(project, media.root, facts, [str(path[2]) for path in facts])


def _still(project: Project, media: Media, clip: str) -> Picture:
    from studio.skeletons.stills import draw_pose

    stage, side = Stage.of(project, "landscape"), CELL * _DETAIL
    cell, pixels = stage.spots[SYMBOLS], np.zeros((side, side, 4), np.uint8)
    for node in Drawing(Run(stage, clip, at=cell)).nodes(0):
        if isinstance(node.content, Stance) and (rig := media.rig(node.content.key)):
            scale = _DETAIL / cell.scale
            place = complex(node.x - cell.x, node.y - cell.y) * scale + complex(side, side) / 2
            at = Transform(place, node.zoom * scale, node.scale_x, node.scale_y, node.angle, node.shear)
            draw_pose(pixels, rig, posed([(rig, node.content)])[0], at.affine.numbers, node.alpha)
    return Picture(pixels, side, side)
