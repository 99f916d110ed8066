"""Seeded random presets and cases that between them use every key, form, ease, zone and action."""

import random

from studio.base.easing import EASE_NAMES
from studio.base.errors import InputError
from studio.base.model import validate
from studio.particles.keys import BLEND_MODES, KEYS, SORT_PROPERTIES, Form, as_list
from studio.particles.preset import Preset

EASES = (
    *EASE_NAMES,
    "Power0",
    "Power2",
    "Bounce",
    "back",
    "quad.out",
    "sine.inout",
    "Expo.IN",
    "easeOutQuad",
)
RATES = (24, 30, 50, 60, 60, 75, 120, 144, 240)
# "12" and "gone" are not in the texture.
FRAMES = (*range(10), "0", "3", "7", 12, "gone")
RANGES = {
    **dict.fromkeys(("x", "y", "moveToX", "moveToY"), (-200, 200)),
    **dict.fromkeys(("speed", "speedX", "speedY", "angle", "rotate"), (-400, 400)),
    **dict.fromkeys(("scale", "scaleX", "scaleY"), (-1, 3)),
    **dict.fromkeys(("accelerationX", "accelerationY"), (-900, 900)),
    **dict.fromkeys(("maxVelocityX", "maxVelocityY"), (-20, 400)),
    **dict.fromkeys(("delay", "hold"), (0, 300)),
    **{"alpha": (-0.2, 1.3), "bounce": (0, 1.2), "tint": (0, 0xFFFFFF)},
    **{"lifespan": (50, 900), "quantity": (0.5, 4)},
}


def _number(rng, low, high):
    """Often round, since ties and zeros are where Phaser's quirks are."""
    return round(rng.uniform(low, high), rng.choice([None, 2, 3])) if rng.random() > 0.08 else 0


def _some(rng, chance, **makers):
    return {key: make() for key, make in makers.items() if rng.random() < chance}


def _switch(rng):
    return lambda: rng.random() < 0.5


def _ease(rng):
    name = rng.choice(EASES)
    params = {
        "Back": [_number(rng, 0, 3)],
        "Elastic": [_number(rng, 0, 2), 0.35],
        "Stepped": [rng.randint(1, 6)],
    }
    chosen = params.get(name.partition(".")[0])
    return _some(rng, 0.85, ease=lambda: name) | (
        {"easeParams": chosen} if chosen and rng.random() < 0.5 else {}
    )


def _value(rng, key):
    one, two, *more = (_number(rng, *RANGES[key]) for _ in range(rng.randint(3, 6)))
    switch = _switch(rng)
    match rng.choice(KEYS[key].forms):
        case Form.LIST:
            return more
        case Form.STEPPED:
            return {"start": one, "end": two, "steps": rng.choice([1, 3, 4.5, 12])} | _some(
                rng, 0.5, yoyo=switch
            )
        case Form.EASED:
            return {"start": one, "end": two} | _ease(rng) | _some(rng, 0.4, random=switch)
        case Form.RANGE:
            return {"min": one, "max": two} | _some(rng, 0.3, int=switch, ease=lambda: "Quad")
        case Form.RANDOM_INT:
            return {"random": [one, two]}
        case Form.CURVE:
            how = _some(
                rng, 0.8, interpolation=lambda: rng.choice(["linear", "bezier", "catmull", "catmullrom", "x"])
            )
            return {"values": [one, *more, rng.choice([one, two])]} | how | _ease(rng)
    return one


def _shape(rng, x=0, y=0, reach=150):
    def near(centre):
        return centre + _number(rng, -reach, reach)

    def size():
        return _number(rng, 0, 2 * reach)

    shape = rng.choice(["rectangle", "circle", "ellipse", "line", "triangle"])
    if shape in ("line", "triangle"):
        corners = range(1, 3 if shape == "line" else 4)
        return {"shape": shape} | {
            f"{axis}{n}": near(at) for n in corners for axis, at in (("x", x), ("y", y))
        }
    sizes = {"radius": size() / 2} if shape == "circle" else {"width": size(), "height": size()}
    return {"shape": shape, "x": near(x), "y": near(y)} | sizes


def _emit_zone(rng):
    if rng.random() < 0.4:
        return {"source": _shape(rng)} | _some(rng, 0.5, type=lambda: "random")
    return {"type": "edge", "source": _shape(rng)} | _some(
        rng,
        0.7,
        quantity=lambda: rng.choice([0, 0, 1, 2, 5, 12]),
        stepRate=lambda: rng.uniform(10, 90),
        yoyo=_switch(rng),
        seamless=_switch(rng),
        total=lambda: rng.randint(-1, 7),
    )


def _death_zone(rng):
    shape = _shape(rng, 400, 300)
    if rng.random() < 0.15:
        return shape
    return {"source": shape} | _some(rng, 0.7, type=lambda: rng.choice(["onEnter", "onEnter", "onLeave"]))


def _bounds(rng):
    sizes = rng.choice([("width", "height"), ("w", "h")])
    corner = {"x": _number(rng, 200, 420), "y": _number(rng, 100, 320)}
    return corner | {name: _number(rng, 50, 400) for name in sizes}


def _one_or_more(rng, make):
    return make(rng) if rng.random() < 0.4 else [make(rng) for _ in range(rng.randint(1, 3))]


def _choice(rng, field, names):
    chosen = rng.choices(names, k=rng.randint(1, 5))
    long_form = {field: chosen} | _some(rng, 0.7, cycle=_switch(rng), quantity=lambda: rng.randint(1, 4))
    return rng.choice([chosen[0], chosen, long_form])


