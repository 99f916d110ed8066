"""Which file each piece of the money wheel goes into."""

from pathlib import Path

from assets.sources.craft.packing import write_atlas
from assets.sources.craft.synthesis import write_wav
from assets.sources.particles.textures import confetti
from assets.sources.props.build import badge
from assets.sources.wheel import signs, sounds, tent, wheel


def build_art(folder: Path) -> None:
    for orientation, view in tent.VIEWS.items():
        tent.backdrop(view).save(folder / f"background_{orientation}.jpg", quality=88, optimize=True)
    (face := wheel.wheel_face()).save(folder / "wheel_face.png", optimize=True)
    wheel.blurred(face).save(folder / "wheel_blur.png", optimize=True)
    parts = wheel.wheel_rim, wheel.wheel_lamps, wheel.wheel_stand, wheel.flapper
    lights = wheel.winner_shade, wheel.winner_light
    for draw in *parts, *lights, signs.logo, signs.popup_plate, signs.panel, badge:
        draw().save(folder / f"{draw.__name__}.png", optimize=True)
    write_atlas(confetti(), folder / "confetti.json")


def build_sounds(folder: Path) -> None:
    for play, peak_db in sounds.PEAKS_DB.items():
        write_wav(play().mean(axis=1), folder / f"{play.__name__}.wav", peak_db)
