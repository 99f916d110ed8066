"""Which file each piece of the slot goes into."""

from collections.abc import Callable
from pathlib import Path

from PIL import Image

from assets.sources.craft.canvas import Canvas
from assets.sources.craft.packing import write_atlas
from assets.sources.craft.synthesis import write_wav
from assets.sources.slot import frames, signs, sounds, temple
from assets.sources.slot.lights import lights
from assets.sources.slot.paying import PAYING
from assets.sources.slot.special import SPECIAL


def symbol(draw: Callable[[Canvas], None]) -> Image.Image:
    canvas = Canvas(128, 128)
    draw(canvas)
    return canvas.image()


def build_art(folder: Path) -> None:
    for orientation, view in temple.VIEWS.items():
        for name, mood in {"background": temple.NIGHT, "bonus_background": temple.ECLIPSE}.items():
            temple.backdrop(view, mood).save(folder / f"{name}_{orientation}.jpg", quality=88, optimize=True)
    for draw in (
        signs.logo,
        signs.popup_plate,
        signs.panel,
        frames.reel_frame,
        frames.cell_glow,
        frames.reel_glow,
    ):
        draw().save(folder / f"{draw.__name__}.png", optimize=True)
    write_atlas({name: symbol(draw) for name, draw in (PAYING | SPECIAL).items()}, folder / "symbols.json")
    write_atlas({str(number): frames.burst((number + 0.5) / 8) for number in range(8)}, folder / "burst.json")
    write_atlas(lights(), folder / "symbol_lights.json")


def build_sounds(folder: Path) -> None:
    for play, peak_db in sounds.PEAKS_DB.items():
        write_wav(play().mean(axis=1), folder / f"{play.__name__}.wav", peak_db)
