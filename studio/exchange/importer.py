"""Reads a preset from JSON, JavaScript or TypeScript. Nothing is dropped or guessed in silence."""

import re
from collections.abc import Collection, Mapping
from dataclasses import dataclass, field
from typing import Any

from studio.base.errors import InputError
from studio.exchange.animations import add_animations
from studio.exchange.calls import apply_calls
from studio.exchange.draft import Draft, Note, Problem
from studio.exchange.emitters import Found, find_emitters
from studio.exchange.script.evaluate import Evaluator
from studio.exchange.script.syntax import Syntax, parse
from studio.exchange.script.values import Unknown
from studio.exchange.settle import Settler
from studio.exchange.versions import modernise
from studio.particles.preset import CHECKSUM_KEY, Preset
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
    notes: list[Note] = field(default_factory=list)


def read_preset(
    text: str,
    project: Project,
    name: str = "",
    *,
    emitter: str = "",
    defines: Mapping[str, str] | None = None,
    drops: Collection[str] = (),
) -> Reading:
    """Read `text` as the preset `name`. Raises `InputError` if it holds no emitter at all.

    A text that names no texture gets that of the preset `name`, if the project has one.
    `emitter` is a name or a number from 1, `defines` gives JavaScript for names in the text, and `drops`
    holds the keys that the user agrees to lose.
    """
    root, defines = parse(text), defines or {}
    evaluator = Evaluator(root, {key: _defined(key, value) for key, value in defines.items()})
    emitters = find_emitters(root, evaluator)
    if not emitters:
        raise InputError("holds no Phaser emitter: no add.particles call, config object or preset")
    asked = (each for at, each in enumerate(emitters, 1) if emitter in (each.name, str(at)))
    chosen = next(asked, None) if emitter or len(emitters) > 1 else emitters[0]
    if chosen is None:
        return Reading(emitters)
    draft = _from_preset(chosen.node, evaluator) if chosen.is_preset else _from_code(chosen, root, evaluator)
    settler = Settler(draft, drops)
    preset = settler.preset(project.presets[name].texture if name in project.presets else DEFAULT_TEXTURE)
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
    return Reading(emitters, chosen, preset, problems, sorted(dict.fromkeys(draft.notes)))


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


def _from_code(found: Found, root: Syntax, evaluator: Evaluator) -> Draft:
    draft = Draft(found.node.line, before_3_60=found.before_3_60)
    if found.texture and (texture := evaluator.value(found.texture)) is not None:
        draft.header.put("texture", texture, found.texture.line)
    if found.config:
        _take_config(draft, evaluator.value(found.config), found.config.line)
    if found.frame and "frame" not in draft.config:
        draft.config.put("frame", evaluator.value(found.frame), found.frame.line)
    bare = found.node is found.config and not found.before_3_60
    if not bare and not found.before_3_60:
        draft.tell(found.node.line, "the emitter's position is left out; it belongs to the layout")
    apply_calls(draft, found, evaluator)
    modernise(draft, version_known=not bare)
    add_animations(draft, root, evaluator)
    return draft


def _take_config(draft: Draft, config: Any, line: int) -> None:
    if isinstance(config, dict):
        draft.config.merge(config, line)
    elif isinstance(config, Unknown):
        draft.problems.append(Problem(line, "", f"the config: {config.cause}", config.names))
    else:
        draft.problems.append(Problem(line, "", "the config should be an object"))
