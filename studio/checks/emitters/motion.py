"""Keys about movement that Phaser ignores, or reads otherwise than they look."""

from studio.checks.emitters.subject import Subject
from studio.checks.finding import Findings
from studio.particles.forms import in_form, with_numbers
from studio.particles.keys import KEYS, Form, as_list, form_of, numbers_of, setting
from studio.particles.retexture import is_animated
from studio.particles.shapes import edge_points
from studio.project.edits import ABSENT

RANDOM_FORMS = (Form.RANGE, Form.RANDOM_INT, Form.LIST)
_TARGET = ("moveToX", "moveToY")
_FULL_TURN = 360


def fixed_tilt(it: Subject) -> Findings:
    """A range of a whole turn is plainly meant as a random heading, and animated sprites move anyway."""
    value = it.config.get("rotate")
    if form_of(value) is not Form.RANGE or is_animated(it.preset):
        return
    if 0 < abs(it.config["rotate"]["max"] - it.config["rotate"]["min"]) < _FULL_TURN:
        yield it.finding(
            "fixed-tilt",
            "rotate",
            "Each particle gets one tilt at birth and keeps it. It does not tumble.",
            it.fix("Make it tumble", rotate={"start": 0, "end": 2 * _FULL_TURN, "random": True}),
            it.keep("Keep the tilt", "fixed-tilt"),
            severity="note",
        )


def launch(it: Subject) -> Findings:
    config = it.config
    axes = [key for key in ("speedX", "speedY") if key in config]
    without_axes = dict.fromkeys(axes, ABSENT)
    if all(key in config for key in _TARGET):
        for key in (key for key in ("speed", *axes, "angle") if key in config):
            message = f"moveTo steers the particles, so Phaser ignores {key}."
            yield it.finding("ignored-under-move-to", key, message, it.fix(f"Remove {key}", **{key: ABSENT}))
        return
    if "angle" in config and (axes or not setting(config, "radial")):
        fastest = max((abs(n) for key in axes for n in numbers_of(config[key])), default=0)
        yield it.finding(
            "angle-ignored",
            "angle",
            f"{axes[0] if axes else 'radial: false'} puts the emitter in point mode, which ignores angle.",
            it.fix("Launch by angle", **without_axes, radial=ABSENT, speed=config.get("speed", fastest)),
            it.fix("Remove angle", angle=ABSENT),
        )
    if "speed" in config and axes:
        yield it.finding(
            "speed-beside-axes",
            "speed",
            f"Beside {axes[0]}, speed is used for both axes, so every particle flies along one diagonal.",
            it.fix("Remove speed", speed=ABSENT),
            it.fix("Keep only speed", **without_axes),
        )


def move_to(it: Subject) -> Findings:
    given = [key for key in _TARGET if key in it.config]
    if len(given) == 1:
        (other,) = set(_TARGET) - set(given)
        message = f"{given[0]} does nothing without {other}."
        yield it.finding("half-a-target", given[0], message, it.fix(f"Add {other}", **{other: 0}))
        return
    for key in given:
        if form_of(value := it.config[key]) in RANDOM_FORMS and len(set(numbers_of(value))) > 1:
            yield it.finding(
                "shared-target",
                key,
                "Particles do not keep their own target: all of them swerve to the one drawn last.",
                it.fix("Use one target", **{key: in_form(value, Form.FIXED, KEYS[key])}),
                it.keep("Keep it", "shared-target"),
            )


def acceleration(it: Subject) -> Findings:
    values = {key: it.config[key] for key in ("accelerationX", "accelerationY") if key in it.config}
    if any(numbers_of(value)[0] for value in values.values()):
        return
    for key, value in values.items():
        if any(numbers := numbers_of(value)) and form_of(value) is not Form.CURVE:
            first = 1 if max(numbers, key=abs) > 0 else -1
            yield it.finding(
                "acceleration-off",
                key,
                "Phaser looks only at the first number, which is 0, and never switches acceleration on.",
                it.fix(f"Begin at {first}", **{key: with_numbers(value, [first, *numbers[1:]])}),
            )


def zones(it: Subject) -> Findings:
    emitting = as_list(setting(it.config, "emitZone"))
    empty = [zone for zone in emitting if zone.get("type") == "edge" and not edge_points(zone)]
    if empty:
        mended = [zone | {"quantity": 32} if zone in empty else zone for zone in emitting]
        message = "An edge zone with a quantity of 1 has no points, so Phaser ignores its shape."
        yield it.finding("empty-edge", "emitZone", message, it.fix("Use 32 points", emitZone=mended))
    for count, zone in enumerate(emitting[:-1], 1):
        if zone.get("type") != "edge" or zone.get("total", -1) < 1:
            message = (
                f"Zone {count} never hands on: only an edge zone with a total does. Later ones are unused."
            )
            fix = it.fix("Remove the unused zones", emitZone=emitting[:count])
            yield it.finding("unused-zones", "emitZone", message, fix)
            break
    killing = as_list(setting(it.config, "deathZone"))
    areas = [zone for zone in killing if zone.get("source", zone)["shape"] != "line"]
    if areas != killing:
        fix = it.fix("Remove the line", deathZone=areas or ABSENT)
        yield it.finding("line-death-zone", "deathZone", "Phaser ignores a death zone that is a line.", fix)
    if "bounds" not in it.config and any(numbers_of(setting(it.config, "bounce"))):
        fix = it.fix("Remove bounce", bounce=ABSENT)
        yield it.finding("nothing-to-bounce-off", "bounce", "With no bounds there is nothing to hit.", fix)


RULES = (fixed_tilt, launch, move_to, acceleration, zones)
