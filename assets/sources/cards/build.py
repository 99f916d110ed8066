"""Which file each piece of the card game goes into."""

from pathlib import Path

from assets.sources.cards import deck, signs, sounds, table
from assets.sources.craft.packing import write_atlas
from assets.sources.craft.synthesis import write_wav


def build_art(folder: Path) -> None:
    for name, layout in {"felt_landscape": (1280, 720, 64), "felt_portrait": (720, 1280, 150)}.items():
        table.felt(*layout).save(folder / f"{name}.jpg", quality=90, subsampling=0)
    pictures = deck.card_slot, table.shoe, table.chip
    for draw in *pictures, signs.you_won_plate, signs.logo:
        draw().save(folder / f"{draw.__name__}.png")
    atlases = {
        "cards": deck.deck(),
        "plaque": {state: signs.plaque(state) for state in ("idle", "bet", "winner")},
    }
    for name, frames in atlases.items():
        write_atlas(frames, folder / f"{name}.json")


def build_sounds(folder: Path) -> None:
    for play in sounds.dealing_cards, sounds.card_flip:
        write_wav(play(), folder / f"{play.__name__}.wav")
