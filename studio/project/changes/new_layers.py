"""The fields that a clip's new layer starts with."""

import re
from typing import Any

from studio.art.limits import MOST_SHOWN_FRAMES
from studio.art.picture import Sheet, SpriteAnimation
from studio.art.sheets import counting_order
from studio.particles.preset import Preset
from studio.project.project import Project
from studio.project.settings import ORIENTATIONS

_LARGEST_SIDE = 1280


def picture_layer(key: str, sheet: Sheet, frame: str = "") -> dict[str, Any]:
    """At the art's own size, unless that is far larger than a stage."""
    art = sheet.frames.get(frame, sheet.first)
    share = min(_LARGEST_SIDE / max(art.width, art.height, 1), 1)
    return {"picture": {"asset": key, "width": round(art.width * share), "height": round(art.height * share)}}


def animation_layer(key: str, sheet: Sheet, animation: SpriteAnimation) -> dict[str, Any]:
    return {"picture": picture_layer(key, sheet, animation.frames[0])["picture"] | animation._asdict()}


def fitted_to(box: tuple[int, int, int, int], width: float, height: float) -> dict[str, Any]:
    """The place and scale of a layer that has this box in its middle, as large as fits."""
    left, top, across, down = box
    scale = min(float(f"{min(width / across, height / down):.3g}"), 100)
    return {"x": round(-scale * (left + across / 2)), "y": round(-scale * (top + down / 2)), "scale": scale}


def emitter_layer(project: Project, name: str, preset: Preset) -> dict[str, Any]:
    """Where the preset is made to stand, in a clip that plays mid-stage."""
    way = {"top": -1, "bottom": 1}.get(str(preset.place), 0)
    wide, tall = (way * project.settings.stage(each).height / 2 for each in ORIENTATIONS)
    emitter = {"preset": name, "fly_to": "balance" if preset.place == "balance" else None}
    return {"emitter": emitter, "y": wide, "portrait": {"y": tall} if way else {}}


def text_layer(font: str) -> dict[str, Any]:
    return {"text": {"words": "TEXT", "size": 72, "font": font}}


def sequences(sheet: Sheet) -> dict[str, SpriteAnimation]:
    """Its own animations, or else each run of frames whose names differ only by a number."""
    if sheet.animations:
        return dict(sheet.animations)
    runs: dict[str, list[str]] = {}
    for name in sorted(sheet.frames, key=counting_order):
        runs.setdefault(re.sub("[0-9]+", "", name).strip("_- "), []).append(name)
    for frames in runs.values():
        while frames and not sheet.frames[frames[-1]].pixels.any():  # A grid often ends in blank cells.
            frames.pop()
    return {
        stem: SpriteAnimation((*frames[:MOST_SHOWN_FRAMES],))
        for stem, frames in runs.items()
        if len(frames) > 1
    }