def _anim(rng, key):
    return {"key": key, "frames": rng.choices(FRAMES, k=rng.randint(1, 6))} | _some(
        rng,
        0.7,
        frameRate=lambda: rng.choice([8, 12.5, 24, 30, 60, 90, 5000]),
        repeat=lambda: rng.randint(-1, 2),
        yoyo=_switch(rng),
        randomFrame=_switch(rng),
    )


def _well(rng):
    spans = {"x": (-200, 200), "y": (-200, 200), "power": (-2, 3), "epsilon": (50, 150), "gravity": (0, 100)}
    return {key: round(rng.uniform(*span), 1) for key, span in spans.items() if rng.random() < 0.8}


def _draft(rng):
    density = rng.choice([0.1, 0.25, 0.5])
    anims = [_anim(rng, key) for key in ("spin", "rock", "once")[: rng.choice([0, 0, 1, 3])]]
    config = {key: _value(rng, key) for key in RANGES if rng.random() < density}
    config |= _some(
        rng, 0.8, frequency=lambda: rng.choice([-1, 0, 7, 25, 25, 50, 100, 33.3, rng.randint(5, 150)])
    )
    config |= _some(
        rng,
        density,
        gravityX=lambda: _number(rng, -300, 300),
        gravityY=lambda: _number(rng, -300, 900),
        color=lambda: [rng.randrange(2**24) for _ in range(rng.randint(1, 4))],
        colorEase=lambda: rng.choice(EASES),
        timeScale=lambda: rng.choice([0.25, 0.7, 1.5, 3]),
        advance=lambda: rng.choice([0, 50, 500, rng.uniform(0, 700)]),
        blendMode=lambda: rng.choice([0, 1, *BLEND_MODES[:4]]),
        sortProperty=lambda: rng.choice(list(SORT_PROPERTIES)),
        frame=lambda: _choice(rng, "frames", FRAMES),
        emitZone=lambda: _one_or_more(rng, _emit_zone),
        deathZone=lambda: _one_or_more(rng, _death_zone),
        bounds=lambda: _bounds(rng),
        **dict.fromkeys(
            ("radial", "particleBringToTop", "sortOrderAsc", "tintFill", "emitting"), _switch(rng)
        ),
        **dict.fromkeys(("collideLeft", "collideRight", "collideTop", "collideBottom"), _switch(rng)),
    )
    config |= _some(
        rng,
        density / 2,
        duration=lambda: rng.choice([250, 500, rng.randint(0, 900)]),
        **dict.fromkeys(
            ("stopAfter", "maxParticles", "maxAliveParticles", "reserve"), lambda: rng.randint(0, 40)
        ),
        **dict.fromkeys(("active", "visible"), _switch(rng)),
    )
    if anims:
        config["anim"] = _choice(rng, "anims", [anim["key"] for anim in anims])
    return {
        "config": config,
        "anims": anims,
        "gravity_wells": [_well(rng) for _ in range(rng.choice([0, 0, 0, 1, 2]))],
    }


def random_preset(seed):
    """A valid preset of at most a few thousand particles, made for an emitter near (400, 300)."""
    rng = random.Random(seed)
    while True:
        try:
            return validate(Preset, _draft(rng))
        except InputError:
            continue


def _action(rng, zones):
    count, x, y = rng.randint(0, 12), _number(rng, -90, 90), _number(rng, -90, 90)
    calls = {
        "start": (0, [rng.choice([0, 100, 333]), rng.choice([0, 200, 650])]),
        "stop": (0, [rng.random() < 0.6]),
        **dict.fromkeys(("pause", "resume", "killAll"), (0, [])),
        **dict.fromkeys(("explode", "emitParticle"), (0, [count, x, y])),
        "emitParticleAt": (0, [x, y, count]),
        "fastForward": (1, [rng.choice([1, 50, 200])]),
        "flow": (1, [rng.choice([0, 20, 75]), count % 4, count * 3]),
        "setFrequency": (1, [rng.choice([-1, 0, 20, 75]), count % 4]),
        "setQuantity": (1, [count % 4]),
        "setEmitZone": (1, [rng.randrange(zones or 1)]),
        "setVisible": (1, [rng.random() < 0.5]),
        "setPosition": (2, [400 + x, 300 + y]),
        "setScale": (0, [rng.choice([0.8, 1.1]), 0.9]),
        "setParticleGravity": (2, [x, y]),
    }
    call = rng.choice([*calls, "start", "start", "stop", "resume", "explode"])
    required, args = calls[call]
    return {"call": call, "args": args[: rng.randint(required, len(args))]}


def random_case(seed):
    """A random preset, placed and played, in the form of traces/README.md."""
    preset, rng = random_preset(seed), random.Random(f"case {seed}")
    rate = rng.choice(RATES)
    frames = min(round(1.6 * rate), 160)
    zones = len(as_list(preset.config.get("emitZone", [])))
    actions = [{"frame": rng.randint(0, frames)} | _action(rng, zones) for _ in range(rng.randint(0, 6))]
    opening = {"frame": 0, "call": "explode" if preset.config.get("frequency") == -1 else "start", "args": []}
    return preset.model_dump(include={"config", "anims", "gravity_wells"}) | {
        "seed": rng.randrange(2**32),
        "step_hz": rate,
        "frames": frames,
        "emitter": {"x": rng.choice([400, 400.3]), "y": 300, "scale": rng.choice([1, 1, 0.6, 1.3])},
        "actions": [opening, *actions],
        "samples": [{"frame": frame} for frame in sorted({0, 1, frames, *rng.sample(range(frames), 6)})],
    }
