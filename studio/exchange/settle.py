"""Turns a draft into a valid preset, or names everything that stands in the way, each with its line."""

from collections.abc import Collection
from typing import Any

from studio.base.errors import InputError
from studio.base.model import validate
from studio.exchange.draft import Draft, Problem
from studio.exchange.script.limits import MAX_VALUES, refuse_deeper, refuse_growth, refuse_more_parts
from studio.exchange.script.values import ScriptObject, Unknown, unknown_among
from studio.particles import validation
from studio.particles.expect import Check
from studio.particles.keys import KEYS
from studio.particles.preset import Preset

_MOST_STRAY_KEYS = 20
_LISTS: dict[str, Check] = {"anims": validation.check_anims, "gravity_wells": validation.check_wells}


class Settler:
    """A part is named by its path, such as `scale`, `scale.yoyo` or `anims.0`; `drops` holds such paths."""

    def __init__(self, draft: Draft, drops: Collection[str]) -> None:
        self.problems = list(draft.problems)
        """The dropped ones too."""
        self.lines: dict[str, int] = {}
        self._draft, self._drops = draft, drops
        self._size = 0
        self._unknowns: list[Unknown] = []

    def preset(self, default_texture: str) -> Preset | None:
        draft = self._draft
        parts = len(draft.config) + len(draft.anims) + len(draft.gravity_wells)
        refuse_more_parts(parts, "keys, animations and wells in one emitter", draft.line)
        data: dict[str, Any] = {"texture": default_texture, "config": {}, "anims": [], "gravity_wells": []}
        for key, value in draft.header.items():
            data.update((key, kept) for kept in self._part(key, value, draft.header.lines[key], ""))
        for key, value in draft.config.items():
            kept = self._part(key, value, draft.config.lines[key], "config")
            data["config"].update((key, each) for each in kept)
        for name in _LISTS:
            for index, value in enumerate(getattr(draft, name)):
                line = (
                    min(value.lines.values(), default=draft.line)
                    if isinstance(value, ScriptObject)
                    else draft.line
                )
                data[name] += self._part(f"{name}.{index}", value, line, name)
        named = data["config"].get("texture", data["texture"])
        if named != data["texture"] and "texture" in draft.header:
            draft.tell(self.lines["texture"], f"texture: the config's {named!r} is used, as in Phaser")
        return self._whole(data | {"texture": named})

    def _whole(self, data: dict[str, Any]) -> Preset | None:
        waiting = [each.key for each in self.problems if not each.key or each.key not in self._drops]
        try:
            preset = validate(Preset, data)
        except InputError as error:
            place, _, cause = error.cause.partition(": ")
            key = place.removeprefix("config.")
            if key == "anim":
                cause += "; paste its anims.create call too"
            # While parts are missing, the rest may be at odds only for the lack of them.
            if not waiting or (key == "anim" and not any(each.startswith("anims") for each in waiting)):
                line = self.lines.get(key, self._draft.line)
                droppable = key in data["config"]
                self.problems.append(Problem(line, *((key, cause) if droppable else ("", error.cause))))
            return None
        return None if waiting else preset

    def _part(self, path: str, value: Any, line: int, within: str) -> list[Any]:
        """The part as plain data, alone in a list if it is to be kept."""
        self._unknowns = []
        plain = self._plain(value, path, line, 0)
        if within == "config" and path not in KEYS and not path.startswith(("...", "[")):
            self._unknowns = []  # No value would make it a key.
        if unknown := unknown_among(self._unknowns):
            self.problems.append(Problem(line, path, unknown.cause, unknown.names))
            return []
        for _ in range(_MOST_STRAY_KEYS):
            place, cause = _fault(path, plain, within)
            if not cause:
                return [] if path in self._drops else [plain]
            inner = place[len(path) + 1 :]
            stray = inner and cause.startswith("is not a known key") and _remove(plain, inner.split("."))
            key, cause = (place, cause) if stray else (path, f"{inner} {cause}".strip())
            self.problems.append(Problem(self.lines.get(place, line), key, cause))
            if not stray:
                return []
        self.problems.append(Problem(line, path, "has too many keys that are not known"))
        return []

    def _plain(self, value: Any, path: str, line: int, depth: int) -> Any:
        refuse_deeper(depth, line)
        self._size += 1 + (len(value) // 32 if isinstance(value, str) else 0) + len(path) // 64
        if self._size > MAX_VALUES:
            refuse_growth(line)
        self.lines[path] = line
        if isinstance(value, Unknown):
            self._unknowns.append(value)
        elif isinstance(value, list):
            return [self._plain(item, f"{path}.{at}", line, depth + 1) for at, item in enumerate(value)]
        elif isinstance(value, dict):
            lines = value.lines if isinstance(value, ScriptObject) else {}
            return {
                key: self._plain(item, f"{path}.{key}", lines.get(key, line), depth + 1)
                for key, item in value.items()
                if item is not None
            }
        return value


def _fault(path: str, value: Any, within: str) -> tuple[str, str]:
    """The path of the first fault in a part, and its cause."""
    try:
        if within == "config":
            validation.check_config({path: value}, "")
        elif within:
            _LISTS[within]([value], "")
    except ValueError as error:
        place, _, cause = str(error).partition(": ")
        return place[1:] if within == "config" else path + place.removeprefix(".0"), cause
    return "", ""


def _remove(value: Any, steps: list[str]) -> bool:
    try:
        for step in steps[:-1]:
            value = value[int(step) if isinstance(value, list) else step]
        del value[steps[-1]]
    except (LookupError, TypeError, ValueError):
        return False
    return True
