"""A Pixi emitter's config as a draft, with a notice of each thing that Phaser cannot match."""

import math
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import PurePosixPath
from typing import Any

from studio.exchange.draft import Draft, Problem
from studio.exchange.pixi import curves
from studio.exchange.pixi.flat import FLAT_KEYS, behaviours_of
from studio.exchange.pixi.motion import Motion
from studio.exchange.script.values import ScriptObject, Unknown, unknown_among
from studio.exchange.surroundings import Surroundings
from studio.particles.forms import tidy
from studio.particles.keys import BLEND_MODES, as_list

_KEYS = {"lifetime", "frequency", "particlesPerWave", "spawnChance", "emitterLifetime", "maxParticles"}
_KEYS |= {"addAtBack", "pos", "ease", "emit", "autoUpdate", "behaviors"}
_NUMERIC = {"lifetime", "frequency", "alpha", "scale", "speed", "acceleration", "pos", "startRotation"}
_NUMERIC |= {"alphaStatic", "scaleStatic", "moveSpeed", "moveSpeedStatic", "rotation", "rotationStatic"}
_ART = ("textureSingle", "textureRandom", "textureOrdered", "animatedSingle", "animatedRandom")
_INSTANT_S = 0.05


def from_pixi(table: ScriptObject, line: int, surroundings: Surroundings) -> Draft:
    draft = Draft(line)
    draft.tell(
        0, "Pixi emitter: became the nearest Phaser preset; one from Stake's SDK needs time scale 2.34"
    )
    try:
        _convert(draft, table, surroundings)
    except (ArithmeticError, AttributeError, LookupError, TypeError, ValueError) as error:
        cause = f"lacks {error}" if isinstance(error, KeyError) else "has a value of the wrong kind"
        if not draft.problems:
            draft.problems.append(Problem(line, "", f"the Pixi config {cause}"))
        elif not draft.config:
            draft.problems.append(Problem(line, "", "the Pixi config cannot be converted without its values"))
    return draft


def _convert(draft: Draft, table: ScriptObject, surroundings: Surroundings) -> None:
    lose = partial(draft.tell, draft.line)
    pixi = _known(draft, {key: value for key, value in table.items() if key != "behaviors"}, table.lines)
    if listed := table.get("behaviors"):
        if unknown := unknown_among(as_list(listed)):
            draft.problems.append(Problem(table.lines["behaviors"], "", unknown.cause, unknown.names))
            return
        given = {each["type"]: each.get("config", {}) for each in listed}
        art = {kind: given.pop(kind) for kind in _ART if kind in given}
        behaviours = _known(draft, given, {each["type"]: each.lines["type"] for each in listed})
    else:
        art, behaviours = {}, behaviours_of(pixi)
    for key in pixi.keys() - _KEYS - (set() if listed else FLAT_KEYS):
        draft.tell(table.lines[key], f"{key}: left out; Pixi does not read it")
    shortest_s, longest_s = pixi["lifetime"]["min"], pixi["lifetime"]["max"]
    life_s, wave = (shortest_s + longest_s) / 2, max(math.ceil(pixi.get("particlesPerWave") or 1), 1)
    config = {"lifespan": curves.between(shortest_s * 1000, longest_s * 1000)} | _flow(pixi, wave, lose)
    config |= {axis: offset for axis in "xy" if (offset := (pixi.get("pos") or {}).get(axis))}
    config |= Motion(behaviours, wave, life_s, pixi.get("ease"), lose).config
    config |= _look(behaviours, pixi.get("ease"), lose)
    draft.config.merge(config, draft.line)
    for kind, chosen in art.items():
        _take_art(draft, kind, chosen, life_s, surroundings)
    for kind in behaviours:
        lose(f"{kind}: left out; Phaser has nothing like this behaviour")


def _known(draft: Draft, parts: dict[str, Any], lines: dict[str, int]) -> dict[str, Any]:
    """The parts that the text gives in full. Each other one is a problem."""
    kept = {}
    for key, value in parts.items():
        if unknown := unknown_among(_leaves(value)):
            draft.problems.append(Problem(lines[key], key, unknown.cause, unknown.names))
        elif key in _NUMERIC and (
            odd := [leaf for leaf in _leaves(value) if leaf is not None and not _is_number(leaf)]
        ):
            draft.problems.append(
                Problem(lines[key], key, f"has {str(odd[0])[:40]!r} where a number belongs")
            )
        elif value is not None:
            kept[key] = value
    return kept


def _is_number(value: Any) -> bool:
    return isinstance(value, int | float) and math.isfinite(value)


def _leaves(value: Any, depth: int = 6) -> Iterator[Any]:
    if not isinstance(value, dict | list):
        yield value
    elif depth:
        for part in value.values() if isinstance(value, dict) else value:
            yield from _leaves(part, depth - 1)


