"""The animations that a pasted emitter plays, from the text's own `anims.create` calls."""

import re
from contextlib import suppress
from typing import Any

from studio.exchange.draft import Draft, Problem
from studio.exchange.script.evaluate import Evaluator
from studio.exchange.script.syntax import Syntax
from studio.exchange.script.values import ScriptObject, Unknown, tidy
from studio.exchange.surroundings import Surroundings
from studio.particles.keys import as_list


def add_animations(draft: Draft, root: Syntax, evaluator: Evaluator, surroundings: Surroundings) -> None:
    wanted, overrides = _played(draft)
    wanted = [key for key in wanted if isinstance(key, str)]
    for call in root.walk():
        if not (call.receiver and call.method == "create" and call.receiver.brief.endswith("anims")):
            continue
        for spec in evaluator.items(call.arguments[:1]):
            key = spec.get("key") if isinstance(spec, dict) else spec
            if isinstance(key, Unknown) and wanted:
                draft.problems.append(Problem(call.line, "anims.create", key.cause, key.names))
            elif not isinstance(spec, dict) or key not in wanted:
                draft.tell(call.line, "anims.create: left out; this emitter does not play it")
            elif any(anim["key"] == key for anim in draft.anims):
                draft.tell(call.line, f"anims.create: left out; Phaser keeps the first {key!r}")
            else:
                anim = ScriptObject().merge(spec, call.line).merge(overrides.get(key, {}), call.line)
                draft.anims.append(_animation(draft, anim, call.line, surroundings))


def _played(draft: Draft) -> tuple[list[Any], dict[Any, Any]]:
    """The animations' keys, and the play configs among them, whose settings go into the animations."""
    chosen = draft.config.get("anim", [])
    long_form = isinstance(chosen, dict) and "anims" in chosen
    if isinstance(chosen, dict) and not long_form:
        return [], {}
    plays = as_list(chosen["anims"] if long_form else chosen)
    overrides = {
        play["key"]: play for play in plays if isinstance(play, dict) and isinstance(play.get("key"), str)
    }
    keys = [play.get("key") if isinstance(play, dict) else play for play in plays]
    if long_form or overrides:
        draft.config["anim"] = chosen | {"anims": keys} if long_form else keys
    return keys, overrides


def _animation(draft: Draft, anim: ScriptObject, line: int, surroundings: Surroundings) -> ScriptObject:
    frames = anim.get("frames")
    if isinstance(frames, str) and (names := surroundings.frames(frames)):
        if anim.pop("sortFrames", True):  # Phaser sorts by all of a name's digits, read as one number.
            names.sort(key=lambda name: int(re.sub(r"[^0-9]", "", name)[:18] or 0))
        draft.tell(line, f"frames: the project's {len(names)} frames of {frames!r} are used")
        frames = [{"key": frames, "frame": name} for name in names]
    elif isinstance(frames, str):
        anim["frames"] = Unknown(f"takes every frame of {frames!r}, which the project lacks; list them", line)
    if not isinstance(frames, list):
        return anim
    anim["frames"] = [_frame_name(frame, line) for frame in frames]
    keys = (frame.get("key") for frame in frames if isinstance(frame, dict))
    textures = {key for key in keys if isinstance(key, str)}
    if len(textures) > 1:
        anim["frames"] = Unknown("come from several textures, and a preset has one", line)
    elif textures and draft.header.get("texture") not in [*textures] and "frame" not in draft.config:
        if draft.anims:
            anim["frames"] = Unknown("come from another texture than the other animations'", line)
        else:
            draft.header.put("texture", texture := textures.pop(), line)
            draft.tell(line, f"texture: {texture!r} is used, since the animation's frames come from it")
    if "duration" in anim and "frameRate" not in anim:
        with suppress(TypeError, ZeroDivisionError):
            anim.put("frameRate", tidy(len(frames) / (anim["duration"] / 1000)), line)
            draft.tell(line, f"the animation's duration of {anim.pop('duration')} ms became a frameRate")
    return anim


def _frame_name(frame: Any, line: int) -> Any:
    if not isinstance(frame, dict):
        return frame
    if "frame" in frame and frame.keys() <= {"key", "frame"}:
        return frame["frame"]
    return Unknown("should each be a key and a frame, with nothing else", line)
