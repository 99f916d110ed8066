"""The studio's frames of a clip, and how near an engine comes to them."""

import base64
import io
import os
import random
from itertools import count
from pathlib import Path
from typing import NamedTuple

import numpy as np
from PIL import Image
from PySide6.QtGui import QImage

from studio.art.fonts import BitmapFont
from studio.base.time import from_ms, to_ms
from studio.flow.build import build_timeline
from studio.flow.lone_clip import lone_take
from studio.project.media import Media
from studio.timeline.nodes import Label
from tests.runtime.engines import run_in_engine
from ui.drawing.renderer import StageRenderer

LEAST_DECIBELS = 30
SEED = 48
GROUNDS = {"landscape": (0x000000, 0xC0D0E0), "portrait": (0x405060, 0x000000)}
"""A capture is on black, where veils, shadows and dark outlines would go unseen. The second is for
a clip that does not show on the first."""
_LEAST_INK = 27
"""In decibels. A moment is judged only if drawing nothing would come out below this."""
_LEAST_SIDE = 96
_LEAST_SIDE_WITH_OUTLINES = 256
"""The studio's hinting moves letters' stems onto whole pixels, which no browser can be asked to do."""
_TRIES = 8
_files = count()


def _rgb(colour):
    return np.array(list(colour.to_bytes(3)), np.uint8)


def _uneven_steps(chance, ms):
    """In quarters of a millisecond, which add up exactly."""
    steps = []
    while ms > 0:
        steps.append(min(ms, chance.choice([0.25, 7, 16.75, 33.25, 120.5, 410, 410, 1300])))
        ms -= steps[-1]
    return steps


def _inked_box(pixels, ground, least_side):
    """Left, top, width and height. Around a speck, it is wide enough for an edge not to be all there is."""
    inked = pixels.view(np.uint32)[..., 0] != 0xFF000000 | ground
    spans = []
    for axis in (0, 1):
        if not len(found := np.flatnonzero(inked.any(axis))):
            return None
        spare = max(least_side - (found[-1] + 1 - found[0]), 0) // 2
        spans.append((max(found[0] - spare, 0), min(found[-1] + 1 + spare, inked.shape[1 - axis])))
    (left, right), (top, bottom) = spans
    return [int(each) for each in (left, top, right - left, bottom - top)]


class Studio:
    """Draws a project's clips as `capture --clip` does. It needs the `qapp` fixture."""

    def __init__(self, site, pack, root, project):
        self.site, self.pack, self.project = site, pack, project
        self.media, self._renderers = Media(root, project.assets.assets), {}

    def case(self, clip, orientation, moments=2, parameters=None):
        """The input of the page's `playClip`, at seeded moments when the clip draws, or else None."""
        cases = (self._case(clip, orientation, each, moments, parameters) for each in GROUNDS[orientation])
        return next(filter(None, cases), None)

    def _case(self, clip, orientation, ground, moments, parameters):
        parameters = {key: each.sample for key, each in self.project.clips[clip].parameters.items()} | (
            parameters or {}
        )
        take = lone_take(clip, parameters).model_copy(update={"orientation": orientation, "seed": SEED})
        timeline, chance = build_timeline(self.project, take), random.Random(f"{clip} {orientation}")
        length, found = to_ms(timeline.phases[0].end), {}
        for attempt in range(_TRIES):
            # One from each part of the clip.
            ms = int(4 * length * (attempt % moments + chance.random()) / moments) / 4
            if ms not in found and (frame := self.frame(timeline, from_ms(ms), ground)):
                found[ms] = frame
            if len(found) == moments:
                break
        times = sorted(found)
        return {
            **{"pack": self.pack, "clip": clip, "parameters": parameters, "seed": SEED},
            **{"orientation": orientation, "size": [timeline.size.width, timeline.size.height]},
            "moments": [
                found[ms] | {"ms": ms, "steps": _uneven_steps(chance, ms - before) or [0]}
                for before, ms in zip([0, *times], times, strict=False)
            ],
        } if found else None  # fmt: skip

    def frame(self, timeline, time, ground, least_ink=_LEAST_INK):
        size = timeline.size.width, timeline.size.height
        if (size, ground) not in self._renderers:
            renderer = self._renderers[size, ground] = StageRenderer(self.media, timeline.size, size)
            if ground:
                (plain := QImage(*size, QImage.Format.Format_RGB32)).fill(0xFF000000 | ground)
                renderer.set_ground(plain)
        pixels = self._renderers[size, ground].render(nodes := timeline.frame(time)).pixels
        fonts = (self.media.font(node.content.font) for node in nodes if isinstance(node.content, Label))
        side = (
            _LEAST_SIDE if all(isinstance(font, BitmapFont) for font in fonts) else _LEAST_SIDE_WITH_OUTLINES
        )
        if not (box := _inked_box(pixels, ground, side)):
            return None
        left, top, width, height = box
        inked = pixels[top : top + height, left : left + width, 2::-1]
        if np.mean((inked[::2, ::2].astype(np.float32) - _rgb(ground)) ** 2) < 255**2 / 10 ** (
            least_ink / 10
        ):
            return None
        (self.site / (file := f"{next(_files)}.rgb")).write_bytes(inked.tobytes())
        return {"file": file, "box": box, "ground": ground}


class Verdict(NamedTuple):
    decibels: float
    name: str


def judged(engine, site, cases, script="playClip", **options):
    """Every moment's verdict, the worst first.

    The worst of those under 32 dB are written as the studio's, the engine's and their difference,
    to `ENGINE` in the site, or in the folder that WINSTAGE_WORST names.
    """
    cases = sorted(cases, key=lambda case: case["size"])
    results = run_in_engine(engine, site, [(script, case) for case in cases], **options)
    (folder := Path(os.environ.get("WINSTAGE_WORST", site)) / engine).mkdir(parents=True, exist_ok=True)
    found = [
        (
            Verdict(
                result["decibels"],
                f"{case.get('name', case['pack'])} {case['clip']} {case['orientation']} {at['ms']}",
            ),
            at,
            result,
        )
        for case, own in zip(cases, results, strict=True)
        for at, result in zip(case["moments"], own, strict=True)
    ]
    found.sort(key=lambda each: each[0])
    for verdict, moment, result in found[:20]:
        if result["picture"]:
            _side_by_side(site, moment, result["picture"]).save(
                folder / f"{verdict.decibels:04.1f} {verdict.name}.png", compress_level=1
            )
    return [verdict for verdict, *_ in found]


def _side_by_side(site, moment, picture):
    left, top, width, height = moment["box"]
    drawn = np.asarray(Image.open(io.BytesIO(base64.b64decode(picture))).convert("RGB"))
    theirs = drawn[top : top + height, left : left + width]
    ours = np.frombuffer((site / moment["file"]).read_bytes(), np.uint8).reshape(height, width, 3)
    difference = (4 * abs(ours.astype(int) - theirs)).clip(0, 255).astype(np.uint8)
    return Image.fromarray(np.concatenate([ours, theirs, difference], axis=int(width < 2 * height)))


def failures(verdicts):
    return [f"{each.name}: {each.decibels:.1f} dB" for each in verdicts if each.decibels < LEAST_DECIBELS]
