"""What the emitter panel and the flow document say about each key, and where the panel puts it."""

from typing import NamedTuple


class Field(NamedTuple):
    key: str
    about: str
    usual: tuple[float, float] = (0, 1)
    """The span of its slider. Numbers outside it can be typed."""
    step: float = 1
    """The change for each pixel of a drag on its number."""
    decimals: int = 0


def _axes(
    key: str, about: str, usual: tuple[float, float], step: float = 1, decimals: int = 0
) -> list[Field]:
    ways = {"X": "across", "Y": "down"}
    return [Field(key + axis, about.format(way), usual, step, decimals) for axis, way in ways.items()]


_SPEED, _PLACE = (-1000, 1000), (-800, 800)

COMMON = (
    Field("frequency", "A steady flow, or one burst.", (1, 250), 0.5),
    Field("quantity", "Particles in each emission.", (0, 50), 0.1),
    Field("lifespan", "How long each particle lives.", (0, 6000), 10),
    Field("speedX", "Launch speed to the right.", _SPEED, 2),
    Field("speedY", "Launch speed down; negative is up.", _SPEED, 2),
    Field("gravityY", "The pull downwards.", (-1000, 2000), 2),
    Field("rotate", "The sprite's tilt, clockwise.", (-360, 360)),
    Field("texture", "The picture that particles are cut from."),
    Field("frame", "Each particle keeps one of these faces."),
    Field("anim", "Frames played in turn, as a coin spins."),
    Field("scale", "Size, where 1 is as drawn.", (0, 2), 0.01, 2),
    Field("alpha", "Opacity, from 0 (unseen) to 1.", (0, 1), 0.01, 2),
    Field("tint", "A colour that multiplies the sprite."),
)

FOLDED = {
    "Direction and forces": (
        Field("speed", "Launch speed along the angle.", (0, 1500), 2),
        Field("angle", "Launch direction: 0 is right, 270 is up.", (0, 360)),
        Field("radial", "Launch by angle, unless speedX or Y is set."),
        Field("gravityX", "The pull to the right, as of wind.", _SPEED, 2),
        *_axes("acceleration", "Each one's own push {}.", _SPEED, 2),
        *_axes("maxVelocity", "The top speed {}.", (0, 2000), 2),
    ),
    "Colour and blending": (
        Field("color", "Colours passed through over life."),
        Field("colorEase", "The pace through those colours."),
        Field("tintFill", "Paint the sprite flat in its tint."),
        Field("blendMode", "ADD glows; MULTIPLY darkens."),
        *_axes("scale", "Size {}, unless scale is set.", (0, 2), 0.01, 2),
    ),
    "Birthplace": (
        Field("emitZone", "Shapes to be born in, or along."),
        Field("x", "Offset to the right of the emitter.", _PLACE),
        Field("y", "Offset below the emitter.", _PLACE),
    ),
    "Bounds and death zones": (
        Field("bounds", "Walls on the stage to bounce off."),
        Field("bounce", "The share of speed kept at a wall.", (0, 1), 0.01, 2),
        *(
            Field(f"collide{side}", f"The {side.lower()} wall is solid.")
            for side in ("Bottom", "Top", "Left", "Right")
        ),
        Field("deathZone", "Shapes on the stage that kill."),
    ),
    "Target and gravity wells": (
        *_axes("moveTo", "Where life ends, {} from the emitter.", _PLACE),
        Field("gravity_wells", "Points that pull, or push."),
    ),
    "Time": (
        Field("delay", "A wait, in sight, before moving.", (0, 2000), 5),
        Field("hold", "A wait, in sight, after life ends.", (0, 2000), 5),
        Field("duration", "Stop emitting after this; 0 for never.", (0, 6000), 10),
        Field("advance", "Start as if it had run this long.", (0, 6000), 10),
        Field("timeScale", "Below 1 is slow motion.", (0.1, 3), 0.01, 2),
    ),
    "Limits": (
        Field("stopAfter", "Stop after this many; 0 for never.", (0, 1000)),
        Field("maxAliveParticles", "The most alive; 0 for any.", (0, 1000)),
        Field("maxParticles", "The most ever made; 0 for any.", (0, 1000)),
        Field("reserve", "Particles made ahead of need.", (0, 1000)),
    ),
    "Drawing order": (
        Field("particleBringToTop", "New ones go in front."),
        Field("sortProperty", "Draw in order of this property."),
        Field("sortOrderAsc", "The largest goes in front."),
    ),
    "For the game's code": (
        Field("name", "What the game finds the emitter by."),
        Field("emitting", "Runs once made. Here, cues decide."),
        Field("active", "Updates once made. Here, cues decide."),
        Field("visible", "Shows once made. Here, cues decide."),
    ),
    "Findings that you kept": (Field("accepted", "Reset this to be told of them again."),),
}
