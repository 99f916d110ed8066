"""The blend modes that Phaser's WebGL renderer has."""

BLENDS = {"NORMAL": 0, "ADD": 1, "MULTIPLY": 2, "SCREEN": 3, "ERASE": 17}
"""Each with its number in `Phaser.BlendModes`."""

_NAMES = {number: name for name, number in BLENDS.items()}


def blend_name(value: object) -> str:
    """What WebGL makes of a config's `blendMode`. It draws canvas-only and unknown modes as NORMAL."""
    if isinstance(value, str):
        return value if value in BLENDS else "NORMAL"
    if isinstance(value, int | float) and 0 <= value < max(_NAMES) + 1:
        return _NAMES.get(int(value), "NORMAL")
    return "NORMAL"
