"""Which file each shared piece goes into."""

from pathlib import Path

import numpy as np
from PIL import Image

from assets.sources.common import sounds
from assets.sources.craft import controls
from assets.sources.craft.canvas import Canvas
from assets.sources.craft.coin import spin_frames
from assets.sources.craft.packing import write_atlas, write_gold_font
from assets.sources.craft.paints import radial
from assets.sources.craft.shapes import box
from assets.sources.craft.synthesis import write_wav


def win_rays() -> Image.Image:
    canvas = Canvas(900, 900, 1, 1)
    patch = canvas.patch(box(900, 900))
    reach, angle = np.minimum(np.hypot(patch.x, patch.y) / 448, 1), np.arctan2(patch.y, patch.x)
    beams = np.clip(0.4 + 1.4 * np.cos(angle * 18), 0, 1) * (0.8 + 0.2 * np.cos(angle * 9))
    beams += 0.4 * np.clip(-np.cos(angle * 18), 0, 1) ** 14
    alpha = (0.25 + 0.85 * beams + 1.2 * (1 - reach) ** 2) * (1 - reach**2) ** 1.5
    canvas.blend(patch, radial(450, 450, "#fffbe0", "#ffe680", "#ffb82e", "#ff8a14", "#ff6a10"), alpha)
    return canvas.image()


def build_art(folder: Path) -> None:
    for draw in controls.hud_bar, controls.meter, win_rays:
        draw().save(folder / f"{draw.__name__}.png")
    atlases = {
        "coins": spin_frames(),
        "button": {"up": controls.button(enabled=True), "disabled": controls.button(enabled=False)},
        "small_button": {
            "minus": controls.small_button(plus=False),
            "plus": controls.small_button(plus=True),
        },
    }
    for name, frames in atlases.items():
        write_atlas(frames, folder / f"{name}.json")
    write_gold_font(folder / "gold_font.xml")


def build_sounds(folder: Path) -> None:
    for play in sounds.ramp_loop, sounds.ramp_loop_end:
        write_wav(play(), folder / f"{play.__name__}.wav")
