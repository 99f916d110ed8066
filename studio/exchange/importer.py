"""Reads a preset from JSON, JavaScript or TypeScript. Nothing is dropped or guessed in silence."""

import re
from collections.abc import Collection, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from studio.base.errors import InputError
from studio.exchange.animations import add_animations
from studio.exchange.draft import Draft, Notice, Problem
from studio.exchange.emitter_calls import apply_calls
from studio.exchange.find_emitters import Found, find_emitters
from studio.exchange.phaser_versions import modernise
from studio.exchange.pixi.convert import from_pixi
from studio.exchange.saved_zones import revive_zones
from studio.exchange.screen_point import screen_point
from studio.exchange.script.evaluate import Evaluator
from studio.exchange.script.syntax import Syntax, parse
from studio.exchange.script.values import ScriptObject, Unknown
from studio.exchange.settle import Settler
from studio.exchange.surroundings import Surroundings
from studio.particles.forms import tidy
from studio.particles.preset import CHECKSUM_KEY, Preset, ScreenPoint
from studio.presets.emitter_placement import moves
from studio.project.edits import Changes, ValuePath
from studio.project.media import Media
from studio.project.project import Project

DEFAULT_TEXTURE: str = Preset.model_fields["texture"].default
_RECORDING_KEYS = {"phaser", "rng", "name", "seed", "step_hz", "step_ms", "frames", "emitter", "actions"}
_RECORDING_KEYS |= {"columns", "events", "alive", "samples"}


@dataclass
class Reading:
    emitters: list[Found]
    chosen: Found | None = None
    """None while there are several, and none was asked for."""
    preset: Preset | None = None
    """None while any problem is left."""
    problems: list[Problem] = field(default_factory=list)
    """Those whose key was dropped too."""
    notices: list[Notice] = field(default_factory=list)


def read_preset(
    text: str,
    project: Project,
    name: str = "",
    *,
    emitter: str = "",
    defines: Mapping[str, str] | None = None,
    drops: Collection[str] = (),
    time_scale: float = 1,
    media: Media | None = None,
    file: Path | None = None,
) -> Reading:
    """Read `text` as the preset `name`. Raises `InputError` if it holds no emitter at all.

    A text that names no texture gets that of the preset `name`, if the project has one.
    `emitter` is a name or a number from 1, `defines` gives JavaScript for names in the text, and `drops`
    holds the keys that the user agrees to lose. `media` gives the textures' frames, and `file` is where
    the text came from, so that what it imports can be read.
    """
    root, defines = parse(text), defines or {}
    given = {key: _defined(key, value) for key, value in defines.items()}
    emitters = find_emitters(root, Surroundings(project, media).evaluator(root, given, file))
    if not emitters:
        raise InputError(
            "holds no Phaser emitter, nor a Pixi one: no add.particles call, config object or preset"
        )
    asked = (each for at, each in enumerate(emitters, 1) if emitter in (each.name, str(at)))
    chosen = next(asked, None) if emitter or len(emitters) > 1 else emitters[0]
    if chosen is None:
        return Reading(emitters)
    # Afresh, so that nothing is told of the other emitters' values.
    surroundings = Surroundings(project, media)
    evaluator = surroundings.evaluator(root, given, file)
    if chosen.is_pixi and isinstance(table := evaluator.value(chosen.node), ScriptObject):
        draft = from_pixi(table, chosen.node.line, surroundings)
    elif chosen.is_preset:
        draft = _from_preset(chosen.node, evaluator)
    else:
        draft = _from_code(chosen, emitters, root, evaluator, surroundings)
    revive_zones(draft)
    if time_scale != 1 and isinstance(own := draft.config.get("timeScale", 1), int | float):
        draft.config.put("timeScale", tidy(own * time_scale), draft.line)
        draft.tell(0, f"timeScale: the effect runs {time_scale:g} times as fast as written")
    draft.notices += surroundings.notices
    settler = Settler(draft, drops)
    preset = settler.preset(project.presets[name].texture if name in project.presets else DEFAULT_TEXTURE)
    if preset and (point := screen_point(preset, draft.made_at)):
        preset = preset.model_copy(update={"place": point})
        draft.tell(
            draft.line, f"the emitter stands at {point.x:g}, {point.y:g} on the screen, as in the game"
        )
    elif chosen.position:
        draft.tell(draft.line, "the emitter's position is left out; it belongs to the layout")
    lines = settler.lines | {problem.key: problem.line for problem in settler.problems}
    troubled = {problem.key for problem in settler.problems}
    for key in drops:
        dropped = key in troubled or key in draft.config or key in draft.header
        draft.tell(lines.get(key, 0), f"{key}: " + ("dropped, as agreed" if dropped else "nothing to drop"))
    for line, key in evaluator.repeated:
        draft.tell(line, f"{key}: is written twice; the last counts, as in JavaScript")
    for key in sorted(defines.keys() - evaluator.used_defines):
        draft.tell(0, f"{key}: was given a value, which this emitter does not use")
    if preset and ("texture" in drops or "texture" not in draft.header | preset.config):
        draft.tell(0, f"texture: none comes from the text, so {preset.texture!r} is used")
    if preset and preset.texture not in project.asset_keys("picture"):
        draft.tell(
            0, f"texture: the project has no picture {preset.texture!r}, so a placeholder shows for now"
        )
    problems = sorted(dict.fromkeys(settler.problems))
    return Reading(emitters, chosen, preset, problems, sorted(dict.fromkeys(draft.notices)))


