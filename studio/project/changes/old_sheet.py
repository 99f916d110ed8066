"""The rows of a spreadsheet from Winstage 0.1, which had tweens and images where there are now clips."""

from collections.abc import Callable, Mapping
from typing import Any

from studio.base.errors import InputError
from studio.base.model import validate
from studio.project.clips.clip import Clip
from studio.project.clips.simple import MOVED
from studio.project.cue_terms import AT_REST
from studio.project.upgrade.old_effects import Tween

TWEEN = "tween"
_CHANNELS = {channel: (f"{channel.title()} from", f"{channel.title()} to") for channel in AT_REST}
TWEEN_COLUMNS = ("Tween ms", "Ease", *(column for pair in _CHANNELS.values() for column in pair))


def tween_clip(cells: Mapping[str, str], number: Callable[[str], float | None], old: Clip | None) -> Clip:
    """`old` is what the row plays now. A column that is left out keeps its value."""
    tween = _tween_of(old) if old else {}
    if "Tween ms" in cells or not tween:
        if not cells.get("Tween ms"):
            raise InputError("a tween needs a length", place="Tween ms")
        tween["duration_ms"] = number("Tween ms")
    if "Ease" in cells:
        tween["ease"] = cells["Ease"] or "Linear"
    for channel, (first, last) in _CHANNELS.items():
        was = tween.get(channel, {})
        start = number(first) if first in cells else was.get("start")
        end = number(last) if last in cells else was.get("end")
        if end is None and cells.get(first):
            raise InputError(f"is empty, though {first} is not", place=last)
        tween[channel] = None if end is None else {"start": start, "end": end}
    return validate(Tween, tween).clip()


def _tween_of(clip: Clip) -> dict[str, Any]:
    tween: dict[str, Any] = {"duration_ms": clip.duration_ms}
    for name, track in clip.tracks.items():
        first, last = track.keys[0], track.keys[-1]
        tween |= {
            name.removeprefix(f"{MOVED}."): {"start": first.value, "end": last.value},
            "ease": last.ease,
        }
    try:
        if validate(Tween, tween).clip() == clip:
            return tween
    except InputError:
        pass
    raise InputError(
        "this row plays a clip that is more than a tween, so leave it out or change it in Animate"
    )
