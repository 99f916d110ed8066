"""Which file each piece of the card game goes into."""

from pathlib import Path

from assets.sources.cards import deck, signs, sounds, table
from assets.sources.craft import controls
from assets.sources.craft.coin import spin_frames
from assets.sources.craft.packing import write_atlas, write_gold_font
from assets.sources.craft.synthesis import write_wav


def build_art(folder: Path) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    for name, layout in {"felt_landscape": (1280, 720, 64), "felt_portrait": (720, 1280, 150)}.items():
        table.felt(*layout).save(folder / f"{name}.jpg", quality=90, subsampling=0)
    pictures = deck.card_slot, table.shoe, table.chip, controls.hud_bar, controls.meter
    for draw in *pictures, signs.you_won_plate, signs.win_rays, signs.logo:
        draw().save(folder / f"{draw.__name__}.png")
    atlases = {
        "cards": deck.deck(),
        "coins": spin_frames(),
        "plaque": {state: signs.plaque(state) for state in ("idle", "bet", "winner")},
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
    folder.mkdir(parents=True, exist_ok=True)
    for play in sounds.dealing_cards, sounds.card_flip, sounds.ramp_loop, sounds.ramp_loop_end:
        write_wav(play(), folder / f"{play.__name__}.wav")