def import_changes(project: Project, name: str, preset: Preset, layer: str | None = None) -> Changes:
    """Keep the preset, and play it on `layer`. Emitters move to, and back from, a point on the screen."""
    changes: dict[ValuePath, Any] = {("presets", name): preset}
    for each, played in project.emitters().items():
        if each == layer or played == name:
            changes["layout", "layers", each, "preset"] = name
            places = {project.presets[played].place, preset.place}
            if len(places) > 1 and any(isinstance(place, ScreenPoint) for place in places):
                changes |= moves(project, each, preset)
    return changes


def _defined(name: str, text: str) -> Any:
    """A bare word is text, since a shell takes the quotes off one."""
    if re.fullmatch(r"(?!(true|false|null|undefined)$)[^\W\d][\w/-]*", text.strip()):
        return text.strip()
    try:
        root = parse(f"[{text}\n]")
        (value,) = Evaluator(root, {}).value(root.children[0].children[0])
    except (InputError, LookupError, TypeError, ValueError):
        value = Unknown("", 0)
    if isinstance(value, Unknown):
        return Unknown(f"{name} was given {text[:40]!r}, which is not a value", 0, (name,))
    return value


def _from_preset(node: Syntax, evaluator: Evaluator) -> Draft:
    draft, table = Draft(node.line), evaluator.value(node)
    if not isinstance(table, dict):
        _take_config(draft, table, node.line)
        return draft
    recorded = _RECORDING_KEYS if "step_hz" in table else set()
    for key, value in table.items():
        line = evaluator.value(node).lines[key]
        if key == "config":
            _take_config(draft, value, line)
        elif key in ("anims", "gravity_wells"):
            if isinstance(value, list):
                setattr(draft, key, value)
            else:
                draft.problems.append(Problem(line, key, "should be a list"))
        elif key in Preset.model_fields:
            draft.header.put(key, value, line)
        elif key not in {*recorded, CHECKSUM_KEY}:
            draft.problems.append(Problem(line, key, "is not a known key of a preset"))
    if recorded:
        draft.tell(node.line, "the recording's seed, position, actions and samples are left out")
    modernise(draft, version_known="format" in table)
    return draft


def _from_code(
    found: Found, emitters: list[Found], root: Syntax, evaluator: Evaluator, surroundings: Surroundings
) -> Draft:
    draft = Draft(found.node.line, before_3_60=found.before_3_60)
    if found.texture and (texture := evaluator.value(found.texture)) is not None:
        if isinstance(texture, Unknown):
            draft.tell(found.texture.line, f"texture: {texture.cause}")
        else:
            draft.header.put("texture", texture, found.texture.line)
    if found.config:
        _take_config(draft, evaluator.value(found.config), found.config.line)
    if found.frame and "frame" not in draft.config:
        draft.config.put("frame", evaluator.value(found.frame), found.frame.line)
    bare = found.node is found.config and not found.before_3_60
    position = (None, None) if found.before_3_60 else found.position
    draft.made_at = [evaluator.value(node) if node else 0 for node in position]
    apply_calls(draft, found, emitters, root, evaluator)
    modernise(draft, version_known=not bare)
    add_animations(draft, root, evaluator, surroundings)
    return draft


def _take_config(draft: Draft, config: Any, line: int) -> None:
    if isinstance(config, dict):
        draft.config.merge(config, line)
    elif isinstance(config, Unknown):
        draft.problems.append(Problem(line, "", f"the config: {config.cause}", config.names))
    else:
        draft.problems.append(Problem(line, "", "the config should be an object"))
