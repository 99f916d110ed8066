"""The blend modes that Phaser's WebGL renderer has."""

BLENDS = {"NORMAL": 0, "ADD": 1, "MULTIPLY": 2, "SCREEN": 3, "ERASE": 17}
"""Each with its number in `Phaser.BlendModes`."""


def blend_name(mode: str) -> str:
    """What WebGL makes of a preset's blend mode. It draws those that only a canvas has as NORMAL."""
    return mode if mode in BLENDS else "NORMAL"
