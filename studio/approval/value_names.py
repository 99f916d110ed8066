"""A value's place, as people say it."""

from collections.abc import Iterable
from typing import NamedTuple

from studio.project.settings import ORIENTATIONS
from studio.references.project_values import Place


class Named(NamedTuple):
    group: str
    name: str

    def sent_back(self, capture: str) -> "Named":
        """Unchanged, with no capture."""
        return self._replace(name=f"{self.name} (sent back in {capture})") if capture else self


def named(place: Place) -> Named:
    match place:
        case ("layout", _, layer, side, *_) if side in ORIENTATIONS:
            return Named(f"{side} place of layer", layer)
        case ("layout", "layers", layer, *_):
            return Named("layer", layer)
        case ("presets", preset, *keys):
            return Named(f"preset {preset}", ".".join(key for key in keys if key != "config") or "all of it")
        case ("clips", clip, "portrait"):
            return Named("portrait values of clip", clip)
        case ("clips", clip, *steps):
            return Named(f"clip {clip}", steps[1] if steps[1:] else "".join(steps) or "all of it")
        case ("timing", "cues", row, *_):
            return Named("cue row", row)
        case ("timing", _, phase, "durations", key):
            return Named("duration", f"{phase}.{key}")
        case ("timing", _, phase, _):
            return Named("what a skip does in", phase)
        case ("assets", _, key):
            return Named("asset", key)
    return Named(place[0], ".".join(place[1:]))


def by_group(names: Iterable[Named]) -> dict[str, list[str]]:
    groups: dict[str, list[str]] = {}
    for group, name in names:
        groups.setdefault(group, []).append(name)
    return groups


def in_lines(names: Iterable[Named]) -> list[str]:
    return [f"{group}: {', '.join(own)}" for group, own in by_group(names).items()]
