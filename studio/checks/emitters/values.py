"""Value forms, colours and limits that Phaser reads otherwise than they look."""

import re
from typing import Any

from studio.base.easing import EASE_NAMES, canonical_name
from studio.checks.emitters.subject import Subject
from studio.checks.finding import Findings
from studio.particles.keys import KEYS, MAX_ALIVE, WHITE, Form, Kind, form_of, numbers_of, setting
from studio.particles.raster.blend import BLENDS
from studio.project.edits import ABSENT


def forms(it: Subject) -> Findings:
    for key, value in it.config.items():
        if KEYS[key].kind is not Kind.VALUE or not isinstance(value, dict):
            continue
        form, numbers = form_of(value), numbers_of(value)
        ends = {"min": min(numbers), "max": max(numbers)}
        if (form is Form.RANDOM_INT or (form is Form.RANGE and value.get("int"))) and any(
            n % 1 for n in numbers
        ):
            message = f"This gives only whole numbers, not everything from {numbers[0]:g} to {numbers[1]:g}."
            yield it.finding("whole-numbers-only", key, message, it.fix("Allow fractions", **{key: ends}))
        if form is Form.EASED and not KEYS[key].over_life and not value.get("random"):
            yield it.finding(
                "fixed-at-birth",
                key,
                f"{key} cannot change over life, so it is always {numbers[0]:g}.",
                it.fix("Pick at random", **{key: ends}),
                it.fix(f"Use {numbers[0]:g}", **{key: numbers[0]}),
            )
        if form is Form.RANGE and "ease" in value:
            plain = {name: part for name, part in value.items() if not name.startswith("ease")}
            message = "A random range is picked once, at birth, so its ease does nothing."
            yield it.finding("ease-ignored", key, message, it.fix("Remove the ease", **{key: plain}))
        elif form in (Form.EASED, Form.CURVE) and (meant := _ease_meant(value.get("ease"))):
            fix = it.fix(f"Use {meant}", **{key: value | {"ease": meant}})
            yield it.finding("unknown-ease", key, _unknown_ease(value["ease"]), fix)
    if meant := _ease_meant(it.config.get("colorEase")):
        fix = it.fix(f"Use {meant}", colorEase=meant)
        yield it.finding("unknown-ease", "colorEase", _unknown_ease(it.config["colorEase"]), fix)


def _unknown_ease(name: str) -> str:
    return f"Phaser has no ease called {name[:40]!r}, and runs it as Linear."


def _ease_meant(name: str | None) -> str | None:
    """For a name that Phaser does not know, the one with the same words: `easeOutQuad` is Quad.easeOut."""
    if not name or canonical_name(name):
        return None

    def words(text: str) -> set[str]:
        return {word.lower() for word in re.findall("[A-Z]?[a-z]+", text)} - {"ease"}

    return next((known for known in EASE_NAMES if words(known) == words(name)), "Linear")


def colours(it: Subject) -> Findings:
    config, tint = it.config, setting(it.config, "tint")
    if "color" in config and "tint" in config:
        yield it.finding(
            "tint-ignored",
            "tint",
            "Phaser ignores tint while color is set.",
            it.fix("Remove tint", tint=ABSENT),
        )
    elif form_of(tint) not in (Form.FIXED, Form.LIST) and len(set(numbers_of(tint))) > 1:
        shades = [int(number) for number in numbers_of(tint)]
        yield it.finding(
            "packed-tint",
            "tint",
            "Phaser blends a tint as one number, not as red, green and blue, so unrelated colours appear.",
            it.fix("Use a colour ramp", tint=ABSENT, color=shades)
            if form_of(tint) in (Form.EASED, Form.CURVE)
            else it.fix("Pick from these colours", tint=shades),
        )
    if "color" in config or tint != WHITE:
        yield it.finding(
            "canvas-ignores-tint",
            "color" if "color" in config else "tint",
            "Phaser's canvas renderer ignores this. It shows only in WebGL.",
            it.keep("The game uses WebGL", "canvas-ignores-tint"),
            severity="note",
        )
    if it.preset.blend_mode not in BLENDS:
        message = f"WebGL draws {it.preset.blend_mode} as NORMAL, as the stage does. It works only on canvas."
        yield it.finding("canvas-only-blend", "blendMode", message, it.fix("Use NORMAL", blendMode=ABSENT))
    for key in ("scaleX", "scaleY"):
        if key in config and "scale" in config:
            fix = it.fix(f"Remove {key}", **{key: ABSENT})
            yield it.finding("scale-overrides", key, f"Phaser ignores {key} while scale is set.", fix)


def flow(it: Subject) -> Findings:
    if setting(it.config, "frequency") == 0:
        period_ms = round(1000 / it.project.settings.display_hz, 2)
        yield it.finding(
            "every-frame",
            "frequency",
            "It emits once a frame, so a 120 Hz screen gets twice as many particles as a 60 Hz one.",
            it.fix(f"Emit every {period_ms:g} ms", frequency=period_ms),
            it.keep("Keep it", "every-frame"),
        )
    reserve, most = setting(it.config, "reserve"), setting(it.config, "maxParticles")
    if 0 < most <= reserve:
        where = "Phaser" if reserve == most else "Phaser 3.90 ignores so large a reserve, but Phaser 4"
        message = f"{where} fills maxParticles with the reserve, and then never emits."
        fix = it.fix("Remove reserve", reserve=ABSENT)
        yield it.finding("reserve-fills-pool", "reserve", message, fix, severity="error")
    elif most and setting(it.config, "frequency") >= 0:
        instead: dict[str, Any] = {"maxParticles": ABSENT, "maxAliveParticles": min(most, MAX_ALIVE)}
        yield it.finding(
            "pool-limit",
            "maxParticles",
            f"Once {most:,} are alive together, the emitter stops for good. Until then it limits nothing.",
            it.fix("Limit those alive", **instead),
            it.keep("Keep it", "pool-limit"),
            severity="note",
        )


RULES = (forms, colours, flow)