def _flow(pixi: dict[str, Any], wave: int, lose: Callable[[str], None]) -> dict[str, Any]:
    period_s, most = (
        pixi[key] if pixi.get(key, 0) > 0 else usual
        for key, usual in (("frequency", 1), ("maxParticles", 1000))
    )
    lasts_s, chance = pixi.get("emitterLifetime") or -1, min(pixi.get("spawnChance") or 1, 1)
    config: dict[str, Any] = {"particleBringToTop": False} if pixi.get("addAtBack") else {}
    if chance < 1:
        lose("spawnChance: became a steady flow of the same density")
    # Pixi takes a period off the emitter's life before each wave, the first included.
    waves = math.ceil(round(lasts_s / period_s, 6)) - 1
    if lasts_s > 0 and (waves <= 1 or lasts_s <= _INSTANT_S):
        return config | {"frequency": -1, "quantity": min(round(max(waves, 1) * wave * chance), most)}
    if period_s / chance > _INSTANT_S * 2:
        lose("frequency: the first particles come after one period, where Pixi's come at once")
    if lasts_s > 0:
        config["duration"] = tidy(waves * period_s * 1000)
    return config | {"frequency": tidy(period_s * 1000 / chance), "quantity": wave, "maxAliveParticles": most}


def _look(behaviours: dict[str, Any], ease: Any, lose: Callable[[str], None]) -> dict[str, Any]:
    config: dict[str, Any] = {}
    for kind in list(behaviours):
        given = behaviours[kind]
        match kind:
            case "alpha":
                config["alpha"] = curves.over_life(curves.sampled(given["alpha"], ease))
            case "alphaStatic":
                config["alpha"] = given["alpha"]
            case "scale":
                sizes, least = curves.sampled(given["scale"], ease), given.get("minMult", 1)
                if len(set(sizes)) == 1:
                    config["scale"] = curves.between(sizes[0] * least, sizes[0])
                else:
                    config["scale"] = curves.over_life([size * (1 + least) / 2 for size in sizes])
                    if least != 1:
                        lose("scale: every particle has the middle size, without the random multiplier")
            case "scaleStatic":
                config["scale"] = curves.between(given["min"], given["max"])
            case "color":
                ramp = curves.colours(given["color"], ease)
                config |= {"color": ramp} if len(set(ramp)) > 1 else {"tint": ramp[0]}
            case "colorStatic":
                config["tint"] = curves.colour(given["color"])
            case "blendMode":
                mode = given["blendMode"].upper().replace(" ", "_")
                if mode in BLEND_MODES:
                    config["blendMode"] = mode
                else:
                    lose(f"blendMode: left out; Phaser has no {given['blendMode']!r}")
            case _:
                continue
        del behaviours[kind]
    return config


def _take_art(draft: Draft, kind: str, art: Any, life_s: float, surroundings: Surroundings) -> None:
    """Pixi names each picture alone, where a preset has one texture and its frames."""
    reels = as_list(art.get("anims") or art.get("anim") or art) if isinstance(art, dict) else []
    names = [_names(reel) if isinstance(reel, dict) else [""] for reel in reels]
    wanted = {name for each in names for name in each}
    if len(wanted) == 1 and (key := PurePosixPath(min(wanted)).stem) in surroundings.pictures:
        draft.header.put("texture", key, draft.line)
        return
    texture = next((key for key in surroundings.pictures if wanted <= {*surroundings.frames(key)}), None)
    if not wanted or texture is None:
        draft.tell(draft.line, f"{kind}: left out; no picture of the project has these as its frames")
        return
    draft.header.put("texture", texture, draft.line)
    if kind.startswith("texture"):
        frames = {"frames": names[0], "cycle": True} if kind == "textureOrdered" else names[0]
        draft.config.put("frame", frames, draft.line)
        return
    for at, (reel, own) in enumerate(zip(reels, names, strict=True), 1):
        rate = reel.get("framerate") or 60
        timing = {"frameRate": tidy(len(own) / life_s if rate < 0 else rate)}
        repeat = -1 if reel.get("loop") and rate > 0 else 0
        draft.anims.append({"key": f"{texture}_{at}", "frames": own, "repeat": repeat} | timing)
    draft.config.put("anim", [anim["key"] for anim in draft.anims], draft.line)


def _names(reel: dict[str, Any]) -> list[str]:
    names = []
    for each in as_list(reel.get("textures") or reel.get("texture")):
        name, count = (each["texture"], each.get("count", 1)) if isinstance(each, dict) else (each, 1)
        names += ["" if isinstance(name, Unknown) else str(name)] * min(count, 100)
    return names
