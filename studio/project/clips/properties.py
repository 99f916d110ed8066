"""The properties that keys can change: one table for validating, playing and editing them."""

from typing import Literal, NamedTuple, TypeAlias

from studio.project.clips.layers import ClipLayer, Kind

ValueType: TypeAlias = Literal["number", "flag", "colour", "words", "place"]
Joining: TypeAlias = Literal["add", "multiply", "replace"]
EMITTER_SETTING = "config."
"""Before a key of an emitter's config, such as `config.gravityY`."""

_PLACED: tuple[Kind, ...] = ("group", "picture", "text", "solid", "emitter", "skeleton")
_DRIVEN: tuple[Kind, ...] = (*_PLACED, "stage")


class Property(NamedTuple):
    title: str
    type: ValueType
    kinds: tuple[Kind, ...]
    joining: Joining = "replace"
    """How a track that starts on a mark acts on what the layer's other tracks give."""
    content: str = ""
    """The field of the layer's content that it stands for, if it is not one of the layer's own."""
    unit: str = ""
    limits: tuple[float, float] = (-100_000, 100_000)


PROPERTIES: dict[str, Property] = {
    "x": Property("X", "number", _DRIVEN, "add", unit="px"),
    "y": Property("Y", "number", _DRIVEN, "add", unit="px"),
    "place": Property("Path", "place", _PLACED),
    "scale": Property("Scale", "number", _DRIVEN, "multiply", limits=(-100, 100)),
    "scale_x": Property("Scale X", "number", _PLACED, "multiply", limits=(-100, 100)),
    "scale_y": Property("Scale Y", "number", _PLACED, "multiply", limits=(-100, 100)),
    "angle": Property("Angle", "number", _DRIVEN, "add", unit="°"),
    "alpha": Property("Alpha", "number", _DRIVEN, "multiply", limits=(-100, 100)),
    "pivot_x": Property("Pivot X", "number", _PLACED, "add", unit="px"),
    "pivot_y": Property("Pivot Y", "number", _PLACED, "add", unit="px"),
    "flip_x": Property("Flip X", "flag", _PLACED),
    "flip_y": Property("Flip Y", "flag", _PLACED),
    "tint": Property("Tint", "colour", _PLACED),
    "visible": Property("Visible", "flag", _PLACED),
    "width": Property("Width", "number", ("picture", "solid"), "add", "width", "px", (0, 16_384)),
    "height": Property("Height", "number", ("picture", "solid"), "add", "height", "px", (0, 16_384)),
    "frame": Property("Frame", "words", ("picture",), content="frame"),
    "words": Property("Words", "words", ("text",), content="words"),
    "size": Property("Size", "number", ("text",), "add", "size", "px", (0, 1000)),
    "color": Property("Colour", "colour", ("text", "solid"), content="color"),
    "roll": Property("Roll-up", "number", ("text",), "multiply", limits=(0, 1)),
    "emitting": Property("Emitting", "flag", ("emitter",)),
    # These act on the preset's own numbers, whatever form those take, so the preset can still be tuned.
    **{
        EMITTER_SETTING + key: Property(title, "number", ("emitter",), "multiply", unit="×", limits=limits)
        for key, title, limits in (
            ("quantity", "Quantity", (0, 20)),
            ("frequency", "Time between emissions", (0.05, 100)),
            ("speed", "Particle speed", (0, 20)),
            ("scale", "Particle scale", (0, 20)),
            ("alpha", "Particle alpha", (0, 1)),
            ("lifespan", "Lifespan", (0.05, 20)),
            ("timeScale", "Time scale", (0.05, 20)),
        )
    },
    **{
        EMITTER_SETTING + key: Property(title, "number", ("emitter",), "add", unit=unit)
        for key, title, unit in (
            ("angle", "Added direction", "°"),
            ("gravityX", "Added gravity X", "px/s²"),
            ("gravityY", "Added gravity Y", "px/s²"),
        )
    },
}
WITHOUT_A_FIELD: dict[str, object] = {"place": None, "roll": 1, "emitting": True} | {
    name: int(own.joining == "multiply")
    for name, own in PROPERTIES.items()
    if name.startswith(EMITTER_SETTING)
}
"""What only keys can change, and its value at rest."""


def property_of(layer: ClipLayer, name: str) -> Property | None:
    """None if that layer has no such property."""
    found = PROPERTIES.get(name)
    return found if found and layer.kind in found.kinds else None


def rest_value(layer: ClipLayer, name: str, portrait: bool = False) -> object:
    """As it is stored, so perhaps `Bound`."""
    if portrait and name in layer.portrait:
        return layer.portrait[name]
    if name in WITHOUT_A_FIELD:
        return WITHOUT_A_FIELD[name]
    content = PROPERTIES[name].content if name in PROPERTIES else ""
    return getattr(getattr(layer, layer.kind), content) if content else getattr(layer, name)
